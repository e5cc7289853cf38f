"""Fewer features, PCA and a penalty, beside no remedy at all."""

import numpy as np

import core
from board import (
    Answer,
    Axis,
    Challenge,
    Chart,
    Choice,
    Formula,
    Frame,
    Layout,
    Question,
    Scene,
    Slider,
    State,
    Text,
    Toggle,
    Trace,
    Try,
    Verdict,
    dots,
    labels,
    line,
    progress,
    segments,
    slow,
)
from core import _

from ..kit.controls import lambda_slider
from .trials import DRAWS, FEATURES, TUMOURS, Trial, trial

# Each method's name, colour and symbol.
METHODS = {
    "none": (_("No remedy"), "muted", "x"),
    "early": (_("Early stop"), "muted", "x"),
    "best": (_("Fewer features"), "class0", "square"),
    "pca": (_("PCA"), "class1", "diamond"),
    "penalty": (_("Penalty"), "model", "circle"),
}
KEEPS = (1, 2, 3, 5, 8, 13, 20, 30)
LAMS = np.logspace(-3, 3, 13).tolist()
PERCENTS: dict[float, Text] = {share / 100: f"{share}%" for share in range(0, 50, 10)}
MISTAKES = Axis(_("Mistakes on the other 529 tumours"), 0, 0.42, ticks=PERCENTS)
MEAN = Axis(None, 0, 0.39, ticks=PERCENTS)
KEEP = Axis(_("Columns kept, k"), 0.9, 33, log=True, ticks={k: str(k) for k in (1, 2, 5, 10, 30)})
LAMBDA = Axis(_("Penalty λ (log scale)"), 7e-4, 1400, log=True)
JITTER = np.linspace(-0.17, 0.17, DRAWS)


@slow()
def mean_errors(early: bool) -> dict[str, list[float]]:
    means: dict[str, list[float]] = {"best": [], "pca": []}
    for done, keep in enumerate(KEEPS):
        progress(done / len(KEEPS))
        for method, found in means.items():
            found.append(trial(method, keep, 0.0, early).mean)
    return means | {"penalty": [trial("best", FEATURES, lam, False).mean for lam in LAMS]}


def _row(height: int, method: str, result: Trial) -> list[Trace]:
    name, color, symbol = METHODS[method]
    summary = _(
        "{name}: {mean} ± {spread:.1f}",
        name=name,
        mean=f"{result.mean_points:.1f}%",
        spread=result.spread_points,
    )
    note = _("no minimum in {count} of 20", count=result.unbounded) if result.unbounded else ""
    return [
        dots(result.errors, height + JITTER, f"{color}/0.65", symbol=symbol, size=9),
        segments(result.mean, height - 0.24, result.mean, height + 0.24, "ink"),
        labels(0.004, height + 0.25, summary, color, side="top right"),
        labels(MISTAKES.high, height + 0.25, note, "muted", side="top left", size=15),
    ]


def _side_charts(results: dict[str, Trial], state: State, early: bool) -> dict[str, Chart]:
    keep, lam = state["keep"], state["lambda"]
    means = mean_errors.soon(early) if state["curves"] else {}

    def marks(method: str, grid: list[float], at: float) -> list[Trace]:
        _name, color, symbol = METHODS[method]
        here, dash = [at] * (at > 0), "dash" if method == "pca" else "solid"
        return [
            line(grid if means else [], means[method] if means else [], color, dash=dash),
            dots(here, [results[method].mean] * len(here), color, symbol=symbol, size=13),
        ]

    kept = [*marks("best", list(KEEPS), keep), *marks("pca", list(KEEPS), keep)]
    kept += [
        labels(1, 0.31, _("■ fewer features"), "class0", side="middle right", size=15),
        labels(1, 0.23, _("◆ PCA (dashed)"), "class1", side="middle right", size=15),
    ]
    penalised = marks("penalty", LAMS, lam)
    return {
        "kept": Chart(_("Mean mistakes against k"), KEEP, MEAN, kept, pending=means is None),
        "penalty": Chart(
            _("Mean mistakes against λ"), LAMBDA, MEAN, penalised, pending=means is None
        ),
    }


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


def draw(state: State) -> Frame:
    keep, lam, early = state["keep"], state["lambda"], state["stopped"] == "early"
    results = {
        "early" if early else "none": trial("best", FEATURES, 0.0, early),
        "best": trial("best", keep, 0.0, early),
        "pca": trial("pca", keep, 0.0, early),
        "penalty": trial("best", FEATURES, lam, early),
    }
    marks = [mark for k, row in enumerate(results.items()) for mark in _row(-k, *row)]
    rows = Axis(None, -3.35, 0.65, ticks={}, gutter=16)
    main = Chart(_("A mark for each draw, and a bar at their mean"), MISTAKES, rows, marks)
    return Frame(
        panels={"main": main, **_side_charts(results, state, early)},
        verdict=verdict({METHODS[method][0]: result for method, result in results.items()}),
        formulas=[
            Formula(
                r"\textcolor{class0}{#label}: \; z = \theta_0 + \sum_{j=1}^{#k} \theta_j x_{(j)}",
                core.best_features,
                label=METHODS["best"][0],
                k=str(keep),
            ),
            Formula(
                r"\textcolor{class1}{#label}: \; z = \theta_0"
                r" + \sum_{j=1}^{#k} \theta_j \, (u_j^T x)",
                core.fit_pca,
                label=METHODS["pca"][0],
                k=str(keep),
            ),
        ],
        facts=results,
    )


SCENE = Scene(
    id="remedies",
    name=_("Three remedies"),
    title=_("Too few rows: keep fewer features, combine them, or penalise"),
    lead=_("Twenty times, we draw 40 tumours with 30 features to train on. Slide k and λ."),
    controls=[
        Slider("keep", _("Columns kept, k"), 1, FEATURES, default=3, integer=True),
        lambda_slider(1, low=1e-3, high=1e3),
        Choice(
            "stopped",
            _("With no minimum, stop"),
            {"late": _("at J ≈ 0"), "early": _("after 50 small steps")},
            default="late",
        ),
        Toggle("curves", _("Show every k and λ"), default=True),
    ],
    draw=draw,
    layout=Layout("main kept / main penalty", widths=(1.55, 1)),
    credit=TUMOURS.credit,
    tries=[
        Try(_("Keep all 30 columns"), {"keep": 30}),
        Try(_("Too much penalty"), {"lambda": 200}),
        Try(_("A fourth remedy: stop early"), {"stopped": "early"}),
    ],
    explanation=[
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
    derivation=[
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
    questions=[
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
    challenge=Challenge(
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
)
