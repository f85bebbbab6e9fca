"""What holds in any hand, under any house rules."""

from random import Random

import msgspec
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.computer.levels import plan
from bot.rhum import BadNotation, IllegalMove, Match, read_move, replay
from bot.rhum.cards import points
from bot.rhum.hand import Hand
from bot.rhum.moves import Add, Discard, Draw, Lay, Take
from bot.rhum.record import HandRecord, write_record
from bot.rhum.seals import salted_shuffle
from tests.support.games import any_rules, every_card, seeds, shuffled


def any_move(hand, rng):
    cards = hand.view().cards + hand.board.pile[-2:]
    some = tuple(rng.choices(cards, k=rng.randint(1, 4)))
    add = Add(rng.randint(0, len(hand.board.melds) + 1), some[:2], rng.random() < 0.5)
    return rng.choice([Draw(), Take((some,)), Lay((some,)), add, add, Discard(some[0])])


@settings(max_examples=40)
@given(any_rules, st.sampled_from([2, 3, 4]), seeds)
def test_no_card_is_lost_a_refusal_changes_nothing_and_the_record_replays(rules, players, seed):
    rng = Random(seed)
    match, deck, cut = Match.new(rules, players, 1), shuffled(rules.pack, rng), rng.randint(1, 103)
    hand, refusals = match.deal(deck, cut), 0
    while not hand.board.over:
        at_random = rng.random() < 0.6
        move = any_move(hand, rng) if at_random else plan("easy", hand.view())[0]
        assert read_move(str(move)) == move
        before = msgspec.json.encode(hand)
        try:
            hand = hand.play(move, salted_shuffle("salt"))
        except IllegalMove:
            assert at_random
            assert msgspec.json.encode(hand) == before
            refusals += 1
        else:
            assert hand.board.log[-1].move == move
        assert every_card(hand) == rules.pack
        assert [seat.held for seat in hand.board.seats] == [len(cards) for cards in hand.held]
        assert hand.board.stock == len(hand.stock)

    assert refusals
    assert sum(hand.sheet().laid) == sum(points(meld.cards) for meld in hand.board.melds)
    assert msgspec.json.decode(msgspec.json.encode(hand), type=Hand) == hand
    record = write_record(
        list("abcd"[:players]), rules, 1, [HandRecord.of(hand, deck, cut, "salt")]
    )
    assert replay(record).sheets == (hand.sheet(),)


WORDS = st.sampled_from(
    ["draw", "take", "meld", "add", "low", "discard", "/", "3", "7H", "JK", "²"]
)


def test_any_text_is_a_move_or_is_refused_with_a_reason():
    moves, reasons = [], []

    @settings(max_examples=400)
    @given(st.one_of(st.text(), st.lists(WORDS, max_size=6).map(" ".join)))
    @example("add 3 low 7H JK")
    @example("take 7H JK / 7H")
    def read(text):
        try:
            moves.append(read_move(text))
        except BadNotation as refusal:
            reasons.append(str(refusal))
        else:
            assert str(moves[-1]).split() == text.split()

    read()
    assert {Add, Take} <= set(map(type, moves))
    assert reasons
    assert all(reasons)
