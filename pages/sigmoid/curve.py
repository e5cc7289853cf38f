"""The sigmoid over 569 real tumours."""

import numpy as np

import core
from board import (
    Answer,
    Axis,
    Button,
    Challenge,
    Chart,
    Formula,
    Frame,
    Handle,
    Layout,
    Question,
    Scene,
    Slider,
    State,
    Text,
    Try,
    dots,
    fixed,
    guide,
    labels,
    number,
    signed,
)
from core import Vector, _

from ..kit.controls import theta_slider
from ..kit.curve import probability_axis, sigmoid_curve
from ..kit.readouts import accuracy_readout, cost_readout
from .tumours import BEST, RADIUS, ROWS, TUMOURS

J = core.logistic_objective(core.with_ones(TUMOURS.X), TUMOURS.y)
FITTED = {"theta0": round(float(BEST.theta[0]), 6), "theta1": round(float(BEST.theta[1]), 6)}

SCORE = Axis(_("Score z"), -8, 8)
NEAR_BEST = 0.01


def _tumour_chart(theta: Vector, x: float, h: float, boundary: list[float]) -> Chart:
    marks = [
        *ROWS,
        guide(np.repeat(boundary, 2), [0, 1] * len(boundary)),
        labels(
            boundary, [0.5] * len(boundary), ["\u2003h = 0.5"] * len(boundary), side="middle right"
        ),
        sigmoid_curve(theta, RADIUS, name="h(x)"),
    ]
    return Chart(
        _("The larger the nuclei, the likelier a cancer"),
        RADIUS,
        probability_axis(_("P(malignant)")),
        marks,
        handles=[Handle(_("The probe"), (x, h), x="x", follows=True)],
    )


def _score_chart(z: float, h: float) -> Chart:
    marks = [
        sigmoid_curve(np.array([0.0, 1.0]), SCORE),
        guide([z, z, SCORE.low], [-1, h, h]),
        dots(z, h, size=14),
    ]
    return Chart(_("g squeezes any score into 0…1"), SCORE, probability_axis("g(z)"), marks)


def _verdict(theta: Vector, cost: float, boundary: list[float]) -> Text:
    if theta[1] == 0:
        return _(
            "With θ₁ = 0 the radius is ignored: every tumour gets the probability {h}.",
            h=float(core.sigmoid(theta[0])),
        )
    if theta[1] < 0:
        return _("With θ₁ < 0 the curve falls: it calls larger nuclei safer, against the data.")
    if not boundary:
        return _(
            "The curve does not cross 0.5 here, so it calls every tumour {kind}.",
            kind=TUMOURS.classes[int(theta[0] + theta[1] * RADIUS.low >= 0)],
        )
    if round(cost, 3) == round(BEST.cost, 3):
        return _(
            "No curve has a lower cost. It crosses 0.5 at radius {x:.1f}, and each unit of radius "
            "multiplies the odds by {factor:.2f}.",
            x=boundary[0],
            factor=float(np.exp(theta[1])),
        )
    return _(
        "This curve calls a tumour malignant from radius {x:.1f} up. Its cost, which measures how "
        "badly it fits, is {cost:.3f}; the best curve’s is {best:.3f}.",
        x=boundary[0],
        cost=cost,
        best=BEST.cost,
    )


def draw(state: State) -> Frame:
    theta, x = np.array([state["theta0"], state["theta1"]]), state["x"]
    z = float(theta[0] + theta[1] * x)
    h, odds, cost = float(core.sigmoid(z)), float(np.exp(z)), J.cost(theta)
    crossing = -state["theta0"] / state["theta1"] if theta[1] else np.inf
    boundary = [crossing] if RADIUS.low < crossing < RADIUS.high else []
    return Frame(
        panels={"main": _tumour_chart(theta, x, h, boundary), "score": _score_chart(z, h)},
        verdict=_verdict(theta, cost, boundary),
        tone="good" if cost < BEST.cost + NEAR_BEST else "plain",
        formulas=[
            Formula(
                r"z = \theta_0 + \theta_1 x = #theta0 \; #theta1 \times #x = #z",
                core.LogisticFit.scores,
                theta0=fixed(theta[0]),
                theta1=signed(theta[1]),
                x=fixed(x, 1),
                z=fixed(z),
            ),
            Formula(
                r"\textcolor{model}{h} = g(z) = \frac{1}{1 + e^{-z}} = #h"
                r" \qquad #label = \frac{h}{1 - h} = e^z = #odds",
                core.sigmoid,
                h=fixed(h, 3),
                label=_("odds"),
                odds=number(odds),
            ),
        ],
        readouts=[
            cost_readout(cost),
            accuracy_readout(TUMOURS.y, theta[0] + theta[1] * TUMOURS.X[:, 0] >= 0),
        ],
        facts={"h": h, "odds": odds, "crossing": crossing},
    )


SCENE = Scene(
    id="curve",
    name=_("The curve"),
    title=_("The sigmoid turns a score into a probability"),
    lead=_(
        "Each mark is one of 569 real tumours. Shape the curve with θ. Drag the ring, a probe "
        "that reads the curve."
    ),
    controls=[
        theta_slider(0, -100, 100, default=-8, track=(-20, 2)),
        theta_slider(1, -10, 10, default=0.5, track=(-0.2, 2)),
        Slider("x", _("Probe: radius x"), RADIUS.low, RADIUS.high, default=19),
        Button("fit", _("Fit"), lambda state: FITTED, tuple(FITTED)),
    ],
    draw=draw,
    layout=Layout("main score", widths=(2.1, 1)),
    credit=TUMOURS.credit,
    tries=[
        Try(_("The best curve"), FITTED),
        Try(_("Too sure of itself"), {"theta0": -39.8, "theta1": 2.7}),
        Try(_("A curve that knows nothing"), {"theta0": 0, "theta1": 0}),
    ],
    explanation=[
        _(
            """A doctor measures the cell nuclei in a sample from a breast tumour. Call their mean
            radius $x$, the **feature**, and write the **label** $y = 1$ for malignant (a cancer)
            and $y = 0$ for benign (not one). These are the two **classes**, and each tumour is one
            **example**. Small nuclei are nearly always benign and large ones malignant, but in
            between both occur. So the honest answer is a probability."""
        ),
        _(
            r"""Logistic regression gets one in two moves. A straight line gives a **score**,
            $z = \theta_0 + \theta_1 x$, which can be any number. The **sigmoid** $g$ then squeezes
            it between 0 and 1. The result, $h = g(z)$, is the **hypothesis**: the model's
            probability that $y = 1$. We predict malignant where $h \ge 0.5$, which is just where
            $z \ge 0$. The **odds**, $h / (1 - h)$, say the same in another way: $h = 0.8$ is odds
            of 4 to 1."""
        ),
        _(
            r"""The **parameters** $\theta$ shape the curve: the **weight** $\theta_1$ sets how
            steep it is, and the **intercept** $\theta_0$ slides it sideways. **Accuracy** is the
            share of tumours that it calls rightly. The **cost** $J$ is a finer measure, which also
            punishes being confidently wrong; it has a page of its own. To **fit** the model is to
            find the $\theta$ with the lowest cost."""
        ),
    ],
    derivation=[
        _("The **odds** of an event are its probability divided by that of its opposite."),
        r"\text{odds} = \frac{h}{1 - h}",
        _(
            r"Odds run from 0 to infinity, so their logarithm can be any number, just as a "
            r"straight line can. The model's one assumption is that the two are equal. Throughout "
            r"the course, $\log$ is the natural logarithm."
        ),
        r"\log \frac{h}{1 - h} = z = \theta_0 + \theta_1 x",
        _("Solving for $h$ gives the sigmoid."),
        r"h = e^z (1 - h) \quad\Rightarrow\quad h = \frac{e^z}{1 + e^z} = \frac{1}{1 + e^{-z}}",
        _(
            r"Adding 1 to $x$ adds $\theta_1$ to $z$, and so multiplies the odds by "
            r"$e^{\theta_1}$. The sigmoid's slope, which later pages need, is just as tidy."
        ),
        r"g'(z) = \frac{e^{-z}}{(1 + e^{-z})^2} = g(z)\,\bigl(1 - g(z)\bigr)",
    ],
    questions=[
        Question(
            id="intercept",
            prompt=_("θ₀ will rise from −18 to −10, while θ₁ stays at 1. What will the curve do?"),
            before={"theta0": -18, "theta1": 1, "x": 14},
            after={"theta0": -10},
            answers=[
                Answer(
                    _("Slide to the left"),
                    _("Every score rises by 8, so z reaches 0 at radius 10 in place of 18."),
                    right=True,
                ),
                Answer(
                    _("Slide to the right"),
                    _("A larger θ₀ raises every score, so h reaches 0.5 at a smaller radius."),
                ),
                Answer(
                    _("Get steeper"),
                    _("Only θ₁ sets the steepness. θ₀ adds the same amount to every score."),
                ),
            ],
            confirm=lambda before, after: (before["crossing"], after["crossing"]) == (18, 10),
        ),
        Question(
            id="odds",
            prompt=_(
                "At radius 15, h = 0.5 and the odds are 1. At 16 the odds are 2.72. "
                "What will they be at 17?"
            ),
            before={"theta0": -15, "theta1": 1, "x": 16},
            after={"x": 17},
            answers=[
                Answer(
                    "7.39",
                    _("Each unit of radius adds θ₁ to z, and so multiplies the odds by 2.72."),
                    right=True,
                ),
                Answer("4.44", _("It is the score that grows by equal steps. The odds multiply.")),
                Answer("0.88", _("That is the probability h. The odds are h / (1 − h).")),
            ],
            confirm=lambda before, after: round(after["odds"], 2) == 7.39,
        ),
    ],
    challenge=Challenge(
        prompt=_("Fit the curve by hand: bring the cost below 0.30."),
        free=["theta0", "theta1"],
        met=lambda state, frame: frame["cost"] < 0.3,
        solution={"theta0": -14.7, "theta1": 1},
        hint=_(
            "Make the curve steeper, then use θ₀ to bring its middle back to where the classes mix."
        ),
        praise=_("You had to move both at once. On a later page, the computer does that for you."),
    ),
)
