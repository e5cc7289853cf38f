"""Softmax regression on real handwritten digits."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

import core
import data
from board import (
    Answer,
    Challenge,
    Chart,
    Formula,
    Frame,
    Layout,
    Question,
    Readout,
    Scene,
    Sketch,
    Slider,
    State,
    Text,
    Try,
    Verdict,
    bars,
    fixed,
    labels,
    line,
    picture,
    progress,
    segments,
    slow,
)
from core import Indices, Matrix, Stop, Vector, _

from ..kit.classes import Tiles
from ..kit.controls import lambda_slider
from ..kit.judging import confusion_table, probability_bars
from ..kit.readouts import accuracy_readout, cost_readout, percent

MOST_EACH, HELD_OUT = 120, 597
NAMES = tuple("0123456789")
LEVELS = "0123456789abcdefg"
TILES = Tiles(10, columns=5, size=8, gap=1, head=3)
BLANK = "0" * 64
SEVEN = "0ffffff00fffffg000000ga00000ag000000ga00000ag000000ga000000f0000"
ONE_AT_THE_LEFT = "0gg00000" * 8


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
        line(*TILES.outlines([winner]), width=4),
        labels(across, up + 0.2, NAMES),
        bars([], [], "class1", name=_("ink counts for")),
        bars([], [], "class0", name=_("counts against (−)")),
        segments(x - 0.25, y, x + 0.25, y, width=1.5),
    ]
    field = picture(sheet[::-1])
    return TILES.chart(_("Each digit’s weights"), marks, field=field, equal=True)


def _probability(h: float) -> Text:
    """Softmax gives no class exactly 0 or 1."""
    return _("over 0.999") if h > 0.999 else _("under 0.001") if h < 0.001 else fixed(h, 3)


def _reading(pixels: Vector, h: Vector, truth: int | None) -> Verdict:
    winner, sure = int(h.argmax()), _probability(h.max())
    if not pixels.any():
        text = _(
            "The page is blank, so only the intercepts speak. Softmax has no “none of these”: it "
            "still shares out all its probability, {sure} of it to {winner}.",
            sure=sure,
            winner=winner,
        )
        return Verdict("blank", text)
    if truth is None:
        text = _(
            "It reads your drawing as {winner}, with probability {sure}. It learnt from digits "
            "that are centred and fill the height of the box.",
            winner=winner,
            sure=sure,
        )
        return Verdict("drawn", text)
    if truth == winner:
        text = _(
            "It reads this held-out {truth} rightly, with probability {sure}.",
            truth=truth,
            sure=sure,
        )
        return Verdict("right", text, "good")
    text = _(
        "It misreads this held-out {truth} as {winner}, with probability {sure}. The true "
        "digit gets {rest}.",
        truth=truth,
        winner=winner,
        sure=sure,
        rest=_probability(h[truth]),
    )
    return Verdict("wrong", text, "bad")


def verdict(pixels: Vector, h: Vector, truth: int | None, stop: Stop) -> Verdict:
    """`truth` is None for a drawing."""
    reading = _reading(pixels, h, truth)
    if stop is not Stop.NO_MINIMUM:
        return reading
    text = _("{verdict} With no penalty there is no best θ.", verdict=reading.text)
    return replace(reading, text=text)


def draw(state: State) -> Frame:
    trained = train.needed(state["each"], state["lambda"])
    fit, digits, row = trained.fit, data.digits(), split()[1][state["example"] - 1]
    if state["drawing"] is None:
        pixels, truth = digits.X[row], int(digits.y[row])
    else:
        pixels, truth = np.array([int(level, 17) for level in state["drawing"]]) / 16, None
    z = fit.scores([pixels])[0]
    h, winner = core.softmax(z), int(z.argmax())
    held_out = float(np.trace(trained.counts) / HELD_OUT)
    table = confusion_table(_("{count} held-out digits", count=HELD_OUT), trained.counts, NAMES)
    return Frame(
        panels={
            "main": _weights_chart(fit.theta[:, 1:], winner),
            "bars": probability_bars(_("What it makes of the digit in the box"), h, NAMES, "model"),
            "confusion": replace(
                table, header=["", *NAMES], note=_("Rows: the true digit. Columns: read as.")
            ),
        },
        verdict=verdict(pixels, h, truth, fit.stop),
        formulas=[
            Formula(
                r"z_{#k} = #label = #z",
                core.SoftmaxFit.scores,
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
            Readout("held_out", _("Held-out accuracy"), held_out, percent(held_out), "heldout"),
        ],
        shown={"drawing": "".join(LEVELS[round(16 * ink)] for ink in pixels.tolist())},
        facts={"h": h, "truth": truth, "theta": fit.theta, "counts": trained.counts},
    )


SCENE = Scene(
    id="digits",
    name=_("Digits"),
    title=_("Ten pictures of weights are enough to read handwriting"),
    lead=_(
        "Each of the 64 pixels is a feature, so each class’s weights form a picture. Pick a digit, "
        "or draw your own in the box."
    ),
    controls=[
        Sketch("drawing", _("Draw here")),
        Slider(
            "example",
            _("Held-out digit no."),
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
    credit=_("Handwritten digits: Alpaydin and Kaynak, UCI (CC BY 4.0)"),
    tries=[
        Try(_("Learn from one of each"), {"each": 1, "lambda": 0.1}),
        Try(_("A digit that it misreads"), {"example": 11}),
        Try(_("A 1, off centre"), {"drawing": ONE_AT_THE_LEFT}),
    ],
    explanation=[
        _(
            r"""These are real handwritten digits, shrunk to 8 × 8 pixels. A pixel's ink, from 0 to
            1, is one feature. So the model is the same as before, with 64 features and ten
            classes: 640 weights and ten intercepts. It is trained afresh whenever you change
            $\lambda$ or the number of examples."""
        ),
        _(
            r"""Lay one class's weights out like the pixels, and you see what it looks for. Ink on
            an orange pixel raises that digit's score, and ink on a blue one lowers it. The 0, for
            one, wants a ring and objects to ink in the centre. The colours are scaled to the
            largest weights, and the winner is framed."""
        ),
        _(
            r"""The confusion matrix counts held-out digits. Those on its diagonal were read
            rightly, and the rest show which digits get mixed up."""
        ),
        _(
            r"""The model knows nothing of strokes or shapes, only where the ink is. Draw a digit
            small or off centre, and it can be both wrong and sure. Neural networks for images
            learn better features first, and most of them still end in this very softmax."""
        ),
    ],
    derivation=[
        _(r"A digit's score adds up the ink $x_j$ on each pixel, times that pixel's weight."),
        r"z_k = \theta_{k0} + \sum_{j=1}^{64} \theta_{kj} \, x_j",
        _(r"Why do the weights look like digits? At the best fit, the gradient is 0."),
        r"\frac{1}{m} \sum_i \Bigl( h_k^{(i)} - [y^{(i)} = k] \Bigr) x_j^{(i)}"
        r" + \frac{\lambda}{m} \theta_{kj} = 0",
        _(r"Solve for the weight, and split the examples into those of class $k$ and the rest."),
        r"\theta_{kj} = \frac{1}{\lambda} \Bigl[ \sum_{y^{(i)} = k} \bigl(1 - h_k^{(i)}\bigr)"
        r" x_j^{(i)} - \sum_{y^{(i)} \ne k} h_k^{(i)} x_j^{(i)} \Bigr]",
        _(
            r"So each picture is a sum of training images: its own digit's are added, and the "
            r"others' are subtracted, each as strongly as the model errs on it. With a huge "
            r"$\lambda$ every $h_k$ is near $1/10$, and the picture becomes the average $k$ minus "
            r"the average of all digits, scaled down."
        ),
    ],
    questions=[
        Question(
            id="blank",
            prompt=_("The box will be wiped blank. What will the ten probabilities be?"),
            after={"drawing": BLANK},
            answers=[
                Answer(
                    _("Uneven, adding up to 1"),
                    _("With no ink each score is its intercept, and softmax must share out all."),
                    right=True,
                ),
                Answer(
                    _("All near 0, as it is no digit"),
                    _("They always add up to 1. Softmax cannot say “none of these”."),
                ),
                Answer(
                    _("All exactly 0.1"),
                    _("The weights drop out, but the ten intercepts remain, and they differ."),
                ),
            ],
            confirm=lambda before, after: (
                after["h"].max() > 0.2 and np.isclose(after["h"].sum(), 1)
            ),
        )
    ],
    challenge=Challenge(
        prompt=_("Draw a 7 that the model reads with a probability above 0.9."),
        start={"drawing": BLANK, "lambda": 1},
        free=["drawing"],
        met=lambda state, frame: bool(frame["h"][7] > 0.9),
        solution={"drawing": SEVEN},
        hint=_("Look at the weights for 7. Put ink on the orange pixels and keep off the blue."),
        praise=_("Your ink is where its weights for 7 want it. That is all it knows of a 7."),
    ),
)
