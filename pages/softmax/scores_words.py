"""What the scene “scores” says."""

import numpy as np

from board import Answer, Question, Term, Try, Verdict, Words, fixed
from core import Vector, _

from ..common.sums import trimmed
from .powers import written_factor, written_power

NAMES = (_("cat"), _("dog"), _("bird"))
LARGEST_EXPONENT = float(np.log(np.finfo(float).max))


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


WORDS: Words = {
    "name": _("Scores"),
    "title": _("Softmax cares only about the differences between scores"),
    "lead": _(
        "A model has scored a photo as cat, dog and bird. Slide one score, then shift all three."
    ),
    "terms": [
        Term(_("Softmax: the function that turns K scores into K probabilities that add up to 1.")),
        Term(
            _(
                "Temperature: a number that divides all scores. A high one evens the "
                "probabilities out."
            )
        ),
    ],
    "tries": [
        Try(_("Add 1000 to every score"), {"shift": 1000}),
        Try(_("Cold: the winner takes all"), {"temperature": 0.1}),
        Try(_("Hot: nearly even shares"), {"temperature": 10}),
    ],
    "explanation": [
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
    "derivation": [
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
    "questions": [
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
}
