"""Gradient descent on the tumours, one step at a time."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache

import numpy as np

import core
from board import (
    Axis,
    Chart,
    Choice,
    Formula,
    Frame,
    Handle,
    Layout,
    Scene,
    State,
    arrow,
    dots,
    fixed,
    line,
    named,
    number,
)
from core import Run, Vector, _

from ..common.controls import alpha_slider, step_slider, theta_slider
from ..common.curve import label_rows, sigmoid_curve
from ..common.readouts import cost_readout, ending_readout
from ..common.sums import digits_for
from ..common.training import cost_per_step
from . import steps_words as words
from .endings import ending
from .maps import (
    SIZES,
    TOLERANCE,
    TUMOUR_AXES,
    TUMOURS,
    Valley,
    holding,
    log_axis,
    staircase,
    tumour_valley,
)

MOST_STEPS = 60
FOOTPRINTS = 16
M = len(TUMOURS.y)
X1, Y = np.asfortranarray(core.with_ones(SIZES)), TUMOURS.y.astype(float)
# At its true length, the gradient's arrow would hide under the ring.
MAGNIFIED = 5

SIZE = Axis(_("x = (radius − 13) / 3"), -2.5, 5.5)
HEIGHT = Axis("h", -0.3, 1.3, ticks={0: "0", 1: "1"})
ROWS = label_rows(SIZES[:, 0], TUMOURS.y, (None, None))
COSTS = {
    "logistic": [
        Axis("J", 0.24, 4, log=True, ticks={0.3: "0.3", 1: "1", 3: "3"}),
        log_axis("J", 0.2, 400, (0, 1, 2)),
        log_axis("J", 0.1, 1e6, (0, 2, 4)),
    ],
    "linear": [
        log_axis("J", 0.02, 3000, (-1, 1, 3)),
        log_axis("J", 0.01, 1e12, (0, 5, 10)),
        log_axis("J", 0.001, 1e22, (0, 10, 20)),
    ],
}
HYPOTHESES = {"logistic": r"g(X\theta)", "linear": r"X\theta"}
LINKS: dict[str, Callable[..., Vector]] = {"logistic": core.sigmoid, "linear": np.asarray}
OPTIMISERS = {
    "simultaneous": core.gradient_descent,
    "sequential": core.sequential_descent,
    "sum": core.gradient_descent,
    "replace": core.forgetful_descent,
}


def _rate(update: str, alpha: float) -> float:
    """What multiplies the gradient."""
    return alpha * M if update == "sum" else alpha


@cache
def _objective(model: str) -> core.Objective:
    # An optimiser and `run` both ask for the gradient at each θ.
    @lru_cache(maxsize=1)
    def gradient(*theta: float) -> Vector:
        return core.gradient_by_matrices(np.array(theta), X1, Y, g=LINKS[model])

    return replace(tumour_valley(model).J, gradient=lambda theta: gradient(*theta.tolist()))


@lru_cache(maxsize=256)
def descend(model: str, update: str, alpha: float, start: tuple[float, float]) -> Run:
    J = _objective(model)
    iterates = OPTIMISERS[update](J, np.array(start), _rate(update, alpha))
    return core.run(J, iterates, MOST_STEPS, TOLERANCE)


def _map_chart(valley: Valley, run: Run, now: int, usual: Run | None, gradient: Vector) -> Chart:
    """`usual` is the simultaneous run, to compare a sequential one with."""
    whole = staircase(run.path) if usual else run.path
    taken = whole[: (2 * now if usual else now) + 1]
    footprints = run.path[1 : min(now, FOOTPRINTS) + 1]
    uphill = run.path[now] + np.outer([0, MAGNIFIED], gradient)
    marks = [
        *named("ahead", line(whole[:, 0], whole[:, 1], "model/0.5", width=2)),
        *named("star", valley.star(_("lowest J"))),
        *named(
            "path",
            line(taken[:, 0], taken[:, 1], "model"),
            dots(footprints[:, 0], footprints[:, 1], "model", size=9),
            dots(run.path[now, 0], run.path[now, 1], size=14),
        ),
        *named("gradient", arrow(*uphill.T, width=4)),
    ]
    if usual:
        x, y = usual.path.T
        marks.insert(0, line(x, y, "rival", dash="dash", name=_("both at once")))
    start = Handle(_("The start"), tuple(run.path[0]), x="theta0", y="theta1", follows=True)
    return valley.map.chart(_("The path over J’s contours"), marks, handles=[start], equal=True)


def _fit_chart(model: str, theta: Vector) -> Chart:
    ends = np.array(SIZE.span)
    curve = (
        sigmoid_curve(theta, SIZE)
        if model == "logistic"
        else line(ends, theta[0] + theta[1] * ends, "model", width=4)
    )
    return Chart(_("The fit at this step"), SIZE, HEIGHT, [*ROWS, *named("curve", curve)])


def _result(value: float) -> str:
    return fixed(value) if abs(value) < 100 else number(value)


def _arithmetic(j: int, update: str, alpha: float, theta: Vector, slope: float) -> Formula:
    forgotten = update == "replace" and j == 0
    old = 0 if forgotten else float(theta[j])
    digits = digits_for(lambda old, alpha, slope: _result(old - alpha * slope), old, alpha, slope)
    terms = [number(float(f"{value:.{digits}g}"), digits) for value in (old, alpha, slope)]
    return Formula(
        rf"\theta_{j} := #old - #alpha \times #slope = #new",
        OPTIMISERS[update],
        old="" if forgotten else terms[0],
        alpha=terms[1],
        slope=f"({terms[2]})" if slope < 0 else terms[2],
        new=_result(old - alpha * slope),
    )


def _slopes(model: str, update: str, alpha: float, theta: Vector) -> list[float]:
    """What α multiplies, in the step that leaves θ."""

    def slope(j: int, at: Vector) -> float:
        return core.slope_by_loop(j, LINKS[model](X1 @ at), X1, Y) * (M if update == "sum" else 1)

    first = slope(0, theta)
    return [first, slope(1, theta - [alpha * first, 0] if update == "sequential" else theta)]


def _formulas(model: str, update: str, alpha: float, theta: Vector) -> list[Formula]:
    """The rule in both forms, then the arithmetic of the step that leaves θ."""
    rate = r"\alpha" if update == "sum" else r"\tfrac{\alpha}{m}"
    slopes = _slopes(model, update, alpha, theta)
    return [
        Formula(
            rf"\theta_j := \theta_j - {rate} {{\textstyle\sum_{{i=1}}^{{m}}}}"
            r" (\textcolor{model}{h_\theta(x^{(i)})} - y^{(i)}) \, x_j^{(i)}",
            core.slope_by_loop,
        ),
        Formula(
            rf"\theta := \theta - {rate} X^T (\textcolor{{model}}{{{HYPOTHESES[model]}}} - y)",
            core.gradient_by_matrices,
        ),
        *(_arithmetic(j, update, alpha, theta, slope) for j, slope in enumerate(slopes)),
    ]


def draw(state: State) -> Frame:
    model, update, alpha = state["model"], state["update"], state["alpha"]
    valley, start = tumour_valley(model), (state["theta0"], state["theta1"])
    run = descend(model, update, alpha, start)
    usual = descend(model, "simultaneous", alpha, start) if update == "sequential" else None
    now, rate = min(state["step"], run.steps), _rate(update, alpha)
    end = ending(run, valley, rate, update)
    gradient = _objective(model).gradient(run.path[now])
    floor = line(
        [0, MOST_STEPS], [valley.lowest] * 2, "muted", width=2, dash="dot", name=_("Lowest J")
    )
    return Frame(
        panels={
            "main": _map_chart(valley, run, now, usual, gradient),
            "fit": _fit_chart(model, run.path[now]),
            "costs": cost_per_step(
                _("Cost J at each step (log scale)"),
                run.costs,
                now,
                MOST_STEPS,
                holding(run.costs.max(), COSTS[model]),
                [floor],
            ),
        },
        verdict=words.verdict(end, update, run, valley, rate),
        formulas=_formulas(model, update, alpha, run.path[now]),
        readouts=[cost_readout(run.costs[now]), ending_readout(end)],
        play_until=run.steps,
        facts={"run": run, "theta": run.path[now], "best": valley.best, "gradient": gradient},
    )


SCENE = Scene(
    id="steps",
    controls=[
        alpha_slider(5, 0.01, 200),
        step_slider(5, MOST_STEPS, play=6),
        Choice(
            "model",
            _("Model"),
            {"logistic": _("logistic"), "linear": _("linear")},
            default="logistic",
        ),
        Choice(
            "update",
            _("Update"),
            {
                "simultaneous": _("both at once"),
                "sequential": _("θ₀ first, then θ₁"),
                "sum": _("slip: no 1/m"),
                "replace": _("slip: θ₀ replaced"),
            },
            default="simultaneous",
        ),
        theta_slider(0, *TUMOUR_AXES[0].span, default=2, shown=False),
        theta_slider(1, *TUMOUR_AXES[1].span, default=4.5, shown=False),
    ],
    draw=draw,
    layout=Layout("main fit / main costs", widths=(1.3, 1)),
    tour_only="gradient",
    credit=TUMOURS.credit,
    **words.WORDS,
)
