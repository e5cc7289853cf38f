"""Charts and tables that read a fitted model: its weights, its probabilities and its mistakes."""

from collections.abc import Sequence

import numpy as np

import core
from board import (
    Axis,
    Cell,
    Chart,
    Table,
    Text,
    bars,
    class_color,
    dots,
    fixed,
    guide,
    labels,
    line,
)
from core import Indices, Vector, _

ROC_CORNERS = 400
_SIGNED_TICKS: dict[float, Text] = {
    float(np.arcsinh(value)): text
    for value, text in ((-1000, "−1000"), (-10, "−10"), (0, "0"), (10, "10"), (1000, "1000"))
}


def weights_chart(title: Text, weights: Vector) -> Chart:
    """A bar for each weight, on a scale that is logarithmic away from 0 in both directions."""
    n = len(weights)
    # Bars are placed by their share of the width, so that a new count moves no axis.
    marks = [
        line([0, 1], [0, 0], "edge", width=1),
        bars((np.arange(n) + 0.5) / n, np.arcsinh(weights), "model", thickness=min(0.7 / n, 0.1)),
    ]
    y = Axis(_("θⱼ (log scale)"), -10, 10, ticks=_SIGNED_TICKS, gutter=76)
    return Chart(title, Axis(None, 0, 1, ticks={}), y, marks)


def probability_bars(
    title: Text,
    probabilities: Vector,
    names: Sequence[Text],
    color: str | None = None,
    written: Sequence[str] = (),
) -> Chart:
    """A bar for each class, in its own colour unless one is given, with its value on top."""
    K = len(names)
    marks = [bars(k, probabilities[k], color or class_color(k)) for k in range(K)]
    # A long row of values would run together, so only the two largest are written.
    least = 0 if K <= 6 else max(0.005, np.sort(probabilities)[-2])
    values = written or [fixed(p) if p >= least else "" for p in probabilities.tolist()]
    marks.append(labels(np.arange(K), probabilities, values))
    x = Axis(None, -0.6, K - 0.4, ticks=dict(enumerate(names)))
    y = Axis(_("Probability"), 0, 1.25, ticks={0: "0", 0.5: "0.5", 1: "1"}, gutter=58)
    return Chart(title, x, y, marks)


def confusion_table(title: Text, counts: Indices, names: Sequence[Text]) -> Table:
    """True classes in rows. Each cell is tinted by its share of its row."""
    shares = counts / np.maximum(1, counts.sum(axis=1, keepdims=True))
    rows = [
        [name]
        + [
            Cell(f"{count:,}", "good" if i == j else "bad", max(share, 0.15), strong=i == j)
            if count
            else Cell("0", "muted")
            for j, (count, share) in enumerate(zip(counts[i].tolist(), shares[i], strict=True))
        ]
        for i, name in enumerate(names)
    ]
    return Table(title, [_("true ↓ predicted →"), *names], rows, scrolls=len(names) > 10)


def thinned(roc: core.Roc) -> core.Roc:
    """A curve of many rows has far more corners than a chart has pixels."""
    kept = np.unique(np.linspace(0, len(roc[0]) - 1, ROC_CORNERS).astype(int))
    return core.Roc(*(part[kept] for part in roc))


def roc_chart(title: Text, roc: core.Roc, counts: Indices) -> Chart:
    """The ROC curve, with a dot for the threshold that gave this confusion matrix."""
    false, true = counts[:, 1] / np.maximum(1, counts.sum(axis=1))
    marks = [
        guide([0, 1], [0, 1]),
        labels(0.45, 0.45, _("guessing"), "muted", side="bottom right"),
        line(*thinned(roc)[:2], "model"),
        dots(false, true, size=14),
    ]
    ticks: dict[float, Text] = {0: "0", 0.5: "0.5", 1: "1"}
    x = Axis(_("False alarm rate"), -0.04, 1.04, ticks=ticks)
    return Chart(title, x, Axis(_("Recall"), -0.04, 1.04, ticks=ticks, gutter=58), marks)
