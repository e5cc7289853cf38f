"""What the scene `cost/likelihood` says."""

from board import Answer, Challenge, Question, Term, Try, Verdict, Words, fixed, number
from core import Vector, _

from .eight_tumours import FITTED, GREATEST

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


WORDS: Words = {
    "name": _("Likelihood"),
    "title": _("The lowest log loss makes the labels most likely"),
    "lead": _("Eight real tumours. Slide θ to make the product of their bars as large as you can."),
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
            r"""Log loss is more than a convenient bowl. The model claims that a tumour is
            malignant with probability $h$ and benign with probability $1 - h$. So we can ask what
            probability it gave to the label that each tumour really has. These are the bars: up
            from 0 to the curve for a malignant tumour, and down from 1 for a benign one."""
        ),
        _(
            r"""If the tumours are independent, the probability of all their labels together is the
            product of the bars. This is the **likelihood** $L$. Choosing the $\theta$ that makes it
            largest is called **maximum likelihood**. One bar near 0 ruins the whole product, so
            the best curve stays unsure where the classes mix."""
        ),
        _(
            r"""Products of many probabilities get tiny: for all 569 tumours, even the best curve
            has $L \approx 10^{-72}$. A logarithm turns the product into a sum, and moves no peak.
            Change its sign and divide by $m$, and you have the cost $J$. The two small charts vary
            $\theta_1$ while $\theta_0$ stays where you put it."""
        ),
    ],
    "derivation": [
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
            before={"theta1": 1.2, "curves": False},
            after={"theta1": 4, "curves": True},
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
