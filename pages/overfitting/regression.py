"""A polynomial through house prices: too stiff, right and wild; and a test set, opened last."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

import core
from board import (
    Answer,
    Axis,
    Challenge,
    Chart,
    Formula,
    Frame,
    Layout,
    Question,
    Readout,
    Scene,
    State,
    Text,
    Toggle,
    Try,
    Verdict,
    dots,
    labels,
    number,
    slow,
)
from core import Matrix, Vector, _

from ..kit.controls import degree_slider, lambda_slider, seed_slider
from ..kit.houses import (
    GENERATED,
    MIDDLE_SIZE,
    PRICE,
    SIZE,
    SIZES,
    houses,
    price_curve,
    spread_houses,
)
from ..kit.training import Validation, lambda_axis, validation_chart
from .diagnosis import LAMS, diagnose

TRAINING_ROWS, HELD_OUT_ROWS, TEST_ROWS, TEST_DRAWN = 15, 12, 1000, 150
LOSS = Axis(_("Loss (log scale)"), 0.002, 3, log=True)
EXAMPLES = {
    "stiff": (1, _("Too stiff: degree 1")),
    "right": (3, _("About right: degree 3")),
    "wild": (12, _("Wild: degree 12")),
}
# A held-out loss within this factor of the lowest counts as the best.
NEAR_BEST = 1.1
# Twelve houses mislead: up to a factor of 3.2, some draws prefer a λ that is worse on new ones.
BEYOND_LUCK = 3.5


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


def verdict(
    lam: float, training: float, held_out: float, curve: Validation, test: float | None
) -> Verdict:
    """`test` is None until the test set is opened, so it has no say in the advice."""
    if test is not None:
        return _test_verdict(held_out, test)
    found = diagnose(lam, training, held_out, curve, near=NEAR_BEST, clear=BEYOND_LUCK)
    if found.kind != "best":
        return found
    text = _(
        "About the best λ for this degree, by the held-out houses: their loss is {held_out}. "
        "Once you have settled on the degree too, open the test set.",
        held_out=held_out,
    )
    return replace(found, text=text)


def _test_verdict(held_out: float, test: float) -> Verdict:
    if number(test) == number(held_out):
        text = _(
            "On 1,000 untouched houses the loss is {test}, just as on the held-out ones. Report "
            "the test loss, and tune no more.",
            test=test,
        )
        return Verdict("matched", text)
    if test > held_out:
        text = _(
            "On 1,000 untouched houses the loss is {test}: the held-out {held_out} was too "
            "hopeful. Report the test loss, and tune no more.",
            test=test,
            held_out=held_out,
        )
        return Verdict("hopeful", text)
    text = _(
        "On 1,000 untouched houses the loss is {test}: this time the held-out {held_out} was too "
        "gloomy. Report the test loss, and tune no more.",
        test=test,
        held_out=held_out,
    )
    return Verdict("gloomy", text)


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
        verdict=verdict(lam, training, held_out, curve, tested if opened else None),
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


BEST_LAM = 0.3

SCENE = Scene(
    id="regression",
    name=_("A wild curve"),
    title=_("Choose λ on held-out data, and judge it on a test set"),
    lead=_("A curve is fitted to 15 generated house prices. Tune it, then open the test set."),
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
    tries=[
        Try(_("Degree 12, tamed by λ"), {"lambda": BEST_LAM}),
        Try(_("Then open the test set"), {"lambda": BEST_LAM, "test": True}),
        Try(_("Too much penalty"), {"lambda": 100}),
    ],
    explanation=[
        _(
            r"""Overfitting is not special to classifiers. Here the model predicts a number, a
            house's price, as $h = \theta_0 + \theta_1 x + \theta_2 x^2 + \dots$, where $x$ is the
            size measured from the middle of the chart. The loss is half the mean squared error.
            The houses are generated, so we can have as many new ones as we like."""
        ),
        _(
            r"""The three small charts use no penalty. A straight line misses the bend. Degree 3
            catches it. Degree 12 passes close to every training house, and swings between them.
            You can calm it by lowering the degree, or keep the degree and raise $\lambda$."""
        ),
        _(
            r"""But choosing $\lambda$ is fitting too. We pick the one that suits 12 held-out houses
            best, and part of its success is luck with those 12. So a third set, the **test set**,
            stays closed until every choice is made. Training houses set $\theta$, held-out houses
            set $\lambda$ and the degree, and test houses say how good the result is."""
        ),
    ],
    derivation=[
        _(
            r"Fix the training houses. Let $R(\lambda)$ be the true loss of the fit at $\lambda$, "
            r"over all possible houses, and $V(\lambda)$ its loss on a random held-out set. For a "
            r"$\lambda$ chosen beforehand, $V$ is right on average. $E$ means that average."
        ),
        r"E\bigl[V(\lambda)\bigr] = R(\lambda)",
        _(
            r"We choose afterwards: $\hat\lambda$ has the lowest $V$. So it scores at least as "
            r"well there as $\lambda^*$, which has the lowest $R$."
        ),
        r"V(\hat\lambda) \le V(\lambda^*)",
        _(r"Average both sides, and recall that no $\lambda$ has a lower $R$ than $\lambda^*$."),
        r"E\bigl[V(\hat\lambda)\bigr] \le R(\lambda^*) \le E\bigl[R(\hat\lambda)\bigr]",
        _(
            "The winner's held-out loss is too low on average, though not in every draw. The test "
            "set took no part in the choice, so the first equation still holds for it."
        ),
    ],
    questions=[
        Question(
            id="test-set",
            prompt=_(
                "This λ was picked for its low loss on 12 held-out houses. What should you expect "
                "of its loss on 1,000 new ones?"
            ),
            before={"lambda": BEST_LAM},
            after={"test": True},
            answers=[
                Answer(
                    _("Higher, on average"),
                    _("The winner of many tries was partly lucky, and luck does not carry over."),
                    right=True,
                ),
                Answer(
                    _("The same, on average"),
                    _("That holds for a λ fixed beforehand. This one was picked for scoring low."),
                ),
                Answer(
                    _("Lower, with so many houses"),
                    _("More test houses measure the loss more exactly. They do not train the fit."),
                ),
            ],
            confirm=lambda before, after: (
                before.verdict.kind == "best" and after["test"] > 1.05 * before["held_out"]
            ),
        )
    ],
    challenge=Challenge(
        prompt=_("With no penalty, find a degree whose held-out loss is below 0.05."),
        start={"lambda": 0},
        free=["degree"],
        met=lambda state, frame: frame["held_out"] < 0.05,
        solution={"degree": 3},
        hint=_("The curve needs to bend, but it need not visit every house."),
        praise=_("Fewer powers calmed the curve, much as a penalty does."),
    ),
)
