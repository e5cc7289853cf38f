"""A row that the learner types, and the model's prediction for it."""

import re
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from board import Cell, Panel, Table, Text, number
from core import InputError, Message, Vector, _
from pages.common.judging import probability_bars
from pages.common.readouts import percent

from ..model.fitted import FittedModel
from ..model.sources import brief

MOST_BARS = 4


@dataclass(frozen=True, eq=False)
class Typed:
    """A row of X, with typical values for the features that are not `given`."""

    x: Vector
    given: tuple[str, ...] = ()
    problem: Message | None = None


def read_row(fitted: FittedModel, text: str) -> Typed:
    """Values in the order of the features, or written name=value. A blank stays typical."""
    x = fitted.rows.typical.copy()
    try:
        cells = _cells(fitted.cost_settings.problem.features, text)
        for feature, cell in cells.items():
            x[fitted.rows.columns_of(feature)] = _encoded(fitted, feature, cell)
        fitted.scores(x[None])
    except InputError as error:
        return Typed(fitted.rows.typical, problem=error.message)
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


def _levels(fitted: FittedModel, feature: str) -> list[str]:
    """A text feature's values, with the one that has no column first; none for a number."""
    column = next(c for c in fitted.interpreted.sheet.columns if c.name == feature)
    if column.numeric:
        return []
    examples = fitted.rows.examples
    later = [str(examples.levels[j]) for j in fitted.rows.columns_of(feature)]
    values = fitted.interpreted.sheet.frame[feature].iloc[examples.rows]
    return [str(values[~values.isin(later)].iloc[0]), *later]


def _encoded(fitted: FittedModel, feature: str, cell: str) -> list[float]:
    title = brief(fitted.interpreted.sheet.title(feature))
    if levels := _levels(fitted, feature):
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


def _written(fitted: FittedModel, typed: Typed, feature: str) -> Text:
    values = typed.x[fitted.rows.columns_of(feature)]
    if levels := _levels(fitted, feature):
        return brief(levels[int(np.append(0.5, values).argmax())])
    return number(float(values[0]), 5)


def prediction_panels(fitted: FittedModel, typed: Typed) -> list[Panel]:
    sheet = fitted.interpreted.sheet
    values: list[list[Cell | Text | float]] = [
        [
            sheet.title(feature),
            Cell(_written(fitted, typed, feature), strong=feature in typed.given),
            _("typed") if feature in typed.given else Cell(_("typical"), "muted"),
        ]
        for feature in fitted.cost_settings.problem.features
    ]
    how = _("Under “Use the fit”, type values in this order, with commas between them.")
    row = Table(_("Your row"), [], values, note=typed.problem or how, scrolls=True)
    Z = fitted.scores(typed.x[None])
    if fitted.model == "linear":
        value = Cell(number(float(Z[0]), 5), "model", strong=True)
        return [row, Table(_("Prediction"), [], [[fitted.label, value]])]

    h, names = fitted.probabilities(Z)[0], fitted.rows.classes
    winner = int(Z[0] >= fitted.cut) if fitted.model == "logistic" else int(Z[0].argmax())
    title = _("Prediction: {name}", name=names[winner])
    if len(h) <= MOST_BARS and fitted.hues == list(range(len(h))):
        return [row, probability_bars(title, h, [brief(name, 10) for name in names])]
    ranked: list[list[Cell | Text | float]] = [
        [names[k], Cell(percent(float(h[k])), "model", float(h[k]), strong=k == winner)]
        for k in np.argsort(-h).tolist()
    ]
    return [row, Table(title, [_("Class"), _("Probability")], ranked, scrolls=True)]
