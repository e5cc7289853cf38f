"""The cost J(θ) of each model, with its gradient and Hessian.

X1 is (m, n + 1) with the column of ones first. `lam` is one number, one for each weight but the
intercept, or one for every column, which penalises θ₀ too. With `intercept=False`, X1 has no
column of ones and every weight is penalised. Row `weights` multiply each example's loss.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from . import losses
from .arrays import Matrix, Vector, blocks
from .checkpoints import checkpoint
from .checks import as_binary, as_column, as_features, as_labels, as_penalties, as_weights
from .engine import is_separated
from .hypothesis import softmax
from .messages import InputError, _

PerExample = Callable[[Vector, Vector], Vector]


@dataclass(frozen=True)
class Objective:
    """A function to minimise. The Hessian is over θ's entries, row after row."""

    cost: Callable[[Vector], float]
    gradient: Callable[[Vector], Vector]
    hessian: Callable[[Vector], Matrix]
    has_minimum: Callable[[], bool] = lambda: True
    stacked_cost: Callable[[Matrix], Vector] | None = None

    def costs(self, thetas: ArrayLike) -> Vector:
        """J at many θ at once, stacked along any leading axes."""
        stack = np.asarray(thetas, dtype=float)
        if self.stacked_cost is None:
            return np.apply_along_axis(self.cost, -1, stack)
        return self.stacked_cost(stack)


def penalties(lam: ArrayLike, columns: int, intercept: bool = True) -> Vector:
    """λⱼ for every column of X1: the diagonal of λL."""
    if not intercept or np.shape(lam) == (columns,):
        return as_penalties(lam, columns)
    return np.append(0.0, as_penalties(lam, columns - 1))


def _shares(weights: ArrayLike | None, m: int) -> Vector:
    """Each row's part in the mean: 1/m, times its weight."""
    checked = as_weights(weights, m)
    return np.full(m, 1 / m) if checked is None else checked / m


def _remember_last(gradient: Callable[[Vector], Vector]) -> Callable[[Vector], Vector]:
    """An optimiser and `run` both ask for the gradient at each θ. Work it out once."""
    last: tuple[bytes | None, Vector] = (None, np.empty(0))

    def remembered(theta: Vector) -> Vector:
        nonlocal last
        theta = np.asarray(theta, dtype=float)
        key, known = theta.tobytes(), last
        if known[0] != key:
            checkpoint()
            last = known = key, gradient(theta)
        return known[1].copy()

    return remembered


def _mean_loss(
    loss: tuple[PerExample, PerExample, PerExample],
    X1: Matrix,
    y: Vector,
    lam: Vector,
    share: Vector,
    has_minimum: Callable[[], bool],
) -> Objective:
    """J(θ) = mean loss(Xθ, y) + Σ λⱼθⱼ² / 2m, differentiated by the chain rule."""
    value, slope, curvature = loss
    decay = lam / len(y)
    mean_with_x = X1.T * share

    def cost(theta: Vector) -> float:
        return float(value(X1 @ theta, y) @ share + np.square(theta) @ decay / 2)

    def gradient(theta: Vector) -> Vector:
        return mean_with_x @ slope(X1 @ theta, y) + decay * theta

    def hessian(theta: Vector) -> Matrix:
        return (mean_with_x * curvature(X1 @ theta, y)) @ X1 + np.diag(decay)

    def stacked_cost(thetas: Matrix) -> Vector:
        flat = thetas.reshape(-1, X1.shape[1])
        J = flat**2 @ decay / 2
        for some in blocks(len(flat), len(y)):
            J[some] += value(flat[some] @ X1.T, y) @ share
        return J.reshape(thetas.shape[:-1])

    return Objective(cost, _remember_last(gradient), hessian, has_minimum, stacked_cost)


def _overlap_test(
    X1: Matrix, y: ArrayLike, K: int, lam: Vector, share: Vector
) -> Callable[[], bool]:
    """Whether the classes overlap in the unpenalised columns; worked out when first asked."""
    rows, labels = share > 0, np.asarray(y, dtype=np.intp)
    return cache(lambda: not is_separated(X1[:, lam == 0][rows], labels[rows], K))


def logistic_objective(
    X1: ArrayLike,
    y: ArrayLike,
    lam: ArrayLike = 0.0,
    *,
    intercept: bool = True,
    weights: ArrayLike | None = None,
) -> Objective:
    """J = −(1/m) Σ [y log h + (1 − y) log(1 − h)] + (λ/2m) Σ θⱼ², where h = g(θᵀx)."""
    X = as_features(X1)
    y, lam = as_binary(y, len(X)), penalties(lam, X.shape[1], intercept)
    share = _shares(weights, len(X))
    loss = losses.log_loss, losses.log_loss_slope, losses.log_loss_curvature
    return _mean_loss(loss, X, y, lam, share, _overlap_test(X, y, 2, lam, share))


def linear_objective(
    X1: ArrayLike,
    y: ArrayLike,
    lam: ArrayLike = 0.0,
    *,
    intercept: bool = True,
    weights: ArrayLike | None = None,
) -> Objective:
    """J = (1/2m) [Σ (θᵀx − y)² + λ Σ θⱼ²]."""
    X = as_features(X1)
    y, lam = as_column(y, len(X)), penalties(lam, X.shape[1], intercept)
    loss = losses.squared_error, losses.squared_error_slope, losses.squared_error_curvature
    return _mean_loss(loss, X, y, lam, _shares(weights, len(X)), lambda: True)


def sigmoid_squared_objective(
    X1: ArrayLike,
    y: ArrayLike,
    lam: ArrayLike = 0.0,
    *,
    intercept: bool = True,
    weights: ArrayLike | None = None,
) -> Objective:
    """J = (1/2m) [Σ (g(θᵀx) − y)² + λ Σ θⱼ²], which need not be convex."""
    X = as_features(X1)
    y, lam = as_binary(y, len(X)), penalties(lam, X.shape[1], intercept)
    share = _shares(weights, len(X))
    loss = (
        losses.sigmoid_squared_error,
        losses.sigmoid_squared_error_slope,
        losses.sigmoid_squared_error_curvature,
    )
    return _mean_loss(loss, X, y, lam, share, _overlap_test(X, y, 2, lam, share))


def softmax_objective(
    X1: ArrayLike,
    y: ArrayLike,
    lam: ArrayLike = 0.0,
    *,
    intercept: bool = True,
    weights: ArrayLike | None = None,
    classes: int | None = None,
) -> Objective:
    """J = −(1/m) Σ log h_y + (λ/2m) Σ θₖⱼ², for θ of shape (K, n + 1)."""
    X = as_features(X1)
    m, d = X.shape
    labels, strengths, share = as_labels(y, m), penalties(lam, d, intercept), _shares(weights, m)
    K = classes or int(labels.max()) + 1
    if labels.max() >= K:
        raise InputError(_("Some labels are {K} or more. Allow for more classes.", K=K))
    decay, Y = strengths / m, losses.one_hot(labels, K)

    def cost(theta: Matrix) -> float:
        penalty = np.sum(decay * theta**2) / 2
        return float(losses.cross_entropy(X @ theta.T, labels) @ share + penalty)

    def gradient(theta: Matrix) -> Matrix:
        return ((softmax(X @ theta.T) - Y).T * share) @ X + decay * theta

    def hessian(theta: Matrix) -> Matrix:
        H = np.diag(np.tile(decay, K))
        for rows in blocks(m, K * d, least=256):
            h, x = softmax(X[rows] @ theta.T), X[rows]
            B = (h[:, :, None] * x[:, None, :]).reshape(len(x), K * d)
            weighted = B.T * share[rows]
            H -= weighted @ B
            for own in (slice(k * d, (k + 1) * d) for k in range(K)):
                H[own, own] += weighted[own] @ x
        return H

    def stacked_cost(thetas: Matrix) -> Vector:
        flat = thetas.reshape(-1, K, d)
        J = np.sum(decay * flat**2, axis=(1, 2)) / 2
        for some in blocks(len(flat), m * K):
            J[some] += losses.cross_entropy((flat[some] @ X.T).swapaxes(1, 2), labels) @ share
        return J.reshape(thetas.shape[:-2])

    has_minimum = _overlap_test(X, labels, K, strengths, share)
    return Objective(cost, _remember_last(gradient), hessian, has_minimum, stacked_cost)


def bowl_objective(centre: ArrayLike) -> Objective:
    """J = Σ (θⱼ − centreⱼ)², the simplest cost to try an optimiser on."""
    bottom = np.array(centre, dtype=float)
    return Objective(
        cost=lambda theta: float(np.sum((theta - bottom) ** 2)),
        gradient=lambda theta: 2 * (theta - bottom),
        hessian=lambda theta: 2 * np.eye(len(bottom)),
        stacked_cost=lambda thetas: np.sum((thetas - bottom) ** 2, axis=-1),
    )
