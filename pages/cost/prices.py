"""What a single prediction costs, and how hard it pushes θ."""

from functools import lru_cache
from math import log

import numpy as np

import core
from board import (
    Axis,
    Chart,
    Formula,
    Frame,
    Handle,
    Readout,
    State,
    Trace,
    Verdict,
    dots,
    fixed,
    labels,
    line,
    rings,
)
from core import Vector, _

from ..kit.curve import PROBABILITY_TICKS
from ..kit.sums import places_for, trimmed

PREDICTION = Axis(_("Prediction h, the probability of y = 1"), -0.03, 1.03, ticks=PROBABILITY_TICKS)
LOSS = Axis(_("Loss ℓ"), -0.3, 5)
SLOPES = Axis(_("Slope dℓ/dθ₁"), -0.4, 3.2), Axis(_("Slope dℓ/dθ₁"), -3.2, 0.8)
SCORES = np.linspace(-7, 7, 141)
PREDICTIONS = core.sigmoid(SCORES)
LOG_LOSSES = ("−log(1 − h)", "−log h")
NUDGE = 1e-5
# A prediction is confident if it gives one of the labels less than this.
UNLIKELY = 0.2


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

    def named(label: int, color: str, height: float) -> Trace:
        text = f"y = {label}:\n{LOG_LOSSES[label]}"
        return labels(0.93 - 0.86 * label, height, text, color, side=f"middle {outwards[label]}")

    return [
        line(PREDICTIONS, core.log_loss(SCORES, 1 - y), "muted/0.5", width=2, dash="dot"),
        named(1 - label, "muted", 4.1),
        line(PREDICTIONS, core.sigmoid_squared_error(SCORES, y), "rival", dash="dash"),
        labels(
            0.99 - 0.98 * label, 0.8, _("squared error"), "rival", side=f"middle {outwards[label]}"
        ),
        line(PREDICTIONS, core.log_loss(SCORES, y), "cost", width=4),
        named(label, "cost", 4.1),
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


def verdict(chance: float, loss: float, squared: float, ratio: float) -> Verdict:
    """chance: the probability given to the true label"""
    if chance < UNLIKELY:
        text = _(
            "A confident mistake. Log loss charges {loss:.2f} and pushes θ₁ about {ratio:.0f} "
            "times as hard as squared error, which charges {squared:.2f} and can never pass 0.5.",
            loss=loss,
            squared=squared,
            ratio=ratio,
        )
        return Verdict("mistake", text)
    if chance > 1 - UNLIKELY:
        text = _(
            "Confident and right. Log loss charges only {loss}, and squared error {squared}. "
            "With little to correct, both push θ₁ gently.",
            loss=loss,
            squared=squared,
        )
        return Verdict("right", text)
    text = _(
        "The model is unsure: it gives the true label a probability of {chance}. Log loss charges "
        "{loss}; a coin toss costs log 2 = 0.693.",
        chance=chance,
        loss=loss,
    )
    return Verdict("unsure", text)


def refutation(claimed: float, measured: float) -> Verdict:
    text = _(
        "The suspect formula is wrong: x·exp(θ₁x) + x·exp(2θ₁x) − xy gives {claimed:.4f} "
        "here, but nudging θ₁ measures a slope of {measured:.4f}, which is (h − y)x.",
        claimed=claimed,
        measured=measured,
    )
    return Verdict("refuted", text)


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
        refutation(claimed, measured)
        if state["notes"]
        else verdict(chance, loss, squared, slope / squared_slope)
    )
    places = places_for(lambda h, x: fixed((h - label) * x, 3), h, x)
    chance_places = places_for(lambda p: fixed(-log(p), 3), chance, least=3)
    prices = [*_loss_curves(label), dots(h, squared, "rival")]
    slopes = [
        line(PREDICTION.span, [0, 0], "edge", width=1),
        *(_slope_curves(x, y, z) if state["curves"] else []),
        *([_misprint_curve(x, y)] if state["notes"] else []),
        rings(h, measured, name=_("measured")),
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
                r"\textcolor{cost}{\ell} = -y \log h - (1 - y) \log(1 - h) = -\log #chance = #loss",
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
        facts={"slope": slope, "squared_slope": squared_slope, "claimed": claimed},
    )
