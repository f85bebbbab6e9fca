"""A view is the same, byte for byte, whatever its reader may not know."""

from contextlib import suppress
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from msgspec.structs import replace

from bot.computer.levels import plan
from bot.rhum import read_cards
from bot.rhum.cards import without
from bot.rhum.moves import Draw
from bot.screens.chat.live import live_screen
from bot.screens.chat.pages.sheet import history
from bot.screens.live_table.frame import frame
from bot.table import actions, hands
from bot.table.feedback import Refused
from bot.table.people import BOT, STRANGER
from bot.table.state import Pack
from bot.table.step import Step
from bot.table.turn.offers import Turn
from bot.table.views import TableView, finished_view, view_for
from tests.support.evenings import round_table
from tests.support.frames import Played
from tests.support.games import any_rules, every_card, position, random_hand, seeds, shuffled
from tests.support.marks import long_after_first
from tests.support.tables import act, audience, days_deal, deal, lobby, pick, table_with, try_at

GROUP, ADMIN, NEWCOMER, WATCHER = 99, 50, 5, 6
ONLY_AT_TIMES = ("lobby", "dealer_draw", "cut", "moves", "interval", "sheet", "result", "choices")
as_bytes = msgspec.json.encode


def some_way_in(rules, rng):
    """A match at any point of a hand, whose people may have come and gone."""
    table = deal(lobby(rng.choice([2, 3, 4]), rng.random() < 0.5, rules=rules))
    table = act(table, actions.Join(WATCHER))
    if rng.random() < 0.25:
        table = round_table(rng.choice([2, 3, 4]))
    for _ in range(rng.randrange(1, 24)):
        step = Step(table, 0, rng)
        if table.hand:
            hands.play(step, plan("easy", table.hand.view()))
        else:
            hands.cut(step, 52)
        table = step.table if step.table.playing else table
    comings = [actions.Leave(1), actions.Leave(2, "blocked"), actions.Kick(ADMIN, 3)]
    comings += [actions.Join(NEWCOMER), actions.Pause(2, True)]
    for action in comings:
        with suppress(Refused):
            table = act(table, action) if rng.random() < 0.25 else table
    return table


def holds(table, reader):
    """The seat that the rules give a reader now."""
    mine = [i for i, seat in enumerate(table.seats) if reader and seat.person == reader]
    return next((i for i in mine if table.seats[i].presence in ("present", "away")), None)


def dealt_differently(table, seat, rng):
    """Every card that the seat has not seen is moved."""
    if (hand := table.hand) is None:
        return table  # before the cut the pack's seal is public, and fixes it
    table = replace(table, pack=Pack(shuffled(table.pack.deck, rng), "other", table.pack.cut))
    seen = [cards if i == seat else hand.board.seats[i].known for i, cards in enumerate(hand.held)]
    shown = () if hand.board.shown is None else (hand.board.shown,)
    unseen = list(shuffled(without(sum(hand.held, hand.stock), sum(seen, shown)), rng))
    held = tuple(
        tuple(sorted((*known, *(unseen.pop() for _ in range(len(cards) - len(known))))))
        for known, cards in zip(seen, hand.held, strict=True)
    )
    to_play = hand.board.to_play
    fresh = hand.fresh if seat == to_play else shuffled(held[to_play], rng)[: len(hand.fresh)]
    reshuffles = tuple(shuffled(cards, rng) for cards in hand.reshuffles)
    other = replace(hand, held=held, stock=(*unseen, *shown), fresh=fresh, reshuffles=reshuffles)
    assert every_card(other) == every_card(hand)
    return replace(table, hand=other)


def after_hidden_taps(table, rng):
    """Taps by the person on turn that make nothing public."""
    for now in range(rng.randrange(1, 12) if table.person_to_play else 0):
        turn, person = Turn(table), table.person_to_play
        action = actions.Press(
            person, table.turn, turn.draft.revision, rng.choice(turn.offers()).name
        )
        if turn.picking and turn.cards and rng.random() < 0.4:
            action = actions.Pick(person, table.turn, rng.choice(turn.cards))
        with suppress(Refused):
            after = act(table, action, now)
            table = after if after.hand == table.hand else table
    return table


def with_a_vote(table):
    if table.round:  # which has no votes
        return act(table, actions.CallTime(BOT))
    return act(table, actions.Propose(table.present[0], "clock", 0)) if table.present else table


def screens_of(table, reader):
    """All that is drawn of a hand in play: its message in both modes, its history, its frame."""
    view = view_for(table, reader)
    screens = [live_screen(view, "suit", audience(pictures=on)) for on in (False, True)]
    screens.append(history(table.hand_number, None, view, None, audience()))
    page = view_for(table, reader, live_table=True)
    sent = as_bytes(frame(page, None, "suit", audience()))
    return sent, [(s.text, s.keyboard, s.picture and s.picture.key) for s in screens]


@settings(max_examples=120)
@given(any_rules, seeds)
def test_unseen_cards_and_a_rivals_draft_leave_no_trace(rules, seed):
    rng = Random(seed)
    table = some_way_in(rules, rng)
    for reader in (None, GROUP, ADMIN, BOT, STRANGER, NEWCOMER, WATCHER, 1, 2, 3, 4):
        one, other = table, dealt_differently(table, holds(table, reader), rng)
        if reader == table.person_to_play and reader:
            one = after_hidden_taps(table, rng)
            other = replace(one, hand=other.hand, pack=other.pack)
        else:
            other = after_hidden_taps(other, rng)
        for then in (lambda table: table, with_a_vote):
            assert as_bytes(view_for(then(one), reader)) == as_bytes(view_for(then(other), reader))
        assert screens_of(one, reader) == screens_of(other, reader)


def test_a_try_at_the_days_deal_shows_no_card_ahead_of_its_time():
    table, rng = try_at(days_deal()), Random(0)
    while table.playing:
        for reader in (None, GROUP, NEWCOMER, 1):
            other = dealt_differently(table, holds(table, reader), rng)
            assert as_bytes(view_for(table, reader)) == as_bytes(view_for(other, reader))
            assert screens_of(table, reader) == screens_of(other, reader)
        step = Step(table, 0, rng)
        hands.play(step, plan("normal", table.hand.view()))
        table = step.table
    assert table.daily.result


@pytest.mark.parametrize("seed", long_after_first([0, 1, 2]))
def test_no_frame_of_a_whole_match_depends_on_unseen_cards(seed):
    match, rng, met = Played(seed, people=4 - seed, level="normal"), Random(seed), set()
    for table in match:
        for reader in (rng.choice(table.people), rng.choice([WATCHER, STRANGER])):
            other = dealt_differently(table, holds(table, reader), rng)
            if table.pack and not table.hand:  # a frame has no seal, so even the pack may differ
                other = replace(table, pack=Pack(shuffled(table.pack.deck, rng), "other"))
            if reader != table.person_to_play:
                other = after_hidden_taps(other, rng)
            sent = match.frame(reader)
            assert as_bytes(sent) == as_bytes(match.frame(reader, other))
            met |= {sent.phase, *(name for name in ONLY_AT_TIMES if getattr(sent, name))}
            if table.phase == "play":  # nor does a match that is ended reveal the hand in play
                ended = (act(one, actions.Close(BOT)) for one in (table, other))
                assert len({as_bytes(match.frame(reader, one)) for one in ended}) == 1
    assert met == {"lobby", "cut", "play", "over", *ONLY_AT_TIMES}


@settings(max_examples=40)
@given(any_rules, seeds)
def test_a_view_has_its_readers_own_cards_and_survives_json(rules, seed):
    rng = Random(seed)
    table = after_hidden_taps(some_way_in(rules, rng), rng)
    for reader in (None, NEWCOMER, 1, 2, 3, 4):
        view, seat = view_for(table, reader), holds(table, reader)
        cards = table.hand.held[seat] if table.hand and seat is not None else ()
        assert (view.seat, view.cards) == (seat, cards)
        assert bool(view.own_turn) == bool(reader and reader == table.person_to_play)
        assert msgspec.json.decode(as_bytes(view), type=TableView) == view


@pytest.mark.parametrize("going", [actions.Leave(1), actions.Kick(ADMIN, 1)])
def test_someone_who_has_lost_their_seat_sees_no_cards(going):
    table = pick(table_with(position("7H 7S KD")), read_cards("KD"))
    assert view_for(table, 1).own_turn.picked
    table = act(table, going)
    for later in (table, act(table, actions.Join(NEWCOMER))):
        view = view_for(later, 1)
        assert (view.seat, view.cards, view.own_turn) == (None, (), None)


def test_a_finished_hand_shows_every_move_and_every_card_left():
    table = table_with(position("5S 6S 7S"))
    step = Step(table, 0, Random(0))
    hands.play(step, view_for(table, 1).own_turn.offers[1].moves)
    view = finished_view(step.table, 1, step.finished)
    assert view.record.moves == ("meld 5S 6S 7S",)
    assert view.sheet.left == ((), *table.hand.held[1:])


@settings(max_examples=15)
@given(any_rules, seeds)
def test_no_draft_shows_in_the_picture_of_anyone_else(rules, seed):
    rng = Random(seed)
    table = table_with(random_hand(seed, rules).play(Draw(), None))
    drafted = after_hidden_taps(table, rng)
    for reader in {None, 1, 2, 3, 4} - {table.person_to_play}:
        before, after = (
            live_screen(view_for(state, reader), "suit", audience(pictures=True)).picture
            for state in (table, drafted)
        )
        assert (before.key, before.draw()) == (after.key, after.draw())
