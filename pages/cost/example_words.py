"""What the scene `cost/example` says."""

from board import Answer, Question, Term, Try, Verdict, Words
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


WORDS: Words = {
    "name": _("One example"),
    "title": _("Log loss makes a confident mistake expensive"),
    "lead": _(
        "One example, with true label y. Slide the model’s prediction h, and watch what it pays."
    ),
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
            r"""Log loss looks at one number: the probability that the model gave to the true
            label. That is $h$ if $y = 1$, and $1 - h$ if $y = 0$. The loss $\ell$ is minus its
            natural logarithm. Being sure and right costs nothing, and being sure and wrong costs
            without limit. Squared error, $\frac12 (h - y)^2$, never charges more than 0.5."""
        ),
        _(
            r"""Descent learns from the slope of the loss, so the slope is the push that an example
            gives $\theta_1$. A negative slope pushes $\theta_1$ up, and a positive one down. For
            log loss it is $(h - y)\,x$, the error times the feature: the worse the mistake, the
            harder the push. Squared error's slope has an extra factor $h(1 - h)$, which is nearly
            0 whenever the model is sure. So it learns almost nothing from its worst mistakes."""
        ),
        _(
            r"""You need not take a derivative on trust. The ring on the slope chart is
            **measured**: we nudge $\theta_1$ a little each way, and divide the change in log loss
            by the change in $\theta_1$. One suspect formula gives the slope as
            $x e^{\theta_1 x} + x e^{2 \theta_1 x} - xy$. Switch it on, and see whether it passes
            through the ring."""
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
            answers=[
                Answer(
                    _("Approach −2"),
                    _("It is (h − y)x. The logarithm cancels the sigmoid’s factor h(1 − h)."),
                    right=True,
                ),
                Answer(
                    _("Fade to 0, by the factor h(1 − h)"),
                    _("That is squared error’s slope. In log loss, that factor cancels."),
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
