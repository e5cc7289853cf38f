"""What the scene `cost/example` says."""

from math import isclose, log

from board import Answer, Question, Step, Term, Try, Verdict, Words
from core import _

# A prediction is confident if it gives one of the labels less than this.
UNLIKELY = 0.2


def verdict(chance: float, loss: float, squared: float, ratio: float) -> Verdict:
    """chance: the probability given to the true label"""
    if chance < UNLIKELY:
        text = _(
            "A confident mistake. Log loss charges {loss:.2f} and pushes θ₁ about {ratio:.0f} "
            "times as hard as squared error, which charges {squared:.2f} and can never pass 0.5.",
            loss=loss,
            squared=squared,
            ratio=ratio,
        )
        return Verdict("mistake", text)
    if chance > 1 - UNLIKELY:
        text = _(
            "Confident and right. Log loss charges only {loss}, and squared error {squared}. "
            "With little to correct, both push θ₁ gently.",
            loss=loss,
            squared=squared,
        )
        return Verdict("right", text)
    text = _(
        "The model is unsure: it gives the true label a probability of {chance}. Log loss charges "
        "{loss}; a coin toss costs log 2 = 0.693.",
        chance=chance,
        loss=loss,
    )
    return Verdict("unsure", text)


def refutation(claimed: float, measured: float) -> Verdict:
    text = _(
        "The suspect formula is wrong: x·exp(θ₁x) + x·exp(2θ₁x) − xy gives {claimed:.4f} "
        "here, but nudging θ₁ measures a slope of {measured:.4f}, which is (h − y)x.",
        claimed=claimed,
        measured=measured,
    )
    return Verdict("refuted", text)


TOUR = [
    Step(
        say=_(
            r"Take one malignant tumour, so $y = 1$. The model gives it a probability $h$. Its "
            r"**loss** $\ell$ is the price of that answer: near 0 for a good one, and high for a "
            "bad one."
        ),
        do=_("Make the model sure of the wrong answer: drag h below 0.1."),
        then=_("The surer a mistake, the higher its loss. There is no ceiling."),
        marks="loss",
        controls="h",
        titles={"main": _("The price of a prediction, if y = 1")},
        start={"h": 0.8, "curves": False},
        done=lambda state, frame: state["h"] < 0.1,
        solution={"h": 0.05},
        claim=lambda before, after: after["loss"] > 2.3 > before["loss"],
    ),
    Step(
        say=_(
            r"This is **log loss**: minus the natural logarithm of the probability given to the "
            r"true label. For $y = 1$ that probability is $h$. For $y = 0$ it is $1 - h$."
        ),
        do=_("Suppose that the tumour was benign: switch the label to y = 0."),
        then=_("The curve flips. The same prediction is now a good one, with almost no loss."),
        marks="rule other",
        controls="y",
        readouts="loss",
        titles={"main": None},
        done=lambda state, frame: state["y"] == "0",
        solution={"y": "0"},
        claim=lambda before, after: after["loss"] < 0.11,
    ),
    Step(
        say=_(
            "One formula covers both labels. With $y = 0$, its first term is multiplied by 0 and "
            "drops out. With $y = 1$, the second does."
        ),
        do=_("Here y = 0. Find a prediction with a loss above 2."),
        then=_("Only −log(1 − h) is left, and a high h is now the confident mistake."),
        controls="h",
        formulas=(1,),
        done=lambda state, frame: frame["loss"] > 2,
        solution={"h": 0.92},
        claim=lambda before, after: (
            after["chance"] < UNLIKELY and isclose(after["loss"], -log(after["chance"]))
        ),
    ),
    Step(
        say=_(
            r"Why not keep the loss of least squares? That is **squared error**, "
            r"$\frac12 (h - y)^2$, the dashed curve. The label is $y = 1$ again."
        ),
        do=_("Drag h below 0.1 once more, and compare the two losses."),
        then=_("Squared error never passes 0.5, however bad the mistake."),
        marks="squared",
        hides="other",
        controls="h",
        readouts="loss squared",
        start={"y": "1", "h": 0.8},
        done=lambda state, frame: state["h"] < 0.1,
        solution={"h": 0.05},
        claim=lambda before, after: after["squared"] < 0.5 < after["loss"] / 4,
    ),
    Step(
        say=_(
            r"This tumour has $x = 2$, so raising the weight $\theta_1$ raises $h$. The circle’s "
            "height in [the new chart](slope) is a slope: how fast log loss changes with "
            r"$\theta_1$. Below 0, a larger $\theta_1$ helps."
        ),
        do=_("Make the prediction good: raise h above 0.9."),
        then=_("The slope is almost 0. An example that is already right gains little."),
        panels="main slope",
        marks="measured",
        controls="h",
        readouts="loss measured",
        start={"h": 0.5},
        done=lambda state, frame: state["h"] > 0.9,
        solution={"h": 0.95},
        claim=lambda before, after: before["measured"] < -0.2 < after["measured"] < 0,
    ),
]

WORDS: Words = {
    "name": _("One example"),
    "title": _("Log loss makes a confident mistake expensive"),
    "lead": _(
        "One example, with true label y. Slide the model’s prediction h, and watch what it pays."
    ),
    "hook": _("How bad is one wrong prediction?"),
    "tour": TOUR,
    "symbols": {"ℓ": "loss rule", "h": "h", "y": "y rule", "x": "x", "θ₁": "measured"},
    "tabs": {"main": _("The loss"), "slope": _("Its slope")},
    "terms": [
        Term(_("Loss: ℓ, how badly the model does on one example."), "ℓ"),
        Term(_("Squared error: the loss ½(h − y)².")),
        Term(_("Log loss: minus the logarithm of the probability given to the true class.")),
    ],
    "tries": [
        Try(_("Confident and right"), {"h": 0.95}),
        Try(_("A coin toss"), {"h": 0.5}),
        Try(_("Sure of 1, but y = 0"), {"h": 0.99, "y": "0"}),
    ],
    "explanation": [
        _(
            r"""The slope of log loss is $(h - y)\,x$, the error times the feature. Squared error’s
            has an extra factor $h(1 - h)$, which is nearly 0 whenever the model is sure. So it
            learns almost nothing from its worst mistakes."""
        ),
        _(
            r"""You need not take a derivative on trust. One suspect formula gives the slope as
            $x e^{\theta_1 x} + x e^{2 \theta_1 x} - xy$. Switch it on, and see whether it passes
            through the measured circle."""
        ),
    ],
    "derivation": [
        _("One formula covers both labels, because $y$ switches one of its two terms off."),
        r"\ell = -y \log h - (1 - y) \log (1 - h), \qquad h = g(z),"
        r" \qquad z = \theta^T x",
        _(
            r"A weight $\theta_j$ changes $z$, which changes $h$, which changes $\ell$. These are "
            r"the three links of the chain."
        ),
        r"\frac{\partial \ell}{\partial h} = -\frac{y}{h} + \frac{1 - y}{1 - h}"
        r" = \frac{h - y}{h (1 - h)}, \qquad \frac{dh}{dz} = h (1 - h), \qquad"
        r" \frac{\partial z}{\partial \theta_j} = x_j",
        _("Multiply them. The sigmoid's $h(1 - h)$ is there, but the logarithm cancels it."),
        r"\frac{\partial \ell}{\partial \theta_j} = \frac{h - y}{h (1 - h)} \cdot h (1 - h)"
        r" \cdot x_j = (h - y)\,x_j",
        _(
            "The cost is the mean over the $m$ examples $i$, and so is its slope. The slopes for "
            "all $j$ together are the **gradient**. For the intercept, $x_0 = 1$."
        ),
        r"\frac{\partial J}{\partial \theta_j} = \frac{1}{m} \sum_{i=1}^{m}"
        r" \bigl(h^{(i)} - y^{(i)}\bigr)\,x_j^{(i)}",
        _("Squared error starts the chain with $h - y$, so there the factor stays."),
        r"\frac{\partial}{\partial \theta_j}\, \tfrac12 (h - y)^2 = (h - y)\, h (1 - h)\, x_j",
        _(
            r"As a check, write log loss with one weight in terms of $z = \theta_1 x$, using "
            r"$h = e^z / (1 + e^z)$ and $1 - h = 1 / (1 + e^z)$."
        ),
        r"\ell = \log (1 + e^z) - yz \quad\Rightarrow\quad \frac{d\ell}{d\theta_1}"
        r" = \frac{x e^z}{1 + e^z} - xy = (h - y)\,x",
        _(
            r"Multiplying by $1 + e^z$, where you should divide, gives the false "
            r"$x e^z + x e^{2z} - xy$. It grows without limit, but the true slope is never larger "
            r"in size than $x$."
        ),
    ],
    "questions": [
        Question(
            id="extra-factor",
            prompt=_(
                "y = 1 and x = 2. The prediction will fall to 0.01, where the sigmoid is almost "
                "flat. What will the measured slope of log loss do?"
            ),
            before={"h": 0.5, "curves": False},
            after={"h": 0.01, "curves": True},
            tab="slope",
            answers=[
                Answer(
                    _("Approach −2"),
                    _("It is (h − y)x, the error times the feature. Worse mistakes push harder."),
                    right=True,
                ),
                Answer(
                    _("Fade to 0, as the sigmoid flattens"),
                    _(
                        "That happens with squared error. Log loss has the slope (h − y)x, about "
                        "−2."
                    ),
                ),
                Answer(
                    _("Plunge without limit, as the loss soars"),
                    _("The loss is steep in h, but h hardly moves with θ₁. These cancel."),
                ),
            ],
            confirm=lambda before, after: (
                abs(after["measured"] + 2) < 0.03 and abs(after["squared_slope"]) < 0.03
            ),
        ),
        Question(
            id="exponentials",
            prompt=_(
                "A classmate works out the slope of log loss as x·exp(θ₁x) + x·exp(2θ₁x) − xy. "
                "With y = 0 and x = 1, that is 2 at θ₁ = 0, where h = 0.5. What will we measure "
                "there?"
            ),
            before={"h": 0.02, "y": "0", "x": 1, "curves": False},
            after={"h": 0.5, "notes": True, "curves": True},
            tab="slope",
            answers=[
                Answer(
                    "0.5",
                    _(
                        "It is (h − y)x. The classmate multiplied by 1 + exp(θ₁x) instead of "
                        "dividing by it."
                    ),
                    right=True,
                ),
                Answer(
                    "2",
                    _("That formula is wrong: the slope is (h − y)x, never larger in size than x."),
                ),
                Answer(
                    "0.125",
                    _("That is (h − y)x times h(1 − h), which is the slope of squared error."),
                ),
            ],
            confirm=lambda before, after: (
                (round(after["measured"], 6), after["claimed"], after["squared_slope"])
                == (0.5, 2, 0.125)
            ),
        ),
    ],
}
