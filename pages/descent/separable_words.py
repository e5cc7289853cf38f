"""What the scene `descent/separable` says."""

import numpy as np

from board import Answer, Question, Term, Try, Verdict, Words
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


WORDS: Words = {
    "name": _("No bottom"),
    "title": _("When a line splits the classes, no θ is best"),
    "lead": _(
        "Drag a point in among the other class, and back until the classes part. Then raise λ, a "
        "penalty on large weights."
    ),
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
            r"""Classes are **separable** if a line puts every point on its own side. Take such a
            line and double $\theta$. The line stays where it is, but every probability moves nearer
            to its label, so $J$ falls. Double it again, and $J$ falls again. The cost is convex,
            but it is a slope with no bottom: it comes ever nearer to 0 and never gets there."""
        ),
        _(
            r"""Descent follows that slope for ever. The **length** of $\theta$,
            $\lVert\theta\rVert = \sqrt{\theta_0^2 + \theta_1^2 + \theta_2^2}$, grows without end,
            though ever more slowly. Accuracy reached 100% long before, so it cannot tell you
            whether descent has converged. The probabilities then show only how long you let it
            run."""
        ),
        _(
            r"""Once no line can split the classes, stretching $\theta$ makes some mistake ever more
            costly, and $J$ turns upwards. A **penalty** does the same on purpose: it adds the
            squares of the weights to $J$, with a strength $\lambda$. With both classes present, any
            $\lambda > 0$ gives exactly one best $\theta$. The next pages put this to wider use.
            Here $\alpha$ is chosen for you, small enough that every step lowers $J$."""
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
        ),
    ],
}
