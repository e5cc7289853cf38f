"""Squared error through a sigmoid is not convex, and descent can stick in it."""

from functools import cache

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
    Layout,
    Panel,
    Readout,
    Scene,
    Slider,
    State,
    Toggle,
    Trace,
    fixed,
    line,
    named,
    number,
)
from core import _

from ..common.controls import alpha_slider
from ..common.curve import label_rows, probability_axis, sigmoid_curve
from ..common.readouts import cost_readout
from . import convexity_words as words
from .profiles import HIGH, LOW, Profile, examples, profiles
from .valleys import cost_formulas, reached

FEATURES = {"outlier": Axis("x", -3, 11), "plain": Axis("x", -3, 3), "tumours": Axis("x", -8, 15)}
PREDICTION = probability_axis("h")
WITH_LINE = Layout("fit main log line", widths=(0.9, 1.25, 1, 1))
ARRIVED = 0.05


def _ending(profile: Profile, run: core.Run, alpha: float) -> str:
    bottom = reached(run.theta, profile.minima, ARRIVED)
    # Past a minimum's limit on α, a path can be near it, but only in passing.
    passing = bottom is not None and alpha * profile.curvature(run.theta[0]) > 2 * profile.sharpest
    if run.blew_up or run.bouncing or (passing and run.stop is not core.Stop.CONVERGED):
        return "overshoots"
    if bottom is not None:
        return "stuck" if bottom else "lowest" if len(profile.minima) > 1 else "only"
    return "moving" if profile.axes[0].low <= run.theta[0] <= HIGH else "thrown off"


def _rise_above_chord(profile: Profile, a: float, b: float) -> float:
    _thetas, costs, chord = profile.chord(a, b)
    return round(float((costs - chord).max()), 3)


@cache
def _rows(name: str) -> list[Trace]:
    return named("examples", *label_rows(*examples(name), (None, None)))


def _fit_chart(name: str, start: float, runs: dict[str, core.Run]) -> Chart:
    x = FEATURES[name]
    squared, log = (np.array([0.0, runs[key].theta[0]]) for key in ("main", "log"))
    marks = [
        *_rows(name),
        *named("guess", sigmoid_curve(np.array([0.0, start]), x, name=_("your h"))),
        *named(
            "squared-fit",
            sigmoid_curve(squared, x, "rival", dash="dash", name=_("h from squared error")),
        ),
        *named("log-fit", sigmoid_curve(log, x, "cost", name=_("h from log loss"))),
    ]
    if "line" in runs:
        heights = runs["line"].theta[0] * np.array(x.span)
        marks += [line(x.span, heights, "muted", dash="dot", name=_("line"))]
    return Chart(_("The fits reached"), x, PREDICTION, marks)


def _curvature_formulas(squared: float, log: float) -> list[Formula]:
    return [
        Formula(
            r"#label \;\; J″ = \tfrac{1}{m} {\textstyle\sum}\, x^2 h (1 - h)"
            r" (2h - 3h^2 - y + 2hy) = #value",
            core.sigmoid_squared_error_curvature,
            label=_("squared error:"),
            value=number(squared, 2),
        ),
        Formula(
            r"#label \;\; J″ = \tfrac{1}{m} {\textstyle\sum}\, x^2 h (1 - h) = #value \ge 0",
            core.log_loss_curvature,
            label=_("log loss:"),
            value=number(log, 2),
        ),
    ]


def draw(state: State) -> Frame:
    name, start, alpha, a, b = (state[key] for key in ("data", "theta1", "alpha", "a", "b"))
    linear, squared, log = profiles(name, state["curvature"])
    shown = {"main": squared, "log": log} | ({"line": linear} if state["line"] else {})
    runs = {key: profile.descend(start, alpha) for key, profile in shown.items()}
    endings = {key: _ending(shown[key], run, alpha) for key, run in runs.items()}
    panels: dict[str, Panel] = {"fit": _fit_chart(name, start, runs)}
    panels |= {key: shown[key].chart(run, a, b) for key, run in runs.items()}
    x, labels = examples(name)
    X, y = x[:, None], labels.astype(float)
    cost = core.sigmoid_squared_cost(runs["main"].theta, X, y)
    guess, rise = core.cost(np.array([start]), X, y), _rise_above_chord(squared, a, b)
    return Frame(
        panels=panels,
        layout=WITH_LINE if state["line"] else None,
        verdict=words.verdict(endings, squared, runs["main"]),
        formulas=_curvature_formulas(squared.curvature(start), log.curvature(start))
        if state["curvature"]
        else cost_formulas(cost, core.cost(runs["log"].theta, X, y)),
        readouts=[
            cost_readout(cost),
            Readout("rise", _("Above chord"), rise, fixed(rise, 3), "bad" if rise else None),
            Readout("guess", _("Cost J"), guess, fixed(guess, 3), "cost"),
        ],
        facts={"runs": runs, "endings": endings, "minima": squared.minima[:, 0]},
    )


SCENE = Scene(
    id="convexity",
    controls=[
        Slider("theta1", _("Start θ₁"), LOW, HIGH, default=-0.8, color="model"),
        Choice(
            "data",
            _("Data"),
            {
                "outlier": _("with an outlier"),
                "plain": _("no outlier"),
                "tumours": _("real tumours"),
            },
            default="outlier",
        ),
        alpha_slider(0.7, low=0.05, high=20),
        Slider("a", _("Chord from"), LOW, HIGH, default=0.1, color="ink", group=MORE),
        Slider("b", _("Chord to"), LOW, HIGH, default=1.1, color="ink", group=MORE),
        Toggle("curvature", _("Show the curvature J″"), group=MORE),
        Toggle("line", _("Add linear regression"), group=MORE),
    ],
    draw=draw,
    layout=Layout("fit main log", widths=(1.1, 1.3, 1)),
    tour_only="guess",
    credit=data.tumours().credit,
    **words.WORDS,
)
