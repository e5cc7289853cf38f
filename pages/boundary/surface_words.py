"""What the scene `boundary/surface` says."""

import numpy as np

from board import Answer, Question, Step, Try, Verdict, Words, fixed
from core import _


def verdict(
    threshold: float,
    written: str,
    term: str,
    *,
    place: float,
    usual: float,
    least: float,
    in_view: bool,
) -> Verdict:
    """The cut is at `term` = `place`, and at 0.5 it is at `usual`. The term is at least `least`."""
    if threshold == 1:
        return Verdict(
            "above", _("The sheet never reaches 1: there is no cut, and every call is y = 0.")
        )
    if place <= least:
        return Verdict("below", _("The sheet never dips below the plane, so every call is y = 1."))
    if threshold == 0.5:
        return Verdict(
            "half",
            _(
                "The sheet cuts the plane h = 0.5 along {term} = {place}. Scaling θ makes the "
                "sheet steeper or flatter, but leaves this cut where it is.",
                term=term,
                place=place,
            ),
        )
    if not in_view:
        return Verdict(
            "out of view",
            _(
                "The plane h = {threshold} cuts the sheet along {term} = {place}, which is too far "
                "out or too small to see.",
                threshold=written,
                term=term,
                place=fixed(place),
            ),
        )
    return Verdict(
        "moved",
        _(
            "The plane h = {threshold} cuts the sheet along {term} = {place}, while h = 0.5 "
            "cuts it at {usual}. The steeper the sheet, the less the threshold moves the boundary.",
            threshold=written,
            term=term,
            place=fixed(place),
            usual=usual,
        ),
    )


TOUR = [
    Step(
        say=_(
            "Lift every place on the map to its probability $h$, and you get a sheet. Each example "
            "sits at its label: on the floor, or on the ceiling. Drag the picture to turn it."
        ),
        do=_("Scale θ up: raise c above 3."),
        then=_("The sheet steepens into a cliff, and lies closer to most of the points."),
        marks="sheet",
        controls="scale",
        titles={"main": _("Height is the probability h")},
        start={"scale": 1.2},
        done=lambda state, frame: state["scale"] > 3,
        solution={"scale": 4},
        claim=lambda before, after: np.mean(after["gaps"] < before["gaps"]) > 0.75,
    ),
    Step(
        say=_(
            "Now flood the picture up to the threshold, 0.5: the grey plane is the water. Where "
            "the sheet is dry, we say $y = 1$. The shoreline is the decision boundary."
        ),
        do=_("Flatten the sheet: lower c below 0.8. Watch the shoreline."),
        then=_("The sheet tilts about its shoreline, which stays straight and still."),
        marks="level cut",
        controls="scale",
        titles={"main": None},
        done=lambda state, frame: state["scale"] < 0.8,
        solution={"scale": 0.6},
        claim=lambda before, after: np.allclose(after["cut"].sum(axis=0), before["place"]),
    ),
    Step(
        say=_(
            "The score sets the shape of the sheet. Give it squared features, as in the last "
            "scene, and the sheet rises on every side."
        ),
        do=_("Switch the boundary to a circle."),
        then=_("The sheet is now a bowl, and its shoreline is a circle."),
        controls="shape",
        start={"scale": 2},
        done=lambda state, frame: state["shape"] == "circle",
        solution={"shape": "circle"},
        claim=lambda before, after: np.allclose(np.hypot(*after["cut"]), 1, atol=0.01),
    ),
    Step(
        say=_(
            "The threshold is the height of the water. Changing it leaves the sheet alone, and "
            "cuts it somewhere else."
        ),
        do=_("Drain the bowl: lower the threshold below 0.3."),
        then=_("Less of the sheet is under water, so fewer places are called y = 0."),
        controls="threshold",
        done=lambda state, frame: state["threshold"] < 0.3,
        solution={"threshold": 0.25},
        claim=lambda before, after: after["place"] < before["place"],
    ),
    Step(
        say=_(
            "Back to the straight boundary. Seen from above, [the sheet](main) is the map that "
            "you know: blue is under water, and orange is dry."
        ),
        do=_("Raise c above 4, and watch the shading."),
        then=_("A steeper sheet makes a narrower pale strip, around the same line."),
        panels="main above",
        marks="field",
        controls="scale",
        start={"shape": "line", "threshold": 0.5},
        done=lambda state, frame: state["scale"] > 4,
        solution={"scale": 5},
        claim=lambda before, after: np.allclose(after["cut"].sum(axis=0), before["place"]),
    ),
]

WORDS: Words = {
    "name": _("In 3-D"),
    "title": _("The boundary is where the sigmoid sheet cuts a level plane"),
    "lead": _(
        "Height is the probability h. Drag the picture to turn it, then raise the grey plane."
    ),
    "hook": _("What does the sigmoid look like over two features?"),
    "tour": TOUR,
    "symbols": {"h": "sheet", "c": "scale sheet", "z": "cut"},
    "tabs": {"main": _("In 3-D"), "above": _("Seen from above")},
    "tries": [
        Try(_("A cliff"), {"scale": 6}),
        Try(_("Raise the plane to 0.9"), {"threshold": 0.9}),
        Try(_("A bowl cut in a circle"), {"shape": "circle", "scale": 3}),
    ],
    "explanation": [
        _(
            r"""Scaling $\theta$ up steepens the sheet about its half-way line, so the cut at 0.5
            stays still. A cut at any other height does move: it closes in on that line."""
        ),
    ],
    "derivation": [
        _(r"The cut at height $t$ is where $g(z) = t$. Solve this for the score."),
        r"\frac{1}{1 + e^{-z}} = t \quad\Leftrightarrow\quad e^{-z} = \frac{1 - t}{t}"
        r" \quad\Leftrightarrow\quad z = \log \frac{t}{1 - t}",
        _(
            r"So every level line of $h$ is a level line of $z$, and the sigmoid has no say in its "
            r"shape. Put in the scaled score $z = c\,\theta^T x$."
        ),
        r"\theta^T x = \frac{1}{c} \log \frac{t}{1 - t}",
        _(
            r"A new threshold thus acts just like a new $\theta_0$. At $t = 0.5$ the logarithm is "
            r"0, and only there does $c$ drop out."
        ),
    ],
    "questions": [
        Question(
            id="raised-plane",
            prompt=_("The plane will rise from 0.5 to 0.9. What will the boundary do?"),
            after={"threshold": 0.9},
            answers=[
                Answer(
                    _("Slide towards y = 1"),
                    _("The sheet is higher on that side, and all its level lines are parallel."),
                    right=True,
                ),
                Answer(
                    _("Slide towards y = 0"),
                    _("A higher threshold calls fewer points y = 1, so their region shrinks."),
                ),
                Answer(
                    _("Bend, as the sheet does"),
                    _("One height means one score, and equal scores lie on a straight line."),
                ),
            ],
            confirm=lambda before, after: (
                after["place"] > before["place"]
                and np.allclose(after["cut"].sum(axis=0), after["place"])
            ),
        )
    ],
}
