"""The panels beside the main chart: mistakes, training and weights."""

from dataclasses import replace

import numpy as np

import core
from board import (
    DASHES,
    Axis,
    Cell,
    Chart,
    Panel,
    Table,
    Text,
    class_color,
    dots,
    fixed,
    guide,
    line,
    number,
    superscript,
)
from core import InputError, Vector, _
from pages.common.judging import confusion_table, roc_chart
from pages.common.training import cost_per_step, lambda_axis, validation_chart

from ..model.fitted import FittedModel
from ..model.fitting import FOLDS, LAMS, validation
from ..model.sources import brief
from .picture import padded_axis

MOST_WEIGHTS_SHOWN = 300
Line = list[Cell | Text | float]


def _judged(fitted: FittedModel) -> Text:
    count = len(fitted.rows.judged)
    if len(fitted.rows.held_out):
        return _("{count:,} held-out rows", count=count)
    return _("{count:,} training rows", count=count)


def mistake_panels(fitted: FittedModel) -> list[Panel]:
    if fitted.model == "linear":
        return [_errors_chart(fitted)]
    judged, names, rocs = fitted.rows.judged, fitted.rows.classes, fitted.evaluation.rocs
    counts = core.confusion_matrix(fitted.y[judged], fitted.predicted[judged], len(names))
    title = _("Predictions for the {rows}", rows=_judged(fitted))
    table = confusion_table(title, counts, [brief(name, 12) for name in names])
    corner = table.header[0] if len(names) <= 3 else _("true ↓")
    table = replace(table, header=[corner, *table.header[1:]], scrolls=True)
    if not rocs:
        return [table]
    roc, area = next(iter(rocs.values()))
    if len(names) == 2:
        return [table, roc_chart(_("ROC curve: area {area}", area=fixed(area, 3)), roc, counts)]
    curves = [
        line(roc[0], roc[1], class_color(fitted.hues[k]), dash=DASHES[k], name=fixed(area, 2))
        for k, (roc, area) in rocs.items()
    ]
    chart = roc_chart(_("ROC and area, each class against the rest"), roc, counts[:2, :2])
    return [table, replace(chart, marks=[chart.marks[0], *curves])]


def _errors_chart(fitted: FittedModel) -> Chart:
    judged = fitted.rows.judged
    some = judged[:: -(-len(judged) // len(fitted.rows.sample))]
    x = padded_axis(_("{label}: true value", label=fitted.label), fitted.y.min(), fitted.y.max())
    color = "heldout" if len(fitted.rows.held_out) else "cost"
    marks = [guide(x.span, x.span), dots(fitted.y[some], fitted.predicted[some], color, size=8)]
    title = _("Predictions for the {rows}", rows=_judged(fitted))
    if len(some) < len(judged):
        title = _("{title} ({drawn:,} drawn)", title=title, drawn=len(some))
    return Chart(title, x, replace(x, title=_("Predicted")), marks)


def _log_axis(title: Text, values: Vector) -> Axis:
    """Whole powers of ten, so that the axis seldom moves."""
    high = 10 ** np.ceil(np.log10(max(1.2 * values.max(), 1e-12)))
    low = 10 ** np.floor(np.log10(max(values.min(), high * 1e-12)))
    return Axis(title, float(low), float(high), log=True)


def training_panels(fitted: FittedModel) -> list[Panel]:
    costs, title = fitted.training.fit.costs, _("Cost at each step")
    if fitted.step is None:
        title = _("Cost at each of Newton's steps")
    if costs.ndim == 2:
        costs, title = costs.mean(axis=1), _("{title}, mean of the classifiers", title=title)
    last = len(costs) - 1
    step = last if fitted.step is None else fitted.step
    y = _log_axis(_("J (log scale)"), costs)
    steps = cost_per_step(title, costs, step, 10 * max(1, -(-last // 10)), y)
    return [steps, _validation_panel(fitted)]


def _validation_panel(fitted: FittedModel) -> Panel:
    title = _("{count}-fold cross-validation", count=FOLDS)
    try:
        curve = validation.soon(fitted.source, fitted.cost_settings)
    except InputError as error:
        return Table(title, [], [], note=error.message)
    losses = (curve.training, curve.held_out) if curve else (np.ones(len(LAMS)),) * 2
    lam = fitted.training_settings.lam
    now = [float(np.interp(np.log(max(lam, LAMS[0])), np.log(LAMS), each)) for each in losses]
    y = _log_axis(_("Loss"), np.concatenate(losses) * [[1], [2]])
    x = lambda_axis(LAMS[0], LAMS[-1])
    # These losses are from the folds, and not from the rows that the page calls held out.
    return replace(validation_chart(curve, lam, now, x, y, unseen=_("unseen fold")), title=title)


def _term(fitted: FittedModel, powers: core.Indices) -> Text:
    term: Text = ""
    for j in np.flatnonzero(powers).tolist():
        factor = brief(fitted.rows.titles[j], 20)
        if powers[j] > 1:
            factor = _("{name}{power}", name=factor, power=superscript(powers[j]))
        term = _("{first} × {second}", first=term, second=factor) if term else factor
    return term


def weights_table(fitted: FittedModel) -> Table:
    raw, scaled_theta = np.atleast_2d(fitted.evaluation.fit.theta, fitted.evaluation.scaled_theta)
    exponents = core.polynomial_exponents(len(fitted.rows.titles), fitted.cost_settings.degree)
    listed = exponents[: MOST_WEIGHTS_SHOWN // len(raw)]
    terms = [_("Intercept"), *(_term(fitted, powers) for powers in listed)]
    columns: dict[Text, core.Matrix] = {_("θ, own units"): raw}
    if fitted.cost_settings.standardize:
        columns = {_("θ, scaled"): scaled_theta} | columns
    if fitted.model != "linear":
        with np.errstate(over="ignore"):
            # Softmax has odds only between two classes.
            columns[_("Odds ×")] = np.exp(raw - raw[0] if fitted.model == "softmax" else raw)

    lines: list[Line] = []
    for k in range(len(raw)):
        if len(raw) > 1:
            name = Cell(fitted.rows.classes[k], class_color(fitted.hues[k]), strong=True)
            lines.append([name, *[""] * len(columns)])
        for j, term in enumerate(terms):
            values: Line = [number(float(column[k, j]), 4) for column in columns.values()]
            if j == 0 and fitted.model != "linear":
                values[-1] = ""
            lines.append([term, *values])
    title: Text = _("The weights")
    if len(listed) < len(exponents):
        title = _("The first {count} of {all} weights", count=len(listed), all=len(exponents))
    return Table(title, ["", *columns], lines, note=_reading(fitted), scrolls=True)


def _reading(fitted: FittedModel) -> Text:
    names = fitted.rows.classes
    if fitted.model == "linear":
        return _("One more unit of a term, with the others fixed, adds its θ to the prediction.")
    odds = _("each class against the rest")
    if fitted.model == "softmax":
        odds = _("each class against “{name}”", name=names[0])
    elif fitted.model == "logistic":
        odds = _("“{name}”", name=names[1])
    return _(
        "The last column is the odds ratio: one more unit of a term, with the others fixed, "
        "multiplies the odds of {odds} by it.",
        odds=odds,
    )
