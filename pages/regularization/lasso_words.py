"""What the `lasso` scene says."""

from board import Answer, Challenge, Question, Step, Term, Text, Try, Verdict, Words, number
from core import _


def verdict(weights: dict[Text, float], lam: float, l1: bool) -> Verdict:
    """`weights` are under their features' names."""
    dropped = tuple(name for name, weight in weights.items() if weight == 0)
    if lam == 0:
        return Verdict("free", _("With λ = 0 there is no penalty, so L1 and L2 give the same fit."))
    if not l1:
        text = _(
            "L2 drops no feature. Even the weight nearest to 0 is {weight}, so all six must still "
            "be measured.",
            weight=number(min(weights.values(), key=abs), 2),
        )
        return Verdict("ridge", text)
    if not dropped:
        text = _("At this λ every feature is worth its penalty. Raise λ, and L1 will drop some.")
        return Verdict("all kept", text)
    if len(dropped) == len(weights):
        text = _(
            "L1 has set every weight to exactly 0. Only θ₀ is left: all tumours get one answer."
        )
        return Verdict("all dropped", text)
    text = _(
        "L1 has set {count} of the six weights to exactly 0. The model no longer needs: {names}.",
        count=len(dropped),
        names=dropped,
    )
    return Verdict("some dropped", text)


TOUR = [
    Step(
        say=_(
            r"Each line is the weight of one feature of the tumours, at every $\lambda$. So far we "
            "have charged for the squares of the weights. That is the **L2 penalty**, also called "
            "ridge."
        ),
        do=_("Raise λ to 10 or more, and follow the black dots."),
        then=_("All six weights shrink smoothly towards 0."),
        marks="now",
        controls="lambda",
        start={"penalty": "l2", "lambda": 0.1},
        done=lambda state, frame: state["lambda"] >= 10,
        solution={"lambda": 10},
        claim=lambda before, after: bool(all(abs(after["theta"][1:]) < abs(before["theta"][1:]))),
    ),
    Step(
        say=_(
            r"The **L1 penalty**, or lasso, charges for each weight’s size $|\theta_j|$ in place "
            "of its square. It looks like a small change."
        ),
        do=_("Switch to L1, and see where the lines end."),
        then=_("One by one, the weights hit exactly 0, and their features drop out."),
        controls="penalty",
        formulas=(1,),
        start={"lambda": 10},
        done=lambda state, frame: state["penalty"] == "l1",
        solution={"penalty": "l1"},
        claim=lambda before, after: after["kept"] < before["kept"],
    ),
    Step(
        say=_(
            "A penalty’s slope is a pull towards 0. The square flattens near 0, so its pull fades. "
            "L1’s V keeps its slope, and pulls just as hard all the way in."
        ),
        do=_("Raise λ until at most two features are used."),
        then=_("A feature that cannot pull back as hard is held at exactly 0."),
        panels="main shapes",
        controls="lambda",
        readouts="kept",
        start={"lambda": 0.1},
        done=lambda state, frame: frame["kept"] <= 2,
        solution={"lambda": 30},
        claim=lambda before, after: int(sum(after["theta"][1:] == 0)) >= 4 and before["kept"] == 6,
    ),
    Step(
        say=_(
            "A feature with a weight of 0 need not be measured at all. But drop too many, and the "
            "model underfits. The held-out loss tells you when."
        ),
        do=_("Lower λ until the held-out loss is below 0.3."),
        then=_("Features came back, and the loss fell. λ trades a short model for a good one."),
        panels="main weights",
        controls="lambda",
        readouts="kept held_out",
        start={"lambda": 60},
        done=lambda state, frame: frame["held_out"] < 0.3,
        solution={"lambda": 10},
        claim=lambda before, after: after["kept"] > before["kept"],
    ),
]

WORDS: Words = {
    "name": _("L1 or L2"),
    "title": _("L2 makes weights small; L1 makes them zero"),
    "lead": _(
        "Each line is the weight of one feature of the tumours. L2 penalises their squares, and "
        "L1 their sizes. Slide λ, and switch."
    ),
    "tour": TOUR,
    "hook": _("Can a penalty choose the features for us?"),
    "symbols": {"λ": "lambda now", "θ": "now", "J": "cost"},
    "tabs": {"main": _("Against λ"), "weights": _("Weights"), "shapes": _("The penalty")},
    "terms": [
        Term(_("L2 penalty: the sum of the squared weights. It shrinks them. Also called ridge.")),
        Term(
            _(
                "L1 penalty: the sum of the weights’ sizes. It can set some to zero. Also called "
                "lasso."
            )
        ),
    ],
    "tries": [
        Try(_("The same λ with L2"), {"penalty": "l2"}),
        Try(_("The last feature standing"), {"lambda": 60}),
        Try(_("L2 at its strongest"), {"penalty": "l2", "lambda": 1000}),
    ],
    "explanation": [
        _(
            """This is logistic regression on six features of 200 tumours. The features are
            standardised on those 200, and the other 369 are held out. A dropped feature need not be
            useless: it may only repeat one that was kept. And a single weight can grow for a while,
            as it takes over from a fading one."""
        ),
    ],
    "derivation": [
        _(
            r"Take one weight, and a loss that is a parabola with curvature $c$ and its bottom at "
            r"$b$. Under L2, set the slope of the cost to 0."
        ),
        r"c\,(\theta - b) + \frac{\lambda}{m} \theta = 0 \quad\Rightarrow\quad"
        r" \theta = \frac{c}{c + \lambda/m} \, b",
        _(
            r"This scales $b$ down, but never to 0. Under L1 the penalty's slope is $\lambda/m$ to "
            r"the right of 0 and $-\lambda/m$ to the left. Say that $b > 0$, and look to the "
            r"right."
        ),
        r"c\,(\theta - b) + \frac{\lambda}{m} = 0 \quad\Rightarrow\quad \theta = b - "
        r"\frac{\lambda}{mc}",
        _(
            r"That holds only while it is positive. For a larger $\lambda$ the cost rises on both "
            r"sides of 0, so the minimum is the corner itself. The case $b < 0$ is the mirror "
            r"image."
        ),
        r"\theta = \operatorname{sign}(b) \, \max\Bigl(\lvert b \rvert - \frac{\lambda}{mc},\; "
        r"0\Bigr)",
        _(
            "With many weights the test is the same: a weight stays at 0 while the loss's slope "
            "there is no steeper than the penalty's."
        ),
        r"\Bigl\lvert \frac{1}{m} \sum_{i=1}^{m} (h^{(i)} - y^{(i)})\,x_j^{(i)} \Bigr\rvert"
        r" \le \frac{\lambda}{m}",
    ],
    "questions": [
        Question(
            id="ridge-zeros",
            prompt=_(
                "Under L2, λ will rise to 1000. How many of the six weights will be exactly 0?"
            ),
            before={"penalty": "l2", "lambda": 1},
            after={"lambda": 1000},
            answers=[
                Answer(
                    _("None of them"),
                    _(
                        "L2's pull fades as a weight nears 0, so the data always keep a little of "
                        "it."
                    ),
                    right=True,
                ),
                Answer(
                    _("Only the weakest ones"),
                    _("That is what L1 does. L2 makes weak weights tiny, and keeps them."),
                ),
                Answer(
                    _("All six"),
                    _(
                        "They look like 0 on the chart, but read the numbers. Under L1 all six "
                        "would be."
                    ),
                ),
            ],
            confirm=lambda before, after: after["kept"] == 6,
        )
    ],
    "challenge": Challenge(
        prompt=_("Use at most three features, and keep the held-out loss below 0.21."),
        start={"penalty": "l2", "lambda": 1},
        free=["penalty", "lambda"],
        met=lambda state, frame: frame["kept"] <= 3 and frame["held_out"] < 0.21,
        solution={"penalty": "l1", "lambda": 7},
        hint=_("Only one penalty drops features. Stop just after the third has gone."),
        praise=_("Half the measurements, and most of the skill."),
    ),
}
