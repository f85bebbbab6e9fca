"""The review's verdicts, in positions where any player would agree."""

import pytest

from bot.computer.review import facts, review
from bot.computer.review.decisions import Decision, Evaluator, decisions
from bot.computer.review.lessons import Pair, lesson_of, shortfall
from bot.computer.review.reasons import reasons
from bot.computer.review.verdicts import best_of, mistake_in, rate_sound_move
from bot.computer.review.whole_hand import rate_deal
from bot.rhum import Rules, read_cards, read_move
from bot.rhum.moves import Discard, Draw
from bot.structs import replace
from tests.support import computers
from tests.support.games import position, random_hand
from tests.support.odd_players import any_deal, played_out, player_named

LOOSE = "4S 6H 8C 10D QS AC 5D"


def view_of(cards, held=9, known="", **given):
    """Everyone else has opened and holds this many cards. `known` are the next player's."""
    view = position(cards, **given).view()
    me, *others = view.board.seats
    others = [replace(seat, held=held, opened_on=2) for seat in others]
    others[0] = replace(others[0], known=read_cards(known))
    stock = view.board.stock - 3 * (held - 1)
    return replace(view, board=replace(view.board, seats=(me, *others), stock=stock))


def decision(view, *moves):
    return Decision(10, view, tuple(map(read_move, moves)))


def verdict(view, *moves):
    return mistake_in(decision(view, *moves), Evaluator(view))


def test_a_wild_thrown_away_is_a_mistake_of_the_discard_alone():
    view = view_of(f"KS KH KD JK {LOOSE}", pile="9H 7C JD")
    mistake = verdict(view, "meld KS KH KD", "discard JK")
    assert (mistake.kind, mistake.index) == ("discard", 11)
    assert mistake.view == view.after(read_move("meld KS KH KD"))
    assert mistake.played == (read_move("discard JK"),)
    assert mistake.reasons[0] == facts.Thrown(*read_cards("JK"))


def test_a_red_three_discarded_at_a_close_costs_exactly_its_points():
    view = view_of("3H 9S 9H 9D", ours=["4H 5H 6H"])
    mistake = verdict(view, "meld 9S 9H 9D", "discard 3H")
    assert (mistake.kind, mistake.points, mistake.exact) == ("close", 100, True)


def test_a_rich_pile_passed_up_is_a_mistake_and_taking_it_is_the_best_move():
    view = view_of(f"9S 9H {LOOSE}", pile="JK KS KH KD 2S 7C 7D 7H 9D", drawn=False)
    mistake = verdict(view, "draw")
    assert mistake.kind == "pile"
    assert facts.PilePassed(view.board.pile) in mistake.reasons
    take = decision(view, "take 9S 9H 9D")
    assert mistake_in(take, Evaluator(view)) is None
    best = best_of([rate_sound_move(take, Evaluator(view))])
    assert best.instead == (read_move("draw"),)


def test_a_take_is_not_blamed_for_its_extra_melds():
    view = view_of(f"9S 9H {LOOSE}", pile="JK KS KH KD 2S 7C 7D 7H 9D", drawn=False)
    assert verdict(view, "take KS KH KD / 9D 9H 9S / 7C 7D 7H") is None


def test_feeding_a_player_who_was_seen_to_take_two_nines():
    pile = "KS 7C JD AH 4C 8H QD 3D 6C 10S"
    mistake = verdict(view_of(f"9H {LOOSE}", pile=pile, known="9S 9C", opened=True), "discard 9H")
    assert mistake.reasons[0] == facts.Fed(1, read_cards(f"{pile} 9H"), read_cards("9S 9C"))


def why(view, played, better):
    return reasons(view, *(tuple(map(read_move, moves.split(", "))) for moves in (played, better)))


@pytest.mark.parametrize(
    ("cards", "given", "moves", "lesson"),
    [
        (f"JK {LOOSE}", {"pile": "KS"}, "discard JK", facts.Thrown),
        (f"AS AH AD {LOOSE}", {"opened": True}, "discard QS", facts.Unlaid),
        (f"JK JK {LOOSE}", {"pile": "KS"}, "discard JK", facts.Thrown),
        (
            f"3H {LOOSE}",
            {"ours": ["4H 5H 6H"], "opened": True, "held": 2},
            "discard QS",
            facts.Unlaid,
        ),
        (f"9S 9H {LOOSE}", {"pile": "3D 3H 9D", "drawn": False}, "draw", facts.Prizes),
        (
            f"9S 9H {LOOSE}",
            {"pile": "KS KH KD KC JS JH JD 9D", "drawn": False},
            "draw",
            facts.PilePassed,
        ),
        (f"9H {LOOSE}", {"pile": "KS 7C JD AH 3D", "known": "9S 9C"}, "discard 9H", facts.Fed),
    ],
)
def test_a_lesson_names_what_any_player_would(cards, given, moves, lesson):
    assert isinstance(lesson_of(verdict(view_of(cards, **given), moves)), lesson)


def test_a_fact_that_is_true_but_makes_no_difference_is_no_lesson():
    mistake = verdict(view_of(f"JK {LOOSE}", held=3, pile="KS"), "discard JK")
    assert lesson_of(replace(mistake, reasons=(facts.Threat(1, 3, ()),))) is None


def test_the_better_move_keeps_a_discard_that_is_not_in_question():
    view = view_of(f"3H {LOOSE}", held=2, ours=["4H 5H 6H"], opened=True)
    discards = {card: verdict(view, f"discard {card}").better[-1] for card in ("QS", "AC")}
    assert [str(move) for move in discards.values()] == [f"discard {card}" for card in discards]


def test_a_fact_that_only_the_networks_vouch_for_must_explain_much():
    view = view_of(f"KS KH KD 9S 9H 9C {LOOSE}", held=2, opened=True)
    mistake = verdict(view, "discard QS")
    assert lesson_of(mistake) is None
    assert isinstance(lesson_of(replace(mistake, points=60)), facts.Threat)


def test_a_move_that_is_tried_passes_if_it_is_about_as_good_and_the_old_one_never():
    view = view_of(f"3H {LOOSE}", held=2, ours=["4H 5H 6H"], opened=True)
    mistake = verdict(view, "discard QS")
    pair = Pair(view, mistake.played, mistake.better)
    laid = mistake.better[:-1]
    tried = [shortfall(pair, (*laid, Discard(card))) for card in view.after(*laid).cards]
    assert tried.count(0) > 1
    assert shortfall(pair, mistake.played) == mistake.points


@pytest.mark.parametrize(
    ("others", "sets", "meld"),
    [
        ("JH KH AH QD", "any", "JH KH"),
        ("JH QD JK", "any", "QD JK"),
        ("QH QD", "any", "QH QD"),
        ("QH QD", "distinct_suits", None),
        ("JH QD", "any", None),
    ],
)
def test_a_discard_is_said_to_go_in_one_real_meld_or_in_none(others, sets, meld):
    told = why(view_of(f"QH {others} 4S 8C", sets=sets), "discard QH", "discard 4S")
    named = [reason.company for reason in told if isinstance(reason, facts.Parted)]
    assert named == ([read_cards(meld)] if meld else [])


def test_a_discard_that_makes_no_meld_yet_is_one_card_short():
    told = why(view_of("QH JH 4S 8C"), "discard QH", "discard 4S")
    assert facts.OneShort(*read_cards("QH JH")) in told


def test_a_wild_that_lay_on_the_pile_is_not_one_that_a_draw_would_keep():
    def spent(cards, pile):
        told = why(view_of(f"{cards} {LOOSE}", pile=pile, drawn=False), "take 9S 9D JK", "draw")
        return facts.Spent(read_cards("JK")) in told

    assert spent("9S JK", pile="9D")
    assert not spent("9S", pile="JK 9D")


def test_a_player_who_never_melds_pays_for_it_once():
    dealt = random_hand(99)
    ended = played_out(dealt, [player_named("never-melder", seat) for seat in range(4)], 0)
    assert ended.sheet().scores[3] == -500
    one = review(dealt, ended, 3)
    # Laying the cards that were left would alone have turned the -500 into 500.
    assert 500 <= one.lost <= 1500
    passed = [m for m in one.moments if m.played == (Draw(),)]
    unlaid = [m for m in one.moments if m.kind in ("laying", "close")]
    assert len(passed + unlaid) == 1


def test_a_red_three_thrown_away_and_then_left_on_the_pile_is_lost_once():
    dealt = any_deal(15)
    players = [player_named("never-melder", f"15/{seat}") for seat in range(3)]
    ended = played_out(dealt, players, 15)
    every = (mistake_in(one, Evaluator(one.view)) for one in decisions(dealt, ended, 1))
    mistakes = list(filter(None, every))
    thrown = next(m for m in mistakes if m.played == (read_move("discard 3D"),))
    passed = max(mistakes, key=lambda mistake: mistake.points)
    assert thrown.played[0].card in passed.view.board.pile
    others = set(range(ended.board.turn + 1)) - {thrown.turn, passed.turn}
    shown = [moment.index for moment in review(dealt, ended, 1, others).moments]
    assert passed.index in shown
    assert thrown.index not in shown


@pytest.mark.parametrize(("stock", "told"), [(2, False), (3, True)])
def test_room_for_a_red_three_is_told_only_if_the_side_may_play_again(stock, told):
    view = view_of(f"4H 5H 6H {LOOSE}", empty_stock="end")
    view = replace(view, board=replace(view.board, stock=stock))
    found = why(view, "discard QS", "meld 4H 5H 6H, discard QS")
    assert (facts.NoRoom(*read_cards("3H")) in found) == told


def test_the_order_of_a_turns_moves_changes_nothing():
    view = view_of(f"KS KH KD KC 7H 8H JK {LOOSE}", ours=["4H 5H 6H"])
    whole = verdict(view, "meld KS KH KD KC", "add 1 7H 8H", "discard JK")
    bits = verdict(view, "add 1 7H", "meld KC KD KS", "add 1 8H", "add 2 KH", "discard JK")
    assert (whole.points, whole.better) == (bits.points, bits.better)


def test_a_close_that_would_lose_the_match_is_not_asked_for():
    def asked_to_close(totals):
        view = computers.view_of(
            "7H 8H 9H KC", ours=["3H 3D 3S", "3H 3D 3C"], held=(12, 2, 12), totals=totals
        )
        mistake = verdict(view, "discard KC")
        return bool(mistake) and view.after(*mistake.better).board.over

    assert asked_to_close((0, 0))
    assert not all(asked_to_close((2000, theirs)) for theirs in range(2200, 2700, 50))


def test_a_close_that_wins_the_match_is_not_blamed_for_the_points_that_it_gives_up():
    def blamed(totals):
        view = computers.view_of("7H 8H 9H KC", ours=["3S 3C JK"], held=(4, 25, 4), totals=totals)
        return verdict(view, "meld 7H 8H 9H", "discard KC")

    assert isinstance(blamed((0, 0)).reasons[0], facts.ClosedEarly)
    assert blamed((2500, 1900)) is None


@pytest.mark.parametrize("rules", [Rules(), Rules(sets="distinct_to_lay", twos="all")])
def test_a_deal_is_rated_by_its_cards(rules):
    rich = read_cards("JK JK 2S 3H 3D 3S KS KH KD AS AH AD 9C 10C JC")
    poor = read_cards("4S 4H 5D 5C 7S 7H 8D 8C 10S 10H JD JC KS KH 6D")
    assert rate_deal(rich, rules).percentile == 95
    assert rate_deal(poor, rules).verdict == "poor"
