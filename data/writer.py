"""Tables as CSV files that are safe to open in a spreadsheet."""

import codecs
from collections.abc import Sequence
from io import BytesIO

from numpy.typing import ArrayLike

from .arrow import Cells, matches, pa, pa_csv, pc

# A spreadsheet runs a cell that starts like this as a formula, even in quotes.
FORMULA = r"^\s*[=+\-@＝＋－＠]|^[\t\r]"
SIGNED_NUMBER = r"[+-]\d+(?:\.\d+)?"


def write_table(columns: Sequence[tuple[str, ArrayLike]]) -> bytes:
    """Named columns as UTF-8, with the byte-order mark that Excel needs to recognise it."""
    names = _defused(pa.array([name for name, _values in columns])).to_pylist()
    arrays = [_defused(pa.array(values, from_pandas=True)) for _name, values in columns]
    file = BytesIO()
    pa_csv.write_csv(pa.table(arrays, names=names), file)
    return codecs.BOM_UTF8 + file.getvalue()


def _defused(cells: Cells) -> Cells:
    """An apostrophe before a would-be formula makes it text."""
    if not (pa.types.is_string(cells.type) or pa.types.is_large_string(cells.type)):
        return cells
    risky = pc.and_not(pc.match_substring_regex(cells, FORMULA), matches(cells, SIGNED_NUMBER))
    return pc.if_else(risky, pc.utf8_replace_slice(cells, 0, 0, "'"), cells)
