"""Seeded made-up data, roughly within [-1, 1]².

A larger m adds points and moves none, so a slider for m grows one sample. Classes take turns,
which keeps every prefix balanced. `noise` is the standard deviation of a Gaussian scatter.
"""

import numpy as np
from numpy.typing import NDArray

from core.hypothesis import sigmoid
from core.messages import _

from .dataset import Dataset

Array = NDArray[np.float64]


def _draws(m: int, seed: int) -> tuple[Array, Array]:
    """Uniform and normal draws, each (m, 2), from separate streams so that m shifts neither."""
    uniform, normal = np.random.default_rng(seed).spawn(2)
    return uniform.random((m, 2)), normal.standard_normal((m, 2))


def _polar(radius: Array | float, angle: Array) -> Array:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _points(X: Array, y: NDArray[np.int_], classes: int = 2) -> Dataset:
    names = tuple(_("Class {number}", number=k) for k in range(classes))
    return Dataset(X, y, (_("Feature x₁"), _("Feature x₂")), names)


def blobs(m: int, classes: int = 2, seed: int = 0, noise: float = 0.22) -> Dataset:
    """Round clouds spaced evenly on a circle; class 0 is at the lower left."""
    scatter = _draws(m, seed)[1]
    y = np.arange(m) % classes
    # Two clouds sit closer, or they would be separable and have no best θ.
    radius = min(0.12 + 0.1 * classes, 0.62)
    centres = _polar(radius, 2 * np.pi * (5 / 8 + y / classes))
    return _points(centres + noise * scatter, y, classes)


def circles(m: int, seed: int = 0, noise: float = 0.13) -> Dataset:
    """A disc of class 1 inside a ring of class 0."""
    u, scatter = _draws(m, seed)
    y = np.arange(m) % 2
    # The square root spreads points evenly over the disc's area.
    radius = np.where(y == 1, 0.5 * np.sqrt(u[:, 0]), 0.6 + 0.25 * u[:, 0])
    return _points(_polar(radius, 2 * np.pi * u[:, 1]) + noise * scatter, y)


def moons(m: int, seed: int = 0, noise: float = 0.14) -> Dataset:
    """Two half circles, each reaching into the other's hollow."""
    u, scatter = _draws(m, seed)
    y = np.arange(m) % 2
    upper = _polar(0.56, np.pi * u[:, 0]) - [0.28, 0.14]
    return _points(upper * (1 - 2 * y)[:, None] + noise * scatter, y)


def xor(m: int, seed: int = 0, noise: float = 0.1) -> Dataset:
    """Class 1 where, before the noise, x₁ and x₂ differ in sign."""
    u, scatter = _draws(m, seed)
    y = np.arange(m) % 2
    quadrants = np.array([[1, 1], [-1, 1], [-1, -1], [1, -1]])
    return _points(0.9 * u * quadrants[np.arange(m) % 4] + noise * scatter, y)


def spirals(m: int, seed: int = 0, noise: float = 0.06) -> Dataset:
    """Two arms, half a turn apart, that each wind round one and a quarter times."""
    u, scatter = _draws(m, seed)
    y = np.arange(m) % 2
    along = np.sqrt(u[:, 0])
    arms = _polar(0.92 * along, np.pi * (2.5 * along + y))
    return _points(arms + noise * scatter, y)


def wave_probability(X: Array) -> Array:
    """The true P(y = 1 | x) of `wave`."""
    return sigmoid(8 * (X[:, 1] - 0.6 * np.sin(np.pi * X[:, 0])))


def wave(m: int, seed: int = 0) -> Dataset:
    """Points spread evenly over the square, each labelled by chance: mostly 1 above a wave."""
    u, _scatter = _draws(m, seed)
    X, y = 2 * u - 1, np.arange(m) % 2
    drawn = np.random.default_rng(seed).random(m) < wave_probability(X)
    # P(y = 1 | −x) = P(y = 0 | x), so mirroring a point swaps its class without bending the odds.
    return _points(np.where((drawn == y)[:, None], X, -X), y)


def noisy_curve(m: int, seed: int = 0, noise: float = 0.12) -> Dataset:
    """House price against size, both rescaled: the price rises, then levels off."""
    u, scatter = _draws(m, seed)
    size = 2 * u[:, :1] - 1
    price = 0.75 - 1.6 * np.exp(-1.6 * (size[:, 0] + 1))
    return Dataset(size, price + noise * scatter[:, 0], (_("House size"),), ())
