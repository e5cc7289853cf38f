"""A polynomial boundary that follows the noise, and the penalty that calms it."""

from dataclasses import replace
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
    Layout,
    Points,
    Scene,
    State,
    Toggle,
    labels,
    line,
    named,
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
from .losses import DEGREES, PENALISED, TOUR_READOUTS, degree_chart, loss_readouts

SHAPES = {"circles": (data.circles, 0.22), "moons": (data.moons, 0.27), "xor": (data.xor, 0.22)}
TRAINING_ROWS, HELD_OUT_ROWS, HELD_OUT_DRAWN = 80, 1000, 60
PLANE = Plane.square(1.4)
LOSS = Axis(_("Log loss (log scale)"), 0.01, 30, log=True, gutter=60)
LAMBDA = replace(lambda_axis(), ticks={1e-4: "10⁻⁴", 1: "1", 1e4: "10⁴"})
FIRST_LAM = 1e-4
EXAMPLES = {1: _("Too stiff"), 2: _("About right"), 12: _("Wild")}
# From the middle of one example to the next.
PITCH = 2.9
WITH_WEIGHTS = Layout("main degrees losses / main weights weights", (1.65, 1, 1.1), (1.55, 1))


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


@slow(size=256)
def degree_losses(shape: str, seed: int, drawn: Drawn | None, lam: float) -> Matrix:
    """(2, degrees): on the training points, and on the held-out ones."""
    own_X, own_y, _held_X, held_y = sample(shape, seed)
    X, y = edited(drawn, own_X, own_y)
    losses = []
    for degree in DEGREES:
        progress(degree / len(DEGREES))
        features, held = (
            core.polynomial_features(X, degree),
            _held_out_features(shape, seed, degree),
        )
        fit = core.fit_logistic(features, y, lam)
        losses.append((fit.loss(features, y), fit.loss(held, held_y)))
    return np.transpose(losses)


@cache
def _examples() -> Chart:
    """Always of one draw, of which the three names are true. One chart, so one tab on a phone."""
    X, y, _held_X, _held_y = sample("circles", 1)
    middles, reach = PITCH * np.arange(len(EXAMPLES)), PLANE.x.high
    boundaries = []
    for middle, degree in zip(middles, EXAMPLES, strict=True):
        fit = core.fit_logistic(core.polynomial_features(X, degree), y, FIRST_LAM)
        across, up = PLANE.grid.contours(PLANE.scores(fit.theta, degree))
        boundaries.append(line(across + middle, up, "model", width=2.5))
    copies = np.vstack([X + np.array([middle, 0]) for middle in middles])
    marks = [
        *points(copies, np.tile(y, len(middles)), (None, None), size=5, opacity=0.7),
        *boundaries,
        labels(middles, [1.15] * len(middles), list(EXAMPLES.values())),
    ]
    x = Axis(None, -reach, middles[-1] + reach, ticks={})
    up_axis = Axis(None, -1.25, 1.7, ticks={})
    return Chart(_("Degrees 1, 2 and 12"), x, up_axis, marks, equal=True)


def draw(state: State) -> Frame:
    shape, seed, degree, lam = state["data"], state["seed"], state["degree"], state["lambda"]
    own_X, own_y, held_X, held_y = sample(shape, seed)
    X, y = edited(state["points"], own_X, own_y)
    features = core.polynomial_features(X, degree)
    classes = len(np.unique(y))
    if classes == 2:
        fit = core.fit_logistic(features, y, lam)
        rows = core.with_ones(features), y.astype(float)
        training, cost = core.cost(fit.theta, *rows), core.cost(fit.theta, *rows, lam)
        curve = validation.soon(shape, seed, state["points"], degree)
        by_degree = degree_losses.soon(shape, seed, state["points"], lam)
    else:
        fit = core.LogisticFit(np.zeros(features.shape[1] + 1), np.log([2.0]), Stop.NO_MINIMUM)
        training = cost = fit.cost
        curve, by_degree = None, np.empty((2, 0))
    held_out = fit.loss(_held_out_features(shape, seed, degree), held_y)
    now, shown = (training, held_out), curve if state["curves"] else None
    losses = validation_chart(shown, lam, now, LAMBDA, LOSS, starred=words.has_best_lam(curve))
    if classes < 2 or not state["curves"]:
        losses = replace(losses, pending=False)
    Z = PLANE.scores(fit.theta, degree)
    few = slice(HELD_OUT_DRAWN)
    held = points(held_X[few], held_y[few], (_("held-out"), None), hollow=True, size=6, opacity=0.5)
    marks = [*named("held", *held), *named("fit", PLANE.boundary(Z)), *points(X, y)]
    main = PLANE.chart(
        _("The fitted boundary"), marks, field=PLANE.field(Z), editable=editable(X, y)
    )
    panels = {"main": main, "degrees": degree_chart(by_degree, degree, now, LOSS), "losses": losses}
    if state["weights"]:
        title = _("The {count} weights", count=len(fit.theta) - 1)
        panels["weights"] = weights_chart(title, fit.theta[1:])
    else:
        panels["examples"] = _examples()
    return Frame(
        panels=panels,
        layout=WITH_WEIGHTS if state["weights"] else None,
        verdict=words.verdict(classes, fit.stop, lam, training, held_out, curve),
        formulas=[
            Formula(
                PENALISED,
                core.cost,
                label=_("training loss"),
                **cost_terms(training, cost),
            )
        ],
        readouts=[
            cost_readout(cost),
            replace(accuracy_readout(y, fit.predict(features)), label=_("Training accuracy")),
            *loss_readouts(fit.theta, training, held_out),
        ],
        facts={"curve": curve, "theta": fit.theta},
    )


SCENE = Scene(
    id="classification",
    controls=[
        lambda_slider(FIRST_LAM),
        degree_slider(6),
        Choice(
            "data",
            _("Data"),
            {"circles": _("circles"), "moons": _("moons"), "xor": _("XOR")},
            default="circles",
            resets=("points",),
        ),
        seed_slider(resets=("points",)),
        Points("points", _("Training points"), reach=PLANE.x.high),
        Toggle("weights", _("Show the weights"), group=MORE),
        Toggle("curves", _("Show the loss for every λ"), default=True, group=MORE),
    ],
    draw=draw,
    layout=replace(WITH_WEIGHTS, rows=WITH_WEIGHTS.rows.replace("weights", "examples")),
    tour_only=TOUR_READOUTS,
    credit=_("The points are generated: a simple shape plus random noise."),
    **words.WORDS,
)
