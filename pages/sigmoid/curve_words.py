"""What the scene `sigmoid/curve` says."""

import numpy as np

import core
from board import Answer, Challenge, Question, Try, Verdict, Words
from core import Vector, _

from .tumours import BEST, FITTED, TUMOURS

NEAR_BEST = 0.01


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


WORDS: Words = {
    "name": _("The curve"),
    "title": _("The sigmoid turns a score into a probability"),
    "lead": _(
        "Each mark is one of 569 real tumours. Shape the curve with θ. Drag the ring, a probe "
        "that reads the curve."
    ),
    "tries": [
        Try(_("The best curve"), FITTED),
        Try(_("Too sure of itself"), {"theta0": -39.8, "theta1": 2.7}),
        Try(_("A curve that knows nothing"), {"theta0": 0, "theta1": 0}),
    ],
    "explanation": [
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
