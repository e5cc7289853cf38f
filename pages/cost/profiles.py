"""Three costs of a single weight, with their second derivatives to draw beneath them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

import core
import data
from board import (
    Axis,
    Chart,
    Handle,
    Text,
    Trace,
    area,
    dots,
    labels,
    line,
    named,
    number,
    segments,
)
from core import Labels, Matrix, Vector, _

from .valleys import LOG_LOSS, SQUARED, descend, minima

LOW, HIGH = -1.0, 3.5
THETAS = np.linspace(LOW, HIGH, 226)
STEPS = 100
# Later steps are too short to tell apart, and moving markers are slow to draw.
MARKED_STEPS = 25
TYPICAL_RADIUS = 14
X = np.array([-2, -1, -0.5, 1, 1.5, 2.5, 10])
Y = np.array([0, 0, 1, 1, 1, 1, 0])

# Heights in a chart, which runs from 0 to 1. J leaves room below for words, or a strip of J″.
COST_BAND, ABOVE_STRIP = (0.24, 0.96), (0.46, 0.96)
ZERO_CURVATURE, PEAK_CURVATURE = 0.12, 0.26


def examples(name: str) -> tuple[Vector, Labels]:
    if name == "tumours":
        tumours = data.tumours()
        return tumours.X[:, 0] - TYPICAL_RADIUS, tumours.y
    return (X, Y) if name == "outlier" else (X[:-1], Y[:-1])


def _round_values(low: float, high: float) -> list[float]:
    """Three to five ticks."""
    unit = 10 ** np.floor(np.log10((high - low) / 5))
    stride = next(k * unit for k in (1, 2, 5, 10) if (high - low) / (k * unit) < 5)
    return [float(k * stride) for k in range(int(np.ceil(low / stride)), int(high / stride) + 1)]


@dataclass(frozen=True, eq=False)
class Profile:
    """One cost along θ₁, with everything about its chart that no slider changes."""

    title: Text
    J: core.Objective
    has_strip: bool

    @cached_property
    def costs(self) -> Vector:
        return self.J.costs(THETAS[:, None])

    @cached_property
    def curvatures(self) -> Vector:
        return np.array([self.curvature(theta) for theta in THETAS])

    @cached_property
    def sharpest(self) -> float:
        """The largest J″, rounded as it is shown. It divides α, so that one slider suits all."""
        return float(f"{self.curvatures.max():.2g}")

    @cached_property
    def minima(self) -> Matrix:
        dips = np.diff(np.sign(np.diff(self.costs))) > 0
        return minima(self.J, THETAS[1:-1][dips, None].tolist())

    def curvature(self, theta: float) -> float:
        return float(self.J.hessian(np.array([theta]))[0, 0])

    def descend(self, start: float, alpha: float) -> core.Run:
        return descend(self.J, [start], alpha / self.sharpest, STEPS)

    def chord(self, a: float, b: float) -> tuple[Vector, Vector, Vector]:
        """θ from one end of a chord to the other, with J and the chord's height there."""
        thetas = np.linspace(a, b, 61)
        costs = np.interp(thetas, THETAS, self.costs)
        return thetas, costs, np.linspace(costs[0], costs[-1], len(thetas))

    def height(self, cost: Vector | float) -> Vector:
        share = (cost - self.costs.min()) / np.ptp(self.costs)
        low, high = ABOVE_STRIP if self.has_strip else COST_BAND
        return np.asarray(low + share * (high - low))

    @cached_property
    def axes(self) -> tuple[Axis, Axis]:
        values = _round_values(0.95 * self.costs.min(), self.costs.max())
        ticks: dict[float, Text] = {float(self.height(J)): number(J) for J in values}
        title: Text = "θ₁"
        if self.has_strip:
            ticks |= {ZERO_CURVATURE: "0", PEAK_CURVATURE: number(self.sharpest)}
            title = _("θ₁ (steps use α / {scale})", scale=self.sharpest)
        whole: dict[float, Text] = {theta: number(theta) for theta in range(-1, 4)}
        return Axis(title, LOW - 0.2, HIGH, ticks=whole), Axis(None, 0, 1, ticks=ticks, gutter=38)

    @cached_property
    def strip(self) -> list[Trace]:
        bend = self.curvatures / self.sharpest * (PEAK_CURVATURE - ZERO_CURVATURE)
        outline = np.r_[LOW, THETAS, HIGH]
        upwards, downwards = (
            ZERO_CURVATURE + np.pad(part(bend, 0), 1) for part in (np.maximum, np.minimum)
        )
        trough_end = THETAS[bend < 0.2 * min(bend.min(), 0)][-1:]
        return [
            line([LOW - 1, HIGH], [0.335, 0.335], "edge", width=1),
            area(outline, upwards, "rival/0.25"),
            area(outline, downwards, "bad/0.6"),
            line(THETAS, ZERO_CURVATURE + bend, "rival"),
            labels(HIGH, 0.297, _("curvature J″"), "rival", side="middle left"),
            labels(
                trough_end, np.full(len(trough_end), 0.06), "J″ < 0", "bad", side="middle right"
            ),
        ]

    @cached_property
    def backdrop(self) -> list[Trace]:
        bottoms = self.minima[:, 0]
        depths = self.height(self.J.costs(self.minima))
        names = [_("lowest"), _("local\nminimum")] if len(bottoms) > 1 else [_("minimum")]
        return [
            *(self.strip if self.has_strip else []),
            *named(
                "curve",
                line(THETAS, self.height(self.costs), "cost", width=4),
                labels(1.5, 0.95, _("cost J"), "cost", side="middle center"),
            ),
            segments(bottoms, depths, bottoms, depths - 0.04, width=2),
            labels(bottoms, depths - 0.035, names, side="bottom center"),
        ]

    def chart(self, run: core.Run, a: float, b: float) -> Chart:
        thetas, costs, chord = self.chord(a, b)
        costs, chord = self.height(costs), self.height(chord)
        path, heights = run.path[:, 0], self.height(run.costs)
        excess = np.r_[np.maximum(costs, chord), chord[::-1]]
        chord_name = _("chord") if self.title == SQUARED else None
        marks = [
            *named("chord", area(np.r_[thetas, thetas[::-1]], excess, "bad/0.45")),
            *self.backdrop,
            *named(
                "chord",
                line([a, b], chord[[0, -1]], width=2, name=chord_name),
                dots([a, b], chord[[0, -1]], symbol="square", size=8),
            ),
            *named(
                "ball",
                line(path, heights, "model/0.6", width=2),
                dots(path[:MARKED_STEPS], heights[:MARKED_STEPS], "model", size=8),
                dots(path[-1], heights[-1], "model", size=16),
            ),
        ]
        start = Handle(_("The start"), (path[0], float(heights[0])), x="theta1", color="model")
        return Chart(self.title, *self.axes, marks, handles=[start])


@cache
def profiles(name: str, has_strip: bool = False) -> tuple[Profile, Profile, Profile]:
    x, y = examples(name)

    def profile(title: Text, objective: Callable[..., core.Objective]) -> Profile:
        return Profile(title, objective(x[:, None], y, intercept=False), has_strip)

    return (
        profile(_("Line + squared error"), core.linear_objective),
        profile(SQUARED, core.sigmoid_squared_objective),
        profile(LOG_LOSS, core.logistic_objective),
    )
