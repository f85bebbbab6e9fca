"""People coming and going."""

from bot.table import hands, lobby, queue
from bot.table.actions import Ban, Join, Kick, Leave
from bot.table.events import Absence, Absent, EndedWithoutYou, Returned, SeatTaken
from bot.table.feedback import Refused, Say
from bot.table.people import Key
from bot.table.state import Handover, Presence, Table
from bot.table.step import Step


def seats_for(table: Table, person: Key) -> list[int]:
    """The seats of a match that a person could take: having seen one, they get no other."""
    seen = [i for i, seat in enumerate(table.seats) if person in seat.sitters]
    return [i for i in seen or range(len(table.seats)) if table.seats[i].open]


def seats_to_take(table: Table, person: Key) -> tuple[int, ...]:
    """The seats of a match that `join` would give a person now."""
    barred = person in table.banned or (table.no_newcomers and person not in table.sitters)
    return tuple(seats_for(table, person)) if table.playing and not barred else ()


def join(step: Step, action: Join) -> None:
    table, person = step.table, action.by
    if person in table.banned:
        raise Refused(Say.KICKED)
    if table.kind.solo and person != table.home:
        raise Refused(Say.NOT_YOURS)
    if table.phase == "lobby":
        lobby.join(step, person, action.seat)
        return
    index = table.seat_of(person)
    returning = person in table.sitters and seats_for(table, person)
    if index is None and table.is_full and action.seat is None and not returning:
        queue.enter(step, person)
        return
    queue.leave(step, person)
    if index is None:
        index = _free_seat(table, action)
        taken = SeatTaken(table.id, person, table.seats[index].who)
        step.announce(taken, but=person)
        if table.seats[index].presence == "left" and (former := table.seats[index].person):
            step.tell(former, taken)
        step.say(Say.HAND_SENT)
    elif table.seats[index].attended:
        raise Refused(Say.ALREADY_SEATED)
    else:
        step.say(Say.WELCOME_BACK)
        if not table.kind.solo:
            step.announce(Returned(table.id, person), asker=person, but=person)
    sitters = tuple(dict.fromkeys((*table.seats[index].sitters, person)))
    # Leaving and coming straight back must not buy more time, or wipe out a missed turn.
    newcomer = table.seats[index].person != person
    missed = 0 if newcomer or table.seats[index].presence == "away" else table.seats[index].missed
    step.set_seat(
        index, person=person, presence="present", missed=missed, level="normal", sitters=sitters
    )
    step.set(walked=tuple(other for other in table.walked if other != person))
    if newcomer:
        step.set_seat(index, streak=0)
    if newcomer and table.hand:
        board = table.hand.board
        step.set_seat(index, sat_on=(turn := board.turn + board.drawn))
        if former := table.seats[index].person:
            step.set(handovers=(*table.handovers, Handover(index, former, turn)))
    hands.call(step, index)
    if newcomer and index == table.to_act and not table.interval:
        step.set(covered=False)
        hands.start_clock(step)


def _free_seat(table: Table, action: Join) -> int:
    choices = seats_for(table, action.by)
    sat_here = action.by in table.sitters
    if not choices or action.seat not in (None, *choices):
        gone = Say.SEAT_JUST_TAKEN if choices else Say.NO_OPEN_SEAT
        raise Refused(Say.OTHER_SEAT if sat_here else gone)
    if table.no_newcomers and not sat_here:
        raise Refused(Say.SEAT_LATER)
    return choices[0] if action.seat is None else action.seat


def leave(step: Step, action: Leave) -> None:
    table = step.table
    if action.by in table.queue:
        queue.leave(step, action.by)
        step.say(Say.LEFT_QUEUE)
        if action.why != "forgotten" or action.by not in table.sitters:
            return
    if action.why == "forgotten" and table.playing and action.by in table.sitters:
        # Bar newcomers: the person could return as one, and take a seat knowing this one's cards.
        seen = table.hand is not None or table.kind.solo
        step.set(no_newcomers=seen, forgotten=(*table.forgotten, action.by))
        if (own := table.seat_of(action.by)) is None or table.seats[own].open:
            return
    if action.why == "blocked" and table.kind.solo and table.phase == "lobby":
        return  # nobody else waits, and a practice lobby has no Join button to return by
    index = step.seat_of(action.by)
    if table.seats[index].open:
        raise Refused(Say.NOT_SEATED)
    vacate(step, index, action.why)
    step.say(Say.LEFT)


def kick(step: Step, action: Kick) -> None:
    if action.person in step.table.banned or action.person not in step.table.people:
        raise Refused(Say.OUT_OF_DATE)
    step.set(banned=(*step.table.banned, action.person))
    if action.person == action.by and step.table.playing:
        step.walk_out(action.by)
    vacate(step, step.seat_of(action.person), "kicked")
    step.tell(action.person, Absent(step.table.id, action.person, "kicked"))


def ban(step: Step, action: Ban) -> None:
    if action.person in step.table.people:
        kick(step, Kick(action.by, action.person))
    else:
        queue.leave(step, action.person)
        step.set(banned=tuple(dict.fromkeys((*step.table.banned, action.person))))


def settle(step: Step) -> None:
    """A match ends if nobody can come back to it, and nobody new may sit down."""
    table = step.table
    gone = {*table.banned, *table.forgotten}
    if table.playing and table.no_newcomers and gone.issuperset(table.people):
        hands.end(step, "agreed")
    if table.kind.chatless and table.phase == "lobby" and not table.people:
        hands.end(step, None)  # nobody can see the lobby, and a new one will call the others
    if step.table.phase == "over" and step.table.match and not table.kind.solo:
        # Those who left lose their "away" message, and the result goes only to seated players.
        for seat in table.seats:
            if (
                seat.person
                and seat.presence == "left"
                and seat.person not in (*gone, *table.removed)
            ):
                step.tell(seat.person, EndedWithoutYou(table.id))


def _presence_after(why: Absence) -> Presence:
    match why:
        case "left" | "left_group" | "removed" | "forgotten":
            return "left"
        case "blocked" | "missed":
            return "away"
        case "kicked":
            return "kicked"


def vacate(step: Step, index: int, why: Absence) -> None:
    table, seat, presence = step.table, step.table.seats[index], _presence_after(why)
    if table.phase == "lobby":
        lobby.unseat(step, index)
        if why == "kicked":
            step.announce(Absent(table.id, seat.who, why))
        return
    if seat.presence == presence:
        return
    step.set_seat(index, presence=presence)
    if presence == "left" and why != "removed" and seat.person:
        step.walk_out(seat.person)
    if not table.kind.solo:
        # A departure that a player can repeat at will is sent as a reply, so it cannot flood.
        asker = None if why in ("missed", "kicked", "removed") else seat.person
        step.announce(Absent(table.id, seat.who, why), asker, but=seat.person)
        if why == "removed" and seat.person:
            step.tell(seat.person, Absent(table.id, seat.who, why))
    if index == table.to_act:
        hands.drop_draft(step)
