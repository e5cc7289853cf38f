"""The prose, question and challenge of the `lasso` scene."""

from board import Answer, Challenge, Question, Text
from core import _

EXPLANATION = [
    _(
        r"""So far the penalty has been on the squares of the weights. That is the **L2** penalty,
        or **ridge**. The **L1** penalty, or **lasso**, charges for their absolute values. Here
        each is used in logistic regression on six features of 200 tumours. The features are
        standardised on those 200, and the other 369 are held out."""
    ),
    _(
        r"""Think of the penalty's slope as a pull towards 0. Under L2 the pull fades as the weight
        shrinks, so the faintest use in the data keeps a weight alive. Under L1 the pull is the
        same all the way in. A feature that cannot pull back as hard ends at exactly 0."""
    ),
    _(
        """So L1 chooses features while it fits, and gives a model that is shorter to read and
        cheaper to measure. But a dropped feature need not be useless: it may only repeat one that
        was kept. And a single weight can grow for a while, as it takes over from a fading one."""
    ),
]

DERIVATION: list[Text] = [
    _(
        r"Take one weight, and a loss that is a parabola with curvature $c$ and its bottom at "
        r"$b$. Under L2, set the slope of the cost to 0."
    ),
    r"c\,(\theta - b) + \frac{\lambda}{m} \theta = 0 \quad\Rightarrow\quad"
    r" \theta = \frac{c}{c + \lambda/m} \, b",
    _(
        r"This scales $b$ down, but never to 0. Under L1 the penalty's slope is $\lambda/m$ to the "
        r"right of 0 and $-\lambda/m$ to the left. Say that $b > 0$, and look to the right."
    ),
    r"c\,(\theta - b) + \frac{\lambda}{m} = 0 \quad\Rightarrow\quad \theta = b - "
    r"\frac{\lambda}{mc}",
    _(
        r"That holds only while it is positive. For a larger $\lambda$ the cost rises on both "
        r"sides of 0, so the minimum is the corner itself. The case $b < 0$ is the mirror image."
    ),
    r"\theta = \operatorname{sign}(b) \, \max\Bigl(\lvert b \rvert - \frac{\lambda}{mc},\; 0\Bigr)",
    _(
        "With many weights the test is the same: a weight stays at 0 while the loss's slope there "
        "is no steeper than the penalty's."
    ),
    r"\Bigl\lvert \frac{1}{m} \sum_{i=1}^{m} (h^{(i)} - y^{(i)})\,x_j^{(i)} \Bigr\rvert"
    r" \le \frac{\lambda}{m}",
]

QUESTIONS = [
    Question(
        id="ridge-zeros",
        prompt=_("Under L2, λ will rise to 1000. How many of the six weights will be exactly 0?"),
        before={"penalty": "l2", "lambda": 1},
        after={"lambda": 1000},
        answers=[
            Answer(
                _("None of them"),
                _("L2's pull fades as a weight nears 0, so the data always keep a little of it."),
                right=True,
            ),
            Answer(
                _("Only the weakest ones"),
                _("That is what L1 does. L2 makes weak weights tiny, and keeps them."),
            ),
            Answer(
                _("All six"),
                _(
                    "They look like 0 on the chart, but read the numbers. Under L1 all six would "
                    "be."
                ),
            ),
        ],
        confirm=lambda before, after: after["kept"] == 6,
    )
]

CHALLENGE = Challenge(
    prompt=_("Use at most three features, and keep the held-out loss below 0.21."),
    start={"penalty": "l2", "lambda": 1},
    free=["penalty", "lambda"],
    met=lambda state, frame: frame["kept"] <= 3 and frame["held_out"] < 0.21,
    solution={"penalty": "l1", "lambda": 7},
    hint=_("Only one penalty drops features. Stop just after the third has gone."),
    praise=_("Half the measurements, and most of the skill."),
)
