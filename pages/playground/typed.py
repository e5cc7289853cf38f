"""A row that the learner types, and the model's prediction for it."""

import re
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from board import Cell, Panel, Table, Text, number
from core import InputError, Message, Vector, _

from ..kit.judging import probability_bars
from ..kit.readouts import percent
from .result import Result
from .sources import brief

MOST_BARS = 4


@dataclass(frozen=True, eq=False)
class Typed:
    """A row of X, with typical values for the features that are not `given`."""

    x: Vector
    given: tuple[str, ...] = ()
    problem: Message | None = None


def read_row(result: Result, text: str) -> Typed:
    """Values in the order of the features, or written name=value. A blank stays typical."""
    x = result.rows.typical.copy()
    try:
        cells = _cells(result.setup.selection.features, text)
        for feature, cell in cells.items():
            x[result.rows.columns_of(feature)] = _encoded(result, feature, cell)
        result.scores(x[None])
    except InputError as error:
        return Typed(result.rows.typical, problem=error.message)
    return Typed(x, tuple(cells))


def _cells(features: tuple[str, ...], text: str) -> dict[str, str]:
    parts = re.split(r"[;；\t]" if re.search(r"[;；\t]", text) else "[,，、]", text)
    cells = {}
    for position, part in enumerate(parts):
        name, equals, value = (piece.strip() for piece in part.rpartition("="))
        named = [feature for feature in features if feature.casefold() == name.casefold()]
        if equals and named:
            cells[named[0]] = value
        elif position < len(features):
            cells[features[position]] = cells.get(features[position]) or part.strip()
        elif part.strip():
            raise InputError(
                _(
                    "There are more values than features. Give at most {count}, in the order of "
                    "the table above.",
                    count=len(features),
                )
            )
    return {feature: cell for feature, cell in cells.items() if cell}


def _levels(result: Result, feature: str) -> list[str]:
    """A text feature's values, with the one that has no column first; none for a number."""
    column = next(c for c in result.choices.sheet.columns if c.name == feature)
    if column.numeric:
        return []
    examples = result.rows.examples
    later = [str(examples.levels[j]) for j in result.rows.columns_of(feature)]
    values = result.choices.sheet.frame[feature].iloc[examples.rows]
    return [str(values[~values.isin(later)].iloc[0]), *later]


def _encoded(result: Result, feature: str, cell: str) -> list[float]:
    title = brief(result.choices.sheet.title(feature))
    if levels := _levels(result, feature):
        matches = [float(level.casefold() == cell.casefold()) for level in levels]
        if any(matches):
            return matches[1:]
        raise InputError(
            _(
                "“{column}” cannot be “{value}”. Type one of its values, such as {values}.",
                column=title,
                value=brief(cell),
                values=tuple(brief(level, 12) for level in levels[:4]),
            )
        )
    with suppress(ValueError):
        value = float(cell.removesuffix("%").replace("−", "-").replace(",", "."))
        if np.isfinite(value):
            return [value / 100 if cell.endswith("%") else value]
    raise InputError(
        _("“{column}” needs a number, not “{value}”.", column=title, value=brief(cell))
    )


def _written(result: Result, typed: Typed, feature: str) -> Text:
    values = typed.x[result.rows.columns_of(feature)]
    if levels := _levels(result, feature):
        return brief(levels[int(np.append(0.5, values).argmax())])
    return number(float(values[0]), 5)


def prediction_panels(result: Result, typed: Typed) -> list[Panel]:
    sheet = result.choices.sheet
    values: list[list[Cell | Text | float]] = [
        [
            sheet.title(feature),
            Cell(_written(result, typed, feature), strong=feature in typed.given),
            _("typed") if feature in typed.given else Cell(_("typical"), "muted"),
        ]
        for feature in result.setup.selection.features
    ]
    how = _("Under “Use the fit”, type values in this order, with commas between them.")
    row = Table(_("Your row"), [], values, note=typed.problem or how, scrolls=True)
    Z = result.scores(typed.x[None])
    if result.model == "linear":
        value = Cell(number(float(Z[0]), 5), "model", strong=True)
        return [row, Table(_("Prediction"), [], [[result.label, value]])]

    h, names = result.probabilities(Z)[0], result.rows.classes
    winner = int(Z[0] >= result.cut) if result.model == "logistic" else int(Z[0].argmax())
    title = _("Prediction: {name}", name=names[winner])
    if len(h) <= MOST_BARS and result.hues == list(range(len(h))):
        return [row, probability_bars(title, h, [brief(name, 10) for name in names])]
    ranked: list[list[Cell | Text | float]] = [
        [names[k], Cell(percent(float(h[k])), "model", float(h[k]), strong=k == winner)]
        for k in np.argsort(-h).tolist()
    ]
    return [row, Table(title, [_("Class"), _("Probability")], ranked, scrolls=True)]
