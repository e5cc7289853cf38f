"""What one example costs, with the first and second derivatives by its score z."""

import numpy as np

from .arrays import Labels, Matrix, Vector
from .hypothesis import sigmoid, softmax


def log_loss(z: Vector, y: Vector) -> Vector:
    """−y log h − (1 − y) log(1 − h), where h = g(z)."""
    # Work from scores: sigmoid(40) rounds to 1, and log(1 - 1) is -inf.
    return np.maximum(z, 0) - y * z + np.log1p(np.exp(-np.abs(z)))


def log_loss_slope(z: Vector, y: Vector) -> Vector:
    """h − y."""
    return sigmoid(z) - y


def log_loss_curvature(z: Vector, y: Vector) -> Vector:
    """h (1 − h): never negative, whatever y is."""
    return sigmoid(z) * sigmoid(-z)


def squared_error(z: Vector, y: Vector) -> Vector:
    """(z − y)² / 2."""
    return (z - y) ** 2 / 2


def squared_error_slope(z: Vector, y: Vector) -> Vector:
    """z − y."""
    return z - y


def squared_error_curvature(z: Vector, y: Vector) -> Vector:
    """1 everywhere."""
    return np.ones_like(z - y, dtype=float)


def sigmoid_squared_error(z: Vector, y: Vector) -> Vector:
    """(h − y)² / 2, where h = g(z)."""
    return (sigmoid(z) - y) ** 2 / 2


def sigmoid_squared_error_slope(z: Vector, y: Vector) -> Vector:
    """(h − y) h (1 − h): almost 0 for a confident mistake."""
    h = sigmoid(z)
    return (h - y) * h * sigmoid(-z)


def sigmoid_squared_error_curvature(z: Vector, y: Vector) -> Vector:
    """h′² + (h − y) h′ (1 − 2h), where h′ = h (1 − h): negative for a confident mistake."""
    h = sigmoid(z)
    rise = h * sigmoid(-z)
    return rise**2 + (h - y) * rise * (1 - 2 * h)


def one_hot(y: Labels, K: int) -> Matrix:
    """(m, K): a 1 in each row's own class, 0 elsewhere."""
    return (np.asarray(y)[:, None] == np.arange(K)).astype(float)


def cross_entropy(Z: Matrix, y: Labels) -> Vector:
    """−log h_y = log Σₖ exp(zₖ) − z_y, for scores (m, K) or a stack of them."""
    shifted = Z - Z.max(axis=-1, keepdims=True)
    return np.log(np.exp(shifted).sum(axis=-1)) - shifted[..., np.arange(len(y)), y]


def cross_entropy_slope(Z: Matrix, y: Labels) -> Matrix:
    """hₖ − [y = k], shape (m, K)."""
    return softmax(Z) - one_hot(y, Z.shape[-1])


def cross_entropy_curvature(Z: Matrix, y: Labels) -> Matrix:
    """hₖ ([k = l] − hₗ), shape (m, K, K), whatever y is."""
    H = softmax(Z)
    return H[:, :, None] * (np.eye(Z.shape[-1]) - H[:, None, :])
