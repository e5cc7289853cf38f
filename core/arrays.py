"""The vocabulary: m examples, n features, K classes."""

from collections.abc import Iterator
from enum import StrEnum, auto

import numpy as np
from numpy.typing import NDArray

from .checkpoints import checkpoint

Vector = NDArray[np.float64]
Matrix = NDArray[np.float64]
Labels = NDArray[np.intp]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

EPSILON = float(np.finfo(float).eps)
BLOCK = 2**16  # numbers that fit in the processor's cache


class Stop(StrEnum):
    """Why a fit or a run ended."""

    CONVERGED = auto()
    NO_MINIMUM = auto()
    DIVERGED = auto()
    OUT_OF_STEPS = auto()


def blocks(count: int, width: int, least: int = 1) -> Iterator[slice]:
    """Cut `count` items of `width` numbers each into runs that keep temporary arrays small."""
    size = max(least, BLOCK // max(width, 1))
    for start in range(0, count, size):
        checkpoint()
        yield slice(start, start + size)
