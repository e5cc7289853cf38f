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

TRAINING_ROWS, HELD_OUT_ROWS, TEST_ROWS, TEST_DRAWN = 15, 12, 1000, 150
LOSS = Axis(_("Loss (log scale)"), 0.002, 3, log=True)
EXAMPLES = {
    "stiff": (1, _("Too stiff: degree 1")),
    "right": (3, _("About right: degree 3")),
    "wild": (12, _("Wild: degree 12")),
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


@lru_cache(maxsize=32)
def _example(seed: int, degree: int, title: Text) -> Chart:
    train, held, _test = sample(seed, degree)
    fit = core.fit_linear(train.powers, train.price)
    score = _("held-out loss {loss}", loss=number(held.loss(fit), 2))
    marks = [
        price_curve(fit.predict(powers(SIZES, degree))),
        dots(train.size, train.price, "cost", size=7),
        labels(2.3, 0.5, score, "heldout", side="top left", size=15),
    ]
    x, y = Axis(None, *SIZE.span, ticks={}), Axis(None, 0.4, PRICE.high, ticks={})
    return Chart(title, x, y, marks)


def draw(state: State) -> Frame:
    seed, degree, lam, opened = state["seed"], state["degree"], state["lambda"], state["test"]
    train, held, test = sample(seed, degree)
    fit = core.fit_linear(train.powers, train.price, lam)
    training, held_out, tested = train.loss(fit), held.loss(fit), test.loss(fit)
    curve = validation(seed, degree)
    shown = slice(TEST_DRAWN * opened)
    marks = [
        dots(test.size[shown], test.price[shown], "rival/0.4", symbol="square", size=6),
        price_curve(fit.predict(powers(SIZES, degree)), width=4),
        dots(train.size, train.price, "cost", name=_("training")),
        dots(held.size, held.price, "heldout", symbol="diamond", hollow=True, name=_("held-out")),
    ]
    losses = validation_chart(
        curve, lam, (training, held_out), lambda_axis(), LOSS, label_below=True
    )
    at = [lam] * (opened and lam > 0)
    test_mark = dots(at, [tested] * len(at), "rival", symbol="square", name=_("test"))
    return Frame(
        panels={
            "main": Chart(_("Your fit"), SIZE, PRICE, marks),
            "losses": replace(losses, marks=[*losses.marks, test_mark]),
            **{key: _example(seed, *example) for key, example in EXAMPLES.items()},
        },
        verdict=words.verdict(lam, training, held_out, curve, tested if opened else None),
        formulas=[
            Formula(
                r"\textcolor{cost}{J} = \frac{1}{2m} \sum (\textcolor{model}{h} - y)^2"
                r" + \frac{\lambda}{2m} \sum_{j \ge 1} \theta_j^2 = #loss + #penalty",
                core.linear_objective,
                loss=number(training),
                penalty=number(max(fit.cost - training, 0.0) if lam else 0.0),
            )
        ],
        readouts=[
            Readout("held_out", _("Held-out loss"), held_out, number(held_out), "heldout"),
            Readout("test", _("Test loss"), tested, number(tested), "rival")
            if opened
            else Readout("test", _("Test loss"), None, "?", "rival"),
        ],
        facts={"training": training, "curve": curve, "theta": fit.theta},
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
    credit=GENERATED,
    **words.WORDS,
)
