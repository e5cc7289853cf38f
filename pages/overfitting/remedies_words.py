"""What the `remedies` scene says."""

import numpy as np

from board import Answer, Challenge, Question, Term, Text, Try, Verdict, Words
from core import _

from .trials import Trial


def verdict(results: dict[Text, Trial]) -> Verdict:
    """`results` are under their names on the chart, whose rounded numbers give the gap."""
    (first, ahead), (second, behind) = sorted(results.items(), key=lambda row: row[1].mean)[:2]
    gap = round(behind.mean_points - ahead.mean_points, 1)
    if gap == 0:
        text = _(
            "“{first}” and “{second}” tie for the fewest mistakes on average, to one decimal.",
            first=first,
            second=second,
        )
        return Verdict("tie", text)
    wins, spread = int(np.sum(ahead.errors < behind.errors)), ahead.spread_points
    if gap <= spread:
        text = _(
            "“{first}” leads “{second}” by {gap:.1f} points, and beats it in {wins} of 20 draws. "
            "That gap is no more than its own spread from draw to draw, {spread:.1f}.",
            gap=gap,
            wins=wins,
            spread=spread,
            first=first,
            second=second,
        )
        return Verdict("narrow", text)
    text = _(
        "“{first}” leads “{second}” by {gap:.1f} points, and beats it in {wins} of 20 draws. "
        "That gap is more than its own spread from draw to draw, {spread:.1f}.",
        gap=gap,
        wins=wins,
        spread=spread,
        first=first,
        second=second,
    )
    return Verdict("clear", text)


WORDS: Words = {
    "name": _("Three remedies"),
    "title": _("Too few rows: keep fewer features, combine them, or penalise"),
    "lead": _("Twenty times, we draw 40 tumours with 30 features to train on. Slide k and λ."),
    "terms": [
        Term(_("PCA: replacing the features by the few directions along which they vary most.")),
        Term(_("Early stopping: ending descent while the weights are still small.")),
    ],
    "tries": [
        Try(_("Keep all 30 columns"), {"keep": 30}),
        Try(_("Too much penalty"), {"lambda": 200}),
        Try(_("A fourth remedy: stop early"), {"stopped": "early"}),
    ],
    "explanation": [
        _(
            """In a table of data, each example is a **row** and each feature a **column**. With 30
            features and 40 rows, a flat boundary separates the training tumours in every one of our
            20 draws. The cost then has no minimum, and there is no single best fit. “No remedy”
            shows where Newton's method was stopped, with the cost all but 0."""
        ),
        _(
            """**Fewer features** keeps the $k$ that, each on its own, tell the classes apart best.
            **PCA** (principal component analysis) keeps $k$ blends of all 30: the directions $u_j$
            along which the tumours differ most. Neither uses a penalty here. **Penalty** keeps all
            30 features and holds their weights small. The features are standardised first. Scaling,
            ranking and PCA are all learnt from the 40 training rows alone, or the result would be a
            cheat."""
        ),
        _(
            """The number after ± is the **spread**: the standard deviation over the draws, in
            percentage points. It can exceed the gap between two remedies, so one draw may rank them
            wrongly. And if you tune on these results, you need a fresh test set to report."""
        ),
        _(
            """Where a fit has no minimum, the way it is stopped decides the result. Fifty small
            steps of gradient descent from 0 leave the weights small, much as a penalty does. This
            **early stopping** is a remedy in its own right."""
        ),
    ],
    "derivation": [
        _(
            r"To rank a feature, take its variance, the mean squared distance from its mean, and "
            r"find the share of it that lies between the classes. Class $c$ has $m_c$ rows, whose "
            r"mean is $\bar x_c$."
        ),
        r"\frac{\sum_c m_c \, (\bar x_c - \bar x)^2}{\sum_i (x^{(i)} - \bar x)^2}",
        _(
            "PCA ignores the labels. With centred features in the rows of $X$, the variance along "
            "a direction $u$ of length 1 is the mean square of $Xu$."
        ),
        r"\frac{1}{m} \lVert Xu \rVert^2 = u^T C u, \qquad"
        r" C = \frac{1}{m} X^T X",
        _(
            r"$C$ is symmetric, so it has perpendicular directions $u_j$ that it only stretches, "
            r"by factors $s_1 \ge s_2 \ge \dots$ (its eigenvectors and eigenvalues). Write $u$ as "
            r"a mix of them, with shares $a_j^2$ that add up to 1."
        ),
        r"u = \sum_j a_j u_j \quad\Rightarrow\quad u^T C u = \sum_j a_j^2 s_j \le s_1",
        _(
            "So $u_1$ carries the most variance, $u_2$ the most of what is left, and so on. "
            "Keeping all 30 only turns the axes, which cures nothing."
        ),
    ],
    "questions": [
        Question(
            id="all-components",
            prompt=_(
                "PCA will keep all 30 directions in place of 3. What will its mistakes on new "
                "tumours do?"
            ),
            before={"curves": False},
            after={"keep": 30, "curves": True},
            answers=[
                Answer(
                    _("Rise to those of no remedy"),
                    _(
                        "All 30 directions are the same data, turned. The cure was in dropping "
                        "some."
                    ),
                    right=True,
                ),
                Answer(
                    _("Fall, as nothing is thrown away"),
                    _("Each direction is one more weight, and 40 rows cannot pin down 30 of them."),
                ),
                Answer(
                    _("Stay about the same"),
                    _("The last directions hold little variance, but a large weight can use them."),
                ),
            ],
            confirm=lambda before, after: (
                abs(after["pca"].mean - after["none"].mean) < 0.005
                and after["pca"].mean > 2 * before["pca"].mean
            ),
        )
    ],
    "challenge": Challenge(
        prompt=_("Bring all three remedies below 10% mistakes at once."),
        start={"keep": 20, "lambda": 300},
        free=["keep", "lambda"],
        met=lambda state, frame: all(
            frame[key].mean_points < 10 for key in ("best", "pca", "penalty")
        ),
        solution={"keep": 3, "lambda": 1},
        hint=_("Forty rows can pin down only a few free weights."),
        praise=_("Each remedy takes freedom from the model, and each can be overdone."),
    ),
}
