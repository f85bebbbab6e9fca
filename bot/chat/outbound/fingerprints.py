"""Which chats have a live message of a table, and when each is edited or sent anew."""

from collections.abc import Hashable

from msgspec import Struct

from bot.table.people import Key
from bot.table.state import Table
from bot.table.views import Role, role_of


class Fingerprint(Struct, frozen=True):
    """What a chat should be showing, in brief: cheap to work out, and to compare."""

    role: Role
    edition: str  # when it changes, a new message replaces the old. It is stored
    stamp: Hashable  # when it changes, the message is edited
    news: int | None = None  # the same, but None keeps whatever is there


def chats_of(table: Table) -> list[Key]:
    """Those that may have a live message of it."""
    return list(dict.fromkeys((table.home, *(table.sitters if table.match else ()))))


def fingerprint(table: Table, chat: Key) -> Fingerprint | None:
    """None if the chat should have no live message."""
    role = role_of(table, chat)
    if table.phase == "lobby" and chat == table.home:
        return Fingerprint(role, "lobby", (table.seats, table.options))
    if not table.playing:
        return None
    deal, clock = f"{table.phase} {table.hand_number}", table.options.clock
    if role == "onlooker":
        seats = tuple((seat.who, seat.presence) for seat in table.seats)
        stamp = (table.turn, seats, table.paused, clock, table.no_newcomers)
        return Fingerprint(role, deal, stamp) if chat == table.home else None
    index = table.who.index(chat)
    calls, draft = table.seats[index].calls, table.draft
    if role == "away":
        return Fingerprint(role, f"away {calls}", table.held)
    if role == "waiting":
        # A person's turn uses all the calls that a turn may cost. A computer's leaves two spare.
        news = table.turn if table.computer_to_act and len(table.present) <= 2 else None
        return Fingerprint(role, f"{deal} {calls}", (table.paused, index == table.to_act), news)
    progress = (draft.revision, draft.page, clock) if role == "playing" else None
    return Fingerprint(role, f"{deal} {calls}", (table.turn, progress))
