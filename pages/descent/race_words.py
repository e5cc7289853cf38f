"""What the scene `descent/race` says."""

from board import Answer, Frame, Question, Term, Text, Try, Verdict, Words
from core import _

from .standings import DESCENT, Standing

NAMES: dict[str, Text] = {
    "gradient-descent": _("Gradient descent"),
    "conjugate-gradient": _("Conjugate gradient"),
    "bfgs": "BFGS",
    "l-bfgs": "L-BFGS",
    "newton": _("Newton"),
}
STATUSES = {
    "running": _("running"),
    "converged": _("converged"),
    "stopped_early": _("stopped early"),
    "out_of_steps": _("out of steps"),
    "bouncing": _("bouncing"),
    "diverged": _("diverged"),
}
STATUS_COLORS = {"running": "muted", "converged": "good"}


def _more_work_in_fewer_steps(frame: Frame) -> bool:
    conjugate, descent = frame["field"]["conjugate-gradient"], frame["field"]["gradient-descent"]
    return bool(
        conjugate.status == descent.status == "converged"
        and conjugate.steps < descent.steps / 2
        and sum(conjugate.spent) > sum(descent.spent)
    )


def _least(scores: dict[str, int]) -> tuple[tuple[Text, ...], int]:
    least = min(scores.values())
    return tuple(NAMES[name] for name, score in scores.items() if score == least), least


def _leaders(field: dict[str, Standing]) -> tuple[str, Text]:
    home = {name: now for name, now in field.items() if now.status == "converged"}
    if len(home) == len(field) and not any(now.steps for now in home.values()):
        return "no race", _(
            "The start is already at the bottom, so there is no race. Drag the ring away."
        )
    if field[DESCENT].steps == 0:
        return "ready", _("All five are at the start. Press play.")
    if not home:
        name = min(field, key=lambda name: field[name].gaps[-1])
        return "none home", _(
            "None has converged yet. {name} is nearest to the lowest cost, with a gap of {gap}.",
            name=NAMES[name],
            gap=float(field[name].gaps[-1]),
        )
    quickest, steps = _least({name: now.steps for name, now in home.items()})
    cheapest, evaluations = _least({name: sum(now.spent) for name, now in home.items()})
    return "leaders", _(
        "Converged: {count} of 5. Of those, fewest steps: {quickest} ({steps}); "
        "fewest evaluations: {cheapest} ({evaluations}).",
        count=len(home),
        quickest=quickest,
        steps=steps,
        cheapest=cheapest,
        evaluations=evaluations,
    )


def verdict(field: dict[str, Standing]) -> Verdict:
    kind, result = _leaders(field)
    if early := tuple(NAMES[n] for n, now in field.items() if now.status == "stopped_early"):
        result = _("{result} Stopped early (✕): {names}.", result=result, names=early)
    return Verdict(kind, result)


WORDS: Words = {
    "name": _("The race"),
    "title": _("Cleverer optimisers choose their own steps, with no α to tune"),
    "lead": _(
        "Five optimisers, or ways to find the lowest cost, race from one start. Only gradient "
        "descent needs an α. Press play."
    ),
    "terms": [
        Term(
            _("Hessian: the matrix of the second derivatives of J, which describes its curvature.")
        ),
        Term(_("Newton’s method: stepping to the bottom of a bowl with J’s slope and curvature.")),
        Term(_("BFGS: an optimiser that estimates curvature from gradients. L-BFGS keeps a few.")),
        Term(_("Conjugate gradient: an optimiser that mixes its last direction into the next.")),
        Term(_("Optimiser: any method for finding the lowest cost.")),
        Term(_("Line search: trying out lengths for a step until J falls enough.")),
    ],
    "tries": [
        Try(_("Count the work, not the steps"), {"count": "evaluations"}),
        Try(_("A narrow valley: raw radius"), {"problem": "raw"}),
        Try(_("A perfect bowl"), {"problem": "bowl"}),
    ],
    "explanation": [
        _(
            r"""An **optimiser** is a method for finding the lowest cost. **Newton's method** uses
            the second derivatives too, the Hessian $H$: it fits a bowl to $J$ and jumps to that
            bowl's bottom. With many features $H$ is costly, so **BFGS** estimates it from how the
            gradient changes, and **L-BFGS** does so from the last ten steps alone. **Conjugate
            gradient** keeps no matrix: it mixes the last direction into the next."""
        ),
        _(
            r"""None of these four needs an $\alpha$. Each tries out lengths for its step until $J$
            falls enough, which is a **line search**. So one step may take several **evaluations**
            of $J$, $\nabla J$ or $H$. The table counts every one as it happens. With two parameters
            they cost about the same; with $n$ of them, a Hessian costs about $n$ gradients."""
        ),
        _(
            r"""All five share the start, a limit of 60 steps, and the finishing line: a gradient
            shorter than $10^{-7}$. The **gap** is the height above the true lowest cost, $J^*$. A
            line search can fail before the finish, as when rounding hides any further fall in $J$.
            That optimiser is marked as **stopped early**."""
        ),
        _(
            """In practice you write only the cost and its gradient, and call a library. In the
            languages Octave and MATLAB that is `fminunc`; Python has
            `scipy.optimize.minimize(J, theta, jac=gradient, method="BFGS")`. The other two methods
            are `"CG"` and `"L-BFGS-B"`, and the answer is the result's `x`."""
        ),
    ],
    "derivation": [
        _(r"Near $\theta$, Taylor's formula gives a bowl that matches $J$ for a short step $s$."),
        r"J(\theta + s) \approx J(\theta) + \nabla J^T s + \tfrac12\, s^T H s",
        _(
            "Newton's step goes to where the bowl's gradient is zero, and is halved until $J$ "
            "falls enough. The **inverse** $H^{-1}$ undoes multiplying by $H$. If $J$ is itself "
            "such a bowl, one step is exact."
        ),
        r"\nabla J + H s = 0 \quad\Rightarrow\quad s = -H^{-1} \nabla J",
        _(
            r"Over a step $s$ the gradient changes by $u \approx H s$. BFGS keeps an estimate $B$ "
            r"of $H^{-1}$, steps along $-B \nabla J$, and then corrects $B$ so that $B u = s$."
        ),
        r"B := \Bigl(I - \frac{s u^T}{u^T s}\Bigr) B \Bigl(I - \frac{u s^T}{u^T s}\Bigr)"
        r" + \frac{s s^T}{u^T s}",
        _(
            r"Conjugate gradient searches along a direction $p$. It chooses $\beta$ so that, on a "
            r"bowl, the new search does not undo the last."
        ),
        r"p := -\nabla J + \beta\, p, \qquad"
        r" \beta = \max\Bigl(0, \frac{\nabla J^T u}{\lVert \nabla J - u \rVert^2}\Bigr)",
    ],
    "questions": [
        Question(
            id="newton-on-a-bowl",
            prompt=_(
                "The cost is (θ₁ − 5)² + (θ₂ − 5)². How many steps will Newton’s method need?"
            ),
            before={"problem": "bowl", "step": 0},
            after={"step": 8},
            answers=[
                Answer(
                    _("One"),
                    _("It jumps to the bottom of a bowl that matches J, and this J is a bowl."),
                    right=True,
                ),
                Answer(
                    _("Two: one for each parameter"),
                    _(
                        "Every step moves both parameters, and the Hessian gives the exact "
                        "distance."
                    ),
                ),
                Answer(
                    _("That depends on α"),
                    _("Newton’s method has no α. The curvature sets the length of its step."),
                ),
            ],
            confirm=lambda before, after: (
                (after["field"]["newton"].status, after["field"]["newton"].steps)
                == ("converged", 1)
            ),
        ),
        Question(
            id="steps-or-work",
            prompt=_(
                "Conjugate gradient will need under half the steps of a well-tuned gradient "
                "descent. Will it also need fewer evaluations?"
            ),
            before={"alpha": 17, "step": 0, "count": "evaluations"},
            after={"step": 60},
            answers=[
                Answer(
                    _("No, it will need more"),
                    _(
                        "A line search works out J and ∇J several times. Descent needs one ∇J a "
                        "step."
                    ),
                    right=True,
                ),
                Answer(
                    _("Yes, under half as many"),
                    _("That would hold if all steps cost the same. A line search costs much more."),
                ),
                Answer(
                    _("Yes, but only slightly fewer"),
                    _("Here its line searches cost more than its short path saves. See the table."),
                ),
            ],
            confirm=lambda before, after: _more_work_in_fewer_steps(after),
        ),
    ],
}
