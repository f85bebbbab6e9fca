"""The messages that are edited as a table changes: one in its group, one for each player."""

from bot.screens.audience import Audience
from bot.screens.chat.commands import other_commands
from bot.screens.chat.live import seat
from bot.screens.chat.live.group_table import group_table
from bot.screens.chat.live.lobby import lobby_screen
from bot.screens.chat.live.page_button import with_page_button
from bot.screens.chat.live.turn import own_turn
from bot.screens.chat.screen import Screen, in_rows
from bot.table.people import HandOrder
from bot.table.views import TableView


def live_screen(view: TableView, order: HandOrder, audience: Audience) -> Screen:
    _, screen = audience.translator, _by_role(view, order, audience)
    if others := other_commands(view, _):
        screen = screen._replace(keyboard=[*in_rows(others, 2), *screen.keyboard])
    return with_page_button(screen, view, audience)


def page_opened(audience: Audience) -> Screen:
    """What is left of a message from which the live table may have been opened."""
    _ = audience.translator
    return Screen(_("🃏 You opened the table. /hand brings your cards back to this chat."))


def _by_role(view: TableView, order: HandOrder, audience: Audience) -> Screen:
    if view.phase == "lobby":
        return lobby_screen(view, audience)
    match view.role:
        case "onlooker" | "watching":
            return group_table(view, audience)
        case "away":
            return seat.away(view, audience)
        case "cutting":
            return seat.cutting(view, audience)
        case "waiting":
            return seat.waiting(view, order, audience)
        case "playing":
            return own_turn(view, order, audience)
