"""From scores to exponentials to probabilities."""

import math
from collections.abc import Sequence

import numpy as np

import core
from board import (
    Answer,
    Axis,
    Chart,
    Formula,
    Frame,
    Layout,
    Question,
    Readout,
    Scene,
    Slider,
    State,
    Text,
    Try,
    Verdict,
    bars,
    class_color,
    fixed,
    labels,
    line,
    number,
    subscript,
)
from core import Vector, _

from ..kit.sums import MOST_DIGITS, digits_for, places_for, trimmed
from .powers import power, written_factor, written_power

NAMES = (_("cat"), _("dog"), _("bird"))
KEYS = ("z1", "z2", "z3")
REACH = 5
CLASSES = Axis(None, -0.6, 2.6, ticks=dict(enumerate(NAMES)))
TALLEST_POWER = 10
LARGEST_EXPONENT = float(np.log(np.finfo(float).max))


def _stage(
    title: Text, heights: Vector, texts: Sequence[Text], y: Axis, shrunk: bool = False
) -> Chart:
    marks = [
        *(bars(k, height, class_color(k)) for k, height in enumerate(heights)),
        line(CLASSES.span, [0, 0], "edge", width=1),
        labels(np.arange(len(heights)), heights.clip(0), texts),
        labels(1, y.high, _("(shrunk to fit)") if shrunk else "", "muted", side="bottom center"),
    ]
    return Chart(title, CLASSES, y, marks)


def verdict(scores: Vector, h: Vector, places: int, shift: float, temperature: float) -> Verdict:
    """places: the decimals of the scores on screen."""
    if scores.max() > LARGEST_EXPONENT:
        text = _(
            "{power} is too large for a computer’s usual numbers, yet the probabilities are just "
            "as without the shift. The code subtracts the largest score first.",
            power=written_power(scores.max()),
        )
        return Verdict("overflow", text)
    if shift:
        text = _(
            "The shift multiplies every exponential by {factor}, and so their total too. It "
            "cancels: the probabilities are just as without it.",
            factor=written_factor(shift / temperature),
        )
        return Verdict("shifted", text)
    second, first = np.argsort(scores)[-2:]
    if scores[first] == scores[second]:
        text = _(
            "Equal scores get equal shares, here {h:.2f} each. However high they go, two classes "
            "cannot both pass 0.5.",
            h=float(h[first]),
        )
        return Verdict("tied", text)
    gap = round(float(scores[first]), places) - round(float(scores[second]), places)
    text = _(
        "The {first}’s score s is {gap} above the {second}’s, so the {first} is {factor} times as "
        "likely. Only the differences between scores matter.",
        first=NAMES[first],
        second=NAMES[second],
        gap=trimmed(fixed(gap, places), 0),
        factor=written_factor(gap),
    )
    return Verdict("ahead", text)


def _from_scores(*scores: float) -> list[str]:
    """What a learner works out from the scores: each exponential, and the leaders' ratio."""
    _third, second, first = sorted(scores)
    return [*map(written_power, scores), written_factor(first - second)]


def _share_formula(score: float, loss: float) -> Formula:
    """With the digits that it takes to get h₁ from the fraction, and the loss from h₁."""
    h = math.exp(-loss)
    h_digits = digits_for(lambda value: fixed(-math.log(value)), h)
    share, above, below = number(h, h_digits), score, score + loss
    enough = (
        digits
        for digits in range(3, MOST_DIGITS)
        if number(float(power(above, digits) / power(below, digits)), h_digits) == share
    )
    digits = next(enough, MOST_DIGITS)
    return Formula(
        r"\textcolor{class0}{h_1} = \frac{e^{s_1}}{e^{s_1} + e^{s_2} + e^{s_3}}"
        r" = \frac{#power}{#total} = #h",
        core.softmax,
        power=written_power(above, digits),
        total=written_power(below, digits),
        h=share,
    )


def draw(state: State) -> Frame:
    shift, temperature = state["shift"], state["temperature"]
    scores = (np.array([state[key] for key in KEYS]) + shift) / temperature
    h, top = core.softmax(scores), scores.max()
    powers = [written_power(score) for score in scores]
    places = places_for(_from_scores, *scores.tolist(), least=1)
    loss = float(core.cross_entropy(scores[None], np.array([0]))[0])
    ticks: dict[float, Text] = {0: "0", 0.5: "0.5", 1: "1"}
    return Frame(
        panels={
            "scores": _stage(
                _("1. Score s = (z + c) / T"),
                scores / max(REACH, np.abs(scores).max()),
                [trimmed(fixed(score, places), 1) for score in scores.tolist()],
                Axis(None, -1.05, 1.36, ticks={0: "0"}, gutter=22),
                shrunk=np.abs(scores).max() > REACH,
            ),
            "powers": _stage(
                _("2. Its exponential"),
                np.exp(scores - max(top, np.log(TALLEST_POWER))),
                powers,
                Axis(None, 0, 1.16, ticks={0: "0"}, gutter=22),
                shrunk=top > np.log(TALLEST_POWER),
            ),
            "main": _stage(
                _("3. Its share of the total, h"),
                h,
                [fixed(share, 3) for share in h],
                Axis(None, 0, 1.16, ticks=ticks, gutter=34),
            ),
        },
        verdict=verdict(scores, h, places, shift, temperature),
        formulas=[_share_formula(scores[0], loss)],
        readouts=[
            Readout("sum", _("Sum of all h"), float(h.sum()), fixed(h.sum())),
            Readout("loss", _("Loss if it is a cat"), loss, fixed(loss), "cost"),
        ],
        facts={"h": h},
    )


SCENE = Scene(
    id="scores",
    name=_("Scores"),
    title=_("Softmax cares only about the differences between scores"),
    lead=_(
        "A model has scored a photo as cat, dog and bird. Slide one score, then shift all three."
    ),
    controls=[
        *(
            Slider(
                key,
                _("Score z{k}: {name}", k=subscript(k + 1), name=NAMES[k]),
                -REACH,
                REACH,
                default=default,
                color=class_color(k),
            )
            for k, (key, default) in enumerate(zip(KEYS, (2, 1, -1), strict=True))
        ),
        Slider("shift", _("Common shift c"), 0.1, 1000, default=0, log=True, zero=True),
        Slider("temperature", _("Temperature T"), 0.1, 10, default=1, log=True),
    ],
    draw=draw,
    layout=Layout("scores powers main"),
    tries=[
        Try(_("Add 1000 to every score"), {"shift": 1000}),
        Try(_("Cold: the winner takes all"), {"temperature": 0.1}),
        Try(_("Hot: nearly even shares"), {"temperature": 10}),
    ],
    explanation=[
        _(
            r"""Scores can be any numbers, but probabilities must be positive and add up to 1.
            Softmax sees to each in turn. The exponential makes every score positive and keeps
            their order. Dividing by the total then makes shares of them."""
        ),
        _(
            r"""Add the same **shift** $c$ to every score, and every exponential is multiplied by
            $e^c$, which cancels. Programs rely on this. $e^{1000}$ **overflows**: it is too large
            to store. So they first subtract the largest score from all."""
        ),
        _(
            r"""Dividing every score by a **temperature** $T$ does change the differences. A small
            $T$ widens them until the largest score takes everything, like a plain maximum; the
            name means a soft version of that. A large $T$ evens the shares out. The order never
            changes."""
        ),
        _(
            r"""Shares of one whole suit classes that exclude each other. If a photo can show both
            a cat and a dog, use one sigmoid for each label, as one-vs-all does."""
        ),
    ],
    derivation=[
        _("A common shift is a common factor, above and below."),
        r"\frac{e^{z_k + c}}{\sum_j e^{z_j + c}} = \frac{e^c \, e^{z_k}}{e^c \sum_j e^{z_j}} = h_k",
        _(
            r"With $c = -\max_j z_j$ no exponent is above 0, and one of them is 0. So nothing "
            r"overflows, and the total lies between 1 and $K$."
        ),
        _("In the ratio of two probabilities the total cancels, and only a difference is left."),
        r"\frac{h_k}{h_l} = \frac{e^{(z_k + c) / T}}{e^{(z_l + c) / T}} = e^{(z_k - z_l) / T}",
        _(
            r"As $T$ grows, every ratio tends to 1, so every $h_k$ tends to $1/K$. As $T$ falls to "
            r"0, the ratio grows without end wherever $z_k > z_l$, so the top score takes all."
        ),
    ],
    questions=[
        Question(
            id="shift",
            prompt=_(
                "The scores 2, 1 and −1 will become 1002, 1001 and 999. What will happen to the "
                "probabilities?"
            ),
            after={"shift": 1000},
            answers=[
                Answer(
                    _("Nothing at all"),
                    _("Every exponential grows by the same factor, so each keeps its share."),
                    right=True,
                ),
                Answer(
                    _("They will become nearly equal"),
                    _("The scores look alike, but their differences are still 1 and 2."),
                ),
                Answer(
                    _("The cat will take nearly all"),
                    _("That takes wider differences, as from multiplying. Adding keeps them."),
                ),
            ],
            confirm=lambda before, after: np.allclose(before["h"], after["h"]),
        ),
        Question(
            id="both",
            prompt=_(
                "The photo clearly shows a cat, and now a dog walks in. The dog’s score will rise "
                "to match the cat’s. What will softmax say?"
            ),
            before={"z1": 5, "z2": -2, "z3": -3},
            after={"z2": 5},
            answers=[
                Answer(
                    _("Cat 0.5, dog 0.5"),
                    _(
                        "Softmax assumes that just one class is true. For labels that can occur "
                        "together, use one sigmoid each."
                    ),
                    right=True,
                ),
                Answer(
                    _("Cat 0.99, dog 0.99"),
                    _("Two separate sigmoids would say so. Softmax has only one unit to share."),
                ),
                Answer(
                    _("Cat 0.99, dog 0.01"),
                    _("Equal scores always get equal shares, whichever came first."),
                ),
            ],
            confirm=lambda before, after: np.allclose(after["h"][:2], 0.5, atol=0.001),
        ),
    ],
)
