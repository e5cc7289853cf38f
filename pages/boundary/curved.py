"""Squares and products as extra features bend the boundary of a model that is linear in θ."""

from functools import cache

import numpy as np

import core
from board import (
    Axis,
    Button,
    Chart,
    Choice,
    Formula,
    Frame,
    Layout,
    Scene,
    Slider,
    State,
    fixed,
    named,
    signed,
    subscript,
)
from core import LogisticFit, Matrix, Vector, _

from ..common.controls import theta_slider
from ..common.plane import Plane, mistakes, points
from ..common.readouts import accuracy_readout, cost_readout
from ..common.sums import places_for, scores_by_hand, trimmed
from . import curved_words as words
from .conics import shape_of
from .samples import CREDIT, OVAL, RING, SQUARE, XOR

SAMPLES = {"ring": RING, "oval": OVAL, "xor": XOR}
KEYS = tuple(f"theta{j}" for j in range(6))
REACH = 10
# In the order of θ₁ to θ₅.
FEATURES = ("x₁", "x₂", "x₁²", "x₁x₂", "x₂²")
_SQUARES_FIRST = (2, 4, 3, 0, 1)
_OTHERS = Axis(_("The other terms, added up"), -0.08, 1.08, ticks={}, gutter=70)


@cache
def best_fit(sample: str, degree: int) -> LogisticFit:
    X, y = SAMPLES[sample]
    return core.fit_logistic(core.polynomial_features(X, degree), y)


def fitted(sample: str) -> State:
    return dict(zip(KEYS, best_fit(sample, 2).theta.round(4).tolist(), strict=True))


@cache
def _features(sample: str) -> Matrix:
    return core.polynomial_features(SAMPLES[sample][0], 2)


@cache
def _feature_plane(sample: str, across: int, up: int | None) -> Plane:
    def axis(j: int) -> Axis:
        column = _features(sample)[:, j]
        margin = 0.06 * np.ptp(column)
        return Axis(FEATURES[j], float(column.min() - margin), float(column.max() + margin))

    return Plane(axis(across), _OTHERS if up is None else axis(up), size=40, equal=False)


def _feature_chart(theta: Vector, sample: str) -> Chart:
    """The same points against two features in use, or against one and the sum of the rest."""
    weights, features, y = theta[1:], _features(sample), SAMPLES[sample][1]
    used = [j for j in _SQUARES_FIRST if weights[j]]
    across, up = (used + [j for j in _SQUARES_FIRST if j not in used])[:2]
    if len(used) <= 2:
        plane, heights = _feature_plane(sample, across, up), features[:, up]
        flat = [theta[0], weights[across], weights[up]]
    else:
        rest = features[:, used[1:]] @ weights[used[1:]]
        spread = float(np.ptp(rest)) or 1.0
        plane, heights = _feature_plane(sample, across, None), (rest - rest.min()) / spread
        flat = [theta[0] + rest.min(), weights[across], spread]
    Z = plane.scores(np.array(flat))
    places = np.column_stack([features[:, across], heights])
    marks = [
        *named("boundary", plane.boundary(Z, width=4)),
        *named("examples", *points(places, y, (None, None))),
    ]
    return plane.chart(_("Over the features: always straight"), marks, field=plane.field(Z))


def draw(state: State) -> Frame:
    theta, (X, y) = np.array([state[key] for key in KEYS]), SAMPLES[state["data"]]
    X1, Z = core.with_ones(_features(state["data"])), SQUARE.scores(theta, 2)
    z, calls = core.scores(theta, X1), (scores_by_hand(X1, theta) >= 0).astype(np.intp)
    shape, edge = shape_of(theta), np.concatenate([Z[0], Z[-1], Z[:, 0], Z[:, -1]])
    cost, wrong = core.mean_log_loss(z, y.astype(float)), int(np.sum(calls != y))
    marks = [
        *named("boundary", SQUARE.boundary(Z, width=4)),
        *named("examples", *points(X, y)),
        *named("mistakes", mistakes(X, y, calls)),
    ]
    places = places_for(lambda *rounded: shape_of(np.array(rounded)), *theta.tolist())
    # Without trailing zeros, the six terms fit on a phone.
    terms = {key: trimmed(signed(state[key], places), 0) for key in KEYS[1:]}
    return Frame(
        panels={
            "main": SQUARE.chart(_("Over x₁ and x₂"), marks, field=SQUARE.field(Z)),
            "features": _feature_chart(theta, state["data"]),
        },
        verdict=words.verdict(
            theta,
            shape,
            in_view=Z.min() < 0 < Z.max(),
            wrong=wrong,
            by_line=int(np.sum(best_fit(state["data"], 1).predict(X) != y)),
            count=len(y),
            gap=cost - best_fit(state["data"], 2).cost,
        ),
        formulas=[
            Formula(
                r"z = \theta_0 + \theta_1 x_1 + \theta_2 x_2"
                r" + \theta_3 x_1^2 + \theta_4 x_1 x_2 + \theta_5 x_2^2",
                core.scores,
            ),
            Formula(
                r"z = #theta0 \; #theta1 \, x_1 \; #theta2 \, x_2"
                r" \; #theta3 \, x_1^2 \; #theta4 \, x_1 x_2 \; #theta5 \, x_2^2",
                core.scores,
                theta0=trimmed(fixed(state["theta0"], places), 0),
                **terms,
            ),
        ],
        readouts=[cost_readout(cost), accuracy_readout(y, calls)],
        facts={
            "shape": shape,
            "wrong": wrong,
            "dots_right": not calls[y == 0].any(),
            "closed": Z.min() < 0 < edge.min(),
        },
    )


def _weight(j: int, default: float) -> Slider:
    label = _("θ{j}, for {feature}", j=subscript(j), feature=FEATURES[j - 1])
    return Slider(f"theta{j}", label, -REACH, REACH, default=default, track=(-7, 7), color="model")


SCENE = Scene(
    id="curved",
    controls=[
        theta_slider(0, -REACH, REACH, default=-1, track=(-7, 2)),
        _weight(1, 0),
        _weight(2, 0),
        _weight(3, 1),
        _weight(4, 0),
        _weight(5, 1),
        Choice(
            "data",
            _("Data"),
            {"ring": _("ring"), "oval": _("oval"), "xor": _("XOR")},
            default="ring",
        ),
        Button("fit", _("Fit"), lambda state: fitted(state["data"]), KEYS),
    ],
    draw=draw,
    layout=Layout("main features", widths=(1.15, 1)),
    credit=CREDIT,
    **words.WORDS,
)
