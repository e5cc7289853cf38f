"""Logistic regression with SciPy, as one would write it. The race shows the function's body."""

import numpy as np

from core import Matrix, Vector, sigmoid

Pair = tuple[float, Vector]


def fit_with_scipy(X: Matrix, y: Vector, start: Vector) -> Vector:
    """The θ with the lowest log loss, by BFGS. X has a column of ones first."""
    from scipy.optimize import minimize

    def cost(theta: Vector) -> Pair:
        z = X @ theta  # every score
        h = sigmoid(z)  # every prediction
        log_loss = np.logaddexp(0, z) - y * z
        gradient = X.T @ (h - y) / len(y)
        return log_loss.mean(), gradient

    return minimize(cost, start, jac=True).x
