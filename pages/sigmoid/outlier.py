"""One far tumour tilts a least-squares line, and leaves the sigmoid alone if its label is right."""

from collections.abc import Callable

import numpy as np

import core
from board import (
    Axis,
    Chart,
    Formula,
    Frame,
    Handle,
    Layout,
    Readout,
    Scene,
    Slider,
    State,
    Text,
    Toggle,
    Trace,
    bars,
    class_dots,
    fixed,
    guide,
    labels,
    line,
    rings,
    segments,
    signed,
)
from core import Labels, Vector, _

from ..common.curve import label_rows, sigmoid_curve
from ..common.sums import places_for, trimmed
from . import outlier_words as words
from .tumours import HOME, LABELS, RADII, RADIUS, TUMOURS

WIDE = Axis(RADIUS.title, 3, 105)
CLOSE = Axis(_("Mean radius x"), 8, 22)
OUTPUT = Axis(_("Prediction h"), -0.35, 1.65, ticks={0: "0", 0.5: "0.5", 1: "1", 1.5: "1.5"})
LANES = Axis(None, 0, 2, ticks={})


def _fits(x: Vector, y: Labels) -> tuple[Vector, Vector]:
    """θ for the line, and for the sigmoid."""
    return core.fit_linear(x[:, None], y).theta, core.fit_logistic(x[:, None], y).theta


def _rules(straight: Vector, curved: Vector) -> tuple[Vector, Vector]:
    """For each model, the θ whose score is at least 0 where h is at least 0.5."""
    return straight - [0.5, 0], curved


def _calls(rule: Vector, x: Vector) -> Labels:
    return (rule[0] + rule[1] * x >= 0).astype(np.intp)


def _missed(rules: tuple[Vector, Vector], x: Vector, y: Labels) -> tuple[int, int]:
    by_line, by_sigmoid = (int(core.confusion_matrix(y, _calls(rule, x))[1, 0]) for rule in rules)
    return by_line, by_sigmoid


_HOME_FITS = _fits(RADII, LABELS)
_HOME_MISSED = _missed(_rules(*_HOME_FITS), RADII, LABELS)


def _fits_chart(x: Vector, y: Labels, straight: Vector, curved: Vector) -> Chart:
    ends = np.array(WIDE.span)
    marks = [
        bars(ends.mean(), OUTPUT.span, "edge/0.14", base=(0, 1), thickness=np.ptp(ends)),
        labels([WIDE.high - 1], [-0.18], _("grey: not a probability"), "muted", side="middle left"),
        guide(ends, _HOME_FITS[0][0] + _HOME_FITS[0][1] * ends, "rival/0.6"),
        labels([27], [1.55], _("line before the move"), "rival", side="middle right"),
        sigmoid_curve(curved, WIDE, name=_("sigmoid")),
        line(ends, straight[0] + straight[1] * ends, "rival", dash="dash", name=_("line")),
        *label_rows(x, y, (None, None)),
    ]
    handle = Handle(_("The largest tumour"), (float(x[-1]), float(y[-1])), x="x")
    return Chart(_("Two fits to 20 tumours"), WIDE, OUTPUT, marks, handles=[handle])


def _lane(rule: Vector, x: Vector, y: Labels, floor: int, name: Text, color: str) -> list[Trace]:
    """One model's calls: its tumours in two rows, over the colour of what it calls them."""
    cut = float(np.clip(-rule[0] / rule[1], *CLOSE.span)) if rule[1] else CLOSE.high
    left, right = _calls(rule, np.array(CLOSE.span))
    # Each class's band runs from the cut to the ends of the axis that belong to it.
    starts = [CLOSE.low if left == k else cut for k in (0, 1)]
    stops = [CLOSE.high if right == k else cut for k in (0, 1)]
    drawn = cut if left != right else np.nan
    middle, heights, wrong = floor + 0.4, floor + 0.22 + 0.36 * y, _calls(rule, x) != y
    return [
        *(
            bars(middle, stops[k], f"class{k}/0.16", base=starts[k], horizontal=True)
            for k in (0, 1)
        ),
        segments(drawn, middle - 0.35, drawn, middle + 0.35, color),
        labels([CLOSE.low], [floor + 0.87], name, color, side="middle right"),
        *class_dots(x, heights, y, TUMOURS.classes if floor else (None, None)),
        rings(x[wrong], heights[wrong], name=_("mistake") if floor else None),
    ]


def draw(state: State) -> Frame:
    far = state["x"]
    x, y = np.append(RADII[:-1], far), np.append(LABELS[:-1], int(not state["flip"]))
    straight, curved = _fits(x, y)
    line_rule, sigmoid_rule = _rules(straight, curved)
    by_line, by_sigmoid = _missed((line_rule, sigmoid_rule), x, y)
    h_line = float(straight @ [1, far])
    lanes = [
        *_lane(line_rule, x, y, 1, _("The line’s calls"), "rival"),
        *_lane(sigmoid_rule, x, y, 0, _("The sigmoid’s calls"), "model"),
    ]
    return Frame(
        panels={
            "main": _fits_chart(x, y, straight, curved),
            "calls": Chart(_("Close-up"), CLOSE, LANES, lanes),
        },
        verdict=words.verdict(
            state["flip"], curved[1], h_line, (by_line, by_sigmoid), _HOME_MISSED
        ),
        formulas=[
            Formula(
                r"\textcolor{rival}{h} = #theta0 \; #theta1 \times #x = #h"
                r" \qquad \textcolor{rival}{h} - y = #error",
                core.fit_linear,
                **_numbers(straight, far, y[-1], float),
            ),
            Formula(
                r"\textcolor{model}{h} = g(#theta0 \; #theta1 \times #x) = #h"
                r" \qquad \textcolor{model}{h} - y = #error",
                core.fit_logistic,
                **_numbers(curved, far, y[-1], core.sigmoid),
            ),
        ],
        readouts=[
            Readout("missed_by_line", _("Line misses"), by_line, color="rival"),
            Readout("missed_by_sigmoid", _("Sigmoid misses"), by_sigmoid, color="model"),
        ],
        facts={"line": straight, "sigmoid": curved},
    )


def _numbers(
    theta: Vector, x: float, y: int, g: Callable[[float], float | Vector]
) -> dict[str, str]:
    """For the formula of a model whose h is g(θ₀ + θ₁x)."""

    def results(theta0: float, theta1: float, x: float) -> dict[str, str]:
        h = float(g(theta0 + theta1 * x))
        return {"h": fixed(h), "error": fixed(h - y)}

    theta0, theta1 = theta.tolist()
    # A slope near 0.01 needs three decimals to be seen at all.
    places = places_for(results, theta0, theta1, x, least=3)
    return results(theta0, theta1, x) | {
        "theta0": fixed(theta0, places),
        "theta1": signed(theta1, places),
        "x": trimmed(fixed(x, places), 1),
    }


SCENE = Scene(
    id="outlier",
    controls=[
        Slider("x", _("Largest radius"), HOME, 100, default=80),
        Toggle("flip", _("Mislabel it as benign")),
    ],
    draw=draw,
    layout=Layout("main calls", widths=(1.3, 1)),
    credit=TUMOURS.credit,
    **words.WORDS,
)
