"""Softmax regression on real handwritten digits."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

import core
import data
from board import (
    Chart,
    Formula,
    Frame,
    Layout,
    Readout,
    Scene,
    Sketch,
    Slider,
    State,
    bars,
    fixed,
    labels,
    line,
    named,
    picture,
    progress,
    segments,
    slow,
)
from core import Indices, Matrix, Vector, _

from ..common.classes import Tiles, also_on_phones
from ..common.controls import lambda_slider
from ..common.judging import confusion_table, probability_bars
from ..common.readouts import accuracy_readout, cost_readout, percent
from . import digits_words as words

MOST_EACH, HELD_OUT = 120, 597
NAMES = tuple("0123456789")
LEVELS = "0123456789abcdefg"
TILES = Tiles(10, columns=5, size=8, gap=1, head=3)
PAGE = Tiles(1, columns=1, size=8, gap=0, head=1)


@cache
def split() -> tuple[Indices, Indices]:
    """Training rows as (MOST_EACH, 10), a column for each digit; then the held-out rows."""
    y = data.digits().y
    order = np.random.default_rng(0).permutation(len(y))
    training = np.column_stack([order[y[order] == k][:MOST_EACH] for k in range(10)])
    # The first rows left over all belong to the digits that filled their quota first.
    return training, order[~np.isin(order, training)][::-1]


@dataclass(frozen=True)
class Trained:
    fit: core.SoftmaxFit
    accuracy: Readout
    counts: Indices  # the confusion matrix of the held-out digits


@slow(size=128)
def train(each: int, lam: float) -> Trained:
    digits, (training, held) = data.digits(), split()
    X, y = digits.X[training[:each].ravel()], digits.y[training[:each].ravel()]
    fit = core.fit_softmax(X, y, lam, on_step=progress)
    counts = core.confusion_matrix(digits.y[held], fit.predict(digits.X[held]), 10)
    return Trained(fit, accuracy_readout(y, fit.predict(X)), counts)


def _weights_chart(weights: Matrix, winner: int) -> Chart:
    images = weights.reshape(10, 8, 8)[:, ::-1] / np.quantile(np.abs(weights), 0.99)
    across, up = TILES.heads()
    sheet = TILES.paste(images)
    # A minus sign on the strongest negative weights, so that the sign is not colour alone.
    y, x = np.add(np.nonzero(sheet < -0.4), 0.5)
    marks = [
        line(*TILES.outlines(), "edge", width=1),
        *named("winner", line(*TILES.outlines([winner]), width=4)),
        labels(across, up + 0.2, NAMES),
        bars([], [], "class1", name=_("ink counts for")),
        bars([], [], "class0", name=_("counts against (−)")),
        segments(x - 0.25, y, x + 0.25, y, width=1.5),
    ]
    field = picture(sheet[::-1])
    return TILES.chart(_("Each digit’s weights"), marks, field=field, equal=True)


def _pixels_chart(pixels: Vector, truth: int | None) -> Chart:
    field = picture(pixels.reshape(8, 8), high="ink")
    outline = line(*PAGE.outlines(), "edge", width=1)
    title = _("Your drawing") if truth is None else _("A handwritten {digit}", digit=truth)
    return PAGE.chart(title, [outline], field=field, equal=True)


def draw(state: State) -> Frame:
    trained = train.needed(state["each"], state["lambda"])
    fit, digits, row = trained.fit, data.digits(), split()[1][state["example"] - 1]
    if state["drawing"] is None:
        pixels, truth = digits.X[row], int(digits.y[row])
    else:
        pixels, truth = np.array([int(level, 17) for level in state["drawing"]]) / 16, None
    z = core.scores(fit.theta, core.with_ones(pixels[None]))[0]
    h, winner = core.softmax(z), int(z.argmax())
    held_out = float(np.trace(trained.counts) / HELD_OUT)
    table = confusion_table(_("{count} held-out digits", count=HELD_OUT), trained.counts, NAMES)
    scored = Readout("held_out", _("Held-out accuracy"), held_out, percent(held_out), "heldout")
    said = _("{digit} (h = {h:.2f})", digit=winner, h=float(h[winner]))
    return Frame(
        panels={
            "main": _weights_chart(fit.theta[:, 1:], winner),
            "pixels": _pixels_chart(pixels, truth),
            "bars": probability_bars(_("What it makes of this digit"), h, NAMES, "model"),
            "confusion": replace(
                table, header=["", *NAMES], note=_("Rows: the true digit. Columns: read as.")
            ),
        },
        verdict=words.verdict(pixels, h, truth, fit.stop),
        formulas=[
            Formula(
                r"z_{#k} = #label = #z",
                core.scores,
                k=str(winner),
                label=_("intercept + Σ weight × ink"),
                z=fixed(z[winner]),
            ),
            Formula(
                r"\textcolor{model}{h_{#k}} = e^{z_{#k}} / \, (e^{z_0} + \cdots + e^{z_9}) = #h",
                core.softmax,
                k=str(winner),
                h=fixed(h[winner], 3),
            ),
        ],
        readouts=[
            cost_readout(fit.cost),
            trained.accuracy,
            scored,
            Readout("reading", _("Read as"), winner, said, "model", on_phones=True),
            also_on_phones(scored),
        ],
        shown={"drawing": "".join(LEVELS[round(16 * ink)] for ink in pixels.tolist())},
        facts={
            "h": h,
            "truth": truth,
            "theta": fit.theta,
            "counts": trained.counts,
            "pixels": pixels,
        },
    )


SCENE = Scene(
    id="digits",
    controls=[
        Sketch("drawing", _("Draw here")),
        Slider(
            "example",
            _("Picture number"),
            1,
            HELD_OUT,
            default=7,
            integer=True,
            resets=("drawing",),
        ),
        Slider("each", _("Examples each"), 1, MOST_EACH, default=MOST_EACH, integer=True, play=8),
        lambda_slider(10, low=0.01, high=1000),
    ],
    draw=draw,
    layout=Layout("main confusion / bars confusion", widths=(1, 1.03), heights=(1.4, 1)),
    tour_only="pixels",
    credit=_("Handwritten digits: Alpaydin and Kaynak, UCI (CC BY 4.0)"),
    **words.WORDS,
)
