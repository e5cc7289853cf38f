"""Two costs over θ₀ and θ₁, with paths of descent on them, as maps or in 3-D."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

import numpy as np

import core
from board import (
    Axis,
    Chart,
    Chart3D,
    Handle,
    Text,
    Trace,
    dots,
    labels,
    lifted,
    line,
    named,
    surface,
)
from core import Matrix, _

from ..common.training import CostMap
from .valleys import LOG_LOSS, SQUARED, descend, minima, reached

X = np.array([-1.5, -0.5, 0, 0.5, 1, 7])
Y = np.array([0, 1, 0, 1, 1, 0])
X1 = core.with_ones(X[:, None])
THETA0, THETA1 = Axis("θ₀", -2.5, 3), Axis("θ₁", -1.2, 3, gutter=52)
STEPS = 100
ARRIVED = 0.1
# Spread round the edge, in an order that keeps any first few of them apart.
OTHER_STARTS = (
    (-2, -0.8),
    (2, 2.3),
    (2.5, -0.6),
    (-1.5, 2.6),
    (-2.1, 0.2),
    (2.6, 1.3),
    (0.5, -1),
    (0.5, 2.8),
)
# The colour and dash of a path, by the minimum that it ends in.
STROKES = {0: ("accent", "solid"), 1: ("bad", "dash"), None: ("muted", "dot")}


@dataclass(frozen=True, eq=False)
class Terrain:
    """A cost, the learning rate that suits it, and a guess at each of its minima."""

    title: Text
    J: core.Objective
    alpha: float
    guesses: Sequence[tuple[float, float]]

    @cached_property
    def map(self) -> CostMap:
        return CostMap(self.J, THETA0, THETA1)

    @cached_property
    def minima(self) -> Matrix:
        return minima(self.J, self.guesses)

    @cached_property
    def lowest_costs(self) -> list[float]:
        return [self.J.cost(theta) for theta in self.minima]

    @cached_property
    def names(self) -> list[Text]:
        if len(self.minima) == 1:
            return [_("the only minimum")]
        return [_("lowest minimum"), _("higher minimum")]

    @cached_property
    def _rings(self) -> Trace:
        """The map's contours, laid on the sheet to show its shape."""
        flat = self.map.contours
        at = np.column_stack([flat["x"], flat["y"]])
        return lifted(
            line(at[:, 0], at[:, 1], "cost", width=1), self.J.costs(np.nan_to_num(at)) + self._lift
        )

    @cached_property
    def _lift(self) -> float:
        """Lines ride just above the sheet, which would otherwise hide half of each."""
        return 0.012 * float(np.ptp(self.map.costs))

    def bottom(self, run: core.Run, step: int = STEPS) -> int | None:
        """The minimum that a run has reached by this step, if any."""
        return reached(run.path[: step + 1][-1], self.minima, ARRIVED)

    def _trails(self, runs: Sequence[core.Run], step: int) -> list[tuple[Trace, Matrix]]:
        """Each mark with its rows of θ₀, θ₁ and J. The first run is the learner's."""
        own, *others = paths = [np.column_stack([run.path, run.costs])[: step + 1] for run in runs]
        ends = [self.bottom(run) for run in runs[1:]]
        gap = np.full((1, 3), np.nan)
        trails = []
        for bottom, (color, dash) in STROKES.items():
            alike = [path for path, end in zip(others, ends, strict=True) if end == bottom]
            rows = np.concatenate([gap, *(part for path in alike for part in (path, gap))])
            trails.append((line(rows[:, 0], rows[:, 1], color, width=2.5, dash=dash), rows))
        starts, now = (np.array([path[i] for path in paths]) for i in (0, -1))
        return [
            *trails,
            (dots(starts[:, 0], starts[:, 1], "muted", size=9, hollow=True), starts),
            (dots(now[1:, 0], now[1:, 1], "ink", size=10), now[1:]),
            (line(own[:, 0], own[:, 1], "model", width=4), own),
            (dots(own[-1:, 0], own[-1:, 1], "model", size=15), own[-1:]),
        ]

    def flat(self, runs: Sequence[core.Run], step: int) -> Chart:
        theta0, theta1 = self.minima.T
        marks = [
            *named("contours", self.map.contours),
            *named("paths", *(mark for mark, _rows in self._trails(runs, step))),
            *named(
                "minima",
                dots(theta0, theta1, symbol="star", size=24, hollow=True),
                labels(theta0, theta1 - 0.17, self.names, side="bottom center"),
            ),
        ]
        at = float(runs[0].path[0, 0]), float(runs[0].path[0, 1])
        start = Handle(_("The start"), at, x="theta0", y="theta1", color="model", follows=True)
        return Chart(self.title, THETA0, THETA1, marks, field=self.map.field, handles=[start])

    def solid(self, runs: Sequence[core.Run], step: int) -> Chart:
        costs, grid = self.map.costs, self.map.grid
        height = Axis("J", 0.9 * costs.min(), 1.05 * costs.max())
        marks = [
            surface(grid.x, grid.y, costs, ["cost", "grid", "grid"], opacity=0.85),
            *named("contours", self._rings),
            *(lifted(mark, rows[:, 2] + self._lift) for mark, rows in self._trails(runs, step)),
        ]
        return Chart3D(self.title, THETA0, THETA1, marks, z=height, eye=(1.55, 0.15, 1.58))


@cache
def terrains() -> tuple[Terrain, Terrain]:
    return (
        Terrain(SQUARED, core.sigmoid_squared_objective(X1, Y), 3, [(0.2, -0.2), (0.6, 1.5)]),
        Terrain(LOG_LOSS, core.logistic_objective(X1, Y), 0.6, [(0.0, 0.0)]),
    )


@lru_cache(maxsize=64)
def run_from(terrain: Terrain, start: tuple[float, float]) -> core.Run:
    return descend(terrain.J, start, terrain.alpha, STEPS)
