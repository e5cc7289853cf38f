"""A classifier of one feature: the examples in two rows, and the curve between them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

import core
from board import Axis, Text, Trace, class_dots, dots, labels, line, number
from core import Labels, Vector

PROBABILITY_TICKS: dict[float, Text] = {0: "0", 0.25: "0.25", 0.5: "0.5", 0.75: "0.75", 1: "1"}
_CROWD = 60
_BEND = np.linspace(-8, 8, 65)


def probability_axis(title: Text | None, margin: float = 0.14) -> Axis:
    return Axis(title, -margin, 1 + margin, ticks=PROBABILITY_TICKS)


@lru_cache(maxsize=8)
def _spread(m: int) -> Vector:
    return np.random.default_rng(0).uniform(0, 0.11, m)


def label_rows(x: Vector, y: Labels, names: Sequence[Text | None]) -> list[Trace]:
    """The examples at heights 0 and 1. A crowd is spread outwards, so that its density shows."""
    if len(x) <= _CROWD:
        return class_dots(x, y, y, names)
    return class_dots(x, y + (2 * y - 1) * _spread(len(x)), y, names, opacity=0.55, size=7)


def sigmoid_curve(
    theta: Vector, axis: Axis, color: str = "model", width: float = 4, **style: Any
) -> Trace:
    """h = g(θ₀ + θ₁x) across the axis, smooth however steep it is."""
    ends = theta[0] + theta[1] * np.array(axis.span)
    bend = _BEND[(ends.min() < _BEND) & (ends.max() > _BEND)]
    x = np.sort(np.append(np.linspace(*axis.span, 24), (bend - theta[0]) / (theta[1] or 1)))
    return line(x, core.sigmoid(theta[0] + theta[1] * x), color, width=width, **style)


def reading(symbol: str, x: float, h: float, reach: float, name: Text | None = None) -> list[Trace]:
    """A dot on the curve. Beyond ±reach it waits at the edge, and says where it really is."""
    edge = float(np.clip(x, -reach, reach))
    texts = []
    if abs(x) > reach:
        texts = [f"{symbol} = {number(x)} →" if x > 0 else f"← {symbol} = {number(x)}"]
    height = h - 0.13 if h > 0.5 else h + 0.13
    side = "middle left" if x > 0 else "middle right"
    return [
        dots(edge, h, size=14, name=name),
        labels([edge] * len(texts), [height] * len(texts), texts, side=side),
    ]
