"""A step of regularised gradient descent, in two moves: a shrink, then the plain step."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

import core
import data
from board import (
    MORE,
    Axis,
    Chart,
    Choice,
    Formula,
    Frame,
    Readout,
    Scene,
    State,
    Text,
    Toggle,
    Trace,
    arrow,
    dots,
    fixed,
    guide,
    labels,
    named,
    number,
    segments,
)
from core import Matrix, Vector, _

from ..common.controls import alpha_slider, lambda_slider, step_slider
from ..common.houses import spread_houses
from ..common.sums import digits_for, places_for, trimmed
from ..common.training import CostMap
from . import shrink_words as words

M, STEPS = 20, 20
START = np.array([-2.0, 3.0])
THETA0, THETA1 = Axis(_("Intercept θ₀"), -3, 5), Axis(_("Weight θ₁"), -4.2, 4.6)
ALPHA, LAMBDA = alpha_slider(0.3, low=0.03, high=10), lambda_slider(20, low=1, high=300)
# Beyond this a path has long left the chart.
FAR = 2000
# From here on, a sum's numbers are written in significant digits.
HUGE = 1e4
# Rounding at this decimal keeps float error from tipping 1 − 0.2 × 100/20 below 0.
EXACT = 12


@dataclass(frozen=True, eq=False)
class Problem:
    X: Matrix
    y: Vector
    objective: Callable[..., core.Objective]
    fit: Callable[..., core.Fit]
    g: Callable[..., Vector]

    def path(self, alpha: float, lam: float) -> Matrix:
        X1, thetas = core.with_ones(self.X), [START]
        for _step in range(STEPS + 1):
            thetas.append(core.shrink_and_step(thetas[-1], X1, self.y, alpha, lam, self.g))
        return np.array(thetas)

    def J(self, lam: float) -> core.Objective:
        return self.objective(core.with_ones(self.X), self.y, lam)

    def minimum(self, lam: float) -> tuple[Vector, float]:
        """The best θ, and the largest curvature of J there."""
        best = self.fit(self.X, self.y, lam).theta
        return best, core.largest_curvature(self.J(lam), best)


def _standardised(x: Vector) -> Matrix:
    return core.fit_standardizer(x[:, None]).transform(x[:, None])


@cache
def problem(model: str) -> Problem:
    if model == "linear":
        size, price = spread_houses(M, 1)
        return Problem(
            _standardised(size), price, core.linear_objective, core.fit_linear, np.asarray
        )
    tumours, shares = data.tumours(), np.linspace(0.05, 0.95, M // 2)
    radii = [np.quantile(tumours.X[tumours.y == k, 0], shares, method="nearest") for k in (0, 1)]
    X, y = _standardised(np.concatenate(radii)), np.repeat([0.0, 1.0], M // 2)
    return Problem(X, y, core.logistic_objective, core.fit_logistic, core.sigmoid)


@lru_cache(maxsize=16)
def _landscape(model: str, lam: float) -> tuple[CostMap, Vector, float]:
    return CostMap(problem(model).J(lam), THETA0, THETA1, size=36), *problem(model).minimum(lam)


def _path_chart(costs: CostMap, best: Vector, path: Matrix, factor: float, step: int) -> Chart:
    shown = path[np.logical_and.accumulate(np.abs(path).max(axis=1) < FAR)]
    before, after = shown[:-1], shown[1:]
    shrunk = before * [1, factor]
    now = slice(step, step + 1)
    inside = all(a.low <= at <= a.high for a, at in zip((THETA0, THETA1), path[step], strict=True))
    lost = "" if inside else _("Step {step} starts off the chart", step=step)
    marks = [
        *named("zero", guide(THETA0.span, [0, 0])),
        *named(
            "shrink",
            segments(before[:, 0], before[:, 1], shrunk[:, 0], shrunk[:, 1], "model/0.55", width=2),
        ),
        segments(shrunk[:, 0], shrunk[:, 1], after[:, 0], after[:, 1], "ink/0.45", width=2),
        dots(best[0], best[1], "cost", symbol="star", size=17, name=_("minimum")),
        *named("shrink", _move(before[now], shrunk[now], "model", _("shrink"))),
        _move(shrunk[now], after[now], "ink", _("plain step")),
        dots(*before[now].T),
        labels(THETA0.low + 0.1, THETA1.low + 0.2, lost, "bad", side="top right"),
    ]
    return costs.chart(_("Descent on J"), marks)


def _move(start: Matrix, end: Matrix, color: str, name: Text) -> Trace:
    """The arrow keeps its two points even with no move to show."""
    x, y = np.vstack([start, end]).T if np.any(start != end) else np.full((2, 2), np.nan)
    return arrow(x, y, color, width=4, name=name)


def _sides(*limits: float) -> Callable[[float], list[float]]:
    """Rounding must not carry a number to a limit, or over it."""
    return lambda value: [np.sign(value - limit) for limit in limits]


def _update(theta: float, factor: float, plain: float, least: int = 2) -> dict[str, str]:
    """The numbers of θ × factor + plain = next, with the digits that make it work out."""
    terms = theta, factor, plain
    if max(abs(theta * factor), abs(theta), abs(plain)) < HUGE:
        places = places_for(lambda t, f, p: fixed(t * f + p), *terms, least=least)
        texts = [trimmed(fixed(term, places)) for term in terms]
        result = fixed(theta * factor + plain)
    else:
        digits = digits_for(lambda t, f, p: number(t * f + p), *terms)
        texts = [number(float(f"{term:.{digits}g}"), digits) for term in terms]
        result = number(theta * factor + plain)
    start, times, step = texts
    return {
        "theta": start,
        "factor": f"({times})" if factor < 0 else times,
        "plain": f"− {step[1:]}" if step.startswith("−") else f"+ {step}",
        "next": result,
    }


def _rules(theta: Vector, factor: float, plain: Vector, places: int) -> list[Formula]:
    (theta0, theta1), (plain0, plain1) = theta.tolist(), plain.tolist()
    intercept = _update(theta0, 1, plain0)
    del intercept["factor"]
    # At their full height, two lines of fractions and sums are too tall in Firefox.
    return [
        Formula(
            r"\theta_1 := \theta_1 \textcolor{model}{(1 - \alpha\lambda / m)}"
            r" - \tfrac{\alpha}{m} {\textstyle\sum_{i=1}^{m}} (h^{(i)} - y^{(i)})\,x^{(i)}"
            r" = #theta \times \textcolor{model}{#factor} \; #plain = #next",
            core.shrink_and_step,
            **_update(theta1, factor, plain1, places),
        ),
        Formula(
            r"\theta_0 := \theta_0 - \tfrac{\alpha}{m} {\textstyle\sum_{i=1}^{m}}"
            r" (h^{(i)} - y^{(i)}) = #theta \; #plain = #next",
            core.shrink_and_step,
            **intercept,
        ),
    ]


def draw(state: State) -> Frame:
    model, alpha, lam, step = state["model"], state["alpha"], state["lambda"], state["step"]
    costs, best, curvature = _landscape(model, lam)
    path = problem(model).path(alpha, lam)
    factor, theta = round(core.shrink_factor(alpha, lam, M), EXACT), path[step]
    plain = -alpha * problem(model).J(0).gradient(theta)
    stability = round(alpha * curvature, EXACT)
    places = places_for(_sides(-1, 0, 1), factor)
    shown_factor = fixed(factor, places)
    shown_stability = number(stability, digits_for(_sides(2), stability))
    alarm = "bad" if stability >= 2 else None
    return Frame(
        panels={"main": _path_chart(costs, best, path, factor, step)},
        verdict=words.verdict(factor, stability, shown_factor, shown_stability),
        formulas=_rules(theta, factor, plain, places) if state["rule"] else [],
        readouts=[
            Readout("factor", _("Factor"), factor, shown_factor, "model"),
            Readout("weight", _("Weight θ₁"), float(theta[1]), number(float(theta[1]))),
            Readout("stability", _("α × curvature"), stability, shown_stability, alarm),
        ],
        facts={"path": path, "theta": theta, "plain": plain, "best": best},
    )


SCENE = Scene(
    id="shrink",
    controls=[
        LAMBDA,
        ALPHA,
        step_slider(0, STEPS, play=2),
        Choice(
            "model",
            _("Model"),
            {"linear": _("linear"), "logistic": _("logistic")},
            default="linear",
        ),
        Toggle("rule", _("Show the rule"), default=True, group=MORE),
    ],
    draw=draw,
    tour_only="weight",
    credit=_("Linear: generated house prices. Logistic: {tumours}", tumours=data.tumours().credit),
    **words.WORDS,
)
