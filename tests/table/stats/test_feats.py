"""Each feat, just earned and just missed."""

from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace

from bot.computer.levels import plan
from bot.i18n.translator import translator_for
from bot.rhum import read_move
from bot.rhum.match import Match
from bot.screens.wording.feats import feat_names
from bot.table import actions, hands
from bot.table.state import Feat, FinishedHand, Rerun, Result
from bot.table.stats import feats
from bot.table.step import Step
from tests.support.games import position
from tests.support.tables import act, days_deal, lobby, try_at

TEN = "4C 5C 6C 8C 9C 10C JC QC KC 7H"


def earned_by(cards, moves, minded=(), **how):
    hand = position(cards, **how)
    for move in moves:
        hand = hand.play(read_move(move), None)
    finished = FinishedHand(None, hand.sheet(), (1, -2, -3, -4), (), (), minded)
    return set(feats._of_seat(finished, hand.board, 0))


@pytest.mark.parametrize(
    ("cards", "moves", "how", "expected"),
    [
        ("5S 6S JK", ["meld 5S 6S JK"], {}, {"close_in_hand"}),
        ("5S 6S JK", ["meld 5S 6S JK"], {"opened": True}, set()),
        ("5S 6S 7S", ["meld 5S 6S 7S"], {"opened": True}, {"close_without_wilds"}),
        ("5S 6S 7S", ["meld 5S 6S 7S"], {"minded": (5,)}, set()),
        ("3H 3H 3D 3D KS", ["meld 3H 3H 3D 3D"], {}, {"red_threes"}),
        (
            "3H 3H 3D 3D JK",
            ["meld 3H 3H 3D 3D JK"],
            {},
            {"red_threes", "big_hand", "close_in_hand"},
        ),
        ("3D KS", ["add 1 3D"], {"ours": ["3H 3H 3D"]}, set()),
        ("4S 5S 6S 7S 8S 9S 10S JS KD", ["meld 4S 5S 6S 7S 8S 9S 10S JS"], {}, {"long_run"}),
        ("4S 5S 6S 7S 8S 9S 10S KD", ["meld 4S 5S 6S 7S 8S 9S 10S"], {}, set()),
        ("7S 7D KD", ["take 7H 7S 7D"], {"pile": TEN, "drawn": False}, {"big_pile"}),
        ("7S 7D KD", ["take 7H 7S 7D"], {"pile": TEN[3:], "drawn": False}, set()),
    ],
)
def test_the_feats_of_a_hand(cards, moves, how, expected):
    assert earned_by(cards, moves, **how) == expected


def won(gains, level="normal", **changes):
    """Person 1 against one computer, with these points hand by hand."""
    table = act(lobby(1), actions.Start(1, two="head_to_head"))
    totals = tuple(map(sum, zip(*gains, strict=True)))
    match = Match(table.options.rules, 2, 0, totals, tuple(gains), int(totals[1] > totals[0]))
    seats = (table.seats[0], replace(table.seats[1], level=level))
    return replace(table, seats=seats, match=match, phase="over", **changes)


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (won([(0, 495), (2000, 0)]), {"win"}),
        (won([(0, 250), (0, 250), (2000, 0)]), {"win", "comeback"}),
        (won([(700, 0)] * 3), {"win", "sweep"}),
        (won([(1000, 0)] * 2, "hard"), {"win", "win_against_hard"}),
        (won([(0, 700)] * 3, "hard"), set()),
        (won([(700, 0)] * 3, "hard", walked=(1,)), set()),
    ],
)
def test_the_feats_of_a_win(table, expected):
    assert {each.feat for each in feats.earned(table, [])} == expected


@pytest.mark.parametrize(
    ("ours", "streak", "expected"),
    [(100, 6, set()), (105, 6, {"daily_above_hard"}), (0, 7, {"daily_streak"})],
)
def test_the_feats_of_the_days_deal(ours, streak, expected):
    table = try_at(days_deal())
    daily = replace(table.daily, hard=Result(0, 100, 0), result=Result(0, ours, 0), streak=streak)
    assert {each.feat for each in feats.earned(replace(table, daily=daily), [])} == expected


def test_cards_that_were_seen_before_earn_nothing(monkeypatch):
    monkeypatch.setattr(feats, "BIG_HAND", -1000)
    step = Step(try_at(days_deal()), 0, Random(0))
    while step.table.hand:
        hands.play(step, plan("normal", step.table.hand.view()))
    assert "big_hand" in [each.feat for each in feats.earned(step.table, [step.finished])]
    rerun = replace(step.table, daily=None, rerun=Rerun("", 1, Result(0, 0, 0)))
    assert feats.earned(rerun, [step.finished]) == []


def test_every_feat_has_a_name():
    assert tuple(feat_names(translator_for("en"))) == get_args(Feat)
