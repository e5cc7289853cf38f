"""Least squares in one line, when it fails, and how λ repairs it."""

from functools import lru_cache
from itertools import islice

import numpy as np

import core
import data
from board import (
    Axis,
    Cell,
    Chart,
    Formula,
    Frame,
    Layout,
    Readout,
    Scene,
    Slider,
    State,
    Table,
    Text,
    Toggle,
    bars,
    dots,
    fixed,
    labels,
    line,
    named,
    number,
    subscript,
)
from core import Matrix, Vector, _

from ..common.controls import lambda_slider
from . import normal_equation_words as words

PENGUINS = data.penguins()
ORDER = np.random.default_rng(3).permutation(len(PENGUINS.y))
# Not 0, from where descent would happen to find the same answer even among many.
START = np.array([0.0, -0.5, 0.5, 1.0, -1.0])
STEPS = 300
REACH = 1.5
MOVES = np.linspace(-REACH, REACH, 61)
MOVE = Axis(_("Move away from the best θ"), -REACH - 0.1, REACH + 0.1)
RISE = Axis(_("Rise in J"), -0.04, 0.2, ticks={0: "0", 0.1: "0.1", 0.2: "0.2"})
WEIGHT = Axis(None, -1.3, 2.1, ticks={-1: "−1", 0: "0", 1: "1"}, gutter=30)
ROUNDING = 1e-9


@lru_cache(maxsize=32)
def table(m: int, repeat: bool) -> tuple[Matrix, Vector]:
    """Ones and the standardised bill length, bill depth and flipper length; and the mass in kg."""
    rows = PENGUINS.X[ORDER[:m]]
    X = rows[:, [0, 1, 2, 2] if repeat else [0, 1, 2]]
    return core.with_ones(core.fit_standardizer(X).transform(X)), rows[:, 3] / 1000


def flattest(X1: Matrix, lam: float) -> tuple[float, Vector]:
    """The smallest eigenvalue of XᵀX + λL, and its direction: that in which J curves least."""
    values, directions = np.linalg.eigh(core.normal_matrix(X1, lam))
    direction = directions[:, 0] * (-1 if directions[-1, 0] > 0 else 1)
    return (float(values[0]) if values[0] > ROUNDING else 0.0), direction


def _matrix(X1: Matrix, lam: float, shaded: bool) -> Table:
    names = [f"x{subscript(j)}" for j in range(X1.shape[1])]

    def cell(value: float, lifted: bool) -> Cell:
        # A small λ needs a second decimal to show on the diagonal.
        text = fixed(value, 2 if lifted and 0 < lam < 1 else 1)
        return Cell(text, "model", 0.5, strong=True) if lifted else Cell(text)

    rows: list[list[Cell | Text]] = [
        [names[i], *(cell(value, shaded and i == j > 0) for j, value in enumerate(row))]
        for i, row in enumerate(core.normal_matrix(X1, lam).tolist())
    ]
    return Table(
        _("XᵀX + λL: λ joins the diagonal") if shaded else _("The matrix XᵀX"), ["", *names], rows
    )


def _floor_chart(smallest: float, m: int, move: float) -> Chart:
    """J is a parabola along any line, and this one has the curvature smallest / m."""
    rise, lowest = smallest / (2 * m), [0] * (smallest > 0)
    text = _("one lowest point") if smallest else _("level: no one θ is best")
    marks = [
        *named("floor", line(MOVES, rise * MOVES**2, "cost", width=4)),
        dots(lowest, lowest, "cost", symbol="star", size=19),
        labels(0, -0.008, text, "ink", side="bottom center"),
        *named("moved", dots(move, rise * move**2, "model", size=15)),
    ]
    return Chart(_("J in its flattest direction"), MOVE, RISE, marks)


def _weights_chart(theta: Vector, descended: Vector, moved: Vector, unique: bool) -> Chart:
    name = _("equation") if unique else _("one of many best fits")
    j = np.arange(1, len(theta))
    x = Axis(None, 0.4, len(theta) - 0.4, ticks={k: f"θ{subscript(k)}" for k in j.tolist()})
    marks = [
        line(x.span, [0, 0], "edge", width=1),
        *named("equation", bars(j, theta[1:], "model/0.6", name=name)),
        *named("descent", dots(j, descended[1:], symbol="diamond", size=13, name=_("descent"))),
        *named("moved", bars(j, moved[1:], "model/0.6", name=_("after the move"))),
    ]
    return Chart(_("Weights"), x, WEIGHT, marks)


def draw(state: State) -> Frame:
    lam = state["lambda"]
    X1, y = table(state["m"], state["repeat"])
    theta, J = core.normal_equation_by_inverse(X1, y, lam), core.linear_objective(X1, y, lam)
    smallest, direction = flattest(X1, lam)
    # Scaled so that the bars move by the number on the slider.
    moved = theta + state["move"] * direction / np.abs(direction).max()
    alpha = 1.5 / core.largest_curvature(J, theta)
    descended = next(islice(core.gradient_descent(J, START[: len(theta)], alpha), STEPS, None))
    gap = float(np.linalg.norm(descended - theta))
    found = words.verdict(not flattest(X1, 0)[0], lam, gap, STEPS)
    solution = f"({', '.join(fixed(value) for value in theta.tolist())})"
    penalty = r"+ \textcolor{model}{\lambda L}" if lam else ""
    return Frame(
        panels={
            "matrix": _matrix(X1, lam, shaded=lam > 0),
            "shaded": _matrix(X1, lam, shaded=True),
            "main": _floor_chart(smallest, len(y), state["move"]),
            "weights": _weights_chart(theta, descended, moved, unique=smallest > 0),
        },
        verdict=found,
        formulas=[
            Formula(
                rf"\theta = (X^T X {penalty})^{{-1}} X^T y = #theta",
                core.normal_equation_by_inverse,
                theta=_("undefined") if found.kind == "singular" else solution,
            )
        ],
        readouts=[
            Readout("smallest", _("Smallest eigenvalue"), smallest, number(smallest)),
            Readout("moved", _("Cost J"), J.cost(moved), fixed(J.cost(moved), 3), "cost"),
            Readout("gap", _("Descent is off by"), gap, fixed(gap, 3)),
        ],
        facts={"theta": theta, "descended": descended, "moved_theta": moved},
    )


SCENE = Scene(
    id="normal-equation",
    controls=[
        lambda_slider(1, low=0.01, high=100),
        Slider("m", _("Training examples m"), 2, 12, default=8, integer=True),
        Toggle("repeat", _("Repeat a column: x₄ = x₃"), default=True),
        Slider("move", _("Move weight from θ₄ to θ₃"), -REACH, REACH, default=0),
    ],
    draw=draw,
    layout=Layout("main matrix / main weights", widths=(1.1, 1), heights=(1.15, 1)),
    tour_only="move moved shaded",
    credit=PENGUINS.credit,
    **words.WORDS,
)
