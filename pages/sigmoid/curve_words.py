"""What the scene `sigmoid/curve` says."""

import numpy as np

import core
from board import Answer, Challenge, Question, Step, Term, Try, Verdict, Words
from core import Vector, _

from .tumours import BEST, FITTED, TUMOURS

NEAR_BEST = 0.01
# The radii between which both classes are common.
MIXED = (13, 16.5)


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
                "0.001 of the lowest.",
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


def _mixes_at(x: float) -> bool:
    return 0.05 < TUMOURS.y[abs(TUMOURS.X[:, 0] - x) < 1].mean() < 0.95


def _is_placed(boundary: list[float]) -> bool:
    return any(MIXED[0] <= x <= MIXED[1] for x in boundary)


TOUR = [
    Step(
        say=_(
            "Here are all 569 tumours, spread a little so that you can see them. Small nuclei are "
            "nearly always benign, and large ones malignant. The ring is a **probe**: it stands "
            "for the doctor’s next patient."
        ),
        do=_("Drag the probe to where the two classes mix."),
        then=_("Both occur at this radius, so the honest answer is a probability."),
        marks="tumours place",
        controls="x",
        titles={"main.y": _("Label y")},
        # A flat curve, which is not yet shown, keeps the probe between the two rows.
        start={"theta0": 0, "theta1": 0, "x": 22},
        done=lambda state, frame: MIXED[0] <= state["x"] <= MIXED[1],
        solution={"x": 15},
        claim=lambda before, after: _mixes_at(after["x"]),
    ),
    Step(
        say=_(
            r"A straight line gives each tumour a **score**, $z = \theta_0 + \theta_1 x$. The "
            r"sigmoid $g$ squeezes that into a probability, $h = g(z)$. The two numbers $\theta$ "
            r"(theta) are the **parameters**, and $\theta_0$ is the **intercept**."
        ),
        do=_("Change θ₀ until the curve’s middle is where the classes mix."),
        then=_("θ₀ adds the same amount to every score, so it slides the curve sideways."),
        marks="curve middle",
        hides="place",
        controls="theta0",
        titles={"main.y": None},
        start={"theta0": -11, "theta1": 0.5},
        done=lambda state, frame: _is_placed(frame["boundary"]),
        solution={"theta0": -7.4},
        claim=lambda before, after: _mixes_at(after["boundary"][0]),
    ),
    Step(
        say=_(
            r"The **weight** $\theta_1$ says how fast the score grows with the radius. This curve "
            "is too timid: at radius 19 almost every tumour is malignant, and the curve should say "
            "so."
        ),
        do=_("Raise θ₁ to 0.8 or more. Then bring the middle back with θ₀."),
        then=_("A larger weight makes a steeper curve, which is surer on both sides."),
        controls="theta0 theta1",
        done=lambda state, frame: state["theta1"] >= 0.8 and _is_placed(frame["boundary"]),
        solution={"theta0": -15, "theta1": 1},
        claim=lambda before, after: after["theta"][1] > before["theta"][1] > 0,
    ),
    Step(
        say=_(
            r"This model is **logistic regression**: a score, then the sigmoid. We write its "
            r"answer as $h_\theta(x)$, since it depends on both $\theta$ and $x$. The formulas "
            "work it out for the probe."
        ),
        do=_("Move the probe to a patient with more than a 90% chance of a cancer."),
        then=_("A score above 2.2 or so means h > 0.9. A score of 0 would mean h = 0.5."),
        panels="main score",
        tab="main",
        marks="g score",
        controls="x",
        formulas=(1, 2),
        start={"x": 12},
        done=lambda state, frame: frame["h"] > 0.9,
        solution={"x": 21},
        claim=lambda before, after: float(core.logit(after["h"])) > 2.19,
    ),
    Step(
        say=_(
            "The **odds** say the same in another way: $h = 0.8$ is odds of 4 to 1. They equal "
            r"$e^z$. So each further unit of radius multiplies them by $e^{\theta_1}$."
        ),
        do=_("Move the probe until the odds are about even: between 0.7 and 1.4."),
        then=_("Even odds mean that h is near 0.5, and z near 0. It is the curve’s middle."),
        panels="main score",
        controls="x",
        formulas=(1, 3),
        start={"theta0": -15, "theta1": 1, "x": 18},
        done=lambda state, frame: 0.7 <= frame["odds"] <= 1.4,
        solution={"x": 15},
        claim=lambda before, after: abs(after["h"] - 0.5) < 0.09,
    ),
]

WORDS: Words = {
    "name": _("The curve"),
    "title": _("The sigmoid turns a score into a probability"),
    "lead": _(
        "Each mark is one of 569 real tumours. Shape the curve with θ. Drag the ring, a probe "
        "that reads the curve."
    ),
    "hook": _("How sure can a doctor be, from one measurement?"),
    "tour": TOUR,
    "symbols": {
        "θ₀": "theta0 middle",
        "θ₁": "theta1 curve",
        "θ": "theta0 theta1 curve",
        "x": "x place",
        "z": "score",
        "g": "g",
        "h": "curve",
    },
    "tabs": {"main": _("The tumours"), "score": _("The score")},
    "terms": [
        Term(_("Parameters: the numbers θ that the model learns."), "θ"),
        Term(_("Weight: the parameter that multiplies one feature.")),
        Term(_("Intercept: θ₀, the parameter that is added to every score.")),
        Term(_("Score: z = θᵀx, the intercept plus each feature times its weight."), "z"),
        Term(_("Logistic regression: the model h = g(θᵀx), the sigmoid of a score.")),
        Term(_("Odds: the probability of an event divided by that of its opposite.")),
        Term(_("Probe: a ring that you drag, to read the model’s answer at that place.")),
    ],
    "tries": [
        Try(_("The best curve"), FITTED),
        Try(_("Too sure of itself"), {"theta0": -39.8, "theta1": 2.7}),
        Try(_("A curve that knows nothing"), {"theta0": 0, "theta1": 0}),
    ],
    "explanation": [
        _(
            r"""The whole board also shows two measures of a curve. Accuracy is the share of the
            tumours that it calls rightly. The cost $J$ is finer, since it also punishes being sure
            and wrong; it has a page of its own. Fit finds the $\theta$ with the lowest cost."""
        ),
    ],
    "derivation": [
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
    "questions": [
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
    "challenge": Challenge(
        prompt=_("Fit the curve by hand: bring the cost below 0.30."),
        free=["theta0", "theta1"],
        met=lambda state, frame: round(frame["cost"], 3) < 0.3,
        solution={"theta0": -14.7, "theta1": 1},
        hint=_(
            "Make the curve steeper, then use θ₀ to bring its middle back to where the classes mix."
        ),
        praise=_("You had to move both at once. On a later page, the computer does that for you."),
    ),
}
