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
    Try,
    Verdict,
    fixed,
    guide,
    labels,
    number,
    signed,
)
from core import Vector, _

from ..kit.controls import theta_slider
from ..kit.curve import probability_axis, reading, sigmoid_curve
from ..kit.readouts import accuracy_readout, cost_readout
from ..kit.sums import places_for, scores_by_hand, trimmed
from .tumours import BEST, RADIUS, ROWS, TUMOURS

X1 = core.with_ones(TUMOURS.X)
J = core.logistic_objective(X1, TUMOURS.y)
FITTED = {"theta0": round(float(BEST.theta[0]), 6), "theta1": round(float(BEST.theta[1]), 6)}

REACH = 8
SCORE = Axis(_("Score z"), -REACH - 0.5, REACH + 0.5)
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
        *reading("z", z, h, REACH),
    ]
    return Chart(_("g squeezes any score into 0…1"), SCORE, probability_axis("g(z)"), marks)


def verdict(theta: Vector, cost: float, boundary: list[float]) -> Verdict:
    if theta[1] == 0:
        return Verdict(
            "flat",
            _(
                "With θ₁ = 0 the radius is ignored: every tumour gets the probability {h:.3f}.",
                h=float(core.sigmoid(theta[0])),
            ),
        )
    if theta[1] < 0:
        return Verdict(
            "falling",
            _("With θ₁ < 0 the curve falls: it calls larger nuclei safer, against the data."),
        )
    if not boundary:
        return Verdict(
            "one call",
            _(
                "The curve does not cross 0.5 here, so it calls every tumour {kind}.",
                kind=TUMOURS.classes[int(theta[0] + theta[1] * TUMOURS.X[0, 0] >= 0)],
            ),
        )
    if theta.round(6).tolist() == list(FITTED.values()):
        return Verdict(
            "best",
            _(
                "No θ has a lower cost. This curve crosses 0.5 at radius {x:.1f}, and each unit of "
                "radius multiplies the odds by {factor:.2f}.",
                x=boundary[0],
                factor=float(np.exp(theta[1])),
            ),
            "good",
        )
    if round(cost, 3) == round(BEST.cost, 3):
        return Verdict(
            "near",
            _(
                "This curve calls a tumour malignant from radius {x:.1f} up. Its cost is within "
                "0.001 of the lowest. Press Fit to close the gap.",
                x=boundary[0],
            ),
            "good",
        )
    text = _(
        "This curve calls a tumour malignant from radius {x:.1f} up. Its cost, which measures how "
        "badly it fits, is {cost:.3f}; the best curve’s is {best:.3f}.",
        x=boundary[0],
        cost=cost,
        best=BEST.cost,
    )
    return Verdict("worse", text, "good" if cost < BEST.cost + NEAR_BEST else "plain")


def _boundary(theta0: float, theta1: float) -> list[float]:
    """The radius at which h = 0.5, if that is on the chart."""
    crossing = -theta0 / theta1 if theta1 else np.inf
    return [crossing] if RADIUS.low < crossing < RADIUS.high else []


def _from_score(z: float) -> dict[str, str]:
    return {"h": fixed(float(core.sigmoid(z)), 3), "odds": number(float(np.exp(z)))}


def _formulas(theta0: float, theta1: float, x: float) -> list[Formula]:
    z = theta0 + theta1 * x
    z_places = places_for(_from_score, z)

    def shown(theta0: float, theta1: float, x: float) -> list[str]:
        radii = [fixed(radius, 1) for radius in _boundary(theta0, theta1)]
        return [fixed(theta0 + theta1 * x, z_places), *radii]

    places = places_for(shown, theta0, theta1, x)
    return [
        Formula(
            r"z = \theta_0 + \theta_1 x = #theta0 \; #theta1 \times #x = #z",
            core.LogisticFit.scores,
            theta0=trimmed(fixed(theta0, places)),
            theta1=trimmed(signed(theta1, places)),
            x=trimmed(fixed(x, places), 1),
            z=fixed(z, z_places),
        ),
        Formula(
            r"\textcolor{model}{h} = g(z) = \frac{1}{1 + e^{-z}} = #h"
            r" \qquad #label = \frac{h}{1 - h} = e^{#z} = #odds",
            core.sigmoid,
            label=_("odds"),
            z=fixed(z, z_places),
            **_from_score(z),
        ),
    ]


def draw(state: State) -> Frame:
    theta0, theta1, x = state["theta0"], state["theta1"], state["x"]
    theta, z, boundary = np.array([theta0, theta1]), theta0 + theta1 * x, _boundary(theta0, theta1)
    h, cost = float(core.sigmoid(z)), J.cost(theta)
    return Frame(
        panels={"main": _tumour_chart(theta, x, h, boundary), "score": _score_chart(z, h)},
        verdict=verdict(theta, cost, boundary),
        formulas=_formulas(theta0, theta1, x),
        readouts=[cost_readout(cost), accuracy_readout(TUMOURS.y, scores_by_hand(X1, theta) >= 0)],
        facts={"h": h, "odds": float(np.exp(z)), "boundary": boundary},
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
            confirm=lambda before, after: (before["boundary"], after["boundary"]) == ([18], [10]),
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
                    _("Each unit of radius adds θ₁ to z, and so multiplies the odds by e ≈ 2.718."),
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
        met=lambda state, frame: round(frame["cost"], 3) < 0.3,
        solution={"theta0": -14.7, "theta1": 1},
        hint=_(
            "Make the curve steeper, then use θ₀ to bring its middle back to where the classes mix."
        ),
        praise=_("You had to move both at once. On a later page, the computer does that for you."),
    ),
)
