"""The first page of /admin. `rhum status` prints the same lines."""

from collections.abc import Iterable

from bot.i18n.translator import Translator
from bot.owners import Figures
from bot.screens.admin import incidents
from bot.screens.admin.words import when
from bot.screens.chat.callback_data import AdminTap, OwnerTap
from bot.screens.chat.screen import Screen, as_html, button, compose
from bot.screens.wording.text import Code, Text, fill, joined

RECENT = 3  # how many incidents that are over are listed


def _restart(figures: Figures, _: Translator) -> list[Text]:
    last = fill(_("Last move: {when}"), when=when(figures.last_move)) if figures.last_move else ()
    if not figures.running:
        return [last]
    if not figures.matches_on:
        return [last, (_("No match is on: a good moment to restart."),)]
    return [last, (_("A restart only holds the matches up for a moment. No move is lost."),)]


def _backup(figures: Figures, _: Translator) -> Text:
    match figures.backups:
        case "pg_dump":
            return (_("Backups: none by the bot. PostgreSQL needs pg_dump."),)
        case "off":
            return (_("Backups: off"),)
        case "on":
            last = when(figures.last_backup) if figures.last_backup else _("none yet")
            return fill(_("Last backup: {when}"), when=last)


def _live_table(figures: Figures, _: Translator) -> Text:
    match figures.live_table:
        case "on":
            return (_("Live table: on"),)
        case "starting":
            return (_("Live table: starting"),)
        case "down":
            return (_("Live table: down"),)
        case "off":
            off = _("Live table: off. To turn it on, run {command}")
            return fill(off, command=(Code("rhum setup"),))


def door_line(access: str, _: Translator) -> str:
    return _("Door: open to everyone") if access == "open" else _("Door: by invitation")


def summary(figures: Figures, _: Translator) -> Text:
    used, peak = (
        round(100 * share) for share in (figures.send_limit_used, figures.send_limit_peak)
    )
    limit = _("Messages: {now}% of what Telegram allows (at most {peak}%)", now=used, peak=peak)
    going_on = [incident for incident in figures.trouble if incident.ended is None]
    over = [incident for incident in figures.trouble if incident.ended is not None][:RECENT]
    counts = [
        fill(_("Matches on: **{n}**"), n=figures.matches_on),
        fill(_("Groups: **{n}**"), n=figures.groups),
        fill(_("Players this week: **{n}**"), n=figures.players_this_week),
        (limit,) if figures.running else (),
        _backup(figures, _),
        _live_table(figures, _) if figures.running else (),
        (door_line(figures.access, _),),
        fill(_("Requests waiting: **{n}**"), n=figures.requests) if figures.requests else (),
    ]
    paragraphs: list[Iterable[Text]] = [
        counts,
        _restart(figures, _),
        *(incidents.report(incident, _) for incident in going_on),
        [incidents.report(incident, _)[0] for incident in over],
        [] if figures.trouble else [(_("No trouble this week."),)],
    ]
    return joined("\n\n", (joined("\n", lines) for lines in paragraphs))


def overview(figures: Figures, _: Translator) -> Screen:
    requests = button(_("Requests ({n})", n=figures.requests), AdminTap("requests"), "primary")
    back_up = [button(_("Back up now"), OwnerTap("back_up"))] if figures.backups == "on" else []
    keyboard = [
        [requests] if figures.requests else [],
        [
            button(_("Matches"), AdminTap("matches")),
            button(_("Groups"), AdminTap("groups")),
            button(_("People"), AdminTap("people")),
        ],
        [
            button(_("Door"), AdminTap("door")),
            button(_("Owners"), AdminTap("owners")),
            button(_("Announce"), AdminTap("announce")),
        ],
        [button(_("Self-test"), OwnerTap("self_test")), *back_up, button(_("Refresh"), AdminTap())],
    ]
    text = compose([_("🛠 <b>Your bot</b>")], [as_html(summary(figures, _))])
    return Screen(text, [row for row in keyboard if row])


def became_owner(chat_id: int, _: Translator) -> Screen:
    text = _(
        "🛠 <b>You are an owner of this bot.</b> /admin shows how it is doing, and I write to you "
        "here if something needs you. If the bot is new, try the self-test.\n\n"
        "Your Telegram id is <code>{id}</code>.",
        id=chat_id,
    )
    row = [button(_("Open /admin"), AdminTap()), button(_("Self-test"), OwnerTap("self_test"))]
    return Screen(text, [row])
