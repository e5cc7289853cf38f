"""From scores to probabilities."""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Matrix, Vector


def sigmoid(z: ArrayLike) -> Vector:
    """g(z) = 1 / (1 + e⁻ᶻ)."""
    # Where e⁻ᶻ overflows to infinity, the quotient is 0, which is the right answer.
    with np.errstate(over="ignore"):
        return 1 / (1 + np.exp(-np.asarray(z, dtype=float)))


def odds(z: ArrayLike) -> Vector:
    """h / (1 − h), where h = g(z). That comes to eᶻ, which stays exact where h rounds to 1."""
    with np.errstate(over="ignore"):
        return np.e ** np.asarray(z, dtype=float)


def logit(h: ArrayLike) -> Vector:
    """The sigmoid undone: z = log(h / (1 − h)), which is −∞ at 0 and ∞ at 1."""
    probability = np.asarray(h, dtype=float)
    with np.errstate(divide="ignore"):
        return np.log(probability / (1 - probability))


def softmax(Z: ArrayLike) -> Matrix:
    """hₖ = exp(zₖ) / Σⱼ exp(zⱼ), over the last axis."""
    scores = np.asarray(Z, dtype=float)
    # Shifting a row cancels in the ratio and keeps exp from overflowing.
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)
