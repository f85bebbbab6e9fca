import json
from random import Random

import pytest

from bot.cli import main
from bot.computer.review import review
from bot.rhum import Match, Rules, replay
from bot.rhum.record import HandRecord, write_record
from tests.support.games import RECORDS, shuffled
from tests.support.odd_players import played_out, player_named

MATCH = RECORDS / "match-of-three.json"


@pytest.fixture
def rhum(capsys):
    def rhum(*words):
        status = main(list(map(str, words)))
        return status, *capsys.readouterr()

    return rhum


@pytest.fixture
def two_hands(tmp_path):
    record = json.loads(MATCH.read_text())
    record["hands"] = record["hands"][:2]
    record["players"] = ["<b>Anna & Co", "Bice\x1b[2J", "Ciro"]
    record["hands"][1]["players"] = [*record["players"][:2], "Dino"]
    (path := tmp_path / "two.json").write_text(json.dumps(record))
    return path


def test_a_record_of_two_is_replayed_and_reviewed(rhum, tmp_path):
    deck = shuffled(Rules().pack, Random(1))
    dealt = Match.new(Rules(), 2, 0).deal(deck, 40)
    ended = played_out(dealt, [player_named(name, 1) for name in ("random", "normal")], 1)
    path = tmp_path / "head-to-head.json"
    path.write_bytes(write_record(["Anna", "Bice"], Rules(), 0, [HandRecord.of(ended, deck, 40)]))
    assert "Totals: Anna {}, Bice {}".format(*ended.sheet().scores) in rhum("replay", path)[1]
    careless, careful = json.loads(rhum("review", "--json", path)[1])["lost"]
    assert careless > careful
    assert "seats are 0 to 1" in rhum("review", "--seat", 2, path)[2]


def test_json_lists_what_each_seat_lost_over_the_match(rhum, two_hands):
    status, out, _ = rhum("review", "--json", two_hands)
    figures, hands = json.loads(out), replay(two_hands.read_bytes()).finished
    assert (status, len(hands)) == (0, 2)
    assert figures["lost"] == [sum(review(*hand, seat).lost for hand in hands) for seat in range(3)]
    assert any(figures["lost"])
    for hand, listed in zip(figures["hands"], json.loads(MATCH.read_text())["hands"], strict=False):
        for moment in (moment for seat in hand["seats"] for moment in seat["moments"]):
            assert (
                listed["moves"][moment["move"] - 1 :][: len(moment["played"])] == moment["played"]
            )
            assert moment["why"]


def test_it_prints_every_seat_of_every_hand_as_plain_text(rhum, two_hands):
    status, out, _ = rhum("review", two_hands)
    headings = [line for line in out.splitlines() if line.startswith("Hand")]
    assert status == 0
    assert headings[:3] == ["Hand 1: <b>Anna & Co", "Hand 1: Bice [2J", "Hand 1: Ciro"]
    assert headings[5:] == ["Hand 2: Dino"]
    assert "Better, by" in out
    assert "</b>" not in out
    lost = json.loads(rhum("review", "--json", two_hands)[1])["lost"]
    assert out.endswith(f"Bice [2J {lost[1]}, Ciro {lost[2]}\n")


def test_one_seat_keeps_its_place_in_the_list(rhum, two_hands):
    every = json.loads(rhum("review", "--json", two_hands)[1])["lost"]
    one = json.loads(rhum("review", "--json", "--seat", 1, two_hands)[1])["lost"]
    assert one == [None, every[1], None]
    assert rhum("review", "--seat", 3, MATCH) == (1, "", "rhum: this record's seats are 0 to 2\n")


def test_an_unfinished_hand_is_not_reviewed(rhum):
    path = RECORDS / "take-with-a-new-meld.json"
    assert "nothing to review" in rhum("review", path)[1]
    figures = json.loads(rhum("review", "--json", path)[1])
    assert (set(figures["lost"]), figures["hands"]) == ({0}, [])


@pytest.mark.parametrize("options", [(), ("--json",)])
@pytest.mark.parametrize("name", ["add-to-opponents.json", "expected.jsonl", "missing.json"])
def test_a_bad_record_gets_what_replay_gives_it(rhum, options, name):
    refused = rhum("review", *options, RECORDS / name)
    assert refused == rhum("replay", *options, RECORDS / name)
    assert refused[0] == 1
