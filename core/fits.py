"""The four models, fitted to their optimum.

X is (m, n) with no column of ones, and `lam` is one number or one for each of the n weights.
Every fit takes the keywords of `Options`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Labels, Matrix, Stop, Vector
from .checkpoints import at_checkpoints
from .checks import (
    as_binary,
    as_column,
    as_features,
    as_labels,
    as_numbers,
    as_penalties,
    as_weights,
    require_every_class,
)
from .engine import CrossEntropy, LogLoss, Loss, Solution, SquaredError, solve
from .hypothesis import sigmoid, softmax
from .losses import cross_entropy, log_loss, one_hot, squared_error
from .messages import InputError, _


class Options(TypedDict, total=False):
    weights: ArrayLike | None  # one for each row; multiplies its loss
    l1: bool  # penalise (λ/m) Σ |θⱼ| in place of (λ/2m) Σ θⱼ²
    start: ArrayLike | None  # a θ near the answer, used only if the answer is unique
    on_step: Callable[[], object] | None  # called often, also within a step; raise in it to cancel


@dataclass(frozen=True)
class _Fitted:
    theta: Vector  # (n + 1,) or (K, n + 1), the intercept first, in X's own units
    costs: Vector  # J at the start and after each step
    stop: Stop

    @property
    def steps(self) -> int:
        return len(self.costs) - 1

    def scores(self, X: ArrayLike) -> Vector:
        """z = θᵀx for each row: (m,) or (m, K)."""
        table = as_features(X, self.theta.shape[-1] - 1)
        return table @ self.theta[..., 1:].T + self.theta[..., 0]


class _OneCost(_Fitted):
    @property
    def cost(self) -> float:
        """J at θ, with its penalty."""
        return float(self.costs[-1])


class LinearFit(_OneCost):
    def predict(self, X: ArrayLike) -> Vector:
        return self.scores(X)

    def loss(self, X: ArrayLike, y: ArrayLike) -> float:
        """Half the mean squared error on these rows, with no penalty."""
        z = self.scores(X)
        return float(squared_error(z, as_column(y, len(z))).mean())


class LogisticFit(_OneCost):
    def probabilities(self, X: ArrayLike) -> Vector:
        """h = g(θᵀx) = P(y = 1 | x)."""
        return sigmoid(self.scores(X))

    def predict(self, X: ArrayLike) -> Labels:
        return (self.scores(X) >= 0).astype(np.intp)

    def loss(self, X: ArrayLike, y: ArrayLike) -> float:
        """The mean log loss on these rows, with no penalty."""
        z = self.scores(X)
        return float(log_loss(z, as_binary(y, len(z))).mean())


class SoftmaxFit(_OneCost):
    def probabilities(self, X: ArrayLike) -> Matrix:
        return softmax(self.scores(X))

    def predict(self, X: ArrayLike) -> Labels:
        return self.scores(X).argmax(axis=1)

    def loss(self, X: ArrayLike, y: ArrayLike) -> float:
        """The mean cross-entropy on these rows, with no penalty."""
        Z = self.scores(X)
        return float(cross_entropy(Z, _known_labels(y, Z)).mean())


@dataclass(frozen=True)
class _Classifiers(_Fitted):
    """K logistic fits side by side. `costs` has a column for each."""

    stops: tuple[Stop, ...]

    @property
    def cost(self) -> Vector:
        return self.costs[-1]

    def probabilities(self, X: ArrayLike) -> Matrix:
        """Each classifier's own hₖ. A row need not add up to 1."""
        return sigmoid(self.scores(X))


class OneVsAllFit(_Classifiers):
    def predict(self, X: ArrayLike) -> Labels:
        # Scores still differ where two probabilities have both rounded to 1.
        return self.scores(X).argmax(axis=1)

    def loss(self, X: ArrayLike, y: ArrayLike) -> float:
        """The log loss on these rows, averaged over rows and classifiers."""
        Z = self.scores(X)
        return float(log_loss(Z, one_hot(_known_labels(y, Z), Z.shape[1])).mean())


class MultilabelFit(_Classifiers):
    def predict(self, X: ArrayLike, threshold: float = 0.5) -> Labels:
        """(m, K): 1 for every label with hₖ ≥ threshold."""
        return (self.probabilities(X) >= threshold).astype(np.intp)

    def loss(self, X: ArrayLike, y: ArrayLike) -> float:
        """The log loss on these rows, averaged over rows and labels."""
        return float(log_loss(self.scores(X), as_numbers(y, "Y")).mean())


Fit = LinearFit | LogisticFit | SoftmaxFit | OneVsAllFit | MultilabelFit


def fit_linear(
    X: ArrayLike, y: ArrayLike, lam: ArrayLike = 0.0, **options: Unpack[Options]
) -> LinearFit:
    """Minimise J = (1/2m) [Σ (θᵀx − y)² + λ Σ θⱼ²]."""
    table = as_features(X)
    loss = SquaredError(as_column(y, len(table)), as_weights(options.get("weights"), len(table)))
    theta, costs, stop = _solve(table, loss, lam, options)
    return LinearFit(theta[0], costs, stop)


def fit_logistic(
    X: ArrayLike, y: ArrayLike, lam: ArrayLike = 0.0, **options: Unpack[Options]
) -> LogisticFit:
    """Minimise the mean log loss + (λ/2m) Σ θⱼ², for y in {0, 1}."""
    table = as_features(X)
    labels = as_binary(y, len(table)).astype(np.intp)
    weights = as_weights(options.get("weights"), len(table))
    require_every_class(labels, weights)
    theta, costs, stop = _solve(table, LogLoss(labels, weights), lam, options)
    return LogisticFit(theta[0], costs, stop)


def fit_softmax(
    X: ArrayLike, y: ArrayLike, lam: ArrayLike = 0.0, **options: Unpack[Options]
) -> SoftmaxFit:
    """Minimise the mean cross-entropy + (λ/2m) Σ θₖⱼ², for y in 0..K-1."""
    table = as_features(X)
    labels, weights = as_labels(y, len(table)), as_weights(options.get("weights"), len(table))
    require_every_class(labels, weights)
    loss = CrossEntropy(labels, weights, int(labels.max()) + 1)
    return SoftmaxFit(*_solve(table, loss, lam, options))


def fit_one_vs_all(
    X: ArrayLike, y: ArrayLike, lam: ArrayLike = 0.0, **options: Unpack[Options]
) -> OneVsAllFit:
    """One logistic fit for each class in 0..K-1, against all the others."""
    table = as_features(X)
    labels = as_labels(y, len(table))
    require_every_class(labels, as_weights(options.get("weights"), len(table)))
    each = fit_multilabel(table, one_hot(labels, int(labels.max()) + 1), lam, **options)
    return OneVsAllFit(each.theta, each.costs, each.stop, each.stops)


def fit_multilabel(
    X: ArrayLike, Y: ArrayLike, lam: ArrayLike = 0.0, **options: Unpack[Options]
) -> MultilabelFit:
    """One logistic fit for each column of Y, which is (m, K) and holds 0 or 1."""
    table, labels = as_features(X), as_numbers(Y, "Y")
    if labels.ndim != 2 or labels.shape[1] == 0:
        raise InputError(_("Y needs a row per example and a column of 0 or 1 per label."))
    starts = _start(options, labels.shape[1], table.shape[1])
    fits = []
    for k, y in enumerate(labels.T):
        options["start"] = None if starts is None else starts[k]
        fits.append(fit_logistic(table, y, lam, **options))

    # A classifier that finishes early stays at its last cost.
    steps = np.arange(max(fit.steps for fit in fits) + 1)
    costs = np.column_stack([fit.costs[np.minimum(steps, fit.steps)] for fit in fits])
    stops = tuple(fit.stop for fit in fits)
    worst = max(stops, key=list(Stop).index)
    return MultilabelFit(np.array([fit.theta for fit in fits]), costs, worst, stops)


def balanced_weights(y: ArrayLike) -> Vector:
    """Row weights m / (K · the size of the row's class), so that every class counts alike."""
    _classes, which, counts = np.unique(np.asarray(y), return_inverse=True, return_counts=True)
    return len(which) / (len(counts) * counts[which])


def _solve(X: Matrix, loss: Loss, lam: ArrayLike, options: Options) -> Solution:
    if unknown := options.keys() - Options.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    n = X.shape[1]
    start = _start(options, loss.outputs, n)
    with at_checkpoints(options.get("on_step")):
        return solve(X, loss, as_penalties(lam, n), options.get("l1", False), start)


def _start(options: Options, rows: int, n: int) -> Matrix | None:
    if (given := options.get("start")) is None:
        return None
    start = np.atleast_2d(as_numbers(given, "start"))
    if start.shape != (rows, n + 1):
        raise InputError(_("The start does not have θ's shape. Give a θ of this model, or none."))
    return start


def _known_labels(y: ArrayLike, Z: Matrix) -> Labels:
    labels = as_labels(y, len(Z))
    if labels.max() >= Z.shape[1]:
        raise InputError(_("These rows have a class that the fit never saw. Train on it too."))
    return labels
