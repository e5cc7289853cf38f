"""Preparing X: the column of ones, powers, standardising, and keeping fewer columns."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Indices, Matrix, Vector
from .checks import as_features, as_labels
from .losses import one_hot
from .messages import InputError, _


def with_ones(X: ArrayLike) -> Matrix:
    """Put x₀ = 1 before the features, so that θ₀ is a weight like the others."""
    table = np.asarray(X, dtype=float)
    return np.column_stack([np.ones(len(table)), table])


def polynomial_count(n: int, degree: int) -> int:
    """How many columns `polynomial_features` makes from n, without making them."""
    if degree < 1 or degree != int(degree):
        raise InputError(_("The degree must be a whole number. Use 1 or more."))
    return comb(n + int(degree), n) - 1


@lru_cache(maxsize=32)
def _terms(n: int, degree: int) -> tuple[tuple[int, ...], ...]:
    """Each term as the columns it multiplies: x₁²·x₂ is (0, 0, 1)."""
    totals = range(1, int(degree) + 1)
    return tuple(t for total in totals for t in combinations_with_replacement(range(n), total))


def polynomial_exponents(n: int, degree: int) -> Indices:
    """(terms, n): the power of each feature in each column of `polynomial_features`."""
    exponents = np.zeros((polynomial_count(n, degree), n), dtype=np.intp)
    for row, term in zip(exponents, _terms(n, degree), strict=True):
        row += np.bincount(term, minlength=n)
    return exponents


def polynomial_features(X: ArrayLike, degree: int) -> Matrix:
    """x₁, x₂, x₁², x₁x₂, x₂², … up to the degree; no constant column."""
    table = as_features(X)
    m, n = table.shape
    columns = np.empty((polynomial_count(n, degree), m))
    columns[:n] = table.T
    made: dict[tuple[int, ...], Vector] = {(j,): columns[j] for j in range(n)}
    # An overflow leaves an infinity, which a fit refuses in words.
    with np.errstate(over="ignore", invalid="ignore"):
        for column, term in zip(columns[n:], _terms(n, degree)[n:], strict=True):
            made[term] = np.multiply(made[term[:-1]], columns[term[-1]], out=column)
    return columns.T


def polynomial_on_grid(theta: Vector, degree: int, x1: Vector, x2: Vector) -> Matrix:
    """The scores at every pair of x₂ (rows) and x₁ (columns), without making their features.

    Σ θᵢⱼ x₁ⁱ x₂ʲ is a product of three small matrices. Rows of θ give a grid each.
    """
    i, j = _plane_exponents(degree)
    table = np.zeros((*theta.shape[:-1], degree + 1, degree + 1))
    table[..., j, i] = theta
    return np.vander(x2, degree + 1, True) @ table @ np.vander(x1, degree + 1, True).T


@lru_cache(maxsize=32)
def _plane_exponents(degree: int) -> Indices:
    return np.vstack([[0, 0], polynomial_exponents(2, degree)]).T


def _mean(X: Matrix) -> Vector:
    if len(X) == 0:
        raise InputError(_("There are no examples to learn from. Add points, or reset the data."))
    # Measured from the first row, a constant column's mean is exact.
    return X[0] + (X - X[0]).mean(axis=0)


@dataclass(frozen=True)
class Standardizer:
    """x ↦ (x − mean) / scale, with the mean and scale of the training rows."""

    mean: Vector
    scale: Vector

    def transform(self, X: ArrayLike) -> Matrix:
        return (as_features(X, len(self.mean)) - self.mean) / self.scale

    def raw_theta(self, theta: Vector) -> Vector:
        """The θ that gives raw features the same scores. Rows of θ are treated alike."""
        weights = theta[..., 1:] / self.scale
        return np.concatenate([theta[..., :1] - weights @ self.mean[:, None], weights], axis=-1)

    def standard_theta(self, theta: Vector) -> Vector:
        """The inverse of `raw_theta`."""
        intercept = theta[..., :1] + theta[..., 1:] @ self.mean[:, None]
        return np.concatenate([intercept, theta[..., 1:] * self.scale], axis=-1)


def fit_standardizer(X: ArrayLike) -> Standardizer:
    """Learn each column's mean and standard deviation. A constant column becomes 0."""
    table = as_features(X)
    mean = _mean(table)
    deviation = np.sqrt(np.mean((table - mean) ** 2, axis=0))
    # Scaling up mere rounding error would invent a feature.
    return Standardizer(mean, np.where(deviation > 1e-15 * np.abs(mean), deviation, 1.0))


@dataclass(frozen=True)
class PCA:
    """The k directions along which the training rows vary most."""

    mean: Vector
    components: Matrix  # (k, n), orthonormal rows
    explained: Vector  # (k,), each one's share of the variance

    def transform(self, X: ArrayLike) -> Matrix:
        return (as_features(X, len(self.mean)) - self.mean) @ self.components.T


def _require_count(k: int, most: int) -> None:
    if not 1 <= k <= most:
        raise InputError(_("Cannot keep {k} features. Choose from 1 to {most}.", k=k, most=most))


def fit_pca(X: ArrayLike, k: int) -> PCA:
    """The first k right singular vectors of the centred X."""
    table = as_features(X)
    mean = _mean(table)
    _require_count(k, min(table.shape))
    svd = np.linalg.svd(table - mean, full_matrices=False)
    components, variances = svd.Vh[:k], svd.S**2
    # A direction's sign is arbitrary; fixing it keeps pictures from flipping.
    signs = np.sign(components[np.arange(k), np.abs(components).argmax(axis=1)])
    return PCA(mean, components * signs[:, None], variances[:k] / (variances.sum() or 1.0))


def feature_scores(X: ArrayLike, y: ArrayLike) -> Vector:
    """The share of each column's variance that lies between classes. Ranks as ANOVA's F does."""
    table = as_features(X)
    labels = np.unique(as_labels(y, len(table)), return_inverse=True)[1]
    centred = table - _mean(table)
    Y = one_hot(labels, int(labels.max()) + 1)
    between = (1 / Y.sum(axis=0)) @ (Y.T @ centred) ** 2
    total = np.sum(centred**2, axis=0)
    return between / np.where(total > 0, total, 1.0)


def best_features(X: ArrayLike, y: ArrayLike, k: int) -> Indices:
    """The k columns that, each on its own, tell the classes apart best; the best first."""
    scores = feature_scores(X, y)
    _require_count(k, len(scores))
    return np.argsort(-scores, kind="stable")[:k]
