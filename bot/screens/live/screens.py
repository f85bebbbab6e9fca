"""Each table keeps one live message in its group, and one in each player's private chat."""

from collections.abc import Hashable
from typing import Literal

from msgspec import Struct

from bot.screens.live import seat as seat_screens
from bot.screens.live.group_table import group_table
from bot.screens.live.lobby import lobby
from bot.screens.live.turn import own_turn
from bot.screens.screen import Audience, Screen
from bot.table.people import Key, Order
from bot.table.state import Table

Role = Literal["lobby", "group", "away", "waiting", "cutting", "playing"]


class Stage(Struct, frozen=True):
    """What a chat should be showing, in brief: cheap to work out, and to compare."""

    role: Role
    edition: str  # when it changes, a new message replaces the old
    stamp: Hashable  # when it changes, the message is edited
    news: int | None = None  # the same, but None keeps whatever is there


Stages = dict[Key, Stage | None]


def stages(table: Table) -> Stages:
    """For each chat that may have a live message of this table; None if it should have none."""
    found: Stages = dict.fromkeys((table.home, *(table.sitters if table.match else ())))
    if table.phase == "lobby":
        found[table.home] = Stage("lobby", "lobby", (table.seats, table.options))
    if not table.playing:
        return found
    deal, to_act, paused = f"{table.phase} {table.hand_number}", table.to_act, table.paused
    # A person's turn uses all the calls that a turn may cost. A computer's leaves two to spare.
    news = table.turn if table.computer_to_act and len(table.present) <= 2 else None
    for index, seat in enumerate(table.seats):
        if seat.person is None or seat.presence == "kicked":
            continue
        edition = f"{deal} {seat.calls}"
        if not seat.attended:
            found[seat.person] = Stage("away", f"away {seat.calls}", table.held)
        elif index != to_act or table.covered or paused:
            found[seat.person] = Stage("waiting", edition, (paused, index == to_act), news)
        elif table.hand is None:
            found[seat.person] = Stage("cutting", edition, table.turn)
        else:
            stamp = (table.turn, table.draft.revision, table.draft.page, table.options.clock)
            found[seat.person] = Stage("playing", edition, stamp)
    if not table.practice:
        seats = tuple([(seat.who, seat.presence) for seat in table.seats])
        found[table.home] = Stage("group", deal, (table.turn, seats, paused, table.options.clock))
    return found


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
