"""What the scene “scores” says."""

import numpy as np

from board import Answer, Question, Step, Term, Try, Verdict, Words, fixed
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


TOUR = [
    Step(
        say=_(
            "A model looks at a photo, and gives each class $k$ a score $z_k$. The higher the "
            "score, the likelier the class. We want to turn these into probabilities that add up "
            "to 1."
        ),
        do=_("Raise the dog’s score until it leads."),
        then=_("The dog is the favourite. But how likely is it? A score can even be negative."),
        panels="scores",
        marks="score",
        controls="z2",
        titles={"scores": _("The scores z")},
        done=lambda state, frame: state["z2"] > state["z1"],
        solution={"z2": 2.2},
        claim=lambda before, after: after["h"].argmax() == 1 and after["scores"].min() < 0,
    ),
    Step(
        say=_(
            "First, make them all positive: raise $e$ to the power of each score. That keeps "
            "their order, since a higher score has a larger exponential $e^z$."
        ),
        do=_("Try to make the bird’s exponential negative: lower its score below −3."),
        then=_("It gets tiny, but it stays above 0, however low the score."),
        panels="scores powers",
        marks="power",
        controls="z3",
        titles={"powers": _("Their exponentials")},
        done=lambda state, frame: state["z3"] < -3,
        solution={"z3": -4},
        claim=lambda before, after: 0 < np.exp(after["scores"][2]) < 0.05,
    ),
    Step(
        say=_(
            "Starting again from the scores 2, 1 and −1, divide each exponential by the total of "
            "all three. These shares $h_k$ add up to 1. The two moves together are called "
            "**softmax**."
        ),
        do=_("Raise the cat’s score until its probability passes 0.9."),
        then=_("The dog and the bird lost what the cat gained, though their scores never moved."),
        panels="scores main",
        marks="share",
        controls="z1",
        formulas=(1,),
        titles={"main": _("Their probabilities h")},
        start={"z2": 1, "z3": -1},
        done=lambda state, frame: frame["h"][0] > 0.9,
        solution={"z1": 4},
        claim=lambda before, after: (
            all(after["h"][1:] < before["h"][1:])
            and all(after["scores"][1:] == before["scores"][1:])
        ),
    ),
    Step(
        say=_(
            "We can also divide all the scores by one number first, the **softmax temperature** "
            "$T$. A small $T$ pulls them apart, and a large one draws them together."
        ),
        do=_("Raise T until no class gets more than 0.5."),
        then=_("Smaller gaps between the scores give more even shares. The cat still leads."),
        panels="scores main",
        tab="main",
        controls="temperature",
        readouts="written",
        titles={"scores": _("The scores, divided by T")},
        start={"z1": 2},
        done=lambda state, frame: frame["h"].max() <= 0.5,
        solution={"temperature": 5},
        claim=lambda before, after: (
            np.ptp(after["scores"]) < np.ptp(before["scores"]) and after["h"].argmax() == 0
        ),
    ),
]

WORDS: Words = {
    "name": _("Scores"),
    "title": _("Softmax cares only about the differences between scores"),
    "lead": _(
        "A model has scored a photo as cat, dog and bird. Slide one score, then shift all three."
    ),
    "hook": _("Cat, dog or bird: how likely is each?"),
    "tour": TOUR,
    "symbols": {
        "z": "score z1 z2 z3",
        "z₁": "z1",
        "z₂": "z2",
        "z₃": "z3",
        "e": "power",
        "h": "share",
        "h₁": "share",
        "c": "shift",
        "T": "temperature",
    },
    "tabs": {"scores": _("Scores"), "powers": _("Exponentials"), "main": _("Probabilities")},
    "terms": [
        Term(_("Softmax: the function that turns K scores into K probabilities that add up to 1.")),
        Term(
            _(
                "Softmax temperature: a number that divides all scores. A high one evens the "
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
            r"""Add the same **shift** $c$ to every score, and every exponential is multiplied by
            $e^c$, which cancels. Programs rely on this. $e^{1000}$ **overflows**: it is too large
            to store. So they first subtract the largest score from all."""
        ),
        _(
            r"""At a small $T$ the largest score takes everything, like a plain maximum; softmax is
            a soft version of that. Shares of one whole suit exclusive classes. If a photo can show
            both a cat and a dog, use one sigmoid for each label."""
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
            tab="main",
            answers=[
                Answer(
                    _("Nothing at all"),
                    _("Every exponential grows by the same factor, so each keeps its share."),
                    right=True,
                ),
                Answer(
                    _("They will become nearly equal"),
                    _("Adding 1000 multiplies each exponential by one factor, which cancels."),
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
            tab="main",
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
