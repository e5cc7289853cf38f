"""What the scene `cost/convexity` says."""

import core
from board import Answer, Challenge, Question, Term, Text, Try, Verdict, Words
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


def _convex_sentence(endings: set[str]) -> tuple[str, Text]:
    if endings & {"overshoots", "thrown off"}:
        return "overshoots", _(
            "Even a convex cost needs short enough steps: this α is too large for at least one."
        )
    if "moving" in endings:
        return "moving", _("The convex costs have no trap, but at least one needs more steps.")
    return "only", _("Each convex cost reaches its only minimum.")


def verdict(endings: list[str], squared: Profile, run: core.Run) -> Verdict:
    """The kind is the middle cost's ending, and then the worse of the two convex ones'."""
    line, middle, log = endings
    convex, others = _convex_sentence({line, log})
    text = _("{middle} {others}", middle=_middle_sentence(middle, squared, run), others=others)
    failed = {"stuck", "overshoots", "thrown off"} & {*endings}
    return Verdict(f"{middle} / {convex}", text, "bad" if failed else "plain")


WORDS: Words = {
    "name": _("Convexity"),
    "title": _("Squared error can trap a sigmoid; log loss cannot"),
    "lead": _(
        "Three costs on the same data; dots step downhill from your start. A cost is convex if it "
        "never rises above a chord, a straight cut across it."
    ),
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
            r"""A **loss** says how badly the model does on one example, and the **cost** $J$ is
            the mean loss over all $m$ of them. To keep $J$ drawable, these models have one weight
            and no intercept: the score is $z = \theta_1 x$. Linear regression predicts $z$ itself,
            and pays the **squared error** $\frac12 (z - y)^2$. It is tempting to keep that loss
            for $h = g(z)$, but logistic regression pays the **log loss** instead:
            $-\log h$ if $y = 1$, and $-\log(1 - h)$ if $y = 0$."""
        ),
        _(
            r"""A computer cannot see the whole curve. It feels the slope $J'$ where it stands, and
            steps downhill: $\theta_1 := \theta_1 - \alpha J'(\theta_1)$, where $:=$ means
            “becomes”. This is **gradient descent**, and the **learning rate** $\alpha$ sets the
            length of its steps. It stops where the ground is level, even in a **local minimum**: a
            dip with lower ground elsewhere. The three costs need very different rates, so each
            chart divides $\alpha$ by the number written under it, which is the peak of its lower
            curve."""
        ),
        _(
            r"""A **chord** is a straight line between two points of a curve. A cost is **convex**
            if it never rises above any chord. That is so just when its **curvature**, the second
            derivative $J''$, is nowhere negative. A convex cost has no hill between two valleys,
            so any minimum is a lowest one. Only sigmoid + squared error fails the test, where it is
            shaded red. The formulas give $J''$ at the start for the two sigmoid costs, and the
            readouts follow sigmoid + squared error."""
        ),
        _(
            r"""Not convex means that a trap is possible, not that there is one. Here one outlier
            digs it. The six points have $y = 0$ at $x = -2, -1$ and $y = 1$ at
            $x = -0.5, 1, 1.5, 2.5$; the outlier has $y = 0$ far out at $x = 10$. Without it there
            is a single minimum, as there is on the tumours, where $x$ is the radius minus 14."""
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
                "On seven made-up points, sigmoid + squared error has two minima. How many will "
                "it have on 569 real tumours?"
            ),
            before={"theta1": 0.3, "alpha": 1.9},
            after={"data": "tumours"},
            answers=[
                Answer(
                    _("Just one"),
                    _("Extra minima are possible, not certain. The outlier made the second one."),
                    right=True,
                ),
                Answer(
                    _("Two again"),
                    _("The second valley came from one far outlier, and not from the formula."),
                ),
                Answer(
                    _("Dozens: more points, more dips"),
                    _("Sketches often show that, but here the 569 losses average into one valley."),
                ),
            ],
            confirm=lambda before, after: (len(before["minima"]), len(after["minima"])) == (2, 1),
        ),
        Question(
            id="second-minimum",
            prompt=_(
                "The middle cost rises above a chord, so it is not convex. Must every cost that "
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
                and abs(after["runs"][1].theta[0] - after["minima"][0]) < 0.01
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
        praise=_("One chord is a proof. On the other two charts, no chord will ever do it."),
    ),
}
