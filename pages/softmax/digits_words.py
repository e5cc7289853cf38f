"""What the scene “digits” says."""

from dataclasses import replace

import numpy as np

from board import Answer, Challenge, Question, Step, Text, Try, Verdict, Words, fixed
from core import Stop, Vector, _

BLANK = "0" * 64
SEVEN = "0ffffff00fffffg000000ga00000ag000000ga00000ag000000ga000000f0000"
# The least ink that could be a whole digit, in full pixels.
INKED = 12
ONE = "000gg000" * 8
ONE_AT_THE_LEFT = "0gg00000" * 8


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


TOUR = [
    Step(
        say=_(
            "One last problem: real handwriting, shrunk to 8 × 8 pixels. The ink on each pixel, "
            "from 0 to 1, is one feature. So there are 64 features, and $K = 10$ classes."
        ),
        do=_("Slide through the pictures until you meet a handwritten 4 or 7."),
        then=_("You see a shape. The model gets only a list of 64 numbers."),
        panels="pixels",
        marks="field",
        controls="example",
        start={"example": 102},
        done=lambda state, frame: frame["truth"] in (4, 7),
        solution={"example": 16},
        claim=lambda before, after: after["pixels"].shape == (64,) and after["pixels"].max() <= 1,
    ),
    Step(
        say=_(
            "Softmax regression learns 64 weights for each class, laid out here like the pixels. "
            "Ink on orange raises that digit’s score, and ink on blue lowers it. It starts from "
            "just one example of each."
        ),
        do=_("Give it 60 or more examples of each digit."),
        then=_("The pictures settle. The 0 wants a ring, and objects to ink in its centre."),
        controls="each",
        readouts="held_out",
        start={"each": 1},
        done=lambda state, frame: state["each"] >= 60,
        solution={"each": 120},
        claim=lambda before, after: after["theta"][0, 1:].reshape(8, 8)[3:5, 3:5].max() < 0,
    ),
    Step(
        say=_(
            "It never trained on the held-out digits. They also choose the penalty, so they only"
            r" hint at how good it is. Is this $\lambda$ too strong?"
        ),
        do=_("Change λ until the held-out accuracy passes 97%."),
        then=_("It was underfitting. With a weaker penalty it reads nearly every new digit."),
        controls="lambda",
        readouts="held_out",
        start={"each": 120},
        done=lambda state, frame: frame["held_out"] > 0.97,
        solution={"lambda": 1},
        claim=lambda before, after: (
            after["accuracy"] > before["accuracy"] and after["held_out"] > before["held_out"]
        ),
    ),
    Step(
        say=_(
            "Scores, softmax, a cost, descent, a penalty: you now know every part of a machine "
            "that reads. Now let it read your own hand."
        ),
        do=_("Press Clear, then draw a big digit."),
        then=_("Right or wrong, you know just how it decided. Well done! One last question."),
        panels="bars",
        controls="drawing",
        readouts="reading",
        done=lambda state, frame: frame["truth"] is None and frame["pixels"].sum() >= INKED,
        solution={"drawing": SEVEN},
        claim=lambda before, after: (
            after["reading"] == np.argmax(after["theta"] @ [1, *after["pixels"]])
        ),
    ),
]

WORDS: Words = {
    "name": _("Digits"),
    "title": _("Ten pictures of weights are enough to read handwriting"),
    "lead": _(
        "Each of the 64 pixels is a feature, so each class’s weights form a picture. Pick a digit, "
        "or draw your own in the box."
    ),
    "hook": _("Can what you have learnt read handwriting?"),
    "tour": TOUR,
    "symbols": {"z": "winner", "h": "reading winner", "λ": "lambda"},
    "tabs": {
        "pixels": _("The digit"),
        "main": _("The weights"),
        "bars": _("Probabilities"),
        "confusion": _("The mistakes"),
    },
    "tries": [
        Try(_("Learn from one of each"), {"each": 1, "lambda": 0.1}),
        Try(_("A digit that it misreads"), {"example": 11}),
        Try(_("A 1, off centre"), {"drawing": ONE_AT_THE_LEFT}),
    ],
    "explanation": [
        _(
            r"""The colours are scaled to the largest weights, and the winner is framed. The
            confusion matrix counts held-out digits: those off its diagonal were misread."""
        ),
        _(
            r"""The model knows nothing of strokes or shapes, only where the ink is. Draw a digit
            small or off centre, and it can be both wrong and sure. Neural networks for images
            learn better features first, and most of them still end in this very softmax."""
        ),
    ],
    "derivation": [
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
    "questions": [
        Question(
            id="moved",
            prompt=_("This 1 will move left. How will it be read?"),
            before={"drawing": ONE},
            after={"drawing": ONE_AT_THE_LEFT},
            answers=[
                Answer(
                    _("As another digit"),
                    _("It knows where ink belongs, not shapes. Neural networks start from here."),
                    right=True,
                ),
                Answer(
                    _("As 1, just as surely"),
                    _("The shape is the same, but its ink now meets quite different weights."),
                ),
                Answer(
                    _("As 1, but less surely"),
                    _("The weights for 1 want ink in the middle, and none is left there."),
                ),
            ],
            confirm=lambda before, after: before["reading"] == 1 != after["reading"],
        ),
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
        ),
    ],
    "challenge": Challenge(
        prompt=_("Draw a 7 that the model reads with a probability above 0.9."),
        start={"drawing": BLANK, "lambda": 1},
        free=["drawing"],
        met=lambda state, frame: bool(frame["h"][7] > 0.9),
        solution={"drawing": SEVEN},
        hint=_("Look at the weights for 7. Put ink on the orange pixels and keep off the blue."),
        praise=_("Your ink is where its weights for 7 want it. That is all it knows of a 7."),
    ),
}
