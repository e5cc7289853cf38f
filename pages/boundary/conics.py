"""The picture of a boundary of degree 2, and of the features in which it is straight."""

from fractions import Fraction
from functools import cache

import numpy as np

import core
from board import Axis, Chart, Formula, Frame, State, Verdict, fixed, signed, subscript
from core import LogisticFit, Matrix, Vector, _

from ..kit.plane import Plane, mistakes, points
from ..kit.readouts import accuracy_readout, cost_readout
from ..kit.sums import places_for, scores_by_hand, trimmed
from .samples import OVAL, RING, SQUARE, XOR

SAMPLES = {"ring": RING, "oval": OVAL, "xor": XOR}
KEYS = tuple(f"theta{j}" for j in range(6))
# In the order of θ₁ to θ₅.
FEATURES = ("x₁", "x₂", "x₁²", "x₁x₂", "x₂²")
_SQUARES_FIRST = (2, 4, 3, 0, 1)
_OTHERS = Axis(_("The other terms, added up"), -0.08, 1.08, ticks={}, gutter=70)
SHAPES = {
    "line": _("a straight line"),
    "circle": _("a circle"),
    "ellipse": _("an ellipse"),
    "parabola": _("a parabola"),
    "hyperbola": _("a hyperbola"),
    "two lines": _("a pair of straight lines"),
}


@cache
def best_fit(sample: str, degree: int) -> LogisticFit:
    X, y = SAMPLES[sample]
    return core.fit_logistic(core.polynomial_features(X, degree), y)


def fitted(sample: str) -> State:
    return dict(zip(KEYS, best_fit(sample, 2).theta.round(4).tolist(), strict=True))


def shape_of(theta: Vector) -> str:
    """A key of SHAPES, or "none" where the score never changes sign."""
    # The decimals as typed, in exact arithmetic: the special shapes sit on exact zeros.
    f, d, e, a, b, c = (Fraction(str(value)) for value in theta.tolist())
    if not (a or b or c):
        return "line" if d or e else "none"
    discriminant = b * b - 4 * a * c
    determinant = b * d * e - a * e * e - c * d * d - f * discriminant
    if discriminant > 0:
        return "hyperbola" if determinant else "two lines"
    if discriminant == 0:
        if determinant:
            return "parabola"
        return "two lines" if d * d + e * e > 4 * f * (a + c) else "none"
    if a * determinant >= 0:
        return "none"
    return "circle" if a == c and not b else "ellipse"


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
    marks = [plane.boundary(Z, width=4), *points(places, y, (None, None))]
    return plane.chart(_("Over the features: always straight"), marks, field=plane.field(Z))


def verdict(
    theta: Vector, shape: str, *, in_view: bool, wrong: int, by_line: int, count: int, gap: float
) -> Verdict:
    """`by_line` counts the mistakes of a straight fit, and `gap` is the cost above its lowest."""
    if shape == "none":
        return Verdict(
            "none",
            _("The score never passes from one side of 0 to the other: there is no boundary."),
        )
    if not in_view:
        return Verdict(
            "out of view",
            _("The boundary is {shape}, too far out or too small to see.", shape=SHAPES[shape]),
        )
    if shape == "line":
        return Verdict(
            "line",
            _(
                "With no squares or products the boundary is a straight line, and it gets {wrong} "
                "of the {count} points wrong. Give θ{j} a value to bend it.",
                wrong=wrong,
                count=count,
                # The square of the only feature in use would give two straight lines.
                j=subscript(5 if abs(theta[1]) >= abs(theta[2]) else 3),
            ),
        )
    text = _(
        "The boundary is {shape}, and it gets {wrong} of the {count} points wrong. A fit to x₁ "
        "and x₂ alone gets {straight} wrong.",
        shape=SHAPES[shape],
        wrong=wrong,
        count=count,
        straight=by_line,
    )
    return Verdict("curved", text, "good" if gap < 0.01 else "plain")


def draw(state: State) -> Frame:
    theta, (X, y) = np.array([state[key] for key in KEYS]), SAMPLES[state["data"]]
    z, Z = scores_by_hand(core.with_ones(_features(state["data"])), theta), SQUARE.scores(theta, 2)
    calls, shape = (z >= 0).astype(np.intp), shape_of(theta)
    cost, wrong = core.mean_log_loss(z, y.astype(float)), int(np.sum(calls != y))
    marks = [SQUARE.boundary(Z, width=4), *points(X, y), mistakes(X, y, calls)]
    places = places_for(lambda *rounded: shape_of(np.array(rounded)), *theta.tolist())
    # Without trailing zeros, the six terms fit on a phone.
    terms = {key: trimmed(signed(state[key], places), 0) for key in KEYS[1:]}
    return Frame(
        panels={
            "main": SQUARE.chart(_("Over x₁ and x₂"), marks, field=SQUARE.field(Z)),
            "features": _feature_chart(theta, state["data"]),
        },
        verdict=verdict(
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
                core.polynomial_features,
            ),
            Formula(
                r"z = #theta0 \; #theta1 \, x_1 \; #theta2 \, x_2"
                r" \; #theta3 \, x_1^2 \; #theta4 \, x_1 x_2 \; #theta5 \, x_2^2",
                core.LogisticFit.scores,
                theta0=trimmed(fixed(state["theta0"], places), 0),
                **terms,
            ),
        ],
        readouts=[cost_readout(cost), accuracy_readout(y, calls)],
        facts={"shape": shape, "wrong": wrong},
    )
