"""With two classes, softmax is the sigmoid of a difference."""

from dataclasses import replace

import numpy as np

import core
from board import (
    Axis,
    Button,
    Chart,
    Formula,
    Frame,
    Handle,
    Layout,
    Readout,
    Scene,
    Slider,
    State,
    Toggle,
    dots,
    fixed,
    guide,
    labels,
    line,
    named,
    number,
)
from core import Vector, _

from ..common.controls import lambda_slider
from ..common.curve import label_rows, probability_axis
from ..common.plane import Plane
from ..common.readouts import cost_readout
from ..common.sums import places_for
from . import two_classes_words as words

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
    name = _("exponent +(θ₁ − θ₂)x") if flipped else "g((θ₁ − θ₂)x)"
    marks = [
        *named("second", line(ALONG, H[:, 1], "class0/0.5", width=10)),
        *named("first", line(ALONG, H[:, 0], "class1/0.5", width=10)),
        *ROWS,
        *named("sigmoid", line(ALONG, sigmoid, width=2.5, dash="dash", name=name)),
    ]
    for text, color, at, h in (
        (_("softmax h₁"), "class1", ALONG[-20], H[-20, 0]),
        (_("softmax h₂"), "class0", ALONG[19], H[19, 1]),
    ):
        # Away from the nearer row of points.
        marks.append(
            labels(at, h - 0.16 if h > 0.75 else h + 0.16, text, color, side="middle center")
        )
    return Chart(_("Softmax and the sigmoid"), FEATURE, probability_axis(_("Probability")), marks)


def _pairs(first: float, second: float) -> Chart:
    half, far = (first - second) / 2, np.array([-10.0, 10.0])
    marks = [
        *named(
            "least", guide(far, -far), labels(-2.3, 2.8, "θ₂ = −θ₁", "muted", side="middle right")
        ),
        line(far + half, far - half, "model", name=_("same curves")),
        *named("least", dots(half, -half, "cost", symbol="star", size=17, name=_("least penalty"))),
    ]
    handle = Handle("θ₁, θ₂", (first, second), x="theta1", y="theta2", follows=True)
    return WEIGHTS.chart(_("Many θ, one model"), marks, handles=[handle])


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
        verdict=words.verdict(state, weight, cost - rival),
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
            replace(cost_readout(cost), key="plain_cost"),
            Readout("difference", "θ₁ − θ₂", difference, fixed(difference), "model"),
        ],
        facts={"H": H, "sigmoid": sigmoid},
    )


SCENE = Scene(
    id="two-classes",
    controls=[
        Slider("theta1", _("θ₁, for class 1"), -REACH, REACH, default=2, color="class1"),
        Slider("theta2", _("θ₂, for class 2"), -REACH, REACH, default=0.5, color="class0"),
        lambda_slider(1, low=0.01, high=100),
        Toggle("flipped", _("Flip the exponent’s sign")),
        Button("fit", _("Fit"), _fitted, ("theta1", "theta2")),
    ],
    draw=draw,
    layout=Layout("main pairs", widths=(1.45, 1)),
    tour_only="difference plain_cost",
    **words.WORDS,
)
