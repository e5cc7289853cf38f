"""With two classes, softmax is the sigmoid of a difference."""

from dataclasses import replace

import numpy as np

import core
from board import (
    Answer,
    Axis,
    Button,
    Chart,
    Formula,
    Frame,
    Handle,
    Layout,
    Question,
    Readout,
    Scene,
    Slider,
    State,
    Toggle,
    Try,
    Verdict,
    dots,
    fixed,
    guide,
    labels,
    line,
    number,
)
from core import Vector, _

from ..kit.controls import lambda_slider
from ..kit.curve import label_rows, probability_axis
from ..kit.plane import Plane
from ..kit.readouts import cost_readout
from ..kit.sums import places_for
from .two_classes_words import DERIVATION, EXPLANATION

# The classes are mirror images, so the best intercepts are 0 and can be left out.
_FIRST = np.array([-0.9, -0.3, 0.2, 0.6, 1.0, 1.3, 1.7, 2.1, 2.6, 3.3])
X = np.concatenate([_FIRST, -_FIRST])[:, None]
ROW_OF_THETA = np.repeat([0, 1], len(_FIRST))
IS_FIRST = 1 - ROW_OF_THETA
ROWS = label_rows(X[:, 0], IS_FIRST, (_("class 2"), _("class 1")))[::-1]

REACH = 3
FEATURE = Axis(_("Feature x"), -4, 4)
ALONG = np.linspace(*FEATURE.span, 161)
WEIGHTS = Plane(Axis("θ₁", -3.3, 3.3), Axis("θ₂", -3.3, 3.3))


def _fitted(state: State) -> State:
    weights = core.fit_softmax(X, ROW_OF_THETA, state["lambda"]).theta[:, 1]
    half = round(float(weights[0] - weights[1]) / 2, 4)
    return {"theta1": half, "theta2": -half}


def _curves(H: core.Matrix, sigmoid: Vector, flipped: bool) -> Chart:
    name = "1 / (1 + exp(+(θ₁ − θ₂)x))" if flipped else "g((θ₁ − θ₂)x)"
    marks = [
        line(ALONG, H[:, 1], "class0/0.5", width=10),
        line(ALONG, H[:, 0], "class1/0.5", width=10),
        *ROWS,
        line(ALONG, sigmoid, width=2.5, dash="dash", name=name),
    ]
    for text, color, at, h in (
        (_("softmax h₁"), "class1", ALONG[-20], H[-20, 0]),
        (_("softmax h₂"), "class0", ALONG[19], H[19, 1]),
    ):
        # Away from the nearer row of points.
        marks.append(
            labels(at, h - 0.1 if h > 0.75 else h + 0.1, text, color, side="middle center")
        )
    return Chart(_("Softmax and the sigmoid"), FEATURE, probability_axis(_("Probability")), marks)


def _pairs(first: float, second: float) -> Chart:
    half, far = (first - second) / 2, np.array([-10.0, 10.0])
    marks = [
        guide(far, -far),
        labels(-2.3, 2.8, "θ₂ = −θ₁", "muted", side="middle right"),
        line(far + half, far - half, "model", name=_("same curves")),
        dots(half, -half, "cost", symbol="star", size=17, name=_("least penalty")),
    ]
    handle = Handle("θ₁, θ₂", (first, second), x="theta1", y="theta2", follows=True)
    return WEIGHTS.chart(_("Many θ, one model"), marks, handles=[handle])


def verdict(state: State, weight: str, excess: float) -> Verdict:
    """weight: θ₁ − θ₂ as written. excess: how much more softmax costs than logistic regression."""
    if state["theta1"] == state["theta2"]:
        text = _("With θ₁ = θ₂ the two scores tie at every x, so both classes get 0.5 everywhere.")
        return Verdict("tied", text)
    if state["flipped"]:
        text = _(
            "With a plus sign in the exponent the formula gives h₂, the other class’s "
            "probability. For h₁ the exponent is −(θ₁ − θ₂)x."
        )
        return Verdict("flipped", text, "bad")
    if not state["lambda"] or state["theta1"] == -state["theta2"]:
        text = _(
            "h₁ lies exactly on the sigmoid with weight θ₁ − θ₂ = {weight}, and softmax at λ costs "
            "the same as logistic regression at λ/2.",
            weight=weight,
        )
        return Verdict("same cost", text)
    if excess < 0.001:
        text = _(
            "h₁ lies exactly on the sigmoid with weight θ₁ − θ₂ = {weight}. The star gives the "
            "same curves, and its penalty is lower, but by less than 0.001.",
            weight=weight,
        )
        return Verdict("close", text)
    text = _(
        "h₁ lies exactly on the sigmoid with weight θ₁ − θ₂ = {weight}. The star gives the "
        "same curves, and its penalty is lower by {excess:.3f}.",
        weight=weight,
        excess=excess,
    )
    return Verdict("dearer", text)


def draw(state: State) -> Frame:
    first, second, lam = state["theta1"], state["theta2"], state["lambda"]
    theta, difference = np.array([[first], [second]]), first - second
    H = core.softmax(ALONG[:, None] @ theta.T)
    sigmoid = core.sigmoid((-difference if state["flipped"] else difference) * ALONG)
    cost = core.softmax_objective(X, ROW_OF_THETA, lam, intercept=False).cost(theta)
    logistic = core.logistic_objective(X, IS_FIRST, lam / 2, intercept=False)
    rival = logistic.cost(np.array([difference]))
    places = places_for(lambda a, b: fixed(a - b, 3), cost, rival, least=3)
    weight = number(difference, 7)
    return Frame(
        panels={"main": _curves(H, sigmoid, state["flipped"]), "pairs": _pairs(first, second)},
        verdict=verdict(state, weight, cost - rival),
        formulas=[
            Formula(
                r"\textcolor{class1}{h_1} = \frac{e^{\theta_1 x}}{e^{\theta_1 x} + e^{\theta_2 x}}"
                r" = g((\theta_1 - \theta_2) x) = g(#difference \, x)",
                core.softmax,
                difference=weight,
            )
        ],
        readouts=[
            replace(cost_readout(cost), label=_("Softmax J at λ"), text=fixed(cost, places)),
            Readout("logistic_cost", _("Logistic J at λ/2"), rival, fixed(rival, places), "rival"),
        ],
        facts={"H": H, "sigmoid": sigmoid},
    )


SCENE = Scene(
    id="two-classes",
    name=_("Two classes"),
    title=_("With two classes, softmax is logistic regression"),
    lead=_(
        "The broad curves are softmax, and the dashed one is a sigmoid. Slide θ₁ and θ₂, and try "
        "to part them."
    ),
    controls=[
        Slider("theta1", _("θ₁, for class 1"), -REACH, REACH, default=2, color="class1"),
        Slider("theta2", _("θ₂, for class 2"), -REACH, REACH, default=0.5, color="class0"),
        lambda_slider(1, low=0.01, high=100),
        Toggle("flipped", _("Flip the exponent’s sign")),
        Button("fit", _("Fit"), _fitted, ("theta1", "theta2")),
    ],
    draw=draw,
    layout=Layout("main pairs", widths=(1.45, 1)),
    tries=[
        Try(_("Other θ, the same curves"), {"theta1": -1, "theta2": -2.5}),
        Try(_("The least penalty: θ₂ = −θ₁"), {"theta1": 0.75, "theta2": -0.75}),
        Try(_("A common slip of the sign"), {"flipped": True}),
    ],
    explanation=EXPLANATION,
    derivation=DERIVATION,
    questions=[
        Question(
            id="sign",
            prompt=_(
                "The dashed curve is 1 / (1 + exp(+(θ₁ − θ₂)x)), as a classmate wrote it. θ₁ will "
                "rise from 0 to 2. Where will that curve lie?"
            ),
            before={"theta1": 0, "theta2": 0, "flipped": True},
            after={"theta1": 2},
            answers=[
                Answer(
                    _("On h₂"),
                    _("It falls as class 1 pulls ahead. For h₁ the exponent needs a minus sign."),
                    right=True,
                ),
                Answer(
                    _("On h₁"),
                    _("With a plus sign it falls as class 1 pulls ahead, while h₁ must rise."),
                ),
                Answer(
                    _("On neither"),
                    _("Flipping the sign turns g(z) into 1 − g(z), and 1 − h₁ is h₂."),
                ),
            ],
            confirm=lambda before, after: (
                np.allclose(after["sigmoid"], after["H"][:, 1])
                and not np.allclose(after["sigmoid"], after["H"][:, 0])
            ),
        ),
        Question(
            id="both-weights",
            prompt=_("θ₁ = 1 and θ₂ = −1 will both rise by 2, with λ = 1. What will change?"),
            before={"theta1": 1, "theta2": -1},
            after={"theta1": 3, "theta2": 1},
            answers=[
                Answer(
                    _("Only the cost"),
                    _("The difference stays 2, so the curves stay. But the penalty grows."),
                    right=True,
                ),
                Answer(
                    _("The curves and the cost"),
                    _("The curves depend only on θ₁ − θ₂, which stays 2."),
                ),
                Answer(
                    _("Neither of them"),
                    _("That holds at λ = 0. The penalty sees θ₁² + θ₂², which goes from 2 to 10."),
                ),
            ],
            confirm=lambda before, after: (
                np.allclose(before["H"], after["H"]) and after["cost"] > before["cost"] + 0.1
            ),
        ),
    ],
)
