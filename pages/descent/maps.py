"""What the scenes share: a cost with its map and its true minimum, and the marks of a descent."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np

import core
import data
from board import Axis, Readout, Text, Trace, dots, number
from core import Matrix, Vector, _

from ..common.training import CostMap

# Finer than any chart here can show, and soon enough reached to count the steps by eye.
TOLERANCE = 1e-4

TUMOURS = data.tumours().select(0)
CENTRE, UNIT = 13, 3
SIZES = (TUMOURS.X - CENTRE) / UNIT


def theta_axes(first: tuple[float, float], second: tuple[float, float]) -> tuple[Axis, Axis]:
    return Axis(_("Intercept θ₀"), *first), Axis(_("Weight θ₁"), *second)


TUMOUR_AXES = theta_axes((-6, 3), (-1.5, 6))


@dataclass(frozen=True, eq=False)
class Valley:
    """A convex cost of two parameters, and the θ at its bottom."""

    map: CostMap
    best: Vector
    quadratic: bool = False

    @property
    def J(self) -> core.Objective:
        return self.map.J

    @cached_property
    def lowest(self) -> float:
        return self.J.cost(self.best)

    @cached_property
    def alpha_limit(self) -> float:
        """With a larger α, gradient descent cannot come to rest at the bottom."""
        return core.alpha_limit(self.J, self.best)

    def star(self, name: Text | None = None) -> Trace:
        return dots(self.best[0], self.best[1], "cost", symbol="star", size=19, name=name)


def logistic_valley(X: Matrix, y: core.Labels, axes: tuple[Axis, Axis], size: int = 60) -> Valley:
    J = core.logistic_objective(core.with_ones(X), y)
    return Valley(CostMap(J, *axes, size), core.fit_logistic(X, y).theta)


@cache
def tumour_valley(model: str) -> Valley:
    if model == "logistic":
        return logistic_valley(SIZES, TUMOURS.y, TUMOUR_AXES)
    J = core.linear_objective(core.with_ones(SIZES), TUMOURS.y)
    return Valley(CostMap(J, *TUMOUR_AXES), core.fit_linear(SIZES, TUMOURS.y).theta, quadratic=True)


def lowest_readout(valley: Valley) -> Readout:
    return Readout("lowest", _("Lowest J"), valley.lowest, f"{valley.lowest:.3f}", "cost")


def holding(highest: float, axes: Sequence[Axis]) -> Axis:
    """The first axis that reaches so high. With few to choose from, a drag seldom changes it."""
    return next((axis for axis in axes if highest <= axis.high), axes[-1])


def log_axis(title: Text, low: float, high: float, powers: Sequence[int], **more: Any) -> Axis:
    ticks: dict[float, Text] = {10.0**power: number(10.0**power) for power in powers}
    return Axis(title, low, high, log=True, ticks=ticks, **more)


def staircase(path: Matrix) -> Matrix:
    """The path with a corner in each step: θ₀ moves first, and then θ₁."""
    doubled = np.repeat(path, 2, axis=0)
    return np.column_stack([doubled[1:, 0], doubled[:-1, 1]])
