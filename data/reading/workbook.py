"""From the bytes of an XLSX workbook to a grid of cells."""

import re
import zlib
from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from typing import IO
from zipfile import BadZipFile, ZipFile

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from core.checkpoints import checkpoint
from core.messages import InputError, _

from .. import limits
from .arrow import Cells, pa
from .grid import Claim, Grid, no_rows, tidy
from .values import looks_numeric

BATCH_CELLS = 20_000
HEAD_ROWS = 100
# A sheet with fewer examples is a summary or a note, if another sheet has this many.
TABLE_ROWS = 5
# A sheet may span this many cells however empty it is, and beyond that ten for each filled one.
FREE_CELLS = 2_000_000
# Above this size a sheet's own statement of its extent is believed, as counting takes too long.
LARGE_SHEET = 20 * limits.MEGABYTE

DIMENSION = re.compile(rb'dimension ref="\w+:([A-Z]+)(\d{1,9})"')
FILLED_CELL = re.compile(rb"""[<:]c\s(?:[^<>]*?\s)??r=["']([A-Za-z]+)(\d{1,12})["'][^<>]*(?<!/)>""")
CELL_WITHOUT_PLACE = re.compile(rb"[<:]c(?![^<>]*\sr=)(?:\s[^<>]*)?/?>")
ROW = re.compile(rb"""<(?:\w+:)?row\b(?:[^<>]*\sr=["'](\d{1,12}))?""")


def read_workbook(content: bytes, name: str | None, claim: Claim) -> Grid:
    """The named sheet, or else the one visible sheet that holds a table."""
    try:
        claim(_bytes_to_read(content))
        sheet = _choose_sheet(CalamineWorkbook.from_filelike(BytesIO(content)), name)
    except (BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, CalamineError):
        raise unreadable() from None
    if sheet is None or not sheet.height:
        raise no_rows()
    return Grid(tidy(_columns(sheet)), sheet=sheet.name)


def _choose_sheet(book: CalamineWorkbook, wanted: str | None) -> CalamineSheet | None:
    names = tuple(
        about.name
        for about in book.sheets_metadata
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible
    )
    if wanted is not None and wanted not in names:
        raise InputError(
            _("The workbook has no sheet “{sheet}”. It has: {sheets}.", sheet=wanted, sheets=names)
        )
    best, best_rank, tables = None, (0, 0), []
    for name in names if wanted is None else [wanted]:
        checkpoint()
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        examples = _count_examples(sheet)
        if examples >= TABLE_ROWS:
            tables.append(name)
        if (rank := (examples, sheet.height * sheet.width)) > best_rank:
            best, best_rank = sheet, rank
    if len(tables) > 1:
        raise InputError(
            _(
                "Several sheets of this workbook hold a table: {sheets}. Hide all but one and "
                "save it again, or copy the table that you want and paste it.",
                sheets=tuple(tables),
            )
        )
    return best


def _count_examples(sheet: CalamineSheet) -> int:
    """How many of the first rows hold a number or repeat categories, as notes do not."""
    rows = [[*map(_text, row)] for row in sheet.to_python(nrows=HEAD_ROWS)]
    rows = [row for row in rows if sum(map(bool, row)) > 1]
    columns = [[*filter(None, column)] for column in zip(*rows, strict=True) if any(column)]
    if 2 * sum(2 * len(set(column)) <= len(column) for column in columns) > len(columns):
        return len(rows)
    return sum(any(map(looks_numeric, row)) for row in rows)


def unreadable() -> InputError:
    return InputError(
        _(
            "This workbook cannot be opened: it is damaged, has a password or is not in XLSX "
            "format. Open it in a spreadsheet program and save it again as XLSX or CSV."
        )
    )


def _bytes_to_read(content: bytes) -> int:
    """The peak until the table is typed. Refuses a workbook that is past the limits."""
    with ZipFile(BytesIO(content)) as archive:
        archive.getinfo("xl/workbook.xml")  # other zipped formats would escape these checks
        unpacked = sum(part.file_size for part in archive.infolist())
        if unpacked > limits.MAX_UNPACKED_BYTES:
            raise InputError(
                _(
                    "This workbook unpacks to more than {limit} MB. Save only the rows and "
                    "columns that you need, as CSV.",
                    limit=limits.MAX_UNPACKED_BYTES // limits.MEGABYTE,
                )
            )
        areas, words = [], unpacked
        for part in archive.infolist():
            if part.filename.lower().startswith("xl/worksheets/"):
                with archive.open(part) as xml:
                    areas.append(_area(xml, part.file_size))
                words -= part.file_size
    # The best sheet so far is held while the next is read.
    size = len(content) + 80 * sum(sorted(areas)[-2:]) + unpacked // 2 + 4 * words
    limits.check_workbook_memory(len(content) + size)
    return size


def _area(xml: IO[bytes], size: int) -> int:
    """Calamine allocates the whole rectangle round a sheet's values, so measure it first."""
    rows = columns = filled = 0
    for chunk in _chunks(xml):
        if size > LARGE_SHEET and not filled and (stated := DIMENSION.search(chunk)):
            limits.check_extent(int(stated[2]), _column_number(stated[1]))
        if places := FILLED_CELL.findall(chunk):
            letters, numbers = zip(*places, strict=True)
            rows = max(rows, *map(int, set(numbers)))
            columns = max(columns, *map(_column_number, set(letters)))
            filled += len(places)
        if CELL_WITHOUT_PLACE.search(chunk):
            pieces = ROW.split(chunk)
            for number, row in zip(pieces[1::2], pieces[2::2], strict=True):
                count = len(CELL_WITHOUT_PLACE.findall(row))
                rows = max(rows, int(number)) if number else rows + 1
                columns, filled = max(columns, count), filled + count
        limits.check_extent(rows, columns)
    if rows * columns > min(max(FREE_CELLS, 10 * filled), limits.MAX_CELLS):
        raise InputError(
            _(
                "A sheet spreads over {rows:,} rows and {columns} columns, which is too large "
                "an area. Delete stray cells far from the table, or save the table as CSV.",
                rows=rows,
                columns=columns,
            )
        )
    return rows * columns


def _chunks(xml: IO[bytes]) -> Iterator[bytes]:
    """Pieces that end between rows, small enough for other threads to get their turn."""
    rest = b""
    while block := xml.read(limits.MEGABYTE // 4):
        checkpoint()
        text = rest + block
        cut = text.rfind(b"row>") + 4 if b"row>" in text else text.rfind(b">") + 1
        rest = text[cut:][-limits.MEGABYTE :]
        yield text[:cut]
    yield rest


def _column_number(letters: bytes) -> int:
    return sum((code - 64) * 26**i for i, code in enumerate(letters.upper()[::-1][:7]))


def _columns(sheet: CalamineSheet) -> list[Cells]:
    rows = sheet.iter_rows()
    batches = []
    while batch := list(islice(rows, BATCH_CELLS // sheet.width + 1)):
        checkpoint()
        batches.append([pa.array(map(_text, cells)) for cells in zip(*batch, strict=True)])
    return [pa.concat_arrays(pieces) for pieces in zip(*batches, strict=True)]


def _text(value: object) -> str:
    if not isinstance(value, float):
        return str(value)
    text = repr(value).removesuffix(".0")
    # With a fourth decimal, a stored 1.234 cannot pass for a thousand and more.
    return text + "0" if text[-4:-3] == "." and "e" not in text else text
