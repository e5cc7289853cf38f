"""A polynomial through house prices: too stiff, right and wild; and a test set, opened last."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

import core
from board import (
    Axis,
    Chart,
    Formula,
    Frame,
    Layout,
    Readout,
    Scene,
    State,
    Text,
    Toggle,
    dots,
    labels,
    named,
    number,
    slow,
)
from core import Matrix, Vector, _

from ..common.controls import degree_slider, lambda_slider, seed_slider
from ..common.houses import (
    GENERATED,
    MIDDLE_SIZE,
    PRICE,
    SIZE,
    SIZES,
    houses,
    price_curve,
    spread_houses,
)
from ..common.training import Validation, lambda_axis, validation_chart
from . import regression_words as words
from .diagnosis import LAMS
from .losses import DEGREES, PENALISED, TOUR_READOUTS, degree_chart, loss_readouts

TRAINING_ROWS, HELD_OUT_ROWS, TEST_ROWS, TEST_DRAWN = 15, 12, 1000, 150
LOSS = Axis(_("Loss (log scale)"), 0.002, 3, log=True)
WIDE_LOSS = replace(LOSS, low=3e-4, high=8)
EXAMPLES = {
    "stiff": (1, _("Too stiff")),
    "right": (3, _("About right")),
    "wild": (12, _("Wild")),
}


@dataclass(frozen=True)
class Rows:
    size: Vector
    price: Vector
    powers: Matrix

    def loss(self, fit: core.LinearFit) -> float:
        return fit.loss(self.powers, self.price)


def powers(size: Vector, degree: int) -> Matrix:
    """Measured from the middle, every power stays within ±1, and one λ suits them all."""
    return core.polynomial_features(size[:, None] - MIDDLE_SIZE, degree)


@lru_cache(maxsize=32)
def sample(seed: int, degree: int) -> list[Rows]:
    """The training, held-out and test houses."""
    sets = (
        spread_houses(TRAINING_ROWS, seed),
        houses(HELD_OUT_ROWS, 1000 + seed),
        houses(TEST_ROWS, 2000 + seed),
    )
    return [Rows(size, price, powers(size, degree)) for size, price in sets]


@slow(size=256)
def validation(seed: int, degree: int) -> Validation:
    train, held, _test = sample(seed, degree)
    fits = core.lambda_path(core.fit_linear, train.powers, train.price, LAMS)
    return Validation(LAMS, *np.transpose([(train.loss(fit), held.loss(fit)) for fit in fits]))


@slow()
def unpenalised_losses(seed: int) -> Matrix:
    """(2, degrees): on the training houses, and on the held-out ones."""
    (train, held, _test), losses = sample(seed, 1), []
    for degree in DEGREES:
        fit = core.fit_linear(powers(train.size, degree), train.price)
        losses.append([fit.loss(powers(rows.size, degree), rows.price) for rows in (train, held)])
    return np.transpose(losses)


@lru_cache(maxsize=32)
def _example(seed: int, degree: int, title: Text) -> Chart:
    train, held, _test = sample(seed, degree)
    fit = core.fit_linear(train.powers, train.price)
    score = _(
        "degree {degree}, held-out loss {loss}", degree=degree, loss=number(held.loss(fit), 2)
    )
    marks = [
        price_curve(fit.predict(powers(SIZES, degree))),
        dots(train.size, train.price, "cost", size=7),
        *named("notes", labels(MIDDLE_SIZE, 0.5, score, "heldout", size=15)),
    ]
    x, y = Axis(None, *SIZE.span, ticks={}), Axis(None, 0.4, PRICE.high, ticks={})
    return Chart(title, x, y, marks)


def draw(state: State) -> Frame:
    seed, degree, lam, opened = state["seed"], state["degree"], state["lambda"], state["test"]
    train, held, test = sample(seed, degree)
    fit = core.fit_linear(train.powers, train.price, lam)
    X1 = core.with_ones(train.powers)
    training = core.linear_cost(fit.theta, X1, train.price)
    cost = core.linear_cost(fit.theta, X1, train.price, lam)
    held_out, tested = held.loss(fit), test.loss(fit)
    curve = validation(seed, degree)
    shown = slice(TEST_DRAWN * opened)
    marks = [
        dots(test.size[shown], test.price[shown], "rival/0.4", symbol="square", size=6),
        *named("fit", price_curve(fit.predict(powers(SIZES, degree)), width=4)),
        dots(train.size, train.price, "cost", name=_("training")),
        *named(
            "held",
            dots(
                held.size, held.price, "heldout", symbol="diamond", hollow=True, name=_("held-out")
            ),
        ),
    ]
    losses = validation_chart(
        curve, lam, (training, held_out), lambda_axis(), LOSS, label_below=True
    )
    at = [lam] * (opened and lam > 0)
    test_mark = dots(
        at, [tested] * len(at), "rival", symbol="square", name=_("test") if at else None
    )
    return Frame(
        panels={
            "main": Chart(_("Your fit"), SIZE, PRICE, marks),
            "losses": replace(losses, marks=[*losses.marks, test_mark]),
            "degrees": degree_chart(
                unpenalised_losses.soon(seed), degree, (training, held_out), WIDE_LOSS
            ),
            **{key: _example(seed, *example) for key, example in EXAMPLES.items()},
        },
        verdict=words.verdict(lam, training, held_out, curve, tested if opened else None),
        formulas=[
            Formula(
                PENALISED,
                core.linear_cost,
                label=_("training loss"),
                loss=number(training),
                penalty=number(cost - training),
            )
        ],
        readouts=[
            *loss_readouts(fit.theta, training, held_out),
            Readout("test", _("Test loss"), tested, number(tested), "rival")
            if opened
            else Readout("test", _("Test loss"), None, "?", "rival"),
        ],
        facts={"curve": curve, "theta": fit.theta},
    )


SCENE = Scene(
    id="regression",
    controls=[
        lambda_slider(1e-6, resets=("test",)),
        degree_slider(12, resets=("test",)),
        seed_slider(36, resets=("test",)),
        Toggle("test", _("Open the test set")),
    ],
    draw=draw,
    layout=Layout(
        "main main main losses losses losses / stiff stiff right right wild wild", heights=(2.1, 1)
    ),
    tour_only=f"degrees {TOUR_READOUTS}",
    credit=GENERATED,
    **words.WORDS,
)
