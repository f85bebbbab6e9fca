"""Incidents in plain words: what is wrong, and what to do about it."""

from bot.i18n.translator import Translator
from bot.owners import Incident, IncidentKind
from bot.screens.admin.words import when
from bot.screens.chat.callback_data import AdminTap
from bot.screens.chat.screen import Screen, as_html, button
from bot.screens.wording.phrases import duration
from bot.screens.wording.text import Code, Text, fill, joined

MOST_DETAIL = 300


def _words(kind: IncidentKind, _: Translator) -> tuple[str, str]:
    """What is wrong, and what to do about it."""
    match kind:
        case "database":
            return (
                _("Moves cannot be saved"),
                _("Turn clocks stand still, and nothing is lost. Check that the disk is not full."),
            )
        case "no_updates":
            return (
                _("Telegram cannot be heard"),
                _(
                    "Turn clocks stand still. Check the computer's network, and the webhook if "
                    "it has one."
                ),
            )
        case "second_copy":
            return (
                _("Two copies of the bot are running"),
                _("They steal each other's taps. Stop the one that you do not want."),
            )
        case "not_sending":
            return (
                _("Messages do not go out"),
                _("Nobody loses a turn meanwhile. Check the computer's network."),
            )
        case "crowded":
            return (
                _("The send limit is nearly used up"),
                _("Messages are late, but no move is lost. See who is playing, or close the door."),
            )
        case "backup":
            return (
                _("The backup failed"),
                _(
                    "Play goes on, and I try again every hour. Check the backups' folder and its "
                    "disk."
                ),
            )
        case "new_database":
            return (
                _("The database is new, and there are backups of an earlier one"),
                _("If games are missing, stop the bot and run: rhum restore"),
            )
        case "ledger":
            return (
                _("Erasures and removals cannot be noted outside the database"),
                _("A restore could undo them. Check the disk. If the file is damaged, delete it."),
            )
        case "stuck":
            return (
                _("A table is stuck"),
                _("It is first under Matches, where you can end it. The log says what went wrong."),
            )
        case "live_table":
            return (
                _("Telegram refuses the Open table button"),
                _("People can still play with buttons. Check PUBLIC_URL, and run the self-test."),
            )
        case "tunnel":
            return (
                _("The live table's tunnel is down"),
                _("Games go on in the chat, and I keep trying."),
            )
        case "main_app":
            return (
                _("The main Mini App has the live table's old address"),
                _(
                    "Groups take two taps to open the table. Give @BotFather this address, under "
                    "Configure Mini App, then run the self-test."
                ),
            )
        case "errors":
            return (
                _("A tap or a command failed"),
                _("That is a fault in the bot. Please report it, with the error from the log."),
            )
        case "review":
            return (
                _("A review got stuck"),
                _(
                    "I ended it and tried again. If it keeps happening, check the computer's "
                    "memory."
                ),
            )
        case "connections":
            return (
                _("Too many connections are open"),
                _(
                    "I close those that do not sign in, so that players come first. The log says "
                    "more."
                ),
            )


def report(incident: Incident, _: Translator) -> tuple[Text, Text]:
    """An incident's headline, and the advice that goes with it for as long as it lasts."""
    (what, advice), began = _words(incident.kind, _), when(incident.began)
    if incident.ended is None:
        detail = (Code(incident.detail[:MOST_DETAIL]),) if incident.detail else ()
        headline = fill(_("⚠️ {what}. It began {when}."), what=what, when=began)
        return headline, joined("\n", [(advice,), detail])
    lasted = duration(max(1, round(incident.ended - incident.began)), _)
    over = _("✅ {what}: over. It began {when}, and lasted {time}.")
    return fill(over, what=what, when=began, time=lasted), ()


def alert(incident: Incident, _: Translator) -> Screen:
    keyboard = [[button(_("Open /admin"), AdminTap())]]
    return Screen(as_html(joined("\n\n", report(incident, _))), keyboard, loud=not incident.ended)


def database_gone(_: Translator) -> Screen:
    text = _(
        "⚠️ <b>I have stopped</b>, because my database was deleted, moved or replaced. Put it back, "
        "or restore a backup with <code>rhum restore</code>. Then start me again."
    )
    return Screen(text, loud=True)
