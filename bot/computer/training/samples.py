"""Trajectories as arrays, with a row for each step, and each step's target value."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from bot.computer.network import Moment
from bot.computer.training.self_play import Trajectory

Floats = NDArray[np.float64]
Rows = NDArray[np.int64]

MOMENTS: tuple[Moment, ...] = get_args(Moment)
NONE = -1  # in the place of a row
_STEPS_BACK = 8  # beyond these, a trace leaves too little to matter


class Samples(NamedTuple):
    features: NDArray[np.uint8]  # padded with zeros to one width
    moment: Rows  # its place in MOMENTS
    ahead: Floats
    lead: Floats  # at the end of the hand; NaN if the trajectory breaks off
    following: Rows  # the trajectory's next step
    paired_row: Rows  # for a rollout's step, the same step of the hand as first played

    @property
    def finished(self) -> NDArray[np.bool_]:
        """Whether anything is known of what came after each step."""
        finished: NDArray[np.bool_] = (self.following != NONE) | ~np.isnan(self.lead)
        return finished

    def worth(self, values: Floats, traces: Sequence[float]) -> Floats:
        """What each step gained from then on, given the networks' values (temporal differences).

        A step is worth what the next was expected to be, and a share of the surprise that came
        after: its moment's trace. The last step of a trajectory that breaks off brings no surprise.
        """
        expected = self.ahead + values
        leads = np.where(np.isnan(self.lead), expected, self.lead)
        rows = np.flatnonzero(self.following != NONE)
        following, trace = self.following[rows], np.array(traces)[self.moment[rows]]
        expected = expected[following]
        for _ in range(_STEPS_BACK):
            leads[rows] = expected + trace * (leads[following] - expected)
        return leads - self.ahead


def samples_of(deals: Iterable[list[Trajectory]], width: int) -> Samples:
    features = bytearray()
    rows: list[tuple[int, float, float, int, int]] = []
    for trajectories in deals:
        main_rows: dict[tuple[int, bool], int] = {}
        for kind, steps, lead in trajectories:
            for count, step in enumerate(steps, 1):
                if kind == "main":
                    main_rows[step.when] = len(rows)
                following = len(rows) + 1 if count < len(steps) else NONE
                paired_row = main_rows.get(step.when, NONE) if kind == "rollout" else NONE
                end = np.nan if lead is None else lead
                rows.append((MOMENTS.index(step.moment), step.ahead, end, following, paired_row))
                features += step.features.ljust(width, b"\0")
    columns = np.array(rows, np.float64).reshape(-1, 5).T
    moments, followings, paired_rows = columns[[0, 3, 4]].astype(np.int64)
    packed = np.frombuffer(features, np.uint8).reshape(-1, width)
    return Samples(packed, moments, columns[1], columns[2], followings, paired_rows)


def joined(parts: Sequence[Samples]) -> Samples:
    whole = Samples(*map(np.concatenate, zip(*parts, strict=True)))
    sizes = [len(part.moment) for part in parts]
    starts = np.repeat(np.cumsum([0, *sizes[:-1]]), sizes)
    for rows in (whole.following, whole.paired_row):
        rows += np.where(rows == NONE, 0, starts)
    return whole
