"""What the scene `cost/likelihood` says."""

import numpy as np

from board import Answer, Challenge, Question, Step, Term, Try, Verdict, Words, fixed, number
from core import Vector, _

from .eight_tumours import FITTED, GREATEST, Y

NEAR_GREATEST = 0.995
GOAL = 0.078


def written(chance: float) -> str:
    """A bar's height. Never rounded to 0, which would make the product 0."""
    return fixed(chance) if chance >= 0.005 else number(chance, 1)


def verdict(likelihood: float, cost: float, chances: Vector, flat: bool) -> Verdict:
    if likelihood >= NEAR_GREATEST * GREATEST:
        text = _(
            "Maximum likelihood, to within 0.5%: L = {L}. The same θ is within 0.001 of the "
            "lowest cost: J = {cost:.3f}.",
            L=likelihood,
            cost=cost,
        )
        return Verdict("greatest", text, "good")
    if flat:
        text = _(
            "A flat curve ignores the radius. It gives the eight labels together a probability of "
            "{L}; the best curve gives {greatest}.",
            L=likelihood,
            greatest=GREATEST,
        )
        return Verdict("flat", text)
    text = _(
        "This curve gives the eight labels together a probability of {L}; the best curve gives "
        "{greatest}. The shortest bar, {least}, pulls the product down most.",
        L=likelihood,
        greatest=GREATEST,
        least=written(float(chances.min())),
    )
    return Verdict("less", text)


TOUR = [
    Step(
        say=_(
            "Here are eight tumours on one sigmoid, with $x$ measured from a typical radius, 14. "
            "Each bar is the probability given to the true label: $h$ for a malignant tumour, and "
            "$1 - h$ for a benign one. Long bars are good."
        ),
        do=_("Slide θ₀ until no bar is shorter than 0.2."),
        then=_("One class’s bars grew as the other’s shrank. A good curve serves both."),
        marks="bars curve",
        controls="theta0",
        start={"theta0": 2.5, "theta1": 1.2},
        done=lambda state, frame: frame["chances"].min().round(2) >= 0.2,
        solution={"theta0": 0},
        claim=lambda before, after: np.array_equal(after["chances"] > before["chances"], Y == 0),
    ),
    Step(
        say=_(
            r"Number the examples from the left. Example $i$ has the log loss $\ell^{(i)}$, drawn "
            "in [the new chart](losses), where short bars are good. The raised $(i)$ is its "
            "number, not a power."
        ),
        do=_("Slide i to the example with the largest loss."),
        then=_("Its true label got the lowest probability: it lies where the classes mix."),
        panels="main losses",
        marks="picked losses",
        controls="i",
        readouts="loss",
        start={"theta0": 0.6},
        done=lambda state, frame: frame["loss"] == frame["losses"].max(),
        solution={"i": 5},
        claim=lambda before, after: np.isclose(np.exp(-after["loss"]), after["chances"].min()),
    ),
    Step(
        say=_(
            r"The **cost** $J$ judges the whole curve: it is the mean loss. The sign Σ says "
            "to add up, from example $i = 1$ to the last, $m$. Here $m = 8$."
        ),
        do=_("Slide θ₀ until the cost is below 0.35."),
        then=_("That is what fitting means: finding the θ with the lowest cost."),
        panels="main losses",
        tab="losses",
        marks="mean",
        hides="picked",
        controls="theta0",
        formulas=(3,),
        start={"theta0": 2},
        done=lambda state, frame: round(frame["cost"], 3) < 0.35,
        solution={"theta0": 0},
        claim=lambda before, after: np.isclose(after["cost"], after["losses"].mean()),
    ),
    Step(
        say=_(
            "Here is another way to judge the curve. Multiply the eight bars, as you would for "
            "eight coin tosses. That is the **likelihood** $L$: the probability that the model "
            "gives to all the labels at once."
        ),
        do=_("Spoil the fit: slide θ₀ either way until L is below 0.01."),
        then=_("A product is never larger than its shortest bar."),
        panels="main peak",
        tab="main",
        marks="peak",
        controls="theta0",
        readouts="likelihood",
        start={"theta0": 0},
        done=lambda state, frame: frame["likelihood"] < 0.01,
        solution={"theta0": -2.5},
        claim=lambda before, after: after["likelihood"] < after["chances"].min(),
    ),
    Step(
        say=_(
            r"Choosing the $\theta$ with the largest $L$ is **maximum likelihood**. Why the "
            r"logarithm in log loss? It turns this product into a sum, so $J = -\frac1m \log L$."
        ),
        do=_("Climb the peak, until L is above 0.07. Watch J."),
        then=_("As L rises, J falls. The likeliest curve is the one with the lowest cost."),
        panels="main peak",
        tab="peak",
        controls="theta0",
        readouts="likelihood cost",
        formulas=(2,),
        start={"theta0": -2.5},
        done=lambda state, frame: frame["likelihood"] > 0.07,
        solution={"theta0": 0},
        claim=lambda before, after: np.isclose(after["cost"], -np.log(after["likelihood"]) / 8),
    ),
]

WORDS: Words = {
    "name": _("Likelihood"),
    "title": _("The lowest log loss makes the labels most likely"),
    "lead": _("Eight real tumours. Slide θ to make the product of their bars as large as you can."),
    "hook": _("How can one number judge a whole curve?"),
    "tour": TOUR,
    "symbols": {
        "θ₀": "theta0 curve",
        "θ₁": "theta1 curve",
        "θ": "theta0 theta1 curve",
        "h": "curve",
        "i": "i picked",
        "ℓ": "loss losses",
        "J": "cost mean",
        "L": "likelihood bars peak",
    },
    "tabs": {
        "main": _("The tumours"),
        "losses": _("The losses"),
        "peak": _("Likelihood L"),
        "likelihood": _("Likelihood L"),
        "cost": _("Cost J"),
    },
    "terms": [
        Term(
            _("Cost: J, the number that fitting makes small: the mean loss plus any penalty."), "J"
        ),
        Term(_("Likelihood: the probability that the model gives to all the labels seen.")),
        Term(_("Maximum likelihood: choosing the θ that makes the labels seen most probable.")),
    ],
    "tries": [
        Try(_("The likeliest curve"), FITTED),
        Try(_("Eight coin tosses"), {"theta1": 0}),
        Try(_("Too sure of itself"), {"theta1": 4}),
    ],
    "explanation": [
        _(
            r"""Multiplying the bars assumes that the tumours are independent. Such products get
            tiny: for all 569 tumours, even the best curve has $L \approx 10^{-72}$. So a computer
            works with $J$. The whole board’s two small charts vary $\theta_1$, while $\theta_0$
            stays where you put it: $L$ peaks just where $J$ is lowest."""
        ),
    ],
    "derivation": [
        _("Written out in full, the mean of the log losses is this."),
        r"J(\theta) = -\frac{1}{m} \sum_{i=1}^{m} \Bigl[y^{(i)} \log h_\theta(x^{(i)})"
        r" + \bigl(1 - y^{(i)}\bigr) \log \bigl(1 - h_\theta(x^{(i)})\bigr)\Bigr]",
        _("The model gives each label a probability. One formula covers $y = 1$ and $y = 0$."),
        r"P(y \mid x; \theta) = h^{y} (1 - h)^{1 - y}, \qquad h = g(\theta^T x)",
        _("Given their features, the labels are taken to be independent, so these multiply."),
        r"L(\theta) = \prod_{i=1}^{m} \bigl(h^{(i)}\bigr)^{y^{(i)}}"
        r" \bigl(1 - h^{(i)}\bigr)^{1 - y^{(i)}}",
        _("The logarithm turns the product into a sum, and brings the powers down."),
        r"\log L(\theta) = \sum_{i=1}^{m} \Bigl[y^{(i)} \log h^{(i)}"
        r" + \bigl(1 - y^{(i)}\bigr) \log \bigl(1 - h^{(i)}\bigr)\Bigr] = -m\,J(\theta)",
        _(
            r"The logarithm always rises, and the factor $-1/m$ turns the order round. So the "
            r"$\theta$ with the largest $L$ has the smallest $J$."
        ),
        r"J = -\frac{1}{m} \log L \quad\Rightarrow\quad"
        r" \arg\max_\theta L(\theta) = \arg\min_\theta J(\theta)",
        _("There the gradient is 0, which gives one equation for each parameter."),
        r"\sum_{i=1}^{m} \bigl(h^{(i)} - y^{(i)}\bigr)\,x_j^{(i)} = 0",
        _(
            r"""For the intercept, $x_0 = 1$: the fitted probabilities add up to the number of
            malignant tumours. No general formula solves these equations for $\theta$, so the next
            page walks downhill to it."""
        ),
    ],
    "questions": [
        Question(
            id="steeper",
            prompt=_(
                "θ₁ will rise from 1.2 to 4, and six of the eight bars will grow. What will their "
                "product L do?"
            ),
            before={"theta1": 1.2},
            after={"theta1": 4},
            conceals="sweep",
            answers=[
                Answer(
                    _("Fall"),
                    _("The six were near 1 and gain little. The other two shrink to a third."),
                    right=True,
                ),
                Answer(
                    _("Rise"),
                    _("A product is no majority vote: two short bars outweigh six long ones."),
                ),
                Answer(
                    _("Stay the same"),
                    _("The accuracy stays, but L also counts how sure each prediction is."),
                ),
            ],
            confirm=lambda before, after: (
                (after["chances"] > before["chances"]).sum() == 6
                and after["likelihood"] < before["likelihood"] / 2
            ),
        )
    ],
    "challenge": Challenge(
        prompt=_(
            "Come close to the maximum likelihood by hand: bring L to {goal} or more.", goal=GOAL
        ),
        start={"theta0": 2, "theta1": 0},
        free=["theta0", "theta1"],
        met=lambda state, frame: round(frame["likelihood"], 4) >= GOAL,
        solution=FITTED,
        hint=_("Slide θ₁ to the peak. Then move θ₀ to make the peak taller, and repeat."),
        praise=_("In raising L you lowered J. They are one goal, written in two ways."),
    ),
}
