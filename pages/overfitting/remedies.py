"""Fewer features, PCA and a penalty, beside no remedy at all."""

import numpy as np

import core
from board import (
    MORE,
    Axis,
    Chart,
    Choice,
    Formula,
    Frame,
    Layout,
    Scene,
    Slider,
    State,
    Text,
    Toggle,
    Trace,
    dots,
    labels,
    line,
    named,
    progress,
    segments,
    slow,
)
from core import _

from ..common.controls import lambda_slider
from . import remedies_words as words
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
KEEP = Axis(_("Features kept, k"), 0.9, 33, log=True, ticks={k: str(k) for k in (1, 2, 5, 10, 30)})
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


def _row(height: int, method: str, result: Trial, draws: int) -> list[Trace]:
    name, color, symbol = METHODS[method]
    summary = _(
        "{name}: {mean} ± {spread:.1f}",
        name=name,
        mean=f"{result.mean_points:.1f}%",
        spread=result.spread_points,
    )
    marks = dots(
        result.errors[:draws], height + JITTER[:draws], f"{color}/0.65", symbol=symbol, size=9
    )
    mean = [
        segments(result.mean, height - 0.24, result.mean, height + 0.24, "ink"),
        labels(0.004, height + 0.25, summary, color, side="top right"),
    ]
    # The tour opens on the first row's marks alone.
    return named(method, marks, *mean) if height else [marks, *named("mean", *mean)]


def _side_charts(results: dict[str, Trial], state: State, early: bool) -> dict[str, Chart]:
    keep, lam = state["keep"], state["lambda"]
    means = mean_errors.soon(early) if state["curves"] else {}

    def marks(method: str, grid: list[float], at: float) -> list[Trace]:
        _name, color, symbol = METHODS[method]
        here, dash = [at] * (at > 0), "dash" if method == "pca" else "solid"
        return [
            *named(
                "trends",
                line(grid if means else [], means[method] if means else [], color, dash=dash),
            ),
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


def draw(state: State) -> Frame:
    keep, lam, early = state["keep"], state["lambda"], state["stopped"] == "early"
    results = {
        "early" if early else "none": trial("best", FEATURES, 0.0, early),
        "best": trial("best", keep, 0.0, early),
        "pca": trial("pca", keep, 0.0, early),
        "penalty": trial("best", FEATURES, lam, early),
    }
    marks = [
        mark for k, row in enumerate(results.items()) for mark in _row(-k, *row, state["draws"])
    ]
    latest = next(iter(results.values())).errors[state["draws"] - 1]
    height = JITTER[state["draws"] - 1]
    note = _("draw {number}: {share} wrong", number=state["draws"], share=f"{latest:.0%}")
    marks += named(
        "latest",
        dots(latest, height, symbol="x", size=16),
        labels(latest, -0.3, note, side="bottom left" if latest > 0.3 else "bottom center"),
    )
    rows = Axis(None, -3.35, 0.65, ticks={}, gutter=16)
    main = Chart(_("A mark for each draw, and a bar at their mean"), MISTAKES, rows, marks)
    return Frame(
        panels={"main": main, **_side_charts(results, state, early)},
        verdict=words.verdict({METHODS[method][0]: result for method, result in results.items()}),
        formulas=[
            Formula(
                r"z = \theta_0 + \sum_{j=1}^{#k} \theta_j x_{(j)}",
                core.scores,
                k=str(keep),
            ),
            Formula(
                r"\textcolor{class1}{#label}: \; x_{(j)} = u_j^T (x - \bar x)",
                core.PCA.transform,
                label=METHODS["pca"][0],
            ),
        ],
        facts=results,
    )


SCENE = Scene(
    id="remedies",
    controls=[
        Slider("keep", _("Features kept, k"), 1, FEATURES, default=3, integer=True),
        lambda_slider(1, low=1e-3, high=1e3),
        Choice(
            "stopped",
            _("With no minimum, stop"),
            {"late": _("at J ≈ 0"), "early": _("after 50 small steps")},
            default="late",
        ),
        Toggle("curves", _("Show every k and λ"), default=True, group=MORE),
        Slider("draws", _("Draws"), 1, DRAWS, default=DRAWS, integer=True),
    ],
    draw=draw,
    layout=Layout("main kept / main penalty", widths=(1.55, 1)),
    tour_only="draws latest",
    credit=TUMOURS.credit,
    **words.WORDS,
)
