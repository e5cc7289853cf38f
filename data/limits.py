"""How much a learner's table may hold. One process serves every user, so each bound is firm."""

from core.messages import InputError, _

MEGABYTE = 2**20
MAX_BYTES = 50 * MEGABYTE
MAX_UNPACKED_BYTES = 500 * MEGABYTE
MAX_ROWS = 500_000
MAX_COLUMNS = 500
MAX_CLASSES = 20
# Rows × columns of a sheet or of X: as many one-digit cells as fit in the largest text file.
MAX_CELLS = 25_000_000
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


def check_extent(rows: int, columns: int) -> None:
    """The check before parsing, which leaves room for a title, a header and row names."""
    check_shape(rows - MAX_TITLE_ROWS, columns - 1)
