"""Pictures of the K classifiers, each with its own class against the rest."""

from functools import cache, lru_cache

import numpy as np

import core
from board import Chart, Field, Grid, Trace, class_color, class_symbol, dots, labels, line, regions
from board.scene.fields import STRONGEST
from core import Matrix, _

from ..common.classes import NODES, Classes, Tiles, optimum

SIZE = NODES // 2 + 1
SHADES = 40
# In a tile's own pixels, whose centres are the nodes.
GRID = Grid((0.5, SIZE - 0.5), (0.5, SIZE - 0.5), SIZE)


@lru_cache(maxsize=8)
def _tiles(K: int) -> Tiles:
    return Tiles(K, 2 if K in (2, 4) else 3, SIZE, gap=3, head=6 if K <= 3 else 8)


def _within_tile(classes: Classes, X: Matrix) -> Matrix:
    low, high = np.transpose([classes.plane.x.span, classes.plane.y.span])
    placed: Matrix = 0.5 + (SIZE - 1) * (X - low) / (high - low)
    return placed


@lru_cache(maxsize=8)
def _backdrop(classes: Classes) -> list[Trace]:
    """Frames, names and points, none of which moves with λ."""
    y, names = classes.rows.y, classes.rows.classes
    tiles = _tiles(len(names))
    placed = _within_tile(classes, classes.rows.X) + tiles.corners[:, None]
    rest = np.concatenate([placed[k, y != k] for k in range(len(names))]).T
    marks = [line(*tiles.outlines(), "edge", width=1), dots(rest[0], rest[1], "edge/0.6", size=3.5)]
    for k, (name, across, up) in enumerate(zip(names, *tiles.heads(), strict=True)):
        own, color = placed[k, y == k], class_color(k)
        marks.append(dots(own[:, 0], own[:, 1], f"{color}/0.9", symbol=class_symbol(k), size=5))
        marks.append(labels(across, up + 0.5, _("{name}?", name=name), color))
    return marks


@cache
def _straight_scores(classes: Classes) -> Matrix:
    """The tour moves neither λ nor the degree, so its pictures are drawn once."""
    return classes.scores(optimum(core.fit_one_vs_all, classes, 1, 1.0).theta, 1)


@cache
def own_lines(classes: Classes) -> list[Trace]:
    """Where each classifier's h is 0.5."""
    Z = _straight_scores(classes)
    return [classes.plane.boundary(z, class_color(k)) for k, z in enumerate(Z)]


@cache
def one_chart(classes: Classes, k: int) -> Chart:
    """Classifier k alone, on the labels that it is given."""
    plane, color, own = classes.plane, class_color(k), classes.rows.y == k
    (x1, x2), h = classes.rows.X.T, core.sigmoid(_straight_scores(classes)[k])
    marks = [
        dots(x1[own], x2[own], color, symbol=class_symbol(k), size=8, name=_("yes: 1")),
        dots(x1[~own], x2[~own], "edge/0.6", size=6, name=_("no: 0")),
        own_lines(classes)[k],
    ]
    title = _("{name}?", name=classes.rows.classes[k])
    return plane.chart(title, marks, field=regions(plane.grid, 0, h, [color]))


def each_chart(classes: Classes, Z: Matrix, probe: tuple[float, float]) -> Chart:
    """Z holds each classifier's scores over the plane."""
    K, coarse = len(Z), Z[:, ::2, ::2]
    tiles = _tiles(K)
    shades = np.arange(K)[:, None, None] * SHADES + core.sigmoid(coarse) * (SHADES - 0.01)
    ramps = tuple((class_color(k), 0.0, STRONGEST, SHADES) for k in range(K))
    field = Field(tiles.paste(shades).astype(np.uint8), ramps, (0, tiles.width), (0, tiles.height))
    marks = [*_backdrop(classes)]
    for k, (left, bottom) in enumerate(tiles.corners):
        x, y = GRID.contours(coarse[k])
        marks.append(line(x + left, y + bottom, class_color(k)))
    probes = _within_tile(classes, np.array([probe])) + tiles.corners
    marks.append(dots(probes[:, 0], probes[:, 1], hollow=True, size=11))
    return tiles.chart(_("Each class against the rest"), marks, field=field)
