"""The rules, clause by clause."""

from collections import Counter

import pytest
from msgspec.structs import replace

from bot.rhum import IllegalMove, Match, Rules, read_cards, read_move
from bot.rhum.cards import points, without, write_cards
from bot.rhum.faults import Fault
from bot.rhum.hand import Sheet
from bot.rhum.match import draw_for_dealer
from bot.rhum.melds import arrangements, judge_meld
from tests.support.games import position


def reverse(cards, number):
    return cards[::-1]


def play(hand, *moves):
    for move in moves:
        hand = hand.play(read_move(move), reverse)
    return hand


def fault_of(hand, *moves):
    with pytest.raises(IllegalMove) as refusal:
        play(hand, *moves)
    return refusal.value.fault


def with_stock(hand, size):
    return replace(hand, stock=hand.stock[:size], board=replace(hand.board, stock=size))


@pytest.mark.parametrize(
    ("cards", "each"),
    [("3H 3D", 100), ("JK 2S 2D 2H", 20), ("AS", 15), ("7C 10H KD", 10), ("3C 3S 4H 6D", 5)],
)
def test_points(cards, each):
    assert {points([card]) for card in read_cards(cards)} == {each}


def test_the_pack():
    pack = Counter(write_cards(Rules().pack).split())
    assert (pack.total(), pack["JK"], pack["2S"], pack["2H"], pack["2C"]) == (104, 4, 2, 0, 0)
    assert len(Rules(twos="all").pack) == 108


@pytest.mark.parametrize(
    ("cards", "rules", "verdict"),
    [
        ("7H 7H 7S", {}, None),
        ("3H 3D JK", {}, None),
        ("7H 7H 7S 7S 7D 7D 7C 7C JK", {}, None),
        ("AH 3H 4H", {}, 0),
        ("JK 3H 4H", {}, 0),
        ("QS KS AS", {}, 10),
        ("5C 2D 7C", {}, 3),
        ("5C JK 2S 8C", {}, 3),
        ("AS 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS AS", {}, 0),
        ("7H 7S", {}, Fault.TOO_SHORT),
        ("7H JK 2S", {}, Fault.FEW_NATURALS),
        ("2S 2D JK", {}, Fault.FEW_NATURALS),
        ("KS AS 3S", {}, Fault.PAST_THE_ACE),
        ("KS AS JK", {}, Fault.PAST_THE_ACE),
        ("JK AH 3H", {}, Fault.PAST_THE_ACE),
        ("AS 2S 3S", {}, Fault.NOT_CONSECUTIVE),
        ("5H 4H 3H", {}, Fault.NOT_CONSECUTIVE),
        ("5H 6S 7H", {}, Fault.NEITHER_SET_NOR_RUN),
        ("5C JK JK 2S 9C", {}, Fault.MORE_WILDS_THAN_NATURALS),
        ("5C JK JK 2S 9C", {"wilds": "any"}, 3),
        ("7H JK 2S", {"wilds": "any"}, Fault.FEW_NATURALS),
        ("5C JK 2S 8C", {"wilds": "one"}, Fault.SECOND_WILD),
        ("AH 3H 4H", {"ace": "high"}, Fault.ACE_IS_HIGH),
        ("JK 3H 4H", {"ace": "high"}, Fault.ACE_IS_HIGH),
        ("7H 7H 7S", {"sets": "distinct_suits"}, Fault.REPEATED_SUIT),
        ("7H 7D 7S JK", {"sets": "distinct_suits"}, None),
        ("7H 7D 7S 7C JK", {"sets": "distinct_suits"}, Fault.SET_TOO_LONG),
    ],
)
def test_melds(cards, rules, verdict):
    assert judge_meld(read_cards(cards), Rules(**rules)) == verdict


@pytest.mark.parametrize(
    ("cards", "ways"),
    [
        ("8H JK 7H", ["JK 7H 8H", "7H 8H JK"]),
        ("AS KS JK", ["JK KS AS"]),
        ("4H AH 3H", ["AH 3H 4H"]),
        ("JK 9C 9H", ["9H 9C JK"]),
        ("5H 9H JK", []),
    ],
)
def test_arrangements(cards, ways):
    assert [write_cards(way) for way in arrangements(read_cards(cards), Rules())] == ways


def test_the_highest_card_deals_and_those_tied_draw_again():
    draws = iter(map(read_cards, ["KS 2D 2S AH", "2S JK"]))
    dealer, rounds = draw_for_dealer(4, lambda: next(draws))
    assert dealer == 2
    assert [[seat for seat, _ in drawn] for drawn in rounds] == [[0, 1, 2, 3], [1, 2]]
    assert draw_for_dealer(3, lambda: read_cards("JK 3D AS"))[0] == 1
    assert draw_for_dealer(3, lambda: read_cards("7S 10D KC"))[0] == 2


def test_the_cutter_keeps_wilds_and_red_threes_and_is_dealt_fewer():
    lifted = read_cards("9C 3H JK")
    hand = Match.new(Rules(), 4, dealer=0).deal(lifted + without(Rules().pack, lifted), 3)
    assert write_cards(hand.board.seats[3].known) == "JK 3H"
    assert write_cards([hand.stock[-1], hand.board.shown]) == "9C 9C"
    assert [len(cards) for cards in hand.held] == [15] * 4
    assert (hand.board.to_play, len(hand.board.pile), hand.board.stock) == (1, 1, 43)


@pytest.mark.parametrize("dealer", [0, 1])
def test_head_to_head_the_dealers_rival_cuts_and_plays_first(dealer):
    lifted, rival = read_cards("9C 3H JK"), 1 - dealer
    hand = Match.new(Rules(), 2, dealer).deal(lifted + without(Rules().pack, lifted), 3)
    assert write_cards(hand.board.seats[rival].known) == "JK 3H"
    assert [len(cards) for cards in hand.held] == [15, 15]
    assert (hand.board.to_play, len(hand.board.pile), hand.board.stock) == (rival, 1, 73)


def test_head_to_head_each_plays_for_themselves():
    hand = position("KH 9S", ours=["5H 6H 7H"], theirs=["KD KC KS"], players=2)
    assert fault_of(hand, "add 2 KH") is Fault.OPPONENTS_MELD
    assert play(hand, "discard 9S").board.to_play == 1
    match = Match(Rules(), 2, 1, (1200, 1300))
    assert [seat.needs for seat in match.deal(Rules().pack, 50).board.seats] == [0, 150]
    after = match.scored(Sheet((770, 200), ((), read_cards("KS")), 0, 30))
    assert (after.totals, after.winner, after.dealer) == ((2000, 1490), 0, 0)


@pytest.mark.parametrize("players", [1, 5])
def test_a_match_has_two_to_four_players(players):
    with pytest.raises(ValueError, match="two, three or four"):
        Match.new(Rules(), players, 0)


def test_the_cutter_keeps_fifteen_at_most():
    rules = Rules(twos="all")
    prizes = tuple(card for card in rules.pack if points([card]) >= 20)
    hand = Match.new(rules, 3, dealer=1).deal(prizes + without(rules.pack, prizes), 16)
    assert hand.held[0] == prizes[1:]
    assert hand.stock[-1] == prizes[0]


def test_a_turn_is_a_draw_then_melds_then_a_discard():
    hand = position("5S 6S 7S KD", drawn=False)
    assert fault_of(hand, "meld 5S 6S 7S") is Fault.DRAW_FIRST
    assert fault_of(hand, "draw", "draw") is Fault.ALREADY_DREW
    assert fault_of(hand, "draw", "discard 2H") is Fault.NOT_HELD
    after = play(hand, "draw", "meld 5S 6S 7S", "discard KD")
    assert (after.board.to_play, after.held[0]) == (1, tuple(sorted(hand.stock[:2])))


def test_a_take_needs_a_new_meld_with_the_top_card_and_may_use_the_pile():
    hand = position("9H KD 4S 5S 6S", pile="9C QS 9D", drawn=False, ours=["9S 9S JK"])
    assert fault_of(hand, "take 4S 5S 6S") is Fault.TOP_CARD_UNUSED
    after = play(hand, "take 9H 9C 9D")
    assert after.held[0] == tuple(sorted(read_cards("KD 4S 5S 6S QS") + hand.stock[:1]))
    assert (after.board.pile, write_cards(after.board.seats[0].known)) == ((), "QS")


def test_adding():
    hand = position("4H 8H JK KS KH", ours=["5H 6H 7H"], theirs=["KD KC KS"])
    assert fault_of(hand, "add 2 KH") is Fault.OPPONENTS_MELD
    assert fault_of(hand, "add 3 KH") is Fault.NO_SUCH_MELD
    assert fault_of(hand, "add 1 4H") is Fault.DOES_NOT_FIT
    after = play(hand, "add 1 low JK 4H", "add 1 8H")
    assert write_cards(after.board.melds[0].cards) == "JK 4H 5H 6H 7H 8H"
    assert after.board.seats[0].laid == 35
    partner = position("8H KS", ours=["5H 6H 7H"], opened=False)
    assert fault_of(partner, "add 1 8H") is Fault.NOT_OPENED


def test_an_addition_is_judged_whole():
    hand = position("JK 10C KS", ours=["5C JK 2S 8C"])
    assert fault_of(hand, "add 1 JK") is Fault.MORE_WILDS_THAN_NATURALS
    assert len(play(hand, "add 1 JK 10C").board.melds[0].cards) == 6


@pytest.mark.parametrize(("target", "threshold"), [(2000, 1300), (1000, 650), (500, 325)])
def test_the_big_opening_applies_from_65_percent(target, threshold):
    rules = Rules(target=target)
    hand = Match(rules, 4, 0, (threshold, threshold - 5)).deal(rules.pack, 50)
    assert [seat.needs for seat in hand.board.seats] == [150, 0, 150, 0]


def test_melds_count_together_only_when_laid_together():
    hand = position("3H 4H 5H KS KD JK 9C", needs=150)
    assert fault_of(hand, "meld 3H 4H 5H") is Fault.OPENING_TOO_SMALL
    assert play(hand, "meld 3H 4H 5H / KS KD JK").board.seats[0].laid == 150


@pytest.mark.parametrize(
    ("opened", "moves", "bonus"),
    [
        (False, ["meld 5S 6S 7S", "discard 8H"], 100),
        (False, ["meld 5S 6S 7S", "add 1 8H"], 100),
        (True, ["add 1 8H", "meld 5S 6S 7S"], 30),
    ],
)
def test_closing(opened, moves, bonus):
    hand = play(position("5S 6S 7S 8H", ours=["5H 6H 7H"], opened=opened), *moves)
    assert (hand.sheet().closer, hand.sheet().bonus) == (0, bonus)
    assert fault_of(hand, "draw") is Fault.HAND_OVER


def test_a_short_stock_gets_the_pile_under_it():
    hand = with_stock(position("KD 9S", pile="4C 5C"), 1)
    after = play(hand, "discard KD")
    assert after.stock == hand.stock + read_cards("5C 4C")
    assert (write_cards(after.board.pile), after.board.over) == ("KD", False)


@pytest.mark.parametrize(("stock", "rule"), [(0, "reshuffle"), (1, "end")])
def test_a_spent_stock_ends_the_hand_with_no_bonus(stock, rule):
    after = play(with_stock(position("KD 9S", empty_stock=rule), stock), "discard KD")
    assert (after.board.over, after.reshuffles) == (True, ())
    assert (after.sheet().closer, after.sheet().bonus, after.sheet().scores[0]) == (None, 0, -10)


@pytest.mark.parametrize(
    ("totals", "winner"),
    [((1900, 1700), 0), ((1900, 1950), 1), ((1900, 1830), None), ((0, 0), None)],
)
def test_the_highest_total_wins_whoever_closed_and_a_tie_plays_on(totals, winner):
    sheet = Sheet((100, 100, 0, 120), ((), read_cards("KS"), (), read_cards("7D")), 0, 30)
    match = Match(Rules(), 4, 3, totals).scored(sheet)
    assert match.totals == (totals[0] + 130, totals[1] + 200)
    assert (match.winner, match.dealer) == (winner, 0)
