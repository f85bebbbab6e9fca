"""The first page of /admin. `rhum status` prints the same lines."""

from bot.i18n.translator import Translator
from bot.owners import Figures
from bot.screens.admin import incidents
from bot.screens.admin.words import when
from bot.screens.chat.callback_data import AdminTap, OwnerTap
from bot.screens.chat.screen import Screen, button, compose

RECENT = 3  # how many incidents that are over are listed


def _restart(figures: Figures, _: Translator) -> list[str]:
    last = _("Last move: {when}", when=when(figures.last_move)) if figures.last_move else ""
    if not figures.running:
        return [last]
    if not figures.matches_on:
        return [last, _("No match is on: a good moment to restart.")]
    return [last, _("A restart only holds the matches up for a moment. No move is lost.")]


def _backup(figures: Figures, _: Translator) -> str:
    if figures.backups == "pg_dump":
        return _("Backups: none by the bot. PostgreSQL needs pg_dump.")
    if figures.backups == "off":
        return _("Backups: off")
    last = when(figures.last_backup) if figures.last_backup else _("none yet")
    return _("Last backup: {when}", when=last)


def door_line(access: str, _: Translator) -> str:
    return _("Door: open to everyone") if access == "open" else _("Door: by invitation")


def summary(figures: Figures, _: Translator) -> str:
    used, peak = (
        round(100 * share) for share in (figures.send_limit_used, figures.send_limit_peak)
    )
    limit = _("Messages: {now}% of what Telegram allows (at most {peak}%)", now=used, peak=peak)
    going_on = [t for t in figures.trouble if t.ended is None]
    over = [t for t in figures.trouble if t.ended is not None][:RECENT]
    return compose(
        [
            _("Matches on: <b>{n}</b>", n=figures.matches_on),
            _("Groups: <b>{n}</b>", n=figures.groups),
            _("Players this week: <b>{n}</b>", n=figures.players_this_week),
            limit if figures.running else "",
            _backup(figures, _),
            door_line(figures.access, _),
            _("Requests waiting: <b>{n}</b>", n=figures.requests) if figures.requests else "",
        ],
        _restart(figures, _),
        *([incidents.line(t, _), *incidents.advice(t, _)] for t in going_on),
        [incidents.line(t, _) for t in over] if figures.trouble else [_("No trouble this week.")],
    )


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
    text = compose([_("🛠 <b>Your bot</b>")], [summary(figures, _)])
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
