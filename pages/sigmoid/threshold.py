"""Moving the threshold trades missed cancers for false alarms."""

import numpy as np

import core
from board import (
    Chart,
    Formula,
    Frame,
    Handle,
    Layout,
    Readout,
    Scene,
    State,
    bars,
    guide,
    labels,
    named,
    segments,
)
from core import _

from ..common.controls import threshold_slider
from ..common.curve import probability_axis, sigmoid_curve
from ..common.judging import confusion_table, roc_chart
from ..common.readouts import accuracy_readout, percent
from . import threshold_words as words
from .tumours import BEST, RADIUS, ROWS, SCORES, TUMOURS, calls_at

ROC = core.roc_curve(TUMOURS.y, SCORES)
CURVE = sigmoid_curve(BEST.theta, RADIUS)
# The margin holds each row of tumours and a line of words beyond it.
PROBABILITY = probability_axis(_("P(malignant)"), margin=0.25)


def _tumour_chart(threshold: float, missed: int, alarms: int) -> Chart:
    crossing = (core.logit(threshold) - BEST.theta[0]) / BEST.theta[1]
    cut = float(np.clip(crossing, *RADIUS.span))
    marks = [
        *named(
            "mistakes",
            bars(
                [1.055, -0.055], RADIUS.span, "bad/0.16", base=cut, thickness=0.15, horizontal=True
            ),
            labels(
                [RADIUS.low + 0.2, RADIUS.high - 0.2],
                [1.19, -0.19],
                [
                    _("missed cancers: {count}", count=missed),
                    _("false alarms: {count}", count=alarms),
                ],
                "bad",
                side=["middle right", "middle left"],
            ),
        ),
        *ROWS,
        *named("curve", CURVE),
        *named(
            "cut",
            guide(RADIUS.span, [threshold, threshold], "ink"),
            segments(cut, -0.13, cut, 1.13, width=2),
            labels(
                [RADIUS.low + 0.2 if threshold > 0.5 else RADIUS.high - 0.2],
                [threshold],
                _("threshold"),
                side="bottom right" if threshold > 0.5 else "top left",
            ),
        ),
    ]
    handle = Handle(_("Threshold"), (cut, threshold), y="threshold")
    title = _("Right of the cut, we say malignant")
    return Chart(title, RADIUS, PROBABILITY, marks, handles=[handle])


def draw(state: State) -> Frame:
    calls = calls_at(state["threshold"])
    counts = core.confusion_matrix(TUMOURS.y, calls)
    (cleared, alarms), (missed, caught) = counts.tolist()
    rate = alarms / (alarms + cleared)
    recall = core.recall(TUMOURS.y, calls)
    precision = core.precision(TUMOURS.y, calls) if calls.any() else None
    recall_text, precision_text = percent(recall), "–" if precision is None else percent(precision)
    return Frame(
        panels={
            "main": _tumour_chart(state["threshold"], missed, alarms),
            "counts": confusion_table(_("Confusion matrix"), counts, TUMOURS.classes),
            "roc": roc_chart(_("ROC curve: every threshold at once"), ROC, counts),
        },
        verdict=words.verdict(state["threshold"], missed, alarms, caught + alarms),
        formulas=[
            Formula(
                r"#name = #top \,/\, #bottom = #caught \,/\, (#caught + #missed) = #share",
                core.recall,
                name=_("Recall"),
                top=_("caught"),
                bottom=_("all cancers"),
                caught=str(caught),
                missed=str(missed),
                share=recall_text,
            ),
            Formula(
                r"#name = #top \,/\, #bottom = #caught \,/\, (#caught + #alarms) = #share",
                core.precision,
                name=_("Precision"),
                top=_("caught"),
                bottom=_("all alarms"),
                caught=str(caught),
                alarms=str(alarms),
                share=precision_text,
            ),
        ],
        readouts=[
            Readout("recall", _("Recall"), recall, recall_text),
            Readout("precision", _("Precision"), precision, precision_text),
            Readout("alarm_rate", _("False alarm rate"), rate, percent(rate)),
            accuracy_readout(TUMOURS.y, calls),
        ],
        facts={"missed": missed, "alarms": alarms, "on_curve": recall in ROC[1]},
    )


SCENE = Scene(
    id="threshold",
    controls=[threshold_slider(0.3)],
    draw=draw,
    layout=Layout("main counts / main roc", widths=(1.65, 1), heights=(1, 1.9)),
    tour_only="alarm_rate",
    credit=TUMOURS.credit,
    **words.WORDS,
)
