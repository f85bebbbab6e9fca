"""No word is left out of a move that is played, and everyday ways of saying one are understood."""

from random import Random

import pytest

from bot.rhum import read_cards
from bot.rhum.faults import Fault
from bot.table.actions import Typed
from bot.table.apply import apply
from bot.table.feedback import Say
from bot.table.typed.parser import read_typed
from tests.support.games import position
from tests.support.tables import deal, lobby, table_with
from tests.support.typing_moves import outcome, refusal, typed, typing

SIX_SETS = [f"{rank}S {rank}H {rank}D" for rank in ("A", "K", "Q", "J", "10", "8")]
FIVES_AT_7 = [*SIX_SETS, "5D 5D 5C"]


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("calo la scala di cuori dal 5 al 7 e scarto il 4", "meld 5H 6H 7H; discard 4C"),
        ("calo dal 5 al 7 di cuori e scarto il 4", "meld 5H 6H 7H; discard 4C"),
        ("calo da 5 a 7 e scarto il 4", "meld 5H 6H 7H; discard 4C"),
        ("calo dal 7 al 5 di cuori", "meld 5H 6H 7H"),
        ("calo la scala 5 al 7 e scarto il 4", "meld 5H 6H 7H; discard 4C"),
        ("meld from the 5 of hearts to the 7, discard 4c", "meld 5H 6H 7H; discard 4C"),
        ("meld hearts 5 to 7", "meld 5H 6H 7H"),
        ("meld 5 to 7, discard 4c", "? add 7 5H | meld 5H 6H 7H"),
        ("add 5 to 7, discard 4c", "add 7 5H; discard 4C"),
        ("add hearts 5 to 7", "add 7 5H"),
    ],
)
def test_a_run_named_by_its_ends_is_no_addition(text, moves):
    assert outcome(typed("5H 6H 7H 4C", text, ours=FIVES_AT_7)) == moves


def test_spades_5_to_7_is_the_run_and_without_it_nothing_is_played():
    assert outcome(typed("5S 6S 7S", "meld spades 5 to 7", ours=FIVES_AT_7)) == "meld 5S 6S 7S"
    text = "calo la scala di cuori dal 5 al 7 e scarto il 4"
    assert refusal("5H 7H 4C", text, ours=FIVES_AT_7).say is Fault.NOT_HELD
    assert outcome(typed("5H 7H", "put the 5 on 7", ours=FIVES_AT_7)) == "add 7 5H"


@pytest.mark.parametrize(
    ("cards", "text", "moves"),
    [
        ("KS KH KD 4C", "cala la scala re re re e scarto il 4", "? meld KS KH KD"),
        ("7H 8H 9H 4C", "meld the set 7 8 9, discard 4c", "? meld 7H 8H 9H"),
        ("7H 8H 9H 4C", "meld 2 melds 7h 8h 9h, discard 4c", "? meld 7H 8H 9H"),
        ("7H 8H 9H 4C", "discard the run 4", "? discard 4C"),
    ],
)
def test_a_reading_that_leaves_a_word_out_is_only_offered(cards, text, moves):
    table = typed(cards, text)
    assert (outcome(table), table.hand.board.log) == (moves, ())
    assert outcome(typing(table, "yes")) == moves.removeprefix("? ")


@pytest.mark.parametrize(
    ("cards", "text", "moves"),
    [
        ("8S 9S 10S", "attacca dall'8 al 10 di picche", "add 1 8S 9S 10S"),
        ("QD QD", "attacca tutte le qq", "add 2 QD QD"),
        ("QD QS", "add all my qs to 2", "add 2 QS QD"),
    ],
)
def test_an_addition_takes_all_that_was_named(cards, text, moves):
    assert outcome(typed(cards, text, ours=["5S 6S 7S", "QS QH QC"])) == moves


def test_the_kind_of_meld_chooses_among_takes():
    hand = {"pile": "9H", "drawn": False}
    assert outcome(typed("9S 9C 8H JK", "take with a set of 9 9 9", **hand)) == "take 9S 9H 9C"
    assert outcome(typed("9S 9C", "take the run 9s 9c", **hand)) == "? take 9H 9S 9C"


def test_a_wild_is_not_placed_by_guess_before_a_close():
    table = typing(table_with(position("7H 8H JK 4C")), "meld 7h 8h jk and close")
    assert outcome(table) == "? meld 7H 8H JK | meld JK 7H 8H"


@pytest.mark.parametrize(
    ("cards", "text", "moves"),
    [
        ("3S 3H 3C", "meld my 3s", "meld 3S 3H 3C"),
        ("3S 3H 3C", "lay all my 3s", "meld 3S 3H 3C"),
        ("3H 3C JK", "meld my 3s and a joker", "meld 3H 3C JK"),
        ("3S 3H 3C 7S 8S 9S", "meld my 3s and 7s 8s 9s", "meld 3S 3H 3C / 7S 8S 9S"),
        ("7S 7H 7D 8S 8H 8D 9S 9H 9D", "meld 7s, 8s, 9s", "meld 7S 8S 9S"),
    ],
)
def test_3s_are_threes_where_the_spade_makes_no_meld(cards, text, moves):
    assert outcome(typed(cards, text)) == moves


@pytest.mark.parametrize(
    ("cards", "text"),
    [
        ("7C 7H 7D", "meld 7s, 7h, 7d"),
        ("5H 6H JK", "meld 5s 6s jk"),
        ("5H 6H JK", "meld 5s, 6s, jk"),
    ],
)
def test_a_spade_that_is_not_held_is_not_replaced_by_another_suit(cards, text):
    assert refusal(cards, text).say is Fault.NOT_HELD


@pytest.mark.parametrize(
    ("cards", "moves"), [("9H 9C", "take 9H 9D 9C"), ("9S 9C", "take 9S 9D 9C")]
)
def test_the_pile_is_taken_with_my_9s(cards, moves):
    assert outcome(typed(cards, "take the pile with my 9s", pile="9D", drawn=False)) == moves


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("add joker to 11 as 9s", "add 11 JK"),
        ("add joker to 11 as 5s", "add 11 low JK"),
        ("attacca il jolly all'11 come 5 di picche", "add 11 low JK"),
        ("add joker to the 6 7 8 as 9s", "add 11 JK"),
    ],
)
def test_what_a_wild_stands_for_may_follow_its_meld(text, move):
    others = [f"{rank}H {rank}D {rank}C" for rank in ("9", "7", "5", "4")]
    assert outcome(typed("JK", text, ours=[*SIX_SETS, *others, "6S 7S 8S"])) == move


@pytest.mark.parametrize(
    ("cards", "text", "move"),
    [
        ("7C", "play 7c", "add 1 7C"),
        ("JH", "metto il fante di cuori", "add 2 JH"),
        ("7C 8C", "play 7c 8c, discard 6d", "add 1 7C 8C"),
    ],
)
def test_adding_is_offered_for_cards_that_make_no_meld(cards, text, move):
    table = typed(cards, text, ours=["4C 5C 6C", "JS JD JC"])
    assert outcome(table) == f"? {move}"
    assert outcome(typing(table, "yes")) == move


def test_a_card_that_fits_nowhere_is_still_no_meld():
    assert refusal("9H", "play 9h", ours=["4C 5C 6C"]).say is Fault.TOO_SHORT


def test_a_spade_that_fits_and_its_set_are_both_offered():
    table = typed("8S 8H 8D", "play my 8s", ours=["5S 6S 7S"])
    assert outcome(table) == "? add 1 8S | meld 8S 8H 8D"


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("take the discard", ""),
        ("prendo lo scarto", ""),
        ("pesco lo scarto", ""),
        ("draw from the discard", ""),
        ("take 9h 9c from the discard", "take 9D 9H 9C"),
        ("prendo lo scarto con 9c 9f", "take 9D 9H 9C"),
    ],
)
def test_the_discard_is_the_pile(text, moves):
    table = typed("9H 9C", text, pile="9D", drawn=False)
    assert (outcome(table), table.draft.taking) == (moves, not moves)


@pytest.mark.parametrize("text", ["take two", "take 2", "prendo due", "Draw. Discard 9h"])
def test_to_take_two_is_to_draw(text):
    assert outcome(typed("9H 9C", text, pile="9D", drawn=False)) == "draw"


def test_nothing_is_drawn_where_the_pile_may_be_meant():
    table = typed("9H 9C", "take two", pile="2S", drawn=False)
    assert (outcome(table), table.draft.taking) == ("", True)
    assert refusal("9H 9C", "prendo pozzo mazzo", pile="9D", drawn=False).say is Say.UNKNOWN_WORD


def test_what_follows_a_cut_is_said_not_to_have_been_played():
    table = deal(lobby(2))
    step = apply(
        table, Typed(table.person_to_act, read_typed("taglio e pesco", "it")), 0, Random(0)
    )
    assert (step.feedback.name, step.table.hand.board.log) == ("ONLY_THE_CUT", ())


@pytest.mark.parametrize(("text", "cards"), [("A A joker", "AH AH JK"), ("A K Q", "QH KH AH")])
def test_an_ace_among_cards_with_no_verb_is_picked_too(text, cards):
    assert typed("AH AH JK KH QH 4C", text).draft.picked == read_cards(cards)
