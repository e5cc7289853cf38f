"""Turn what a caller passes into arrays that the maths can trust, or say what is wrong."""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Labels, Matrix, Vector
from .messages import InputError, _


def as_numbers(values: ArrayLike, name: str) -> Vector:
    try:
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise InputError(
            _("{name} is not a table of numbers. Encode text, and fill short rows.", name=name)
        ) from error
    # One fast pass finds NaN, infinity and numbers whose squares overflow.
    flat = array.ravel(order="K")
    if np.isfinite(np.vdot(flat, flat)):
        return array
    if np.isfinite(array).all():
        raise InputError(
            _("{name} has numbers too large to square. Rescale, or lower the degree.", name=name)
        )
    raise InputError(_("{name} has missing or infinite values. Remove or replace them.", name=name))


def as_features(X: ArrayLike, columns: int | None = None) -> Matrix:
    table = as_numbers(X, "X")
    if table.ndim != 2:
        raise InputError(
            _("X needs a row per example and a column per feature. For one feature use X[:, None].")
        )
    if columns is not None and table.shape[1] != columns:
        raise InputError(
            _(
                "X has {got} columns, but the fit used {want}. Give the same features.",
                got=table.shape[1],
                want=columns,
            )
        )
    return table


def as_column(values: ArrayLike, m: int, name: str = "y") -> Vector:
    column = as_numbers(values, name)
    if column.shape != (m,):
        raise InputError(
            _("X has {m} rows. Give {name} as a flat list of as many values.", m=m, name=name)
        )
    if m == 0:
        raise InputError(_("There are no examples to learn from. Add points, or reset the data."))
    return column


def as_binary(y: ArrayLike, m: int) -> Vector:
    column = as_column(y, m)
    if (column * (1 - column)).any():
        raise InputError(
            _("Labels must be 0 or 1. Recode them, or use softmax or one-vs-all for more classes.")
        )
    return column


def as_labels(y: ArrayLike, m: int) -> Labels:
    column = as_column(y, m)
    if column.min() < 0 or column.max() > 2**20 or (column != np.floor(column)).any():
        raise InputError(_("Labels must be whole numbers. Number the classes 0, 1, 2 and so on."))
    return column.astype(np.intp)


def as_weights(weights: ArrayLike | None, m: int) -> Vector | None:
    if weights is None:
        return None
    column = as_column(weights, m, "weights")
    if column.min() < 0 or column.max() == 0:
        raise InputError(_("Row weights are negative or all zero. Give positive weights."))
    return column


def as_penalties(lam: ArrayLike, n: int) -> Vector:
    """One λ for each of n weights."""
    strengths = as_numbers(lam, "λ")
    if strengths.shape not in ((), (n,)):
        raise InputError(_("Give λ as one number, or one for each of the {n} weights.", n=n))
    if (strengths < 0).any():
        raise InputError(_("A negative λ would reward large weights. Use 0 or more."))
    return np.full(n, strengths)


def require_every_class(y: Labels, weights: Vector | None) -> None:
    counts = np.bincount(y, weights)
    if np.count_nonzero(counts) < 2:
        raise InputError(
            _(
                "The training set has fewer than two classes, so there is no boundary "
                "to learn. Add points of each class, or reset the data."
            )
        )
    if not counts.all():
        raise InputError(
            _(
                "Class {k} has no examples. Add some, or number the classes without gaps.",
                k=int(counts.argmin()),
            )
        )
