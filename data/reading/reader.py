"""The one reader of learners' tables. docs/data.md states its rules."""

import pandas as pd

from core.messages import InputError, _

from .. import limits
from .arrow import pa
from .delimited import read_text
from .grid import Claim, Grid, no_rows
from .layout import lay_out
from .values import convert
from .workbook import read_workbook, unreadable

ZIP = b"PK\x03\x04"
# Both the XLS format and a workbook with a password start like this.
COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


def read_table(
    content: bytes,
    name: str,
    header: bool | None = None,
    sheet: str | None = None,
    claim: Claim = lambda _size: None,
) -> pd.DataFrame:
    """A text table or a workbook, with numbers as numbers and gaps as NaN.

    `header` says whether the first row names the columns; None guesses. `sheet` picks one sheet
    of a workbook. The frame's `attrs` record what was understood. A file that cannot be read
    safely raises InputError. `claim` is told the bytes that reading will take, before it starts.
    """
    try:
        return _typed(_grid(content, name, sheet, claim), header)
    finally:
        # Arrow would hold on to the memory of the cells, for the next table.
        pa.default_memory_pool().release_unused()


def _typed(grid: Grid, header: bool | None) -> pd.DataFrame:
    layout = lay_out(grid, header)
    limits.check_shape(max(map(len, layout.columns.values())), len(layout.columns))
    columns, decimal, units = convert(layout.columns, grid.separator)
    frame = pd.DataFrame(columns, copy=False)
    frame.attrs = {
        "header": layout.header,
        "row_names": layout.row_names,
        "skipped": layout.skipped,
        "separator": grid.separator,
        "decimal": decimal,
        "encoding": grid.encoding,
        "sheet": grid.sheet,
        "units": units,
    }
    return frame


def _grid(content: bytes, name: str, sheet: str | None, claim: Claim) -> Grid:
    if len(content) > limits.MAX_BYTES:
        raise InputError(
            _(
                "The file is larger than {limit} MB. Keep fewer rows or columns.",
                limit=limits.MAX_BYTES // limits.MEGABYTE,
            )
        )
    if not content:
        raise no_rows()
    if content.startswith(ZIP):
        return read_workbook(content, sheet, claim)
    if content.startswith(COMPOUND_FILE) or name.lower().endswith(".xlsx"):
        raise unreadable()
    return read_text(content, claim)
