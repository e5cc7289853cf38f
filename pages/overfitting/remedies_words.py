"""What the `remedies` scene says."""

import numpy as np

from board import Answer, Challenge, Question, Step, Term, Text, Try, Verdict, Words
from core import _

from .trials import DRAWS, Trial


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


TOUR = [
    Step(
        say=_(
            "Each tumour has 30 features, but we train on only 40 tumours, drawn at random. The "
            "fit gets all 40 right. A cross shows how many of the other 529 it gets wrong."
        ),
        do=_("One draw could be bad luck. Raise the draws to 10 or more."),
        then=_("Every draw overfits: about one new tumour in four is called wrongly."),
        marks="latest",
        controls="draws",
        titles={"main": _("A mark for each draw")},
        start={"draws": 1},
        done=lambda state, frame: state["draws"] >= 10,
        solution={"draws": DRAWS},
        claim=lambda before, after: (
            after["none"].errors.min() > 0.1 and abs(after["none"].mean - 0.25) < 0.03
        ),
    ),
    Step(
        say=_(
            "The first remedy is to keep fewer features: the $k$ that tell the classes apart best. "
            "Each row gives its mean over 20 draws, and after ± how much the draws differ."
        ),
        do=_("Lower k until “Fewer features” is below 12%."),
        then=_("With fewer weights to set, 40 tumours go much further."),
        marks="mean best",
        hides="latest",
        controls="keep",
        titles={"main": None},
        start={"draws": DRAWS, "keep": 30},
        done=lambda state, frame: frame["best"].mean_points < 12,
        solution={"keep": 3},
        claim=lambda before, after: after["best"].mean < after["none"].mean / 2,
    ),
    Step(
        say=_(
            "Radius, perimeter and area all measure size. The second remedy, **PCA** (principal "
            "component analysis), mixes all 30 features into $k$ blends, such as overall size. It "
            "keeps the blends in which tumours differ most."
        ),
        do=_("Raise k a little, until PCA is below 8%."),
        then=_("Here a few blends do better than as many single features."),
        marks="pca",
        controls="keep",
        start={"keep": 1},
        done=lambda state, frame: frame["pca"].mean_points < 8,
        solution={"keep": 3},
        claim=lambda before, after: after["pca"].mean < after["best"].mean,
    ),
    Step(
        say=_(
            "The third remedy is the penalty. It keeps all 30 features, and holds their weights "
            r"small. We start with $\lambda = 1000$, which is so strong that the model underfits."
        ),
        do=_("Lower λ until “Penalty” is below 6.5%."),
        then=_("Nothing is thrown away, and on these tumours it makes the fewest mistakes."),
        marks="penalty",
        controls="lambda",
        start={"lambda": 1000},
        done=lambda state, frame: frame["penalty"].mean_points < 6.5,
        solution={"lambda": 1},
        claim=lambda before, after: (
            before["penalty"].mean > 0.3
            and all(after["penalty"].mean < after[key].mean for key in ("none", "best", "pca"))
        ),
    ),
    Step(
        say=_(
            "The top row has no penalty. Once a fit gets all 40 right, larger weights only make "
            "it surer, so $J$ falls for ever. **Early stopping** ends descent before the weights "
            "grow large."
        ),
        do=_("Stop after 50 small steps, and watch the top row."),
        then=_("The boundary had no time to chase noise, much as with a penalty."),
        controls="stopped",
        done=lambda state, frame: state["stopped"] == "early",
        solution={"stopped": "early"},
        claim=lambda before, after: abs(after["early"].mean - after["penalty"].mean) < 0.02,
    ),
]

WORDS: Words = {
    "name": _("Three remedies"),
    "title": _("Too few examples: keep fewer features, combine them, or penalise"),
    "lead": _("Twenty times, we draw 40 tumours with 30 features to train on. Slide k and λ."),
    "hook": _("What can you do with too few examples?"),
    "tour": TOUR,
    "symbols": {"k": "keep", "λ": "lambda penalty", "u": "pca"},
    "tabs": {"main": _("Mistakes"), "kept": _("By k"), "penalty": _("By λ")},
    "terms": [
        Term(_("PCA: replacing the features by the few blends of them that vary most.")),
        Term(_("Early stopping: ending descent while the weights are still small.")),
    ],
    "tries": [
        Try(_("Keep all 30 features"), {"keep": 30}),
        Try(_("Too much penalty"), {"lambda": 200}),
        Try(_("A fourth remedy: stop early"), {"stopped": "early"}),
    ],
    "explanation": [
        _(
            r"""With all 30 features and no penalty, the cost has no minimum in any of the 20 draws.
            With fewer features or PCA, which use no penalty either, that happens in some draws or
            all. Each such fit is stopped as you choose: by Newton's method with the cost all but 0,
            or after 50 steps of gradient descent from $\theta = 0$."""
        ),
        _(
            r"""In the formulas, $x_{(j)}$ is the $j$-th feature kept. PCA (principal component
            analysis) measures it along a direction $u_j$, from the mean $\bar x$. Standardising,
            ranking and PCA are learnt from the 40 training tumours alone, or the result would be a
            cheat. The number after ± is the standard deviation over the draws. It can exceed the
            gap between two remedies, so one draw may rank them wrongly."""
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
                "PCA will keep all 30 blends in place of 3. What will its mistakes on new "
                "tumours do?"
            ),
            after={"keep": 30},
            conceals="trends",
            answers=[
                Answer(
                    _("Rise to those of no remedy"),
                    _("All 30 blends hold the same data as before. The cure was in dropping some."),
                    right=True,
                ),
                Answer(
                    _("Fall, as nothing is thrown away"),
                    _("Each blend is one more weight, and 40 tumours cannot pin down 30."),
                ),
                Answer(
                    _("Stay about the same"),
                    _("Tumours differ little in the last ones, but large weights can use them."),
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
        conceals="trends",
        hint=_("Forty tumours can pin down only a few free weights."),
        praise=_("Each remedy takes freedom from the model, and each can be overdone."),
    ),
}
