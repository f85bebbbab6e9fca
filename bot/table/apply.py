"""The one function that changes a table."""

from collections.abc import Callable
from random import Random
from typing import Any

from bot.rhum.faults import IllegalMove
from bot.table import actions, clocks, hands, lobby, queue, seats, votes
from bot.table.remarks import Refused, Say
from bot.table.state import Table
from bot.table.step import Step
from bot.table.turn import drafts, drops
from bot.table.typed.play import play_typed

_HANDLERS: dict[type[actions.Action], Callable[[Step, Any], None]] = {
    actions.Join: seats.join,
    actions.Leave: seats.leave,
    actions.Kick: seats.kick,
    actions.Ban: seats.ban,
    actions.AddComputer: lobby.add_computer,
    actions.SetComputer: lobby.set_computer,
    actions.Partner: lobby.partner,
    actions.Configure: lobby.configure,
    actions.Start: lobby.start,
    actions.NextHand: hands.next_hand,
    actions.Cut: drafts.cut,
    actions.Pick: drafts.pick,
    actions.Press: drafts.press,
    actions.Place: drops.place,
    actions.Attend: drops.attend,
    actions.TurnPage: drafts.turn_page,
    actions.Typed: play_typed,
    actions.Pause: clocks.pause,
    actions.Suspend: clocks.suspend,
    actions.Tick: clocks.tick,
    actions.Delay: clocks.delay,
    actions.ComputerActs: clocks.computer_acts,
    actions.Propose: votes.propose,
    actions.Vote: votes.vote,
    actions.Abandon: votes.abandon,
    actions.Close: hands.close,
    actions.GoBack: hands.go_back,
}
_ARRANGING = (actions.Configure, actions.Leave, actions.Kick)


def apply(
    table: Table,
    action: actions.Action,
    now: float,
    rng: Random,
    by_admin: bool = False,
    pauses: bool = False,
    epoch: float = 0,
) -> Step:
    """What an action leads to, or Refused. The service has already let its actor in."""
    if table.phase == "over":
        raise Refused(Say.OUT_OF_DATE)
    step = Step(table, now, rng, by_admin, pauses, epoch)
    if action.by in table.unasked and not isinstance(action, actions.Leave):
        step.set(unasked=tuple(person for person in table.unasked if person != action.by))
    try:
        _HANDLERS[type(action)](step, action)
    except IllegalMove as illegal:
        raise Refused(illegal.fault, illegal.cards, **illegal.figures) from None
    votes.settle(step)
    seats.settle(step)
    clocks.settle(step)
    queue.offer_seats(step, table)
    lobby_changed = table.phase == "lobby" and isinstance(action, _ARRANGING)
    # Waiting to play is not playing: it must not keep an abandoned match from being ended.
    plays = isinstance(action, actions.Playing) and action.by not in step.table.queue
    touches = plays or lobby_changed or step.table.disposable
    step.set(version=table.version + 1, touched=now if touches else table.touched)
    return step
