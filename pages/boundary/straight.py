"""The picture of a straight boundary: its line, its normal, and the sigmoid across it."""

from functools import lru_cache

import numpy as np

import core
from board import (
    Axis,
    Chart,
    Formula,
    Frame,
    Readout,
    State,
    Text,
    Trace,
    arrow,
    class_dots,
    dots,
    fixed,
    guide,
    labels,
    line,
    number,
    rings,
    signed,
)
from core import InputError, Labels, LogisticFit, Matrix, Stop, Vector, _

from ..kit.controls import probe_handle
from ..kit.curve import probability_axis, sigmoid_curve
from ..kit.plane import BINARY, NEEDS_BOTH, Drawn, editable, edited, mistakes, points
from ..kit.readouts import accuracy_readout, cost_readout
from .samples import CLOUDS, WIDE

KEYS = ("theta0", "theta1", "theta2")
REACH = np.array([30.0, 10.0, 10.0])
LARGEST_SCALE = 10.0
DISTANCE = Axis(_("Distance d from the line"), -3, 3)
FAIRLY_SURE = core.logit([0.1, 0.9]).tolist()
# The arrow starts from the boundary's nearest point to here, where the data leave room for it.
ARROW_HOME, ARROW_LENGTH = np.array([3.35, -0.35]), 0.8
NEAR_BEST = 5e-4


@lru_cache(maxsize=64)
def best_fit(drawn: Drawn | None) -> LogisticFit | None:
    """None unless both classes are present."""
    X, y = edited(drawn, *CLOUDS)
    return core.fit_logistic(X, y) if len(np.unique(y)) == 2 else None


def fit(state: State) -> State:
    """The fitted line. Where θ is too long for its sliders, the scale carries the rest."""
    best = best_fit(state["points"])
    if best is None:
        raise InputError(NEEDS_BOTH)
    excess = max(1.0, float(np.max(np.abs(best.theta) / REACH)))
    scale = round(min(excess, LARGEST_SCALE), 6) if best.stop is Stop.CONVERGED else 1.0
    return dict(zip(KEYS, (best.theta / excess).round(6).tolist(), strict=True)) | {"scale": scale}


def equation(theta: Vector) -> str:
    """The boundary with its larger weight as 1, so that scaling θ leaves the text alone."""
    unit = theta / theta[1 + np.abs(theta[1:]).argmax()]
    terms = [
        f"{'−' if weight < 0 else '+'} {'' if abs(weight) == 1 else f'{abs(weight):g}'}{name}"
        for weight, name in zip(unit[1:].round(2).tolist(), ("x₁", "x₂"), strict=True)
        if weight
    ]
    left = " ".join(terms).removeprefix("+ ")
    return f"{'−' + left[2:] if left[0] == '−' else left} = {number(float(-unit[0]))}"


def _normal(theta: Vector, length: float, boundary: Matrix) -> list[Trace]:
    """An arrow in the direction (θ₁, θ₂), standing on the part of the boundary that is in view."""
    if not (length and len(boundary)):
        return [arrow([np.nan] * 2, [np.nan] * 2), labels([], [], [], side="middle right")]
    direction = theta[1:] / length
    low, high = np.transpose([WIDE.x.span, WIDE.y.span])
    tips = boundary + ARROW_LENGTH * direction
    room = np.minimum(tips - low, high - tips).min(axis=1).clip(max=0.45)
    # Keeping the tip in view matters more than being near home.
    chosen = (np.linalg.norm(boundary - ARROW_HOME, axis=1) - 20 * room).argmin()
    x, y = np.transpose([boundary[chosen], tips[chosen]])
    side = "top center" if direction[1] >= 0 else "bottom center"
    return [arrow(x, y), labels(x[1:], y[1:], "(θ₁, θ₂)", side=side)]


def _plane_chart(state: State, theta: Vector, X: Matrix, y: Labels, calls: Labels) -> Chart:
    Z = WIDE.scores(theta)
    scaled = state["scale"] * Z
    path = np.column_stack(WIDE.grid.contours(Z))
    low = state["x2"] < WIDE.y.high - 0.5
    side = "top center" if low else "bottom center"
    marks = [
        line(
            *WIDE.grid.contours(scaled, FAIRLY_SURE),
            "model",
            width=1.5,
            dash="dot",
            name="h = 0.1, 0.9",
        ),
        line(path[:, 0], path[:, 1], "model", width=4),
        *points(X, y),
        mistakes(X, y, calls),
        *_normal(theta, _length(theta), path[np.isfinite(path[:, 0])]),
        labels([state["x1"]], [state["x2"] + (0.2 if low else -0.2)], _("probe"), side=side),
    ]
    return WIDE.chart(
        _("The boundary"),
        marks,
        field=WIDE.field(scaled),
        handles=[probe_handle(state)],
        editable=editable(X, y),
    )


def _length(theta: Vector) -> float:
    """‖(θ₁, θ₂)‖, or 0 where that is too small to divide by."""
    length = float(np.hypot(theta[1], theta[2]))
    return length if length > 1e-100 else 0.0


def _section_chart(theta: Vector, scale: float, z: Vector, y: Labels, probe: float) -> Chart:
    """The plane seen edge on. `z` and `probe` are scores before scaling."""
    length = _length(theta)
    # With no line there is no distance: the curve is flat, and the points are left out.
    distances = np.append(z, probe) / (length or np.nan)
    d, wrong = distances[:-1], (z >= 0) != y
    curve = scale * np.array([0.0, length] if length else [theta[0], 0.0])
    marks = [
        guide([0, 0], [0, 1]),
        sigmoid_curve(curve, DISTANCE),
        *class_dots(d, y, y, (None, None), opacity=0.7, size=10),
        rings(d[wrong], y[wrong]),
        dots(distances[-1], core.sigmoid(scale * probe), size=14, name=_("probe")),
    ]
    return Chart(_("Along the arrow"), DISTANCE, probability_axis("h = P(y = 1)"), marks)


def _verdict(
    theta: Vector, scale: float, z: Vector, y: Labels, best: LogisticFit | None
) -> tuple[str, Text]:
    if best is None:
        return "one class", NEEDS_BOTH
    if not _length(theta):
        return "flat", _(
            "With θ₁ = θ₂ = 0 there is no boundary: every point gets the probability {h:.3f}.",
            h=float(core.sigmoid(scale * theta[0])),
        )
    wrong, cost = int(np.sum((z >= 0) != y)), core.mean_log_loss(scale * z, y.astype(float))
    if not wrong:
        return "separated", _(
            "The line {line} makes no mistakes. Scaling θ up now lowers the cost for ever, "
            "without moving the line, so no θ is the best.",
            line=equation(theta),
        )
    if best.stop is Stop.CONVERGED and cost < best.cost + NEAR_BEST:
        return "best", _(
            "The line {line} has the lowest cost, to three decimals. It gets {wrong} of the "
            "{count} points wrong: no straight line parts these classes.",
            line=equation(theta),
            wrong=wrong,
            count=len(y),
        )
    if scale != 1:
        return "scaled", _(
            "Multiplied by {scale}, θ still gives the line {line}, and still gets {wrong} wrong. "
            "Only the confidence changes, taking the cost from {before:.3f} to {after:.3f}.",
            scale=scale,
            line=equation(theta),
            wrong=wrong,
            before=core.mean_log_loss(z, y.astype(float)),
            after=cost,
        )
    return "plain", _(
        "The boundary is the line {line}, and the model says y = 1 on the side that (θ₁, θ₂) "
        "points to. It gets {wrong} of the {count} points wrong.",
        line=equation(theta),
        wrong=wrong,
        count=len(y),
    )


def draw(state: State) -> Frame:
    theta, scale = np.array([state[key] for key in KEYS]), state["scale"]
    X, y = edited(state["points"], *CLOUDS)
    # Scaling the scores last keeps rounding from moving a point across the line.
    z, probe = core.with_ones(X) @ theta, float(theta @ [1, state["x1"], state["x2"]])
    calls, h = (z >= 0).astype(np.intp), float(core.sigmoid(scale * probe))
    kind, verdict = _verdict(theta, scale, z, y, best_fit(state["points"]))
    no_cost = Readout("cost", _("Cost J"), None, "–", "cost")
    return Frame(
        panels={
            "main": _plane_chart(state, theta, X, y, calls),
            "section": _section_chart(theta, scale, z, y, probe),
        },
        verdict=verdict,
        tone="good" if kind in ("best", "separated") else "plain",
        formulas=[
            Formula(
                r"z = c\,(\theta_0 + \theta_1 x_1 + \theta_2 x_2)"
                r" = #scale \,(#theta0 \; #theta1 \times #x1 \; #theta2 \times #x2) = #z",
                core.LogisticFit.scores,
                scale=scale,
                theta0=fixed(theta[0]),
                theta1=signed(theta[1]),
                theta2=signed(theta[2]),
                x1=fixed(state["x1"]),
                x2=fixed(state["x2"]),
                z=fixed(scale * probe),
            ),
            Formula(
                r"\textcolor{model}{h} = g(#z) = #h \quad #label \; #call",
                core.sigmoid,
                z=fixed(scale * probe),
                h=fixed(h, 3),
                label=_("so the probe is called"),
                call=BINARY[int(probe >= 0)],
            ),
        ],
        readouts=[
            cost_readout(core.mean_log_loss(scale * z, y.astype(float))) if len(y) else no_cost,
            accuracy_readout(y, calls),
        ],
        facts={"kind": kind, "h": h, "calls": calls, "theta": scale * theta},
    )
