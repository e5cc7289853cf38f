"""Optimisers. Each yields θ step after step, the start first; `run` decides when to stop."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import ArrayLike

from .arrays import EPSILON, Matrix, Vector
from .checks import as_column, as_features
from .hypothesis import sigmoid
from .objectives import Objective, penalties

SUFFICIENT = 1e-4  # the share of the promised fall in J that a step must deliver


def gradient_descent(J: Objective, theta: Vector, alpha: float) -> Iterator[Vector]:
    """θ := θ − α ∇J(θ), all j at once."""
    while True:
        yield theta
        theta = theta - alpha * J.gradient(theta)  # -= would alter yielded steps


def sequential_descent(J: Objective, theta: Vector, alpha: float) -> Iterator[Vector]:
    """The non-simultaneous update: each θⱼ's slope is taken after the earlier ones have moved."""
    while True:
        yield theta
        theta = np.array(theta, dtype=float)
        for j in np.ndindex(theta.shape):
            theta[j] -= alpha * J.gradient(theta)[j]


def forgetful_descent(J: Objective, theta: Vector, alpha: float) -> Iterator[Vector]:
    """A mistake to learn from: θ₀ := −α ∂J/∂θ₀ is replaced by its step, not moved by it."""
    while True:
        yield theta
        theta = np.append(0, theta[1:]) - alpha * J.gradient(theta)


def newton(J: Objective, theta: Vector, *, damped: bool = True) -> Iterator[Vector]:
    """θ := θ − H⁻¹ ∇J(θ), halving the step until J falls. Ends once J can fall no more."""
    yield theta
    cost = J.cost(theta) if damped else np.inf
    while True:
        gradient = J.gradient(theta)
        step = solve_downhill(J.hessian(theta), gradient.ravel()).reshape(gradient.shape)
        if damped:
            # Without this allowance, rounding in J would refuse the last, tiny steps.
            ceiling = cost + 4 * EPSILON * abs(cost)
            while not (cost := J.cost(theta - step)) <= (
                ceiling - SUFFICIENT * np.vdot(gradient, step)
            ):
                step = step / 2
                if not np.isfinite(step).all() or np.array_equal(theta - step, theta):
                    return
        theta = theta - step
        yield theta
        if damped and np.vdot(gradient, step) <= EPSILON**1.5 * abs(cost):
            return


def solve_downhill(H: Matrix, gradient: Vector) -> Vector:
    """H⁻¹ ∇J, kept downhill where J is flat or curves downwards."""
    # With a unit diagonal, the features' units no longer matter.
    scale = np.sqrt(np.abs(np.diag(H)))
    scale[scale < 1e-100] = 1
    curvatures, directions = np.linalg.eigh(H / np.outer(scale, scale))
    slopes = directions.T @ (gradient / scale)
    # Along a level valley floor, the slope is only rounding error.
    slopes[(np.abs(curvatures) < 1e-13) & (np.abs(slopes) < 1e-13)] = 0
    return directions @ (slopes / np.maximum(np.abs(curvatures), 1e-13)) / scale


def slope_by_loop(j: int, h: Vector, X1: Matrix, y: Vector) -> float:
    """∂J/∂θⱼ = (1/m) Σᵢ (h⁽ⁱ⁾ − y⁽ⁱ⁾) xⱼ⁽ⁱ⁾, one example at a time. h holds the predictions."""
    total = 0.0
    for h_i, y_i, x_ij in zip(h.tolist(), y.tolist(), X1[:, j].tolist(), strict=True):
        total += (h_i - y_i) * x_ij
    return total / len(y)


def gradient_by_loops(
    theta: Vector, X1: Matrix, y: Vector, lam: float = 0.0, g: Callable[..., ArrayLike] = sigmoid
) -> Vector:
    """∂J/∂θⱼ = (1/m) Σ (h − y) xⱼ + λθⱼ/m, one number at a time. `g=float` makes it linear."""
    m, columns = X1.shape
    gradient = np.zeros(columns)
    for i in range(m):
        h = g(sum(theta[j] * X1[i, j] for j in range(columns)))
        for j in range(columns):
            gradient[j] += (h - y[i]) * X1[i, j] / m
    for j in range(1, columns):
        gradient[j] += lam * theta[j] / m
    return gradient


def gradient_by_matrices(
    theta: Vector, X1: Matrix, y: Vector, lam: float = 0.0, g: Callable[..., Vector] = sigmoid
) -> Vector:
    """∇J = (1/m) [Xᵀ(h − y) + λLθ]. `g=np.asarray` makes it linear."""
    h = g(X1 @ theta)
    return (X1.T @ (h - y) + lam * np.append(0, theta[1:])) / len(y)


def shrink_factor(alpha: float, lam: float, m: int) -> float:
    """1 − αλ/m: what each step multiplies θⱼ by, for j ≥ 1, before the plain step."""
    return 1 - alpha * lam / m


def shrink_and_step(
    theta: Vector,
    X1: Matrix,
    y: Vector,
    alpha: float,
    lam: float,
    g: Callable[..., Vector] = sigmoid,
) -> Vector:
    """θⱼ := θⱼ (1 − αλ/m) − (α/m) Σ (h − y) xⱼ. `g=np.asarray` makes it linear."""
    m = len(y)
    h = g(X1 @ theta)
    shrunk = theta * (1 - alpha * lam / m)
    shrunk[0] = theta[0]  # the intercept is not penalised
    return shrunk - alpha / m * (X1.T @ (h - y))


def largest_curvature(J: Objective, theta: Vector) -> float:
    """The Hessian's largest eigenvalue. Descent is stable near θ while α times this is below 2."""
    return float(np.linalg.eigvalsh(J.hessian(theta))[-1])


def alpha_limit(J: Objective, theta: Vector) -> float:
    """2 / the largest curvature at a minimum θ. With a larger α, descent cannot settle there."""
    return float(2 / np.float64(largest_curvature(J, theta)))  # infinite where J is level


def normal_matrix(X1: ArrayLike, lam: ArrayLike = 0.0) -> Matrix:
    """XᵀX + λL, where L is the identity with its first entry 0."""
    X = as_features(X1)
    return X.T @ X + np.diag(penalties(lam, X.shape[1]))


def normal_equation_by_inverse(X1: Matrix, y: Vector, lam: float = 0.0) -> Vector:
    """θ = (XᵀX + λL)⁻¹ Xᵀy, as it is written. `normal_equation` keeps more digits."""
    L = np.eye(X1.shape[1])
    L[0, 0] = 0
    # Where there is no inverse, pinv gives the shortest of the θ that fit best.
    inverse = np.linalg.pinv(X1.T @ X1 + lam * L, 1e-12)
    return inverse @ X1.T @ y


def normal_equation(X1: ArrayLike, y: ArrayLike, lam: ArrayLike = 0.0) -> Vector:
    """θ = (XᵀX + λL)⁻¹ Xᵀy. If that is singular, the shortest of the θ that fit best."""
    X = as_features(X1)
    # A = [X; √(λL)] has AᵀA = XᵀX + λL. Solving with A loses half as many digits.
    A = np.vstack([X, np.diag(np.sqrt(penalties(lam, X.shape[1])))])
    b = np.append(as_column(y, len(X)), np.zeros(X.shape[1]))
    scale = np.linalg.norm(A, axis=0)
    scale[scale == 0] = 1
    theta, _residual, rank, _values = np.linalg.lstsq(A / scale, b, rcond=None)
    return theta / scale if rank == X.shape[1] else np.linalg.lstsq(A, b, rcond=None)[0]
