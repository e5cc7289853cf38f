"""From columns of text to numbers, labels and gaps."""

import re
import unicodedata
from typing import Any

import numpy as np
import pandas as pd

from core.arrays import blocks
from core.checkpoints import checkpoint
from core.messages import InputError, _

from .arrow import Cells, matches, pa, pc, without

Key = str | int

GAPS = frozenset(
    {"", "?", "NA", "N/A", "n/a", "NaN", "nan", "NAN", "NULL", "null", "<NA>", "\\N"}
    | {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}
)
# Among words these can be real values: "-" against "+", or "None" as a kind of treatment.
NUMBER_GAPS = GAPS | {"-", "--", "–", "—", ".", "na", "n.a.", "None", "none", "missing", "缺失"}

_SPACE = "[ '’\u00a0\u2009\u202f]"
_EXPONENT = r"(?:[eE][-+]?\d+|%)?"
_LEAD = r"[1-9]\d{0,2}"
WITH_POINT = rf"-?(?:\d+\.?\d*|\.\d+|{_LEAD}(?:,\d{{2,3}})*,\d{{3}}(?:\.\d*)?){_EXPONENT}"
WITH_COMMA = rf"-?(?:\d*,\d+|{_LEAD}(?:\.\d{{3}})+(?:,\d+)?){_EXPONENT}"
NUMBER = rf"{WITH_POINT}|{WITH_COMMA}|-?(?i:inf|infinity)"
AMBIGUOUS = rf"-?{_LEAD}[.,]\d{{3}}%?"
CURRENCY = "[$€£¥￥]"
UNIT = rf"^-?(?P<before>{CURRENCY} ?)?[-\d.,]*\d(?P<after> ?{CURRENCY}| [\pL°℃][\pL/²³]*)?$"
# Enough cells to tell words from numbers before a pass over the whole column.
PEEK = 64

_ROUGH_NUMBER = re.compile(
    rf"[-+−]?{CURRENCY}? ?[-+−]?(?:[.,]?\d(?:[\d.,]|{_SPACE})*(?:e[-+]?\d+)?|inf|infinity|∞)"
    rf"(?: ?%| ?{CURRENCY}| \D{{1,6}})?",
    re.IGNORECASE,
)


def looks_numeric(cell: str) -> bool:
    """Whether one cell is a number in some spelling, perhaps with a unit."""
    return len(cell) < 100 and bool(_ROUGH_NUMBER.fullmatch(unicodedata.normalize("NFKC", cell)))


def convert(
    columns: dict[Key, Cells], separator: str | None
) -> tuple[dict[Key, Any], str, dict[Key, str]]:
    """Typed columns, the table's decimal mark, and the unit taken off any column."""
    numbers, units = {}, {}
    for name, cells in columns.items():
        plain, unit = _numerals(without(cells, NUMBER_GAPS))
        if plain is not None:
            numbers[name] = plain
            if unit:
                units[name] = unit
    own_marks = {name: _marks(cells) for name, cells in numbers.items()}
    marks = set[str]().union(*own_marks.values())
    if separator is None:
        # A workbook's stored numbers say nothing of how its text cells were typed.
        marks.discard(".")
    typed = {}
    for name, cells in columns.items():
        checkpoint()
        if name in numbers:
            mark = _decimal_mark(name, numbers[name], own_marks[name] or marks, separator)
            typed[name] = _numbers(name, numbers[name], mark)
        else:
            typed[name] = _labels(without(cells, GAPS))
    return typed, "," if marks == {","} else ".", units


def _floats(cells: Cells) -> Any:
    """The cells as floats, or None. A failing cast is slow, so a few cells are tried first."""
    try:
        cells[:PEEK].cast(pa.float64())
        return cells.cast(pa.float64())
    except pa.ArrowInvalid:
        return None


def _numerals(cells: Cells) -> tuple[Cells | None, str]:
    """The column as bare numerals, or None if it is not all numbers; and its unit."""
    if _floats(cells) is not None or _floats(pc.replace_substring(cells, ",", ".")) is not None:
        return cells, ""
    if not all(map(looks_numeric, cells.drop_null()[:PEEK].to_pylist())):
        return None, ""
    # Only full-width numbers are normalised: 10² must not become 102.
    full_width = pc.match_substring_regex(cells, "[０-９％．]")
    if full_width.true_count:
        cells = pc.if_else(full_width, pc.utf8_normalize(cells, "NFKC"), cells)
    for pattern, plain in (
        (r"^\+", ""),
        ("−", "-"),
        ("∞", "inf"),
        (rf"{_SPACE}(\d{{3}}\b|%)", r"\1"),
    ):
        checkpoint()
        if pc.match_substring_regex(cells, pattern).true_count:
            cells = pc.replace_substring_regex(cells, pattern, plain)
    if not matches(cells, NUMBER).false_count:
        return cells, ""
    found = pc.extract_regex(cells.drop_null(), UNIT)
    if found.null_count:
        return None, ""
    units = pc.unique(pc.binary_join_element_wise(*found.flatten(), ""))
    if len(units) > 1 or not (unit := units[0].as_py()):
        return None, ""
    cells = pc.replace_substring(cells, unit, "")
    return (None, "") if matches(cells, NUMBER).false_count else (cells, unit.strip())


def _marks(cells: Cells) -> set[str]:
    """The decimal marks that some cell proves: 1,5 and 1.234.567 both prove the comma."""
    checkpoint()
    present = [mark for mark in ".," if pc.match_substring(cells, mark).true_count]
    if not present:
        return set()
    for part in (cells[:PEEK], cells):
        marked = part.filter(matches(part, ".*[.,].*"))
        certain = marked.filter(pc.invert(matches(marked, AMBIGUOUS)))
        point = matches(certain, WITH_POINT)
        marks = {m for m, n in ((".", point.true_count), (",", point.false_count)) if n}
        if len(present) == 1 and marks == set(present):
            break
    return marks


def _decimal_mark(name: Key, cells: Cells, marks: set[str], separator: str | None) -> str:
    """How to read 1,234 and 1.234 in this column."""
    if len(marks) == 1:
        return next(iter(marks))
    doubtful = cells.filter(matches(cells, AMBIGUOUS))
    # Semicolons are the sign of a country that writes a thousand as 1.000.
    if not marks and separator != ";":
        doubtful = doubtful.filter(pc.match_substring(doubtful, ","))
    if len(doubtful):
        value = doubtful[0].as_py()
        raise InputError(
            _(
                "In column “{column}”, {value} could mean {whole} or {fraction}. Remove the "
                "thousands separators, or write the decimals with a fourth digit, as {fraction}.",
                column=name,
                value=value,
                whole=re.sub("[.,]", "", value),
                fraction=re.sub(r"[.,](\d+)", r".\g<1>0", value),
            )
        )
    return "."


def _numbers(name: Key, cells: Cells, mark: str) -> Any:
    other = "," if mark == "." else "."
    if pc.match_substring(cells, other).true_count:
        pattern = WITH_POINT if mark == "." else WITH_COMMA
        # A cell that only the other convention can read, such as 1,5 among points, follows it.
        grouped = pc.replace_substring(cells, other, "")
        cells = pc.if_else(matches(cells, pattern), grouped, pc.replace_substring(cells, mark, ""))
    cells = pc.replace_substring(cells, ",", ".")
    percent = pc.ends_with(cells, "%")
    floats = _floats(pc.replace_substring(cells, "%", "e-2") if percent.true_count else cells)
    if percent.true_count and (bare := cells.filter(pc.and_not(pc.greater(floats, 1), percent))):
        raise InputError(
            _(
                "Column “{column}” has percentages, and also {value} without a percent sign. "
                "Write the sign on all of its values or on none.",
                column=name,
                value=bare[0].as_py(),
            )
        )
    values = floats.to_numpy(zero_copy_only=False, writable=True)
    whole = np.all((np.abs(values) < 2**53) & (values == np.trunc(values)))
    return values.astype(np.int64) if whole else values


def _labels(cells: Cells) -> Any:
    """Text, with spellings that differ in case, width or spacing replaced by the commonest."""
    counts = pc.value_counts(cells.drop_null())
    checkpoint()
    spellings = counts.field("values").take(pc.sort_indices(pc.negate(counts.field("counts"))))
    keys = pc.utf8_lower(pc.utf8_normalize(spellings, "NFKD"))
    checkpoint()
    keys = pc.replace_substring_regex(keys, r"\s+", " ")
    checkpoint()
    keys = pc.replace_substring_regex(keys, r"(.)\.$", r"\1")
    chosen = spellings.take(pc.index_in(keys, keys))
    if pc.string_is_ascii(chosen).false_count:
        runs = (chosen[some].to_pylist() for some in blocks(len(chosen), 10))
        chosen = pa.array(unicodedata.normalize("NFC", text) for run in runs for text in run)
    return pd.array(chosen.take(pc.index_in(cells, spellings)), dtype="str")
