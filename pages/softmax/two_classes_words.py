"""What the scene “two-classes” says."""

import numpy as np

from board import Answer, Question, State, Try, Verdict, Words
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


WORDS: Words = {
    "name": _("Two classes"),
    "title": _("With two classes, softmax is logistic regression"),
    "lead": _(
        "The broad curves are softmax, and the dashed one is a sigmoid. Slide θ₁ and θ₂, and try "
        "to part them."
    ),
    "tries": [
        Try(_("Other θ, the same curves"), {"theta1": -1, "theta2": -2.5}),
        Try(_("The least penalty: θ₂ = −θ₁"), {"theta1": 0.75, "theta2": -0.75}),
        Try(_("A common slip of the sign"), {"flipped": True}),
    ],
    "explanation": [
        _(
            r"""Here are two classes and one feature. Each class has a single weight, so the scores
            are $\theta_1 x$ and $\theta_2 x$; these made-up points need no intercept. Softmax sees
            only the difference between the scores, and its $h_1$ is exactly the sigmoid of that
            difference. Logistic regression is softmax with $K = 2$."""
        ),
        _(
            r"""So softmax has one $\theta$ more than it needs. Every pair on the solid line in the
            second chart gives the same curves, and with no penalty all of them cost the same. A
            penalty picks the pair nearest the origin, where $\theta_2 = -\theta_1$."""
        ),
        _(
            r"""There each class carries half of the difference. Two halves, squared, add up to only
            half the square of the whole. That is why softmax at $\lambda$ matches logistic
            regression at $\lambda/2$. Press Fit, and compare the two costs."""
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
}
