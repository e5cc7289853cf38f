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
    Toggle,
    Trace,
    bars,
    dots,
    fixed,
    guide,
    labels,
    line,
    named,
    number,
    rings,
    signed,
)
from core import Labels, Vector, _

from ..common.curve import label_rows, sigmoid_curve
from ..common.sums import places_for, trimmed
from . import outlier_words as words
from .tumours import HOME, LABELS, RADII, RADIUS, TUMOURS

CLOSE = Axis(RADIUS.title, 7, 25)
WIDE = Axis(_("Mean radius x"), 3, 105)
OUTPUT = Axis(_("Prediction h"), -0.45, 1.65, ticks={0: "0", 0.5: "0.5", 1: "1", 1.5: "1.5"})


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


_HOME_MISSED = _missed(_rules(*_fits(RADII, LABELS)), RADII, LABELS)


def _models(axis: Axis, straight: Vector, curved: Vector, *, in_legend: bool) -> list[Trace]:
    ends, names = np.array(axis.span), (_("line"), _("sigmoid")) if in_legend else (None, None)
    h = core.scores(straight, core.with_ones(ends[:, None]))
    return [
        *named("line", line(ends, h, "rival", dash="dash", name=names[0])),
        *named("sigmoid", sigmoid_curve(curved, axis, name=names[1])),
    ]


def _close_chart(x: Vector, y: Labels, straight: Vector, curved: Vector, new: float) -> Chart:
    ends, h = np.array(CLOSE.span), float(straight @ [1, new])
    by_line, by_sigmoid = (x[(y == 1) > _calls(rule, x)] for rule in _rules(straight, curved))
    beyond = [f"x = {number(x[-1])} →"] * bool(x[-1] > CLOSE.high)
    grey = bars(ends.mean(), OUTPUT.span, "edge/0.14", base=(0, 1), thickness=np.ptp(ends))
    caveat = labels([CLOSE.high], [-0.3], _("grey: not a probability"), "muted", side="middle left")
    side = "bottom right" if new < CLOSE.high - 4 else "top left"
    marks = [
        *named("line", grey, caveat),
        *named("half", guide(ends, [0.5, 0.5])),
        *named("patient", guide([new, new], OUTPUT.span, "ink")),
        *_models(CLOSE, straight, curved, in_legend=True),
        *named("tumours", *label_rows(x, y, TUMOURS.classes)),
        labels(
            [CLOSE.high] * len(beyond), [y[-1] - 0.13] * len(beyond), beyond, side="middle left"
        ),
        *named(
            "answer", dots(new, h, "rival"), labels(new, h, f"h = {fixed(h)}", "rival", side=side)
        ),
        *named("line-misses", rings(by_line, np.ones_like(by_line), "rival", name=_("missed"))),
        *named(
            "sigmoid-misses",
            dots(by_sigmoid, np.ones_like(by_sigmoid), "model", size=30, hollow=True),
        ),
    ]
    patient = Handle(_("A new patient"), (new, 0.5), x="patient", follows=True)
    return Chart(_("Two fits to 20 tumours"), CLOSE, OUTPUT, marks, handles=[patient])


def _wide_chart(x: Vector, y: Labels, straight: Vector, curved: Vector) -> Chart:
    marks = [
        *_models(WIDE, straight, curved, in_legend=False),
        *named("tumours", *label_rows(x, y, (None, None))),
    ]
    handle = Handle(_("The largest tumour"), (float(x[-1]), float(y[-1])), x="x")
    return Chart(_("Seen from afar"), WIDE, OUTPUT, marks, handles=[handle])


def draw(state: State) -> Frame:
    far = state["x"]
    x, y = np.append(RADII[:-1], far), np.append(LABELS[:-1], int(not state["flip"]))
    straight, curved = _fits(x, y)
    by_line, by_sigmoid = _missed(_rules(straight, curved), x, y)
    h_line = float(straight @ [1, far])
    return Frame(
        panels={
            "main": _close_chart(x, y, straight, curved, state["patient"]),
            "far": _wide_chart(x, y, straight, curved),
        },
        verdict=words.verdict(
            state["flip"], curved[1], h_line, (by_line, by_sigmoid), _HOME_MISSED
        ),
        formulas=[
            Formula(
                r"\textcolor{rival}{h} = #theta0 \; #theta1 \times #x = #h"
                r" \qquad \textcolor{rival}{h} - y = #error",
                core.scores,
                **_numbers(straight, far, y[-1], float),
            ),
            Formula(
                r"\textcolor{model}{h} = g(#theta0 \; #theta1 \times #x) = #h"
                r" \qquad \textcolor{model}{h} - y = #error",
                core.sigmoid,
                **_numbers(curved, far, y[-1], core.sigmoid),
            ),
        ],
        readouts=[
            Readout("missed_by_line", _("Line misses"), by_line, color="rival"),
            Readout("missed_by_sigmoid", _("Sigmoid misses"), by_sigmoid, color="model"),
        ],
        facts={
            "line": straight,
            "sigmoid": curved,
            "patient": state["patient"],
            "answer": straight @ [1, state["patient"]],
        },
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
        Slider("patient", _("A new patient"), *CLOSE.span, default=12, shown=False),
    ],
    draw=draw,
    layout=Layout("main far", widths=(1.6, 1)),
    tour_only="patient answer",
    credit=TUMOURS.credit,
    **words.WORDS,
)
