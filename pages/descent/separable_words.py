"""What the scene `descent/separable` says."""

import numpy as np

from board import Answer, Question, Step, Term, Try, Verdict, Words
from core import Labels, Run, Stop, Vector, _

from ..common.plane import NEEDS_BOTH
from .separable_points import APART, MIXED

# A step by which descent calls every point rightly.
EARLY = 5


def verdict(
    run: Run, best: Vector | None, y: Labels, lam: float, perfect: bool, now: int
) -> Verdict:
    if not len(y):
        return Verdict("empty", NEEDS_BOTH, "bad")
    if len(np.unique(y)) < 2:
        text = _(
            "With one class, θ₀ can always lower J a little more, and λ does not penalise θ₀. "
            "There is no minimum. Add points of the other class."
        )
        return Verdict("one class", text, "bad")
    if best is None and perfect:
        text = _(
            "Every point is called rightly, yet descent has not converged: ‖θ‖ is {length:.2f} "
            "and growing. Stretching θ always lowers J, so no best θ exists.",
            length=float(np.linalg.norm(run.path[now])),
        )
        return Verdict("perfect", text, "bad")
    if best is None:
        text = _(
            "Some line leaves no point on its wrong side. So J can always fall a little further, "
            "‖θ‖ grows without end, and no best θ exists."
        )
        return Verdict("separated", text, "bad")
    arrives, length = run.stop is Stop.CONVERGED, float(np.linalg.norm(best))
    progress = (
        _("Descent converges at step {steps}.", steps=run.steps)
        if arrives
        else _("Descent needs more than {steps} steps to converge.", steps=run.steps)
    )
    if lam:
        kind, text = (
            "penalised",
            _(
                "The penalty makes long weights costly, so J has a minimum, at ‖θ‖ = {best:.2f}. "
                "{progress}",
                best=length,
                progress=progress,
            ),
        )
    else:
        kind, text = (
            "mixed",
            _(
                "No line splits the classes, so J has a minimum, at ‖θ‖ = {best:.2f}. {progress}",
                best=length,
                progress=progress,
            ),
        )
    return Verdict(kind, text, "good") if arrives else Verdict(f"{kind}, slow", text)


TOUR = [
    Step(
        say=_(
            "These two classes are **separable**: a line can put every point on its own side. "
            r"Descent starts from $\theta = 0$, which knows nothing. Mistakes are ringed."
        ),
        do=_("Take a few steps, until no point is ringed."),
        then=_("Every point is called rightly. So is descent finished?"),
        marks="field",
        controls="step",
        readouts="accuracy",
        start={"step": 0},
        done=lambda state, frame: frame["accuracy"] == 1,
        solution={"step": EARLY},
        claim=lambda before, after: before["accuracy"] < 1 and after.verdict.kind == "perfect",
    ),
    Step(
        say=_(
            r"[This chart](length) follows the **length** $\lVert\theta\rVert$: how far "
            r"$\theta$ is from 0. If descent converges, this must level off."
        ),
        do=_("Press play, or slide to step 150 or beyond."),
        then=_("No mistake is left, yet θ keeps growing. The model only gets surer."),
        panels="main length",
        marks="length",
        controls="step",
        readouts="accuracy length",
        start={"step": EARLY},
        done=lambda state, frame: state["step"] >= 150,
        solution={"step": 200},
        claim=lambda before, after: (
            after["accuracy"] == 1 and after["length"] > 3 * before["length"]
        ),
    ),
    Step(
        say=_(
            r"Stretching $\theta$ keeps the line, and makes every answer surer. While all "
            "the answers are right, that always lowers $J$. So $J$ is [a slope with no "
            "bottom](ray), until some point must be wrong."
        ),
        do=_("Drag one point deep in among the other class."),
        then=_("Now a long θ is sure and wrong about some point, so J has a bottom."),
        panels="main ray",
        tab="main",
        marks="stretched",
        controls="points",
        readouts="length stop",
        start={"step": 200},
        done=lambda state, frame: frame["best"] is not None,
        solution={"points": MIXED},
        claim=lambda before, after: (
            before["J"].cost(9 * before["theta"]) < before["cost"]
            and after["J"].cost(9 * after["theta"]) > after["cost"]
        ),
    ),
    Step(
        say=_(
            r"The points are apart again. This time we add a **penalty** to $J$: the squares of "
            r"the weights, times a strength $\lambda$ (lambda). Long weights now have a price."
        ),
        do=_("Raise λ until the length of θ levels off."),
        then=_("Stretching θ further would cost more than it gains, so θ comes to rest."),
        panels="main length",
        controls="lambda",
        readouts="length",
        formulas=(1,),
        start={"points": None},
        done=lambda state, frame: abs(frame["length"] - frame["goal"]) < 0.05,
        solution={"lambda": 1},
        claim=lambda before, after: after["J"].cost(1.1 * after["theta"]) > after["cost"],
    ),
]

WORDS: Words = {
    "name": _("No bottom"),
    "title": _("When a line splits the classes, no θ is best"),
    "lead": _(
        "Drag a point in among the other class, and back until the classes part. Then raise λ, a "
        "penalty on large weights."
    ),
    "tour": TOUR,
    "hook": _("If every answer is right, is descent finished?"),
    "symbols": {"θ": "length", "λ": "lambda", "J": "cost stretched"},
    "tabs": {"main": _("The fit"), "length": _("Length ‖θ‖"), "ray": _("Cost J")},
    "terms": [
        Term(
            _(
                "Separable: some boundary makes no mistake. Without a penalty, no best θ then "
                "exists."
            )
        ),
    ],
    "tries": [
        Try(_("Let the classes overlap"), {"points": MIXED}),
        Try(_("Add a penalty: λ = 1"), {"lambda": 1}),
        Try(_("100% right, but far from done"), {"step": EARLY}),
    ],
    "explanation": [
        _(
            r"""The length is $\lVert\theta\rVert = \sqrt{\theta_0^2 + \theta_1^2 + \theta_2^2}$.
            While it grows without end, the probabilities show only how long you let descent run.
            The next pages put the penalty to wider use. Here $\alpha$ is chosen for you, small
            enough that every step lowers $J$."""
        ),
    ],
    "derivation": [
        _(
            r"Let an example's **margin** $u$ be its score $z$ if $y = 1$, and $-z$ if $y = 0$. "
            r"It is positive on the right side of the line. Stretching $\theta$ by $c$ multiplies "
            r"it by $c$."
        ),
        r"J(c\,\theta) = \frac{1}{m} \sum_{i=1}^{m} \log\bigl(1 + e^{-c\,u_i}\bigr)",
        _(
            r"If every margin is positive, every term falls towards 0 as $c$ grows. But no term is "
            r"ever 0, so any $\theta$ at all can be beaten."
        ),
        r"\lim_{c \to \infty} J(c\,\theta) = 0, \qquad J > 0",
        _(
            r"If one margin is negative, its term grows like $c\,|u_i|$. When that is so in every "
            r"direction, $J$ rises on all sides and must have a minimum. A penalty makes $J$ rise "
            r"with the weights, whatever the margins are."
        ),
        r"J(\theta) \ge \frac{\lambda}{2m} \bigl(\theta_1^2 + \theta_2^2\bigr)",
        _(
            r"That leaves only $\theta_0$. Sending it far either way is confidently wrong about a "
            r"whole class, so with both classes present $J$ rises in that direction too."
        ),
    ],
    "questions": [
        Question(
            id="tiny-penalty",
            prompt=_("The classes stay apart. Will a λ as tiny as 0.001 give J a bottom?"),
            after={"lambda": 0.001},
            tab="length",
            answers=[
                Answer(
                    _("Yes, but far out"),
                    _("The loss can fall only to 0, but the penalty grows without limit."),
                    right=True,
                ),
                Answer(
                    _("No: λ must be large enough"),
                    _("Any λ above 0 wins in the end. See the dotted line, at the best θ."),
                ),
                Answer(
                    _("Yes, at θ = 0"),
                    _("Near 0 the penalty is next to nothing, and a longer θ still pays."),
                ),
            ],
            confirm=lambda before, after: (
                before["best"] is None and after["goal"] > after["length"]
            ),
        ),
        Question(
            id="convex-minimum",
            prompt=_(
                "Two points will move until a line can split the classes. J stays convex. "
                "How many minima will it have?"
            ),
            before={"points": MIXED},
            after={"points": APART},
            answers=[
                Answer(
                    _("None"),
                    _("Stretching θ then always lowers J. A convex slope need not have a bottom."),
                    right=True,
                ),
                Answer(
                    _("One, as every convex cost has"),
                    _(
                        "Convex rules out a second valley. It does not promise a first: think of "
                        "e⁻ᶻ."
                    ),
                ),
                Answer(
                    _("Many: one for each line that splits them"),
                    _("Each such line is beaten by itself with θ doubled, so none is a minimum."),
                ),
            ],
            confirm=lambda before, after: (
                (before["stop"], after["stop"]) == ("converged", "no_minimum")
            ),
        ),
        Question(
            id="perfect-accuracy",
            prompt=_(
                "At step {step} the accuracy is already 100%. What will further steps do to θ?",
                step=EARLY,
            ),
            before={"step": EARLY},
            after={"step": 200},
            answers=[
                Answer(
                    _("Keep making it longer"),
                    _("Descent follows J, not the accuracy, and surer answers still lower J."),
                    right=True,
                ),
                Answer(
                    _("Nothing: descent has converged"),
                    _("The gradient is made of h − y, and no h has reached 0 or 1. So θ moves on."),
                ),
                Answer(
                    _("Bring it back towards 0"),
                    _("Only a penalty pulls θ towards 0, and here λ = 0."),
                ),
            ],
            confirm=lambda before, after: (
                before["accuracy"] == after["accuracy"] == 1
                and after["length"] > 2 * before["length"]
            ),
            conceals="stop stretched",
        ),
    ],
}
