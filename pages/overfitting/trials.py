"""Each remedy, tried on twenty small training sets of real tumours."""

from dataclasses import dataclass
from functools import cache
from itertools import islice

import numpy as np

import core
import data
from board import progress, slow
from core import Labels, Matrix, Stop, Vector

TUMOURS = data.tumours()
DRAWS, TRAINING_ROWS = 20, 40
FEATURES = TUMOURS.X.shape[1]
DESCENT_STEPS, ALPHA = 50, 0.3


@dataclass(frozen=True)
class Prepared:
    """What one training set teaches about the features, before any fit."""

    scaler: core.Standardizer
    ranking: core.Indices
    pca: core.PCA

    def columns(self, X: Matrix, method: str, keep: int) -> Matrix:
        standard = self.scaler.transform(X)
        if method == "pca":
            return self.pca.transform(standard)[:, :keep]
        return standard[:, self.ranking[:keep]]


def prepare(X: Matrix, y: Labels) -> Prepared:
    """Give it the training rows only."""
    scaler = core.fit_standardizer(X)
    standard = scaler.transform(X)
    ranking = core.best_features(standard, y, FEATURES)
    return Prepared(scaler, ranking, core.fit_pca(standard, FEATURES))


@cache
def draws() -> list[tuple[core.Split, Prepared]]:
    holdout = 1 - TRAINING_ROWS / len(TUMOURS.y)
    splits = [core.split(TUMOURS.y, holdout, seed) for seed in range(DRAWS)]
    return [(rows, prepare(TUMOURS.X[rows.train], TUMOURS.y[rows.train])) for rows in splits]


@dataclass(frozen=True)
class Trial:
    errors: Vector  # the share of held-out rows misjudged, in each draw

    @property
    def mean(self) -> float:
        return float(self.errors.mean())

    @property
    def mean_points(self) -> float:
        """In percentage points, rounded as on the chart. So is the spread."""
        return round(100 * self.mean, 1)

    @property
    def spread_points(self) -> float:
        return round(100 * float(self.errors.std(ddof=1)), 1)


def _descend(X: Matrix, y: Labels) -> Vector:
    J = core.logistic_objective(core.with_ones(X), y)
    steps = core.gradient_descent(J, np.zeros(X.shape[1] + 1), ALPHA)
    return next(islice(steps, DESCENT_STEPS, None))


@slow(size=512)
def trial(method: str, keep: int, lam: float, early: bool) -> Trial:
    """`method` is "best" or "pca". With `early`, a fit with no minimum is a short descent."""
    errors = []
    for (train, held_out), prepared in draws():
        progress()
        X, y = prepared.columns(TUMOURS.X, method, keep), TUMOURS.y
        fit = core.fit_logistic(X[train], y[train], lam)
        endless = fit.stop is Stop.NO_MINIMUM
        theta = _descend(X[train], y[train]) if endless and early else fit.theta
        predicted = core.scores(theta, core.with_ones(X[held_out])) >= 0
        errors.append(1 - core.accuracy(y[held_out], predicted))
    return Trial(np.array(errors))
