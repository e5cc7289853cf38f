"""Tables as CSV files that are safe to open in a spreadsheet."""

import codecs
from collections.abc import Iterable, Sequence
from io import BytesIO
from typing import IO

from numpy.typing import ArrayLike

from .reading.arrow import Cells, matches, pa, pa_csv, pc

Columns = Sequence[tuple[str, ArrayLike]]

# A spreadsheet runs a cell that starts like this as a formula, even in quotes.
FORMULA = r"^\s*[=+\-@＝＋－＠]|^[\t\r]"
SIGNED_NUMBER = r"[+-]\d+(?:\.\d+)?"


def write_table(columns: Columns) -> bytes:
    """Named columns as UTF-8, with the byte-order mark that Excel needs to recognise it."""
    file = BytesIO()
    write_parts([columns], file)
    return file.getvalue()


def write_parts(parts: Iterable[Columns], file: IO[bytes]) -> None:
    """`write_table` for a table that comes some rows at a time, so that it is never held whole."""
    file.write(codecs.BOM_UTF8)
    for index, columns in enumerate(parts):
        names = _defused(pa.array([name for name, _values in columns])).to_pylist()
        arrays = [_defused(pa.array(values, from_pandas=True)) for _name, values in columns]
        options = pa_csv.WriteOptions(include_header=not index)
        pa_csv.write_csv(pa.table(arrays, names=names), file, options)


def _defused(cells: Cells) -> Cells:
    """An apostrophe before a would-be formula makes it text."""
    if not (pa.types.is_string(cells.type) or pa.types.is_large_string(cells.type)):
        return cells
    risky = pc.and_not(pc.match_substring_regex(cells, FORMULA), matches(cells, SIGNED_NUMBER))
    return pc.if_else(risky, pc.utf8_replace_slice(cells, 0, 0, "'"), cells)
