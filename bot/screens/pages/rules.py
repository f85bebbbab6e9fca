"""How to play, by the rules of the reader's table."""

from bot.i18n.translator import Translator
from bot.rhum.cards import JOKER, is_wild
from bot.rhum.rules import CHOICES, Rules
from bot.screens.callback_data import LessonTap, RulesTap
from bot.screens.screen import Audience, Screen, button, compose, escape, link_button
from bot.screens.text.house_rules import changed, rule_text
from bot.screens.text.phrases import faces


def _aim(rules: Rules, _: Translator) -> str:
    wilds = sorted(set(filter(is_wild, rules.pack)), key=lambda card: (card != JOKER, card))
    return _(
        "<b>The aim</b>\n"
        "Lay your cards on the table in melds. What you lay scores for you; what you still hold "
        "when the hand ends scores against you. The first side to {target} wins.\n\n"
        "Three play each for themselves, four play two against two. Each is dealt 15 cards.\n\n"
        "<b>What cards are worth</b>\n"
        "100: 3♥ 3♦, the red threes\n"
        "20: {wilds}, the wilds\n"
        "15: A\n"
        "10: 7 8 9 10 J Q K\n"
        "5: 3♤ 3♧ 4 5 6",
        target=rules.target,
        wilds=faces(wilds),
    )


def _melds(rules: Rules, _: Translator) -> str:
    if rules.set_may_repeat_suit(adding=False):
        sets = _("A <b>set</b> is one rank: 7♥ 7♥ 7♤")
    elif rules.sets_grow:
        sets = _(
            "A <b>set</b> is one rank. In this style, <b>Tactical</b>, a new set has no suit twice "
            "and four cards at most, wilds included: 7♥ 7♦ 7♤. Then you may add any card of its "
            "rank, even in the same turn. What you add does not count towards an opening or a take."
        )
    else:
        sets = _("A <b>set</b> is one rank, with no suit twice and four cards at most: 7♥ 7♦ 7♤")
    if rules.ace_may_be_low:
        runs = _(
            "Runs lie along A 3 4 … Q K A. So A♥ 3♥ 4♥ and Q♤ K♤ A♤ are runs, but K♤ A♤ 3♤ is not."
        )
    else:
        runs = _("Runs lie along 3 4 … Q K A. So Q♤ K♤ A♤ is a run, but A♥ 3♥ 4♥ is not.")
    wilds = {
        1: _("A meld needs two cards that are not wild, and has one wild at most."),
        2: _("A meld needs two cards that are not wild, and never has more wilds than others."),
    }.get(
        rules.most_wilds(naturals=2),
        _("A meld needs two cards that are not wild, and may have any number of wilds."),
    )
    return _(
        "<b>Melds</b>\n"
        "A meld has three or more cards.\n"
        "{sets}\n"
        "A <b>run</b> is one suit, in a row: 5♧ 6♧ 7♧\n\n"
        "{runs}\n\n"
        "A <b>wild</b> stands for any card: 5♧ 🃏 7♧. {wilds} A wild on the table stays where it "
        "is.",
        sets=sets,
        runs=runs,
        wilds=wilds,
    )


def _turn(rules: Rules, _: Translator) -> str:
    if rules.empty_stock == "end":
        stock = _("If the stock runs out, the hand ends, with no bonus.")
    else:
        stock = _(
            "If the stock runs out, the pile is shuffled under it. If even that leaves fewer than "
            "two cards, the hand ends, with no bonus."
        )
    return _(
        "<b>A turn</b>\n"
        "1. <b>Draw</b> two cards, or <b>take</b> the whole pile and one card from the stock. To "
        "take it you must lay a new meld with its top card: with 9♦ on top, 9♥ 9♧ in your hand "
        "will do.\n\n"
        "2. <b>Meld</b>, and <b>add</b> cards to your side's melds, as much as you like.\n\n"
        "3. <b>Discard</b> one card.\n\n"
        "{stock}",
        stock=stock,
    )


def _opening(rules: Rules, _: Translator) -> str:
    return _(
        "<b>Opening</b>\n"
        "In each hand you must lay a meld of your own before you add to any, even your "
        "partner's. Once your side has {threshold}, your first melds must be worth 150 together, "
        "like 3♥ 4♥ 5♥ and K♤ K♦ 🃏.\n\n"
        "<b>Closing</b>\n"
        "Play your last card and the hand ends: 30 points more. Do it in the turn in which you "
        "open, and it is a close in hand: 100.\n\n"
        "Then everyone, your partner too, subtracts the cards still held.",
        threshold=rules.big_opening_from,
    )


def _house_rules(rules: Rules, _: Translator) -> str:
    lines = [_("<b>House rules here</b>")]
    for name in CHOICES:
        text = rule_text(rules, name, _)
        lines.append(f"• <b>{text}</b>" if name in changed(rules) else f"• {text}")
    return compose(lines, [_("Those in bold differ from the default. /settings changes them.")])


_PAGES = (_aim, _melds, _turn, _opening, _house_rules)


def rule_sections(rules: Rules, _: Translator) -> list[str]:
    return [page(rules, _) for page in _PAGES]


def rules_page(page: int, rules: Rules, where: str, audience: Audience) -> Screen:
    """`where` names the table, for a player who may sit at several."""
    _, pages = audience.translator, len(_PAGES)
    page %= pages
    title = _("📖 Rhum, page {n} of {pages}", n=page + 1, pages=pages)
    title += f" · {escape(where)}" if where else ""
    special = changed(rules) and page < pages - 1
    note = _("<i>These pages follow this table's house rules.</i>") if special else ""
    turning = [
        button(_("« Back"), RulesTap((page - 1) % pages)),
        button(_("Next »"), RulesTap((page + 1) % pages)),
    ]
    guide = _("🎓 Play the guided hand")
    lesson = (
        button(guide, LessonTap())
        if audience.private
        else link_button(guide, audience.link("lesson"))
    )
    return Screen(compose([title], [_PAGES[page](rules, _)], [note]), [turning, [lesson]])
