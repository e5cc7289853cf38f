"""Every weight's path against λ, under the squared penalty and under the absolute one."""

from functools import cache

import numpy as np

import core
import data
from board import (
    DASHES,
    Axis,
    Chart,
    Choice,
    Formula,
    Frame,
    Layout,
    Readout,
    Scene,
    State,
    Trace,
    bars,
    class_color,
    dots,
    guide,
    labels,
    line,
    named,
    number,
)
from core import Labels, Matrix, Vector, _

from ..common.controls import lambda_slider
from ..common.readouts import cost_readout
from ..common.training import cost_terms, lambda_axis
from . import lasso_words as words

FEATURES = {
    0: _("radius"),
    7: _("concave points"),
    1: _("texture"),
    4: _("smoothness"),
    8: _("symmetry"),
    9: _("fractal dimension"),
}
TUMOURS = data.tumours().select(*FEATURES)
N, TRAINING_ROWS = len(FEATURES), 200
LAMBDA = lambda_slider(10, low=0.1, high=1000)
LAMS = np.geomspace(LAMBDA.low, LAMBDA.high, 97)
LAMBDAS = Axis(lambda_axis().title, LAMBDA.low / 1.1, LAMBDA.high * 1.1, log=True)
WEIGHT = Axis(_("Weight θⱼ"), -0.6, 3.6)
NAMES = Axis(
    None, 0.6 - N, 0.6, ticks={-j: name for j, name in enumerate(FEATURES.values())}, gutter=132
)


@cache
def rows() -> tuple[Matrix, Labels, Matrix, Labels]:
    """Training rows, then held-out ones, both standardised as the training rows say."""
    train, held_out = core.split(TUMOURS.y, 1 - TRAINING_ROWS / len(TUMOURS.y))
    X = core.fit_standardizer(TUMOURS.X[train]).transform(TUMOURS.X)
    return X[train], TUMOURS.y[train], X[held_out], TUMOURS.y[held_out]


@cache
def paths(l1: bool) -> Matrix:
    """(λs, n): the weights at each λ."""
    fits = core.lambda_path(core.fit_logistic, *rows()[:2], LAMS, l1=l1)
    return np.array([fit.theta[1:] for fit in fits])


@cache
def _path_marks(l1: bool) -> list[Trace]:
    weights = paths(l1)
    marks = [line(LAMBDAS.span, [0, 0], "edge", width=1)]
    for j, (name, path) in enumerate(zip(FEATURES.values(), weights.T, strict=True)):
        # A path ends where its weight reaches 0 for good.
        end = int(np.flatnonzero(path)[-1]) + 2
        ends = LAMS[end - 1 : end] if path[-1] == 0 else LAMS[:0]
        # The second path starts just under the first, so its name goes beneath it.
        below = j == 1 or path[0] < 0
        height, side = (path[:16].min() - 0.06, "bottom right") if below else (path[0], "top right")
        marks += [
            line(LAMS[:end], path[:end], class_color(j), dash=DASHES[j % 2]),
            labels(LAMS[1], height, name, class_color(j), side=side, size=15),
            dots(ends, 0 * ends, class_color(j), symbol="x", size=13),
        ]
    return marks


def _bars(weights: Vector) -> Chart:
    texts = [" " + (number(value, 2) if value else "0") for value in weights.tolist()]
    marks = [bars(-j, weights[j], class_color(j), horizontal=True) for j in range(N)]
    marks.append(labels(weights.clip(0), -np.arange(N), texts, side="middle right"))
    return Chart(_("The weights at this λ"), Axis(None, -0.5, 4.4, ticks={}), NAMES, marks)


@cache
def _shapes(l1: bool) -> Chart:
    theta = np.linspace(-1.5, 1.5, 61)
    absolute, squared = ("model", "edge") if l1 else ("edge", "model")
    marks = [
        line(theta, np.abs(theta), absolute),
        line(theta, theta**2 / 2, squared, dash="dash"),
        labels(0.85, 0.9, "L1: |θ|", "model" if l1 else "muted", side="top left"),
        labels(1.05, 0.45, "L2: θ²/2", "muted" if l1 else "model", side="bottom right"),
    ]
    x, y = Axis(None, -1.9, 1.9, ticks={0: "θ = 0"}), Axis(None, -0.05, 1.5, ticks={})
    return Chart(_("The two penalties on one weight"), x, y, marks)


def draw(state: State) -> Frame:
    lam, l1 = state["lambda"], state["penalty"] == "l1"
    X, y, held_X, held_y = rows()
    fit = core.fit_logistic(X, y, lam, l1=l1)
    weights, held_out = fit.theta[1:], fit.loss(held_X, held_y)
    X1, targets = core.with_ones(X), y.astype(float)
    penalised = core.lasso_cost if l1 else core.cost
    training, cost = core.cost(fit.theta, X1, targets), penalised(fit.theta, X1, targets, lam)
    here = [lam] * (lam > 0)
    marks = [
        *_path_marks(l1),
        guide(here * 2, WEIGHT.span * len(here)),
        *named("now", dots(here * N, weights[: N * len(here)], size=9)),
    ]
    title = _("L1: each weight hits 0, at its ✕") if l1 else _("L2: each weight against λ")
    penalty = (
        r"\frac{\lambda}{m} \sum_{j=1}^{6} \textcolor{model}{|\theta_j|}"
        if l1
        else r"\frac{\lambda}{2m} \sum_{j=1}^{6} \textcolor{model}{\theta_j^2}"
    )
    kept = int(np.count_nonzero(weights))
    return Frame(
        panels={
            "main": Chart(title, LAMBDAS, WEIGHT, marks),
            "weights": _bars(weights),
            "shapes": _shapes(l1),
        },
        verdict=words.verdict(dict(zip(FEATURES.values(), weights.tolist(), strict=True)), lam, l1),
        formulas=[
            Formula(
                rf"\textcolor{{cost}}{{J}} = #label + {penalty} = #loss + #penalty",
                penalised,
                label=_("training loss"),
                **cost_terms(training, cost),
            )
        ],
        readouts=[
            cost_readout(cost),
            Readout("kept", _("Features used"), kept, str(kept), "model"),
            Readout("held_out", _("Held-out loss"), held_out, number(held_out), "heldout"),
        ],
        facts={"theta": fit.theta},
    )


SCENE = Scene(
    id="lasso",
    controls=[
        LAMBDA,
        Choice(
            "penalty", _("Penalty"), {"l2": _("L2 (ridge)"), "l1": _("L1 (lasso)")}, default="l1"
        ),
    ],
    draw=draw,
    layout=Layout("main weights / main shapes", widths=(1.5, 1), heights=(1.4, 1)),
    credit=TUMOURS.credit,
    optional=True,
    **words.WORDS,
)
