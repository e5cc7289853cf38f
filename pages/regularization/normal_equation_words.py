"""What the `normal-equation` scene says."""

import numpy as np

from board import Answer, Panel, Question, Step, Table, Term, Try, Verdict, Words, fixed
from core import _


def verdict(dependent: bool, lam: float, gap: float, steps: int) -> Verdict:
    """`dependent` says that XᵀX has no inverse, and `gap` is how far off descent ends."""
    if dependent and lam == 0:
        text = _(
            "XᵀX has no inverse: 0 is among its eigenvalues. Endlessly many θ fit equally well. "
            "The chart of weights shows the shortest, and that descent heads for another."
        )
        return Verdict("singular", text, "bad")
    if round(gap, 3):
        text = _(
            "No eigenvalue is 0, so there is exactly one solution. Descent is slow along the "
            "smallest: after {steps} steps it is still {gap} away.",
            steps=steps,
            gap=fixed(gap, 3),
        )
        return Verdict("slow", text)
    if dependent:
        text = _(
            "XᵀX alone has no inverse, but λ lifts each eigenvalue of 0 to {lam}. Now there is "
            "exactly one solution, and descent reaches the same θ.",
            lam=lam,
        )
        return Verdict("repaired", text, "good")
    text = _(
        "These columns are independent, so XᵀX has an inverse even without λ. The equation and "
        "descent reach the same θ."
    )
    return Verdict("regular", text, "good")


def _last_rows_agree(matrix: Panel) -> bool:
    return isinstance(matrix, Table) and matrix.rows[-1][1:] == matrix.rows[-2][1:]


TOUR = [
    Step(
        say=_(
            "We fit a penguin’s mass to three measurements, by linear regression. Setting every "
            r"slope of $J$ to 0 gives a formula for the best $\theta$: the **normal equation**. "
            "Compare its bars with 300 steps of descent."
        ),
        do=_("Do they agree on other data too? Raise m to 10 or more."),
        then=_("They agree, with no steps. Logistic regression has no such formula."),
        panels="weights",
        marks="equation descent",
        controls="m",
        start={"lambda": 0, "repeat": False, "m": 7},
        done=lambda state, frame: state["m"] >= 10,
        solution={"m": 10},
        claim=lambda before, after: after["gap"] < 0.01,
    ),
    Step(
        say=_(
            "$X$, not shown, has a row for each penguin and a column for each feature. "
            "Each cell of [this matrix](matrix), $X^T X$, multiplies two columns and adds "
            "up. The raised −1, its **inverse**, is like dividing by it."
        ),
        do=_("Repeat a column, and compare the last two rows of the matrix."),
        then=_("They are equal. Such a matrix has no inverse: it is **singular**."),
        panels="weights matrix",
        hides="descent",
        controls="repeat",
        formulas=(1,),
        start={"m": 8},
        done=lambda state, frame: state["repeat"],
        solution={"repeat": True},
        claim=lambda before, after: (
            after["smallest"] == 0 < before["smallest"] and _last_rows_agree(after.panels["matrix"])
        ),
    ),
    Step(
        say=_(
            "Why does the formula fail? $x_4$ is a copy of $x_3$, so only the sum "
            r"$\theta_3 + \theta_4$ affects a prediction. The data cannot say how to share it."
        ),
        do=_("Move weight until θ₃ or θ₄ is negative, and watch J."),
        then=_("J has not changed. Endlessly many θ are equally good, so none is the answer."),
        panels="weights main",
        tab="weights",
        marks="moved floor",
        hides="equation",
        controls="move",
        readouts="moved",
        done=lambda state, frame: bool(frame["moved_theta"][3:].min() < 0),
        solution={"move": 1},
        claim=lambda before, after: abs(after["moved"] - before["moved"]) < 1e-12,
    ),
    Step(
        say=_(
            r"With no penalty, [the cost](main) is level. A penalty adds $\lambda L$ to [the "
            "matrix](shaded), so its last two rows differ. This $L$ is not the likelihood: it is"
            " 1 in the shaded cells, else 0."
        ),
        do=_("Raise λ until the level line becomes a clear bowl."),
        then=_("The inverse exists: J has one lowest point. Its bend is called an **eigenvalue**."),
        panels="shaded main",
        tab="main",
        hides="moved",
        controls="lambda",
        readouts="smallest",
        formulas=(1,),
        done=lambda state, frame: state["lambda"] >= 0.2,
        solution={"lambda": 1},
        claim=lambda before, after: before["smallest"] == 0 < after["smallest"],
    ),
]

WORDS: Words = {
    "name": _("Normal equation"),
    "title": _("With any λ > 0, the normal equation has exactly one solution"),
    "lead": _(
        "One formula fits a penguin’s mass to three measurements, unless J is level in some "
        "direction. Slide λ down to 0."
    ),
    "tour": TOUR,
    "hook": _("Can one formula replace all those steps?"),
    "symbols": {"λ": "lambda floor", "θ": "equation", "J": "floor", "X": "m repeat"},
    "tabs": {
        "main": _("Cost J"),
        "matrix": _("The matrix"),
        "shaded": _("The matrix"),
        "weights": _("Weights"),
    },
    "terms": [
        Term(_("Normal equation: the formula that gives linear regression’s best θ in one step.")),
        Term(
            _(
                "Eigenvalue: the factor by which a matrix stretches a direction that it does not "
                "turn."
            )
        ),
        Term(_("Inverse: the matrix that undoes another.")),
        Term(_("Singular: having no inverse. A singular matrix has an eigenvalue of zero.")),
    ],
    "tries": [
        Try(_("A repeated column, no penalty"), {"lambda": 0}),
        Try(_("Two rows, three features"), {"lambda": 0, "m": 2, "repeat": False}),
        Try(_("Two rows, repaired by λ"), {"m": 2, "repeat": False}),
    ],
    "explanation": [
        _(
            r"""Each row of $X$ holds a 1, then bill length, bill depth and flipper length,
            standardised; $y$ is the mass in kg. $L$ has $0, 1, \dots, 1$ down its diagonal and 0s
            elsewhere."""
        ),
        _(
            r"""$X^T X$ is also singular when there are fewer rows than parameters. Each eigenvalue
            is $m$ times the curvature of $J$ in one direction. Because these features are centred,
            the penalty adds exactly $\lambda$ to every eigenvalue but the intercept's."""
        ),
    ],
    "derivation": [
        _(r"Write the cost with matrices. $L\theta$ is $\theta$ with $\theta_0$ replaced by 0."),
        r"J(\theta) = \frac{1}{2m} \Bigl[\lVert X\theta - y \rVert^2"
        r" + \lambda\,\theta^T L \theta\Bigr]",
        _("$J$ is convex, so its minima are just the points where its gradient is 0."),
        r"\nabla J = \frac{1}{m} \bigl[X^T (X\theta - y) + \lambda L \theta\bigr] = 0"
        r" \quad\iff\quad (X^T X + \lambda L)\,\theta = X^T y",
        _(
            r"A square matrix has an inverse unless it sends some vector $v \ne 0$ to 0. Suppose "
            r"that this one sends $v$ to 0, and multiply by $v^T$."
        ),
        r"0 = v^T (X^T X + \lambda L)\,v"
        r" = \lVert Xv \rVert^2 + \lambda \sum_{j=1}^{n} v_j^2",
        _(
            r"Neither term can be negative, so both are 0. With $\lambda > 0$, the second gives "
            r"$v_1 = \dots = v_n = 0$. That leaves $v_0$, which the penalty does not touch. But "
            r"the first column of $X$ is all ones, so every entry of $Xv$ is now $v_0$."
        ),
        r"0 = \lVert Xv \rVert^2 = m\,v_0^2 \quad\Rightarrow\quad v_0 = 0",
        _(
            r"So $v = 0$, and the inverse exists: for any $\lambda > 0$, any features, and even a "
            r"single example."
        ),
        r"\theta = (X^T X + \lambda L)^{-1} X^T y",
        _(
            r"With $\lambda = 0$ the argument gives only $Xv = 0$. That has a solution $v \ne 0$ "
            r"whenever one column is a mix of the others, as it must be if $m \le n$. Adding such "
            r"a $v$ to a best $\theta$ changes no prediction, so there are endlessly many."
        ),
    ],
    "questions": [
        Question(
            id="two-rows",
            prompt=_("Two penguins cannot fix four parameters. What will a tiny λ of 0.01 change?"),
            before={"m": 2, "repeat": False, "lambda": 0},
            after={"lambda": 0.01},
            tab="main",
            answers=[
                Answer(
                    _("There will be just one solution"),
                    _(
                        "Any λ above 0 lifts the zero eigenvalues. Among equal fits, small "
                        "weights win."
                    ),
                    right=True,
                ),
                Answer(
                    _("Nothing: it takes more rows"),
                    _(
                        "More rows would give a better model. But for one solution, any λ above 0 "
                        "will do."
                    ),
                ),
                Answer(
                    _("Nothing: θ₀ is still undecided"),
                    _(
                        "θ₀ is not penalised, but once the weights are fixed, the mean mass "
                        "decides it."
                    ),
                ),
            ],
            confirm=lambda before, after: before["smallest"] == 0 < after["smallest"],
        ),
        Question(
            id="copies",
            prompt=_(
                "x₄ is a copy of x₃. Once λ rises from 0 to 1, how will descent share their weight?"
            ),
            before={"lambda": 0},
            after={"lambda": 1},
            answers=[
                Answer(
                    _("Half each"),
                    _(
                        "Only their sum affects the fit, and equal halves have the smallest "
                        "squares."
                    ),
                    right=True,
                ),
                Answer(
                    _("All to one of them"),
                    _("That costs twice as much penalty: 1² + 0² is 1, but ½² + ½² is ½."),
                ),
                Answer(
                    _("It depends on the start"),
                    _(
                        "It did with no penalty. Now J has one minimum, and every start leads "
                        "there."
                    ),
                ),
            ],
            confirm=lambda before, after: bool(
                np.ptp(before["descended"][3:]) > 1 and np.ptp(after["descended"][3:]) < 1e-3
            ),
            conceals="equation",
            tab="weights",
        ),
    ],
}
