"""A move that is far too long is refused before it is played, and is not quoted back."""

import json

import pytest

from bot.rhum import BadRecord, Rules, read_move, replay
from bot.rhum.moves import Lay
from tests.support.games import RECORDS


@pytest.mark.parametrize(
    "move",
    ["meld " + " / ".join(["7H 8H 9H"] * 40_000), "take " + "7H/" * 40_000, "add 1" + " 7H" * 9999],
    ids=["meld", "take", "add"],
)
def test_a_move_longer_than_the_pack_is_refused_briefly(move):
    record = json.loads((RECORDS / "discard-before-drawing.json").read_text())
    record["hands"][0]["moves"] = ["draw", move]
    with pytest.raises(BadRecord) as refusal:
        replay(json.dumps(record))
    assert len(str(refusal.value)) < 100
    refusal.match(r"move 2: .* is longer than any move")


def test_the_longest_move_is_still_read():
    pack = Rules().pack
    move = Lay(tuple(pack[start : start + 3] for start in range(0, len(pack), 3)))
    assert read_move(str(move)) == move
