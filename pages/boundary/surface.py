"""The hypothesis as a sheet over the plane, and the boundary as its cut by a level plane."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cache

import numpy as np

import core
from board import (
    Axis,
    Chart3D,
    Choice,
    Formula,
    Frame,
    Layout,
    Scene,
    Slider,
    State,
    fixed,
    lifted,
    line,
    named,
    number,
    surface,
)
from core import Matrix, Vector, _

from ..common.controls import threshold_slider
from ..common.plane import BINARY, Plane, mistakes, points
from ..common.readouts import accuracy_readout, cost_readout
from ..common.sums import MOST_DIGITS, digits_for, places_for, scores_by_hand, trimmed
from . import surface_words as words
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
    h, level = core.sigmoid(scale * Z), np.full((2, 2), threshold)
    shore = line(cut[0], cut[1], "model", width=5, name=_("the cut"))
    marks = [
        *named("sheet", surface(plane.grid.x, plane.grid.y, h, SHEET_COLORS, opacity=0.75)),
        *named("level", surface(plane.x.span, plane.y.span, level, ("edge", "edge"), opacity=0.3)),
        *named("cut", lifted(shore, 0 * cut[0] + threshold)),
        *(lifted(mark, np.full(np.sum(y == k), k)) for k, mark in enumerate(points(X, y, BINARY))),
    ]
    title = _("The sheet h, and a level plane")
    return Chart3D(title, plane.x, plane.y, marks, z=HEIGHT, eye=(0.85, -1.95, 0.7))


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
        *named("cut", line(cut[0], cut[1], "model", width=4)),
        *points(X, y, (None, None)),
        mistakes(X, y, calls),
    ]
    return Frame(
        panels={
            "main": _sheet_chart(model, scale, threshold, cut),
            "above": plane.chart(_("Seen from above"), marks, field=plane.field(scale * Z)),
        },
        verdict=words.verdict(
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
                rf"\textcolor{{model}}{{h_\theta(x)}} = g(z), \quad z = #scale \,({model.latex})",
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
        facts={"place": place, "cut": drawn, "gaps": abs(core.sigmoid(scale * z) - y)},
    )


SCENE = Scene(
    id="surface",
    controls=[
        Choice("shape", _("Boundary"), {"line": _("line"), "circle": _("circle")}, default="line"),
        Slider("scale", _("Scale all θ by c"), 0.3, 6, default=2, log=True),
        threshold_slider(),
    ],
    draw=draw,
    layout=Layout("main above", widths=(1.45, 1)),
    credit=CREDIT,
    optional=True,
    **words.WORDS,
)
