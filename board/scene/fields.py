"""Values over a whole plane: shading for the canvas under a chart, and contour lines."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import contourpy
import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
Span = tuple[float, float]
# A colour whose opacity runs from one value to another over so many shades.
Ramp = tuple[str, float, float, int]

STRONGEST = 0.32
_NO_MASK: Any = None
_TRACING: dict[str, Any] = {
    "corner_mask": False,
    "line_type": contourpy.LineType.ChunkCombinedNan,
    "fill_type": contourpy.FillType.OuterOffset,
    "quad_as_tri": False,
    "z_interp": contourpy.ZInterp.Linear,
}


@dataclass(frozen=True)
class Grid:
    """Evenly spaced nodes over a rectangle, its edges included."""

    x_span: Span
    y_span: Span
    size: int = 80

    @cached_property
    def x(self) -> Array:
        return np.linspace(*self.x_span, self.size)

    @cached_property
    def y(self) -> Array:
        return np.linspace(*self.y_span, self.size)

    @cached_property
    def _mesh(self) -> tuple[Array, Array]:
        return np.meshgrid(self.x, self.y)

    @cached_property
    def nodes(self) -> Array:
        """(size², 2), row by row from the bottom left."""
        return np.stack(self._mesh, axis=-1).reshape(-1, 2)

    def square(self, values: ArrayLike) -> Array:
        """One value a node, as (size, size)."""
        return np.reshape(values, (self.size, self.size))

    def contours(self, values: ArrayLike, levels: Sequence[float] = (0.0,)) -> tuple[Array, Array]:
        """The x and y of the lines where `values` cross `levels`, for `line`.

        Pass scores, not probabilities: a steep boundary then stays smooth.
        """
        # The class itself, since `contour_generator` takes longer to check than to trace.
        tracer = contourpy.SerialContourGenerator(
            *self._mesh, self.square(values), _NO_MASK, **_TRACING
        )
        gap = np.full((1, 2), np.nan)
        found = [np.asarray(lines[0][0]) for lines in tracer.multi_lines(list(levels))]
        path = np.concatenate([p for lines in found if lines.ndim for p in (lines, gap)] or [gap])
        return path[:, 0], path[:, 1]


@dataclass(frozen=True)
class Field:
    """A picture under a chart: an index into the ramps' shades for each pixel, bottom row first.

    It covers the rectangle `x_span` by `y_span`, and is blurred unless it is `blocky`.
    """

    shades: NDArray[np.uint8]
    ramps: tuple[Ramp, ...]
    x_span: Span
    y_span: Span
    blocky: bool = False


def _on(grid: Grid, shades: ArrayLike, *ramps: Ramp) -> Field:
    # Each pixel is centred on its node, so the picture reaches half a cell past the grid.
    dx, dy = (grid.x[1] - grid.x[0]) / 2, (grid.y[1] - grid.y[0]) / 2
    x_span, y_span = (grid.x[0] - dx, grid.x[-1] + dx), (grid.y[0] - dy, grid.y[-1] + dy)
    return Field(grid.square(shades).astype(np.uint8), ramps, x_span, y_span)


def _two_sided(low: str, high: str, strongest: float) -> tuple[Ramp, Ramp]:
    return (low, strongest, 0.0, 64), (high, 0.0, strongest, 64)


def diverging(grid: Grid, shares: ArrayLike, low: str = "class0", high: str = "class1") -> Field:
    """Shade from `low` at 0, through clear at 0.5, to `high` at 1."""
    return _on(grid, np.multiply(shares, 127.99), *_two_sided(low, high, STRONGEST))


def regions(grid: Grid, winner: ArrayLike, strength: ArrayLike, colors: Sequence[str]) -> Field:
    """Shade each node in `colors[winner]`, from clear at strength 0 to full at 1."""
    count = min(64, 256 // len(colors))
    shades = np.multiply(winner, count) + np.multiply(strength, count - 0.01)
    return _on(grid, shades, *((color, 0.0, STRONGEST, count) for color in colors))


def picture(pixels: ArrayLike, low: str = "class0", high: str = "class1") -> Field:
    """Square pixels from -1 (`low`) through clear to 1 (`high`), top row first.

    It covers (0, columns) by (0, rows).
    """
    shades = ((np.asarray(pixels)[::-1].clip(-1, 1) + 1) * 63.99).astype(np.uint8)
    rows, columns = shades.shape
    return Field(shades, _two_sided(low, high, 1.0), (0, columns), (0, rows), blocky=True)
