"""What the scene `descent/race` says."""

from board import Answer, Frame, Question, Step, Term, Text, Try, Verdict, Words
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


def _rivals(frame: Frame) -> list[Standing]:
    return [now for name, now in frame["field"].items() if name != DESCENT]


def _gap(frame: Frame, name: str) -> float:
    return float(frame["field"][name].gaps[-1])


TOUR = [
    Step(
        say=_(
            "An **optimiser** is any method for finding the lowest cost. You know one: gradient "
            r"descent, here given 60 steps on the tumours. Its weak spot is $\alpha$, which you "
            "must find by trial and error."
        ),
        do=_("Tune α until the path ends on the star."),
        then=_("That works. But with other data, you would have to tune α all over again."),
        marks="field descent",
        controls="alpha",
        start={"alpha": 0.05},
        done=lambda state, frame: (
            _gap(frame, DESCENT) < 0.002 and frame["field"][DESCENT].status != "bouncing"
        ),
        solution={"alpha": 2},
        claim=lambda before, after: _gap(after, DESCENT) < _gap(before, DESCENT) / 10,
    ),
    Step(
        say=_(
            "**Newton’s method** also uses $J$’s curvature, kept in a table called the **Hessian** "
            r"$H$. It divides the gradient by the curvature, written $H^{-1} \nabla J$. So it "
            r"needs no $\alpha$."
        ),
        do=_("Step forward until Newton’s black path reaches the star."),
        then=_("Count the black dots: a handful of steps. Descent, at α = 1, needs dozens."),
        marks="newton",
        controls="step",
        formulas=(2,),
        start={"alpha": 1, "step": 0},
        done=lambda state, frame: _gap(frame, "newton") < 0.0005,
        solution={"step": 24},
        claim=lambda before, after: (
            after["field"]["newton"].steps <= 7
            and bool(all(after["field"][DESCENT].gaps[:24] > 0.0005))
        ),
    ),
    Step(
        say=_(
            "With many features, $H$ is too much work: **BFGS** and L-BFGS estimate it, "
            "and **conjugate gradient** (CG) reuses its last direction. [The gap](gaps) "
            "is the height above the lowest $J$. Each grid line down is 100,000 times "
            "closer."
        ),
        do=_("Run the race to step 15 or beyond."),
        then=_("Four are at the bottom, with no α. Gradient descent’s gap is still far larger."),
        panels="main gaps",
        marks="library",
        controls="step",
        start={"step": 0},
        done=lambda state, frame: state["step"] >= 15,
        solution={"step": 60},
        claim=lambda before, after: (
            max(now.gaps[-1] for now in _rivals(after)) < 1e-10 < 1e-5 < _gap(after, DESCENT)
        ),
    ),
    Step(
        say=_(
            "You need not write these optimisers, or follow every line. [This code](code) "
            "hands $J$ and its gradient to `minimize`, from the library SciPy. Its log "
            "loss is ours, rearranged, and `@` multiplies and adds up."
        ),
        do=_("Switch to the raw radius: a narrow valley."),
        then=_("The same ten lines find this bottom too, with nothing to tune."),
        panels="main code",
        controls="problem",
        readouts="found",
        start={"step": 60, "alpha": None, "beside": "code"},
        done=lambda state, frame: state["problem"] == "raw",
        solution={"problem": "raw"},
        claim=lambda before, after: after["field"]["bfgs"].status == "converged",
    ),
    Step(
        say=_(
            r"With no $\alpha$, the four new optimisers try out lengths for each step "
            "until $J$ falls enough: a **line search**. Working out $J$ or its slopes "
            "once is one call, or evaluation. [The table](results) counts them."
        ),
        do=_("Drag the ring to a new start, to the right of the star."),
        then=_("Their steps are few, but not cheap: each takes two calls or more."),
        panels="main results",
        tab="main",
        controls="across up",
        readouts="descent_work conjugate_work",
        start={"problem": "tumours", "alpha": None, "beside": "results"},
        done=lambda state, frame: frame.shown["across"] > -1.5,
        solution={"across": 1, "up": 0.5},
        claim=lambda before, after: all(
            2 * now.steps <= sum(now.spent) and now.steps < 30 for now in _rivals(after)
        ),
    ),
]

WORDS: Words = {
    "name": _("The race"),
    "title": _("Cleverer optimisers choose their own steps, with no α to tune"),
    "lead": _(
        "Five optimisers, or ways to find the lowest cost, race from one start. Only gradient "
        "descent needs an α. Press play."
    ),
    "tour": TOUR,
    "hook": _("Can the computer choose its own stride?"),
    "symbols": {"α": "alpha descent", "H": "newton", "J": "lowest"},
    "tabs": {
        "main": _("The paths"),
        "gaps": _("The gap"),
        "results": _("Steps"),
        "code": _("The code"),
    },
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
            r"""All five share the start, a limit of 60 steps, and the finishing line: a gradient
            shorter than $10^{-7}$. Calls, or **evaluations**, of $J$, $\nabla J$ and $H$ count
            alike here; with $n$ parameters, a Hessian costs about $n$ gradients. A line search can
            fail before the finish, as when rounding hides any further fall in $J$. That optimiser
            is marked as **stopped early**."""
        ),
        _(
            """In the ten lines, `minimize` does the job of `fminunc` in Octave and MATLAB. It uses
            BFGS unless you add `method="CG"` or `method="L-BFGS-B"`, and its answer is the
            result's `x`. Left to itself, it stops a little before this race's finishing line.
            `jac=True` says that the function returns the gradient too."""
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
            id="steps-or-work",
            prompt=_(
                "Back at the old start, descent is now well tuned. Conjugate gradient "
                "needs under half its steps. Fewer evaluations too?"
            ),
            before={"alpha": 17, "step": 0, "count": "evaluations"},
            after={"step": 60},
            tab="results",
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
    ],
}
