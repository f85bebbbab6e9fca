"""Which chats have a live message of a table, and when each is edited or sent anew."""

from collections.abc import Hashable

from msgspec import Struct

from bot.table.people import Key
from bot.table.state import Table
from bot.table.views import Role, role_of


class Fingerprint(Struct, frozen=True):
    """What a chat should be showing, in brief: cheap to work out, and to compare."""

    role: Role
    edition: str  # when this changes, a new message replaces the old. It is stored
    content_key: Hashable  # when this changes, the message is edited


def chats_of(table: Table) -> list[Key]:
    """The chats that may have a live message of this table."""
    if table.kind.chatless:
        return list(table.sitters)
    return list(dict.fromkeys((table.home, *(table.sitters if table.match else ()))))


def fingerprint(table: Table, chat: Key) -> Fingerprint | None:
    """What a chat's live message should show, or None if it should have none."""
    role = role_of(table, chat)
    if (evening := table.evening) and table.phase != "over":
        shown = (evening, table.queue, table.options, evening.seatings and table.deadline)
        edition = f"round {len(evening.seatings)}"
        here = chat in table.queue if table.kind.chatless else chat == table.home
        return Fingerprint(role, edition, shown) if here else None
    if table.phase == "lobby" and chat in chats_of(table):
        lobby = (table.seats, table.gaps, table.options, table.queue, chat in table.unfolded)
        return Fingerprint(role, "lobby", lobby)
    if not table.playing or role == "watching":
        return None
    deal, options = f"{table.phase} {table.hand_number}", table.options
    seats = (*table.who, *[seat.presence for seat in table.seats])
    public = (table.turn, table.interval, seats, table.paused, options, table.no_newcomers)
    if role == "onlooker":
        return Fingerprint(role, deal, (public, table.queue)) if chat == table.home else None
    calls, draft = table.seats[table.who.index(chat)].calls, table.draft
    if role == "away":
        return Fingerprint(role, f"away {calls}", table.held)
    if role == "waiting":
        return Fingerprint(role, f"{deal} {calls}", (public, table.covered, chat in table.unready))
    progress = (draft.revision, draft.page) if role == "playing" else None
    return Fingerprint(role, f"{deal} {calls}", (table.turn, options, progress))
