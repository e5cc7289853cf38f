"""Cells as text, whichever kind of file they came from."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import reduce

from core.checkpoints import checkpoint
from core.messages import InputError, _

from .arrow import Cells, pc

# Told the most bytes that reading will take, before it takes them. It may raise to refuse.
Claim = Callable[[int], object]

PADDING = " \t\n\r\0\u00a0\u2009\u202f\u3000\u200b\ufeff"
# What word processors and web pages make of typed text, and the way back.
TYPESETTING = (
    ("^[“„‘]([^“”„‘’]*)[”“’]$", r"\1"),
    ("[\u00a0\u202f]", " "),
    ("[‘’]", "'"),
    ("[“”„]", '"'),
)


@dataclass(frozen=True)
class Grid:
    """Trimmed columns of equal length, and where they came from.

    `misfits` maps each leading row that had another number of cells than the table to its line
    and that number. Such a row is harmless only if it turns out to be a title.
    """

    columns: list[Cells]
    misfits: dict[int, tuple[int, int]] = field(default_factory=dict)
    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None


def tidy(columns: list[Cells]) -> list[Cells]:
    """Make every cell plain and trimmed, and drop the rows that are then empty."""
    columns = [_plain(pc.utf8_trim(column, PADDING)) for column in columns]
    filled = reduce(pc.or_, (pc.not_equal(column, "") for column in columns))
    return [column.filter(filled) for column in columns] if filled.false_count else columns


def _plain(cells: Cells) -> Cells:
    checkpoint()
    if not pc.string_is_ascii(cells).false_count:
        return cells
    if not pc.match_substring_regex(cells, "[\u00a0\u202f‘’“”„]").true_count:
        return cells
    for pattern, plain in TYPESETTING:
        checkpoint()
        cells = pc.replace_substring_regex(cells, pattern, plain)
    return pc.utf8_trim(cells, PADDING)


def no_rows() -> InputError:
    return InputError(
        _("The file has no rows of data. Choose a table with one row for each example.")
    )


def ragged(line: int, found: int, expected: int) -> InputError:
    return InputError(
        _(
            "Line {line} has {found} cells, but the table has {expected} columns. Complete or "
            "delete the line, and put quotes round any value that contains the separator.",
            line=line,
            found=found,
            expected=expected,
        )
    )
