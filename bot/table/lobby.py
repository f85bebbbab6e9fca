"""The lobby: filling the seats, and the first deal."""

from collections.abc import Collection, Mapping, Sequence
from itertools import chain, repeat
from random import Random
from zlib import crc32

from bot.computer.levels import Level
from bot.rhum.match import Match, draw_for_dealer
from bot.rhum.rules import CHOICES
from bot.structs import replace
from bot.table import hands, queue
from bot.table.actions import (
    AddComputer,
    ChangeChair,
    Configure,
    Partner,
    SetComputer,
    Start,
    Unfold,
)
from bot.table.events import DealAsked, Queued, Seated, Shuffled
from bot.table.feedback import Refused, Say
from bot.table.people import Circle, Key, Person, Profile
from bot.table.state import FORMAT, SEATS, Seat, Table
from bot.table.step import Step


def new_table(
    home: Profile, table_id: str, invite: str, number: int, thread: int | None, now: float
) -> Table:
    practice, circle = isinstance(home, Person), isinstance(home, Circle)
    return Table(
        FORMAT, table_id, home.key, number, invite, home.options, now, thread, practice, circle
    )


def _by_chair(table: Table) -> dict[int, Seat]:
    return dict(zip(table.chairs, table.seats, strict=True))


def _arranged(table: Table, seats: Mapping[int, Seat]) -> Table:
    """The lobby with these seats, by chair."""
    gaps = tuple(chair for chair in range(max(seats, default=0)) if chair not in seats)
    return replace(table, seats=tuple(seats[chair] for chair in sorted(seats)), gaps=gaps)


def seated(table: Table, person: Key | None, level: Level = "normal") -> Table:
    """The lobby with a person or a computer in its first empty chair."""
    robot = min(set(range(SEATS)) - {seat.robot for seat in table.seats})
    chair = min(set(range(SEATS)) - set(table.chairs))
    return _arranged(table, _by_chair(table) | {chair: Seat(robot, person, level)})


def _moved(table: Table, index: int, chair: int) -> Table:
    """The lobby with one seat in another chair. Whoever sat there gets the one that it leaves."""
    if chair not in range(SEATS):
        raise Refused(Say.OUT_OF_DATE)
    swap = {table.chairs[index]: chair, chair: table.chairs[index]}
    return _arranged(table, {swap.get(old, old): seat for old, seat in _by_chair(table).items()})


def filled(table: Table, levels: Sequence[Level] = ()) -> Table:
    """The lobby filled with computers of these levels. The last level serves for any more."""
    for level in chain(levels, repeat(levels[-1] if levels else "normal")):
        if len(table.seats) == SEATS:
            break
        table = seated(table, None, level)
    return table


def reseat(
    step: Step, by: Key, old: Table, staying: Collection[Key], waiting: Sequence[Key]
) -> None:
    """Seat a rematch: the old computers, the people who are staying, and those who waited.

    Whoever gives way waits for the next match.
    """
    newcomers = dict(zip(queue.giving_way(old, staying, waiting, SEATS), waiting, strict=False))
    step.set(queue=tuple(waiting[len(newcomers) :]), follows=old.id)
    for index in range(SEATS):
        seat = old.seats[index] if index < len(old.seats) else None
        if index in newcomers:
            step.table = seated(step.table, newcomers[index])
            if seat and seat.person and seat.person in staying:
                step.set(queue=(*step.table.queue, seat.person))
        elif seat and seat.person is None:
            step.table = seated(step.table, None, seat.level)
        elif seat and seat.person in staying:
            step.table = seated(step.table, seat.person)
            step.set_seat(len(step.table.seats) - 1, streak=seat.streak + 1)
    step.set(unasked=tuple(person for person in step.table.people if person != by))
    for person in step.table.people:
        _tell_of_seat(step, person, waited=person in waiting and person != by)
    for person in step.table.queue:
        step.tell(person, Queued(step.table.id, gave_way=person in staying))


def _tell_of_seat(step: Step, person: Key, waited: bool, asker: Key | None = None) -> None:
    # In practice and in a circle the player gets the lobby itself, though without sound.
    if waited or not (step.table.kind.solo or step.table.kind.chatless):
        step.tell(person, Seated(step.table.id, waited), asker)


def join(step: Step, person: Key, chair: int | None = None) -> None:
    if person in step.table.people:
        raise Refused(Say.ALREADY_SEATED)
    if chair is not None and (seat := _by_chair(step.table).get(chair)) and seat.person:
        raise Refused(Say.SEAT_JUST_TAKEN)
    if step.table.is_full:
        queue.enter(step, person)
        return
    _seat(step, person, asker=person)
    if chair is not None:
        step.table = _moved(step.table, step.seat_of(person), chair)
    step.say(Say.JOINED)


def _seat(step: Step, person: Key, asker: Key | None = None) -> None:
    table = step.table
    if len(table.seats) < SEATS:
        step.table = seated(table, person)
    else:
        step.set_seat(table.seats_on_offer[-1], person=person, level="normal")
    queue.leave(step, person)
    _tell_of_seat(step, person, asker is None, asker)


def unseat(step: Step, index: int) -> None:
    """Free a lobby's seat. Nothing has been dealt, so the first in the queue gets it unasked."""
    seats = _by_chair(step.table)
    del seats[step.table.chairs[index]]
    step.table = _arranged(step.table, seats)
    if waiting := step.table.queue:
        _seat(step, waiting[0])
        step.set(unasked=(*step.table.unasked, waiting[0]))


def _check_player(step: Step, person: Key) -> None:
    if step.table.phase != "lobby":
        raise Refused(Say.OUT_OF_DATE)
    step.seat_of(person, Say.JOIN_FIRST)


def change_chair(step: Step, action: ChangeChair) -> None:
    _check_player(step, action.by)
    step.table = _moved(step.table, step.seat_of(action.by), action.chair)


def add_computer(step: Step, action: AddComputer) -> None:
    _check_player(step, action.by)
    before = step.table
    if len(before.seats) == SEATS:
        raise Refused(Say.TABLE_FULL)
    if action.chair in before.chairs:
        raise Refused(Say.SEAT_JUST_TAKEN)
    step.table = seated(before, None)
    if action.chair is not None:
        index = next(i for i, who in enumerate(step.table.who) if who not in before.who)
        step.table = _moved(step.table, index, action.chair)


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


def _lobby_chat(table: Table, person: Key) -> Key:
    return person if table.kind.chatless else table.home


def unfold(step: Step, action: Unfold) -> None:
    if step.table.phase != "lobby":
        raise Refused(Say.OUT_OF_DATE)
    chat = _lobby_chat(step.table, action.by)
    others = tuple(other for other in step.table.unfolded if other != chat)
    step.set(unfolded=(*others, chat) if action.unfolded else others)


def configure(step: Step, action: Configure) -> None:
    """During a match only the nights can change, and the turn keeps the time that it has left."""
    table, new = step.table, action.options
    if table.playing and new != replace(table.options, zone=new.zone, quiet=new.quiet):
        raise Refused(Say.SETTINGS_LOCKED)
    left = None if table.deadline is None else hands.time_left(step)
    step.set(options=new)
    hands.set_clock(step, left)


def digest(table: Table) -> int:
    """A checksum of all that a lobby shows: who sits where, and how they would play."""
    seats, options = [(seat.who, seat.level) for seat in table.seats], table.options
    rules = tuple(getattr(options.rules, name) for name in CHOICES)
    shown = f"{seats} {rules} {options.clock} {options.ideas}{table.gaps or ''}"
    return crc32(shown.encode()) % 10**9


def _as_chosen(table: Table, action: Start) -> Table:
    """The lobby with the seats that are to be dealt to, and the rules that they will play by."""
    if action.quick:
        options = replace(table.options, rules=table.options.rules.as_quick(action.quick))
        return replace(table if table.seats[1:] else filled(table), options=options)
    if action.two is None:
        return filled(table) if action.fill else table
    if action.two == "head_to_head" and len(table.people) == 1:
        seats = filled(table).seats
        rival = next(seat for seat in seats if seat.person is None)
        return replace(table, seats=tuple(seat for seat in seats if seat.person or seat == rival))
    if not table.two_to_choose:
        raise Refused(Say.LOBBY_CHANGED)
    if action.two == "together":
        first, second, *computers = sorted(filled(table).seats, key=lambda seat: not seat.person)
        return replace(table, seats=(first, computers[0], second, computers[1]))
    return table


def start(step: Step, action: Start) -> None:
    _check_player(step, action.by)
    if action.seen not in (None, digest(step.table)):
        raise Refused(Say.LOBBY_CHANGED)
    if step.table.deal_asks and not (action.fill or action.two or action.quick):
        step.tell(_lobby_chat(step.table, action.by), DealAsked(step.table.id), asker=action.by)
        return
    table = _as_chosen(step.table, action)
    rules = table.options.rules
    dealer, draw = draw_for_dealer(len(table.seats), lambda: hands.shuffled(rules, step.rng))
    if rules.one_hand and table.kind.solo:
        # The player goes first, or a computer could close the only hand before their turn.
        dealer, draw = (table.who.index(action.by) - 1) % len(table.seats), ()
    step.table = replace(begun(table, dealer), dealer_draw=draw)
    step.announce(Shuffled(table.id, 1, dealer, hands.shuffle(step), draw))


def begun(table: Table, dealer: int) -> Table:
    seats = tuple(
        replace(seat, starter=seat.person, sitters=(seat.person,) if seat.person else ())
        for seat in table.seats
    )
    match = Match.new(table.options.rules, len(seats), dealer)
    return replace(
        table, seats=seats, gaps=(), match=match, first_dealer=dealer, ballots=(), unfolded=()
    )


def random_name(rng: Random, length: int) -> str:
    """A name for a table or an invitation, safe in button data and in a start link."""
    return "".join(rng.choice("abcdefghijkmnpqrstuvwxyz23456789") for _ in range(length))
