"""Each table keeps one live message in its group, and one in each player's private chat."""

from collections.abc import Hashable
from typing import Literal

from msgspec import Struct

from bot.screens import seat as seat_screens
from bot.screens.group_table import group_table
from bot.screens.lobby import lobby
from bot.screens.screen import Audience, Screen
from bot.screens.turn import own_turn
from bot.table.people import Key, Order
from bot.table.state import Table

Role = Literal["lobby", "group", "away", "waiting", "cutting", "playing"]


class Stage(Struct, frozen=True):
    """What a chat should be showing, in brief: cheap to work out, and to compare."""

    role: Role
    edition: str  # when it changes, a new message replaces the old
    stamp: Hashable  # when it changes, the message is edited
    news: int | None = None  # the same, but None keeps whatever is there


def chats_of(table: Table) -> tuple[Key, ...]:
    return tuple(dict.fromkeys((table.home, *(table.sitters if table.match else ()))))


def stage(table: Table, chat: Key) -> Stage | None:
    """None if the chat should have no live message of this table."""
    if table.phase == "over":
        return None
    if table.phase == "lobby":
        return Stage("lobby", "lobby", (table.seats, table.options)) if chat == table.home else None
    deal = f"{table.phase} {table.hand_number}"
    if chat == table.home and not table.practice:
        seats = tuple((seat.who, seat.presence) for seat in table.seats)
        return Stage("group", deal, (table.turn, seats, table.paused, table.options.clock))
    index = table.seat_of(chat)
    if index is None or table.seats[index].presence == "kicked":
        return None
    seat = table.seats[index]
    if not seat.attended:
        return Stage("away", f"away {seat.calls}", table.held)
    edition = f"{deal} {seat.calls}"
    if index == table.to_act and not table.covered and not table.paused:
        if table.hand is None:
            return Stage("cutting", edition, table.turn)
        stamp = (table.turn, table.draft.revision, table.draft.page, table.options.clock)
        return Stage("playing", edition, stamp)
    # A person's turn uses all the calls that a turn may cost. A computer's leaves two to spare.
    spare = table.computer_to_act and len(table.present) <= 2
    news = table.turn if spare else None
    return Stage("waiting", edition, (table.paused, index == table.to_act), news)


def live_screen(table: Table, chat: Key, role: Role, order: Order, audience: Audience) -> Screen:
    match role:
        case "lobby":
            return lobby(table, audience)
        case "group":
            return group_table(table, audience)
        case "away":
            return seat_screens.away(table, audience)
        case "cutting":
            return seat_screens.cutting(table, audience)
        case "playing":
            return own_turn(table, order, audience)
        case "waiting":
            return seat_screens.waiting(table, table.who.index(chat), order, audience)
