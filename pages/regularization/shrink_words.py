"""What the `shrink` scene says."""

from math import isclose

import numpy as np

from board import Answer, Challenge, Frame, Question, Step, Term, Try, Verdict, Words
from core import _


def verdict(factor: float, stability: float, shown_factor: str, shown_stability: str) -> Verdict:
    """`stability` is α × curvature. Each number comes with its readout's text."""
    if stability >= 2 and factor > -1:
        text = _(
            "Descent cannot settle, although the factor {factor} is above −1. The whole step "
            "overshoots: α × curvature is {stability}, and must be below 2.",
            factor=shown_factor,
            stability=shown_stability,
        )
        return Verdict("overshoots", text, "bad")
    if stability >= 2:
        text = _(
            "A factor of {factor} flips θ₁ and no longer shrinks it. Descent cannot settle: "
            "α × curvature is {stability}, and must be below 2.",
            factor=shown_factor,
            stability=shown_stability,
        )
        return Verdict("grows", text, "bad")
    if factor < 0:
        text = _(
            "A factor of {factor} flips the sign of θ₁ before each plain step. Near the minimum "
            "descent still settles, as α × curvature is below 2.",
            factor=shown_factor,
        )
        return Verdict("flips", text)
    if factor == 1:
        text = _("With λ = 0 the factor is 1: nothing shrinks, and this is plain descent.")
        return Verdict("plain", text)
    text = _(
        "Each step first multiplies θ₁ by {factor}, leaving θ₀ alone, and then takes the plain "
        "step. At the minimum the two moves cancel.",
        factor=shown_factor,
    )
    return Verdict("shrinks", text)


def _distance(frame: Frame, step: int) -> float:
    return float(np.linalg.norm(frame["path"][step] - frame["best"]))


def _moves(frame: Frame) -> tuple[float, float]:
    """What the shrink and the plain step each add to θ₁."""
    return frame["theta"][1] * (frame["factor"] - 1), frame["plain"][1]


TOUR = [
    Step(
        say=_(
            "Here is gradient descent again, fitting a line to $m = 20$ houses. So far there is "
            "no penalty. The black arrow is the step that you know: call it the **plain step**."
        ),
        do=_("Press play, or slide to step 5 or beyond."),
        then=_("Plain steps walk down to the minimum. Now let us add a penalty."),
        marks="field",
        controls="step",
        start={"lambda": 0, "alpha": 0.5},
        done=lambda state, frame: state["step"] >= 5,
        solution={"step": 5},
        claim=lambda before, after: bool(np.linalg.norm(after["theta"] - after["best"]) < 0.25),
    ),
    Step(
        say=_(
            "A penalty adds just one move, which will appear as a purple arrow. Before "
            r"each plain step, it pulls the weight $\theta_1$ towards 0, the dotted line."
        ),
        do=_("Raise λ until the purple arrow goes about halfway to that line."),
        then=_("The arrow is vertical: θ₁ shrinks, but θ₀ is not penalised."),
        marks="shrink zero",
        controls="lambda",
        start={"step": 0},
        done=lambda state, frame: 0.25 <= frame["factor"] <= 0.75,
        solution={"lambda": 16},
        claim=lambda before, after: (
            isclose(after["path"][1, 0], before["path"][1, 0])
            and after["path"][1, 1] < before["path"][1, 1]
        ),
    ),
    Step(
        say=_(
            r"That move multiplies $\theta_1$ by the **shrink factor** $1 - \alpha\lambda/m$. The "
            "rest of the rule is the plain step, just as before."
        ),
        do=_("Lower α until the factor is above 0.95."),
        then=_("So it is in practice: each step trims the weights a little. This is weight decay."),
        controls="alpha",
        readouts="factor",
        formulas=(1,),
        start={"lambda": 10},
        done=lambda state, frame: frame["factor"] > 0.95,
        solution={"alpha": 0.06},
        claim=lambda before, after: _moves(before)[0] < -0.15 < _moves(after)[0] < 0,
    ),
    Step(
        say=_(
            r"The weight is shrunk at every step, for ever. So does $\theta_1$ end at 0? Follow "
            "the numbers in the formula."
        ),
        do=_("Press play, or slide to step 10 or beyond."),
        then=_("No. The shrink takes 0.14 from θ₁, and the plain step gives 0.14 back."),
        controls="step",
        readouts="factor weight",
        formulas=(1,),
        start={"alpha": 0.5},
        done=lambda state, frame: state["step"] >= 10,
        solution={"step": 12},
        claim=lambda before, after: np.round(_moves(after), 2).tolist() == [-0.14, 0.14],
    ),
]

WORDS: Words = {
    "name": _("Shrink, then step"),
    "title": _("Each step shrinks the weights, then moves as before"),
    "lead": _(
        "One feature, m = 20 examples. The arrows split one step into its two moves. Slide λ and α."
    ),
    "tour": TOUR,
    "hook": _("How does a penalty change each step of descent?"),
    "symbols": {"λ": "lambda shrink factor", "α": "alpha factor", "θ₁": "shrink weight"},
    "terms": [
        Term(
            _("Shrink factor: 1 − αλ/m, which multiplies each weight at every step: weight decay.")
        ),
    ],
    "tries": [
        Try(_("A negative factor"), {"lambda": 100}),
        Try(_("Unstable before −1"), {"alpha": 0.6, "lambda": 50}),
        Try(_("The same rule, logistic"), {"model": "logistic", "alpha": 2, "lambda": 3}),
    ],
    "explanation": [
        _(
            r"""The plain step is worked out before the shrink. The rule is the same for linear
            regression, here on 20 generated houses, and for logistic regression, on 20 real
            tumours. Only $h$ differs. In both, the feature is standardised."""
        ),
        _(
            r"""Once $\alpha\lambda/m$ passes 1, the factor is negative and flips the weight's sign.
            You might think that all is well until it reaches −1. But the plain step adds its own
            overshoot. What counts is the **curvature** of $J$ at its minimum: its second
            derivative, in the direction where that is largest. Descent can settle only if $\alpha$
            times this is below 2."""
        ),
    ],
    "derivation": [
        _(r"The cost is the mean loss $\bar\ell$, plus one penalty for the whole model."),
        r"J(\theta) = \bar\ell(\theta) + \frac{\lambda}{2m} \sum_{j=1}^{n} \theta_j^2",
        _(
            r"Differentiate by $\theta_j$, for $j \ge 1$. The loss gives the same sum as before, "
            r"for squared error and log loss alike. Of the penalty, only $\theta_j^2$ changes, and "
            r"its derivative $2\theta_j$ cancels the 2."
        ),
        r"\frac{\partial J}{\partial \theta_j} = \Bigl[\frac{1}{m} \sum_{i=1}^{m}"
        r" (h^{(i)} - y^{(i)})\,x_j^{(i)}\Bigr] + \frac{\lambda}{m} \theta_j",
        _(
            r"The last term stands outside the bracket: it is counted once and divided by $m$ "
            r"once. Do not add it for each example, and do not divide it by $m$ again: either slip "
            r"alone is wrong by a factor of $m$. Now step against the slope, and gather the two "
            r"terms in $\theta_j$."
        ),
        r"\theta_j := \theta_j - \alpha \frac{\lambda}{m} \theta_j"
        r" - \frac{\alpha}{m} \sum_{i=1}^{m} (h^{(i)} - y^{(i)})\,x_j^{(i)}",
        r"\theta_j := \theta_j \Bigl(1 - \frac{\alpha\lambda}{m}\Bigr)"
        r" - \frac{\alpha}{m} \sum_{i=1}^{m} (h^{(i)} - y^{(i)})\,x_j^{(i)}",
        _(r"The penalty holds no $\theta_0$, so its rule has no factor."),
        r"\theta_0 := \theta_0 - \frac{\alpha}{m} \sum_{i=1}^{m} (h^{(i)} - y^{(i)})",
        _(
            r"When does this settle? Take a direction in which $J$ is a parabola with curvature "
            r"$c$, as it nearly is close to the minimum. At a distance $d$ from the bottom, the "
            r"slope is $cd$."
        ),
        r"d := d - \alpha c\,d = (1 - \alpha c)\,d, \qquad"
        r" \lvert 1 - \alpha c \rvert < 1 \iff 0 < \alpha c < 2",
        _(
            r"Along $\theta_j$, the curvature is the loss's own, $c_\ell > 0$, plus the penalty's, "
            r"$\lambda/m$. The largest curvature is at least that. So descent turns unstable "
            r"before the factor gets down to −1."
        ),
        r"\alpha \Bigl(c_\ell + \frac{\lambda}{m}\Bigr) < 2 \quad\Rightarrow\quad"
        r" 1 - \frac{\alpha\lambda}{m} > -1 + \alpha c_\ell",
    ],
    "questions": [
        Question(
            id="update",
            prompt=_(
                "θ₁ is 3 and the plain step is −0.65. A penalty will bring in a factor of 0.7. "
                "What will the next θ₁ be?"
            ),
            before={"lambda": 0, "rule": False},
            after={"lambda": 20, "rule": True},
            answers=[
                Answer("1.45", _("The factor multiplies θ₁: 3 × 0.7 − 0.65."), right=True),
                Answer(
                    "0.05",
                    _("That is 0.7 − 0.65, with θ₁ left out. It should be 3 × 0.7 − 0.65 = 1.45."),
                ),
                Answer(
                    "2.35",
                    _("That is 3 − 0.65, with no penalty. Shrink θ₁ first: 3 × 0.7 − 0.65 = 1.45."),
                ),
            ],
            confirm=lambda before, after: (
                np.round([after["factor"], before["plain"][1], after["path"][1, 1]], 2).tolist()
                == [0.7, -0.65, 1.45]
            ),
        ),
        Question(
            id="once",
            prompt=_(
                "λ will rise from 0 to 10. Each of the m examples adds (h − y)x/m to the slope "
                "for θ₁. What will the penalty add?"
            ),
            before={"lambda": 0, "rule": False},
            after={"lambda": 10, "rule": True},
            answers=[
                Answer(
                    _("λθ₁/m, once"),
                    _(
                        "J has one penalty, outside the sum. So the factor is 1 − 0.3 × 10/20 = "
                        "0.85."
                    ),
                    right=True,
                ),
                Answer(
                    _("λθ₁/m for each example"),
                    _(
                        "That is 20 times too much, and would give a factor of −2. It belongs "
                        "outside the sum."
                    ),
                ),
                Answer(
                    _("λθ₁²/2m, once"),
                    _("That is the penalty itself. The slope needs its derivative, λθ₁/m."),
                ),
            ],
            confirm=lambda before, after: (
                isclose(before["path"][1, 1] - after["path"][1, 1], 0.3 * 10 * 3 / 20)
                and isclose(after["factor"], 0.85)
            ),
        ),
        Question(
            id="stability",
            prompt=_(
                "At α = 0.6, λ will rise to 50, which makes the factor −0.5. Will descent settle?"
            ),
            before={"alpha": 0.6, "lambda": 10, "rule": False},
            after={"lambda": 50, "rule": True},
            answers=[
                Answer(
                    _("No: the zigzag grows"),
                    _(
                        "The plain step adds to the overshoot. Together they make α × curvature "
                        "2.1."
                    ),
                    right=True,
                ),
                Answer(
                    _("Yes: the factor halves θ₁"),
                    _(
                        "The factor is only one of two moves. With the plain step, the gap grows "
                        "by 10% a step."
                    ),
                ),
                Answer(
                    _("Yes: J is still convex"),
                    _("J has its one minimum, but steps that are too long keep jumping over it."),
                ),
            ],
            confirm=lambda before, after: (
                isclose(after["factor"], -0.5)
                and isclose(_distance(after, 20) / _distance(after, 19), 1.1)
            ),
        ),
    ],
    "challenge": Challenge(
        prompt=_(
            "With α = 0.4, choose λ so that one step takes θ₁ to within 0.2 of its best value."
        ),
        start={"alpha": 0.4, "lambda": 2},
        free=["lambda"],
        met=lambda state, frame: bool(abs(frame["path"][1, 1] - frame["best"][1]) < 0.2),
        solution={"lambda": 30},
        hint=_("Make the two arrows end level with the star, and watch α × curvature."),
        praise=_("When α × curvature is 1, one step lands at the bottom of a parabola."),
    ),
}
