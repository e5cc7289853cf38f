"""Log loss makes a confident mistake expensive, and its slope is the error times the feature."""

from functools import lru_cache
from math import log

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
    Readout,
    Scene,
    Slider,
    State,
    Toggle,
    Trace,
    dots,
    fixed,
    labels,
    line,
    named,
    rings,
)
from core import Vector, _

from ..common.curve import PROBABILITY_TICKS
from ..common.sums import places_for, trimmed
from . import example_words as words

PREDICTION = Axis(_("Prediction h, the probability of y = 1"), -0.03, 1.03, ticks=PROBABILITY_TICKS)
LOSS = Axis(_("Loss ℓ"), -0.3, 5)
SLOPES = Axis(_("Slope dℓ/dθ₁"), -0.4, 3.2), Axis(_("Slope dℓ/dθ₁"), -3.2, 0.8)
SCORES = np.linspace(-7, 7, 141)
PREDICTIONS = core.sigmoid(SCORES)
LOG_LOSSES = ("−log(1 − h)", "−log h")
NUDGE = 1e-5


def _measured_slope(z: Vector, x: float, y: Vector) -> float:
    """Rise over run, for a tiny change of θ₁ either way. It uses no formula for the slope."""
    lower, upper = core.log_loss(z + np.array([-NUDGE, NUDGE]) * x, y)
    return float(upper - lower) / (2 * NUDGE)


def _misprint(z: Vector, x: float, y: Vector) -> Vector:
    """A false derivative of log loss that comes from a common slip."""
    return x * np.exp(z) + x * np.exp(2 * z) - x * y


@lru_cache(maxsize=2)
def _loss_curves(label: int) -> list[Trace]:
    y, outwards = np.array(label), ("left", "right")

    def caption(label: int, color: str, height: float) -> Trace:
        text = f"y = {label}:\n{LOG_LOSSES[label]}"
        return labels(0.93 - 0.86 * label, height, text, color, side=f"middle {outwards[label]}")

    side = f"middle {outwards[label]}"
    return [
        *named(
            "other",
            line(PREDICTIONS, core.log_loss(SCORES, 1 - y), "muted/0.5", width=2, dash="dot"),
            caption(1 - label, "muted", 4.1),
        ),
        *named(
            "squared",
            line(PREDICTIONS, core.sigmoid_squared_error(SCORES, y), "rival", dash="dash"),
            labels(0.99 - 0.98 * label, 0.8, _("squared error"), "rival", side=side),
        ),
        *named("loss", line(PREDICTIONS, core.log_loss(SCORES, y), "cost", width=4)),
        *named("rule", caption(label, "cost", 4.1)),
    ]


def _slope_curves(x: float, y: Vector, z: Vector) -> list[Trace]:
    return [
        line(PREDICTIONS, x * core.log_loss_slope(SCORES, y), "cost", width=4, name=_("log loss")),
        line(
            PREDICTIONS,
            x * core.sigmoid_squared_error_slope(SCORES, y),
            "rival",
            dash="dash",
            name=_("squared error"),
        ),
        dots(core.sigmoid(z), x * core.sigmoid_squared_error_slope(z, y), "rival"),
    ]


def _misprint_curve(x: float, y: Vector) -> Trace:
    claimed = np.minimum(_misprint(SCORES, x, y), 10 * SLOPES[0].high)
    return line(PREDICTIONS, claimed, "bad", dash="dashdot", name=_("suspect"))


def draw(state: State) -> Frame:
    h, x, label = state["h"], state["x"], int(state["y"])
    z, y = np.log(h / (1 - h)), np.array(label)
    loss, squared = float(core.log_loss(z, y)), float(core.sigmoid_squared_error(z, y))
    slope = x * float(core.log_loss_slope(z, y))
    squared_slope = x * float(core.sigmoid_squared_error_slope(z, y))
    measured, claimed = _measured_slope(z, x, y), float(_misprint(z, x, y))
    # 1 − 0.8 must not fall a hair short of 0.2.
    chance = round(h if label else 1 - h, 12)
    said = (
        words.refutation(claimed, measured)
        if state["notes"]
        else words.verdict(chance, loss, squared, slope / squared_slope)
    )
    places = places_for(lambda h, x: fixed((h - label) * x, 3), h, x)
    chance_places = places_for(lambda p: fixed(-log(p), 3), chance, least=3)
    prices = [
        *_loss_curves(label),
        *named("squared", dots(h, squared, "rival")),
        *named("loss", dots(h, loss, "cost", size=14)),
    ]
    slopes = [
        line(PREDICTION.span, [0, 0], "edge", width=1),
        *(_slope_curves(x, y, z) if state["curves"] else []),
        *([_misprint_curve(x, y)] if state["notes"] else []),
        *named("measured", rings(h, measured, name=_("measured"))),
    ]
    handle = Handle(_("The prediction"), (h, loss), x="h", color="cost", follows=True)
    slope_formula = Formula(
        r"d\textcolor{cost}{\ell} / d\theta_1 = (h - y)\,x = (#h - #y) \times #x = #slope",
        core.log_loss_slope,
        h=trimmed(fixed(h, places)),
        y=str(label),
        x=trimmed(fixed(x, places)),
        slope=fixed((h - label) * x, 3),
    )
    return Frame(
        panels={
            "main": Chart(
                _("The price of a prediction"), PREDICTION, LOSS, prices, handles=[handle]
            ),
            "slope": Chart(_("Its push on θ₁"), PREDICTION, SLOPES[label], slopes),
        },
        verdict=said,
        formulas=[
            Formula(
                r"\textcolor{cost}{\ell} = -y \log h_\theta(x) - (1 - y) \log(1 - h_\theta(x))"
                r" = -\log #chance = #loss",
                core.log_loss,
                chance=fixed(chance, chance_places),
                loss=fixed(loss, 3),
            ),
            *([slope_formula] if state["curves"] else []),
        ],
        readouts=[
            Readout("loss", _("Log loss"), loss, fixed(loss, 3), "cost"),
            Readout("squared", _("Squared error"), squared, fixed(squared, 3), "rival"),
            Readout("measured", _("Measured slope"), measured, fixed(measured, 3)),
        ],
        facts={
            "slope": slope,
            "squared_slope": squared_slope,
            "claimed": claimed,
            "chance": chance,
        },
    )


SCENE = Scene(
    id="example",
    controls=[
        Slider("h", _("Prediction h"), 0.01, 0.99, default=0.05, color="model"),
        Choice("y", _("True label"), {"1": "y = 1", "0": "y = 0"}, default="1"),
        Slider("x", _("Feature x"), 0.5, 3, default=2),
        Toggle("curves", _("Show the true slopes"), default=True),
        Toggle("notes", _("Test a suspect formula")),
    ],
    draw=draw,
    layout=Layout("main slope", widths=(1, 1.1)),
    **words.WORDS,
)
