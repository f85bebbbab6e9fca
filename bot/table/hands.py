"""The course of a match: shuffle, cut, turns, scores, and the end."""

from collections.abc import Collection
from random import Random

from bot.computer.review.lessons import Pair, shortfall
from bot.rhum.cards import Cards
from bot.rhum.hand import Hand
from bot.rhum.moves import Moves
from bot.rhum.record import HandRecord
from bot.rhum.rules import Rules
from bot.rhum.seals import salted_shuffle, seal_of
from bot.structs import replace
from bot.table import nights
from bot.table.actions import Close, GoBack, LookAway, NextHand
from bot.table.events import Ended, Ending, HandScored, SaidAt, Shuffled, WentBack
from bot.table.feedback import Feedback, Refused, Say
from bot.table.people import CLOCKS, MINUTE, Key
from bot.table.state import CutMade, Draft, FinishedHand, Pack, Result, Table
from bot.table.step import Step

CUT_DEPTHS = (13, 31, 52, 73, 91)  # the chat's buttons. The live table cuts anywhere
INTERVAL = 10  # seconds between a hand's end and the next cut
LONG_INTERVAL = 45  # the most, while it waits for people at the live table to be ready


def shuffled(rules: Rules, rng: Random) -> Cards:
    pack = rules.pack
    return tuple(rng.sample(pack, len(pack)))


def shuffle(step: Step) -> str:
    """Make the next hand's pack ready for the cut. Returns its seal, for announcing."""
    rules = step.table.the_match().rules
    pack = Pack(shuffled(rules, step.rng), f"{step.rng.getrandbits(128):032x}")
    step.set(phase="cut", pack=pack, hand=None, cut=None, no_newcomers=False)
    step.set(reshuffled_on=None, computers_turns=(), handovers=())
    begin_turn(step)
    return seal_of(pack.deck, pack.salt)


def next_hand(step: Step, action: NextHand) -> None:
    table = step.table
    seat = table.seats[step.seat_of(action.by)]
    if not table.interval or action.turn != table.turn:
        raise Refused(Say.OUT_OF_DATE)
    if not seat.attended:
        raise step.absence_of(action.by)
    if table.paused:
        raise Refused(Say.PAUSED)
    if table.awaits_next_hand:
        end_interval(step)
    elif action.by in table.unready:
        stop_waiting(step, [action.by])
    else:
        raise not_dealt_yet(table)


def not_dealt_yet(table: Table) -> Refused:
    """The refusal for someone who would play during the interval."""
    if table.awaits_next_hand:
        return Refused(Say.TAP_NEXT_HAND)
    return Refused(Say.DEAL_WHEN_READY if table.unready else Say.DEAL_SOON)


def look_away(step: Step, action: LookAway) -> None:
    if action.turn != step.table.turn or action.person not in step.table.unready:
        raise Refused(Say.OUT_OF_DATE)
    stop_waiting(step, [action.person])


def stop_waiting(step: Step, people: Collection[Key]) -> None:
    """Wait for these people no longer. After the last, only the chat's usual interval is left."""
    table = step.table
    step.set(unready=tuple(person for person in table.unready if person not in people))
    if step.table.unready or not table.unready or table.deadline is None or table.held:
        return
    usual_end = table.deadline - LONG_INTERVAL + INTERVAL
    in_chat = any(person not in step.at_page for person in table.present)
    if step.paced and in_chat and step.now < usual_end:
        step.set(deadline=usual_end)
    else:
        end_interval(step)


def end_interval(step: Step) -> None:
    step.set(interval=False, unready=())
    start_clock(step)


def cut(step: Step, depth: int) -> None:
    match, pack = step.table.the_match(), step.table.pack
    assert pack is not None
    hand = match.deal(pack.deck, depth)
    seats = tuple(
        replace(s, dealt_to=None if s.open else s.person, sat_on=0) for s in step.table.seats
    )
    step.set(phase="play", pack=Pack(pack.deck, pack.salt, depth), hand=hand, seats=seats)
    step.set(cut=CutMade.of(match, depth, hand), interval=False, dealer_draw=())
    begin_turn(step)


def begin_turn(step: Step) -> None:
    step.set(turn=step.table.turn + 1, draft=Draft(), covered=step.table.overtime)
    start_clock(step)


def time_allowed(table: Table) -> int:
    """The seconds allowed for this interval, cut or turn. 0 is no limit."""
    if table.interval:
        return 0 if table.solitary else LONG_INTERVAL if table.unready else INTERVAL
    untimed = table.kind.solo and not table.options.clock  # a cut in practice keeps nobody waiting
    brief = table.phase == "cut" and not (table.options.slow or untimed)
    return MINUTE if brief else table.options.clock


def time_left(step: Step) -> float:
    table = step.table
    assert table.deadline is not None
    if table.epoch is None:
        return table.deadline - step.now
    return nights.between(table.options, step.now + table.epoch, table.deadline + table.epoch)


def set_clock(step: Step, seconds: float | None) -> None:
    options = step.table.options
    if seconds is None or step.table.interval or not options.sleeps:
        deadline = None if seconds is None else step.now + seconds
        step.set(deadline=deadline, remind_at=None, epoch=None)
        return

    def in_game_time(wait: float) -> float:
        return nights.after(options, step.now + step.epoch, max(0, wait)) - step.epoch

    reminder = in_game_time(seconds - CLOCKS[options.clock])
    step.set(deadline=in_game_time(seconds), remind_at=reminder, epoch=step.epoch)


def start_clock(step: Step) -> None:
    """Start the clock afresh. Its player always gets a new message, so that they hear of it."""
    table = step.table
    brief = table.interval or (table.phase == "cut" and not table.options.slow)
    set_clock(step, time_allowed(table) or None)
    step.set(reminded=brief, held_since=None)
    not_absent(step)
    if not (step.table.interval or table.overtime):
        call(step, step.table.to_act)


def not_absent(step: Step) -> None:
    """Note that the player on turn is active, which ends any vote to skip them."""
    ballots = tuple(ballot for ballot in step.table.ballots if ballot.motion != "skip")
    step.set(idle_since=step.now, ballots=ballots)


def call(step: Step, seat: int) -> None:
    """Have the seat's player sent a new message: an edit would make no sound."""
    if step.table.seats[seat].attended:
        step.set_seat(seat, calls=step.table.seats[seat].calls + 1)


def drop_draft(step: Step) -> None:
    step.set(draft=Draft(step.table.draft.revision + 1))


def play(step: Step, moves: Moves) -> None:
    """Make moves public. At a retry they are only judged, so no card is drawn."""
    before, pack, rerun = step.table.the_hand(), step.table.pack, step.table.rerun
    if rerun and (retry := rerun.retry):
        view = before.view()
        short = shortfall(Pair(view, retry.played, retry.better), moves)
        judged = replace(retry, short=short, board=view.after(*moves).board)
        step.set(rerun=replace(rerun, retry=judged))
        end(step, step.table.kind.ending)
        return
    assert pack is not None
    hand = before
    for move in moves:
        hand = hand.play(move, salted_shuffle(pack.salt))
    step.set(hand=hand)
    if len(hand.reshuffles) > len(before.reshuffles):
        step.set(reshuffled_on=hand.board.turn)
    if hand.board.over:
        _score(step, hand, pack)
    elif hand.board.turn != before.board.turn:
        begin_turn(step)
    else:
        drop_draft(step)


def _score(step: Step, hand: Hand, pack: Pack) -> None:
    table, sheet = step.table, hand.sheet()
    match = table.the_match().scored(sheet)
    record = HandRecord.of(hand, pack.deck, pack.cut, pack.salt)
    # Leaving just before the close does not take a bad hand out of one's figures.
    credited = tuple(seat.dealt_to if seat.open else seat.person for seat in table.seats)
    log, who = hand.board.log, table.who
    minded = {p.turn: None for p in log if p.turn in table.computers_turns and who[p.seat] > 0}
    sat_on = tuple(seat.sat_on for seat in table.seats)
    step.finished = FinishedHand(
        record,
        sheet,
        who,
        credited,
        match.totals,
        tuple(minded),
        sat_on if any(sat_on) else (),
        table.handovers,
    )
    step.set(match=match)
    if table.rerun:
        step.set(rerun=replace(table.rerun, now=Result.of(sheet, who.index(table.home))))
    if table.daily:
        step.set(daily=replace(table.daily, result=Result.of(sheet, who.index(table.home))))
    if not table.is_match or match.winner is not None:
        step.tell_everyone(HandScored(table.id, table.hand_number))
        end(step, table.kind.ending)
    else:
        readers = tuple(person for person in table.present if person in step.at_page)
        if not table.overtime:
            step.set(interval=step.paced or table.solitary or bool(readers), unready=readers)
        step.tell_everyone(HandScored(table.id, table.hand_number, next_seal=shuffle(step)))


def end(step: Step, how: Ending | None) -> None:
    if evening := step.table.evening:  # its tables must be closed first
        step.set(evening=replace(evening, stopped=True), ballots=())
        return
    hand, pack = step.table.hand, step.table.pack
    if pack and not (hand and hand.board.over):
        # Keep the unfinished hand: its seal was shown, and can be checked only against the pack.
        step.set(unfinished=HandRecord.of(hand, pack.deck, pack.cut, pack.salt))
    if how:
        step.tell_everyone(Ended(step.table.id, how))
        for person in step.table.queue if step.table.kind.chatless else ():
            step.tell(person, Ended(step.table.id, how))
    for person in step.table.queue:
        step.tell(person, SaidAt(step.table.id, Feedback.of(Say.STILL_WAITING)))
    step.set(phase="over", hand=None, pack=None, draft=Draft(), ballots=())
    set_clock(step, None)
    step.set(cut=None, interval=False, unready=(), dealer_draw=())


def close(step: Step, action: Close) -> None:
    table = step.table
    if table.playing and action.owner and table.holds_seat(action.owner) and not table.solitary:
        step.walk_out(action.owner)
    end(step, "agreed" if action.with_evening else "closed")


def go_back(step: Step, _: GoBack) -> None:
    """Deal a restored match's hand again: its cards may have been shown since the backup."""
    table = step.table
    # Jump the counters: buttons sent since the backup name turns and votes that must not recur.
    gap = step.rng.randrange(1000, 9000)
    step.set(turn=table.turn + gap, last_ballot=table.last_ballot + gap, ballots=())
    notice = WentBack(table.id, dealt_again=table.playing and table.is_match)
    step.tell_everyone(notice)
    for person in table.queue:
        step.tell(person, notice)
    if table.daily:  # its player may have seen the cards to come
        end(step, table.kind.ending)
    elif notice.dealt_again:
        step.set(interval=False, unready=())
        step.announce(
            Shuffled(table.id, table.hand_number, table.the_match().dealer, shuffle(step))
        )


def throw_away(step: Step) -> None:
    """End a practice table without a word, and keep nothing of it."""
    end(step, None)
    step.set(match=None, unfinished=None)
