"""What the scene “versus” says."""

from board import Answer, Challenge, Question, Step, Text, Try, Verdict, Words
from core import _


def _way_out(smaller_lambda: bool, wider_gap: bool) -> Text:
    """More middle points always help; the other two only sometimes."""
    if smaller_lambda and wider_gap:
        return _("Try a smaller λ, a wider gap or more middle points.")
    if smaller_lambda:
        return _("Try a smaller λ or more middle points.")
    return (
        _("Try a wider gap or more middle points.") if wider_gap else _("Try more middle points.")
    )


def verdict(
    apart: int, together: int, size: int, unbounded: bool, helps: tuple[bool, bool]
) -> Verdict:
    """apart, together: how many middle points one-vs-all and softmax get right.

    helps: whether a smaller λ, and whether a wider gap, would bring them back for softmax
    """
    if unbounded:
        text = _(
            "With no penalty these classes have no best θ, so the fits were stopped. Of the {size} "
            "middle points, one-vs-all then finds {apart} and softmax {together}.",
            size=size,
            apart=apart,
            together=together,
        )
        return Verdict("unbounded", text)
    if apart:
        text = _(
            "Here even one-vs-all keeps the middle class. Of its {size} points, one-vs-all finds "
            "{apart} and softmax {together}.",
            size=size,
            apart=apart,
            together=together,
        )
        return Verdict("both keep", text)
    if together:
        text = _(
            "One-vs-all loses the middle class: its flat curve is beaten at every one of its "
            "points. Softmax finds {together} of the {size}.",
            together=together,
            size=size,
        )
        return Verdict("softmax keeps", text)
    text = _(
        "Both lose the middle class: even softmax’s bump is beaten at every one of its points. "
        "{advice}",
        advice=_way_out(*helps),
    )
    return Verdict("both lose", text, "bad")


TOUR = [
    Step(
        say=_(
            "A small orange class lies between two large ones. In one-vs-all its classifier should "
            "say no, yes, no. But a sigmoid can only rise or only fall, so the best that it can do "
            "is stay flat."
        ),
        do=_("Lower the number of middle points to 25 or fewer."),
        then=_("The flat line sinks. Its height is just the middle class’s share of the points."),
        marks="middle",
        controls="size",
        start={"gap": 3, "size": 55},
        done=lambda state, frame: state["size"] <= 25,
        solution={"size": 25},
        claim=lambda before, after: abs(after["centre"][0][1] - after["share"]) < 1e-6,
    ),
    Step(
        say=_(
            "The outer classes have proper S curves. The highest curve wins, and the strip on top "
            "shows which that is. The middle class wins only where both of the others dip below it."
        ),
        do=_("Narrow the gap until one-vs-all finds none of the middle points."),
        then=_("The outer curves now cross above the flat one. The middle class is **masked**."),
        marks="outer winner",
        controls="gap",
        readouts="one_vs_all",
        start={"size": 25},
        done=lambda state, frame: frame["one_vs_all"] == 0,
        solution={"gap": 1.2},
        claim=lambda before, after: after["centre"][0][0] > after["centre"][0][1],
    ),
    Step(
        say=_(
            "In softmax the middle score is just as flat. But its exponential is divided by a "
            "total that is huge on both sides and small in the centre. That makes a bump."
        ),
        do=_("Widen the gap until softmax finds all 15 middle points."),
        then=_("[One-vs-all](main) still finds none. Fitting the classes together saved this one."),
        panels="main softmax",
        controls="gap",
        readouts="one_vs_all softmax",
        start={"gap": 1.2, "size": 15},
        done=lambda state, frame: frame["softmax"] == 15,
        solution={"gap": 2},
        claim=lambda before, after: after["one_vs_all"] == 0,
    ),
]

WORDS: Words = {
    "name": _("Against one-vs-all"),
    "title": _("Softmax can keep a class that one-vs-all loses"),
    "lead": _(
        "A small class lies between two of 60 points each. The top strip shows the winner, and is "
        "thick where the middle class wins. Slide the gap."
    ),
    "hook": _("Can a class in the middle get lost?"),
    "tour": TOUR,
    "symbols": {"h": "middle outer", "λ": "lambda"},
    "tabs": {"main": _("One-vs-all"), "softmax": _("Softmax")},
    "tries": [
        Try(_("Room for everyone"), {"gap": 3, "size": 40}),
        Try(_("Softmax at its sharpest"), {"lambda": 0}),
        Try(_("λ = 10: both lose it"), {"lambda": 10}),
    ],
    "explanation": [
        _(
            r"""A high bump needs steep outer scores, so a strong penalty makes softmax lose the
            class too. And one-vs-all could be rescued by adding $x^2$ as a feature. The points
            here are made up, and $x$ is not standardised."""
        ),
    ],
    "derivation": [
        _(
            r"The data is symmetric about 0, so the middle classifier's best weight is 0. Its "
            r"intercept then makes $h$ the share of the $m_1$ middle points among all $m$."
        ),
        r"\frac{\partial J}{\partial \theta_0} = \frac{1}{m} \sum_i \bigl(h - y^{(i)}\bigr) = 0"
        r" \quad\Rightarrow\quad h = \frac{m_1}{m}",
        _(
            r"The outer classifiers are mirror images, $g(b - w x)$ and $g(b + w x)$. The larger "
            r"of them is lowest at $x = 0$, so the middle class wins somewhere only if it wins "
            r"there."
        ),
        r"\frac{m_1}{m} > g(b)",
        _(
            r"That $b$ was chosen with no regard for this contest. In softmax, shift the scores so "
            r"that the middle one is 0. The outer ones are again mirror images, $a \mp v x$."
        ),
        r"h = \frac{1}{e^{a - v x} + 1 + e^{a + v x}} = \frac{1}{1 + 2 e^{a} \cosh v x}",
        _(
            r"This is a bump at $x = 0$, and it wins wherever $|v x| < -a$. Here $a$ and $v$ are "
            r"fitted on a cost that includes the middle points' own $-\log h$."
        ),
    ],
    "questions": [
        Question(
            id="penalty",
            prompt=_("The penalty λ will rise from 1 to 10. What will become of softmax’s bump?"),
            after={"lambda": 10},
            tab="softmax",
            answers=[
                Answer(
                    _("It sinks, and the class is lost"),
                    _("A high bump needs steep outer scores, and the penalty flattens them."),
                    right=True,
                ),
                Answer(
                    _("It stays as it is"),
                    _("The middle score has no weight to shrink, but the outer ones do."),
                ),
                Answer(
                    _("It grows taller"),
                    _("Smaller weights make every curve gentler, and the bump too."),
                ),
            ],
            confirm=lambda before, after: (
                (before["softmax"], after["softmax"]) == (15, 0)
                and after["centre"][1][1] < before["centre"][1][1]
            ),
        ),
        Question(
            id="squeeze",
            prompt=_(
                "The large classes will close in on the middle one, from a gap of 3 to a gap of 2. "
                "Which method will lose it?"
            ),
            before={"gap": 3, "size": 25},
            after={"gap": 2},
            answers=[
                Answer(
                    _("Only one-vs-all"),
                    _("Its middle curve is stuck flat and low, so the outer ones rise above it."),
                    right=True,
                ),
                Answer(
                    _("Only softmax"),
                    _("Sharing one total is what helps softmax: it gives the middle class a bump."),
                ),
                Answer(
                    _("Both, as both have straight scores"),
                    _("A flat score can still win the centre, if it is fitted with the others."),
                ),
            ],
            confirm=lambda before, after: (
                before["one_vs_all"] > 0 and after["one_vs_all"] == 0 and after["softmax"] > 0
            ),
        ),
    ],
    "challenge": Challenge(
        prompt=_("Make one-vs-all lose the middle class, while softmax still finds all of it."),
        start={"gap": 3, "size": 40},
        free=["gap", "size"],
        met=lambda state, frame: (frame["one_vs_all"], frame["softmax"]) == (0, state["size"]),
        solution={"gap": 2, "size": 15},
        hint=_("Fewer middle points lower the flat curve. A narrower gap lifts the other two."),
        praise=_("The same points and the same straight scores. Only the cost differs."),
    ),
}
