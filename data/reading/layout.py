"""Where the table lies in a grid: title, header, row names, data and totals."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import pairwise

from core.checkpoints import checkpoint
from core.messages import InputError, _

from ..limits import MAX_TITLE_ROWS
from .arrow import Cells, matches, pc
from .grid import Grid, no_rows, ragged
from .values import GAPS, NUMBER_GAPS, Key, looks_numeric

Row = list[str]

HEAD_ROWS = 200
TOTALS = {"total", "totals", "grand total", "sum", "average", "mean", "合计", "总计", "平均"}
YEARS = range(1900, 2100)
# Anything in brackets, or common units and their ratios. Bare letters such as x and t are names.
_UNIT = r"(?:[kcmµμn]?(?:m|g|s|mol|Pa|Hz)|[dm]?[lL]|mmHg|bpm|h|min|days|years|lb|°[CF]|[%℃$€£¥])"
UNIT = re.compile(
    rf"[(\[（].*[)\]）]|{_UNIT}[23²³]?(?:/{_UNIT}[23²³]?)?|厘米|毫米|千克|[米克秒岁元]"
)


@dataclass(frozen=True)
class Layout:
    columns: dict[Key, Cells]
    header: bool
    row_names: bool
    skipped: tuple[str, ...]


def lay_out(grid: Grid, header: bool | None) -> Layout:
    height = len(grid.columns[0])
    rows = _rows(grid.columns, 0, HEAD_ROWS)
    if not rows:
        raise no_rows()
    head = _Head(rows)
    guess = head.find_header()
    top = head.count_titles() if guess is None else guess
    header = guess is not None if header is None else header
    start = top + header
    while header and start < len(rows) - 1 and head.is_units(start):
        start += 1
    end = height - _ends_with_totals(grid.columns)
    if start >= end:
        raise no_rows()

    names = rows[top] if header else [""] * len(grid.columns)
    columns = [column[start:end] for column in grid.columns]
    for index, (line, count) in grid.misfits.items():
        if header and index == top and count == len(columns) - 1:
            if _is_empty(columns[-1]):
                continue
            if _are_row_names(columns[0]):  # R leaves their header cell out
                names = ["", *names[:-1]]
                continue
        if index == top and grid.separator == " " and not looks_numeric(rows[top][0]):
            raise _stray_words(line, count, len(columns))
        if index >= top:
            raise ragged(line, count, len(columns))

    kept = [(n, c) for n, c in zip(names, columns, strict=True) if n or not _is_empty(c)]
    row_names = header and len(kept) > 2 and not kept[0][0] and _are_row_names(kept[0][1])
    kept = kept[row_names:]
    keys: list[Key] = [*_distinct([n for n, _cells in kept])] if header else [*range(len(kept))]
    skipped = rows[:top] + rows[top + header : start] + _rows(grid.columns, end, height)
    return Layout(
        {key: cells for key, (_name, cells) in zip(keys, kept, strict=True)},
        header,
        row_names,
        tuple(" ".join(filter(None, row)) for row in skipped),
    )


def _stray_words(line: int, found: int, expected: int) -> InputError:
    return InputError(
        _(
            "Line {line} has {found} words, but the table has {expected} columns with spaces "
            "between them. If the line is a title, delete it. Otherwise give each column one word.",
            line=line,
            found=found,
            expected=expected,
        )
    )


def _rows(columns: list[Cells], start: int, end: int) -> list[Row]:
    return [list(row) for row in zip(*(c[start:end].to_pylist() for c in columns), strict=True)]


def _filled(row: Row) -> int:
    return sum(map(bool, row))


class _Head:
    """The first rows, judged against the columns beneath them."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        # The lower half is clear of titles.
        lower = list(zip(*rows[len(rows) // 2 :], strict=True))
        self.width = sum(any(column) for column in lower)
        self.numeric = []
        for column in lower:
            cells = [cell for cell in column[:30] if cell not in NUMBER_GAPS]
            self.numeric.append(bool(cells) and 2 * sum(map(looks_numeric, cells)) >= len(cells))

    def count_titles(self) -> int:
        """The leading comments and lone phrases."""
        for i, row in enumerate(self.rows[:MAX_TITLE_ROWS]):
            first = next(filter(None, row))
            lone = _filled(row) == 1 and not looks_numeric(first) and not self._recurs(i)
            comment = first.startswith("#") and first not in NUMBER_GAPS and not self._numbers(i)
            if not (lone or comment or first.startswith("sep=")):
                return i
        return 0

    def find_header(self) -> int | None:
        """Of the rows that could name the columns, the one with the most different names."""
        candidates: list[int] = []
        for i, row in enumerate(self.rows[:MAX_TITLE_ROWS]):
            if i - 1 in candidates and self._belongs_under_header(i):
                break
            if self._could_name(i):
                candidates.append(i)
            elif self._is_data(i) or (candidates and _filled(row) >= self.width):
                break
            if not any(self.numeric) and _filled(row) >= self.width:
                break
        return max(candidates, key=lambda i: (len(set(self.rows[i]) - {""}), i), default=None)

    def is_units(self, i: int) -> bool:
        """Words or dashes where the numbers should be, and nothing that belongs to an example."""
        row = self.rows[i]
        beside = any(cell for cell, n in zip(row, self.numeric, strict=True) if not n)
        enough = self._words(i) > 1 if beside else not GAPS.issuperset(row)
        return enough and not self._numbers(i) and not self._recurs(i)

    def _belongs_under_header(self, i: int) -> bool:
        """Units, or an example with a mistyped number, beneath a full row of names."""
        if _filled(self.rows[i - 1]) < self.width or self._numbers(i - 1):
            return False
        if self._numbers(i):
            return not self._counts_columns(i)
        return all(cell in NUMBER_GAPS or UNIT.fullmatch(cell) for cell in self.rows[i])

    def _could_name(self, i: int) -> bool:
        row = self.rows[i]
        if _filled(row) < max(2, self.width / 2):
            return False
        if not any(self.numeric):
            return not self._recurs(i) and not any(map(looks_numeric, row))
        words, numbers = self._words(i), self._numbers(i)
        if words and not numbers:
            return words > 1 or not self._recurs(i)
        return not self._recurs(i) and (words >= max(numbers, 1) or self._counts_columns(i))

    def _is_data(self, i: int) -> bool:
        # "Rows, 344" above a wide table is a detail of the export.
        return self._numbers(i) > 0 and _filled(self.rows[i]) >= min(3, self.width)

    def _counts_columns(self, i: int) -> bool:
        """Names such as 0, 1, 2, which pandas writes, or a run of years."""

        def run(row: Row) -> list[int]:
            cells = [cell for cell, numeric in zip(row, self.numeric, strict=True) if numeric]
            values = [int(c) for c in cells if c.isdecimal() and len(c) < 5]
            counts = len(values) == sum(map(looks_numeric, cells)) >= 3
            return values if counts and all(b == a + 1 for a, b in pairwise(values)) else []

        values = run(self.rows[i])
        starts_well = bool(values) and (values[0] == 0 or values[0] in YEARS)
        if not starts_well or len(self.rows) == i + 1:
            return False
        # A row like those beneath it is data, however neatly it counts.
        return any(
            numeric and all(row[j] != self.rows[i][j] for row in self.rows[i + 1 :])
            for j, numeric in enumerate(self.numeric)
        ) and not run(self.rows[i + 1])

    def _in_numeric_columns(self, i: int) -> list[str]:
        cells = zip(self.rows[i], self.numeric, strict=True)
        return [cell for cell, numeric in cells if numeric and cell not in NUMBER_GAPS]

    def _numbers(self, i: int) -> int:
        return sum(map(looks_numeric, self._in_numeric_columns(i)))

    def _words(self, i: int) -> int:
        return len(self._in_numeric_columns(i)) - self._numbers(i)

    def _recurs(self, i: int) -> bool:
        """Whether a word of this row is also a value lower in its column, as labels are."""
        checkpoint()
        return any(
            cell.casefold() == row[j].casefold()
            for j, cell in enumerate(self.rows[i])
            if cell and not self.numeric[j]
            for row in self.rows[i + 1 :]
            if row != self.rows[i] or not self._words(i)  # a repeated header proves nothing
        )


def _is_empty(cells: Cells) -> bool:
    return not pc.not_equal(cells, "").true_count


def _are_row_names(cells: Cells) -> bool:
    """All different, and either words or whole numbers that rise."""
    if pc.count_distinct(cells).as_py() < len(cells):
        return False
    if matches(cells, r"\d{1,15}").false_count:
        return not any(map(looks_numeric, cells[:HEAD_ROWS].to_pylist()))
    numbers = cells.cast("int64")
    return not pc.less(numbers[1:], numbers[:-1]).true_count


def _ends_with_totals(columns: list[Cells]) -> bool:
    for column in columns:
        if word := column[-1].as_py():
            named = word.casefold().rstrip(":：") in TOTALS
            return named and pc.equal(column, word).true_count == 1
    return False


def _distinct(names: Row) -> Row:
    """Name a blank by its position, and number the repeats."""
    names = [" ".join(unicodedata.normalize("NFC", name).split()) for name in names]
    result: Row = []
    for position, name in enumerate(names):
        candidate, copy = name or str(position), 1
        while candidate in result or (candidate != name and candidate in names):
            copy += 1
            candidate = f"{name or position} ({copy})"
        result.append(candidate)
    return result
