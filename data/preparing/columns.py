"""What each column of a table is, and which to try first as label and features."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from core.checkpoints import checkpoint

from ..limits import MAX_CLASSES
from ..reading.arrow import matches, pa, pc, without
from ..reading.values import NUMBER, NUMBER_GAPS, Key

Kind = Literal["number", "text", "id", "constant"]

ID_NAME = re.compile(r"(?:^|[\W_])(?i:uu)?(?i:id)$|[a-z]I[dD]$|^(?i:id)[\W_]|[编序学工账]号|編號")
# These name an id only where no value repeats: "number" can also be a count.
SERIAL_NAME = re.compile(
    r"(?:^|[\W_])(?:no|nr|num|number|index|idx|key|code)\.?$|^(?:#|row\w*|obs|unnamed.*)$"
    r"|(?:user|passenger|customer|patient|student|subject|sample)(?:id)?$",
    re.IGNORECASE,
)
LABEL_NAME = re.compile(
    r"(?:^|[\W_])(?:label|target|outcome|species|diagnosis|survived|result|digit)$|^(?:y|class)$"
    r"|标签|类别|分类|结果|是否",
    re.IGNORECASE,
)
SPLIT_NAMES = {"train", "split", "fold"}
POSITIVE = (
    *("1", "yes", "y", "true", "t", "是", "+", "positive", "pos", "pass", "passed", "success"),
    *("malignant", "spam", "survived", "admitted", "good", "好", "好瓜", "有", "阳性", "恶性"),
    *("通过", "及格", "合格", "录取"),
)
NEGATION = re.compile(r"^(?:no\b|non|not|un|neg|fail|[不非未无否没])", re.IGNORECASE)


@dataclass(frozen=True)
class Column:
    """`stray` is a word that keeps a column of measurements from being read as numbers."""

    name: Key
    kind: Kind
    numeric: bool
    gaps: int
    distinct: int
    stray: str | None = None


@dataclass(frozen=True)
class Guess:
    """`numeric_target` is true where the label is a quantity, not a class."""

    label: Key
    features: tuple[Key, ...]
    numeric_target: bool


def describe(frame: pd.DataFrame) -> tuple[Column, ...]:
    columns = []
    for position, name in enumerate(frame.columns.tolist()):
        checkpoint()
        values = frame[name].dropna()
        numeric, distinct = is_numeric(values), values.nunique()
        kind: Kind = "number" if numeric else "text"
        if distinct < 2:
            kind = "constant"
        elif _is_id(name, values, distinct) or (position == 0 and _counts_rows(frame)):
            kind = "id"
        gaps = len(frame) - len(values)
        columns.append(Column(name, kind, numeric, gaps, distinct, stray_word(values)))
    return tuple(columns)


def is_numeric(values: "pd.Series[Any]") -> bool:
    return pd.api.types.is_numeric_dtype(values)


def stray_word(values: "pd.Series[Any]") -> str | None:
    """The first word among many different numbers. 0, 1, 2, 3+ are levels, and have none."""
    if is_numeric(values):
        return None
    cells = without(pa.array(values, pa.string()), NUMBER_GAPS).drop_null()
    number = matches(cells, NUMBER)
    few_words = 0 < number.false_count <= max(1, len(cells) // 10)
    if few_words and pc.count_distinct(cells.filter(number)).as_py() >= min(6, len(cells) / 2):
        return cells.filter(pc.invert(number))[0].as_py()
    return None


def _is_id(name: Key, values: "pd.Series[Any]", distinct: int) -> bool:
    if is_numeric(values) and not _is_whole(values):
        return False
    unique = distinct == len(values)
    if ID_NAME.search(str(name)):
        # A "class_id" of a few values is a label.
        return distinct > min(MAX_CLASSES, len(values) / 2)
    return unique and SERIAL_NAME.search(str(name)) is not None


def _counts_rows(frame: pd.DataFrame) -> bool:
    """Whether the first column runs 1, 2, 3, … and the table has two features without it."""
    values = frame.iloc[:, 0]
    # In a short table, a named run such as "hours" is more likely a real feature.
    shortest = 30 if frame.attrs.get("header", True) else 5
    if frame.shape[1] <= 3 or len(values) < shortest or not is_numeric(values):
        return False
    return any(np.array_equal(values, np.arange(len(values)) + first) for first in (0, 1))


def _is_whole(values: "pd.Series[Any]") -> bool:
    numbers = values.dropna().to_numpy(dtype=np.float64)
    return bool(np.all(numbers == np.trunc(numbers)))


def guess(frame: pd.DataFrame, label: Key | None = None) -> Guess:
    """A first choice of label, unless one is given, and of features to go with it."""
    columns = describe(frame)
    m = len(frame)
    usable = [
        column
        for column in columns
        if column.kind in ("number", "text") and str(column.name).lower() not in SPLIT_NAMES
    ]
    classlike = [
        column
        for column in columns
        if column.kind != "id"
        and column.distinct <= min(MAX_CLASSES, max(2, m - 1))
        and (not column.numeric or column.distinct <= 2 or _is_whole(frame[column.name]))
    ]
    if label is None:
        label = _guess_label(columns, usable, classlike, m).name
    target = next(column for column in columns if column.name == label)

    others = [column for column in usable if column is not target and column.gaps <= m / 2]
    # A column with a stray word is offered too, so that the learner hears of the typo.
    features = [column for column in others if column.numeric or column.stray]
    if len(features) < 2:
        levels = min(MAX_CLASSES, max(2, m / 2))
        features = [c for c in others if c in features or c.distinct <= levels]
    # Marks from 0 to 20 are a quantity, though few enough to be classes.
    graded = target.distinct > 10 and not LABEL_NAME.search(str(label))
    numeric_target = target.numeric and (graded or target not in classlike)
    return Guess(label, tuple(column.name for column in features), numeric_target)


def _guess_label(
    columns: Sequence[Column], usable: list[Column], classlike: list[Column], m: int
) -> Column:
    last = next((column for column in reversed(columns) if column.distinct), columns[-1])
    if len(columns) == 3 and columns[0].numeric and columns[1].numeric and last.kind != "id":
        first_is_label = columns[0] in classlike and LABEL_NAME.search(str(columns[0].name))
        if last in classlike or not (first_is_label or columns[0].distinct == 2):
            return last
    named = [c for c in classlike if c.distinct and LABEL_NAME.search(str(c.name))]
    candidates = [column for column in classlike if column in usable]
    # Few values, each met often, are classes; marks from 0 to 20 are not.
    few = not last.numeric or last.distinct <= min(10, max(3, m / 10))
    at_the_end = [last] if last in candidates and few else []
    binary = [column for column in candidates if column.distinct == 2]
    words = [column for column in candidates if not column.numeric]
    numbers = [column for column in usable if column.numeric]
    return (named or at_the_end or binary or words or numbers or [last])[-1]


def guess_positive(classes: Sequence[str]) -> str:
    """The class that most likely means yes; failing that the last, so 2 of 1 and 2."""
    by_word = {name.casefold(): name for name in classes}
    for word in POSITIVE:
        if word in by_word and (word != "1" or "2" not in by_word or "0" in by_word):
            return by_word[word]
    return ([name for name in classes if not NEGATION.search(name)] or classes)[-1]
