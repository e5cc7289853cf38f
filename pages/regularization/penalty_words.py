"""What the `penalty` scene says."""

import numpy as np

from board import Answer, Question, State, Step, Try, Verdict, Words
from core import _

# Two curves this close in price look the same.
CLOSE = 0.03


def verdict(
    state: State, theta0: float, *, to_free: float, to_limit: float, miss: float, at_most: float
) -> Verdict:
    """The curve's distances from the free quartic and the dashed line, and its mean shortfall.

    `at_most` is its distance from the dashed line at the slider's largest λ.
    """
    lam, penalised = state["lambda"], state["penalised"]
    if lam == 0:
        text = _("With no penalty, the quartic bends as it likes to get near every house.")
        return Verdict("free", text)
    if to_free < CLOSE:
        text = _(
            "In these units, λ = {lam} is too weak to matter: the curve is all but the free "
            "quartic.",
            lam=lam,
        )
        return Verdict("weak", text)
    if penalised == "all" and miss > CLOSE:
        text = _(
            "With θ₀ penalised too, the curve is dragged towards a price of 0. On average it "
            "now lies {miss} below the houses.",
            miss=miss,
        )
        return Verdict("sunk", text, "bad")
    if to_limit >= CLOSE and at_most < CLOSE:
        text = _(
            "The curve gives up some closeness to the houses to make the penalised parameters "
            "smaller. Raise λ far enough, and it will lie along the dashed line."
        )
        return Verdict("between", text)
    if to_limit >= CLOSE:
        text = _(
            "The curve gives up some closeness to the houses. But in these units the weights are "
            "so small that no λ on the slider brings it to the dashed line."
        )
        return Verdict("short", text)
    if penalised == "high":
        text = _(
            "θ₃ and θ₄ cost so much that the fit all but drops them. The quartic now lies along "
            "the best quadratic."
        )
        return Verdict("quadratic", text)
    text = _(
        "Every weight is all but 0, which leaves h ≈ θ₀ = {theta0}. As θ₀ goes free, this flat "
        "line lies along the mean price.",
        theta0=theta0,
    )
    return Verdict("flat", text)


TOUR = [
    Step(
        say=_(
            r"Seven houses, and a curve of degree 4. Its terms $\theta_3 x^3$ and $\theta_4 x^4$ "
            "let it wiggle. We could delete them, but let us put a penalty on just those two "
            "weights instead."
        ),
        do=_("Raise λ until the curve lies on the dashed one."),
        then=_("That is the best quadratic, or curve of degree 2. The wiggles are gone."),
        marks="curve",
        controls="lambda",
        start={"lambda": 0},
        done=lambda state, frame: frame["to_limit"] < 0.08,
        solution={"lambda": 1000},
        claim=lambda before, after: bool(np.all(np.diff(after["curve"], 2) < 0)),
    ),
    Step(
        say=_(
            r"Why? The cost $J$ is now the loss plus a bill for $\theta_3^2 + \theta_4^2$, and "
            r"$\lambda$ sets the price. The bars show the size of each parameter."
        ),
        do=_("Raise λ again, until both purple bars are below 0.01."),
        then=_("The fit accepts a higher loss, to make the costly weights almost 0."),
        panels="main parameters",
        marks="charged",
        controls="lambda",
        readouts="training",
        formulas=(1,),
        start={"lambda": 0},
        done=lambda state, frame: bool(np.abs(frame["theta"][3:]).max() < 0.01),
        solution={"lambda": 1000},
        claim=lambda before, after: after["training"] > before["training"],
    ),
    Step(
        say=_(
            "With a hundred features, we would not know which weights to charge for. So the usual "
            r"penalty is on all of them, from $\theta_1$ on. The data then decide which are worth "
            "their price."
        ),
        do=_("Choose θ₁…θ₄. Then raise λ until the curve is flat."),
        then=_("Too large a λ underfits. Only h = θ₀ is left, at the mean price."),
        panels="main parameters",
        tab="main",
        controls="penalised lambda",
        start={"lambda": 1},
        done=lambda state, frame: state["penalised"] == "weights" and frame["to_limit"] < 0.15,
        solution={"penalised": "weights", "lambda": 1e5},
        claim=lambda before, after: bool(
            np.abs(after["curve"] - after["theta"][0]).max() < 0.25 and abs(after["miss"]) < 1e-6
        ),
    ),
    Step(
        say=_(
            r"The usual penalty leaves out the intercept $\theta_0$. It only sets the curve’s "
            "height, and adds no wiggle. What if we charged for it anyway?"
        ),
        do=_("Choose θ₀…θ₄, to penalise the intercept too."),
        then=_("Every house is now priced at about 0. That is why θ₀ goes free."),
        panels="main parameters",
        tab="main",
        controls="penalised",
        readouts="mean",
        formulas=(1,),
        start={"penalised": "weights", "lambda": 1e6},
        done=lambda state, frame: state["penalised"] == "all",
        solution={"penalised": "all"},
        claim=lambda before, after: bool(np.abs(after["curve"]).max() < 0.1 < before["mean"]),
    ),
]

WORDS: Words = {
    "name": _("The penalty"),
    "title": _("Make a weight costly, and the fit does without it"),
    "lead": _("A quartic, or polynomial of degree 4, fits seven generated house prices. Slide λ."),
    "tour": TOUR,
    "hook": _("What happens when a weight has a price?"),
    "symbols": {"λ": "lambda charged", "θ₃": "charged", "θ₄": "charged", "h": "curve", "J": "cost"},
    "tabs": {"main": _("The fit"), "parameters": _("The parameters")},
    "tries": [
        Try(_("The free quartic"), {"lambda": 0}),
        Try(_("A huge λ on every weight"), {"lambda": 1e7, "penalised": "weights"}),
        Try(_("And on θ₀ too"), {"lambda": 1e7, "penalised": "all"}),
    ],
    "explanation": [
        _(
            r"""The penalty sees only how large a weight is, and that depends on the units. Measure
            size in m² and $x^3$ grows a million times, so a weight a million times smaller does the
            same job, almost free of charge. This is why features are usually standardised before
            they are penalised. Here they are not."""
        ),
    ],
    "derivation": [
        _(
            r"Why a large $\lambda$ removes a weight: the best $\theta$ costs no more than the "
            r"best quadratic, which pays no penalty. Call that quadratic's loss $Q$."
        ),
        r"\frac{\lambda}{2m} (\theta_3^2 + \theta_4^2) \le J(\theta) \le Q \quad\Rightarrow\quad"
        r" \theta_3^2 + \theta_4^2 \le \frac{2mQ}{\lambda} \to 0",
        _(
            r"Why $\theta_0$ goes free: at the minimum, the slope of $J$ along $\theta_0$ is 0. "
            r"With no penalty on it, this says that the predictions are right on average, whatever "
            r"$\lambda$ is."
        ),
        r"\frac{\partial J}{\partial \theta_0} = \frac{1}{m} \sum_{i=1}^{m} (h^{(i)} - y^{(i)}) = "
        r"0",
        _("With a penalty on it, they are off on average."),
        r"\frac{1}{m} \sum_{i=1}^{m} (h^{(i)} - y^{(i)}) = -\frac{\lambda}{m} \theta_0",
        _(
            r"Why units matter: multiply a feature by $c$. The same curve now needs the weight "
            r"$\theta_j / c$, so the penalty on it is $c^2$ times weaker."
        ),
        r"\theta_j x_j = \frac{\theta_j}{c} \, (c\,x_j), \qquad"
        r" \lambda \Bigl(\frac{\theta_j}{c}\Bigr)^2 = \frac{\lambda}{c^2} \, \theta_j^2",
    ],
    "questions": [
        Question(
            id="units",
            prompt=_(
                "Back to λ = 1000, on θ₃ and θ₄ only. Size will now be in m², so x is 100 "
                "times larger. What will the curve do?"
            ),
            before={"lambda": 1000},
            after={"units": "metres"},
            answers=[
                Answer(
                    _("Wiggle again"),
                    _(
                        "x³ is a million times larger, so a tiny θ₃ does the job, and it costs "
                        "next to nothing."
                    ),
                    right=True,
                ),
                Answer(
                    _("Stay as it is"),
                    _("Only a fit with no penalty ignores units. The same λ now charges far less."),
                ),
                Answer(
                    _("Become a straight line"),
                    _(
                        "Larger features need smaller weights, so the penalty gets weaker, not "
                        "stronger."
                    ),
                ),
            ],
            confirm=lambda before, after: (
                (before.verdict.kind, after.verdict.kind) == ("quadratic", "weak")
            ),
        ),
        Question(
            id="intercept",
            prompt=_(
                "We will switch to the usual penalty, and raise λ to ten million. Where will the "
                "curve end up?"
            ),
            before={"lambda": 0.01},
            after={"penalised": "weights", "lambda": 1e7},
            answers=[
                Answer(
                    _("Flat, at the mean price"),
                    _(
                        "The weights vanish, but θ₀ is not penalised, and the best flat line is "
                        "the mean."
                    ),
                    right=True,
                ),
                Answer(
                    _("Flat, at a price of zero"),
                    _("That would need a penalty on θ₀ too. The usual sum starts at j = 1."),
                ),
                Answer(
                    _("On the best sloping line"),
                    _("The slope θ₁ is a weight like the others, so it vanishes too."),
                ),
            ],
            confirm=lambda before, after: (
                bool(np.ptp(after["curve"]) < 0.01 < after["theta"][0])
                and abs(after["miss"]) < 1e-6
            ),
        ),
    ],
}
