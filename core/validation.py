"""Judging a model on rows that it was not trained on."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar, Unpack

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Indices, Matrix
from .checks import as_features, as_weights
from .features import fit_standardizer
from .fits import Fit, Options
from .messages import InputError, _

AnyFit = TypeVar("AnyFit", bound=Fit)


class Split(NamedTuple):
    train: Indices
    held_out: Indices


def _shuffled_groups(y: ArrayLike, seed: int, stratify: bool) -> list[Indices]:
    """The row numbers of each class, in random order."""
    labels = np.asarray(y)
    rows = np.random.default_rng(seed).permutation(len(labels))
    if not stratify or len(rows) == 0:
        return [rows]
    return [rows[labels[rows] == label] for label in np.unique(labels)]


def split(y: ArrayLike, holdout: float, seed: int = 0, *, stratify: bool = True) -> Split:
    """Hold out a share of each class, but never its last row. For a numeric y, don't stratify."""
    if not 0 <= holdout < 1:
        raise InputError(_("The held-out share must be at least 0 and below 1. Try 0.25."))
    held = np.zeros(len(np.asarray(y)), dtype=bool)
    seen = taken = 0
    for rows in _shuffled_groups(y, seed, stratify):
        # Rounding the running total keeps the overall share right.
        seen += len(rows)
        count = max(0, min(round(holdout * seen) - taken, len(rows) - 1))
        held[rows[:count]] = True
        taken += count
    return Split(np.flatnonzero(~held), np.flatnonzero(held))


def folds(y: ArrayLike, k: int = 5, seed: int = 0, *, stratify: bool = True) -> list[Split]:
    """Up to k splits that hold out each row once. A class of one row always stays in training."""
    groups = [rows for rows in _shuffled_groups(y, seed, stratify) if len(rows) > 1]
    if k < 2 or not groups:
        raise InputError(
            _("Cross-validation needs two folds or more, and a class with two rows. Add more.")
        )
    dealt = np.concatenate(groups)
    fold = np.full(len(np.asarray(y)), -1)
    fold[dealt] = np.arange(len(dealt)) % k
    return [
        Split(np.flatnonzero(fold != i), np.flatnonzero(fold == i))
        for i in range(min(k, len(dealt)))
    ]


def lambda_path(
    fit: Callable[..., AnyFit],
    X: ArrayLike,
    y: ArrayLike,
    lams: ArrayLike,
    **options: Unpack[Options],
) -> list[AnyFit]:
    """A fit for each λ, in the order given. From the largest λ down, each starts at the last."""
    strengths = np.asarray(lams, dtype=float)
    fits: dict[int, AnyFit] = {}
    for i in np.argsort(-strengths).tolist():
        fits[i] = fit(X, y, strengths[i], **options)
        options["start"] = fits[i].theta
    return [fits[i] for i in range(len(fits))]


def cross_validate(
    fit: Callable[..., Fit],
    X: ArrayLike,
    y: ArrayLike,
    lams: ArrayLike,
    splits: Sequence[Split],
    *,
    standardize: bool = False,
    **options: Unpack[Options],
) -> Matrix:
    """(splits, λs): the mean held-out loss, with no penalty, of each λ on each split."""
    table, targets = as_features(X), np.asarray(y)
    weights = as_weights(options.get("weights"), len(table))
    losses = []
    for train, held_out in splits:
        seen, unseen = table[train], table[held_out]
        if standardize:
            scaler = fit_standardizer(seen)
            seen, unseen = scaler.transform(seen), scaler.transform(unseen)
        options["weights"] = None if weights is None else weights[train]
        path = lambda_path(fit, seen, targets[train], lams, **options)
        losses.append([each.loss(unseen, targets[held_out]) for each in path])
    return np.array(losses)
