"""With two parameters, where descent ends on squared error depends on where it starts."""

import core
from board import (
    Axis,
    Chart,
    Choice,
    Frame,
    Layout,
    Panel,
    Readout,
    Scene,
    Slider,
    State,
    fixed,
    named,
)
from core import Vector, _

from ..common.controls import step_slider
from ..common.curve import label_rows, probability_axis, sigmoid_curve
from ..common.readouts import cost_readout, theta_readout
from . import landscape_words as words
from .maps import OTHER_STARTS, STEPS, THETA0, THETA1, X1, X, Y, run_from, terrains
from .valleys import cost_formulas

FEATURE = Axis("x", -2.5, 8)


def _fits_chart(squared: Vector, log: Vector) -> Chart:
    marks = [
        *named(
            "squared-fit",
            sigmoid_curve(squared, FEATURE, "rival", dash="dash", name=_("squared error")),
        ),
        *named("log-fit", sigmoid_curve(log, FEATURE, "cost", name=_("log loss"))),
        *label_rows(X, Y, (None, None)),
    ]
    return Chart(_("Your two fits"), FEATURE, probability_axis(None, 0.08), marks)


def draw(state: State) -> Frame:
    squared, _log = both = terrains()
    starts = [(state["theta0"], state["theta1"]), *OTHER_STARTS[: state["others"]]]
    step, flat = state["step"], state["view"] == "map"
    panels: dict[str, Panel] = {}
    bottoms, thetas = [], []
    for key, terrain in zip(("main", "log"), both, strict=True):
        runs = [run_from(terrain, start) for start in starts]
        panels[key] = terrain.flat(runs, step) if flat else terrain.solid(runs, step)
        bottoms.append([terrain.bottom(run, step) for run in runs])
        thetas.append(runs[0].path[: step + 1][-1])
    if flat:
        panels["fits"] = _fits_chart(*thetas)
    y = Y.astype(float)
    cost, log_cost = core.sigmoid_squared_cost(thetas[0], X1, y), core.cost(thetas[1], X1, y)
    return Frame(
        panels=panels,
        layout=None if flat else Layout("main log"),
        verdict=words.verdict(bottoms[0], bottoms[1], squared.lowest_costs),
        formulas=cost_formulas(cost, log_cost),
        readouts=[
            cost_readout(cost),
            theta_readout(thetas[0]),
            Readout("log_cost", _("Cost J"), log_cost, fixed(log_cost, 3), "cost"),
        ],
        facts={"squared_ends": bottoms[0], "log_ends": bottoms[1], "log_theta": thetas[1]},
    )


SCENE = Scene(
    id="landscape",
    controls=[
        Slider("theta0", _("Start θ₀"), *THETA0.span, default=-1.8, color="model"),
        Slider("theta1", _("Start θ₁"), *THETA1.span, default=1.5, color="model"),
        step_slider(STEPS, STEPS, play=15),
        Slider("others", _("Other starts"), 0, len(OTHER_STARTS), default=6, integer=True),
        Choice("view", _("View"), {"map": _("map"), "3d": _("3-D")}, default="map"),
    ],
    draw=draw,
    layout=Layout("main log fits", widths=(1.45, 1.45, 1)),
    tour_only="log_cost",
    optional=True,
    **words.WORDS,
)
