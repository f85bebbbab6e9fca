import io
import json
import subprocess
import sys
from random import Random

import pytest

from bot.cli import main
from bot.computer.levels import LEVELS, plan
from bot.rhum import Rules, replay
from bot.rhum.cards import write_cards
from bot.rhum.record_file import MAX_BYTES
from tests.support.games import RECORDS, shuffled


def record(moves=()):
    deck = write_cards(shuffled(Rules().pack, Random(3)))
    hand = {"deck": deck, "cut": 40, "moves": moves}
    fields = {"format": "rhum-record/1", "players": list("abcd"), "dealer": 0, "hands": [hand]}
    return json.dumps(fields | {"rules": {"empty_stock": "end"}}).encode()


@pytest.fixture
def advise(monkeypatch, capsys):
    def advise(data, *options):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        assert main(["advise", *options]) == 0
        return capsys.readouterr().out.splitlines()

    return advise


@pytest.mark.parametrize("level", LEVELS)
def test_its_moves_play_a_whole_hand(advise, level):
    moves = []
    while hand := replay(record(moves)).unfinished:
        (move,) = advise(record(moves), "--level", level)
        assert move == str(plan(level, hand.view())[0])
        moves.append(move)
    assert len(replay(record(moves)).sheets) == 1
    assert advise(record(moves))[0].startswith("error: no hand is being played")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (b"", "the record is empty"),
        (b"draw", "the record is not JSON"),
        (b"\xff\xfe\xfa\x00", "the record is not JSON"),
        (b"[" * 5000, "the record is nested"),
        (b'{"format": "a\\nb"}', "unknown format"),
        (record(["discard KS"]), "hand 1, move 1: "),
        (b" " * (MAX_BYTES + 1), "the record is larger than 5 MB"),
        (b" " * (2 * MAX_BYTES + 3), "the record is larger than 5 MB"),
        (b" " * (2 * MAX_BYTES + 4), "the record is larger than 5 MB"),
        ((RECORDS / "match-of-four.json").read_bytes().replace(b"\n", b""), "the match is over"),
    ],
    ids=lambda value: value if isinstance(value, str) else len(value),
)
def test_a_bad_line_gets_one_line_and_the_next_is_answered(advise, line, reason):
    error, move = advise(line + b"\n" + record() + b"\r\n")
    assert error.startswith("error: " + reason)
    assert replay(record([move])).unfinished


def test_a_record_of_the_largest_size_is_read(advise):
    (move,) = advise(record().ljust(MAX_BYTES) + b"\r\n")
    assert [move] == advise(record())
    assert replay(record([move])).unfinished


def test_an_unknown_level_is_wrong_usage(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["advise", "--level", "expert"])
    assert "'expert'" in capsys.readouterr().err


def test_it_answers_before_the_input_ends_and_loads_no_telegram():
    script = (
        "import sys; from bot.cli import main; main(['advise']); print('telegram' in sys.modules)"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as process:
        process.stdin.write(record() + b"\n")
        process.stdin.flush()
        assert replay(record([process.stdout.readline().decode().strip()])).unfinished
        assert process.communicate()[0].strip() == b"False"
