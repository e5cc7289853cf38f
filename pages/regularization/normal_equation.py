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
EIGENVALUE = Axis(_("Eigenvalue (log scale)"), 0.003, 600, log=True)
WEIGHT = Axis(None, -1.3, 1.9, ticks={-1: "−1", 0: "0", 1: "1"}, gutter=30)
ROUNDING = 1e-9


@lru_cache(maxsize=32)
def table(m: int, repeat: bool) -> tuple[Matrix, Vector]:
    """Ones and the standardised bill length, bill depth and flipper length; and the mass in kg."""
    rows = PENGUINS.X[ORDER[:m]]
    X = rows[:, [0, 1, 2, 2] if repeat else [0, 1, 2]]
    return core.with_ones(core.fit_standardizer(X).transform(X)), rows[:, 3] / 1000


def eigenvalues(X1: Matrix) -> Vector:
    """Of XᵀX: the intercept's, which centred features leave apart, then the rest, falling."""
    product = core.normal_matrix(X1)
    rest = np.linalg.eigvalsh(product[1:, 1:])[::-1]
    return np.append(product[0, 0], np.where(rest < ROUNDING, 0, rest))


def _matrix(X1: Matrix, lam: float) -> Table:
    names = [f"x{subscript(j)}" for j in range(X1.shape[1])]

    def cell(value: float, lifted: bool) -> Cell:
        # A small λ needs a second decimal to show on the diagonal.
        text = fixed(value, 2 if lifted and lam < 1 else 1)
        return Cell(text, "model", 0.5, strong=True) if lifted else Cell(text)

    rows: list[list[Cell | Text]] = [
        [names[i], *(cell(value, i == j > 0 and lam > 0) for j, value in enumerate(row))]
        for i, row in enumerate(core.normal_matrix(X1, lam).tolist())
    ]
    return Table(_("XᵀX + λL: λ joins the diagonal"), ["", *names], rows)


def _eigenvalue_chart(own: Vector, lifted: Vector) -> Chart:
    j, floor = np.arange(len(own)), EIGENVALUE.low
    texts = [number(value) for value in lifted.tolist()]
    marks = [
        bars(j, own.clip(floor), "edge/0.45", base=floor, name="XᵀX"),
        bars(j, lifted.clip(floor), "model", base=own.clip(floor), name="+ λ"),
        labels(j, lifted.clip(floor), texts),
    ]
    x = Axis(_("The intercept’s, then the rest by size"), -0.6, len(own) - 0.4, ticks={})
    return Chart(_("Eigenvalues: a 0 means no inverse"), x, EIGENVALUE, marks)


def _weights_chart(theta: Vector, descended: Vector) -> Chart:
    j = np.arange(1, len(theta))
    x = Axis(None, 0.4, len(theta) - 0.4, ticks={k: f"θ{subscript(k)}" for k in j.tolist()})
    marks = [
        line(x.span, [0, 0], "edge", width=1),
        bars(j, theta[1:], "model/0.6", name=_("equation")),
        dots(j, descended[1:], symbol="diamond", size=13, name=_("descent")),
    ]
    return Chart(_("Weights"), x, WEIGHT, marks)


def draw(state: State) -> Frame:
    lam = state["lambda"]
    X1, y = table(state["m"], state["repeat"])
    theta, J = core.normal_equation(X1, y, lam), core.linear_objective(X1, y, lam)
    own = eigenvalues(X1)
    lifted = np.append(own[0], own[1:] + lam)
    alpha = 1.5 / core.largest_curvature(J, theta)
    descended = next(islice(core.gradient_descent(J, START[: len(theta)], alpha), STEPS, None))
    gap = float(np.linalg.norm(descended - theta))
    found = words.verdict(not own.all(), lam, gap, STEPS)
    solution = f"({', '.join(fixed(value) for value in theta.tolist())})"
    return Frame(
        panels={
            "matrix": _matrix(X1, lam),
            "main": _eigenvalue_chart(own, lifted),
            "weights": _weights_chart(theta, descended),
        },
        verdict=found,
        formulas=[
            Formula(
                r"\theta = (X^T X + \textcolor{model}{\lambda L})^{-1} X^T y"
                r" = #theta",
                core.normal_equation,
                theta=_("undefined") if found.kind == "singular" else solution,
            )
        ],
        readouts=[
            Readout(
                "smallest", _("Smallest eigenvalue"), float(lifted.min()), number(lifted.min())
            ),
            Readout("gap", _("Descent is off by"), gap, fixed(gap, 3)),
        ],
        facts={"theta": theta, "descended": descended, "eigenvalues": lifted},
    )


SCENE = Scene(
    id="normal-equation",
    controls=[
        lambda_slider(1, low=0.01, high=100),
        Slider("m", _("Training examples m"), 2, 12, default=8, integer=True),
        Toggle("repeat", _("Repeat a column: x₄ = x₃"), default=True),
    ],
    draw=draw,
    layout=Layout("main matrix / main weights", widths=(1.1, 1), heights=(1.15, 1)),
    credit=PENGUINS.credit,
    **words.WORDS,
)
