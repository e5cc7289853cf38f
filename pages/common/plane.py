"""Classifiers over two features: points, boundary and field."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

import core
from board import (
    Axis,
    Chart,
    Editable,
    Field,
    Grid,
    Points,
    Text,
    Trace,
    class_color,
    class_dots,
    diverging,
    line,
    regions,
    rings,
)
from core import Labels, Matrix, Vector, _

BINARY = ("y = 0", "y = 1")
NEEDS_BOTH = _("There is no boundary to learn without points of both classes. Add some, or undo.")
Drawn = tuple[tuple[float, float, int], ...]


def _within(at: float, low: float, high: float) -> float:
    # Just on the edge, most of a marker would be cut off.
    return low + 0.125 if at < low else high - 0.125 if at > high else at


@dataclass(frozen=True, eq=False, kw_only=True)
class PointsWithin(Points):
    """A point that a link puts off the chart comes inside its edge, where it can be dragged."""

    x_span: tuple[float, float]
    y_span: tuple[float, float]

    def describe(self) -> dict[str, Any]:
        return super().describe() | {"kind": Points.__name__}

    def _accept(self, value: object) -> Drawn:
        drawn = super()._accept(value)
        return tuple((_within(x, *self.x_span), _within(y, *self.y_span), k) for x, y, k in drawn)


def edited(points: Drawn | None, X: Matrix, y: Labels) -> tuple[Matrix, Labels]:
    """The value of a `Points` control as X and y, or the scene's own until one is edited."""
    if points is None:
        return X, y
    table = np.reshape(points, (-1, 3))
    return table[:, :2], table[:, 2].astype(np.intp)


def editable(X: Matrix, y: Labels, names: Sequence[Text] = BINARY) -> Editable:
    """For a `Points` control with the key "points". Round X first, to keep its links short."""
    return Editable("points", np.column_stack([X, y]), names)


def mistakes(X: Matrix, y: Labels, predicted: Labels) -> Trace:
    wrong = X[y != predicted]
    return rings(wrong[:, 0], wrong[:, 1], name=_("mistake"))


def _change_per_cell(Z: Matrix) -> Matrix:
    """About how much Z changes from each node to its neighbours."""
    change = np.zeros_like(Z)
    change[1:] = np.abs(Z[1:] - Z[:-1])
    change[:, 1:] += np.abs(Z[:, 1:] - Z[:, :-1])
    return change


@dataclass(frozen=True, eq=False)
class Plane:
    """Two axes and the grid over them. Make it once, not for each frame.

    Scores `Z` are (size, size) for two classes and (K, size, size) for more, rows running upwards.
    """

    x: Axis
    y: Axis
    size: int = 72
    equal: bool = True

    @staticmethod
    def square(reach: float, size: int = 72) -> "Plane":
        return Plane(Axis("x₁", -reach, reach), Axis("x₂", -reach, reach), size)

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.x.span, self.y.span, self.size)

    def scores(
        self, theta: Vector, degree: int = 1, scaler: core.Standardizer | None = None
    ) -> Matrix:
        """θ is over the polynomial features of x₁ and x₂, or of those two after `scaler`."""
        axes = np.column_stack([self.grid.x, self.grid.y])
        x1, x2 = (scaler.transform(axes) if scaler else axes).T
        return core.polynomial_on_grid(theta, degree, x1, x2)

    def boundary(self, Z: Matrix, color: str = "model", **style: Any) -> Trace:
        return line(*self.grid.contours(Z), color, **style)

    def field(self, Z: Matrix, low: str = "class0", high: str = "class1") -> Field:
        """The probability of y = 1."""
        # A rise steeper than one cell is spread over one, or the grid would show as stairs.
        softened = Z / np.maximum(1, _change_per_cell(Z) / 3)
        return diverging(self.grid, core.sigmoid(softened), low, high)

    def borders(self, Z: Matrix, color: str = "ink", **style: Any) -> Trace:
        """Where the class with the largest score changes."""
        ordered = np.sort(Z, axis=0)
        # Each class's lead over the best of the others. Any border has a side among K − 1 classes.
        leads = [np.where(z == ordered[-1], z - ordered[-2], z - ordered[-1]) for z in Z[:-1]]
        x, y = np.concatenate([self.grid.contours(lead) for lead in leads], axis=1)
        return line(x, y, color, **style)

    def regions(self, Z: Matrix, confidence: Matrix | float = 0.6) -> Field:
        """Each node in its winner's colour, as strongly as `confidence` (0 to 1) says."""
        ordered = np.sort(Z, axis=0)
        lead = ordered[-1] - ordered[-2]
        # Fading out within a cell of each border hides the grid's stairs.
        fade = np.minimum(1, lead / (_change_per_cell(lead) + 1e-300))
        colors = [class_color(k) for k in range(len(Z))]
        return regions(self.grid, Z.argmax(axis=0), np.clip(confidence * fade, 0, 1), colors)

    def chart(self, title: Text, marks: Sequence[Trace], **more: Any) -> Chart:
        return Chart(title, self.x, self.y, marks, equal=self.equal, **more)


def points(
    X: Matrix, y: Labels, names: Sequence[Text | None] = BINARY, **style: Any
) -> list[Trace]:
    return class_dots(X[:, 0], X[:, 1], y, names, **style)
