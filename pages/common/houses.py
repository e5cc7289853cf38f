"""Generated house prices, and a polynomial through them."""

from functools import lru_cache
from typing import Any

import numpy as np

import data
from board import Axis, Trace, line
from core import Vector, _

GENERATED = _("The houses are generated, not real: a smooth curve plus random noise.")
MIDDLE_SIZE = 1.5
SIZE = Axis(_("House size (100 m²)"), 0.45, 2.55)
PRICE = Axis(_("Price (100,000s)"), -0.2, 5.6, gutter=48)
SIZES = np.linspace(*SIZE.span, 160)
_CHOICE = 8


def houses(m: int, seed: int) -> tuple[Vector, Vector]:
    """Sizes from 0.5 to 2.5, and their prices."""
    drawn = data.noisy_curve(m, seed)
    return MIDDLE_SIZE + drawn.X[:, 0], 3 + 2 * drawn.y


@lru_cache(maxsize=64)
def spread_houses(m: int, seed: int) -> tuple[Vector, Vector]:
    """Houses from small to large. A few drawn by pure chance would often leave a wide gap."""
    size, price = houses(_CHOICE * m, seed)
    kept = np.argsort(size)[np.linspace(0, len(size) - 1, m).astype(int)]
    return size[kept], price[kept]


def price_curve(prices: Vector, color: str = "model", **style: Any) -> Trace:
    """`prices` are at `SIZES`."""
    return line(SIZES, prices.clip(-100, 100), color, **style)
