"""Numbers for a sum on screen, with as many digits as it takes to work it out by hand."""

from collections.abc import Callable

import numpy as np

from core import Matrix, Vector

MOST_DIGITS = 15


def places_for(shown: Callable[..., object], *values: float, least: int = 2) -> int:
    """The fewest decimals at which the rounded values still give what `shown(*values)` writes."""
    wanted = shown(*values)
    enough = (
        places
        for places in range(least, MOST_DIGITS)
        if shown(*(round(value, places) for value in values)) == wanted
    )
    return next(enough, MOST_DIGITS)


def digits_for(shown: Callable[..., object], *values: float, least: int = 3) -> int:
    """As `places_for`, in significant digits: for values of any size."""
    wanted = shown(*values)
    enough = (
        digits
        for digits in range(least, MOST_DIGITS)
        if shown(*(float(f"{value:.{digits}g}") for value in values)) == wanted
    )
    return next(enough, MOST_DIGITS)


def trimmed(written: str, least: int = 2) -> str:
    """Without the zeros at its end, down to `least` decimals: "19.0000" is "19.00"."""
    whole, point, decimals = written.partition(".")
    if not (point and decimals.isdecimal()):
        return written
    return f"{whole}.{decimals.rstrip('0'):0<{least}}".removesuffix(".")


def scores_by_hand(X1: Matrix, theta: Vector) -> Vector:
    """z = θᵀx, and just 0 where it is 0 by hand: −3 + 0.3 + 2.7 must not fall a hair short."""
    z = X1 @ theta
    return np.where(np.abs(z) < 1e-14 * (np.abs(X1) @ np.abs(theta)), 0.0, z)
