"""The panels of a frame: charts, 3-D charts and tables."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .fields import Field, Span
from .language import Text, superscript
from .marks import Caption, Trace

_FARTHEST = 1e30
# Of an axis's range: a small part of a pixel, even after zooming in.
_DIGITS = 4


@lru_cache(maxsize=256)
def _decades(low: float, high: float) -> dict[float, Text]:
    """Ticks for a logarithmic axis: about six powers of ten, or 1, 2, 5 over a short range."""
    span = math.log10(high / low)
    stride, multiples = math.ceil(span / 5.5), (1,) if span >= 2 else (1, 2, 5)
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    return {
        k * 10.0**p: f"{k * 10.0**p:g}"
        if -2 <= p <= 3
        else f"{k}·10{superscript(p)}".removeprefix("1·")
        for p in powers
        for k in multiples
        if p % stride == 0
    }


@dataclass(frozen=True)
class Axis:
    """Keep its range fixed while a slider moves: a new range redraws the whole chart.

    ticks:  labels at chosen values, in place of numbers; empty for none
    gutter: pixels left for its labels and title, where the usual room does not suit
    """

    title: Text | None
    low: float
    high: float
    _: KW_ONLY
    log: bool = False
    ticks: Mapping[float, Text] | None = None
    gutter: int | None = None

    @property
    def span(self) -> Span:
        return self.low, self.high

    def room(self, for_ticks: int) -> int:
        usual = (6 if self.ticks == {} else for_ticks) + (0 if self.title is None else 24)
        return self.gutter or usual

    def layout(self) -> dict[str, Any]:
        axis: dict[str, Any] = {
            "type": "log" if self.log else "linear",
            "range": [math.log10(end) if self.log else float(end) for end in self.span],
            "title": {"text": Caption(self.title or ""), "font": {"size": 16}},
            "tickfont": {"color": "muted"},
            "gridcolor": "edge/0.2",
            "linecolor": "edge",
            "zeroline": False,
            "showline": self.ticks != {},
            "exponentformat": "power",
            "nticks": 7,
            "tickangle": 0,
        }
        ticks = _decades(*self.span) if self.log and self.ticks is None else self.ticks
        if ticks is not None:
            texts = [Caption(text) for text in ticks.values()]
            axis |= {"tickmode": "array", "tickvals": list(ticks), "ticktext": texts}
        return axis

    def pack(self, values: ArrayLike) -> Any:
        """Values for the wire: with only the digits that show, and none too large to draw."""
        array = np.array(values, dtype=np.float64, ndmin=1, copy=None)
        if not array.size:
            return [None]  # Plotly hides an empty trace, and could not move it afterwards
        reach = max(abs(self.low), abs(self.high))
        if not (1e-20 < reach < 1e20 and reach < 1000 * abs(self.high - self.low)):
            return array
        floor = 1 / _FARTHEST if self.log else -_FARTHEST
        array = np.minimum(np.maximum(array, floor), _FARTHEST)
        if self.log:
            return array
        return array.round(_DIGITS - math.floor(math.log10(abs(self.high - self.low))))


@dataclass(frozen=True)
class Handle:
    """A ring at `at` that drags the sliders named `x` and `y`, by pointer or arrow keys.

    With `follows`, a click or tap anywhere on the chart brings it there.
    """

    label: Text
    at: tuple[float, float]
    _: KW_ONLY
    x: str | None = None
    y: str | None = None
    color: str = "ink"
    follows: bool = False


@dataclass(frozen=True)
class Editable:
    """Lets the learner edit a `Points` control on this chart, which draws the points itself.

    points: (m, 3) rows of x, y and class, as they stand
    """

    key: str
    points: ArrayLike
    classes: Sequence[Text]


@dataclass(frozen=True)
class Chart:
    """One idea, which its title states.

    equal:   a unit is as long on both axes, so that circles are round and normals look normal
    pending: some of it is still being computed; the last picture stays meanwhile, dimmed
    summary: for a screen reader, where the title, axes and legend do not say enough
    """

    title: Text
    x: Axis
    y: Axis
    marks: Sequence[Trace]
    _: KW_ONLY
    field: Field | None = None
    handles: Sequence[Handle] = ()
    editable: Editable | None = None
    equal: bool = False
    pending: bool = False
    summary: Text | None = None

    def layout(self) -> dict[str, Any]:
        margin = {"l": self.y.room(46), "b": self.x.room(26), "t": 10, "r": 18}
        axes = {"xaxis": self.x.layout(), "yaxis": self.y.layout()}
        for axis in axes.values():
            axis["showgrid"] = self.field is None
            axis["title"]["standoff"] = 7
        return axes | {"margin": margin}

    def trace(self, mark: Trace) -> Trace:
        return mark | {"x": self.x.pack(mark["x"]), "y": self.y.pack(mark["y"])}


@dataclass(frozen=True, kw_only=True)
class Chart3D(Chart):
    """Holds `surface` and `lifted` marks. The learner's camera stays while the marks change."""

    z: Axis
    eye: tuple[float, float, float] = (1.35, -1.55, 0.75)

    def layout(self) -> dict[str, Any]:
        plain = {"showbackground": False, "showspikes": False, "nticks": 4, "gridcolor": "edge"}
        plain |= {"tickfont": {"color": "muted", "size": 13}}
        axes = {f"{name}axis": getattr(self, name).layout() | plain for name in "xyz"}
        view = {
            "camera": {"eye": dict(zip("xyz", self.eye, strict=True)), "center": {"z": -0.15}},
            "aspectmode": "manual",
            "aspectratio": {"x": 1.15, "y": 1.15, "z": 0.75},
            "dragmode": "turntable",
            "hovermode": False,
        }
        return {"scene": axes | view, "margin": dict.fromkeys("lrtb", 0)}

    def trace(self, mark: Trace) -> Trace:
        shading = {"cmin": self.z.low, "cmax": self.z.high} if mark["type"] == "surface" else {}
        return super().trace(mark) | {"z": self.z.pack(mark["z"])} | shading


@dataclass(frozen=True)
class Cell:
    """A table cell with a text colour, or a tint (0 to 1) of that colour behind it."""

    text: Text | float
    color: str | None = None
    tint: float = 0
    strong: bool = False


@dataclass(frozen=True)
class Table:
    """Rows whose first cell names the row.

    code:    cells are lines of a program, set in a fixed-width face
    scrolls: it may be larger than its panel, as a user's data may
    """

    title: Text
    header: Sequence[Text]
    rows: Sequence[Sequence[Cell | Text | float]]
    _: KW_ONLY
    note: Text | None = None
    code: bool = False
    scrolls: bool = False
    pending: bool = False


Panel = Chart | Table
