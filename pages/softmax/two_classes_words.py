"""What the scene “two-classes” says."""

import numpy as np

from board import Answer, Question, State, Step, Try, Verdict, Words
from core import _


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


TOUR = [
    Step(
        say=_(
            r"Give softmax just two classes and one feature. Each class has a single weight, so "
            r"the scores are $\theta_1 x$ and $\theta_2 x$ here. The curves are their "
            r"probabilities, $h_1$ and $h_2$."
        ),
        do=_("θ₂ is 0.5. Lower θ₁ to below 0, and watch the curves on the way."),
        then=_("They swapped as θ₁ passed θ₂. The larger weight wins on the right."),
        marks="first second",
        controls="theta1",
        titles={"main": _("Softmax")},
        done=lambda state, frame: state["theta1"] < 0,
        solution={"theta1": -1},
        claim=lambda before, after: after["H"][-1, 0] < 0.5 < before["H"][-1, 0],
    ),
    Step(
        say=_(
            r"Softmax sees only the difference between the scores. The ring is your pair of "
            r"weights. Every pair on its line has the same $\theta_1 - \theta_2$, and so the same "
            r"curves."
        ),
        do=_("Drag the ring until both weights are below 0, with θ₁ − θ₂ between 1 and 2."),
        then=_("Other weights, much [the same curves](main). One weight would be enough."),
        panels="main pairs",
        controls="theta1 theta2",
        readouts="difference",
        start={"theta1": 2, "theta2": 0.5},
        done=lambda state, frame: state["theta1"] < 0 and 1 <= frame["difference"] <= 2,
        solution={"theta1": -1, "theta2": -2.5},
        claim=lambda before, after: np.allclose(after["H"], before["H"], atol=0.1),
    ),
    Step(
        say=_(
            r"Which pair on the line will training pick? The penalty decides, since it grows with "
            r"$\theta_1^2 + \theta_2^2$. That is least at the star, the pair nearest the origin."
        ),
        do=_("Drag the ring to the star, and watch the cost."),
        then=_("Here θ₂ is about −θ₁: each class carries half of the difference."),
        panels="main pairs",
        tab="pairs",
        marks="least",
        controls="theta1 theta2",
        readouts="plain_cost",
        done=lambda state, frame: abs(state["theta1"] + state["theta2"]) < 0.6,
        solution={"theta1": 0.75, "theta2": -0.75},
        claim=lambda before, after: after["cost"] - after["logistic_cost"] < 0.005,
    ),
    Step(
        say=_(
            r"You have seen that S shape before. The dashed curve is plain logistic regression, "
            r"with $\theta_1 - \theta_2$ as its single weight."
        ),
        do=_("Try to pull it off the orange curve: raise θ₂ above 1."),
        then=_("They never part. With K = 2, softmax is logistic regression."),
        marks="sigmoid",
        controls="theta2",
        formulas=(1,),
        titles={"main": None},
        start={"theta1": 0.75, "theta2": -0.75},
        done=lambda state, frame: state["theta2"] > 1,
        solution={"theta2": 2},
        claim=lambda before, after: np.allclose(after["sigmoid"], after["H"][:, 0]),
    ),
]

WORDS: Words = {
    "name": _("Two classes"),
    "title": _("With two classes, softmax is logistic regression"),
    "lead": _(
        "The broad curves are softmax, and the dashed one is a sigmoid. Slide θ₁ and θ₂, and try "
        "to part them."
    ),
    "hook": _("What does softmax do with only two classes?"),
    "tour": TOUR,
    "symbols": {
        "θ₁": "theta1",
        "θ₂": "theta2",
        "h₁": "first",
        "h₂": "second",
        "g": "sigmoid",
        "λ": "lambda",
    },
    "tabs": {"main": _("The curves"), "pairs": _("The weights")},
    "tries": [
        Try(_("Other θ, the same curves"), {"theta1": -1, "theta2": -2.5}),
        Try(_("The least penalty: θ₂ = −θ₁"), {"theta1": 0.75, "theta2": -0.75}),
        Try(_("A common slip of the sign"), {"flipped": True}),
    ],
    "explanation": [
        _(
            r"""At the star each class carries half of the difference. Two halves, squared, add up
            to only half the square of the whole. That is why softmax at $\lambda$ matches logistic
            regression at $\lambda/2$. Press Fit, and compare the two costs. These made-up points
            need no intercept."""
        ),
    ],
    "derivation": [
        _(
            r"Divide above and below by $e^{\theta_1^T x}$, and write "
            r"$\theta = \theta_1 - \theta_2$. Mind the minus sign in the exponent."
        ),
        r"h_1 = \frac{e^{\theta_1^T x}}{e^{\theta_1^T x} + e^{\theta_2^T x}}"
        r" = \frac{1}{1 + e^{-(\theta_1 - \theta_2)^T x}} = g(\theta^T x)",
        _(
            r"What is left goes to class 2, so $h_2 = 1 - h_1$. Let $y$ be 1 for class 1 and 0 for "
            r"class 2. The cross-entropy then becomes the log loss; this happens only with two "
            r"classes."
        ),
        r"-y \log h_1 - (1 - y) \log h_2 = -y \log h_1 - (1 - y) \log(1 - h_1)",
        _(
            r"For the penalty, let $u = (\theta_1 + \theta_2)/2$, so that "
            r"$\theta_1 = u + \theta/2$ and $\theta_2 = u - \theta/2$. For each weight $j$ the "
            r"cross terms cancel."
        ),
        r"\theta_{1j}^2 + \theta_{2j}^2 = \Bigl(u_j + \frac{\theta_j}{2}\Bigr)^2"
        r" + \Bigl(u_j - \frac{\theta_j}{2}\Bigr)^2 = 2 u_j^2 + \frac{\theta_j^2}{2}",
        _(r"Put both parts together, with $\bar\ell(\theta)$ for the mean log loss."),
        r"J_{\text{softmax}} = \bar\ell(\theta) + \frac{\lambda / 2}{2m} \sum_{j \ge 1} \theta_j^2"
        r" + \frac{\lambda}{m} \sum_{j \ge 1} u_j^2",
        _(
            r"Only the last term holds $u$, so the best fit makes that term 0. What remains is the "
            r"cost of logistic regression, with $\lambda/2$ in place of $\lambda$."
        ),
    ],
    "questions": [
        Question(
            id="sign",
            prompt=_(
                "A classmate’s dashed sigmoid is 1/(1 + exp(z)): the minus on z is lost. "
                "θ₁ will rise from 0 to 2. Where will it lie?"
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
}
