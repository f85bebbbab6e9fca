"""Incidents in plain words: what is wrong, and what to do about it."""

from bot.i18n.translator import Translator
from bot.owners import Incident, IncidentKind
from bot.rhum.faults import N_
from bot.screens.admin.words import when
from bot.screens.chat.callback_data import AdminTap
from bot.screens.chat.screen import Screen, button, compose, escape
from bot.screens.wording.phrases import duration

_WORDS: dict[IncidentKind, tuple[str, str]] = {
    "database": (
        N_("Moves cannot be saved"),
        N_("Turn clocks stand still, and nothing is lost. Check that the disk is not full."),
    ),
    "no_updates": (
        N_("Telegram cannot be heard"),
        N_("Turn clocks stand still. Check the computer's network, and the webhook if it has one."),
    ),
    "second_copy": (
        N_("Two copies of the bot are running"),
        N_("They steal each other's taps. Stop the one that you do not want."),
    ),
    "not_sending": (
        N_("Messages do not go out"),
        N_("Nobody loses a turn meanwhile. Check the computer's network."),
    ),
    "crowded": (
        N_("The send limit is nearly used up"),
        N_("Messages are late, but no move is lost. See who is playing, or close the door."),
    ),
    "backup": (
        N_("The backup failed"),
        N_("Play goes on, and I try again every hour. Check the backups' folder and its disk."),
    ),
    "new_database": (
        N_("The database is new, and there are backups of an earlier one"),
        N_("If games are missing, stop the bot and run: rhum restore"),
    ),
    "ledger": (
        N_("Erasures and removals cannot be noted outside the database"),
        N_("A restore could undo them. Check the disk. If the file is damaged, delete it."),
    ),
    "stuck": (
        N_("A table is stuck"),
        N_("It is first under Matches, where you can end it. The log says what went wrong."),
    ),
    "live_table": (
        N_("Telegram refuses the Open table button"),
        N_("People can still play with buttons. Check PUBLIC_URL, and run the self-test."),
    ),
    "errors": (
        N_("A tap or a command failed"),
        N_("That is a fault in the bot. Please report it, with the error from the log."),
    ),
    "review": (
        N_("A review got stuck"),
        N_("I ended it and tried again. If it keeps happening, check the computer's memory."),
    ),
    "connections": (
        N_("Too many connections are open"),
        N_("I close those that do not sign in, so that players come first. The log says more."),
    ),
}
MOST_DETAIL = 300


def line(incident: Incident, _: Translator) -> str:
    what, began = _(_WORDS[incident.kind][0]), when(incident.began)
    if incident.ended is None:
        return _("⚠️ {what}. It began {when}.", what=what, when=began)
    lasted = duration(max(1, round(incident.ended - incident.began)), _)
    return _(
        "✅ {what}: over. It began {when}, and lasted {time}.", what=what, when=began, time=lasted
    )


def advice(incident: Incident, _: Translator) -> list[str]:
    detail = incident.detail and f"<code>{escape(trouble.detail[:MOST_DETAIL])}</code>"
    return [] if incident.ended else [_(_WORDS[incident.kind][1]), detail]


def alert(incident: Incident, _: Translator) -> Screen:
    keyboard = [[button(_("Open /admin"), AdminTap())]]
    return Screen(
        compose([line(incident, _)], advice(incident, _)), keyboard, loud=not incident.ended
    )


def database_gone(_: Translator) -> Screen:
    text = _(
        "⚠️ <b>I have stopped</b>, because my database was deleted, moved or replaced. Put it back, "
        "or restore a backup with <code>rhum restore</code>. Then start me again."
    )
    return Screen(text, loud=True)
