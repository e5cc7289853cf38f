"""With two features the boundary is a line, and scaling θ leaves it where it is."""

from functools import lru_cache

import numpy as np

import core
from board import (
    Axis,
    Button,
    Chart,
    Formula,
    Frame,
    Layout,
    Readout,
    Scene,
    Slider,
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
    named,
    number,
    rings,
    signed,
)
from core import InputError, Labels, LogisticFit, Matrix, Stop, Vector, _

from ..common.controls import probe_handle, probe_sliders, theta_slider
from ..common.curve import probability_axis, reading, sigmoid_curve
from ..common.plane import (
    BINARY,
    NEEDS_BOTH,
    Drawn,
    PointsWithin,
    editable,
    edited,
    mistakes,
    points,
)
from ..common.readouts import accuracy_readout, cost_readout
from ..common.sums import places_for, scores_by_hand, trimmed
from . import line_words as words
from .samples import CLOUDS, CREDIT, WIDE

KEYS = ("theta0", "theta1", "theta2")
REACH = np.array([30.0, 10.0, 10.0])
LARGEST_SCALE = 10.0
FARTHEST = 3
DISTANCE = Axis(_("Distance d from the line"), -FARTHEST - 0.2, FARTHEST + 0.2)
FAIRLY_SURE = core.logit([0.1, 0.9]).tolist()
# The arrow starts from the boundary's nearest point to here, where the data leave room for it.
ARROW_HOME, ARROW_LENGTH = np.array([3.35, -0.35]), 0.8
_TERMS = r"#theta0 \; #theta1 \times #x1 \; #theta2 \times #x2"
SCORE = rf"z = \theta^T x = \theta_0 + \theta_1 x_1 + \theta_2 x_2 = {_TERMS} = #z"
SCALED_SCORE = rf"z = c\,\theta^T x = #scale \,({_TERMS}) = #z"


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
    if not _length(theta):
        return ""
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
    # Where the line leaves no room ahead of it, the arrow ends on it instead.
    step = max(
        (ARROW_LENGTH * direction, -ARROW_LENGTH * direction),
        key=lambda step: min(_room(boundary + step).max(), 0.2),
    )
    room = _room(boundary + step)
    # Keeping the free end in view matters more than being near home.
    badness = np.linalg.norm(boundary - ARROW_HOME, axis=1) - 20 * room
    foot = boundary[np.where(room < 0, np.inf, badness).argmin()]
    free = foot + step
    x, y = np.transpose([foot, free] if step @ direction > 0 else [free, foot])
    side = "top center" if step[1] >= 0 else "bottom center"
    if _room(free[None])[0] < 0.45:
        # At an edge, a label beyond the end would be cut off.
        inward = 1 if free[0] < np.mean(WIDE.x.span) else -1
        side = "middle right" if inward > 0 else "middle left"
        free = free + np.array([0.25 * inward, 0])
    return [arrow(x, y), labels(free[:1], free[1:], "(θ₁, θ₂)", side=side)]


def _room(places: Matrix) -> Vector:
    """How far each is inside the chart, up to what a label needs."""
    low, high = np.transpose([WIDE.x.span, WIDE.y.span])
    room: Vector = np.minimum(places - low, high - places).min(axis=1).clip(max=0.45)
    return room


def _by_the_probe(state: State, text: Text) -> Trace:
    low = state["x2"] < WIDE.y.high - 1.1
    inside = np.clip(state["x1"], WIDE.x.low + 0.7, WIDE.x.high - 0.7)
    side = "top center" if low else "bottom center"
    return labels([inside], [state["x2"] + (0.24 if low else -0.24)], text, side=side)


def _plane_chart(
    state: State, theta: Vector, X: Matrix, y: Labels, calls: Labels, h: float
) -> Chart:
    Z = WIDE.scores(theta)
    scaled = state["scale"] * Z
    path = np.column_stack(WIDE.grid.contours(Z))
    fairly_sure = WIDE.grid.contours(scaled, FAIRLY_SURE)
    marks = [
        *named("sure", line(*fairly_sure, "model", width=1.5, dash="dot", name="h = 0.1, 0.9")),
        *named("boundary", line(path[:, 0], path[:, 1], "model", width=4)),
        *named("examples", *points(X, y)),
        *named("mistakes", mistakes(X, y, calls)),
        *named("normal", *_normal(theta, _length(theta), path[np.isfinite(path[:, 0])])),
        *named("probe", _by_the_probe(state, _("probe"))),
        *named(
            "reading",
            dots(state["x1"], state["x2"], size=8),
            _by_the_probe(state, _("probe\nh = {h}", h=fixed(h, 3))),
        ),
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
        *reading(
            "d", float(distances[-1]), float(core.sigmoid(scale * probe)), FARTHEST, _("probe")
        ),
    ]
    return Chart(_("Along the arrow"), DISTANCE, probability_axis("h = P(y = 1)"), marks)


def _probe_score(theta: Vector, x1: float, x2: float) -> float:
    x = np.array([1.0, x1, x2])
    on_the_line = scores_by_hand(x, theta) == 0
    return 0.0 if on_the_line else float(core.scores(theta, x))


def _from_score(z: float) -> dict[str, str]:
    return {"h": fixed(float(core.sigmoid(z)), 3), "call": BINARY[int(z >= 0)]}


def _formulas(state: State, z: float) -> list[Formula]:
    z_places = places_for(_from_score, z)

    def shown(scale: float, x1: float, x2: float, *theta: float) -> tuple[str, str]:
        score = scale * _probe_score(np.array(theta), x1, x2)
        return fixed(score, z_places), equation(np.array(theta))

    places = places_for(shown, *(state[key] for key in ("scale", "x1", "x2", *KEYS)))
    scale = {} if state["scale"] == 1 else {"scale": trimmed(fixed(state["scale"], places), 0)}
    return [
        Formula(
            SCALED_SCORE if scale else SCORE,
            core.scores,
            **scale,
            z=fixed(z, z_places),
            **{key: trimmed(fixed(state[key], places)) for key in ("theta0", "x1", "x2")},
            **{key: trimmed(signed(state[key], places)) for key in ("theta1", "theta2")},
        ),
        Formula(
            r"\textcolor{model}{h_\theta(x)} = g(#z) = #h \quad #label \; #call",
            core.sigmoid,
            z=fixed(z, z_places),
            label=_("so the probe is called"),
            **_from_score(z),
        ),
    ]


def draw(state: State) -> Frame:
    theta, scale = np.array([state[key] for key in KEYS]), state["scale"]
    X, y = edited(state["points"], *CLOUDS)
    # Scaling the scores last keeps rounding from moving a point across the line.
    z, probe = (
        scores_by_hand(core.with_ones(X), theta),
        _probe_score(theta, state["x1"], state["x2"]),
    )
    calls, h = (z >= 0).astype(np.intp), float(core.sigmoid(scale * probe))
    no_cost = Readout("cost", _("Cost J"), None, "–", "cost")
    return Frame(
        panels={
            "main": _plane_chart(state, theta, X, y, calls, h),
            "section": _section_chart(theta, scale, z, y, probe),
        },
        verdict=words.verdict(theta, equation(theta), scale, z, y, best_fit(state["points"])),
        formulas=_formulas(state, scale * probe),
        readouts=[
            cost_readout(core.mean_log_loss(scale * z, y.astype(float))) if len(y) else no_cost,
            accuracy_readout(y, calls),
            Readout("z", _("The probe’s score z"), scale * probe, fixed(scale * probe)),
            Readout("h", _("Probability h"), h, fixed(h, 3), "model"),
        ],
        facts={"calls": calls, "theta": scale * theta, "probe": (state["x1"], state["x2"])},
    )


SCENE = Scene(
    id="line",
    controls=[
        *(
            theta_slider(j, -REACH[j].item(), REACH[j].item(), default, track=track)
            for j, (default, track) in enumerate([(-3, (-10, 4)), (1, (-3, 4)), (1, (-3, 5))])
        ),
        Slider("scale", _("Scale all θ by c"), 0.1, LARGEST_SCALE, default=1, log=True),
        Button("fit", _("Fit"), fit, (*KEYS, "scale")),
        PointsWithin(
            "points", _("Points"), reach=WIDE.x.high, x_span=WIDE.x.span, y_span=WIDE.y.span
        ),
        *probe_sliders(WIDE.x, WIDE.y, at=(3.9, 2.5)),
    ],
    draw=draw,
    layout=Layout("main section", widths=(1.75, 1)),
    tour_only="probe z h",
    credit=CREDIT,
    **words.WORDS,
)
