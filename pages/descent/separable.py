"""Classes that a line splits perfectly: a convex cost with no minimum, until λ gives it one."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

import core
from board import (
    Axis,
    Chart,
    Formula,
    Frame,
    Layout,
    Points,
    Readout,
    Scene,
    State,
    dots,
    fixed,
    guide,
    labels,
    line,
    named,
    number,
)
from core import Labels, Matrix, Run, Stop, Vector, _

from ..common.controls import lambda_slider, step_slider
from ..common.plane import Drawn, Plane, editable, edited, mistakes, points
from ..common.readouts import accuracy_readout, cost_readout, ending_readout
from ..common.training import cost_terms
from . import separable_words as words
from .maps import holding
from .separable_points import APART

MOST_STEPS = 200
# Fine enough that a converged ‖θ‖ reads the same as the best one.
TOLERANCE = 1e-6
PLANE = Plane.square(3, size=48)
STEP = Axis(_("Step"), -4, MOST_STEPS + 4)
LENGTHS = [
    Axis("‖θ‖", 0, top, ticks={tick: number(tick) for tick in (0, 0.4 * top, 0.8 * top)})
    for top in (10, 25, 100, 1e3, 1e4, 1e6, 1e9)
]
COST = Axis("J", -0.05, 0.8, ticks={0: "0", 0.3: "0.3", 0.6: "0.6"})
# Closer together near 0, where J bends most.
SHARES = np.linspace(0, 1, 50) ** 2


def examples(drawn: Drawn | None) -> tuple[Matrix, Labels]:
    return edited(APART if drawn is None else drawn, np.empty((0, 2)), np.empty(0, np.intp))


@dataclass(frozen=True)
class Descent:
    """A run from θ = 0, and the best θ if there is one."""

    J: core.Objective
    run: Run
    best: Vector | None


@lru_cache(maxsize=256)
def descend(drawn: Drawn | None, lam: float) -> Descent:
    X, y = examples(drawn)
    start = np.zeros(3)
    if not len(y):
        # With no examples, J is taken to be a coin toss's cost for every θ.
        level = core.Objective(lambda theta: float(np.log(2)), np.zeros_like, np.diag)
        return Descent(level, Run(start[None], np.log([2.0]), Stop.NO_MINIMUM), None)
    J = core.logistic_objective(core.with_ones(X), y, lam)
    # J curves most at θ = 0, so with this α every step lowers it, wherever the points are.
    alpha = 1 / core.largest_curvature(J, start)
    run = core.run(J, core.gradient_descent(J, start, alpha), MOST_STEPS, TOLERANCE)
    if run.stop is Stop.NO_MINIMUM:
        return Descent(J, run, None)
    # Points in one line have many best θ, so a run that has found one keeps it.
    best = run.theta if run.stop is Stop.CONVERGED else core.fit_logistic(X, y, lam).theta
    return Descent(J, run, best)


def _length_chart(lengths: Vector, now: int, best: Vector | None, axis: Axis) -> Chart:
    steps = np.arange(len(lengths))
    goal = [] if best is None else [float(np.linalg.norm(best))]
    marks = [
        guide([0, MOST_STEPS] * len(goal), goal * 2),
        labels([MOST_STEPS] * len(goal), goal, [_("best θ")] * len(goal), side="top left"),
        *named(
            "length",
            line(steps[: now + 1], lengths[: now + 1], "model"),
            dots(now, lengths[now], "model"),
        ),
    ]
    return Chart(_("The length of θ at each step"), STEP, axis, marks)


def _ray_chart(descent: Descent, now: int, reach: float) -> Chart:
    # θ = 0 has no direction, so the start borrows that of the first step.
    towards = descent.run.path[min(max(now, 1), descent.run.steps)]
    direction = towards / np.linalg.norm(towards) if towards.any() else np.array([0.0, 1.0, 0.0])
    marks = [
        line(reach * SHARES, descent.J.costs(np.outer(reach * SHARES, direction)), "cost"),
        dots(np.linalg.norm(descent.run.path[now]), descent.run.costs[now], "cost"),
    ]
    ray = Axis(_("Length ‖θ‖"), -0.015 * reach, reach)
    return Chart(_("J, if this θ is stretched or shrunk"), ray, COST, named("stretched", *marks))


def draw(state: State) -> Frame:
    (X, y), lam = examples(state["points"]), state["lambda"]
    descent = descend(state["points"], lam)
    run, now = descent.run, min(state["step"], descent.run.steps)
    theta, lengths = run.path[now], np.linalg.norm(run.path, axis=1)
    z = theta[0] + X @ theta[1:]
    predicted = (z >= 0).astype(np.intp)
    verdict = words.verdict(run, descent.best, y, lam, bool(np.all((2 * y - 1) * z > 1e-9)), now)
    loss = cost = float(run.costs[now])
    if len(y):
        X1, targets = core.with_ones(X), y.astype(float)
        loss, cost = core.cost(theta, X1, targets), core.cost(theta, X1, targets, lam)
    goal = 0 if descent.best is None else float(np.linalg.norm(descent.best))
    # The label of the best θ needs room above its line.
    axis = holding(max(lengths.max(), 1.2 * goal), LENGTHS)
    Z = PLANE.scores(theta)
    marks = [PLANE.boundary(Z), *points(X, y), mistakes(X, y, predicted)]
    main = PLANE.chart(_("The fit"), marks, field=PLANE.field(Z), editable=editable(X, y))
    return Frame(
        panels={
            "main": main,
            "length": _length_chart(lengths, now, descent.best, axis),
            "ray": _ray_chart(descent, now, axis.high),
        },
        verdict=verdict,
        formulas=[
            Formula(
                r"\textcolor{cost}{J} = #label + \frac{\lambda}{2m}"
                r" (\textcolor{model}{\theta_1^2} + \textcolor{model}{\theta_2^2})"
                r" = #loss + #penalty",
                core.cost,
                label=_("log loss"),
                **cost_terms(loss, cost),
            )
        ],
        readouts=[
            cost_readout(cost),
            accuracy_readout(y, predicted),
            Readout("length", "‖θ‖", float(lengths[now]), fixed(lengths[now]), "model"),
            ending_readout(run.stop if len(y) else None),
        ],
        play_until=run.steps,
        facts={"theta": theta, "best": descent.best, "goal": goal, "J": descent.J},
    )


SCENE = Scene(
    id="separable",
    controls=[
        lambda_slider(0, 0.001, 100),
        step_slider(MOST_STEPS, MOST_STEPS, play=30),
        Points("points", _("Training points"), reach=PLANE.x.high),
    ],
    draw=draw,
    layout=Layout("main length / main ray"),
    optional=True,
    **words.WORDS,
)
