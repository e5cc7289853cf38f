"""From scores to exponentials to probabilities."""

import math
from collections.abc import Sequence

import numpy as np

import core
from board import (
    Axis,
    Chart,
    Formula,
    Frame,
    Layout,
    Readout,
    Scene,
    Slider,
    State,
    Text,
    bars,
    class_color,
    fixed,
    labels,
    line,
    named,
    number,
    subscript,
)
from core import Vector, _

from ..common.sums import MOST_DIGITS, digits_for, places_for, trimmed
from . import scores_words as words
from .powers import power, written_factor, written_power

KEYS = ("z1", "z2", "z3")
REACH = 5
CLASSES = Axis(None, -0.6, 2.6, ticks=dict(enumerate(words.NAMES)))
TALLEST_POWER = 10
SHARE = (
    r"\textcolor{class0}{h_1} = \frac{e^{s_1}}{e^{s_1} + e^{s_2} + e^{s_3}}"
    r" = \frac{#power}{#total} = #h"
)


def _stage(
    name: str, title: Text, heights: Vector, texts: Sequence[Text], y: Axis, shrunk: bool = False
) -> Chart:
    marks = [
        *named(name, *(bars(k, height, class_color(k)) for k, height in enumerate(heights))),
        line(CLASSES.span, [0, 0], "edge", width=1),
        labels(np.arange(len(heights)), heights.clip(0), texts),
        labels(1, y.high, _("(shrunk to fit)") if shrunk else "", "muted", side="bottom center"),
    ]
    return Chart(title, CLASSES, y, marks)


def _from_scores(*scores: float) -> list[str]:
    """What a learner works out from the scores: each exponential, and the leaders' ratio."""
    _third, second, first = sorted(scores)
    return [*map(written_power, scores), written_factor(first - second)]


def _share_formula(score: float, loss: float, plain: bool) -> Formula:
    """With the digits that it takes to get h₁ from the fraction, and the loss from h₁.

    plain: with no shift and no temperature, each s is its z
    """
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
        SHARE.replace("s_", "z_") if plain else SHARE,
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
    written = [trimmed(fixed(score, places), 1) for score in scores.tolist()]
    loss = float(core.cross_entropy(scores[None], np.array([0]))[0])
    ticks: dict[float, Text] = {0: "0", 0.5: "0.5", 1: "1"}
    return Frame(
        panels={
            "scores": _stage(
                "score",
                _("1. Score s = (z + c) / T"),
                scores / max(REACH, np.abs(scores).max()),
                written,
                Axis(None, -1.05, 1.36, ticks={0: "0"}, gutter=22),
                shrunk=np.abs(scores).max() > REACH,
            ),
            "powers": _stage(
                "power",
                _("2. Its exponential"),
                np.exp(scores - max(top, np.log(TALLEST_POWER))),
                powers,
                Axis(None, 0, 1.16, ticks={0: "0"}, gutter=22),
                shrunk=top > np.log(TALLEST_POWER),
            ),
            "main": _stage(
                "share",
                _("3. Its share of the total, h"),
                h,
                [fixed(share, 3) for share in h],
                Axis(None, 0, 1.16, ticks=ticks, gutter=34),
            ),
        },
        verdict=words.verdict(scores, h, places, shift, temperature),
        formulas=[_share_formula(scores[0], loss, plain=(shift, temperature) == (0, 1))],
        readouts=[
            Readout("sum", _("Sum of all h"), float(h.sum()), fixed(h.sum())),
            Readout("loss", _("Loss if it is a cat"), loss, fixed(loss), "cost"),
            Readout("written", _("Scores"), float(top), ", ".join(written), on_phones=True),
        ],
        facts={"h": h, "scores": scores},
    )


SCENE = Scene(
    id="scores",
    controls=[
        *(
            Slider(
                key,
                _("Score z{k}: {name}", k=subscript(k + 1), name=words.NAMES[k]),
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
    tour_only="written",
    **words.WORDS,
)
