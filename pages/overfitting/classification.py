"""A polynomial boundary that follows the noise, and the penalty that calms it."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

import core
import data
from board import (
    Axis,
    Choice,
    Formula,
    Frame,
    Layout,
    Points,
    Readout,
    Scene,
    State,
    Toggle,
    number,
    progress,
    slow,
)
from core import Labels, Matrix, Stop, _

from ..common.controls import degree_slider, lambda_slider, seed_slider
from ..common.judging import weights_chart
from ..common.plane import Drawn, Plane, editable, edited, points
from ..common.readouts import accuracy_readout, cost_readout
from ..common.training import Validation, cost_terms, lambda_axis, validation_chart
from . import classification_words as words
from .diagnosis import LAMS

SHAPES = {"circles": (data.circles, 0.22), "moons": (data.moons, 0.27), "xor": (data.xor, 0.22)}
TRAINING_ROWS, HELD_OUT_ROWS, HELD_OUT_DRAWN = 80, 1000, 60
PLANE = Plane.square(1.4)
LOSS = Axis(_("Log loss (log scale)"), 0.01, 30, log=True)


@lru_cache(maxsize=32)
def sample(shape: str, seed: int) -> tuple[Matrix, Labels, Matrix, Labels]:
    """Training points and labels, then held-out ones from the same source."""
    generate, noise = SHAPES[shape]
    rows = generate(TRAINING_ROWS + HELD_OUT_ROWS, seed, noise)
    X, m = rows.X.round(2), TRAINING_ROWS
    return X[:m], rows.y[:m], X[m:], rows.y[m:]


@lru_cache(maxsize=16)
def _held_out_features(shape: str, seed: int, degree: int) -> Matrix:
    return core.polynomial_features(sample(shape, seed)[2], degree)


@slow(size=256)
def validation(shape: str, seed: int, drawn: Drawn | None, degree: int) -> Validation:
    own_X, own_y, _held_X, held_y = sample(shape, seed)
    X, y = edited(drawn, own_X, own_y)
    features, held = core.polynomial_features(X, degree), _held_out_features(shape, seed, degree)
    fits = core.lambda_path(core.fit_logistic, features, y, LAMS, on_step=progress)
    losses = [(fit.loss(features, y), fit.loss(held, held_y)) for fit in fits]
    return Validation(LAMS, *np.transpose(losses))


def draw(state: State) -> Frame:
    shape, seed, degree, lam = state["data"], state["seed"], state["degree"], state["lambda"]
    own_X, own_y, held_X, held_y = sample(shape, seed)
    X, y = edited(state["points"], own_X, own_y)
    features = core.polynomial_features(X, degree)
    classes = len(np.unique(y))
    if classes == 2:
        fit = core.fit_logistic(features, y, lam)
        curve = validation.soon(shape, seed, state["points"], degree)
    else:
        fit = core.LogisticFit(np.zeros(features.shape[1] + 1), np.log([2.0]), Stop.NO_MINIMUM)
        curve = None
    training = fit.loss(features, y) if len(y) else fit.cost
    held_out = fit.loss(_held_out_features(shape, seed, degree), held_y)
    shown = curve if state["curves"] else None
    losses = validation_chart(shown, lam, (training, held_out), lambda_axis(), LOSS)
    if classes < 2 or not state["curves"]:
        losses = replace(losses, pending=False)
    Z = PLANE.scores(fit.theta, degree)
    few = slice(HELD_OUT_DRAWN)
    marks = [
        *points(held_X[few], held_y[few], (_("held-out"), None), hollow=True, size=6, opacity=0.5),
        PLANE.boundary(Z),
        *points(X, y),
    ]
    main = PLANE.chart(
        _("The fitted boundary"), marks, field=PLANE.field(Z), editable=editable(X, y)
    )
    weights = weights_chart(_("The {count} weights", count=len(fit.theta) - 1), fit.theta[1:])
    return Frame(
        panels={"main": main, "losses": losses, "weights": weights},
        verdict=words.verdict(classes, fit.stop, lam, training, held_out, curve),
        formulas=[
            Formula(
                r"\textcolor{cost}{J} = #label + \frac{\lambda}{2m} \sum_{j \ge 1}"
                r" \textcolor{model}{\theta_j^2} = #loss + #penalty",
                core.logistic_objective,
                label=_("training loss"),
                **cost_terms(training, fit.cost),
            )
        ],
        readouts=[
            cost_readout(fit.cost),
            accuracy_readout(y, fit.predict(features)),
            Readout("held_out", _("Held-out loss"), held_out, number(held_out), "heldout"),
        ],
        facts={"training": training, "curve": curve, "theta": fit.theta},
    )


SCENE = Scene(
    id="classification",
    controls=[
        lambda_slider(1e-4),
        degree_slider(6),
        Choice(
            "data",
            _("Data"),
            {"circles": _("circles"), "moons": _("moons"), "xor": _("XOR")},
            default="circles",
            resets=("points",),
        ),
        seed_slider(resets=("points",)),
        Toggle("curves", _("Show the loss for every λ"), default=True),
        Points("points", _("Training points"), reach=PLANE.x.high),
    ],
    draw=draw,
    layout=Layout("main losses / main weights", widths=(1, 1.05), heights=(1.9, 1)),
    credit=_("The points are generated: a simple shape plus random noise."),
    **words.WORDS,
)
