"""What was understood of the table, and which rows were left out."""

from collections.abc import Sequence
from functools import reduce

from board import Cell, Table, Text, number
from core import _

from ..model.problem import InterpretedTable, Rows
from ..model.sources import Sheet, brief

FIRST_ROWS = 20
MOST_COLUMNS_SHOWN = 40
KINDS = {"number": _("number"), "text": _("text"), "id": _("id"), "constant": _("constant")}
SEPARATORS = {",": _("commas"), ";": _("semicolons"), "\t": _("tabs"), " ": _("spaces")}


def joined(sentences: Sequence[Text | None]) -> Text:
    said = [sentence for sentence in sentences if sentence]
    return reduce(lambda a, b: _("{first} {second}", first=a, second=b), said) if said else ""


def left_out(sheet: Sheet, rows: Rows, most: int = 3) -> Text | None:
    """How many rows were dropped, and for which columns."""
    causes: list[tuple[int, Text]] = []
    for fault in rows.examples.dropped:
        column = brief(sheet.title(str(fault.column)), 16)
        gaps = _("a gap in {column} ({count:,})", column=column, count=fault.gaps)
        infinite = _("an infinity in {column} ({count:,})", column=column, count=fault.infinities)
        causes += [(fault.gaps, gaps), (fault.infinities, infinite)]
    ranked = [cause for count, cause in sorted(causes, key=lambda pair: -pair[0]) if count]
    if not ranked:
        return None
    return _(
        "Left out {count:,} of {total:,} rows, for {causes}.",
        count=len(sheet.frame) - len(rows.examples.y),
        total=len(sheet.frame),
        causes=(*ranked[:most], *[_("and more")] * (len(ranked) > most)),
    )


def _understood(sheet: Sheet) -> list[Text | None]:
    about = sheet.frame.attrs
    if not about:
        return [sheet.credit]
    separator = about["separator"]
    how = [
        _("a header") if about["header"] else _("no header"),
        about["sheet"] and _("sheet “{name}”", name=brief(about["sheet"])),
        separator and _("split at {marks}", marks=SEPARATORS.get(separator, separator)),
        about["decimal"] == "," and _("decimal commas"),
        about["encoding"] and str(about["encoding"]).upper(),
        about["row_names"] and _("row names left out"),
    ]
    skipped = tuple(f"“{brief(text)}”" for text in about["skipped"][:2])
    return [
        _("Read as: {findings}.", findings=tuple(filter(None, how))),
        _("Skipped: {lines}.", lines=skipped) if skipped else None,
    ]


def columns_table(interpreted: InterpretedTable, rows: Rows | None) -> Table:
    sheet, problem = interpreted.sheet, interpreted.problem
    roles = dict.fromkeys(problem.features, Cell(_("feature"), "model", strong=True))
    roles[problem.label] = Cell(_("label"), "cost", strong=True)
    lines: list[list[Cell | Text | float]] = [
        [
            brief(sheet.title(str(column.name)), 20),
            KINDS[column.kind],
            Cell(f"{column.gaps:,}", "bad" if column.gaps else "muted"),
            roles.get(str(column.name), ""),
        ]
        for column in sorted(sheet.columns, key=lambda column: column.name != problem.label)
    ]
    return Table(
        _("{rows:,} rows, {columns} columns", rows=len(sheet.frame), columns=len(sheet.columns)),
        [_("Column"), _("Type"), _("Gaps"), _("Used as")],
        lines,
        note=joined([*_understood(sheet), left_out(sheet, rows) if rows else None]),
        scrolls=True,
    )


def _cell(value: object) -> Cell | Text:
    if value is None or value != value:
        return Cell("–", "bad")
    return number(value, 7) if isinstance(value, float) else brief(str(value))


def first_rows(sheet: Sheet) -> Table:
    head = sheet.frame.iloc[:FIRST_ROWS, :MOST_COLUMNS_SHOWN]
    title: Text = _("The first rows")
    if head.shape[1] < len(sheet.columns):
        title = _("The first rows, in the first {count} columns", count=head.shape[1])
    cells = [[_cell(value) for value in row] for row in head.to_numpy(dtype=object).tolist()]
    return Table(title, [brief(sheet.title(name)) for name in head.columns], cells, scrolls=True)
