"""Time at the table: reminders, missed turns, pauses, and the computer's turns."""

from bot.structs import replace
from bot.table import hands, nights, seats
from bot.table.actions import CallTime, ComputerActs, Delay, Pause, Suspend, Tick
from bot.table.events import PauseChanged, Reminder, SaidAt, TurnMissed
from bot.table.feedback import Feedback, Refused, Say
from bot.table.people import CLOCKS, MINUTE
from bot.table.step import Step

MISSES_UNTIL_AWAY = 2
NOTICEABLE_OUTAGE = 15  # seconds of outage, after which deadlines must be set and drawn again


def tick(step: Step, _: Tick) -> None:
    table = step.table
    if table.due is None or table.due > step.now or table.computer_to_act:
        raise Refused(Say.OUT_OF_DATE)
    if table.runs_out is None or table.runs_out > step.now:
        return  # only a vote has lapsed, and `votes.settle` drops it
    if table.phase == "lobby":
        hands.end(step, "expired")
    elif table.kind.solo and (table.held or table.deadline is None):
        hands.throw_away(step)
    elif table.interval:
        hands.end_interval(step)
    elif table.epoch is not None and nights.is_night(table.options, step.now + step.epoch):
        hands.set_clock(step, max(hands.time_left(step), MINUTE))
    elif table.deadline is not None and step.now < table.deadline:
        step.set(reminded=True)
        if person := table.seats[table.to_act].person:
            step.tell(person, Reminder(table.id, table.turn, round(table.deadline - step.now)))
    elif table.phase == "cut":
        hands.cut(step, step.rng.choice(hands.CUT_DEPTHS))
    else:
        for ballot in table.ballots:
            if ballot.motion == "skip":
                step.close_ballot(ballot, passed=True)
        miss_turn(step)


def delay(step: Step, action: Delay) -> None:
    table = step.table
    if table.person_to_act is None or action.turn != table.turn:
        raise Refused(Say.OUT_OF_DATE)

    def later(moment: float) -> float:
        return min(step.now, moment + action.seconds)

    ballots = (
        replace(b, opened=later(b.opened)) if b.motion == "skip" else b for b in table.ballots
    )
    step.set(idle_since=later(table.idle_since), ballots=tuple(ballots))
    if table.deadline is not None:
        left = min(hands.time_left(step) + action.seconds, hands.time_allowed(table))
        hands.set_clock(step, left)
        # If the delay has put the deadline far off again, the reminder is given again.
        long = table.phase == "play" or table.options.slow
        step.set(reminded=table.reminded and not (long and left > 2 * CLOCKS[table.options.clock]))


def miss_turn(step: Step) -> None:
    table = step.table
    seat = table.seats[table.to_act]
    if seat.person:
        step.tell(seat.person, TurnMissed(table.id, bool(table.draft.steps or table.draft.staged)))
    hands.drop_draft(step)
    step.set(covered=True)
    step.set_seat(table.to_act, missed=seat.missed + 1)
    if seat.missed + 1 >= MISSES_UNTIL_AWAY:
        seats.vacate(step, table.to_act, "missed")


def call_time(step: Step, _: CallTime) -> None:
    table = step.table
    if table.round is None or table.overtime:
        raise Refused(Say.OUT_OF_DATE)
    step.set(round=replace(table.round, overtime=True), covered=True, interval=False, unready=())
    hands.drop_draft(step)
    step.tell_everyone(SaidAt(table.id, Feedback.of(Say.TIME_CALLED)))


def computer_acts(step: Step, action: ComputerActs) -> None:
    table = step.table
    played = len(table.hand.board.log) if table.hand else 0
    if not table.computer_to_act or (action.turn, action.played) != (table.turn, played):
        raise Refused(Say.OUT_OF_DATE)
    if table.phase == "cut":
        hands.cut(step, step.rng.choice(hands.CUT_DEPTHS))
    else:
        turns = (*table.computers_turns, table.the_hand().board.turn)
        step.set(computers_turns=tuple(dict.fromkeys(turns)))
        hands.play(step, action.moves)


def pause(step: Step, action: Pause) -> None:
    table = step.table
    if not table.playing:
        raise Refused(Say.NOT_DEALT)
    if table.kind.directed:
        raise Refused(Say.NOT_IN_AN_EVENING)
    if not step.by_admin and table.seats[step.seat_of(action.by)].open:
        raise step.absence_of(action.by)
    if table.paused == action.paused:
        raise Refused(Say.PAUSED if table.paused else Say.NOT_PAUSED)
    step.set(paused=action.paused)
    # A circle's admin who has no seat is answered apart, with no Resume button to go stale.
    apart = table.kind.chatless and not table.holds_seat(action.by)
    step.announce(PauseChanged(table.id, action.paused), asker=None if apart else action.by)


def suspend(step: Step, _: Suspend) -> None:
    if step.table.playing:
        step.set(paused=True)
    else:
        hands.end(step, None)


def settle(step: Step) -> None:
    """Stop the clock while the table is held, and begin the turn afresh afterwards."""
    table = step.table
    if table.held and table.held_since is None:
        step.set(held_since=step.now)
        hands.not_absent(step)
    elif table.playing and not table.held and table.held_since is not None:
        hands.start_clock(step)
    elif table.interval and not table.held and table.solitary != table.awaits_next_hand:
        hands.start_clock(step)  # the interval has a limit only while someone else is kept waiting
    elif table.epoch is not None and abs(table.epoch - step.epoch) >= NOTICEABLE_OUTAGE:
        hands.set_clock(step, hands.time_left(step))  # an outage has moved the night in game time
    hands.stop_waiting(step, set(table.unready).difference(table.present))
