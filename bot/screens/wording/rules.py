"""How to play, by the rules of the reader's table, and the house rules in words."""

from bot.i18n.translator import Translator
from bot.rhum.cards import JOKER, is_wild
from bot.rhum.faults import N_
from bot.rhum.rules import CHOICES, Rules
from bot.screens.wording.phrases import row
from bot.screens.wording.text import Bold, Text, fill, joined

_WORDING = {
    # Translators: this and the next eleven are house rules, on buttons of up to 34 letters.
    ("twos", "spades_diamonds"): N_("Wild twos: ♤ and ♦"),
    ("twos", "all"): N_("Wild twos: all four suits"),
    ("wilds", "half"): N_("Wilds: up to half a meld"),
    ("wilds", "one"): N_("Wilds: one in a meld"),
    ("wilds", "any"): N_("Wilds: any number"),
    ("ace", "both"): N_("Ace: high or low"),
    ("ace", "high"): N_("Ace: high only"),
    ("sets", "any"): N_("Sets: suits may repeat"),
    ("sets", "distinct_suits"): N_("Sets: no suit twice"),
    # Translators: a suit may come twice in a set only by adding to it later.
    ("sets", "distinct_to_lay"): N_("Sets: repeats only by adding"),
    ("empty_stock", "reshuffle"): N_("Empty stock: reshuffle the pile"),
    ("empty_stock", "end"): N_("Empty stock: the hand ends"),
}


def rule_text(rules: Rules, name: str, _: Translator) -> str:
    if name == "target" and rules.hands:
        # Translators: the length of a match, in deals.
        return _.ngettext("{n} hand", "{n} hands", rules.hands)
    if name == "target":
        # Translators: the length of a match: a single deal. In the next, {target} is the points
        # that win.
        return _("One hand") if rules.one_hand else _("First to {target}", target=rules.target)
    return _(_WORDING[name, getattr(rules, name)])


def changed(rules: Rules) -> list[str]:
    return [name for name, values in CHOICES.items() if getattr(rules, name) != values[0]]


def _aim(rules: Rules, _: Translator) -> Text:
    wilds = sorted(set(filter(is_wild, rules.pack)), key=lambda card: (card != JOKER, card))
    # Translators: a side is a player or a pair. {target} is points.
    race = _("The first side to {target} wins.", target=rules.target)
    race = _("A round has a fixed number of hands: the best total wins.") if rules.hands else race
    return fill(
        # Translators: {who_wins} is a whole sentence. {wilds}, {3H} and the like become cards.
        _(
            "Lay your cards on the table in melds. What you lay scores for you; what you still "
            "hold "
            "when the hand ends scores against you. {who_wins}\n\n"
            "Three play each for themselves, four play two against two. Two play head to head, "
            "which is our own variant: no other rule changes. Each is dealt 15 cards.\n\n"
            "**What cards are worth**\n"
            "100: {3H} {3D}, the red threes\n"
            "20: {wilds}, the wilds\n"
            "15: A\n"
            "10: 7 8 9 10 J Q K\n"
            "5: {3S} {3C} 4 5 6"
        ),
        who_wins=_("This game is one hand: the best score wins.") if rules.one_hand else race,
        wilds=row(wilds),
    )


def _melds(rules: Rules, _: Translator) -> Text:
    if rules.set_may_repeat_suit(adding=False):
        sets = _("A **set** is one rank: {7H} {7H} {7S}")
    elif rules.sets_grow:
        sets = _(
            "A **set** is one rank. In this style, **Tactical**, a new set has no suit twice "
            "and four cards at most, wilds included: {7H} {7D} {7S}. Then you may add any card of "
            "its "
            "rank, even in the same turn. What you add does not count towards an opening or a take."
        )
    else:
        sets = _("A **set** is one rank, with no suit twice and four cards at most: {7H} {7D} {7S}")
    if rules.ace_may_be_low:
        runs = _(
            "Runs lie along A 3 4 … Q K A. So {AH} {3H} {4H} and {QS} {KS} {AS} are runs, but "
            "{KS} {AS} {3S} is not."
        )
    else:
        runs = _(
            "Runs lie along 3 4 … Q K A. So {QS} {KS} {AS} is a run, but {AH} {3H} {4H} is not."
        )
    wilds = {
        1: _("A meld needs two cards that are not wild, and has one wild at most."),
        2: _("A meld needs two cards that are not wild, and never has more wilds than others."),
    }.get(
        rules.most_wilds(naturals=2),
        _("A meld needs two cards that are not wild, and may have any number of wilds."),
    )
    return fill(
        # Translators: {sets}, {runs} and {wilds} are whole sentences. {5C} and the like become
        # cards.
        _(
            "A meld has three or more cards.\n"
            "{sets}\n"
            "A **run** is one suit, in a row: {5C} {6C} {7C}\n\n"
            "{runs}\n\n"
            "A **wild** stands for any card: {5C} {JK} {7C}. {wilds} A wild on the table stays "
            "where it "
            "is."
        ),
        sets=fill(sets),
        runs=fill(runs),
        wilds=wilds,
    )


def _turn(rules: Rules, _: Translator) -> Text:
    if rules.empty_stock == "end":
        stock = _("If the stock runs out, the hand ends, with no bonus.")
    else:
        stock = _(
            "If the stock runs out, the pile is shuffled under it. If even that leaves fewer than "
            "two cards, the hand ends, with no bonus."
        )
    return fill(
        # Translators: {stock} is a whole sentence, on what happens when the stock runs out.
        _(
            "1. **Draw** two cards, or **take** the whole pile and one card from the stock. To "
            "take it you must lay a new meld with its top card: with {9D} on top, {9H} {9C} in "
            "your hand "
            "will do.\n\n"
            "2. **Meld**, and **add** cards to your side's melds, as much as you like.\n\n"
            "3. **Discard** one card.\n\n"
            "{stock}"
        ),
        stock=stock,
    )


def _opening(rules: Rules, _: Translator) -> Text:
    return fill(
        # Translators: {threshold} is points.
        _(
            "In each hand you must lay a meld of your own before you add to any, even your "
            "partner's. Once your side has {threshold}, your first melds must be worth 150 "
            "together, "
            "like {3H} {4H} {5H} and {KS} {KD} {JK}.\n\n"
            "**Closing**\n"
            "Play your last card and the hand ends: 30 points more. Do it in the turn in which you "
            "open, and it is a close in hand: 100.\n\n"
            "Then everyone, your partner too, subtracts the cards still held."
        ),
        threshold=rules.big_opening_from,
    )


def _unlike_burraco(_: Translator) -> Text:
    """Holds under every house rule."""
    return fill(
        # Translators: for players of Burraco (Buraco, a kind of Canasta), where a burraco is a
        # meld of seven.
        _(
            "• You draw two cards, not one.\n"
            "• To take the pile you must lay a new meld with its top card.\n"
            "• There is no second hand to pick up, and you need no burraco to close.\n"
            "• Twos are always wild, and a wild that is laid never moves.\n"
            "• A red three is worth 100: for you on the table, against you in your hand."
        )
    )


def _house_rules(rules: Rules, _: Translator) -> Text:
    lines: list[Text] = []
    for name in CHOICES:
        text = rule_text(rules, name, _)
        lines.append(("• ", Bold((text,)) if name in changed(rules) else text))
    note = _("Those in bold differ from the default. /settings changes them.")
    return (*joined("\n", lines), f"\n\n{note}")


def rule_sections(rules: Rules, _: Translator) -> list[tuple[str, Text]]:
    """Each section's title and text."""
    return [
        # Translators: this and the next five are the titles of the rules' pages.
        (_("The aim"), _aim(rules, _)),
        (_("Melds"), _melds(rules, _)),
        (_("A turn"), _turn(rules, _)),
        # Translators: a player's first melds of a hand.
        (_("Opening"), _opening(rules, _)),
        (_("If you know Burraco"), _unlike_burraco(_)),
        (_("House rules here"), _house_rules(rules, _)),
    ]
