"""From scores to exponentials to probabilities."""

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
    bars,
    class_color,
    fixed,
    labels,
    line,
    number,
    subscript,
    superscript,
)
from core import Vector, _

NAMES = (_("cat"), _("dog"), _("bird"))
KEYS = ("z1", "z2", "z3")
REACH = 5
CLASSES = Axis(None, -0.6, 2.6, ticks=dict(enumerate(NAMES)))
TALLEST_POWER = 10
LARGEST_EXPONENT = float(np.log(np.finfo(float).max))


def written_power(exponent: float) -> str:
    """e to this power, also where no float can hold it."""
    if abs(exponent) < 20:
        return number(float(np.exp(exponent)), 3 if -6 < exponent < 11 else 2)
    tens, rest = divmod(exponent / np.log(10), 1)
    front = f"{10**rest:.1f}"
    return (
        f"10{superscript(int(tens) + 1)}"
        if front == "10.0"
        else f"{front}×10{superscript(int(tens))}"
    )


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


def _verdict(scores: Vector, h: Vector, shift: float, temperature: float) -> Text:
    if scores.max() > LARGEST_EXPONENT:
        return _(
            "{power} is too large for a computer’s usual numbers, yet the probabilities are just "
            "as without the shift. The code subtracts the largest score first.",
            power=written_power(scores.max()),
        )
    if shift:
        return _(
            "The shift multiplies every exponential by {factor}, and so their total too. It "
            "cancels: the probabilities are just as without it.",
            factor=written_power(shift / temperature),
        )
    second, first = np.argsort(scores)[-2:]
    if scores[first] == scores[second]:
        return _(
            "Equal scores get equal shares, here {h:.2f} each. However high they go, two classes "
            "cannot both pass 0.5.",
            h=float(h[first]),
        )
    gap = float(scores[first] - scores[second])
    return _(
        "The {first}’s score s is {gap} above the {second}’s, so the {first} is {factor} times as "
        "likely. Only the differences between scores matter.",
        first=NAMES[first],
        second=NAMES[second],
        gap=gap,
        factor=written_power(gap),
    )


def draw(state: State) -> Frame:
    shift, temperature = state["shift"], state["temperature"]
    scores = (np.array([state[key] for key in KEYS]) + shift) / temperature
    h, top = core.softmax(scores), scores.max()
    powers = [written_power(score) for score in scores]
    log_total = top - np.log(h.max())
    loss = float(core.cross_entropy(scores[None], np.array([0]))[0])
    ticks: dict[float, Text] = {0: "0", 0.5: "0.5", 1: "1"}
    return Frame(
        panels={
            "scores": _stage(
                _("1. Score s = (z + c) / T"),
                scores / max(REACH, np.abs(scores).max()),
                [fixed(score, 1) for score in scores],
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
        verdict=_verdict(scores, h, shift, temperature),
        formulas=[
            Formula(
                r"\textcolor{class0}{h_1} = \frac{e^{s_1}}{e^{s_1} + e^{s_2} + e^{s_3}}"
                r" = \frac{#power}{#total} = #h",
                core.softmax,
                power=powers[0],
                total=written_power(log_total),
                h=fixed(h[0], 3),
            )
        ],
        readouts=[
            Readout("sum", _("Sum of all h"), float(h.sum()), fixed(h.sum(), 3)),
            Readout("loss", _("Loss if it is a cat"), loss, fixed(loss, 3), "cost"),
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
