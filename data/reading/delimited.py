"""From the bytes of a text file to a grid of cells."""

import csv
import re
from collections import Counter
from typing import Any

import chardet
import clevercsv
import numpy as np

from core.arrays import blocks
from core.checkpoints import checkpoint
from core.messages import InputError, _

from .. import limits
from .arrow import Cells, pa, pa_csv, pc
from .grid import PADDING, Claim, Grid, no_rows, ragged, tidy
from .separators import beside_commas

SEPARATORS = ",;\t| "
# What spreadsheets and editors write. Rarer encodings would win by chance on a short file.
ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5", "cp932", "cp949", "cp1250", "cp1251", "cp1252"),
)
ENCODING_SAMPLE_BYTES = 2**17
HEAD_LINES = 100
HEAD_LINE_LENGTH = 100_000
SAMPLE_LENGTH = 12_000
# A spreadsheet can save all its 1,048,576 rows, though most are empty.
MAX_LINES = 2**20 + 1


def read_text(content: bytes, claim: Claim) -> Grid:
    claim(_bytes_to_read(content))
    text, encoding = _decode(content)
    checkpoint()
    lines, line_numbers = _filled_lines(text)
    lines = _untypeset(lines, text)
    del text
    checkpoint()
    separator, quote, escape = _dialect(_head(lines))
    lines = _unpad(lines, separator, quote)

    records = _records(_head(lines), separator, quote, escape)
    widths = Counter(len(cells) for _start, cells in records)
    width = max(widths, key=lambda n: (n * widths[n], n))
    if width < 2:
        raise _one_column()
    limits.check_extent(0, width)
    first = next(i for i, (_start, cells) in enumerate(records) if len(cells) == width)
    skip = records[first][0]
    checkpoint()
    body = _parse(lines[skip:], line_numbers[skip:], width, (separator, quote, escape))

    checkpoint()
    above = [(start, row) for start, row in records[:first] if "".join(row).strip(PADDING)]
    if separator == " ":
        above = [(start, _uncomment(row, width)) for start, row in above]
    misfits = {
        i: (int(line_numbers[start]), len(row))
        for i, (start, row) in enumerate(above)
        if len(row) < width or "".join(row[width:]).strip(PADDING)
    }
    top = [[row[j] if j < len(row) else "" for _start, row in above] for j in range(width)]
    columns = [
        pa.concat_arrays([pa.array(cells, pa.string()), *column.chunks])
        for cells, column in zip(top, body.columns, strict=True)
    ]
    del lines, body
    return Grid(tidy(columns), misfits, encoding, separator)


def _bytes_to_read(content: bytes) -> int:
    """The peak until the table is typed. Which separator it has is not yet known."""
    lines = min(MAX_LINES, max(content.count(b"\n"), content.count(b"\r")))
    marks = max(content.count(mark.encode()) for mark in SEPARATORS)
    cells = min(lines + marks, limits.MAX_CELLS)
    copies = 6 if content.isascii() else 9
    return 5 * limits.MEGABYTE + copies * len(content) + 12 * cells + 80 * lines


def _decode(content: bytes) -> tuple[str, str]:
    sample = _wording(content)
    encoding = chardet.detect(sample, include_encodings=ENCODINGS, compat_names=False)["encoding"]
    if encoding is None:
        raise InputError(
            _(
                "This file is not a table: it may be a picture or another kind of document. "
                "Save your data as CSV or XLSX, and choose that file."
            )
        )
    try:
        return content.decode(encoding), encoding
    except UnicodeError:
        raise InputError(
            _("Some characters in this file cannot be read. Save it again as CSV in UTF-8.")
        ) from None


def _wording(content: bytes) -> bytes:
    """A sample of the file's words, each once: numbers and repeated labels mislead chardet."""
    # The first byte beyond ASCII may be on the last line.
    start = int(np.argmax(np.frombuffer(content, np.uint8) > 127)) // 1024 * 1024
    sample = content[start : start + ENCODING_SAMPLE_BYTES]
    if b"\0" in sample:  # cutting UTF-16 between bytes would shift its pairs
        return sample
    return b" ".join(dict.fromkeys(re.split(rb"[-\d.,;\t\r\n ]{3,}", sample)))


def _filled_lines(text: str) -> tuple[Cells, Any]:
    """The lines that hold something, and their numbers in the file."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    if (count := text.count("\n")) > MAX_LINES:
        limits.check_shape(rows=count)
    lines = pc.split_pattern(pa.array([text]), "\n").flatten()
    filled = pc.and_not(
        pc.not_equal(pc.utf8_trim(lines, PADDING + SEPARATORS + "\x1a"), ""),
        pc.starts_with(lines, "```"),  # the fence round a table copied from a chat
    )
    if not filled.true_count:
        raise no_rows()
    limits.check_extent(filled.true_count, 0)
    return lines.filter(filled), np.flatnonzero(filled.to_numpy(zero_copy_only=False)) + 1


def _replaced(lines: Cells, pattern: str, replacement: str) -> Cells:
    """Some lines at a time, since a pattern that matches every cell is slow."""
    runs = blocks(len(lines), lines.nbytes // len(lines) // 8)
    return pa.concat_arrays(
        [pc.replace_substring_regex(lines[some], pattern, replacement) for some in runs]
    )


def _untypeset(lines: Cells, text: str) -> Cells:
    """Undo the padding and the quotes that word processors and web pages put round cells."""
    if "\u00a0" in text:
        lines = _replaced(lines, f"(^|[{SEPARATORS}])\u00a0+", r"\1 ")
        lines = _replaced(lines, "\u00a0+( |$)", r"\1")
    # Beside straight quotes, curly ones may be part of a quoted cell.
    if "“" in text and '"' not in text:
        quoted = f"[“„]([^“”„]*)[”“]([{SEPARATORS}]|$)"
        lines = _replaced(lines, quoted, r'"\1"\2')
    return lines


def _uncomment(words: list[str], width: int) -> list[str]:
    """After a #, either the column names, as NumPy writes them, or one cell of comment."""
    if not words[0].startswith("#"):
        return words
    return words[1:] if words[0] == "#" and len(words) == width + 1 else [" ".join(words)]


def _head(lines: Cells) -> list[str]:
    head = lines[:HEAD_LINES].to_pylist()
    if max(map(len, head)) > HEAD_LINE_LENGTH:
        raise InputError(
            _(
                "A line of this file is too long for a table of at most {limit} columns. "
                "Put each example on a line of its own.",
                limit=limits.MAX_COLUMNS,
            )
        )
    return head


def _dialect(head: list[str]) -> tuple[str, str, str | None]:
    """The separator, the quote and the escape character."""
    # Padding would make the space look like a separator.
    lines = [re.sub(r" ?([,;\t|]) ?", r"\1", re.sub(" +", " ", line.strip(" "))) for line in head]
    sample = "\n".join(lines)[:SAMPLE_LENGTH]
    if len(sample) == SAMPLE_LENGTH:
        sample = sample.rsplit("\n", 1)[0]
    known = beside_commas(sample.split("\n"))
    dialect = clevercsv.Detector().detect(sample, delimiters=list(known or SEPARATORS))
    if dialect is None or not (separator := known or dialect.delimiter):
        raise _one_column()
    # Quotes may first appear below the sample.
    quote = "'" if dialect.quotechar == "'" else '"'
    return separator, quote, "\\" if dialect.escapechar == "\\" else None


def _unpad(lines: Cells, separator: str, quote: str) -> Cells:
    """Remove the spaces that align columns, or that hide an opening quote from the parser."""
    if separator == " ":
        return _replaced(pc.utf8_trim(lines, " \t"), r"[ \t]{2,}|\t", " ")
    if pc.match_substring_regex(lines, f"[{separator}] +{quote}").true_count:
        quoted = f"{quote}[^{quote}]*{quote}"
        return _replaced(lines, f"({quoted})|([{separator}]) +", r"\1\2")
    return lines


def _records(
    head: list[str], separator: str, quote: str, escape: str | None
) -> list[tuple[int, list[str]]]:
    """Each row with the index of its first line, as a quoted cell can span several."""
    reader = csv.reader(head, delimiter=separator, quotechar=quote, escapechar=escape)
    records, start = [], 0
    try:
        for cells in reader:
            records.append((start, cells))
            start = reader.line_num
    except csv.Error:
        raise _open_quote(head[start]) from None
    return records


def _parse(
    lines: Cells, line_numbers: Any, width: int, dialect: tuple[str, str, str | None]
) -> Any:
    """An Arrow table of strings, with every line accounted for."""
    separator, quote, escape = dialect
    names = [str(j) for j in range(width)]
    text = pc.binary_join(pa.ListArray.from_arrays([0, len(lines)], lines), "\n")[0].as_buffer()
    # Quoted line breaks make more lines than rows, but every cell needs its separator.
    rows = pc.sum(pc.count_substring(lines, separator)).as_py() // (width - 1)
    limits.check_cells(min(rows, len(lines)) - limits.MAX_TITLE_ROWS, width)
    try:
        table = pa_csv.read_csv(
            pa.BufferReader(text if len(lines) > 1 else text.to_pybytes() + b"\n"),
            pa_csv.ReadOptions(column_names=names, use_threads=False, block_size=len(text) + 2),
            pa_csv.ParseOptions(
                delimiter=separator,
                quote_char=quote,
                escape_char=escape or False,
                newlines_in_values=True,
            ),
            pa_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
        )
    except pa.ArrowInvalid:
        raise _first_fault(lines, line_numbers, width, dialect) from None
    if table.num_rows < len(lines):
        # A cell may hold a line break, but one that holds a whole row has swallowed it.
        row = rf"\n(?:[^\n{separator}]*[{separator}]){{{width - 1}}}[^\n{separator}]*(?:\n|$)"
        for column in table.columns:
            checkpoint()
            if swallowed := column.filter(pc.match_substring_regex(column, row)):
                raise _open_quote(swallowed[0].as_py())
    return table


def _first_fault(
    lines: Cells, line_numbers: Any, width: int, dialect: tuple[str, str, str | None]
) -> InputError:
    """Why the fast parser gave up, with the line that it does not report."""
    separator, quote, escape = dialect
    texts = lines.to_pylist()
    reader = csv.reader(texts, delimiter=separator, quotechar=quote, escapechar=escape)
    start = previous = 0
    try:
        for cells in reader:
            checkpoint()
            previous, start = start, reader.line_num
            if len(cells) != width:
                if start - previous == 1:
                    return ragged(int(line_numbers[previous]), len(cells), width)
                break
    except csv.Error:
        previous = start
    return _open_quote(texts[previous])


def _one_column() -> InputError:
    return InputError(
        _(
            "The columns of this file cannot be told apart. A table needs at least two, "
            "with commas, semicolons or tabs between them."
        )
    )


def _open_quote(text: str) -> InputError:
    return InputError(
        _(
            "A quotation mark near “{text}” is never closed, so rows run together. "
            "Close or delete it.",
            text=text.split("\n", 1)[0][:40],
        )
    )
