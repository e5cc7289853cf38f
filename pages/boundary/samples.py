"""The points that this page's scenes classify."""

import numpy as np

import data
from board import Axis
from core import Labels, Matrix, _

from ..common.plane import Plane

Sample = tuple[Matrix, Labels]

CREDIT = _("The points are made up.")
WIDE = Plane(Axis("x₁", -1, 4.5), Axis("x₂", -0.5, 3.75), size=64)
SQUARE = Plane.square(2.3)

_blobs, _ring, _xor = data.blobs(36, 2, 4, 0.25), data.circles(60, 1, 0.14), data.xor(60, 1, 0.2)
CLOUDS: Sample = (_blobs.X * [2.9, 2.3] + [1.9, 1.6]).round(2), _blobs.y
# Class 1 goes outside, so that −1 + x₁² + x₂² ≥ 0 calls it rightly.
RING: Sample = (1.8 * _ring.X).round(2), 1 - _ring.y
OVAL: Sample = (RING[0] @ np.array([[1.2, 0.3], [0.3, 1.0]])).round(2), RING[1]
XOR: Sample = (1.6 * _xor.X).round(2), _xor.y

_LOWER = [
    (0.2, 0.1),
    (1, 0.2),
    (1.4, 0.9),
    (2.1, 0.4),
    (2.5, 1.5),
    (3, 0.8),
    (3.6, 2.1),
    (4.2, 2),
]
_UPPER = [(-0.5, 0.9), (0.1, 2), (0.5, 1.4), (1, 2.8), (1.5, 2), (2.1, 3.2), (2.7, 2.7), (3.6, 3.3)]
SEPARABLE = tuple((x1, x2, k) for k, row in enumerate((_LOWER, _UPPER)) for x1, x2 in row)
