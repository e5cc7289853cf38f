"""Each racer's record up to the step on show."""

from dataclasses import dataclass

import numpy as np

import core
from core import Vector
from solvers import OPTIMISERS, Racer

from .endings import ending
from .maps import Valley

DESCENT = OPTIMISERS[0]
# Rounding in J hides any smaller gap.
SMALLEST_GAP = 1e-16


@dataclass(frozen=True)
class Standing:
    path: core.Matrix
    gaps: Vector
    evaluations: core.Indices
    spent: tuple[int, ...]
    status: str

    @property
    def steps(self) -> int:
        return len(self.path) - 1


def standing(entry: Racer, ground: Valley, step: int, alpha: float | None) -> Standing:
    """`alpha` is None for an optimiser that chooses its own steps."""
    run, seen = entry.run, slice(step + 1)
    if step < run.steps:
        status = "running"
    elif alpha:
        status = ending(run, ground, alpha)
    else:
        status = "stopped_early" if run.gave_up else str(run.stop)
    spent = entry.evaluations[step].tolist() if status == "running" else entry.total
    gaps = np.maximum(run.costs[seen] - ground.lowest, SMALLEST_GAP)
    return Standing(run.path[seen], gaps, entry.evaluations[seen].sum(axis=1), tuple(spent), status)
