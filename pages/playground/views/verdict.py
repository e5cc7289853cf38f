"""The readouts, the formulas and the sentence under the charts."""

from dataclasses import replace

import numpy as np

import core
from board import Formula, Readout, Text, Verdict, fixed, number
from core import InputError, Stop, _
from pages.common.readouts import (
    accuracy_readout,
    cost_readout,
    percent,
    stop_readout,
    theta_readout,
)

from ..model.fitted import FittedModel
from ..model.sources import brief
from .preview import joined, left_out

MOST_COSTS_SHOWN = 3
HYPOTHESES = {
    "logistic": Formula(r"\textcolor{model}{h} = g(\theta^T x)", core.sigmoid),
    "one-vs-all": Formula(r"\textcolor{model}{h_k} = g(\theta_k^T x)", core.sigmoid),
    "softmax": Formula(r"\textcolor{model}{h} = \text{softmax}(\theta_k^T x)", core.softmax),
    "linear": Formula(r"\textcolor{model}{h} = \theta^T x", core.scores),
}


def formulas(fitted: FittedModel) -> list[Formula]:
    l2, l1 = r"\frac{#lam}{2 \cdot #m} \Sigma \theta_j^2", r"\frac{#lam}{#m} \Sigma |\theta_j|"
    cost = Formula(
        r"\textcolor{cost}{J} = #loss + " + (l1 if fitted.cost_settings.l1 else l2),
        fitted.cost_settings.formula,
        loss=_("weighted loss") if fitted.cost_settings.balance else _("loss"),
        lam=number(fitted.training_settings.lam),
        m=str(len(fitted.rows.train)),
    )
    return [HYPOTHESES[fitted.model], cost]


def readouts(fitted: FittedModel) -> list[Readout]:
    fit, rows, linear = fitted.evaluation.fit, fitted.rows, fitted.model == "linear"
    J = fitted.evaluation.cost
    cost = cost_readout(J)
    if np.size(J) > MOST_COSTS_SHOWN:
        cost = replace(cost, label=_("Mean J"), text=fixed(float(np.mean(J)), 3))
    elif linear:
        cost = replace(cost, text=number(float(J)))
    shown = [Readout("rows", _("Rows"), len(fitted.y), f"{len(fitted.y):,}"), cost]
    if not linear:
        shown.append(accuracy_readout(fitted.y[rows.train], fitted.predicted[rows.train]))
    elif (r2 := fitted.merit(rows.train)) is not None:
        shown.append(Readout("r2", "R²", r2, fixed(r2, 3)))
    if (merit := fitted.merit(rows.held_out)) is not None:
        text = fixed(merit, 3) if linear else percent(merit)
        shown.append(Readout("held_out", _("Held out"), merit, text, "heldout"))
    theta = theta_readout(fit.theta)
    if fit.theta.size <= 3:
        theta = replace(theta, text=", ".join(number(value, 2) for value in fit.theta.tolist()))
    return [*shown, theta, stop_readout(fit.stop, bouncing=fitted.training.bouncing)]


def baseline(fitted: FittedModel) -> tuple[float, float]:
    """The answer that ignores the features, and its accuracy or loss on the judged rows."""
    seen, y = fitted.y[fitted.rows.train], fitted.y[fitted.rows.judged]
    if fitted.model == "linear":
        return float(seen.mean()), core.mean_squared_loss(np.full(len(y), seen.mean()), y)
    commonest = int(np.bincount(seen).argmax())
    return commonest, core.accuracy(y, np.full(len(y), commonest))


def _performance(fitted: FittedModel) -> tuple[Text, bool]:
    """How the model does beside the baseline, and whether it does better."""
    judged, (answer, base) = fitted.rows.judged, baseline(fitted)
    rows = _("the held-out rows") if len(fitted.rows.held_out) else _("its own training rows")
    if fitted.model == "linear":
        loss = core.mean_squared_loss(fitted.predicted[judged], fitted.y[judged])
        return _(
            "Typically off by {error} on {rows}; always answering the mean is off by {base}.",
            error=(2 * loss) ** 0.5,
            rows=rows,
            base=(2 * base) ** 0.5,
        ), loss < base
    share = core.accuracy(fitted.y[judged], fitted.predicted[judged])
    return _(
        "Right on {share} of {rows}; always answering “{name}” gets {base}.",
        share=percent(share),
        rows=rows,
        name=fitted.rows.classes[int(answer)],
        base=percent(base),
    ), share > base


def _trouble(fitted: FittedModel) -> Verdict | None:
    fit = fitted.training.fit
    if unknown := fitted.interpreted.unknown:
        text = _("This table has no “{name}”, so that choice is ignored.", name=brief(unknown[0]))
        return Verdict("unknown name", text)
    if fitted.step is not None and fitted.step < fit.steps:
        return None
    if fit.stop is Stop.NO_MINIMUM:
        text = _("Some rows can be split off perfectly, so no best θ exists. Raise λ.")
        return Verdict("unbounded", text)
    if fitted.training_settings.alpha and (fit.stop is Stop.DIVERGED or fitted.training.bouncing):
        if fitted.cost_settings.standardize:
            text = _("The steps overshoot. Lower α.")
        else:
            # Raw features can need an α below the slider's end.
            text = _("The steps overshoot. Standardise, and lower α if they still do.")
        return Verdict("overshot", text)
    if fit.stop is Stop.CONVERGED:
        return None
    if not fitted.cost_settings.standardize:
        text = _("It stopped before the slope was flat. Standardising may help.")
    else:
        text = _("It stopped after {count} steps, before the slope was flat.", count=fit.steps)
    return Verdict("unfinished", text)


def _remark(fitted: FittedModel) -> Text | None:
    rows, last = fitted.rows, fitted.training.fit.steps
    if fitted.step is not None and fitted.step < last:
        return _("This is step {step} of {last}.", step=fitted.step, last=last)
    if fitted.tuned:
        return _("Cross-validation chose λ = {lam}.", lam=fitted.training_settings.lam)
    drawn = isinstance(fitted.source, tuple)
    if rows.classes and not drawn and (counts := np.bincount(fitted.y)).min() == 1:
        name = rows.classes[int(counts.argmin())]
        return _("“{name}” has only one row: check its spelling, or add more.", name=name)
    return None


def verdict(fitted: FittedModel) -> Verdict:
    """The performance, then the two things that most need saying. Any trouble gives the kind."""
    performance, better = _performance(fitted)
    trouble, dropped = _trouble(fitted), left_out(fitted.interpreted.sheet, fitted.rows, most=1)
    more = [said for said in (trouble.text if trouble else None, dropped, _remark(fitted)) if said]
    text = joined([performance, *more[:2]])
    if trouble or not better:
        return Verdict(trouble.kind if trouble else "no better", text, "bad")
    return Verdict("better", text, "good" if len(fitted.rows.held_out) else "plain")


def refusal(error: InputError) -> Verdict:
    return Verdict("refused", error.message, "bad")
