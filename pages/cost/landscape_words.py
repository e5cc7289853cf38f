"""What the scene `cost/landscape` says."""

from collections import Counter

from board import Answer, Challenge, Question, Step, Text, Try, Verdict, Words
from core import _

Tally = Counter[int | None]


def _squared_sentence(ends: Tally, costs: list[float]) -> tuple[str, Text]:
    if ends.total() == ends[None]:
        return "none", _("Squared error: no path has reached a minimum yet.")
    if ends[None]:
        return "some", _(
            "Squared error: {low} in the lowest minimum, {high} in the higher one, {rest} still on "
            "the way.",
            low=ends[0],
            high=ends[1],
            rest=ends[None],
        )
    if ends[0] and ends[1]:
        return "split", _(
            "Squared error: the paths split, {low} to the lowest minimum (J = {lowest:.3f}) and "
            "{high} to a higher one (J = {higher:.3f}).",
            low=ends[0],
            high=ends[1],
            lowest=costs[0],
            higher=costs[1],
        )
    if ends[0]:
        return "lucky", _("Squared error: a lucky start, which leads to the lowest minimum.")
    return "stuck", _(
        "Squared error: this start leads to the higher minimum, and descent cannot tell."
    )


def _log_sentence(ends: Tally) -> tuple[str, Text]:
    if ends[None]:
        return "moving", _(
            "Log loss: {count} of {total} at its only minimum so far.",
            count=ends[0],
            total=ends.total(),
        )
    return "all", _("Log loss: every path ends at the same, only minimum.")


def verdict(squared: list[int | None], log: list[int | None], costs: list[float]) -> Verdict:
    """From the minimum that each path has reached on each map, the learner's own first."""
    split, squared_error = _squared_sentence(Counter(squared), costs)
    home, log_loss = _log_sentence(Counter(log))
    text = _("{squared_error} {log_loss}", squared_error=squared_error, log_loss=log_loss)
    return Verdict(f"{split} / {home}", text, "bad" if squared[0] == 1 else "plain")


TOUR = [
    Step(
        say=_(
            r"With $\theta_0$ as well as $\theta_1$, the cost is a landscape, seen here from "
            "above. Each **contour** joins places of equal cost, as on a hiker’s map. Greener is "
            "lower."
        ),
        do=_("Drag the ring to low ground, where the cost is below 0.75."),
        then=_("The contours close in around the bottom of a bowl."),
        panels="log",
        marks="field contours",
        controls="theta1",
        readouts="log_cost",
        start={"theta0": 0.3, "theta1": 1.2, "step": 0, "others": 0},
        done=lambda state, frame: round(frame["log_cost"], 3) < 0.75,
        solution={"theta1": -0.2},
        claim=lambda before, after: abs(after["log_theta"] - (0.2, -0.2)).max() < 1.1,
    ),
    Step(
        say=_(
            r"Every place on [the map](log) is one choice of $\theta$, and so one curve. The new "
            "chart draws that curve over the six examples. One of them is an outlier, at $x = 7$."
        ),
        do=_("Raise θ₁ above 1.5."),
        then=_(
            "This curve is sure and wrong about the outlier, so [the ground here](log) is high."
        ),
        panels="log fits",
        marks="log-fit",
        controls="theta0 theta1",
        readouts="log_cost",
        titles={"fits": _("The curve for this θ")},
        done=lambda state, frame: state["theta1"] > 1.5,
        solution={"theta1": 2},
        claim=lambda before, after: after["log_theta"] @ (1, 7) > 5 and after["log_cost"] > 1.5,
    ),
    Step(
        say=_(
            "Let a ball go from the ring. At each step it moves a little, the steepest way down. "
            "[The curve](fits) changes as it goes."
        ),
        do=_("Press play, or slide the step, until the ball is at the bottom."),
        then=_("No direction leads down from here: it has found a minimum."),
        panels="log fits",
        tab="log",
        marks="paths",
        controls="step",
        readouts="log_cost",
        start={"theta0": -1, "theta1": 2},
        done=lambda state, frame: frame["log_ends"] == [0],
        solution={"step": 100},
        claim=lambda before, after: after["log_cost"] < 0.66 < before["log_cost"],
    ),
    Step(
        say=_(
            "Squared error makes another landscape from the same six examples. A second ball "
            "starts on it, at the same place."
        ),
        do=_("Play the steps again, until this ball is at a bottom too."),
        then=_("It settles as well, but at quite another θ. Does the start matter?"),
        panels="log main",
        controls="step",
        start={"step": 0},
        done=lambda state, frame: frame["squared_ends"] != [None],
        solution={"step": 100},
        claim=lambda before, after: after["theta"][1] - after["log_theta"][1] > 1,
    ),
]

WORDS: Words = {
    "name": _("The landscape"),
    "title": _("With log loss, every start leads to the same place"),
    "lead": _(
        "Two costs over both parameters; greener is lower. Click a map to drop your own start."
    ),
    "hook": _("What does the cost look like with two parameters?"),
    "tour": TOUR,
    "symbols": {
        "θ₀": "theta0",
        "θ₁": "theta1",
        "θ": "theta0 theta1 theta paths",
        "J": "cost contours",
        "h": "squared-fit log-fit",
    },
    "tabs": {"main": _("Squared error"), "log": _("Log loss"), "fits": _("The examples")},
    "tries": [
        Try(_("A lucky start"), {"theta0": -1.8, "theta1": -0.2, "others": 0}),
        Try(_("Lost on a plateau"), {"theta0": 2.95, "theta1": 2.85, "others": 0}),
        Try(_("See the valleys in 3-D"), {"view": "3d"}),
    ],
    "explanation": [
        _(
            """Squared error has two valleys here, with a ridge between them. In the higher one the
            curve follows the five points on the left and gives up on the outlier, which can cost it
            no more than 0.5. In the lower one it settles for a compromise. Solid blue paths end in
            the lower valley, and dashed red ones in the higher, a local minimum. Yours is the thick
            one, and the readouts follow it on squared error. Far from both, the sigmoid is flat at
            most of the points, and descent crawls over a **plateau**."""
        ),
        _(
            r"""Log loss is a single bowl, and it has a bottom because the classes overlap. So the
            start changes the route and not the result. That is a promise about the search, not
            about the fit: log loss cannot give up on any point, so the outlier drags its curve too.
            Compare costs only within one map, as the two measure different things."""
        ),
    ],
    "derivation": [
        _(
            r"With several parameters, the second derivatives form a table of numbers, or "
            r"**matrix**: the **Hessian** $H$. Differentiate the gradient of log loss once more, "
            r"using $\partial h / \partial \theta_k = h (1 - h)\,x_k$."
        ),
        r"\frac{\partial J}{\partial \theta_j} = \frac{1}{m} \sum (h - y)\,x_j"
        r" \quad\Rightarrow\quad"
        r" H_{jk} = \frac{\partial^2 J}{\partial \theta_j\, \partial \theta_k}"
        r" = \frac{1}{m} \sum h (1 - h)\,x_j x_k",
        _(
            r"Walk in a straight line from any $\theta$, in any direction $v$. The curvature along "
            r"the way is a sum of squares with positive factors."
        ),
        r"\frac{d^2}{dt^2} J(\theta + tv) = \sum_{j,k} v_j H_{jk} v_k"
        r" = \frac{1}{m} \sum h (1 - h)\,(v^T x)^2 \ge 0",
        _(
            """So every straight cut through log loss is convex. Two separate valleys would have a
            hill on the line between them, which cannot happen. For squared error, the factors can
            be negative."""
        ),
        r"v^T H v = \frac{1}{m} \sum h (1 - h)\,(2h - 3h^2 - y + 2hy)\,"
        r"(v^T x)^2",
        _(
            r"Both of its stars are true minima: at each the gradient is 0, and "
            r"$v^T H v > 0$ in every direction."
        ),
    ],
    "questions": [
        Question(
            id="start",
            prompt=_(
                "The contours are hidden. The start will slide from θ₁ = 2 to −0.8. On which map "
                "will the path end somewhere new?"
            ),
            before={"theta0": -1, "theta1": 2, "others": 0},
            after={"theta1": -0.8},
            conceals="minima contours field",
            answers=[
                Answer(
                    _("Only squared error"),
                    _("The start crosses a ridge into the other valley. Log loss has no ridge."),
                    right=True,
                ),
                Answer(
                    _("On both of the maps"),
                    _("Log loss is one bowl: a new start changes the route, but not the end."),
                ),
                Answer(
                    _("On neither of them"),
                    _("Descent only goes downhill, so it stays on its own side of a ridge."),
                ),
            ],
            confirm=lambda before, after: (
                (before["squared_ends"], after["squared_ends"]) == ([1], [0])
                and before["log_ends"] == after["log_ends"] == [0]
            ),
        )
    ],
    "challenge": Challenge(
        prompt=_(
            "Find a start with θ₁ above 0.7 from which squared error still reaches its "
            "lowest minimum."
        ),
        start={"others": 0},
        free=["theta0", "theta1"],
        met=lambda state, frame: state["theta1"] > 0.7 and frame["squared_ends"][0] == 0,
        solution={"theta0": -2.5, "theta1": 0.75},
        hint=_("The ridge runs at a slant. Try the edges of the map."),
        praise=_("You needed the whole map to find it. With a hundred weights there is no map."),
    ),
}
