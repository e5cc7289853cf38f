"""How much a learner's table may hold. One process serves every user, so each bound is firm."""

from core.messages import InputError, _

MEGABYTE = 2**20
MAX_BYTES = 50 * MEGABYTE
MAX_UNPACKED_BYTES = 200 * MEGABYTE
MAX_ROWS = 500_000
MAX_COLUMNS = 500
MAX_CLASSES = 20
# Rows × columns of a table or of X.
MAX_CELLS = 20_000_000
# Bytes that a file, its table and the work on it may take together.
MAX_MEMORY = 800_000_000
# The header is looked for this far down.
MAX_TITLE_ROWS = 30


def check_shape(rows: int = 0, columns: int = 0) -> None:
    if rows > MAX_ROWS:
        raise InputError(
            _("The table has more than {limit:,} rows. Use a sample of them.", limit=MAX_ROWS)
        )
    if columns > MAX_COLUMNS:
        raise InputError(
            _(
                "The table has more than {limit} columns. Delete those that you do not need.",
                limit=MAX_COLUMNS,
            )
        )


def check_cells(rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS:
        raise InputError(
            _(
                "The table has more than {limit:,} cells. Keep fewer rows or columns.",
                limit=MAX_CELLS,
            )
        )


def check_extent(rows: int, columns: int) -> None:
    """The check before parsing, which leaves room for a title, a header and row names."""
    check_shape(rows - MAX_TITLE_ROWS, columns - 1)


def check_workbook_memory(size: int) -> None:
    if size > MAX_MEMORY:
        raise InputError(
            _(
                "Reading this workbook would take about {size:,} MB of memory, and the limit is "
                "{limit} MB. Save the table as CSV, which takes less.",
                size=-(-size // 10**6),
                limit=MAX_MEMORY // 10**6,
            )
        )
