"""Which classifiers claim each point, and the map of those claims."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

import core
import data
from board import Field, Grid, Text, Trace, class_color, class_symbol, dots, labels, regions
from core import Matrix, _

from ..common.classes import Classes, features, on_plane

Mask = NDArray[np.bool_]

LAMBDA = 1.0
# Markers that fit inside the first, so that one day can wear several.
NESTED: list[dict[str, Any]] = [{"size": 21, "hollow": True}, {"size": 13}, {"size": 10}]
STRIPE = 4  # nodes
# A region is named only where it is at least this many coarse cells deep.
ROOM_FOR_A_WORD = 2


@dataclass(frozen=True, eq=False)
class Labelled:
    """A set with a 0 or 1 for each point and label, and one classifier for each label."""

    classes: Classes
    Y: Matrix
    dots: list[Trace]
    fit: core.MultilabelFit
    H: Matrix  # (K, size, size): the probabilities over the plane


def _fitted(classes: Classes, Y: Matrix, marks: list[Trace]) -> Labelled:
    fit = core.fit_multilabel(features(classes, 1), Y, LAMBDA)
    return Labelled(classes, Y, marks, fit, core.sigmoid(classes.scores(fit.theta, 1)))


@lru_cache(maxsize=8)
def one_label_each(classes: Classes) -> Labelled:
    return _fitted(classes, core.one_hot(classes.rows.y, len(classes.rows.classes)), classes.dots)


@cache
def weather() -> Labelled:
    """Made-up days, and what someone took along on each: any number of three things."""
    rng = np.random.default_rng(4)
    X = Grid((0, 30), (0.6, 7.4), 8).nodes + rng.uniform(-1, 1, (64, 2)) * [1.2, 0.22]
    warmth, cloud = (X + rng.normal(size=X.shape) * [1.5, 0.35]).T
    Y = np.column_stack([warmth < 9 + 0.9 * cloud, cloud < 1 + warmth / 12, cloud > 5.2])
    names = (_("coat"), _("sunglasses"), _("umbrella"))
    axes = (_("Temperature (°C)"), _("Cloud (eighths of the sky)"))
    classes = on_plane(data.Dataset(X, Y, axes, names), (-3, 33), (0, 8), (10.5, 5.9))
    x1, x2 = X.T
    marks = [
        dots(x1[on], x2[on], class_color(k), symbol=class_symbol(k), name=names[k], **NESTED[k])
        for k, on in enumerate(Y.T)
    ]
    bare = ~Y.any(axis=1)
    nothing = dots(x1[bare], x2[bare], "muted", size=7, name=_("nothing"))
    return _fitted(classes, Y.astype(float), [*marks, nothing])


def claims_field(grid: Grid, claimed: Mask) -> Field:
    """Clear where no class claims a node, and striped in their colours where several do."""
    count = claimed.sum(axis=0)
    stripe, across = np.divmod(np.add.outer(np.arange(grid.size), np.arange(grid.size)), STRIPE)
    shown = (claimed.cumsum(axis=0) > stripe % count.clip(1)).argmax(axis=0)
    # A pale seam between the stripes shows them even where two colours are alike.
    strength = np.where(count > 1, across > 0, 0.6 * count)
    colors = [class_color(k) for k in range(len(claimed))]
    return regions(grid, shown, strength, colors)


def region_name(grid: Grid, region: Mask, name: Text) -> Trace:
    """The name, at the heart of the region's widest part, if there is room for it."""
    heart, depth = region[::3, ::3], 0
    while True:
        inner = np.zeros_like(heart)
        inner[1:-1, 1:-1] = heart[:-2, 1:-1] & heart[2:, 1:-1] & heart[1:-1, :-2] & heart[1:-1, 2:]
        inner &= heart
        if not inner.any():
            break
        heart, depth = inner, depth + 1
    if depth < ROOM_FOR_A_WORD:
        return labels([], [], [], side="middle center", size=18)
    nodes = 3 * np.argwhere(heart)
    row, column = nodes[len(nodes) // 2]
    return labels(grid.x[column], grid.y[row], name, side="middle center", size=18)
