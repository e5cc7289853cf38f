"""What the scene `sigmoid/outlier` says."""

from board import Answer, Question, Try, Verdict, Words
from core import _

from .tumours import HOME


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


WORDS: Words = {
    "name": _("Why not a line?"),
    "title": _("One easy case tilts a straight line, but not the sigmoid"),
    "lead": _("Both are fitted to the same 20 tumours. Drag the largest one, then flip its label."),
    "tries": [
        Try(_("Back where it was measured"), {"x": HOME}),
        Try(_("Far out, at 100"), {"x": 100}),
        Try(_("Far out, and mislabelled"), {"x": 50, "flip": True}),
    ],
    "explanation": [
        _(
            r"""Why not fit a straight line to the labels 0 and 1, and say malignant where it passes
            0.5? That is **linear regression**, fitted by **least squares**: it makes the squared
            errors $(h - y)^2$ as small as it can. Its first fault is that it runs above 1 and below
            0, so its answers are not probabilities."""
        ),
        _(
            r"""The second is worse. A huge malignant tumour is the easiest case of all, yet the
            line overshoots it and counts that as an error. To shrink the error it tilts, its
            crossing of 0.5 moves right, and it misses smaller cancers. The sigmoid already gives
            that tumour $h \approx 1$, so it has nothing to correct. The formulas show each model's
            error on that one tumour."""
        ),
        _(
            r"""This does not make the sigmoid safe from every **outlier**, a point far from the
            rest. One that is far out on the *wrong* side pulls hard on both models, so check such
            labels. We use ten tumours from each class here, so that you can follow each one."""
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
                    _("A sure answer that is wrong costs a lot, so the curve becomes less sure."),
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
    ],
}
