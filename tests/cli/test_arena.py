import json
from importlib.resources import files

import pytest

from bot.cli import main
from bot.cli.arena import play_round, ratio, win_rate
from bot.rhum import Rules

SHORT = ["--rule", "target=500", "--matches", "4"]


def test_several_processes_give_the_figures_that_one_does(capsys):
    assert main(["arena", "normal", "easy", *SHORT, "--jobs", "1"]) == 0
    alone = capsys.readouterr()
    assert main(["arena", "normal", "easy", *SHORT, "--jobs", "2"]) == 0
    assert capsys.readouterr().out == alone.out
    heading, _, first, second = alone.out.splitlines()
    assert heading.startswith("4 matches")
    assert first.startswith("normal + normal")
    assert second.startswith("easy + easy")
    assert "2 of 4 matches" in alone.err


def test_head_to_head_seats_one_of_each(capsys):
    assert main(["arena", "hard", "easy", "--head-to-head", *SHORT, "--jobs", "1"]) == 0
    assert [side[:17].strip() for side in capsys.readouterr().out.splitlines()[2:]] == [
        "hard",
        "easy",
    ]
    assert main(["arena", "hard", "easy", "easy", "--head-to-head"]) == 1
    assert "takes two levels" in capsys.readouterr().err


def test_three_players_each_play_every_deal(capsys):
    assert main(["arena", "hard", "easy", "easy", *SHORT, "--jobs", "1"]) == 0
    heading, _, *sides = capsys.readouterr().out.splitlines()
    assert heading.startswith("6 matches")
    assert [side.split()[0] for side in sides] == ["hard", "easy", "easy"]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_equal_players_come_out_exactly_equal(players):
    results = play_round(Rules(target=500), ["easy"] * players, "test")
    assert len(set(results)) == 1
    assert results[0].wins == 1


def test_a_side_keeps_its_results_as_it_changes_seats():
    ours = play_round(Rules(target=500), ["normal", "easy", "easy"], "test")
    moved = play_round(Rules(target=500), ["easy", "normal", "easy"], "test")
    assert moved == [ours[2], ours[0], ours[1]]
    assert ours[0] != ours[1]


def shipped():
    return json.loads(files("bot.computer").joinpath("weights.json").read_bytes())


def sides_against(weights, tmp_path, capsys):
    (path := tmp_path / "rival.json").write_text(json.dumps(weights))
    words = ["arena", "normal", "normal", *SHORT, "--jobs", "1", "--rival-weights", str(path)]
    assert main(words) == 0
    return capsys.readouterr().out.splitlines()[2:]


def test_a_rival_with_the_same_weights_comes_out_equal(tmp_path, capsys):
    first, second = sides_against(shipped(), tmp_path, capsys)
    assert first == second


def test_the_rival_weights_are_the_second_sides(tmp_path, capsys):
    # Swapping the units that add with those that subtract makes a player that wants to lose.
    contrary = {
        moment: [[row[::-1] for row in rows] for rows in groups]
        for moment, groups in shipped().items()
    }
    sides = sides_against(contrary, tmp_path, capsys)
    ours, theirs = (int(line[43:].split()[0]) for line in sides)
    assert ours > theirs


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (None, "cannot read"),
        ("", "is not a file of weights"),
        ('{"drawing": 3}', "is not a file of weights"),
        ("{}", "no whole network for drawing"),
        ('{"drawing": [[[1,2]], [[1]], [[1,2]], [[1,2]], [[1,2]]]}', "one even length"),
    ],
)
def test_bad_rival_weights_are_wrong_usage(tmp_path, capsys, text, said):
    path = tmp_path / "rival.json"
    if text is not None:
        path.write_text(text)
    with pytest.raises(SystemExit, match="2"):
        main(["arena", "hard", "hard", "--rival-weights", str(path)])
    assert said in capsys.readouterr().err


def test_a_few_matches_get_the_textbook_interval():
    assert win_rate([1, 1, 1, 0.5, 0.5], 2) == pytest.approx((0.8, 0.490, 0.943), abs=0.001)


def test_matches_that_go_in_pairs_count_as_one():
    assert win_rate([1, 0] * 50, 2) == pytest.approx((0.5, 0.404, 0.596), abs=0.001)


def test_points_a_hand():
    assert ratio([100, 300], [1, 1]) == pytest.approx((200, 196))
    assert ratio([600], [3]) == (200, None)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("hard expert", "'expert'"),
        ("hard easy --matches 0", "from 1 up"),
        ("hard easy --rule wilds=two", "wilds must be one of half, one, any"),
        ("hard easy --rule jokers", "'jokers' is not one of"),
    ],
)
def test_wrong_usage(capsys, words, said):
    with pytest.raises(SystemExit, match="2"):
        main(["arena", *words.split()])
    assert said in capsys.readouterr().err


@pytest.mark.parametrize("count", [1, 5])
def test_a_table_needs_three_or_four(capsys, count):
    assert main(["arena", *["easy"] * count]) == 1
    assert "3 or 4 seats" in capsys.readouterr().err
