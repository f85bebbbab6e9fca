import json
import re
import shutil
import subprocess
from hashlib import sha256
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cli import main
from bot.computer.levels import plan
from bot.rhum import BadRecord, Match, Rules, read_move, replay
from bot.rhum.cards import NAMES
from bot.rhum.record import HandRecord, write_record
from bot.rhum.seals import salted_shuffle
from tests.support.games import RECORDS, shuffled

EXPECTED = [json.loads(line) for line in (RECORDS / "expected.jsonl").read_text().splitlines()]


def load(name):
    return json.loads((RECORDS / f"{name}.json").read_text())


def refusal(record):
    with pytest.raises(BadRecord) as caught:
        replay(record if isinstance(record, str | bytes) else json.dumps(record))
    return caught.value


def test_every_example_has_a_result_and_some_are_refusals():
    assert {each["file"] for each in EXPECTED} == {path.name for path in RECORDS.glob("*.json")}
    assert {each["ok"] for each in EXPECTED} == {True, False}


@pytest.mark.parametrize("expected", EXPECTED, ids=lambda expected: expected["file"])
def test_each_example_gives_its_result(expected, capsys):
    status = main(["replay", "--json", str(RECORDS / expected["file"])])
    result = json.loads(capsys.readouterr().out)
    assert bool(result.pop("reason", None)) == (not expected["ok"]) == status
    assert {"file": expected["file"], **result} == expected


def test_a_refused_file_stops_no_other_and_names_its_hand_move_and_reason(capsys):
    files = [RECORDS / "opening-140.json", "nowhere.json", RECORDS / "house-target.json"]
    assert main(["replay", *map(str, files)]) == 1
    out = capsys.readouterr().out
    assert "hand 1, move 2: Your opening must be worth 150: this is 140 of 150." in out
    assert "nowhere.json: refused: cannot read the file" in out
    assert "P1  laid  445  - left    0  + bonus 100  =   545" in out
    assert out.endswith("Winner: P1 & P3\n")


@pytest.mark.parametrize(
    "change",
    [
        {"format": "rhum-record/2"},
        {"players": ["a"]},
        {"players": list("abcde")},
        {"players": ["a", "b", 3]},
        {"dealer": 4},
        {"dealer": True},
        {"totals": [0, 0, 0]},
        {"totals": []},
        {"rules": {"jokers": "none"}},
        {"rules": {"target": "500"}},
        {"rules": {"wilds": []}},
        {"hands": {}},
    ],
    ids=str,
)
def test_a_fault_in_the_heading_is_in_no_hand(change):
    fault = refusal(load("match-of-four") | change)
    assert (fault.hand, fault.move) == (None, None)


@pytest.mark.parametrize(
    ("change", "move"),
    [
        ({"cut": 0}, None),
        ({"cut": 104}, None),
        ({"cut": "5"}, None),
        ({"deck": "AS KS"}, None),
        ({"moves": "draw"}, None),
        ({"moves": ["draw"], "reshuffles": ["AS"]}, None),
        ({"moves": ["draw", 7]}, 2),
        ({"moves": ["draw 2"]}, 1),
        ({"moves": ["Draw"]}, 1),
        ({"moves": ["draw", "draw"], "reshuffles": ["AS"]}, 2),
    ],
    ids=str,
)
def test_the_first_fault_in_playing_order_is_reported(change, move):
    record = load("match-of-four")
    record["hands"][1] |= change
    record["hands"][2] = "a later fault"
    fault = refusal(record)
    assert (fault.hand, fault.move) == (2, move)


def test_no_hand_follows_a_win_or_an_unfinished_hand_and_no_move_a_close():
    for name in ("house-target", "add-low-and-high"):
        record = load(name)
        fault = refusal(record | {"hands": record["hands"] * 2})
        assert (fault.hand, fault.move) == (2, None)
    record = load("close-in-hand")
    record["hands"][0]["moves"].append("draw")
    assert refusal(record).move == len(record["hands"][0]["moves"])


def test_totals_alone_decide_no_winner_and_unknown_fields_are_ignored():
    record = load("run-ace-low") | {"totals": [0, 2500], "notes": {"by": [{"name": "[[[[[[[[["}]}}
    match = replay(json.dumps(record)).match
    assert (match.totals, match.winner) == ((0, 2500), None)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_record_reads_the_same_however_it_was_saved(encoding):
    record = load("house-target") | {"players": ["Niccolò", "b", "c", "d"]}
    text = json.dumps(record, indent=1, ensure_ascii=False).replace("\n", "\r\n")
    result = replay(text.encode(encoding))
    assert (result.players[0], result.match.totals) == ("Niccolò", (-135, 575))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("[]", "one JSON object"),
        ("{“format”: 1}", "curly quotes"),
        ("```json\n{}\n```", "Markdown"),
        ("{'format': 1}", "single quotes"),
        ('// mine\n{"format": 1}', "comments"),
        ('{"format": 1,}', "comma"),
        ('{"Format": 1}', '"Format"'),
        ("[" * 100_000, "nested"),
        (" " * (5 * 1024 * 1024 + 1), "5 MB"),
    ],
    ids=lambda value: value[:12],
)
def test_an_unreadable_record_is_refused_with_the_cause(text, cause):
    assert cause in refusal(text).reason


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=6,
)
FIELDS = "format players rules dealer totals hands deck cut moves reshuffles seal salt"


def test_a_damaged_record_is_accepted_or_refused_and_never_crashes():
    accepted, refused = [], []

    @settings(max_examples=300)
    @given(st.sampled_from(FIELDS.split()), JSON, st.binary(max_size=3), st.integers(0, 700))
    def damage(field, value, noise, at):
        record = load("close-in-hand")
        (record if field in FIELDS.split()[:6] else record["hands"][0])[field] = value
        data = json.dumps(record).encode()
        # Noise mostly spoils the JSON, and then the field is never read.
        for text in (data, data[:at] + noise + data[at:]):
            try:
                accepted.append(replay(text))
            except BadRecord as fault:
                refused.append(fault)

    damage()
    assert accepted
    assert all(result.players for result in accepted)
    assert {fault.hand for fault in refused} == {None, 1}
    assert all(fault.reason for fault in refused)


@pytest.fixture
def sealed():
    """A hand in which everyone draws and discards until the pile is reshuffled."""
    deck = shuffled(Rules().pack, Random(3))
    hand = Match.new(Rules(), 4, 0).deal(deck, 52)
    while not hand.board.over:
        view = hand.view()
        stalling = "draw" if not view.board.drawn else f"discard {NAMES[view.cards[-1]]}"
        move = plan("easy", view)[0] if hand.reshuffles else read_move(stalling)
        hand = hand.play(move, salted_shuffle("5a17"))
    record = write_record(list("abcd"), Rules(), 0, [HandRecord.of(hand, deck, 52, "5a17")])
    return json.loads(record)


def test_a_sealed_record_is_verified_and_its_seal_printed(sealed, capsys):
    hand = sealed["hands"][0]
    assert hand["seal"] == sha256(f"5a17 {hand['deck']}".encode()).hexdigest()
    Path("sealed.json").write_text(json.dumps(sealed))
    assert main(["replay", "sealed.json"]) == 0
    assert f"seal {hand['seal']} verified" in capsys.readouterr().out


def swap_first_two(cards):
    first, second, *rest = cards.split()
    assert first != second
    return " ".join([second, first, *rest])


def test_tampering_with_a_sealed_record_is_refused_with_the_reason(sealed):
    hand = sealed["hands"][0]
    changes = [
        ({"deck": swap_first_two(hand["deck"])}, "seal does not match"),
        ({"salt": "5a18"}, "seal does not match"),
        ({"salt": None}, "go together"),
        ({"reshuffles": [swap_first_two(hand["reshuffles"][0])]}, "order that the salt gives"),
    ]
    for change, reason in changes:
        assert reason in refusal(sealed | {"hands": [hand | change]}).reason


def manual_example(language):
    manual = (Path(__file__).parents[2] / "docs" / "records.md").read_text("utf-8")
    return re.findall(rf"```{language}\n(.*?)```", manual, re.DOTALL)


@pytest.mark.skipif(not shutil.which("sha256sum"), reason="needs sha256sum")
def test_the_manuals_shell_commands_give_the_seal_and_the_reshuffle(sealed):
    hand = sealed["hands"][0]
    seal, order = (code for code in manual_example("sh") if "sha256sum" in code)

    def shell(code, **values):
        setting = "".join(f"{name}='{value}'\n" for name, value in values.items())
        return subprocess.check_output(["sh", "-c", setting + code], text=True).split()

    assert shell(seal, SALT=hand["salt"], DECK=hand["deck"])[0] == hand["seal"]
    expected = salted_shuffle("5a17")(tuple(range(1, 13)), 2)
    assert shell(order, SALT="5a17", N=2, CARDS=12) == [str(place) for place in expected]


def test_the_manuals_python_example_runs(capsys):
    shutil.copy(RECORDS / "match-of-four.json", "match.json")
    exec(manual_example("python")[0], {})
    assert (
        capsys.readouterr().out
        == "17\nYou draw or take the pile only once a turn.\n(2565, 2070) 0\n"
    )


@pytest.mark.parametrize("names", [None, 4, "abcd", ["a"], ["a", "b", "c", 4]])
def test_a_hands_players_are_the_records_unless_it_names_one_for_each_seat(names):
    record = load("house-target")
    record["hands"][0]["players"] = names
    assert replay(json.dumps(record)).played_by == (tuple(record["players"]),)
    record["hands"][0]["players"] = list("abcd")
    assert replay(json.dumps(record)).played_by == (tuple("abcd"),)


def _first_hand_with(**rules):
    record = json.loads((RECORDS / "match-of-four.json").read_text())
    return json.dumps(record | {"rules": rules, "hands": record["hands"][:1]})


def test_a_quick_game_of_one_hand_is_won_below_any_target():
    match = replay(_first_hand_with(quick="one_hand")).match
    assert (match.totals, match.winner) == ((340, 150), 0)
    assert replay(_first_hand_with(quick="to_500")).match.winner is None


@pytest.mark.parametrize("rules", [{"quick": True}, {"quick": "to_500", "target": 2000}])
def test_a_quick_game_that_makes_no_sense_is_refused(rules):
    with pytest.raises(BadRecord, match="quick"):
        replay(_first_hand_with(**rules))
