"""The hypothesis as a sheet over the plane, and the boundary as its cut by a level plane."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cache

import numpy as np

import core
from board import (
    Answer,
    Axis,
    Chart3D,
    Choice,
    Formula,
    Frame,
    Layout,
    Question,
    Scene,
    Slider,
    State,
    Try,
    Verdict,
    fixed,
    lifted,
    line,
    number,
    surface,
)
from core import Matrix, Vector, _

from ..kit.controls import threshold_slider
from ..kit.plane import BINARY, Plane, mistakes, points
from ..kit.readouts import accuracy_readout, cost_readout
from ..kit.sums import MOST_DIGITS, digits_for, places_for, scores_by_hand, trimmed
from .samples import CLOUDS, CREDIT, RING, SQUARE, WIDE, Sample

HEIGHT = Axis("h", -0.03, 1.03, ticks={0: "0", 0.5: "0.5", 1: "1"})
SHEET_SIZE = 48
SHEET_COLORS = ("class0", "panel", "class1")


@dataclass(frozen=True, eq=False)
class Model:
    """A fixed θ over its points. Its score is θ₀ + `term`, which `latex` spells out."""

    plane: Plane
    sample: Sample
    theta: Vector
    degree: int
    term: str
    latex: str


MODELS = {
    "line": Model(WIDE, CLOUDS, np.array([-3.0, 1, 1]), 1, "x₁ + x₂", "-3 + x_1 + x_2"),
    "circle": Model(
        SQUARE, RING, np.array([-1.0, 0, 0, 1, 0, 1]), 2, "x₁² + x₂²", "-1 + x_1^2 + x_2^2"
    ),
}


@cache
def _scores(model: Model) -> tuple[Plane, Matrix, Vector]:
    """A coarser plane for the sheet, the scores over it, and those of the points, all at c = 1."""
    plane = Plane(model.plane.x, model.plane.y, SHEET_SIZE)
    features = core.with_ones(core.polynomial_features(model.sample[0], model.degree))
    return plane, plane.scores(model.theta, model.degree), scores_by_hand(features, model.theta)


def _sheet_chart(model: Model, scale: float, threshold: float, cut: Matrix) -> Chart3D:
    (plane, Z, _z), (X, y) = _scores(model), model.sample
    level = np.full((2, 2), threshold)
    marks = [
        surface(plane.grid.x, plane.grid.y, core.sigmoid(scale * Z), SHEET_COLORS, opacity=0.75),
        surface(plane.x.span, plane.y.span, level, ("edge", "edge"), opacity=0.3),
        lifted(line(cut[0], cut[1], "model", width=5, name=_("the cut")), 0 * cut[0] + threshold),
        *(lifted(mark, np.full(np.sum(y == k), k)) for k, mark in enumerate(points(X, y, BINARY))),
    ]
    title = _("The sheet h, and a level plane")
    return Chart3D(title, plane.x, plane.y, marks, z=HEIGHT, eye=(0.85, -1.95, 0.7))


def verdict(
    threshold: float,
    written: str,
    term: str,
    *,
    place: float,
    usual: float,
    least: float,
    in_view: bool,
) -> Verdict:
    """The cut is at `term` = `place`, and at 0.5 it is at `usual`. The term is at least `least`."""
    if threshold == 1:
        return Verdict(
            "above", _("The sheet never reaches 1: there is no cut, and every call is y = 0.")
        )
    if place <= least:
        return Verdict("below", _("The sheet never dips below the plane, so every call is y = 1."))
    if threshold == 0.5:
        return Verdict(
            "half",
            _(
                "The sheet cuts the plane h = 0.5 along {term} = {place}. Scaling θ makes the "
                "sheet steeper or flatter, but leaves this cut where it is.",
                term=term,
                place=place,
            ),
        )
    if not in_view:
        return Verdict(
            "out of view",
            _(
                "The plane h = {threshold} cuts the sheet along {term} = {place}, which is too far "
                "out or too small to see.",
                threshold=written,
                term=term,
                place=fixed(place),
            ),
        )
    return Verdict(
        "moved",
        _(
            "The plane h = {threshold} cuts the sheet along {term} = {place}, while h = 0.5 "
            "cuts it at {usual}. The steeper the sheet, the less the threshold moves the boundary.",
            threshold=written,
            term=term,
            place=fixed(place),
            usual=usual,
        ),
    )


def _place(model: Model, level: float, scale: float) -> float:
    """The value of the model's term at which the scaled score reaches `level`."""
    return level / scale - float(model.theta[0])


def _numbers(model: Model, scale: float, threshold: float) -> dict[str, str]:
    level = float(core.logit(threshold))
    places = places_for(lambda level, scale: fixed(_place(model, level, scale)), level, scale)
    digits = digits_for(lambda t: (fixed(float(core.logit(t)), places), t == 0.5), threshold)
    t = Decimal(f"{threshold:.{digits}g}")
    return {
        "scale": trimmed(fixed(scale, places), 0),
        "t": number(float(t), digits),
        "rest": number(float(1 - t), MOST_DIGITS),
        "level": fixed(level, places),
    }


def draw(state: State) -> Frame:
    model, scale, threshold = MODELS[state["shape"]], state["scale"], state["threshold"]
    (plane, Z, z), (X, y) = _scores(model), model.sample
    level = float(core.logit(threshold))
    place, calls = _place(model, level, scale), (scale * z >= level).astype(np.intp)
    cut = np.array(plane.grid.contours(scale * Z, [level] if np.isfinite(level) else []))
    drawn, numbers = cut[:, np.isfinite(cut[0])], _numbers(model, scale, threshold)
    marks = [
        line(cut[0], cut[1], "model", width=4),
        *points(X, y, (None, None)),
        mistakes(X, y, calls),
    ]
    return Frame(
        panels={
            "main": _sheet_chart(model, scale, threshold, cut),
            "above": plane.chart(_("Seen from above"), marks, field=plane.field(scale * Z)),
        },
        verdict=verdict(
            threshold,
            numbers["t"],
            model.term,
            place=place,
            usual=float(-model.theta[0]),
            # A sum of squares is never negative.
            least=0 if model.degree == 2 else -np.inf,
            in_view=drawn.size > 0,
        ),
        formulas=[
            Formula(
                rf"\textcolor{{model}}{{h}} = g(z), \quad z = #scale \,({model.latex})",
                core.sigmoid,
                scale=numbers["scale"],
            ),
            Formula(
                r"\textcolor{model}{h} = #t \quad\Leftrightarrow\quad"
                r" z = \log \bigl( #t \,/\, #rest \bigr) = #level",
                core.logit,
                **{key: numbers[key] for key in ("t", "rest", "level")},
            ),
        ],
        readouts=[
            cost_readout(core.mean_log_loss(scale * z, y.astype(float))),
            accuracy_readout(y, calls),
        ],
        facts={"place": place, "cut": drawn},
    )


SCENE = Scene(
    id="surface",
    name=_("In 3-D"),
    title=_("The boundary is where the sigmoid sheet cuts a level plane"),
    lead=_("Height is the probability h. Drag the picture to turn it, then raise the grey plane."),
    controls=[
        Choice("shape", _("Boundary"), {"line": _("line"), "circle": _("circle")}, default="line"),
        Slider("scale", _("Scale all θ by c"), 0.3, 6, default=2, log=True),
        threshold_slider(),
    ],
    draw=draw,
    layout=Layout("main above", widths=(1.45, 1)),
    credit=CREDIT,
    tries=[
        Try(_("A cliff"), {"scale": 6}),
        Try(_("Raise the plane to 0.9"), {"threshold": 0.9}),
        Try(_("A bowl cut in a circle"), {"shape": "circle", "scale": 3}),
    ],
    explanation=[
        _(
            r"""Give every place in the plane a height, its probability $h$. The result is a sheet
            that climbs from 0 to 1. Each example sits at the height of its label, on the floor or
            on the ceiling, and a good fit brings the sheet close to them."""
        ),
        _(
            r"""Now flood the picture up to the threshold. Where the sheet is dry we say $y = 1$,
            and the shoreline is the decision boundary. The sheet is curved, yet with plain
            features its shoreline is straight. With squared features the sheet is a bowl, and the
            shoreline a circle."""
        ),
        _(
            r"""Scaling $\theta$ up steepens the sheet about its half-way line, so the cut at 0.5
            stays still. A cut at any other height does move: it closes in on that line."""
        ),
    ],
    derivation=[
        _(r"The cut at height $t$ is where $g(z) = t$. Solve this for the score."),
        r"\frac{1}{1 + e^{-z}} = t \quad\Leftrightarrow\quad e^{-z} = \frac{1 - t}{t}"
        r" \quad\Leftrightarrow\quad z = \log \frac{t}{1 - t}",
        _(
            r"So every level line of $h$ is a level line of $z$, and the sigmoid has no say in its "
            r"shape. Put in the scaled score $z = c\,\theta^T x$."
        ),
        r"\theta^T x = \frac{1}{c} \log \frac{t}{1 - t}",
        _(
            r"A new threshold thus acts just like a new $\theta_0$. At $t = 0.5$ the logarithm is "
            r"0, and only there does $c$ drop out."
        ),
    ],
    questions=[
        Question(
            id="raised-plane",
            prompt=_("The plane will rise from 0.5 to 0.9. What will the boundary do?"),
            after={"threshold": 0.9},
            answers=[
                Answer(
                    _("Slide towards y = 1"),
                    _("The sheet is higher on that side, and all its level lines are parallel."),
                    right=True,
                ),
                Answer(
                    _("Slide towards y = 0"),
                    _("A higher threshold calls fewer points y = 1, so their region shrinks."),
                ),
                Answer(
                    _("Bend, as the sheet does"),
                    _("One height means one score, and equal scores lie on a straight line."),
                ),
            ],
            confirm=lambda before, after: (
                after["place"] > before["place"]
                and np.allclose(after["cut"].sum(axis=0), after["place"])
            ),
        )
    ],
)
