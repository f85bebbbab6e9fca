"""Pages that are the same for everyone: the greeting, help, the rules and privacy."""

from bot.rhum.faults import N_
from bot.rhum.rules import CHOICES, Rules
from bot.screens.callback_data import ForgetTap, LessonTap, NewGameTap, RulesTap
from bot.screens.links import group_link
from bot.screens.pages.events import lesson_offer
from bot.screens.screen import Audience, Screen, button, compose, link_button
from bot.screens.text.house_rules import changed, rule_text
from bot.table.people import Key

# What the menu says of each command, in a group and in private.
COMMANDS: dict[str, tuple[str, str]] = {
    "newgame": (N_("Open a lobby"), N_("Practise against computers")),
    "join": (N_("Take a seat"), ""),
    "leave": (N_("Give up your seat"), ""),
    "startgame": (N_("Deal the cards"), ""),
    "table": (N_("Show the table again"), ""),
    "hand": (N_("Send me my hand"), N_("Send me my hand")),
    "score": (N_("The standings"), N_("My matches")),
    "pause": (N_("Hold the match"), ""),
    "resume": (N_("Go on with the match"), ""),
    "endgame": (N_("End the match"), N_("End the practice match")),
    "kick": (N_("Remove a player (admins)"), ""),
    "notify": (N_("Tell me of the next lobby"), ""),
    "stats": (N_("My figures"), N_("My figures")),
    "top": (N_("The group's table"), ""),
    "export": (N_("The record of a match"), N_("The record of a match")),
    "settings": (N_("Language, clock, house rules"), N_("Language, order, pictures")),
    "rules": (N_("How to play"), N_("How to play")),
    "help": (N_("The commands"), N_("The commands")),
    "privacy": (N_("What is kept"), N_("What is kept")),
    "forgetme": ("", N_("Erase my name and id")),
}

_RULES = (
    N_(
        "<b>The aim</b>\n"
        "Lay your cards on the table in melds. What you lay scores for you; what you still hold "
        "when the hand ends scores against you. The first side to {target} wins.\n\n"
        "Three play each for themselves, four play two against two. Each is dealt 15 cards.\n\n"
        "<b>What cards are worth</b>\n"
        "100: 3♥ 3♦, the red threes\n"
        "20: 🃏 2♠ 2♦, the wilds\n"
        "15: A\n"
        "10: 7 8 9 10 J Q K\n"
        "5: 3♠ 3♣ 4 5 6"
    ),
    N_(
        "<b>Melds</b>\n"
        "A meld has three or more cards.\n"
        "A <b>set</b> is one rank: 7♥ 7♥ 7♠\n"
        "A <b>run</b> is one suit, in a row: 5♣ 6♣ 7♣\n\n"
        "Runs lie along A 3 4 … Q K A. So A♥ 3♥ 4♥ and Q♠ K♠ A♠ are runs, but K♠ A♠ 3♠ is not.\n\n"
        "A <b>wild</b> stands for any card: 5♣ 🃏 7♣. A meld needs two cards that are not wild, "
        "and never has more wilds than others. A wild on the table stays where it is."
    ),
    N_(
        "<b>A turn</b>\n"
        "1. <b>Draw</b> two cards, or <b>take</b> the whole pile and one card from the stock. To "
        "take it you must lay a new meld with its top card: with 9♦ on top, 9♥ 9♣ in your hand "
        "will do.\n\n"
        "2. <b>Meld</b>, and <b>add</b> cards to your side's melds, as much as you like.\n\n"
        "3. <b>Discard</b> one card.\n\n"
        "If the stock runs out, the pile is shuffled under it."
    ),
    N_(
        "<b>Opening</b>\n"
        "In each hand you must lay a meld of your own before you add to any, even your "
        "partner's. Once your side has {threshold}, your first melds must be worth 150 together, "
        "like 3♥ 4♥ 5♥ and K♠ K♦ 🃏.\n\n"
        "<b>Closing</b>\n"
        "Play your last card and the hand ends: 30 points more. Do it in the turn in which you "
        "open, and it is a close in hand: 100.\n\n"
        "Then everyone, your partner too, subtracts the cards still held."
    ),
)


def rules_page(page: int, rules: Rules, audience: Audience) -> Screen:
    _, pages = audience.translator, len(_RULES) + 1
    page %= pages
    if page < len(_RULES):
        body = [_(_RULES[page], target=rules.target, threshold=rules.big_opening_from)]
        note = _("<i>This table has house rules: see the last page.</i>") if changed(rules) else ""
    else:
        body = [_("<b>House rules here</b>")]
        for name in CHOICES:
            text = rule_text(rules, name, _)
            body.append(f"• <b>{text}</b>" if name in changed(rules) else f"• {text}")
        note = _("Those in bold differ from the default. /settings changes them.")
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
    title = _("📖 Rhum, page {n} of {pages}", n=page + 1, pages=pages)
    return Screen(compose([title], body, [note]), [turning, [lesson]])


def page(name: str, audience: Audience) -> Screen:
    _ = audience.translator
    how = button(_("How to play"), RulesTap(0, in_place=False))
    match name:
        case "greeting":
            text = _(
                "🃏 Hello! I deal <b>Rhum</b>, the Italian rummy for three or four. You see the "
                "table here and get your cards in private. Computers can fill empty seats."
            )
            return Screen(text, [[button(_("New game"), NewGameTap(), "primary"), how]])
        case "welcome":
            text = _(
                "🃏 Hello! I deal <b>Rhum</b>, the Italian rummy for three or four. Add me to a "
                "group to play with friends: your cards will come here. New to the game? The "
                "guided hand teaches it in about three minutes."
            )
            group = link_button(_("Add me to a group"), group_link(audience.bot))
            practice = button(_("Practice match"), NewGameTap())
            return Screen(text, [*lesson_offer(audience).keyboard, [practice, how], [group]])
        case "lesson":
            return lesson_offer(audience)
        case "help":
            return _help(audience)
        case "privacy":
            return Screen(
                _(
                    "🔒 <b>What I keep</b>\n"
                    "• Of you: your Telegram id, first name, language and settings.\n"
                    "• Of a group: its id, title and settings.\n"
                    "• Of each match: who sat where, every deal and move, and the figures.\n"
                    "I keep no conversation.\n\n"
                    "During a hand your cards go only to you, but whoever runs this bot's server "
                    "could read them.\n\n"
                    "/forgetme erases your id and name. A group that removes me is erased after "
                    "30 days."
                )
            )
    text = _("I cannot write to you until you have started me. Tap here, then Start.")
    return Screen(text, [[link_button(_("Open our chat"), audience.link("hand"))]])


def _help(audience: Audience) -> Screen:
    _ = audience.translator
    commands = [
        f"/{name} – {_(summary)}"
        for name, (in_group, in_private) in COMMANDS.items()
        if (summary := in_private if audience.private else in_group)
    ]
    typing = _(
        "In our private chat you can also type your moves: <code>draw</code>, "
        "<code>take 7H 7S JK</code>, <code>meld 5S 6S 7S</code>, <code>add 2 QD</code>, "
        "<code>discard KS</code>."
    )
    return Screen(compose([_("<b>Commands</b>"), *commands], [typing]))


def ask_to_forget(person: Key, audience: Audience) -> Screen:
    _ = audience.translator
    text = _(
        "<b>Erase your name and Telegram id?</b> You give up your seats, and lose your figures "
        "and practice matches. In the others' history you become “Former player”. This cannot "
        "be undone."
    )
    sure = button(_("Yes, forget me"), ForgetTap(person, True), "danger")
    return Screen(text, [[sure, button(_("No"), ForgetTap(person, False))]])
