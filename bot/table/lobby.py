"""The lobby: filling the seats, and the first deal."""

from collections.abc import Collection, Sequence
from itertools import chain, repeat
from random import Random
from zlib import crc32

from msgspec.structs import astuple

from bot.computer.levels import Level
from bot.rhum.match import Match, draw_for_dealer
from bot.structs import replace
from bot.table import hands
from bot.table.actions import AddComputer, Configure, Partner, SetComputer, Start
from bot.table.events import Seated, Shuffled
from bot.table.people import Key, Person, Profile
from bot.table.remarks import Refused, Say
from bot.table.state import FORMAT, Seat, Table
from bot.table.step import Step

SEATS = 4


def new_table(
    home: Profile, table_id: str, invite: str, number: int, thread: int | None, now: float
) -> Table:
    practice = isinstance(home, Person)
    return Table(FORMAT, table_id, home.key, number, invite, home.options, now, thread, practice)


def seated(table: Table, person: Key | None, level: Level = "normal") -> Table:
    """The lobby with one more seat, for a person or a computer."""
    robot = min(set(range(SEATS)) - {seat.robot for seat in table.seats})
    return replace(table, seats=(*table.seats, Seat(robot, person, level)))


def filled(table: Table, levels: Sequence[Level] = ()) -> Table:
    """With computers of these levels. The last serves for any further seats."""
    for level in chain(levels, repeat(levels[-1] if levels else "normal")):
        if len(table.seats) == SEATS:
            break
        table = seated(table, None, level)
    return table


def reseat(step: Step, old: Table, staying: Collection[Key]) -> None:
    """For a rematch: the computers of the last match, and those of its people who are staying."""
    for seat in old.seats:
        if seat.person is None:
            step.table = seated(step.table, None, seat.level)
        elif seat.person in staying:
            step.table = seated(step.table, seat.person)
    for person in () if old.practice else step.table.people:
        step.whisper(person, Seated(step.table.id))


def join(step: Step, person: Key) -> None:
    table = step.table
    if person in table.people:
        raise Refused(Say.ALREADY_SEATED)
    computers = [i for i, seat in enumerate(table.seats) if seat.person is None]
    if len(table.seats) < SEATS:
        step.table = seated(table, person)
    elif computers:
        step.set_seat(computers[-1], person=person, level="normal")
    else:
        raise Refused(Say.TABLE_FULL)
    step.whisper(person, Seated(table.id), asker=person)
    step.say(Say.JOINED)


def unseat(step: Step, index: int) -> None:
    step.set(seats=step.table.seats[:index] + step.table.seats[index + 1 :])


def _check_player(step: Step, person: Key) -> None:
    if step.table.phase != "lobby":
        raise Refused(Say.OUT_OF_DATE)
    step.seat_of(person, Say.JOIN_FIRST)


def add_computer(step: Step, action: AddComputer) -> None:
    _check_player(step, action.by)
    if len(step.table.seats) == SEATS:
        raise Refused(Say.TABLE_FULL)
    step.table = seated(step.table, None)


def set_computer(step: Step, action: SetComputer) -> None:
    _check_player(step, action.by)
    if action.who >= 0 or action.who not in step.table.who:
        raise Refused(Say.OUT_OF_DATE)
    index = step.table.who.index(action.who)
    if action.level is None:
        unseat(step, index)
    else:
        step.set_seat(index, level=action.level)


def partner(step: Step, action: Partner) -> None:
    _check_player(step, action.by)
    if len(step.table.seats) < SEATS:
        raise Refused(Say.NO_PARTNERS)
    first, *others = step.table.seats
    if action.who not in step.table.who[1:]:
        raise Refused(Say.OUT_OF_DATE)
    while others[1].who != action.who:
        others.insert(0, others.pop())
    step.set(seats=(first, *others))


def configure(step: Step, action: Configure) -> None:
    if step.table.phase != "lobby":
        raise Refused(Say.SETTINGS_LOCKED)
    step.set(options=action.options)


def digest(table: Table) -> int:
    """Stands for all that a lobby shows: who sits where, and how they would play."""
    seats, options = [(seat.who, seat.level) for seat in table.seats], table.options
    return (
        crc32(f"{seats} {astuple(options.rules)} {options.clock} {options.ideas}".encode()) % 10**9
    )


def start(step: Step, action: Start) -> None:
    _check_player(step, action.by)
    if action.seen not in (None, digest(step.table)):
        raise Refused(Say.LOBBY_CHANGED)
    table = filled(step.table) if action.fill else step.table
    if len(table.seats) < 3:
        raise Refused(Say.TOO_FEW)
    rules = table.options.rules
    dealer, draw = draw_for_dealer(len(table.seats), lambda: hands.shuffled(rules, step.rng))
    step.table = begun(table, dealer)
    step.announce(Shuffled(table.id, 1, dealer, hands.shuffle(step), draw))


def begun(table: Table, dealer: int) -> Table:
    seats = tuple(
        replace(seat, starter=seat.person, sitters=(seat.person,) if seat.person else ())
        for seat in table.seats
    )
    match = Match.new(table.options.rules, len(seats), dealer)
    return replace(table, seats=seats, match=match, first_dealer=dealer, ballots=())


def random_name(rng: Random, length: int) -> str:
    """For table ids and invitations: safe in button data and in a start link."""
    return "".join(rng.choice("abcdefghijkmnpqrstuvwxyz23456789") for _ in range(length))
