"""Votes: to end the match, to skip a turn, or to change the clock."""

from typing import assert_never

from bot.rhum.view import side_of
from bot.structs import replace
from bot.table import clocks, hands
from bot.table.actions import Abandon, Motion, Propose, Vote
from bot.table.events import BallotBox, ClockChanged, SkipProposed
from bot.table.feedback import Refused, Say
from bot.table.people import CLOCKS, DAY, MINUTE, STRANGER, Key
from bot.table.state import Ballot, Table
from bot.table.step import Step

SKIP_AFTER = 2 * MINUTE


def voters(table: Table, motion: Motion) -> tuple[Key, ...]:
    if table.evening:
        return table.queue
    if motion == "skip":
        return tuple(p for p in table.present if p != table.seats[table.to_act].person)
    # Someone who has only just taken a seat does not decide alone for those who are away.
    if table.phase == "lobby" or any(
        seat.attended and seat.starter == seat.person for seat in table.seats
    ):
        return table.present
    return tuple(seat.person for seat in table.seats if seat.person and not seat.open)


def only_time_passes(table: Table, motion: Motion) -> bool:
    """Head to head, the only voter on a skip is the rival, so it must wait `UNOPPOSED_SKIP`."""
    return motion == "skip" and table.head_to_head


def majority(table: Table, motion: Motion) -> int:
    return 2 if only_time_passes(table, motion) else len(voters(table, motion)) // 2 + 1


def ayes(table: Table, ballot: Ballot) -> int:
    return len(set(ballot.ayes) & set(voters(table, ballot.motion)))


def can_skip(table: Table) -> bool:
    waiting = table.person_to_play is not None
    return waiting and not table.options.clock and bool(voters(table, "skip"))


def box(table: Table, ballot_id: int) -> BallotBox:
    if (ballot := next((b for b in table.ballots if b.id == ballot_id), None)) is None:
        return BallotBox(table.id, ballot_id)
    asker = ballot.by or 0
    if table.evening:
        return BallotBox(table.id, ballot.id, "evening", who=asker)
    if ballot.motion == "end":
        return BallotBox(table.id, ballot.id, "match" if table.playing else "lobby", who=asker)
    value = table.who[table.to_act] if ballot.motion == "skip" else ballot.value
    return BallotBox(table.id, ballot.id, ballot.motion, value, asker)


def _decides_alone(step: Step, person: Key, motion: Motion) -> bool:
    return motion == "end" and (step.by_admin or _is_given_up(step, person))


def _is_given_up(step: Step, person: Key) -> bool:
    """Whether this person could end the table alone without being an admin."""
    table = step.table
    deserted = not voters(table, "end") and (table.phase == "lobby" or person in table.sitters)
    return deserted or step.now - table.touched >= table.patience


def _is_agreed(table: Table, ballot: Ballot) -> bool:
    """Whether a majority agrees. A lone voter who has had the others removed is none."""
    return bool(_result(table, ballot)) and (ayes(table, ballot) > 1 or not table.removed)


def _has_support(table: Table, ballot: Ballot, admin: Key) -> bool:
    """An admin who grants a rival's request to end the match has not ended it alone."""
    sides = {seat.person: side_of(i, len(table.seats)) for i, seat in enumerate(table.seats)}
    asked = ballot.by in table.present and ballot.by not in ballot.noes
    return _is_agreed(table, ballot) or (asked and sides[ballot.by] != sides[admin])


def _check_voter(step: Step, person: Key, motion: Motion) -> None:
    if person in voters(step.table, motion) or _decides_alone(step, person, motion):
        return
    if any(seat.person == person and seat.presence == "away" for seat in step.table.seats):
        raise Refused(Say.AWAY)
    if motion == "end":
        raise Refused(Say.END_AFTER_A_DAY if step.table.patience == DAY else Say.END_AFTER_A_WEEK)
    raise Refused(Say.OWN_TURN if person in step.table.present else Say.PLAYERS_VOTE)


def _open_ballots(step: Step) -> tuple[Ballot, ...]:
    return tuple(ballot for ballot in step.table.ballots if step.now < step.table.lapses(ballot))


def propose(step: Step, action: Propose) -> None:
    table, motion, value = step.table, action.motion, action.value
    if table.kind.directed:
        raise Refused(Say.NOT_IN_AN_EVENING)
    if motion == "skip":
        if not can_skip(table):
            raise Refused(Say.NOBODY_TO_SKIP)
        if value != table.turn:
            raise Refused(Say.OUT_OF_DATE)
    elif motion == "clock":
        if not (table.playing and table.kind.clocked) or value not in CLOCKS:
            raise Refused(Say.OUT_OF_DATE)
        if value == table.options.clock:
            raise Refused(Say.SAME_CLOCK)
    _check_voter(step, action.by, motion)
    if motion == "skip" and step.now - table.idle_since < SKIP_AFTER:
        raise Refused(Say.SKIP_TOO_SOON)

    same = (b for b in _open_ballots(step) if (b.motion, b.value) == (motion, value))
    by = None if action.by in (table.home, STRANGER) else action.by
    ballot = next(same, Ballot(table.last_ballot + 1, motion, value, step.now, by=by))
    others = (other for other in table.ballots if (other.motion, other.value) != (motion, value))
    step.set(ballots=(*others, ballot), last_ballot=max(table.last_ballot, ballot.id))
    # Ending asks first. For the rest, to propose is to vote.
    if motion != "end":
        vote(step, Vote(action.by, ballot.id, True))
    if any(other.id == ballot.id for other in step.table.ballots):
        skipped = table.person_to_play if motion == "skip" else None
        step.announce(box(step.table, ballot.id), asker=action.by, but=skipped)
        if motion == "skip" and not ballot.ayes and table.person_to_play:
            step.tell(table.person_to_play, SkipProposed(table.id, ballot.id))


def vote(step: Step, action: Vote) -> None:
    table = step.table
    ballot = next((b for b in _open_ballots(step) if b.id == action.ballot), None)
    if ballot is None or (ballot.motion == "skip" and not can_skip(table)):
        raise Refused(Say.OUT_OF_DATE)
    motion = ballot.motion
    _check_voter(step, action.by, motion)
    others = tuple(other for other in table.ballots if other.id != ballot.id)
    ballot = replace(
        ballot,
        ayes=tuple(p for p in ballot.ayes if p != action.by) + (action.by,) * action.aye,
        noes=tuple(p for p in ballot.noes if p != action.by) + (action.by,) * (not action.aye),
    )
    step.set(ballots=(*others, ballot))
    alone = _decides_alone(step, action.by, motion)
    passed = action.aye if alone else _result(step.table, ballot)
    step.say({None: Say.VOTE_COUNTED, True: Say.VOTE_PASSED, False: Say.VOTE_FAILED}[passed])
    overrules = alone and passed and table.playing and table.holds_seat(action.by)
    if overrules and not (_has_support(table, ballot, action.by) or _is_given_up(step, action.by)):
        step.walk_out(action.by)
    if passed is not None:
        _close(step, ballot, passed)


def _result(table: Table, ballot: Ballot) -> bool | None:
    needed = majority(table, ballot.motion)
    if ayes(table, ballot) >= needed:
        return True
    undecided = set(voters(table, ballot.motion)) - set(ballot.noes)
    return False if ballot.noes and (not ballot.ayes or len(undecided) < needed) else None


def settle(step: Step) -> None:
    """Count again, since those who vote come and go; and drop what has lapsed."""
    for ballot in step.table.ballots:
        if ballot not in step.table.ballots:
            continue  # another ballot's result has ended this one
        if ballot not in _open_ballots(step) or (
            ballot.motion == "skip" and not can_skip(step.table)
        ):
            step.set(ballots=tuple(other for other in step.table.ballots if other != ballot))
        elif (passed := _result(step.table, ballot)) is not None:
            _close(step, ballot, passed)


def _close(step: Step, ballot: Ballot, passed: bool) -> None:
    step.close_ballot(ballot, passed)
    if not passed:
        return
    match ballot.motion:
        case "end":
            # It costs a loss to whoever is away. Head to head, their rival alone would decide that.
            alone = step.table.head_to_head and ayes(step.table, ballot) < 2
            step.set(agreed=_is_agreed(step.table, ballot) and not alone)
            hands.end(step, "agreed")
        case "skip":
            clocks.miss_turn(step)
        case "clock":
            rest = tuple(other for other in step.table.ballots if other.motion != "clock")
            step.set(options=replace(step.table.options, clock=ballot.value), ballots=rest)
            if not step.table.interval:  # which has a length of its own
                hands.start_clock(step)
            step.announce(ClockChanged(step.table.id, ballot.value))
        case _:
            assert_never(ballot.motion)


def abandon(step: Step, _: Abandon) -> None:
    hands.throw_away(step)
