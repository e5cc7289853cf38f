"""Commas that lie inside cells, which make a table look comma-separated when it is not."""

import re
from itertools import takewhile, zip_longest

from core.messages import InputError, _

from .values import NUMBER, NUMBER_GAPS


def beside_commas(lines: list[str]) -> str | None:
    """The separator of a table such as `1,5;0`, or None if its commas may divide the columns.

    Both splits give rows of equal length, so only the numbers that they leave tell them apart.
    """
    # Quoted text, padding beside a comma and a line's trailing separators prove nothing.
    lines = [re.sub(r'"[^"]*"', "text", line).rstrip(";\t| ") for line in lines]
    lines = [re.sub(r"[ \t]*,[ \t]*", ",", line) for line in lines]
    if any("," in line for line in lines):
        return next((separator for separator in "\t;| " if _divides(separator, lines)), None)
    return None


def _divides(separator: str, lines: list[str]) -> bool:
    table = [*takewhile(lambda line: separator in line, reversed(lines))][::-1]
    above = lines[: len(lines) - len(table)]
    if len(table) < max(2, len(above)):
        return False
    rows = [line.split(separator) for line in table]
    # Under "id,tags,y", the semicolon of "1,2;3,0" is part of a cell.
    if above and 0 < above[-1].count(",") == table[0].count(",") and any(map(_is_number, rows[0])):
        return False
    columns = list(zip_longest(*rows[len(rows) // 2 :], fillvalue=""))
    words = [column for column in columns if not _holds_numbers(column)]
    if len(words) == len(columns):
        return False
    if separator != " ":
        return True

    # Spaces are common inside cells, so every comma must be part of a number.
    with_commas = [column for column in columns if "," in "".join(column)]
    if not with_commas or any(column in words for column in with_commas):
        return False
    if not words or len({line.count(",") for line in table}) > 1:
        return True
    if len({cell for row in rows[1:] for cell in row if not _is_number(cell)}) == 1:
        return False  # a unit, as in "1,5 kg"
    raise InputError(
        _(
            "In “{text}”, a comma could be a decimal mark or divide two columns. "
            "Put semicolons or tabs between the columns.",
            text=table[-1][:40],
        )
    )


def _is_number(cell: str) -> bool:
    return bool(re.fullmatch(NUMBER, cell.replace("−", "-").strip(" +$€£¥%")))


def _holds_numbers(column: tuple[str, ...]) -> bool:
    cells = [cell for cell in column if cell not in NUMBER_GAPS]
    return 2 * sum(map(_is_number, cells)) > len(cells)
