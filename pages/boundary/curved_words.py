"""What the scene `boundary/curved` says."""

from board import Answer, Challenge, Question, Step, Term, Try, Verdict, Words, subscript
from core import Vector, _

SHAPES = {
    "line": _("a straight line"),
    "circle": _("a circle"),
    "ellipse": _("an ellipse"),
    "parabola": _("a parabola"),
    "hyperbola": _("a hyperbola"),
    "two lines": _("a pair of straight lines"),
}


def verdict(
    theta: Vector, shape: str, *, in_view: bool, wrong: int, by_line: int, count: int, gap: float
) -> Verdict:
    """`by_line` counts the mistakes of a straight fit, and `gap` is the cost above its lowest."""
    if shape == "none":
        return Verdict(
            "none",
            _("The score never passes from one side of 0 to the other: there is no boundary."),
        )
    if not in_view:
        return Verdict(
            "out of view",
            _("The boundary is {shape}, too far out or too small to see.", shape=SHAPES[shape]),
        )
    if shape == "line":
        return Verdict(
            "line",
            _(
                "With no squares or products the boundary is a straight line, and it gets {wrong} "
                "of the {count} points wrong. Give θ{j} a value to bend it.",
                wrong=wrong,
                count=count,
                # The square of the only feature in use would give two straight lines.
                j=subscript(5 if abs(theta[1]) >= abs(theta[2]) else 3),
            ),
        )
    text = _(
        "The boundary is {shape}, and it gets {wrong} of the {count} points wrong. A fit to x₁ "
        "and x₂ alone gets {straight} wrong.",
        shape=SHAPES[shape],
        wrong=wrong,
        count=count,
        straight=by_line,
    )
    return Verdict("curved", text, "good" if gap < 0.01 else "plain")


TOUR = [
    Step(
        say=_(
            "Here one class surrounds the other. The boundary is a straight line, as before, and "
            "its mistakes are circled."
        ),
        do=_("Lower θ₀ until the line lies just above all the blue dots."),
        then=_("The dots are right, but most triangles are wrong. No straight line will do."),
        marks="field examples boundary mistakes",
        controls="theta0",
        readouts="accuracy",
        start={"theta0": 0, "theta2": 2, "theta3": 0, "theta5": 0},
        done=lambda state, frame: frame["dots_right"] and state["theta0"] > -4.6,
        solution={"theta0": -3},
        claim=lambda before, after: after["shape"] == "line" and after["wrong"] > 15,
    ),
    Step(
        say=_(
            r"A feature need not be measured: we can work one out. Square $x_1$, and add "
            r"$\theta_3 x_1^2$ to the score. That raises the score far to the left and far to the "
            "right."
        ),
        do=_("Raise θ₃ above 2."),
        then=_("The boundary bends. It is still just the places where z = 0."),
        controls="theta3",
        readouts="accuracy",
        done=lambda state, frame: state["theta3"] > 2,
        solution={"theta3": 3},
        claim=lambda before, after: after["shape"] == "parabola",
    ),
    Step(
        say=_(
            r"The triangles at the bottom are still wrong. So add a second square, "
            r"$\theta_5 x_2^2$. It raises the score at the top and at the bottom."
        ),
        do=_("Raise θ₅ until the boundary closes into a loop."),
        then=_("Inside the loop the model says y = 0, and outside it y = 1."),
        controls="theta5",
        readouts="accuracy",
        done=lambda state, frame: frame["closed"],
        solution={"theta5": 4},
        claim=lambda before, after: after["shape"] in ("circle", "ellipse"),
    ),
    Step(
        say=_(
            "Equal weights on the squares make a circle on [the map](main). [The new "
            "chart](features) plots the same points by $x_1^2$ and $x_2^2$. There the circle is a "
            "straight line: the model is the same as ever."
        ),
        do=_("Lower θ₀ until the accuracy is 85% or more."),
        then=_("As this line slides out, [the circle](main) grows. They are one boundary."),
        panels="main features",
        controls="theta0",
        readouts="accuracy",
        start={"theta0": -1, "theta2": 0, "theta3": 4, "theta5": 4},
        done=lambda state, frame: frame["accuracy"] >= 0.85,
        solution={"theta0": -4},
        claim=lambda before, after: after["shape"] == "circle" and after["wrong"] < before["wrong"],
    ),
    Step(
        say=_(
            "The product $x_1 x_2$ can be a feature too. Squares and products are **polynomial "
            "features**. These have **degree** 2, as each multiplies two features."
        ),
        do=_("Give the product a weight: move θ₄ to about 4, or −4."),
        then=_("The product stretches the circle into a tilted ellipse."),
        controls="theta4",
        formulas=(1,),
        done=lambda state, frame: 2.5 <= abs(state["theta4"]) <= 7,
        solution={"theta4": 4},
        claim=lambda before, after: (before["shape"], after["shape"]) == ("circle", "ellipse"),
    ),
]

WORDS: Words = {
    "name": _("A curve"),
    "title": _("New features bend the boundary, and the model stays linear"),
    "lead": _("Both charts show the same points and the same boundary. Slide the new weights."),
    "hook": _("What if no straight line can part the classes?"),
    "tour": TOUR,
    "symbols": {
        **{f"θ{subscript(j)}": f"theta{j} boundary" for j in range(6)},
        "x": "examples",
        "y": "examples",
        "z": "boundary",
    },
    "tabs": {"main": _("The map"), "features": _("New features")},
    "terms": [
        Term(
            _(
                "Polynomial features: powers and products of the features, which let a boundary "
                "bend."
            )
        ),
        Term(_("Degree: the most features that are multiplied in one term. x₁²x₂ has degree 3.")),
    ],
    "tries": [
        Try(_("No new features: a line"), {"theta1": 2, "theta3": 0, "theta5": 0}),
        Try(
            _("A tilted ellipse"),
            {"data": "oval", "theta0": -6, "theta3": 4.5, "theta4": -5, "theta5": 7},
        ),
        Try(
            _("A hyperbola from x₁x₂"),
            {"data": "xor", "theta0": 0.3, "theta3": 0, "theta4": -5, "theta5": 0},
        ),
    ],
    "explanation": [
        _(
            r"""The score is **linear in** $\theta$, whatever the features, so it is fitted just as
            before. When more than two features are in use, the second chart’s vertical axis adds up
            the remaining terms of the score."""
        ),
        _(
            r"""The product alone solves **XOR**, where $y = 1$ if $x_1$ and $x_2$ differ in sign.
            Our XOR points are scattered, so some stay wrong."""
        ),
    ],
    "derivation": [
        _(r"Write $u = x_1^2$ and $v = x_2^2$. This line in $u$ and $v$ is a circle in $x$."),
        r"-1 + u + v = 0 \quad\Leftrightarrow\quad x_1^2 + x_2^2 = 1",
        _(
            r"For any $\theta$, the terms of degree 2 rule the score far from the origin. Along "
            r"the direction $x_1 = s\,x_2$, they add up to a quadratic in $s$."
        ),
        r"\theta_3 x_1^2 + \theta_4 x_1 x_2 + \theta_5 x_2^2"
        r" = x_2^2\, (\theta_3 s^2 + \theta_4 s + \theta_5)",
        _(
            "The boundary can run off to infinity only in a direction where this is 0. The "
            "discriminant tells how many such directions there are."
        ),
        r"D = \theta_4^2 - 4\,\theta_3 \theta_5",
        _(
            r"With $D < 0$ there is none, and the boundary closes into an ellipse. With $D = 0$ "
            r"there is one, and it is a parabola. With $D > 0$ there are two, and it is a "
            r"hyperbola. In special cases these collapse into straight lines, a point, or nothing."
        ),
    ],
    "questions": [
        Question(
            id="opposite-signs",
            prompt=_("The weight of x₂² will fall from 1 to −1. What will the circle become?"),
            after={"theta5": -1},
            answers=[
                Answer(
                    _("Two open curves: a hyperbola"),
                    _("x₁² − x₂² = 1 never closes: a larger x₂ can always offset a larger x₁."),
                    right=True,
                ),
                Answer(
                    _("A taller ellipse"),
                    _("Only while θ₅ is above 0. At 0 the ellipse breaks open."),
                ),
                Answer(
                    _("The same circle, colours swapped"),
                    _("That takes reversing every sign, those of θ₀ and θ₃ too."),
                ),
            ],
            confirm=lambda before, after: after["shape"] == "hyperbola",
        ),
        Question(
            id="only-lines",
            prompt=_(
                "This boundary is straight. The weights of x₁² and x₂² will rise from 0 to 2, and "
                "that of x₁ fall to 0. What will it become?"
            ),
            before={"theta0": -2, "theta1": 2, "theta3": 0, "theta5": 0},
            after={"theta1": 0, "theta3": 2, "theta5": 2},
            answers=[
                Answer(
                    _("A circle"),
                    _("−2 + 2x₁² + 2x₂² = 0 is a circle in x, though the score is linear in θ."),
                    right=True,
                ),
                Answer(
                    _("Another line: the model is linear"),
                    _("It is linear in θ. The boundary is straight only over the new features."),
                ),
                Answer(
                    _("An S, like the sigmoid"),
                    _("The sigmoid shapes the shading. The boundary is just where the score is 0."),
                ),
            ],
            confirm=lambda before, after: (before["shape"], after["shape"]) == ("line", "circle"),
        ),
    ],
    "challenge": Challenge(
        prompt=_("Wrap the boundary round this tilted oval: reach an accuracy of 95%."),
        start={"data": "oval", "theta0": -4, "theta3": 4, "theta5": 4},
        free=["theta0", "theta3", "theta4", "theta5"],
        met=lambda state, frame: frame["accuracy"] >= 0.95,
        solution={"theta0": -5.5, "theta3": 4, "theta4": -5.5, "theta5": 6},
        hint=_("A negative θ₄ tilts it the right way. Then θ₀ sets its size, and θ₅ its height."),
        praise=_("An ellipse, from the same sum of weights times features."),
    ),
}
