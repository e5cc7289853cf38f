"""The losses of `core.losses` again, sharing one exponential among value, slope and curvature."""

from abc import ABC, abstractmethod
from typing import NamedTuple, Self

import numpy as np

from ..arrays import EPSILON, Indices, Labels, Matrix, Vector, blocks

FAINTEST = 300.0  # e⁻³⁰⁰ counts for nothing, and smaller numbers slow the processor down


class Local(NamedTuple):
    """The loss at some scores."""

    total: float
    slope: Matrix  # (outputs, m)
    curvature: Matrix  # (outputs, m): each score's own second derivative
    probabilities: Matrix | None = None  # for softmax, whose scores affect one another


def gram(A: Matrix, weights: Vector) -> Matrix:
    """A diag(weights) Aᵀ, in the form B Bᵀ, which takes half the work."""
    roots, G = np.sqrt(weights), np.zeros((len(A), len(A)))
    for some in blocks(A.shape[1], len(A), least=1024):
        B = A[:, some] * roots[some]
        G += B @ B.T
    return G


class Loss(ABC):
    outputs = 1
    weights: Vector | None
    noise = 0.0  # a total this small is rounding error

    @abstractmethod
    def at(self, Z: Matrix) -> Local: ...

    @abstractmethod
    def intercepts(self) -> Vector:
        """The best scores that ignore the features."""

    @abstractmethod
    def take(self, rows: slice | Indices) -> Self: ...

    def hessian(self, A: Matrix, local: Local) -> Matrix:
        return gram(A, local.curvature[0])

    def bend(self, local: Local, change: Matrix) -> Matrix:
        """How the slopes respond to a small change of the scores."""
        return local.curvature * change

    def _weights_of(self, rows: slice | Indices) -> Vector | None:
        return None if self.weights is None else self.weights[rows]

    def _weighted(
        self, values: Matrix, slope: Matrix, curvature: Matrix, h: Matrix | None = None
    ) -> Local:
        if (w := self.weights) is None:
            return Local(float(values.sum()), slope, curvature, h)
        return Local(float(np.vdot(values, w)), slope * w, curvature * w, h)


class SquaredError(Loss):
    def __init__(self, y: Vector, weights: Vector | None) -> None:
        self.y, self.weights = y, weights
        self.noise = 100 * EPSILON**2 * float(y @ (y if weights is None else y * weights))

    def at(self, Z: Matrix) -> Local:
        error = Z - self.y
        return self._weighted(error**2 / 2, error, np.ones_like(Z))

    def intercepts(self) -> Vector:
        return np.array([np.average(self.y, weights=self.weights)])

    def take(self, rows: slice | Indices) -> Self:
        return type(self)(self.y[rows], self._weights_of(rows))


class ClassLoss(Loss):
    """A loss on class labels. Only these can lack a minimum."""

    y: Labels
    classes: int

    @abstractmethod
    def margins(self, Z: Matrix) -> Matrix:
        """By how much each example's own class outscores each class."""

    def baseline(self) -> float:
        """The total loss of the intercepts alone."""
        counts = np.bincount(self.y, self.weights)
        present = counts[counts > 0]
        return float(present @ np.log(present.sum() / present))

    def _log_counts(self) -> Vector:
        counts = np.bincount(self.y, self.weights, self.classes)
        return np.log(np.where(counts > 0, counts, 0.5))


class LogLoss(ClassLoss):
    classes = 2

    def __init__(self, y: Labels, weights: Vector | None) -> None:
        self.y, self.weights = y, weights
        self.against = (1.0 - 2.0 * y)[None]

    def at(self, Z: Matrix) -> Local:
        wrongness = Z * self.against
        capped = np.minimum(np.maximum(wrongness, -FAINTEST), FAINTEST)
        odds = np.exp(capped)
        right = 1 / (1 + odds)
        wrong = odds * right
        # Past the cap the loss is the wrongness itself, so nothing is lost.
        values = np.maximum(np.log1p(odds), wrongness)
        return self._weighted(values, wrong * self.against, wrong * right)

    def intercepts(self) -> Vector:
        logs = self._log_counts()
        return logs[1:] - logs[0]

    def margins(self, Z: Matrix) -> Matrix:
        return -self.against * Z

    def take(self, rows: slice | Indices) -> Self:
        return type(self)(self.y[rows], self._weights_of(rows))


class CrossEntropy(ClassLoss):
    def __init__(self, y: Labels, weights: Vector | None, classes: int) -> None:
        self.y, self.weights = y, weights
        self.outputs = self.classes = classes
        self.own = y * len(y) + np.arange(len(y))  # flat positions in a (K, m) array

    def at(self, Z: Matrix) -> Local:
        h = Z - Z.max(axis=0)
        behind = h.take(self.own)
        np.exp(np.maximum(h, -FAINTEST, out=h), out=h)
        # Adding up the other classes keeps the digits that 1 − h would lose.
        mine = h.take(self.own)
        h.put(self.own, 0)
        others = h.sum(axis=0)
        total = mine + others
        h /= total
        slope = h.copy()
        slope.put(self.own, -others / total)
        h.put(self.own, mine / total)
        curvature = h * (1 - h)
        curvature.put(self.own, mine * others / total**2)
        return self._weighted(np.log1p(others + (mine - 1)) - behind, slope, curvature, h)

    def hessian(self, A: Matrix, local: Local) -> Matrix:
        assert local.probabilities is not None
        K, (d, m) = self.classes, A.shape
        h = local.probabilities * (1 if self.weights is None else np.sqrt(self.weights))
        H, own = np.zeros((K * d, K * d)), np.zeros((K, d, d))
        for some in blocks(m, K * d, least=512):
            B = (h[:, None, some] * A[:, some]).reshape(K * d, -1)
            H -= B @ B.T
            own += (local.curvature[:, None, some] * A[:, some]) @ A[:, some].T
        np.einsum("kikj->kij", H.reshape(K, d, K, d))[:] = own
        return H

    def bend(self, local: Local, change: Matrix) -> Matrix:
        assert local.probabilities is not None
        h = local.probabilities
        response = change - np.einsum("km,km->m", h, change)
        response *= h
        return response if self.weights is None else response * self.weights

    def intercepts(self) -> Vector:
        logs = self._log_counts()
        return logs - logs.mean()

    def margins(self, Z: Matrix) -> Matrix:
        return Z.take(self.own) - Z

    def take(self, rows: slice | Indices) -> Self:
        return type(self)(self.y[rows], self._weights_of(rows), self.classes)
