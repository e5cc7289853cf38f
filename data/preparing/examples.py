"""From a table and a choice of columns to a model's X and y."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from core.checkpoints import checkpoint
from core.messages import InputError, _

from .. import limits
from ..reading.values import Key
from .columns import is_numeric, stray_word


@dataclass(frozen=True)
class Dropped:
    """Rows left out because of one column. Each row counts once, under its first fault."""

    column: Key
    gaps: int
    infinities: int


@dataclass(frozen=True, eq=False)
class Examples:
    """X is (m, n); y is (m,), an index into `classes`, or a number where there are none.

    For each column of X, `names` has a title, `sources` the table's column, and `levels` the
    value that it indicates, or None for a number. `rows` are the kept rows' positions.
    """

    X: NDArray[np.float64]
    y: NDArray[Any]
    names: tuple[str, ...]
    sources: tuple[Key, ...]
    levels: tuple[str | None, ...]
    classes: tuple[str, ...]
    positive: tuple[str, ...]
    rows: NDArray[np.intp]
    dropped: tuple[Dropped, ...]


@dataclass(frozen=True, eq=False)
class Plan:
    """`Examples` without X, which may be far larger. `widths` counts each feature's columns."""

    y: NDArray[Any]
    widths: dict[Key, int]
    classes: tuple[str, ...]
    positive: tuple[str, ...]
    rows: NDArray[np.intp]
    dropped: tuple[Dropped, ...]

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), sum(self.widths.values())


def prepare(
    frame: pd.DataFrame,
    features: Sequence[Key],
    label: Key,
    positive: object = None,
    numeric_target: bool = False,
) -> Examples:
    """Keep the rows that are complete in the chosen columns, and encode them.

    `positive` is a class or a collection of classes. With it, y is 1 for those and 0 for the
    rest, and `classes` names these two sides.
    """
    return encode(frame, plan_examples(frame, features, label, positive, numeric_target))


def plan_examples(
    frame: pd.DataFrame,
    features: Sequence[Key],
    label: Key,
    positive: object = None,
    numeric_target: bool = False,
) -> Plan:
    """The first half of `prepare`: every check, and the size that X will have."""
    features = list(dict.fromkeys(features))
    _check_choice(frame, features, label, numeric_target)
    rows, dropped = _complete_rows(frame, [*features, label])
    target = frame[label].iloc[rows]
    y: NDArray[Any]
    classes: tuple[str, ...] = ()
    chosen: tuple[str, ...] = ()
    if numeric_target:
        y = target.to_numpy(dtype=np.float64)
    else:
        y, classes = _classes(target, label)
        if positive is not None:
            y, classes, chosen = _two_sides(y, classes, positive, label)

    widths = {name: _width(frame[name], rows) for name in features}
    _check_width(widths, len(rows))
    return Plan(y, widths, classes, chosen, rows, dropped)


def encode(frame: pd.DataFrame, plan: Plan) -> Examples:
    """The second half of `prepare`, which makes X."""
    X = np.zeros(plan.shape, order="F")
    meanings: list[tuple[Key, str | None]] = []
    for name in plan.widths:
        checkpoint()
        values, first = frame[name].iloc[plan.rows], len(meanings)
        if is_numeric(values):
            X[:, first] = values.to_numpy(dtype=np.float64)
            meanings.append((name, None))
        else:
            # The intercept stands for the first level; a column for it would repeat the others.
            codes, levels = _encode(values)
            later = np.flatnonzero(codes)
            X[later, first + codes[later] - 1] = 1
            meanings.extend((name, level) for level in levels[1:])
    return Examples(
        X=X,
        y=plan.y,
        names=tuple(f"{name}" if level is None else f"{name}={level}" for name, level in meanings),
        sources=tuple(name for name, _level in meanings),
        levels=tuple(level for _name, level in meanings),
        classes=plan.classes,
        positive=plan.positive,
        rows=plan.rows,
        dropped=plan.dropped,
    )


def class_names(frame: pd.DataFrame, label: Key) -> tuple[str, ...]:
    """The label's classes in sorted order, for choosing the positive ones."""
    return _classes(frame[label].iloc[_complete_rows(frame, [label])[0]], label)[1]


def _check_choice(frame: pd.DataFrame, features: list[Key], label: Key, numeric: bool) -> None:
    for name in (*features, label):
        checkpoint()
        if name not in frame.columns:
            raise InputError(
                _("The table has no column “{column}”. Choose one of its columns.", column=name)
            )
        if (word := stray_word(frame[name])) and (name != label or numeric):
            raise InputError(
                _(
                    "Column “{column}” holds numbers, but also “{value}”. Correct or empty that "
                    "cell, or leave the column out.",
                    column=name,
                    value=word[:40],
                )
            )
    if not features:
        raise InputError(_("There is no feature to learn from. Choose at least one column."))
    if label in features:
        raise InputError(
            _(
                "“{column}” is the label, so it cannot also be a feature. Remove it from the "
                "features.",
                column=label,
            )
        )
    if numeric and not is_numeric(frame[label]):
        raise InputError(
            _(
                "Linear regression predicts a number, but “{column}” holds text. Choose a "
                "numeric label, or another model.",
                column=label,
            )
        )


def _complete_rows(
    frame: pd.DataFrame, names: list[Key]
) -> tuple[NDArray[np.intp], tuple[Dropped, ...]]:
    keep = np.ones(len(frame), dtype=bool)
    dropped = []
    for name in names:
        checkpoint()
        values = frame[name]
        gaps = keep & values.isna().to_numpy()
        infinities = keep & (np.isinf(values.to_numpy()) if is_numeric(values) else False)
        if gaps.any() or infinities.any():
            dropped.append(Dropped(name, int(gaps.sum()), int(infinities.sum())))
            keep &= ~(gaps | infinities)
    if not keep.any():
        worst = max(dropped, key=lambda fault: fault.gaps + fault.infinities)
        raise InputError(
            _(
                "No row has a value in every chosen column. Leave out “{column}”, or fill in "
                "its gaps.",
                column=worst.column,
            )
        )
    return np.flatnonzero(keep), tuple(dropped)


def _name(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _encode(values: "pd.Series[Any]") -> tuple[NDArray[np.intp], tuple[str, ...]]:
    """Each value's place among the sorted distinct values, and their names."""
    codes, distinct = pd.factorize(values)
    found = distinct.tolist()
    # Capitals must not change the order, or "Yes" and "no" would swap sides.
    keys = found if is_numeric(values) else [str(value).casefold() for value in found]
    order = sorted(range(len(found)), key=keys.__getitem__)
    return np.argsort(order)[codes], tuple(_name(found[i]) for i in order)


def _classes(values: "pd.Series[Any]", label: Key) -> tuple[NDArray[np.intp], tuple[str, ...]]:
    count = values.nunique()
    if count > limits.MAX_CLASSES:
        raise InputError(
            _(
                "“{column}” has {count:,} different values, and a label may have at most {limit} "
                "classes. Choose another label, or linear regression if it is a quantity.",
                column=label,
                count=count,
                limit=limits.MAX_CLASSES,
            )
        )
    y, classes = _encode(values)
    if count < 2:
        raise InputError(
            _(
                "Every usable row has “{value}” in “{column}”, so there is no boundary to learn. "
                "Choose another label, or add rows of a second class.",
                value=classes[0],
                column=label,
            )
        )
    return y, classes


def _two_sides(
    y: NDArray[np.intp], classes: tuple[str, ...], positive: object, label: Key
) -> tuple[NDArray[np.intp], tuple[str, ...], tuple[str, ...]]:
    several = isinstance(positive, Collection) and not isinstance(positive, str)
    given: Any = positive if several else [positive]
    wanted = {_name(value).casefold() for value in given}
    is_positive = np.array([name.casefold() in wanted for name in classes])
    if is_positive.all() or not is_positive.any():
        raise InputError(
            _(
                "Choose as positive some, but not all, of the classes of “{column}”: {classes}.",
                column=label,
                classes=classes,
            )
        )
    ones = tuple(name for name in classes if name.casefold() in wanted)
    zeros = tuple(name for name in classes if name not in ones)
    return is_positive[y].astype(np.intp), (" / ".join(zeros), " / ".join(ones)), ones


def _width(values: "pd.Series[Any]", rows: NDArray[np.intp]) -> int:
    checkpoint()
    return 1 if is_numeric(values) else values.iloc[rows].nunique() - 1


def _check_width(widths: dict[Key, int], m: int) -> None:
    n = sum(widths.values())
    if not n:
        raise InputError(
            _("The chosen features are the same in every row. Choose a column that varies.")
        )
    if n > (limit := min(limits.MAX_COLUMNS, limits.MAX_CELLS // m)):
        raise InputError(
            _(
                "These features make {count:,} columns, as text needs one for each value, and "
                "{limit} is the most for this table. Leave out “{column}”.",
                count=n,
                limit=limit,
                column=max(widths, key=widths.__getitem__),
            )
        )
