"""Sixteen points that a line can split, and the same with two of them moved across it."""

from ..common.plane import Drawn

_FIXED: Drawn = (
    (-2.3, 0.9, 0),
    (-1.6, 1.7, 0),
    (-1.7, -0.4, 0),
    (-0.9, 0.5, 0),
    (-2.0, -1.7, 0),
    (-0.8, -1.2, 0),
    (0.3, -2.0, 0),
    (-0.4, 2.1, 1),
    (0.9, 1.3, 1),
    (2.0, 2.0, 1),
    (1.1, -0.5, 1),
    (2.2, 0.4, 1),
    (1.5, -1.7, 1),
    (2.3, -0.9, 1),
)
APART: Drawn = (*_FIXED, (-0.1, -0.6, 0), (0.2, 0.5, 1))
MIXED: Drawn = (*_FIXED, (1.5, 0.5, 0), (-1.3, -0.7, 1))
