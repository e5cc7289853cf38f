"""Each formula of the course in its plainest form, to be read beside it.

X is (m, n + 1), with a column of ones first. θ has the intercept first, which is not penalised.
"""

import numpy as np

from .arrays import Labels, Matrix, Vector
from .hypothesis import sigmoid


def scores(theta: Vector, X: Matrix) -> Vector:
    """z = θᵀx for each row x of X. Where θ has a row for each class, z has a column for each."""
    return X @ theta.T


def cost(theta: Vector, X: Matrix, y: Vector, lam: float = 0.0) -> float:
    """J = −(1/m) Σ [y log h + (1 − y) log(1 − h)] + (λ/2m) Σ θⱼ², where h = g(z)."""
    m = len(y)
    z = X @ theta
    # The same loss, written in z: sigmoid(40) rounds to 1, and log(1 - 1) is -inf.
    losses = np.logaddexp(0, z) - y * z
    penalty = lam / (2 * m) * np.sum(theta[1:] ** 2)
    return float(np.sum(losses) / m + penalty)


def gradient(theta: Vector, X: Matrix, y: Vector, lam: float = 0.0) -> Vector:
    """∂J/∂θⱼ = (1/m) Σ (h − y) xⱼ + (λ/m) θⱼ, for every j at once."""
    m = len(y)
    h = sigmoid(X @ theta)
    slopes = X.T @ (h - y) / m
    slopes[1:] += lam / m * theta[1:]
    return slopes


def linear_cost(theta: Vector, X: Matrix, y: Vector, lam: float | Vector = 0.0) -> float:
    """J = (1/2m) [Σ (θᵀx − y)² + Σ λθⱼ²]. Each weight may have a λ of its own."""
    m = len(y)
    errors = X @ theta - y
    return float((np.sum(errors**2) + np.sum(lam * theta[1:] ** 2)) / (2 * m))


def sigmoid_squared_cost(theta: Vector, X: Matrix, y: Vector) -> float:
    """J = (1/2m) Σ (h − y)², where h = g(z). Unlike log loss, it need not be convex."""
    m = len(y)
    h = sigmoid(X @ theta)
    return float(np.sum((h - y) ** 2) / (2 * m))


def likelihood(theta: Vector, X: Matrix, y: Vector) -> float:
    """L = the product of h where y = 1, and of 1 − h where y = 0."""
    z = X @ theta
    # g(−z) is 1 − h, and stays exact where h rounds to 1.
    chances = np.where(y == 1, sigmoid(z), sigmoid(-z))
    return float(np.prod(chances))


def lasso_cost(theta: Vector, X: Matrix, y: Vector, lam: float) -> float:
    """J = mean log loss + (λ/m) Σ |θⱼ|."""
    return cost(theta, X, y) + float(lam / len(y) * np.sum(np.abs(theta[1:])))


def softmax_cost(theta: Matrix, X: Matrix, y: Labels, lam: float = 0.0) -> float:
    """J = −(1/m) Σ log h_y + (λ/2m) Σ θₖⱼ², where θ has a row for each class."""
    m = len(y)
    Z = X @ theta.T
    # log hₖ = zₖ − log Σ exp(z), which does not overflow as exp(z) would.
    log_h = Z - np.logaddexp.reduce(Z, axis=1, keepdims=True)
    penalty = lam / (2 * m) * np.sum(theta[:, 1:] ** 2)
    return float(-np.sum(log_h[np.arange(m), y]) / m + penalty)


def l2_cost(losses: Vector, w: Vector, theta: Vector, lam: float) -> float:
    """J = (1/m) Σ w·loss + (λ/2m) Σ θⱼ², for any model. Each example counts w times."""
    m, weights = len(losses), theta[..., 1:]
    # With λ first, λ = 0 gives 0 even where θⱼ² would overflow.
    penalty = np.sum(lam * weights * weights) / (2 * m)
    return float(w @ losses / m + penalty)


def l1_cost(losses: Vector, w: Vector, theta: Vector, lam: float) -> float:
    """J = (1/m) Σ w·loss + (λ/m) Σ |θⱼ|, for any model. Each example counts w times."""
    m, weights = len(losses), theta[..., 1:]
    penalty = lam / m * np.sum(np.abs(weights))
    return float(w @ losses / m + penalty)
