"""The messages that are edited as a table changes: one in its group, one for each player."""

from bot.screens.live import seat
from bot.screens.live.group_table import group_table
from bot.screens.live.lobby import lobby_screen
from bot.screens.live.turn import own_turn
from bot.screens.screen import Audience, Screen
from bot.table.people import Order
from bot.table.views import TableView


def live_screen(view: TableView, order: Order, audience: Audience) -> Screen:
    if view.phase == "lobby":
        return lobby_screen(view, audience)
    match view.role:
        case "onlooker":
            return group_table(view, audience)
        case "away":
            return seat.away(view, audience)
        case "cutting":
            return seat.cutting(view, audience)
        case "waiting":
            return seat.waiting(view, order, audience)
        case "playing":
            return own_turn(view, order, audience)
