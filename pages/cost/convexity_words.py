"""What the scene `cost/convexity` says."""

import core
from board import Answer, Challenge, Frame, Question, Step, Term, Text, Try, Verdict, Words
from core import _

from .profiles import Profile

SHOULDER = {"data": "tumours", "a": -1, "b": 0.05, "alpha": 1.9}
TALL_RISE = 0.016


def _middle_sentence(ending: str, profile: Profile, run: core.Run) -> Text:
    cost, lowest = float(run.costs[-1]), profile.J.cost(profile.minima[0])
    if ending == "stuck":
        return _(
            "Sigmoid + squared error is stuck in a local minimum, at J = {cost:.3f}; its other "
            "valley goes down to {lowest:.3f}.",
            cost=cost,
            lowest=lowest,
        )
    if ending == "overshoots":
        return _("On sigmoid + squared error the steps overshoot, and do not settle.")
    if ending == "thrown off":
        return _(
            "A long step throws sigmoid + squared error off its chart, to J = {cost:.3f}.",
            cost=cost,
        )
    if ending == "moving":
        return _(
            "After {steps} steps, sigmoid + squared error is at J = {cost:.3f}, and not yet at a "
            "minimum.",
            steps=run.steps,
            cost=cost,
        )
    if ending == "lowest":
        return _("This time sigmoid + squared error finds the lower of its two minima.")
    return _("Sigmoid + squared error is not convex, but here it has one minimum and reaches it.")


def _convex_sentence(endings: list[str]) -> tuple[str, Text]:
    if {"overshoots", "thrown off"} & {*endings}:
        return "overshoots", _("Even a convex cost needs short enough steps: this α is too large.")
    if "moving" in endings:
        return "moving", _("A convex cost has no trap, but it can need more steps than these.")
    if len(endings) == 1:
        return "only", _("Log loss reaches its only minimum.")
    return "only", _("Each convex cost reaches its only minimum.")


def verdict(endings: dict[str, str], squared: Profile, run: core.Run) -> Verdict:
    """The kind is the ending on sigmoid + squared error, and then the worst of the convex ones'."""
    middle = endings["main"]
    convex, others = _convex_sentence([end for key, end in endings.items() if key != "main"])
    text = _("{middle} {others}", middle=_middle_sentence(middle, squared, run), others=others)
    failed = {"stuck", "overshoots", "thrown off"} & {*endings.values()}
    return Verdict(f"{middle} / {convex}", text, "bad" if failed else "plain")


def _apart(before: Frame, after: Frame, key: str) -> float:
    return float(abs(after["runs"][key].theta - before["runs"][key].theta)[0])


TOUR = [
    Step(
        say=_(
            r"Here are six examples, and a model with just one weight: $h = g(\theta_1 x)$. Each "
            r"$\theta_1$ gives a curve, and each curve has a cost, its mean log loss."
        ),
        do=_("Slide θ₁ until the cost is below 0.4."),
        then=_("You searched by hand. How could a computer find the lowest cost?"),
        panels="fit",
        marks="examples guess",
        controls="theta1",
        readouts="guess",
        titles={"fit": _("The examples, and the curve h")},
        start={"data": "plain", "alpha": 0.6},
        done=lambda state, frame: round(frame["guess"], 3) < 0.4,
        solution={"theta1": 1.2},
        claim=lambda before, after: after["guess"] < before["guess"],
    ),
    Step(
        say=_(
            r"The new chart shows the cost for every $\theta_1$. A computer cannot see all of it, "
            "but it can feel the slope. So it starts at the ring, and moves downhill like a ball."
        ),
        do=_("Start the ball on the other slope, to the right of θ₁ = 2.5."),
        then=_("From either side, the ball comes to rest at the same minimum."),
        panels="fit log",
        marks="curve ball log-fit",
        controls="theta1",
        titles={"fit": _("Your h, and h where the ball stops")},
        start={"theta1": -0.8},
        done=lambda state, frame: state["theta1"] > 2.5,
        solution={"theta1": 3},
        claim=lambda before, after: _apart(before, after, "log") < 0.02,
    ),
    Step(
        say=_(
            "Add an outlier, $y = 0$ at $x = 10$, and switch to squared error. This cost has two"
            " valleys, with a small hill between. The higher one is only a **local minimum**."
        ),
        do=_("Start the ball to the left of the hill."),
        then=_("The ball is trapped. There is lower ground, but it cannot climb the hill."),
        panels="fit main",
        marks="squared-fit",
        hides="guess log-fit",
        controls="theta1",
        readouts="cost",
        titles={"fit": _("The curve h where the ball stops")},
        start={"data": "outlier", "theta1": 0.7, "alpha": 1},
        done=lambda state, frame: frame["endings"]["main"] == "stuck",
        solution={"theta1": -0.8},
        claim=lambda before, after: after["cost"] > before["cost"] + 0.01,
    ),
    Step(
        say=_(
            "Was that the outlier’s fault alone? Here is log loss on the same seven examples. The "
            "outlier drags its minimum towards 0, but there is still one valley, and no trap."
        ),
        do=_("Start the ball to the right of θ₁ = 1."),
        then=_(
            "Log loss ends just where it did. With [squared error](main), the end depends on the "
            "start."
        ),
        panels="log main",
        controls="theta1",
        start={"theta1": -0.8},
        done=lambda state, frame: state["theta1"] > 1,
        solution={"theta1": 1.5},
        claim=lambda before, after: (
            _apart(before, after, "log") < 0.01 and _apart(before, after, "main") > 1
        ),
    ),
    Step(
        say=_(
            "A straight **chord** joins two points of a curve. A **convex** cost, like log loss, "
            "never rises above a chord, so it has no trap. Its **curvature**, the second "
            "derivative, is never negative."
        ),
        do=_("Stretch the chord to the left, under the hill, until red shows."),
        then=_("Squared error rises above this chord, so it is not convex."),
        panels="log main",
        tab="main",
        marks="chord",
        hides="ball",
        controls="a",
        readouts="rise",
        start={"a": 0.7, "b": 1.6},
        done=lambda state, frame: frame["rise"] >= 0.003,
        solution={"a": 0},
        claim=lambda before, after: before["rise"] == 0 < after["rise"],
    ),
]

WORDS: Words = {
    "name": _("Convexity"),
    "title": _("Squared error can trap a sigmoid; log loss cannot"),
    "lead": _(
        "Two costs on the same data. A ball rolls downhill from your start. A convex cost never "
        "rises above a chord."
    ),
    "hook": _("Can rolling downhill find the lowest cost?"),
    "tour": TOUR,
    "symbols": {
        "θ₁": "theta1 ball guess",
        "J": "cost curve",
        "h": "guess squared-fit log-fit",
        "x": "examples",
        "y": "examples",
        "α": "alpha ball",
    },
    "tabs": {
        "fit": _("The examples"),
        "main": _("Squared error"),
        "log": _("Log loss"),
        "line": _("line"),
    },
    "terms": [
        Term(_("Chord: a straight line between two points of a curve.")),
        Term(_("Curvature: the second derivative of J, or how fast its slope changes.")),
        Term(
            _("Convex: never rising above a chord. Any minimum of a convex cost is a lowest one.")
        ),
        Term(_("Local minimum: a point with nothing lower near it, though there may be far away.")),
    ],
    "tries": [
        Try(_("Start beyond the hill"), {"theta1": 0.7, "alpha": 1.8}),
        Try(_("Long steps jump the hill"), {"alpha": 12}),
        Try(_("Not convex, yet one minimum"), SHOULDER),
    ],
    "explanation": [
        _(
            r"""Not convex means that a trap is possible, not that there is one. Here one outlier
            digs it. Without it there is a single minimum, as there is on the tumours, where $x$ is
            the radius minus 14. The whole board’s readouts follow squared error."""
        ),
        _(
            r"""Under More you can add linear regression, whose cost is convex too, and draw each
            curvature $J''$. The ball takes up to 100 steps, whose length is set by $\alpha$; the
            next page is about them. The costs need very different steps, so each chart divides
            $\alpha$ by its own largest curvature."""
        ),
    ],
    "derivation": [
        _(
            r"""A mean of convex losses is convex, so take one example, with loss $\ell$ and score
            $z = \theta_1 x$. By the chain rule, each derivative by $\theta_1$ brings out a factor
            $x$. **A line with squared error** always curves upwards."""
        ),
        r"\ell = \tfrac12 (z - y)^2, \qquad \ell' = (z - y)\,x, \qquad \ell'' = x^2 \ge 0",
        _("For the other two we need the slope of the sigmoid $h = g(z)$."),
        r"h' = \frac{e^{-z}}{(1 + e^{-z})^2}\,x = h (1 - h)\,x",
        _("With **log loss**, the factor $h(1 - h)$ cancels."),
        r"\ell = -y \log h - (1 - y) \log (1 - h)",
        r"\ell' = \left(-\frac{y}{h} + \frac{1 - y}{1 - h}\right) h'"
        r" = \frac{h - y}{h (1 - h)}\; h (1 - h)\,x = (h - y)\,x",
        r"\ell'' = h'\,x = x^2\, h (1 - h) \ge 0",
        _(
            "Since $0 < h < 1$, this holds for any data. With **squared error through the "
            "sigmoid**, nothing cancels, and the product rule gives two terms."
        ),
        r"\ell = \tfrac12 (h - y)^2, \qquad \ell' = (h - y)\,h'",
        r"h'' = (1 - 2h)\,h'\,x = x^2\, h (1 - h)(1 - 2h)",
        r"\ell'' = (h')^2 + (h - y)\,h'' = x^2\, h (1 - h) \bigl[h (1 - h) + (h - y)(1 - 2h)\bigr]",
        r"\phantom{\ell''} = x^2\, h (1 - h)\,(2h - 3h^2 - y + 2hy)",
        _(
            r"""For $y = 0$ the last bracket is $h (2 - 3h)$, which is negative once
            $h > \frac23$. For $y = 1$ it is $(1 - h)(3h - 1)$, which is negative once
            $h < \frac13$. So every confident mistake bends the cost downwards."""
        ),
        _(
            r"""Why is a convex cost safe? If $J'' \ge 0$, the slope never falls. So where
            $J'(a) = 0$, the slope is at least 0 to the right of $a$ and at most 0 to its left, and
            no point is lower than $a$."""
        ),
        r"J(b) - J(a) = \int_a^b J'(t)\,dt \ge 0",
    ],
    "questions": [
        Question(
            id="many-minima",
            prompt=_(
                "On these seven examples, squared error has two minima. How many will "
                "it have on 569 real tumours?"
            ),
            before={"theta1": 0.3, "alpha": 1.9},
            after={"data": "tumours"},
            answers=[
                Answer(
                    _("Just one"),
                    _(
                        "This time squared error is lucky. Only log loss rules out a trap on any "
                        "data."
                    ),
                    right=True,
                ),
                Answer(
                    _("Two again"),
                    _(
                        "Just one, by luck: no outlier digs a second. Log loss never needs that "
                        "luck."
                    ),
                ),
                Answer(
                    _("Dozens: more points, more dips"),
                    _(
                        "These 569 losses happen to average into one valley. Log loss never has "
                        "more."
                    ),
                ),
            ],
            confirm=lambda before, after: (len(before["minima"]), len(after["minima"])) == (2, 1),
        ),
        Question(
            id="second-minimum",
            prompt=_(
                "Squared error rises above a chord here, so it is not convex. Must every cost that "
                "does so have a second minimum? We will test that on the tumours."
            ),
            before={"theta1": 0.3, "alpha": 1.9},
            after=SHOULDER,
            answers=[
                Answer(
                    _("No, there may be only one"),
                    _(
                        "A curve can bend downwards and keep falling. On the tumours every start "
                        "heads for the same minimum; only the guarantee is lost."
                    ),
                    right=True,
                ),
                Answer(
                    _("Yes, wherever J″ is negative"),
                    _("At a minimum J″ cannot be negative. Those stretches are only shoulders."),
                ),
                Answer(
                    _("Yes, though it may be off the chart"),
                    _("Far beyond both edges this cost only levels off. It has just one dip."),
                ),
            ],
            confirm=lambda before, after: (
                before["rise"] > 0
                and after["rise"] > 0
                and len(after["minima"]) == 1
                and abs(after["runs"]["main"].theta[0] - after["minima"][0]) < 0.01
            ),
        ),
    ],
    "challenge": Challenge(
        prompt=_(
            "Prove that sigmoid + squared error is not convex: place the chord so that the cost "
            "rises {rise} or more above it.",
            rise=TALL_RISE,
        ),
        start={"a": 1, "b": 3},
        free=["a", "b"],
        met=lambda state, frame: frame["rise"] >= TALL_RISE,
        solution={"a": -0.03, "b": 1.1},
        hint=_("Tunnel under the hill, from one valley to the other."),
        praise=_("One chord is a proof. On log loss, no chord will ever do it."),
    ),
}
