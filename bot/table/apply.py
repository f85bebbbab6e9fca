"""The one function that changes a table."""

from collections.abc import Collection
from random import Random
from typing import assert_never

from bot.rhum.faults import IllegalMove
from bot.table import actions, clocks, hands, lobby, queue, seats, votes
from bot.table.evening import course
from bot.table.feedback import Refused, Say
from bot.table.people import Key
from bot.table.state import Table
from bot.table.step import Step
from bot.table.turn import drafts, drops
from bot.table.typed.play import play_typed

_ARRANGING = (actions.Configure, actions.Leave, actions.Kick)


def apply(
    table: Table,
    action: actions.Action,
    now: float,
    rng: Random,
    by_admin: bool = False,
    paced: bool = False,
    epoch: float = 0,
    at_page: Collection[Key] = (),
) -> Step:
    """What an action leads to, or Refused. The service has already let its actor in.

    The action's handler runs first. Then four passes draw its consequences, so that no handler
    has to. Each may change what the later ones read, which fixes their order:

    1. Votes are counted again, since voters come and go. One that passes can end the match,
       change the clock, or skip a turn and so leave a seat away.
    2. Seats: an evening, or a table, that nobody can return to ends. However a match has ended,
       those who had left it are told.
    3. The clock stops or starts again, now that it is settled who is present.
    4. The queue is offered any seat that has opened, if the match is still on.
    """
    if table.phase == "over":
        raise Refused(Say.OUT_OF_DATE)
    step = Step(table, now, rng, by_admin, paced, epoch, at_page)
    if action.by in table.unasked and not isinstance(action, actions.Leave):
        step.set(unasked=tuple(person for person in table.unasked if person != action.by))
    try:
        if not (table.evening and course.handle(step, action)):
            _handle(step, action)
    except IllegalMove as illegal:
        raise Refused(illegal.fault, illegal.cards, **illegal.figures) from None
    votes.settle(step)
    course.settle(step)
    seats.settle(step)
    clocks.settle(step)
    queue.offer_seats(step, table)
    lobby_changed = table.phase == "lobby" and isinstance(action, _ARRANGING)
    # Waiting to play is not playing: it must not keep an abandoned match from being ended.
    plays = isinstance(action, actions.Playing) and action.by not in step.table.queue
    touches = plays or lobby_changed or step.table.disposable
    step.set(version=table.version + 1, touched=now if touches else table.touched)
    return step


def _handle(step: Step, action: actions.Action) -> None:
    match action:
        case actions.Join():
            seats.join(step, action)
        case actions.Leave():
            seats.leave(step, action)
        case actions.Kick():
            seats.kick(step, action)
        case actions.Ban():
            seats.ban(step, action)
        case actions.ChangeChair():
            lobby.change_chair(step, action)
        case actions.AddComputer():
            lobby.add_computer(step, action)
        case actions.SetComputer():
            lobby.set_computer(step, action)
        case actions.Partner():
            lobby.partner(step, action)
        case actions.Unfold():
            lobby.unfold(step, action)
        case actions.Configure():
            lobby.configure(step, action)
        case actions.Start():
            lobby.start(step, action)
        case actions.NextHand():
            hands.next_hand(step, action)
        case actions.LookAway():
            hands.look_away(step, action)
        case actions.Cut():
            drafts.cut(step, action)
        case actions.Pick():
            drafts.pick(step, action)
        case actions.Press():
            drafts.press(step, action)
        case actions.TakeBack():
            drafts.take_back(step, action)
        case actions.Place():
            drops.place(step, action)
        case actions.Attend():
            drops.attend(step, action)
        case actions.TurnPage():
            drafts.turn_page(step, action)
        case actions.Typed():
            play_typed(step, action)
        case actions.Pause():
            clocks.pause(step, action)
        case actions.Suspend():
            clocks.suspend(step, action)
        case actions.Tick():
            clocks.tick(step, action)
        case actions.Delay():
            clocks.delay(step, action)
        case actions.ComputerActs():
            clocks.computer_acts(step, action)
        case actions.Propose():
            votes.propose(step, action)
        case actions.Vote():
            votes.vote(step, action)
        case actions.Abandon():
            votes.abandon(step, action)
        case actions.Close():
            hands.close(step, action)
        case actions.GoBack():
            hands.go_back(step, action)
        case actions.CallTime():
            clocks.call_time(step, action)
        case actions.SetStart() | actions.SetFormat() | actions.Report() | actions.TablesClosed():
            raise Refused(Say.OUT_OF_DATE)  # it is not an evening, or no longer
        case _:
            assert_never(action)
