"""How good the predictions are."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Indices, Labels, Matrix, Vector
from .losses import cross_entropy, log_loss, squared_error
from .messages import InputError, _


def as_paired(y: ArrayLike, predicted: ArrayLike) -> tuple[Vector, Vector]:
    truth, guess = np.asarray(y), np.asarray(predicted)
    if truth.shape != guess.shape:
        raise InputError(_("Labels and predictions differ in shape. Give one of each per row."))
    return truth, guess


def _share(hits: ArrayLike, if_empty: float) -> float:
    return float(np.mean(np.asarray(hits))) if np.size(hits) else if_empty


def accuracy(y: ArrayLike, predicted: ArrayLike) -> float:
    """The share of predictions that are right; 0 if there are none."""
    truth, guess = as_paired(y, predicted)
    return _share(truth == guess, 0.0)


def majority_share(y: ArrayLike) -> float:
    """The accuracy of always answering the commonest class."""
    counts = np.unique(np.asarray(y), return_counts=True)[1]
    return float(counts.max(initial=0) / max(counts.sum(), 1))


def confusion_matrix(y: ArrayLike, predicted: ArrayLike, K: int | None = None) -> Indices:
    """(K, K) counts: the row is the true class, the column the predicted one."""
    truth, guess = (labels.astype(np.intp) for labels in as_paired(y, predicted))
    size = max(K or 2, truth.max(initial=0) + 1, guess.max(initial=0) + 1)
    return np.bincount(truth * size + guess, minlength=size * size).reshape(size, size)


def precision(y: ArrayLike, predicted: ArrayLike, if_empty: float = 1.0) -> float:
    """Of the rows called 1, the share that are 1. With no alarm, no alarm is false."""
    truth, guess = as_paired(y, predicted)
    caught, alarms = np.sum((guess == 1) & (truth == 1)), np.sum(guess == 1)
    return float(caught / alarms) if alarms else if_empty


def recall(y: ArrayLike, predicted: ArrayLike, if_empty: float = 1.0) -> float:
    """Of the rows that are 1, the share called 1. With none to find, none is missed."""
    truth, guess = as_paired(y, predicted)
    caught, positives = np.sum((guess == 1) & (truth == 1)), np.sum(truth == 1)
    return float(caught / positives) if positives else if_empty


class Roc(NamedTuple):
    """From (0, 0) to (1, 1): the rates when every score ≥ the threshold is called 1."""

    false_positive_rate: Vector
    true_positive_rate: Vector
    thresholds: Vector  # falling; the first is infinite


def roc_curve(y: ArrayLike, scores: ArrayLike) -> Roc:
    truth, z = as_paired(y, scores)
    if not 0 < np.count_nonzero(truth == 1) < len(truth):
        raise InputError(_("A ROC curve needs rows of both classes. Add some, or hold out more."))
    order = np.argsort(z)[::-1]
    z, positive = z[order], truth[order] == 1
    # No threshold can part equal scores.
    last_of_ties = np.append(z[1:] != z[:-1], True)
    hits = np.append(0, np.cumsum(positive)[last_of_ties])
    alarms = np.append(0, np.cumsum(~positive)[last_of_ties])
    return Roc(alarms / alarms[-1], hits / hits[-1], np.append(np.inf, z[last_of_ties]))


def auc(y: ArrayLike, scores: ArrayLike) -> float:
    """The area under the ROC curve: the chance that a 1 scores above a 0."""
    alarms, hits, _thresholds = roc_curve(y, scores)
    return float(np.diff(alarms) @ (hits[1:] + hits[:-1]) / 2)


def bias_variance(H: Matrix, p: Vector) -> tuple[float, float, float]:
    """Bias², variance and noise, which add up to the expected (h − y)² on a new point.

    H: (fits, points), each fit's h
    p: (points,), the true P(y = 1)
    """
    average = H.mean(axis=0)
    bias_squared = np.mean((average - p) ** 2)
    variance = np.mean((H - average) ** 2)
    noise = np.mean(p * (1 - p))
    return float(bias_squared), float(variance), float(noise)


def mean_log_loss(z: Vector, y: Vector) -> float:
    return float(log_loss(z, y).mean())


def mean_squared_loss(z: Vector, y: Vector) -> float:
    """(1/2m) Σ (z − y)²: half the mean squared error, as in J."""
    return float(squared_error(z, y).mean())


def mean_cross_entropy(Z: Matrix, y: Labels) -> float:
    return float(cross_entropy(Z, y).mean())
