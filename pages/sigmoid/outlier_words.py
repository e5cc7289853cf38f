"""What the scene `sigmoid/outlier` says."""

from board import Answer, Question, Step, Term, Try, Verdict, Words
from core import _

from .tumours import HOME, LABELS, RADII


def verdict(
    flipped: bool, slope: float, h_line: float, missed: tuple[int, int], at_home: tuple[int, int]
) -> Verdict:
    """`slope` is the sigmoid's θ₁. Each pair counts the line's misses, then the sigmoid's."""
    (by_line, by_sigmoid), (line_before, sigmoid_before) = missed, at_home
    if flipped and slope < 0:
        return Verdict(
            "reversed",
            _(
                "A wrong label fools the sigmoid too. This far out it makes the curve slope the "
                "wrong way, and the cancers that it misses rise from {before} to {after}.",
                before=sigmoid_before,
                after=by_sigmoid,
            ),
            "bad",
        )
    if flipped:
        return Verdict(
            "fooled",
            _(
                "A wrong label fools the sigmoid too. To make that tumour less of a surprise it "
                "flattens, and the cancers that it misses rise from {before} to {after}.",
                before=sigmoid_before,
                after=by_sigmoid,
            ),
            "bad",
        )
    if by_line > line_before:
        return Verdict(
            "tilted",
            _(
                "One obvious cancer has tilted the line: it now misses {after} cancers in place of "
                "{before}. The sigmoid has stayed put, and still misses {sigmoid}.",
                before=line_before,
                after=by_line,
                sigmoid=by_sigmoid,
            ),
            "bad",
        )
    return Verdict(
        "level",
        _(
            "Both miss {count} cancers. But the line gives the largest tumour {h:.2f}, which is no "
            "probability, and counts the excess over 1 as an error. Drag that tumour to the right.",
            count=by_line,
            h=h_line,
        ),
    )


TOUR = [
    Step(
        say=_(
            "Each mark is a real tumour: one **example**. Its **feature** $x$ is the radius of its "
            "cell nuclei. Its **label** $y$ names its **class**: 0 is benign, and 1 is malignant, "
            "a cancer."
        ),
        do=_("The ring is a new patient. Drag it to a radius at which you would expect a cancer."),
        then=_(
            "All from here up are malignant. (Point at an underlined symbol to light its marks.)"
        ),
        marks="tumours patient",
        controls="patient",
        titles={"main": _("Twenty tumours"), "main.y": _("Label y")},
        start={"x": HOME},
        done=lambda state, frame: state["patient"] > RADII[LABELS == 0].max(),
        solution={"patient": 19},
        claim=lambda before, after: LABELS[after["patient"] <= RADII].all(),
    ),
    Step(
        say=_(
            "**Linear regression** would **fit** a straight line to the labels, by **least "
            "squares**: the smallest sum of squared gaps. Its answer is the **hypothesis** $h$. We "
            "would like to read $h$ as the probability of a cancer."
        ),
        do=_("Drag the ring to a radius at which h is below 0."),
        then=_("No probability is negative. That is the line’s first fault."),
        marks="line answer",
        controls="patient",
        titles={"main": _("A line through the labels"), "main.y": None},
        done=lambda state, frame: round(frame["answer"], 2) < 0,
        solution={"patient": 8},
        claim=lambda before, after: after["answer"] < 0,
    ),
    Step(
        say=_(
            r"Say “cancer” wherever $h \ge 0.5$. The circled cancers fall short of that, so the "
            "line misses them. Now make the largest tumour an **outlier**, best seen "
            "[from afar](far)."
        ),
        do=_("Grow the largest tumour past radius 80, and watch the line."),
        then=_("The line tilts to reach the easiest case of all, and so misses more cancers."),
        panels="main far",
        tab="main",
        marks="half line-misses",
        hides="patient answer",
        controls="x",
        readouts="missed_by_line",
        done=lambda state, frame: state["x"] >= 80,
        solution={"x": 100},
        claim=lambda before, after: (
            after["missed_by_line"] > before["missed_by_line"]
            and after["line"][1] < before["line"][1]
        ),
    ),
    Step(
        say=_(
            "The **sigmoid** is an S-shaped curve, fitted to the same tumours. It never leaves the "
            "range from 0 to 1. Far to the right it is at 1 already, so it has nothing to correct."
        ),
        do=_("Shrink the largest tumour to under 30. Which of the two moves?"),
        then=_("Only the line. The sigmoid is the curve that we need."),
        panels="main far",
        marks="sigmoid",
        hides="line-misses",
        controls="x",
        readouts="missed_by_line missed_by_sigmoid",
        titles={"main": None},
        start={"x": 100},
        done=lambda state, frame: state["x"] < 30,
        solution={"x": HOME},
        claim=lambda before, after: (
            abs(after["sigmoid"] / before["sigmoid"] - 1).max() < 0.01
            and after["line"][1] > 2 * before["line"][1]
        ),
    ),
]

WORDS: Words = {
    "name": _("Why not a line?"),
    "title": _("One easy case tilts a straight line, but not the sigmoid"),
    "lead": _("Both are fitted to the same 20 tumours. Drag the largest one, then flip its label."),
    "hook": _("Can a straight line tell which tumours are cancers?"),
    "tour": TOUR,
    "symbols": {"x": "tumours x", "y": "tumours", "h": "line sigmoid answer"},
    "tabs": {"main": _("Close up"), "far": _("From afar")},
    "terms": [
        Term(_("Feature: a measured number that the model is given, written x."), "x"),
        Term(_("Label: the right answer for an example, written y."), "y"),
        Term(_("Example: one case, with its features and its label. There are m of them.")),
        Term(_("Class: one of the possible labels, such as malignant. There are K of them.")),
        Term(
            _(
                "Sigmoid: the S-shaped function g that turns any score into a number between 0 "
                "and 1."
            )
        ),
        Term(_("Hypothesis: the model’s prediction h, here the probability that y = 1."), "h"),
        Term(_("Fit: to find the θ with the lowest cost. Also called training.")),
        Term(
            _(
                "Least squares: fitting by making the sum of the squared errors as small as "
                "possible."
            )
        ),
        Term(
            _(
                "Linear regression: predicting a number by the score itself, fitted by least "
                "squares."
            )
        ),
        Term(_("Outlier: an example that lies far from the rest.")),
    ],
    "tries": [
        Try(_("Back where it was measured"), {"x": HOME}),
        Try(_("Far out, at 100"), {"x": 100}),
        Try(_("Far out, and mislabelled"), {"x": 50, "flip": True}),
    ],
    "explanation": [
        _(
            """This does not make the sigmoid safe from every outlier. One that is far out on the
            *wrong* side pulls hard on both models, so check such labels."""
        ),
    ],
    "derivation": [
        _(
            r"At the best fit, the cost has slope 0 in each parameter. For the line, differentiate "
            r"half the mean squared error over the $m$ tumours. Here $\sum_i$ adds over them, a "
            r"raised $(i)$ marks tumour number $i$, and $\partial$ is a derivative with the other "
            r"parameter held still."
        ),
        r"\frac{\partial}{\partial \theta_1} \frac{1}{2m} \sum_i (h^{(i)} - y^{(i)})^2"
        r" = \frac{1}{m} \sum_i (h^{(i)} - y^{(i)})\, x^{(i)} = 0",
        _(
            r"The sigmoid's cost, which a later page derives, leads to the very same condition. So "
            r"in both models each tumour pulls on $\theta_1$ with $(h - y)\,x$, and the pulls must "
            r"balance. Hold $\theta$ still, with $\theta_1 > 0$, and let a malignant tumour grow. "
            r"On the line its pull grows like $x^2$."
        ),
        r"(h - 1)\, x = (\theta_0 + \theta_1 x - 1)\, x \;\to\; \infty",
        _("On the sigmoid it dies away, because the exponential outgrows $x$."),
        r"(h - 1)\, x = \frac{-x}{1 + e^{\theta_0 + \theta_1 x}} \;\to\; 0",
        _(
            r"With the wrong label, $y = 0$, the sigmoid's error tends to 1 instead, and the pull "
            r"grows without limit."
        ),
        r"(h - 0)\, x \approx x \;\to\; \infty",
    ],
    "questions": [
        Question(
            id="wrong-label",
            prompt=_(
                "The largest cancer will be mislabelled benign, and grow to radius 50. What will "
                "the sigmoid do?"
            ),
            before={"x": HOME},
            after={"x": 50, "flip": True},
            answers=[
                Answer(
                    _("Flatten"),
                    _(
                        "Being sure and wrong is the worst error, so it becomes less sure. "
                        "A far point is harmless only if its label is right."
                    ),
                    right=True,
                ),
                Answer(
                    _("Stay put, as before"),
                    _(
                        "It ignores a far point only if it is right about it. Staying put would "
                        "leave an error of almost 1; flattening cuts it to 0.60."
                    ),
                ),
                Answer(
                    _("Get steeper"),
                    _("That would make it even surer that this “benign” tumour is malignant."),
                ),
            ],
            confirm=lambda before, after: 0 < after["sigmoid"][1] < before["sigmoid"][1] / 10,
        ),
        Question(
            id="easy-case",
            prompt=_(
                "The largest cancer will grow to radius 100. Which model will then miss more "
                "cancers than it does now?"
            ),
            before={"x": HOME},
            after={"x": 100},
            answers=[
                Answer(
                    _("Only the line"),
                    _("It tilts to overshoot that tumour less, and so crosses 0.5 further right."),
                    right=True,
                ),
                Answer(
                    _("Only the sigmoid"),
                    _("The sigmoid is already at 1 out there, so it has no error to correct."),
                ),
                Answer(
                    _("Neither: it is an easy case"),
                    _("Easy to call, yes. But the line overshoots 1 there, and pays for that."),
                ),
            ],
            confirm=lambda before, after: (
                after["missed_by_line"] > before["missed_by_line"]
                and after["missed_by_sigmoid"] == before["missed_by_sigmoid"]
            ),
        ),
    ],
}
