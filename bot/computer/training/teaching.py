"""Teaches the three networks together, since each learns from the others' values."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bot.computer.training.lessons import NONE, Floats, Lessons
from bot.computer.training.pupil import Pupil

BATCH = 768
FRESH = 400  # batches, after which what each step was worth is worked out again


class Method(NamedTuple):
    """The tuples have a number for each moment."""

    rate: float = 0.02
    decays: tuple[float, ...] = (0.02, 0.06, 0.06)
    traces: tuple[float, ...] = (0.2, 0.5, 0)
    twins: float = 1  # what an error in the gap between twins counts, beside one in either


def values(pupils: Sequence[Pupil], lessons: Lessons) -> Floats:
    found = np.zeros(len(lessons.moment))
    for moment, pupil in enumerate(pupils):
        rows = lessons.moment == moment
        found[rows] = pupil.values(lessons.features[rows])
    return found


def teach(
    pupils: Sequence[Pupil],
    lessons: Lessons,
    batches: int,
    method: Method,
    rng: np.random.RandomState,
) -> None:
    finished = np.flatnonzero(lessons.finished)
    for batch in range(batches):
        if batch % FRESH == 0:
            worth = lessons.worth(values(pupils, lessons), method.traces)
        rows = finished[rng.randint(len(finished), size=BATCH, dtype=np.int64)]
        paired = np.flatnonzero(lessons.fellow[rows] != NONE)
        rows = np.concatenate([rows, lessons.fellow[rows[paired]]])
        errors = worth[rows]
        places = [np.flatnonzero(lessons.moment[rows] == moment) for moment in range(len(pupils))]
        for pupil, own in zip(pupils, places, strict=True):
            errors[own] -= pupil.guess(lessons.features[rows[own]])
        # The luck that twins share is in both errors, and not in their difference.
        gaps = method.twins * (errors[paired] - errors[BATCH:])
        errors[paired] += gaps
        errors[BATCH:] = -gaps
        for pupil, own, decay in zip(pupils, places, method.decays, strict=True):
            pupil.correct(errors[own], method.rate, decay)
