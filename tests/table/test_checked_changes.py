"""The type checker refuses a change of state that could not be read back."""

import re
from typing import get_type_hints

import pytest
from mypy import api

from bot.table.state import Draft, Seat, Table
from bot.table.step import DraftChanges, SeatChanges, TableChanges
from tests.support.process import ROOT

CHANGES = """\
from bot.structs import replace
from bot.table.step import Step
def change(step: Step) -> None:
    step.set(phase="play")
    step.set(phase="plya")  # refused
    step.set(fase="play")  # refused
    step.set_seat(0, presence="gone")  # refused
    step.set_draft(picked=[1])  # refused
    replace(step.table.options, clock=0)
    replace(step.table.options, clock="off")  # refused
"""


def test_mypy_refuses_a_wrong_field_or_value(monkeypatch, tmp_path):
    monkeypatch.setenv("MYPYPATH", str(ROOT))
    report, _, _ = api.run(["--strict", "--cache-dir", str(tmp_path), "-c", CHANGES])
    marked = [n for n, line in enumerate(CHANGES.splitlines(), 1) if line.endswith("# refused")]
    assert list(map(int, re.findall(r"<string>:(\d+): error", report))) == marked, report


@pytest.mark.parametrize(
    ("changes", "struct"), [(TableChanges, Table), (SeatChanges, Seat), (DraftChanges, Draft)]
)
def test_each_change_has_the_type_of_its_field(changes, struct):
    assert get_type_hints(changes).items() <= get_type_hints(struct).items()
