"""Three or more classes over two features: the data, its fits, and the charts that read them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

import core
import data
from board import (
    Axis,
    Chart,
    Choice,
    Handle,
    Readout,
    Slider,
    State,
    Text,
    Trace,
    bars,
    class_color,
    fixed,
    guide,
    labels,
    named,
    subscript,
)
from core import Matrix, Vector, _

from .judging import probability_bars
from .plane import Plane, points
from .sums import places_for, trimmed

F = TypeVar("F", core.OneVsAllFit, core.SoftmaxFit)

MOST_DEGREE = 4
NODES = 73
CREDIT = _(
    "Iris: Fisher, UCI (CC BY 4.0). Palmer penguins: Horst, Hill and Gorman, "
    "Palmer Station LTER (CC0)"
)
# One range serves every set, since a slider's ends cannot depend on the state.
PROBE = (
    Slider("x1", _("Probe x₁"), -10, 65, shown=False),
    Slider("x2", _("Probe x₂"), -2, 25, shown=False),
)


@dataclass(frozen=True, eq=False)
class Classes:
    """A set on its plane, with the place where its probe starts."""

    rows: data.Dataset
    plane: Plane
    start: tuple[float, float]

    @cached_property
    def scaler(self) -> core.Standardizer:
        return core.fit_standardizer(self.rows.X)

    @cached_property
    def dots(self) -> list[Trace]:
        size = 8 if len(self.rows.y) > 200 else 10
        return points(self.rows.X, self.rows.y, self.rows.classes, size=size)

    @cached_property
    def short_names(self) -> Sequence[Text]:
        """For a row of bars. Only the blobs, which are numbered, come in more than three."""
        names = self.rows.classes
        return names if len(names) <= 3 else [str(k) for k in range(len(names))]

    def expand(self, X: ArrayLike, degree: int) -> Matrix:
        """Standardised first, so that one λ means the same to every feature and power."""
        return core.polynomial_features(self.scaler.transform(X), degree)

    def scores(self, theta: Matrix, degree: int) -> Matrix:
        return self.plane.scores(theta, degree, self.scaler)

    def probe(self, state: State) -> Handle:
        """Where the learner put the probe, kept on the chart."""
        x1, x2 = (
            own if state[key] is None else min(max(state[key], axis.low), axis.high)
            for key, axis, own in zip(
                ("x1", "x2"), (self.plane.x, self.plane.y), self.start, strict=True
            )
        )
        return Handle(_("The probe"), (x1, x2), x="x1", y="x2", follows=True)


def on_plane(
    rows: data.Dataset,
    x: tuple[float, float],
    y: tuple[float, float],
    start: tuple[float, float],
) -> Classes:
    across, up = Axis(rows.features[0], *x), Axis(rows.features[1], *y)
    return Classes(rows, Plane(across, up, NODES, equal=False), start)


@cache
def _classes(name: str, K: int) -> Classes:
    if name == "iris":
        return on_plane(data.iris().select(2, 3), (0.5, 7.3), (-0.2, 2.8), (5.7, 1.2))
    if name == "penguins":
        return on_plane(data.penguins().select(0, 1), (30, 62), (12.4, 22.2), (54.5, 17.6))
    rows = data.blobs(30 * K, K, seed=3, noise=0.2)
    reach = round(float(np.abs(rows.X).max()) + 0.15, 1)
    return Classes(rows, Plane.square(reach, NODES), (0.7, 0.6))


def classes_of(state: State) -> Classes:
    return _classes(state["data"], state["classes"] if state["data"] == "blobs" else 3)


def data_controls(
    default: str, extra: dict[str, Text] | None = None, resets: Sequence[str] = (), **more: Any
) -> tuple[Choice, Slider]:
    """The controls that `classes_of` reads. A scene loads its `extra` sets itself."""
    sets = {"iris": _("iris"), "penguins": _("penguins"), "blobs": _("blobs"), **(extra or {})}
    return (
        Choice("data", _("Data"), sets, default=default, resets=("x1", "x2", *resets), **more),
        Slider(
            "classes",
            _("Classes K"),
            2,
            6,
            default=3,
            integer=True,
            when=lambda state: state["data"] == "blobs",
            resets=tuple(resets),
            **more,
        ),
    )


@lru_cache(maxsize=32)
def features(classes: Classes, degree: int) -> Matrix:
    return classes.expand(classes.rows.X, degree)


@lru_cache(maxsize=256)
def _cold(fit: Callable[..., Any], classes: Classes, degree: int, lam: float) -> Any:
    return fit(features(classes, degree), classes.rows.y, lam)


@lru_cache(maxsize=64)
def _warm(fit: Callable[..., Any], classes: Classes, degree: int, lam: float) -> Any:
    # The start depends on λ alone, not on the last frame, so one state gives one picture.
    near = _cold(fit, classes, degree, 2.0 ** round(np.log2(lam)))
    return fit(features(classes, degree), classes.rows.y, lam, start=near.theta)


def optimum(fit: Callable[..., F], classes: Classes, degree: int, lam: float) -> F:
    """What `core.fit_one_vs_all` or `core.fit_softmax` gives, quickly enough for a drag."""
    found: F = (_warm if lam else _cold)(fit, classes, degree, lam)
    return found


def summands(h: Vector) -> list[str]:
    """Probabilities, with the digits that it takes to add them up to two decimals."""
    places = places_for(lambda *terms: fixed(sum(terms)), *h.tolist())
    return [trimmed(fixed(term, places)) for term in h.tolist()]


def probe_readouts(h: Vector, names: Sequence[Text], written: Sequence[str]) -> list[Readout]:
    """The bars' numbers, for a phone, whose map leaves no room for the bars."""
    short = names if len(names) <= 3 else [f"h{subscript(k)}" for k in range(len(names))]
    return [
        Readout(f"h{k}", short[k], share, written[k], class_color(k), on_phones=True)
        for k, share in enumerate(h.tolist())
    ]


def sum_readout(h: Vector) -> Readout:
    return Readout("total", _("sum"), float(h.sum()), fixed(h.sum()), on_phones=True)


def also_on_phones(readout: Readout) -> Readout:
    """A copy that stays in view beside a phone's own readouts."""
    return replace(readout, key=f"{readout.key}_on_phones", on_phones=True)


def bars_with_sum(title: Text, h: Vector, names: Sequence[Text], top: int) -> Chart:
    """A bar for each probability, then all of them stacked against a line at 1."""
    K, ends = len(h), np.cumsum(h)
    # The axis grows only for a sum that would leave no room for its label.
    top = max(top, math.ceil(ends[-1] - 0.05))
    chart = probability_bars(title, h, names, written=summands(h))
    x = Axis(None, -0.6, K + 0.6, ticks=dict(enumerate([*names, _("sum")])))
    y = Axis(None, 0, top * 1.3, ticks={n: str(n) for n in range(top + 1)}, gutter=22)
    stack = [
        *(bars(K, ends[k], class_color(k), base=ends[k] - h[k]) for k in range(K)),
        guide([K - 0.6, K + 0.6], [1, 1], "ink"),
        # A sum just under 1 is written above the line, not across it.
        labels(K, 1 if 0.42 < ends[-1] < 1 else ends[-1], fixed(ends[-1])),
    ]
    return replace(chart, x=x, y=y, marks=[*named("shares", *chart.marks), *named("sum", *stack)])


@dataclass(frozen=True)
class Tiles:
    """Square pictures in rows on one chart, which draws faster than a chart for each.

    Lengths are in the pictures' pixels: `gap` lies between columns, and `head` above each row.
    """

    count: int
    columns: int
    size: int
    gap: int
    head: int

    @property
    def width(self) -> int:
        return self.columns * (self.size + self.gap) - self.gap

    @property
    def height(self) -> int:
        return -(-self.count // self.columns) * (self.size + self.head)

    @cached_property
    def corners(self) -> Matrix:
        """(count, 2): each picture's bottom left, in reading order."""
        row, column = np.divmod(np.arange(self.count), self.columns)
        bottom = self.height - (row + 1) * (self.size + self.head)
        return np.column_stack([column * (self.size + self.gap), bottom])

    def outlines(self, which: Sequence[int] | slice = slice(None)) -> tuple[Vector, Vector]:
        square = self.size * np.array([[0, 0], [1, 0], [1, 1], [0, 1], [0, 0], [np.nan] * 2])
        x, y = (self.corners[which, None] + square).reshape(-1, 2).T
        return x, y

    def heads(self) -> tuple[Vector, Vector]:
        """The middle of each picture's top edge."""
        return self.corners[:, 0] + self.size / 2, self.corners[:, 1] + self.size

    def paste(self, pictures: Matrix) -> Matrix:
        """The pictures on one sheet of zeros. In both, rows run upwards."""
        sheet = np.zeros((self.height, self.width))
        for (x, y), picture in zip(self.corners.tolist(), pictures, strict=True):
            sheet[y : y + self.size, x : x + self.size] = picture
        return sheet

    def chart(self, title: Text, marks: Sequence[Trace], **more: Any) -> Chart:
        edge = self.size / 40
        x = Axis(None, -edge, self.width + edge, ticks={})
        return Chart(title, x, Axis(None, -edge, self.height, ticks={}), marks, **more)
