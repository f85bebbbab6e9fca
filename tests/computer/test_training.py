"""Training from nothing, on runs small enough for a test."""

import os
import subprocess
import sys
from random import Random

import numpy as np
import pytest

from bot.computer.choices import Choices, best
from bot.computer.network import SCENE, Network, read_networks, tuned
from bot.computer.training import rounds
from bot.computer.training.__main__ import main
from bot.computer.training.fitting import Learner
from bot.computer.training.rounds import shapes, train
from bot.computer.training.samples import NONE, joined, samples_of
from bot.computer.training.self_play import (
    ChoiceMade,
    SelfPlay,
    Trajectory,
    alternative,
    lead,
    red_three_alternative,
)
from bot.rhum.cards import JOKER, is_red_three
from bot.rhum.moves import Draw
from bot.rhum.search import best_take
from tests.support.computers import positions, view_of
from tests.support.games import position, random_hand

TINY = ["--hands", "3", "--rounds", "2", "--jobs", "1"]


@pytest.mark.long
def test_a_seed_gives_the_same_bytes_whatever_the_jobs_threads_and_processor(tmp_path):
    def trained(jobs, **environment):
        out = tmp_path / f"{jobs}.json"
        words = [str(out), "--hands", "18", "--rounds", "2", "--jobs", jobs]
        command = [sys.executable, "-m", "bot.computer.training", *words]
        subprocess.run(command, check=True, env=os.environ | environment)
        return out.read_bytes()

    alone = trained("1", PYTHONHASHSEED="1")
    # On x86, the last has OpenBLAS multiply as it would on an old processor.
    other = {"PYTHONHASHSEED": "2", "OPENBLAS_NUM_THREADS": "2", "OPENBLAS_CORETYPE": "Nehalem"}
    assert trained("2", **other) == alone
    sizes = {moment: [1, *network.shape] for moment, network in read_networks(alone).items()}
    assert sizes == shapes()


def test_kept_hands_are_not_played_again_but_another_seed_is(tmp_path, monkeypatch):
    out = tmp_path / "weights.json"

    def trained(*words):
        assert main([str(out), *TINY, "--keep", str(tmp_path / "hands"), *words]) == 0
        return out.read_bytes()

    first = trained()
    assert trained("--seed", "1") != first
    monkeypatch.delattr(rounds, "play_deal")
    assert trained() == first


@pytest.mark.parametrize(
    "words", ["x.json --seed -1", "x.json --jobs 0", "x.json --hands 3", "nowhere/x.json", "."]
)
def test_wrong_usage_is_found_before_any_hand_is_played(tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delattr(rounds, "play_deal")
    with pytest.raises(SystemExit, match="2"):
        main(words.split())


@pytest.mark.long
def test_a_short_training_already_values_new_positions_much_as_the_long_one_does():
    *_, (_, weights) = train(seed=1, hands=60, rounds=1)
    short = {moment: Network(rows) for moment, rows in weights.items()}
    hands = [hand for seed in range(20) for hand in positions(random_hand(seed), "easy", seed)]
    views = [hand.view() for hand in hands if not hand.board.drawn]
    gains = [[Choices(view, own).draws()[0].gain for view in views] for own in (short, tuned())]
    assert np.corrcoef(gains)[0, 1] > 0.5


def test_a_learner_learns_a_bend_and_its_weights_answer_as_it_does():
    rng = np.random.RandomState(0)
    features = rng.randint(0, 10, (300, 3)).astype(np.uint8)
    features[:, 0] = 1
    truth = 10 * abs(features[:, 1] - features[:, 2].astype(float))
    learner = Learner([1, 2], 8, features, rng)
    for _ in range(1500):
        learner.update(truth - learner.predict(features), rate=0.2, decay=0)
    values = learner.values(features)
    assert np.std(truth - values) < np.std(truth) / 5
    network = Network(learner.weights())
    sums = (network.bias + network.weigh(SCENE, row[1:].tolist()) for row in features)
    assert list(map(network.value, sums)) == values.tolist()


def two_trajectories():
    first = [
        ChoiceMade((1, False), "drawing", b"\1", 0),
        ChoiceMade((1, True), "discarding", b"\1", 30),
    ]
    rollout = [
        ChoiceMade((1, True), "discarding", b"\1", 10),
        ChoiceMade((5, False), "drawing", b"\1", 20),
    ]
    return samples_of([[Trajectory("main", first, 100), Trajectory("rollout", rollout, None)]], 2)


def test_a_step_is_worth_the_next_ones_value_and_a_share_of_the_surprise():
    samples = two_trajectories()
    assert samples.finished.tolist() == [True, True, True, False]
    worth = samples.worth(np.array([0.0, 50, 0, 7]), (0.25, 0.5, 0))
    assert worth[:3].tolist() == [80 + 0.25 * (100 - 80), 100 - 30, 20 + 7 - 10]


def test_joined_samples_keep_their_trajectories_and_pairs():
    samples = joined([two_trajectories(), two_trajectories()])
    assert samples.following.tolist() == [1, NONE, 3, NONE, 5, NONE, 7, NONE]
    assert samples.paired_row.tolist() == [NONE, NONE, 1, NONE, NONE, NONE, 5, NONE]


def test_a_lead_is_over_the_other_sides_average():
    assert lead([100, 10, 50, 20], 2) == 120
    assert lead([100, 10, 50], 0) == 70


def test_a_take_leaves_later_turns_the_cards_that_a_draw_would():
    hand = next(hand for hand in map(random_hand, range(50)) if best_take(hand.view()))
    game = SelfPlay(["hard"] * 4, tuned(), Random(0))
    drawn, taken = (game._after(hand, (move,)) for move in (Draw(), best_take(hand.view())))
    assert taken.stock[:-2] == drawn.stock[:-1]
    assert taken.stock[-1] == hand.board.shown
    assert sorted(taken.stock + taken.fresh) == sorted(hand.stock)


def test_rollouts_try_blunders_too_but_never_the_best_choice():
    found = Choices(view_of("JK 3H 9C KD 5S 7D QC", held=(12, 12, 12)), tuned()).endings(1)
    rng = Random(0)
    tried = [alternative(found, rng) for _ in range(500)]
    assert best(found) not in tried
    assert 5 < sum(choice.discard == JOKER for choice in tried) < 100
    assert 5 < sum(is_red_three(choice.discard) for choice in tried) < 100


def test_a_drill_asks_about_a_red_three_only_when_one_can_be_laid():
    def asked(cards):
        found = Choices(position(cards).view(), tuned()).endings(1)
        return best(found), red_three_alternative(found)

    top, other = asked("3H 4H 5H 9C KD 7S")
    assert abs(top.sure - other.sure) >= 100
    assert asked("3H 9C 9D 9S KD 7S")[1] is None


def test_weights_for_fewer_features_ignore_the_newer_ones():
    """Or the arena could not seat an earlier version's."""
    older = Network([[[0, 0]], [[512, 0]]])
    assert older.value(older.bias + older.weigh(SCENE, (3, 9))) == 6
