"""Charts of a cost: its map over two parameters, its fall step by step, and its change with λ."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

import core
from board import (
    Axis,
    Chart,
    Field,
    Grid,
    Text,
    Trace,
    dots,
    fixed,
    guide,
    labels,
    line,
    named,
    number,
    regions,
)
from core import Matrix, Vector, _

from .sums import places_for

HELD_OUT = _("held-out")


@dataclass(frozen=True, eq=False)
class CostMap:
    """J over two parameters, darker where it is lower. Cache it by what J depends on."""

    J: core.Objective
    x: Axis
    y: Axis
    size: int = 60

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.x.span, self.y.span, self.size)

    @cached_property
    def costs(self) -> Matrix:
        return self.grid.square(self.J.costs(self.grid.nodes))

    @cached_property
    def contours(self) -> Trace:
        # Levels by the area they enclose give evenly spaced rings, whatever the shape of J.
        levels = np.unique(np.quantile(self.costs, np.linspace(0.07, 0.95, 10) ** 2))
        return line(*self.grid.contours(self.costs, levels.tolist()), "cost/0.55", width=1.5)

    @cached_property
    def field(self) -> Field:
        rank = np.searchsorted(np.sort(self.costs, axis=None), self.costs) / self.costs.size
        return regions(self.grid, 0, 0.8 * (1 - np.sqrt(rank)), ["cost"])

    def chart(self, title: Text, marks: Sequence[Trace], **more: Any) -> Chart:
        return Chart(title, self.x, self.y, [self.contours, *marks], field=self.field, **more)


def cost_per_step(
    title: Text, costs: Vector, step: int, most_steps: int, y: Axis, marks: Sequence[Trace] = ()
) -> Chart:
    """J up to the step on show, with the steps still to come faint."""
    steps = np.arange(len(costs))
    now = min(step, len(costs) - 1)
    trail = [
        line(steps, costs, "cost/0.3", width=2),
        line(steps[: now + 1], costs[: now + 1], "cost"),
        dots(now, costs[now], "cost"),
    ]
    return Chart(title, Axis(_("Step"), -0.02 * most_steps, 1.02 * most_steps), y, [*marks, *trail])


@dataclass(frozen=True)
class Validation:
    """Losses without their penalty, for each of some positive λ."""

    lams: Vector
    training: Vector
    held_out: Vector

    @property
    def best_lam(self) -> float:
        return float(self.lams[self.held_out.argmin()])

    @property
    def best_loss(self) -> float:
        return float(self.held_out.min())


def cost_terms(loss: float, cost: float) -> dict[str, str]:
    """A formula's `loss` and `penalty`, which add up to the cost as its readout shows it."""
    penalty = cost - loss
    places = places_for(lambda *terms: fixed(sum(terms), 3), loss, penalty, least=3)
    return {"loss": fixed(loss, places), "penalty": fixed(penalty, places)}


def lambda_axis(low: float = 1e-6, high: float = 1e4) -> Axis:
    return Axis(_("Penalty λ (log scale)"), low / 2, high * 2, log=True)


def loss_marks(
    name: str,
    grid: ArrayLike,
    curves: Sequence[ArrayLike],
    here: Vector,
    now: Sequence[float],
    unseen: Text = HELD_OUT,
) -> list[Trace]:
    """The training and held-out curves, under `name`, and a dot on each at `here`, if anywhere."""
    training, held_out = (np.full(len(here), loss) for loss in now)
    return [
        *named(name, line(grid, curves[0], "cost", dash="dash"), line(grid, curves[1], "heldout")),
        # The dots carry the legend, since a task may conceal the curves.
        dots(here, training, "cost", name=_("training")),
        dots(here, held_out, "heldout", symbol="diamond", name=unseen),
    ]


def validation_chart(
    curve: Validation | None,
    lam: float,
    now: Sequence[float],
    x: Axis,
    y: Axis,
    *,
    label_below: bool = False,
    starred: bool = True,
    unseen: Text = HELD_OUT,
) -> Chart:
    """Both losses against λ, with a star at the lowest. A curve of None is still being computed.

    now: the training and held-out loss at `lam`, which is marked only if it is on the axis
    """
    nothing = np.empty(0)
    lams, *curves = vars(curve).values() if curve else (nothing,) * 3
    here = np.array([lam]) if x.low <= lam <= x.high else nothing
    best, lowest, inward = nothing, nothing, "center"
    if curve and starred:
        best, lowest = np.array([curve.best_lam]), np.array([curve.best_loss])
        share = np.log(curve.best_lam / x.low) / np.log(x.high / x.low)
        inward = "right" if share < 0.3 else "left" if share > 0.7 else "center"
    label = labels(
        best,
        lowest * (y.high / y.low) ** (-0.13 if label_below else 0.16),
        [_("lowest at λ ≈ {lam}", lam=number(value, 2)) for value in best.tolist()],
        "heldout",
        side=f"{'bottom' if label_below else 'top'} {inward}",
    )
    marks = [
        guide(np.repeat(here, 2), np.tile(y.span, len(here))),
        *loss_marks("by_lambda", lams, curves, here, now, unseen),
        *named("star", dots(best, lowest, "heldout", symbol="star", size=16), label),
    ]
    return Chart(_("Loss against λ"), x, y, marks, pending=curve is None)
