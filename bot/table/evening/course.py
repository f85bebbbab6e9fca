"""The course of an evening: sign-ups, rounds and the end. It changes no table but its own.

The service opens the tables that it names, and reports their results back.
"""

from bot.structs import replace
from bot.table import actions, hands, lobby
from bot.table.evening import seating
from bot.table.evening.state import (
    BREAK,
    FEWEST_ENTRANTS,
    FORMATS,
    MOST_ENTRANTS,
    REMINDER,
    SIGN_UPS,
    TIME_LIMITS,
    Evening,
    Round,
    Seating,
)
from bot.table.events import Ended, EveningNear, SaidAt, WentBack
from bot.table.feedback import Feedback, Refused, Say
from bot.table.people import MINUTE, Key
from bot.table.state import Table
from bot.table.step import Step

TURN_CLOCK = 2 * MINUTE
TOO_LATE = 30 * MINUTE  # after which those who signed up are no longer waiting for it


def announce(step: Step, begins: int | None) -> None:
    """Make a new lobby an evening's sign-ups. `begins` is in Unix time."""
    _schedule(step, Evening(begins or round(step.now + step.epoch + SIGN_UPS)))


def _schedule(step: Step, evening: Evening) -> None:
    near = round(evening.begins - step.now - step.epoch) <= REMINDER
    step.set(evening=replace(evening, near=near))
    _wait_for_the_start(step)


def handle(step: Step, action: actions.Action) -> bool:
    """Carry out an action on an evening. False for those that work as at any table."""
    table, evening = step.table, step.table.the_evening()
    match action:
        case actions.Propose(motion="end") | actions.Vote() | actions.Close():
            return False
        case actions.Join():
            join(step, action.by)
        case actions.Leave():
            _leave(step, action.by)
            step.say(Say.LEFT_EVENING)
        case actions.Kick() | actions.Ban():
            if isinstance(action, actions.Kick) and action.person not in table.queue:
                raise Refused(Say.OUT_OF_DATE)
            _drop(step, action.person, Say.KICKED_FROM_EVENING)
            step.set(banned=tuple(dict.fromkeys((*table.banned, action.person))))
        case actions.SetStart():
            _check_entrant(step, action.by)
            _schedule(step, replace(evening, begins=action.begins))
            step.tell_everyone(SaidAt(table.id, Feedback.of(Say.EVENING_MOVED)))
        case actions.SetFormat():
            _check_entrant(step, action.by)
            rounds, length = FORMATS[action.index % len(FORMATS)]
            step.set(evening=replace(evening, rounds=rounds, hands=length))
        case actions.Start():
            _check_entrant(step, action.by)
            if not evening.near:
                raise Refused(Say.NOT_YET_TIME)
            step.set(evening=replace(evening, begins=int(step.now + step.epoch)), deadline=step.now)
        case actions.Configure():
            new = action.options
            if table.under_way and new != replace(table.options, zone=new.zone, quiet=new.quiet):
                raise Refused(Say.SETTINGS_LOCKED)
            step.set(options=new)
        case actions.Report():
            _report(step, action)
        case actions.TablesClosed() if evening.stopped:  # a round that is cut short does not count
            step.set(evening=replace(evening, seatings=evening.finished))
        case actions.Tick():
            _tick(step)
        case actions.Suspend():
            hands.end(step, None)
        case actions.GoBack():
            _go_back(step)
        case _:
            raise Refused(Say.NOT_IN_AN_EVENING)
    return True


def join(step: Step, person: Key) -> None:
    table, evening = step.table, step.table.the_evening()
    if person in table.banned:
        raise Refused(Say.KICKED)
    if person in table.queue:
        raise Refused(Say.ALREADY_SIGNED_UP)
    if len(table.queue) == MOST_ENTRANTS:
        raise Refused(Say.EVENING_FULL, limit=MOST_ENTRANTS)
    last_round = len(evening.seatings) == evening.rounds
    if evening.stopped or (last_round and not evening.table_of(person)):
        raise Refused(Say.LAST_ROUND)
    entrants = tuple(dict.fromkeys((*evening.entrants, person)))
    step.set(queue=(*table.queue, person), evening=replace(evening, entrants=entrants))
    if last_round or any(person in open_one.who for open_one in evening.open_tables):
        step.say(Say.BACK_IN_EVENING)
    else:
        step.say(Say.FROM_NEXT_ROUND if evening.seatings else Say.SIGNED_UP)


def _leave(step: Step, person: Key) -> None:
    if person not in step.table.queue:
        raise Refused(Say.NOT_SIGNED_UP)
    step.set(queue=tuple(other for other in step.table.queue if other != person))


def _drop(step: Step, person: Key, why: Say) -> None:
    if person in step.table.queue:
        _leave(step, person)
        step.tell(person, SaidAt(step.table.id, Feedback.of(why)))


def _check_entrant(step: Step, person: Key) -> None:
    if step.table.under_way:
        raise Refused(Say.EVENING_ON)
    if person not in step.table.queue:
        raise Refused(Say.NOT_SIGNED_UP)


def _wait_for_the_start(step: Step) -> None:
    """Look at the date again each minute, since an outage parts it from game time."""
    evening = step.table.the_evening()
    moment = evening.begins - (0 if evening.near else REMINDER)
    step.set(deadline=min(moment - step.epoch, step.now + MINUTE))


def _tick(step: Step) -> None:
    table, evening = step.table, step.table.the_evening()
    if evening.open_tables or table.deadline is None or step.now < table.deadline:
        return  # only a vote has lapsed, and `votes.settle` drops it
    late = round(step.now + step.epoch - evening.begins)
    if evening.seatings:
        _begin_round(step)
    elif late > TOO_LATE:
        step.tell_everyone(SaidAt(table.id, Feedback.of(Say.EVENING_MISSED)))
        hands.end(step, None)
    elif late >= 0 and len(table.queue) < FEWEST_ENTRANTS:
        _become_a_lobby(step)
    elif late >= 0:
        _begin_round(step)
    else:
        if not evening.near and -late <= REMINDER:
            step.set(evening=replace(evening, near=True))
            step.tell_everyone(EveningNear(table.id))
        _wait_for_the_start(step)


def _become_a_lobby(step: Step) -> None:
    people = step.table.queue
    step.tell_everyone(SaidAt(step.table.id, Feedback.of(Say.TOO_FEW_CAME, limit=FEWEST_ENTRANTS)))
    step.set(evening=None, queue=(), deadline=None, ballots=(), touched=step.now, unasked=people)
    for person in people:
        step.table = lobby.seated(step.table, person)


def _begin_round(step: Step) -> None:
    evening = step.table.the_evening()
    seats = seating.next_round(evening, step.table.queue, step.rng)
    tables = tuple(Seating(lobby.random_name(step.rng, 10), who) for who in seats)
    step.set(evening=replace(evening, seatings=(*evening.seatings, tables)), touched=step.now)
    step.set(deadline=step.now + TIME_LIMITS[evening.hands])


def deal(step: Step, parent: Table, seats: Seating) -> None:
    """Set a new table up as one of an evening's round, and deal."""
    evening = parent.the_evening()
    number = evening.seatings[-1].index(seats) + 1
    rules = replace(parent.options.rules, target=2000, hands=evening.hands)
    step.table = replace(
        step.table,
        id=seats.table,
        options=replace(parent.options, rules=rules, clock=TURN_CLOCK),
        round=Round(parent.id, len(evening.seatings), evening.rounds, number),
    )
    for who in seats.who:
        step.table = lobby.seated(step.table, Key(who) if who > 0 else None)
    lobby.start(step, actions.Start(step.table.people[0]))


def _report(step: Step, report: actions.Report) -> None:
    evening = step.table.the_evening()
    if all(report.table != open_one.table for open_one in evening.open_tables):
        raise Refused(Say.OUT_OF_DATE)
    *earlier, last = evening.seatings
    last = tuple(replace(s, totals=report.totals) if s.table == report.table else s for s in last)
    step.set(evening=replace(evening, seatings=(*earlier, last)), touched=step.now)
    if len(evening.seatings) < evening.rounds:
        for person in report.away:
            _drop(step, person, Say.AWAY_FROM_EVENING)
    if not step.table.the_evening().open_tables:
        step.set(deadline=step.now + (BREAK if step.paced else hands.INTERVAL))


def _go_back(step: Step) -> None:
    table, evening = step.table, step.table.the_evening()
    step.set(last_ballot=table.last_ballot + step.rng.randrange(1000, 9000), ballots=())
    at_tables = {who for open_one in evening.open_tables for who in open_one.who}
    for chat in (*table.queue, *[table.home] * (not table.kind.chatless)):
        if chat not in at_tables:  # who hear it from their own table
            step.tell(chat, WentBack(table.id, dealt_again=False))
    if evening.open_tables:  # their hands are dealt afresh, so the round gets its time again
        step.set(deadline=step.now + TIME_LIMITS[evening.hands])


def settle(step: Step) -> None:
    """An evening ends after its last round, once it is stopped, or when nobody is left."""
    table, evening = step.table, step.table.evening
    if evening is None or evening.open_tables:
        return
    deserted = not table.queue and (evening.seatings or table.kind.chatless)
    if evening.stopped or deserted or len(evening.seatings) == evening.rounds:
        step.tell_everyone(Ended(table.id, "won" if evening.seatings else "agreed"))
        step.set(phase="over", queue=(), ballots=(), deadline=None)
