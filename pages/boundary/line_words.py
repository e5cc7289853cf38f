"""What the scene `boundary/line` says."""

import numpy as np

import core
from board import Answer, Challenge, Frame, Question, Step, Term, Try, Verdict, Words, number
from core import Labels, LogisticFit, Matrix, Stop, Vector, _

from ..common.plane import BINARY, NEEDS_BOTH
from ..common.sums import scores_by_hand
from .samples import CLOUDS, SEPARABLE, WIDE

# Fit rounds θ to six decimals, which leaves its cost less than this above the lowest.
AT_BEST = 1e-10
NEAR_BEST = 0.001
CORNERS = np.array([[1.0, x1, x2] for x1 in WIDE.x.span for x2 in WIDE.y.span])


def verdict(
    theta: Vector, line: str, scale: float, z: Vector, y: Labels, best: LogisticFit | None
) -> Verdict:
    """`line` is the boundary's equation, if it has one. `z` holds the scores before scaling."""
    if best is None:
        return Verdict("one class", NEEDS_BOTH)
    if not line:
        return Verdict(
            "flat",
            _(
                "With θ₁ = θ₂ = 0 there is no boundary: every point gets the probability {h:.3f}.",
                h=float(core.sigmoid(scale * theta[0])),
            ),
        )
    wrong, cost = int(np.sum((z >= 0) != y)), core.mean_log_loss(scale * z, y.astype(float))
    if not wrong:
        return Verdict(
            "separated",
            _(
                "The line {line} makes no mistakes. Any scaling up of θ would lower the cost "
                "further, without moving the line, so no θ is the best.",
                line=line,
            ),
            "good",
        )
    gap = cost - best.cost if best.stop is Stop.CONVERGED else np.inf
    if gap < AT_BEST:
        return Verdict(
            "best",
            _(
                "No θ has a lower cost. The line {line} still gets {wrong} of the {count} points "
                "wrong: no straight line parts these classes.",
                line=line,
                wrong=wrong,
                count=len(y),
            ),
            "good",
        )
    if gap < NEAR_BEST:
        return Verdict(
            "near",
            _(
                "The cost is within 0.001 of the lowest. The line {line} still gets {wrong} of the "
                "{count} points wrong: no straight line parts these classes.",
                line=line,
                wrong=wrong,
                count=len(y),
            ),
            "good",
        )
    corners = scores_by_hand(CORNERS, theta)
    if not corners.min() < 0 < corners.max():
        return Verdict(
            "out of view",
            _(
                "The line {line} does not cross the picture, so the model says {call} all over it. "
                "It gets {wrong} of the {count} points wrong.",
                line=line,
                call=BINARY[int(corners.max() > 0)],
                wrong=wrong,
                count=len(y),
            ),
        )
    if scale != 1:
        return Verdict(
            "scaled",
            _(
                "Multiplied by {scale}, θ still gives the line {line}, and still gets {wrong} "
                "wrong. Only the confidence changes, taking the cost from {before:.3f} to "
                "{after:.3f}.",
                scale=number(scale, 7),
                line=line,
                wrong=wrong,
                before=core.mean_log_loss(z, y.astype(float)),
                after=cost,
            ),
        )
    return Verdict(
        "plain",
        _(
            "The boundary is the line {line}, and the model says y = 1 on the side that (θ₁, θ₂) "
            "points to. It gets {wrong} of the {count} points wrong.",
            line=line,
            wrong=wrong,
            count=len(y),
        ),
    )


def _mixes_at(probe: tuple[float, float]) -> bool:
    X, y = CLOUDS
    return len(set(y[np.linalg.norm(X - probe, axis=1) < 0.7])) == 2


def _drawn(frame: Frame, name: str) -> Matrix:
    """The x₁ and x₂ of the first mark of this name on the map."""
    mark = next(m for m in getattr(frame.panels["main"], "marks", ()) if m["meta"] == name)
    path = np.array([mark["x"], mark["y"]])
    return path[:, np.isfinite(path[0])]


def _arrow_is_square(frame: Frame) -> bool:
    foot, tip = _drawn(frame, "normal").T
    return bool(np.ptp((tip - foot) @ _drawn(frame, "boundary")) < 1e-6)


TOUR = [
    Step(
        say=_(
            "Now each example has two features, $x_1$ and $x_2$, such as a tumour’s size and its "
            "roughness. So it is a point on a map. Its colour and shape show its label."
        ),
        do=_("Drag the probe to where dots and triangles mix."),
        then=_("Somewhere near here, a model must change its answer."),
        marks="examples probe",
        controls="x1",
        titles={"main": _("Two features make a map")},
        start={"theta0": -4.6, "x2": 1.6},
        done=lambda state, frame: _mixes_at(frame["probe"]),
        solution={"x1": 1.6},
        claim=lambda before, after: abs(sum(after["probe"]) - 3) < 2,
    ),
    Step(
        say=_(
            r"Each feature gets its own weight: $z = \theta_0 + \theta_1 x_1 + \theta_2 x_2$. The "
            "shading shows $h = g(z)$. It is orange where $h$ is near 1, and blue where it is "
            "near 0."
        ),
        do=_("Drag the probe into the pale strip, where h is between 0.4 and 0.6."),
        then=_("The model is unsure all along this strip, where the score is near 0."),
        marks="field reading",
        hides="probe",
        controls="x1 x2",
        readouts="z h",
        titles={"main": _("Every place has a probability")},
        start={"x1": 0, "x2": 2.4},
        done=lambda state, frame: 0.4 <= frame["h"] <= 0.6,
        solution={"x1": 3.6, "x2": 1},
        claim=lambda before, after: abs(after["z"]) < 0.41,
    ),
    Step(
        say=_(
            r"The model says $y = 1$ wherever $h \ge 0.5$ and so $z \ge 0$. The line $z = 0$ is "
            "its **decision boundary**. Points on the wrong side of it are circled."
        ),
        do=_("Slide θ₀ until the accuracy is 80% or more."),
        then=_("The intercept slides the boundary, and never turns it."),
        marks="boundary mistakes",
        hides="reading",
        controls="theta0",
        readouts="accuracy",
        titles={"main": None},
        done=lambda state, frame: frame["accuracy"] >= 0.8,
        solution={"theta0": -3},
        claim=lambda before, after: np.allclose(
            _drawn(after, "boundary").sum(axis=0), -after["theta"][0]
        ),
    ),
    Step(
        say=_(
            r"Draw the two weights as an arrow: $\theta_1$ to the right, and $\theta_2$ up. It "
            "points to the orange side, where the model says $y = 1$. It is the line’s "
            "**normal**: at right angles to it."
        ),
        do=_("Make θ₁ negative, so that the arrow leans to the left."),
        then=_("The weights turn the boundary. It stays at right angles to the arrow."),
        marks="normal",
        controls="theta1",
        readouts="accuracy",
        done=lambda state, frame: state["theta1"] < 0,
        solution={"theta1": -0.4},
        claim=lambda before, after: _arrow_is_square(after),
    ),
    Step(
        say=_(
            r"Give every example an extra feature $x_0 = 1$, for $\theta_0$ to multiply. The score "
            r"is then each $\theta$ times its $x$, added up. We write that as $\theta^T x$, read "
            "“theta transpose x”."
        ),
        do=_("Move the probe to a place where the score is negative."),
        then=_("A negative score means h < 0.5. On this side, the model says y = 0."),
        marks="reading",
        controls="x1 x2",
        formulas=(1,),
        start={"theta0": -3, "theta1": 1, "x1": 3.9, "x2": 2.5},
        done=lambda state, frame: frame["z"] < 0,
        solution={"x1": 0.5, "x2": 0},
        claim=lambda before, after: after["h"] < 0.5 < before["h"],
    ),
]

WORDS: Words = {
    "name": _("A line"),
    "title": _("The model changes its mind where the score is zero"),
    "lead": _("Move the line with θ, then scale all of θ at once. Drag the probe, or any point."),
    "hook": _("With two features, where does the answer change?"),
    "tour": TOUR,
    "symbols": {
        "θ₀": "theta0 boundary",
        "θ₁": "theta1 normal",
        "θ₂": "theta2 normal",
        "θ": "theta0 theta1 theta2 boundary normal",
        "x": "x1 x2 examples",
        "y": "examples",
        "z": "z boundary",
        "h": "h reading sure",
        "c": "scale sure",
    },
    "tabs": {"main": _("The map"), "section": _("Along the arrow")},
    "terms": [
        Term(_("Decision boundary: the places where the predicted class changes.")),
        Term(_("Normal: the direction at right angles to a line. The weights point along it.")),
    ],
    "tries": [
        Try(_("Scale all by ten"), {"scale": 10}),
        Try(_("Reverse every sign"), {"theta0": 3, "theta1": -1, "theta2": -1}),
        Try(_("Ignore x₁"), {"theta0": -1.7, "theta1": 0}),
    ],
    "explanation": [
        _(
            r"""Walk along the arrow and you climb the sigmoid of the last page, which the whole
            board’s second chart draws. Multiplying all of $\theta$ by $c > 0$ changes no score’s
            sign, but makes that climb steeper: the dotted lines at $h = 0.1$ and $0.9$ close in.
            Accuracy cannot see this, but the cost can."""
        ),
        _(
            r"""The boundary belongs to $\theta$, not to the data. Drag a point and the line stays
            where it is, until you press Fit to choose a new $\theta$."""
        ),
    ],
    "derivation": [
        _(r"The sigmoid always rises, and $g(0) = 0.5$. So the sign of the score decides."),
        r"h \ge 0.5 \quad\Leftrightarrow\quad z = \theta_0 + w^T x \ge 0,"
        r" \qquad w = (\theta_1, \theta_2)",
        _(
            "Take two points $a$ and $b$ on the boundary, and subtract their scores. A product "
            "$w^T v$ is 0 just when $w$ and $v$ are at right angles, so $w$ stands square on the "
            "line through them."
        ),
        r"(\theta_0 + w^T a) - (\theta_0 + w^T b) = w^T (a - b) = 0",
        _(
            r"Now walk a distance $d$ from $a$, in the direction of $w$. Its length is "
            r"$\lVert w \rVert = \sqrt{w^T w}$."
        ),
        r"z = \theta_0 + w^T \left( a + d\, \frac{w}{\lVert w \rVert} \right)"
        r" = \lVert w \rVert\, d",
        _(
            r"So the score is the distance from the line, times the length of $w$. Scaling "
            r"$\theta$ by $c$ leaves $d$ alone, and makes the sigmoid $c$ times as steep."
        ),
        r"d = \frac{c\,z}{\lVert c\,w \rVert} = \frac{z}{\lVert w \rVert},"
        r" \qquad h = g\bigl(c\, \lVert w \rVert\, d\bigr)",
    ],
    "questions": [
        Question(
            id="scaling",
            prompt=_(
                "All of θ will be multiplied by c = 10, from (−3, 1, 1) to (−30, 10, 10). What "
                "will the line do?"
            ),
            after={"scale": 10},
            answers=[
                Answer(
                    _("Stay where it is"),
                    _("10x₁ + 10x₂ = 30 is still x₁ + x₂ = 3. Only the shading sharpens."),
                    right=True,
                ),
                Answer(
                    _("Move ten times as far out"),
                    _("It would if θ₀ grew alone. The weights grow too, and the tens cancel."),
                ),
                Answer(
                    _("Turn ten times as steep"),
                    _("Only the pale strip narrows. Where z was 0, ten times z is still 0."),
                ),
            ],
            confirm=lambda before, after: (
                np.array_equal(before["calls"], after["calls"]) and after["h"] > before["h"]
            ),
        ),
        Question(
            id="confidence",
            prompt=_("All of θ will be multiplied by ten. What will the cost do?"),
            after={"scale": 10},
            answers=[
                Answer(
                    _("Rise"),
                    _("The ringed mistakes become confident ones, and those cost the most."),
                    right=True,
                ),
                Answer(
                    _("Fall"),
                    _("Right answers get cheaper, but only down to 0. Wrong ones have no ceiling."),
                ),
                Answer(
                    _("Stay the same"),
                    _("The accuracy stays the same. The cost also weighs how sure each answer is."),
                ),
            ],
            confirm=lambda before, after: (
                after["cost"] > before["cost"] and after["accuracy"] == before["accuracy"]
            ),
        ),
    ],
    "challenge": Challenge(
        prompt=_("Separate these points by hand, with no mistakes."),
        start={"points": SEPARABLE},
        free=["theta0", "theta1", "theta2"],
        met=lambda state, frame: frame["accuracy"] == 1,
        solution={"theta0": -2, "theta1": -2.4, "theta2": 4},
        hint=_("Aim the arrow at the triangles first: θ₁ must be negative. Then slide with θ₀."),
        praise=_("Many lines would do. The next page gives each one a cost, to compare them."),
    ),
}
