"""Pages that explain the bot: the greeting, help, privacy, a seal, and the rules."""

from typing import Literal

from bot.i18n import LANGUAGES
from bot.i18n.translator import Translator
from bot.rhum.faults import N_
from bot.rhum.rules import Rules
from bot.screens.audience import Audience
from bot.screens.chat.callback_data import (
    ForgetTap,
    FriendsTap,
    HelpTap,
    LessonTap,
    NewGameTap,
    QuickGameTap,
    RulesTap,
)
from bot.screens.chat.screen import Button, Screen, as_html, button, compose, escape, link_button
from bot.screens.links import group_link
from bot.screens.wording.rules import changed, rule_sections
from bot.table.feedback import Say
from bot.table.people import Key

# What the menu says of each command, in a group and in private.
COMMANDS: dict[str, tuple[str, str]] = {
    # Translators: from here on, what Telegram's menu says of each command, in about 30 letters.
    # Where there are two, the first is for a group and the second for the private chat.
    "newgame": (N_("Open a lobby"), N_("Practise against computers")),
    "friends": ("", N_("Play with friends, with no group")),
    # Translators: 5 to 24 players.
    "evening": (N_("A tournament for 5 to 24"), N_("A tournament for your circle")),
    # Translators: a button, up to 16 letters. Also a title, and what the menu says of /join.
    "join": (N_("Take a seat"), ""),
    "leave": (N_("Give up your seat"), N_("Give up your seat")),
    "startgame": (N_("Deal the cards"), ""),
    "table": (N_("Show the table again"), ""),
    # Translators: in the menu: the cards that I hold.
    "hand": (N_("Send me my hand"), N_("Send me my hand")),
    # Translators: in the menu: the score of the match.
    "score": (N_("The standings"), N_("My matches")),
    # Translators: in the menu: pause it.
    "pause": (N_("Hold the match"), N_("Hold the match")),
    "resume": (N_("Go on with the match"), N_("Go on with the match")),
    # Translators: a button, up to 24 letters. Stop it early. Also what the menu says of /endgame.
    "endgame": (N_("End the match"), N_("End the match")),
    "kick": (N_("Remove a player (admins)"), ""),
    "notify": (N_("Tell me of the next lobby"), ""),
    # Translators: one deal a day, the same for everyone. A title, which also fills {place}.
    "daily": (N_("The day's deal"), N_("The day's deal")),
    "stats": (N_("My figures"), N_("My figures")),
    # Translators: in the menu. Here and in the next, a table is a ranking.
    "top": (N_("The group's table"), N_("Your circle's table")),
    # Translators: in the menu: a file with every move.
    "export": (N_("The record of a match"), N_("The record of a match")),
    # Translators: in the menu. The clock is the time for a turn; "order", in the next, is that of
    # the cards.
    "settings": (N_("Language, clock, house rules"), N_("Language, order, pictures")),
    "timezone": (N_("Time zone and quiet hours"), N_("Your time zone, or your circle's")),
    "rename": ("", N_("Name your circle")),
    # Translators: a button, up to 16 letters. Also what the menu says of /rules.
    "rules": (N_("How to play"), N_("How to play")),
    "help": (N_("All the commands"), N_("All the commands")),
    # Translators: in the menu: which personal data.
    "privacy": (N_("What is kept"), N_("What is kept")),
    "forgetme": ("", N_("Erase my name and id")),
}


# The six that a player needs, in a group and in private. The menu has only these.
_FIRST = (
    ("newgame", "table", "score", "leave", "rules", "help"),
    ("newgame", "friends", "hand", "settings", "rules", "help"),
)
MENU_TEXTS = frozenset(COMMANDS[name][private] for private in (0, 1) for name in _FIRST[private])


def menu(_: Translator, private: bool, rest: bool = False) -> list[tuple[str, str]]:
    """A chat's first commands or the rest, with names and summaries in the reader's language."""
    others = (command for command in COMMANDS if command not in _FIRST[private])
    return [
        (LANGUAGES[_.language].name_of(command), _(summary))
        for command in (others if rest else _FIRST[private])
        if (summary := COMMANDS[command][private])
    ]


def announcement(text: str, _: Translator) -> Screen:
    return Screen(compose([_("📣 <b>From the host of this bot</b>"), escape(text)]))


def privacy(backups: int, audience: Audience) -> Screen:
    """`backups` is how many the bot keeps."""
    _ = audience.translator
    # Translators: "I" is the bot, here and in most texts. Guess no gender.
    text = _(
        "🔒 <b>What I keep</b>\n"
        "• Of you: your Telegram id, first name, language and settings, the day on which you last "
        "played, and in which of my groups and circles you are.\n"
        "• Of a group: its id, title and settings. Of a circle also its members, and a code for "
        "each who was removed.\n"
        "• Of each match: who sat where, every deal and move, and the figures.\n"
        "I keep no conversation.\n\n"
        "During a hand your cards go only to you, but whoever runs this bot's server "
        "could read them. Its owners see names and ids, and who sits at which table.\n\n"
        "/forgetme erases your id and name. A group that removes me is erased after 30 days, and "
        "so is a request to play. If an owner has blocked you, your id alone stays on that list. "
        "A code with no name is kept, so that restoring a backup does not bring you back."
    )
    # Translators: the host is whoever runs the bot.
    kept = _.ngettext(
        "I make a backup each day that I run, and keep the last {n}. What is erased is gone from "
        "all my copies after {n} more such day. The host may keep copies of their own.",
        "I make a backup each day that I run, and keep the last {n}. What is erased is gone from "
        "all my copies after {n} more such days. The host may keep copies of their own.",
        backups,
    )
    # Translators: feats are achievements. Guess no gender.
    daily = _(
        "I also keep your feats, and your latest results at the day's deal. /forgetme erases those "
        "too, but for a code by which a deal knows that you have had your try."
    )
    no_backups = _("I make no backups, but the host may.")
    return Screen(compose([text], [daily], [kept if backups else no_backups]))


def page(
    name: Literal["greeting", "welcome", "lesson", "help", "start_first"], audience: Audience
) -> Screen:
    _ = audience.translator
    how = button(_("How to play"), RulesTap(0, in_place=False))
    match name:
        case "greeting":
            text = _(
                "🃏 Hello! I deal <b>Rhum</b>, the Italian rummy for two to four. You see the "
                "table here and get your cards in private. Computers can fill empty seats."
            )
            return Screen(text, [[button(_("New game"), NewGameTap(), "primary"), how]])
        case "welcome":
            text = _(
                "🃏 Hello! I deal <b>Rhum</b>, the Italian rummy for two to four. Play with "
                "friends from a link, or add me to your group. New to the game? The "
                "guided hand teaches it in about three minutes."
            )
            group = link_button(_("Add me to a group"), group_link(audience.bot))
            practice = button(_("Practice match"), NewGameTap())
            # Translators: a button, up to 28 letters.
            friends = button(_("Play with friends"), FriendsTap(), "primary")
            # Translators: a button, up to 17 letters. A quick game of a single deal.
            quick = button(_("⚡ Play one hand"), QuickGameTap("one_hand"))
            return Screen(text, [[friends], [group], [quick], [practice, how], [_lesson_button(_)]])
        case "lesson":
            text = _("New to Rhum? A guided hand teaches it in about three minutes.")
            return Screen(text, [[_lesson_button(_)]])
        case "help":
            return commands(False, audience)
        case "start_first":
            # Translators: Start is Telegram's own button. Guess no gender.
            text = _("I cannot write to you until you have started me. Tap here, then Start.")
            # Translators: a button, up to 28 letters.
            return Screen(text, [[link_button(_("Open our chat"), audience.link("hand"))]])


def admitted(start: str, audience: Audience) -> Screen:
    """`start` is the parameter of the link that they came by, if they did."""
    _, welcome = audience.translator, page("welcome" if audience.private else "greeting", audience)
    agreed = _(Say.LET_IN.value)
    if start:
        return Screen(
            agreed,
            # Translators: a button, up to 28 letters.
            [[link_button(_("Join your friends"), audience.link(start))]],
            loud=True,
        )
    return Screen(compose([agreed], [welcome.text]), welcome.keyboard, loud=True)


def commands(rest: bool, audience: Audience, owner: bool = False) -> Screen:
    _ = audience.translator
    listed = [f"/{name} – {summary}" for name, summary in menu(_, audience.private, rest)]
    if not rest:
        # Translators: a button, up to 28 letters.
        more = button(_("More commands"), HelpTap(rest=True))
        return Screen(compose([_("<b>Commands</b>"), *listed]), [[more]])
    if owner:
        listed += [_("/admin – How the bot is doing"), _("/announce – Tell the tables in play")]
    # Translators: each example must work when it is typed: use your language's typed words.
    typing = _(
        "In our private chat you can also type your moves: <code>draw</code>, "
        "<code>take 7H 7S JK</code>, <code>meld 5S 6S 7S</code>, <code>add 2 QD</code>, "
        "<code>discard KS</code>."
    )
    back = button(_("« Back"), HelpTap(rest=False))
    return Screen(compose([_("<b>More commands</b>"), *listed], [typing]), [[back]])


def seal_page(seal: str, audience: Audience) -> Screen:
    _ = audience.translator
    text = _(
        "🔏 <b>The seal</b> proves that the pack was fixed before the cut. It came inside the link "
        "that you tapped. Once the hand is over, /export gives the pack to check it against."
    )
    return Screen(compose([text], [f"<code>{seal}</code>"]))


def ask_to_forget(person: Key, audience: Audience) -> Screen:
    _ = audience.translator
    # Translators: “Former player” is a text of its own: use the same words.
    text = _(
        "<b>Erase your name and Telegram id?</b> You give up your seats, and lose your figures "
        "and practice matches. In the others' history you become “Former player”. This cannot "
        "be undone."
    )
    # Translators: a button, up to 16 letters.
    sure = button(_("Yes, forget me"), ForgetTap(person, True), "danger")
    return Screen(text, [[sure, button(_("No"), ForgetTap(person, False))]])


def _lesson_button(_: Translator) -> Button:
    # Translators: a button, up to 28 letters.
    return button(_("🎓 Play the guided hand"), LessonTap(), "success")


def rules_page(page: int, rules: Rules, where: str, audience: Audience) -> Screen:
    """`where` names the table, for a player who may sit at several."""
    _ = audience.translator
    sections = rule_sections(rules, _)
    pages = len(sections)
    page %= pages
    heading, text = sections[page]
    title = _("📖 Rhum, page {n} of {pages}", n=page + 1, pages=pages)
    title += f" · {escape(where)}" if where else ""
    special = changed(rules) and page < pages - 1
    note = _("<i>These pages follow this table's house rules.</i>") if special else ""
    turning = [
        button(_("« Back"), RulesTap((page - 1) % pages)),
        # Translators: a button, up to 11 letters.
        button(_("Next »"), RulesTap((page + 1) % pages)),
    ]
    guide = _("🎓 Play the guided hand")
    lesson = (
        button(guide, LessonTap())
        if audience.private
        else link_button(guide, audience.link("lesson"))
    )
    return Screen(
        compose([title], [f"<b>{heading}</b>", as_html(text)], [note]), [turning, [lesson]]
    )
