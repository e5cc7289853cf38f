"""What the scene `descent/steps` says."""

import numpy as np

from board import Answer, Challenge, Frame, Question, Step, Term, Try, Verdict, Words
from core import Run, _

from .maps import Valley, tumour_valley

# A bounce lower than this does not show in the cost.
SLIGHT = 0.001


def _outcome(ending: str, run: Run, valley: Valley, rate: float) -> Verdict:
    steps, cost = run.steps, float(run.costs[-1])
    gap = cost - valley.lowest
    if ending == "converged":
        text = _(
            "The run converges at step {steps}: the slope is almost 0, and J is at its lowest, "
            "{cost:.3f}.",
            steps=steps,
            cost=cost,
        )
        return Verdict("converges", text, "good")
    if ending == "diverged":
        text = _(
            "The overshoots grow without limit, so least squares blows up. At step {steps}, "
            "J = {cost}.",
            steps=steps,
            cost=cost,
        )
        return Verdict("blows up", text, "bad")
    if ending == "off_target":
        text = _(
            "It heads for the wrong θ, so more steps will not help: after {steps}, J is {gap} "
            "above its lowest.",
            steps=steps,
            gap=gap,
        )
        return Verdict("misses", text, "bad")
    if ending == "bouncing" and gap < SLIGHT:
        text = _(
            "After {steps} steps J is within {slight} of its lowest, but they are too long: θ "
            "still bounces across the bottom.",
            steps=steps,
            slight=SLIGHT,
        )
        return Verdict("quivers", text, "bad")
    if ending == "bouncing":
        text = _(
            "The steps are too long: θ bounces across the valley. After {steps} of them J is "
            "finite, but {gap} above its lowest.",
            steps=steps,
            gap=gap,
        )
        return Verdict("bounces", text, "bad")
    # Below half the limit, no step near the bottom can cross the valley's floor.
    if rate < valley.alpha_limit / 2:
        text = _(
            "The steps are short: after {steps} of them J is still {gap} above its lowest. "
            "Try a larger α.",
            steps=steps,
            gap=gap,
        )
        return Verdict("creeps", text)
    text = _(
        "The steps overshoot, and θ needs more than {steps} of them to settle: J is still {gap} "
        "above its lowest.",
        steps=steps,
        gap=gap,
    )
    return Verdict("settles late", text)


def verdict(ending: str, update: str, run: Run, valley: Valley, rate: float) -> Verdict:
    """How the whole run ends, after what is unusual about its update."""
    found = _outcome(ending, run, valley, rate)
    text = outcome = found.text
    if update == "sequential":
        text = _("θ₁’s slope is read after θ₀ has moved: another path. {outcome}", outcome=outcome)
    if update == "sum":
        text = _("Without the 1/m, α acts like {rate}. {outcome}", rate=rate, outcome=outcome)
    if update == "replace":
        text = _("At every step θ₀ forgets where it was. {outcome}", outcome=outcome)
    return Verdict(found.kind, text, found.tone)


def _points_uphill(frame: Frame) -> bool:
    nearby = frame["theta"] + 0.01 * frame["gradient"]
    return bool(tumour_valley("logistic").J.cost(nearby) > frame["cost"])


def _steps_shorten(frame: Frame) -> bool:
    lengths = np.linalg.norm(np.diff(frame["run"].path, axis=0), axis=1)
    return bool(np.all(np.diff(lengths) < 0))


def _turns_back(frame: Frame) -> bool:
    moves = np.diff(frame["run"].path, axis=0)
    return bool(np.any(np.sum(moves[1:] * moves[:-1], axis=1)[-30:] < 0))


TOUR = [
    Step(
        say=_(
            r"Each place on this map is one pair $\theta_0, \theta_1$: one curve for the tumours. "
            "The deeper the green, the lower the cost $J$ there. Along a **contour** line, $J$ "
            "stays the same."
        ),
        do=_("Drag the ring downhill, until J is below 0.35."),
        then=_("You can see the bottom. A computer knows only the slope where it stands."),
        marks="field",
        controls="theta0",
        readouts="cost",
        titles={"main": _("A map of the cost J")},
        start={"step": 0},
        done=lambda state, frame: frame["cost"] < 0.35,
        solution={"theta0": -2.3},
        claim=lambda before, after: bool(np.linalg.norm(after["theta"] - after["best"]) < 3.5),
    ),
    Step(
        say=_(
            r"$J$ has one slope along $\theta_0$, and another along $\theta_1$. Together they are "
            r"the **gradient** $\nabla J$, drawn here as an arrow. It points the steepest way up."
        ),
        do=_("Drag the ring well to the left of the star, and watch the arrow."),
        then=_("The arrow always points uphill. To lower J, go the opposite way."),
        marks="gradient star",
        controls="theta0 theta1",
        readouts="cost",
        start={"theta0": 0.5, "theta1": 3},
        done=lambda state, frame: state["theta0"] < -3,
        solution={"theta0": -4, "theta1": 2.5},
        claim=lambda before, after: _points_uphill(before) and _points_uphill(after),
    ),
    Step(
        say=_(
            "**Gradient descent** steps against the gradient, again and again: "
            r"$\theta := \theta - \alpha \nabla J$. The sign $:=$ means “becomes”. The **learning "
            r"rate** $\alpha$ (alpha), here 5, multiplies each slope to give the step."
        ),
        do=_("Press play, or slide to step 10 or beyond."),
        then=_("The ground levels out near the bottom, so the steps shorten by themselves."),
        panels="main fit",
        tab="main",
        marks="path curve",
        hides="gradient",
        controls="step",
        readouts="cost",
        formulas=(3, 4),
        titles={"main": None},
        start={"theta0": 2, "theta1": 4.5},
        done=lambda state, frame: state["step"] >= 10,
        solution={"step": 20},
        claim=lambda before, after: _steps_shorten(after) and after["cost"] < before["cost"],
    ),
    Step(
        say=_(
            r"$j$ says which $\theta$ we update: 0 or 1. For each tumour, multiply its "
            "error $h - y$ by $x_j$, where $x_0 = 1$ and $x_1$ is the rescaled radius. "
            r"The mean over all $m$ tumours is the slope for $\theta_j$."
        ),
        do=_("Switch to the linear model. Does the formula change?"),
        then=_("The rule is the same. h is now a line, and J is squared error."),
        panels="main fit",
        tab="fit",
        controls="model",
        formulas=(1,),
        start={"alpha": 0.5, "step": 60},
        done=lambda state, frame: state["model"] == "linear",
        solution={"model": "linear"},
        claim=lambda before, after: (
            before.formulas[0].latex == after.formulas[0].latex
            and np.allclose(after["theta"], after["best"], atol=0.01)
        ),
    ),
    Step(
        say=_(
            "Descent has **converged** if it settles at the bottom, and **diverged** if "
            "$J$ grows and grows. [The cost chart](costs) has a log scale: equal "
            r"distances multiply $J$ equally. A small $\alpha$ is slow, so why not a huge "
            "one?"
        ),
        do=_("Raise α until the path bounces from side to side."),
        then=_("Each step jumps over the bottom, so θ never settles. α can be too large."),
        panels="main costs",
        tab="main",
        controls="alpha",
        readouts="cost stop",
        formulas=(1,),
        start={"model": "logistic", "alpha": 5},
        done=lambda state, frame: frame["stop"] == "bouncing",
        solution={"alpha": 21},
        claim=lambda before, after: before["stop"] == "converged" and _turns_back(after),
    ),
]

WORDS: Words = {
    "name": _("Step by step"),
    "title": _("Gradient descent walks downhill, and α sets its stride"),
    "lead": _(
        "Each place on the map is one curve for the tumours. Press play, slide α, drag the ring."
    ),
    "tour": TOUR,
    "hook": _("How do you find the bottom of a valley in fog?"),
    "symbols": {
        "θ₀": "theta0 path",
        "θ₁": "theta1 path",
        "θ": "path",
        "α": "alpha",
        "J": "cost",
        "∇": "gradient",
        "h": "curve model",
    },
    "tabs": {"main": _("Contours"), "fit": _("The fit"), "costs": _("Cost J")},
    "terms": [
        Term(_("Contour: a line on a map that joins places of equal cost.")),
        Term(
            _("Gradient: the slopes of J along all the parameters. It points the steepest way up."),
            "∇",
        ),
        Term(_("Gradient descent: lowering J by repeated steps against the gradient.")),
        Term(_("Learning rate: α, the number that multiplies the gradient in each step."), "α"),
        Term(_("Convergence: the steps settle at a minimum, where the gradient is zero.")),
        Term(_("Divergence: the steps overshoot so far that J grows.")),
    ],
    "tries": [
        Try(_("α too large: log loss bounces"), {"alpha": 21, "step": 60}),
        Try(
            _("Least squares blows up"),
            {"model": "linear", "alpha": 1.25, "step": 12, "theta0": -2, "theta1": 2},
        ),
        Try(
            _("One parameter at a time"),
            {"update": "sequential", "alpha": 6, "theta0": 2, "theta1": -1},
        ),
    ],
    "explanation": [
        _(
            r"""The second formula on the whole board is the rule in **vectorised** form, with no
            loop. The matrix $X$ has a row $(1, x)$ for each example, $X^T$ is $X$ with rows and
            columns swapped, and one product does all the sums."""
        ),
        _(
            r"""Work out every slope first, and then move all the parameters **at once**. Moving
            $\theta_0$ before reading the slope of $\theta_1$ is another method, with another path.
            A run counts as converged once its gradient stays shorter than 0.0001. Here $x$ is the
            radius, shifted and shrunk; the next scene shows why."""
        ),
    ],
    "derivation": [
        _(
            r"One example has the score $z = \sum_j \theta_j x_j$, with $x_0 = 1$, and the loss "
            r"$\ell = -y \log h - (1 - y) \log(1 - h)$. In the chain rule, the sigmoid's slope "
            r"cancels."
        ),
        r"\frac{\partial \ell}{\partial \theta_j} = \frac{\partial \ell}{\partial h}"
        r" \frac{\partial h}{\partial z} \frac{\partial z}{\partial \theta_j}"
        r" = \frac{h - y}{h (1 - h)} \cdot h (1 - h) \cdot x_j = (h - y)\, x_j",
        _(
            r"Linear regression has $h = z$ and $\ell = \frac12 (h - y)^2$, which gives "
            r"$(h - y)\, x_j$ as well. Either way $J$ is the mean over the examples, and so is its "
            r"slope."
        ),
        r"\frac{\partial J}{\partial \theta_j} = \frac{1}{m} \sum_{i=1}^{m}"
        r" \bigl(h^{(i)} - y^{(i)}\bigr)\, x_j^{(i)}, \qquad \nabla J = \frac{1}{m} X^T (h - y)",
        _("Close up, $J$ is almost a plane, so a short step against the gradient must lower it."),
        r"J(\theta - \alpha \nabla J) \approx J(\theta) - \alpha\, \lVert \nabla J \rVert^2",
        _(
            r"How short? Along a direction in which $J$ has the second derivative $c$, the slope "
            r"at a distance $d$ from the bottom is $c\,d$. The distance shrinks only if "
            r"$\alpha c < 2$."
        ),
        r"d := d - \alpha\, c\, d = (1 - \alpha c)\, d",
        _(
            r"For least squares $c$ is the same everywhere, so past that limit $d$ grows by a "
            r"fixed factor at every step. For log loss $|h - y| < 1$, so no step can be longer "
            r"than $\alpha$ times the mean length of the rows of $X$. It can bounce, but not blow "
            r"up."
        ),
    ],
    "questions": [
        Question(
            id="one-over-m",
            prompt=_(
                "With α = 0.1, descent creeps. Now we add up the 569 tumours’ slopes, but "
                "forget the 1/m that divides by 569. What will happen?"
            ),
            before={"alpha": 0.1, "step": 0},
            after={"update": "sum", "step": 60},
            conceals="stop",
            answers=[
                Answer(
                    _("It bounces about"),
                    _(
                        "The steps become m = 569 times as long. Drop the 1/m, and α must shrink "
                        "by m."
                    ),
                    right=True,
                ),
                Answer(
                    _("Nothing: 1/m is only a constant"),
                    _(
                        "It does not move the minimum, but every step is 569 times as long, "
                        "as if α "
                        "were 57."
                    ),
                ),
                Answer(
                    _("It takes the same path, but faster"),
                    _("Slightly longer steps would. These are 569 times as long, and overshoot."),
                ),
            ],
            confirm=lambda before, after: (
                (before["stop"], after["stop"]) == ("out_of_steps", "bouncing")
            ),
        ),
        Question(
            id="replace-intercept",
            prompt=_(
                "A classmate writes θ₀ := −α × slope, with no θ₀ on the right. Where will that "
                "rule end?"
            ),
            before={"step": 0},
            after={"update": "replace", "step": 60},
            answers=[
                Answer(
                    _("At the wrong θ"),
                    _("At the star the slope is 0, so this rule would throw θ₀ back to 0."),
                    right=True,
                ),
                Answer(
                    _("At the star, as before"),
                    _("It cannot stay there: with a slope of 0, this rule sets θ₀ to 0."),
                ),
                Answer(
                    _("Nowhere: J blows up"),
                    _("It settles, which hides the slip. But θ₀ is held too near to 0."),
                ),
            ],
            confirm=lambda before, after: (
                (before["stop"], after["stop"]) == ("converged", "off_target")
                and abs(after["run"].path[-1] - after["run"].path[-2]).max() < 0.01
                and abs(after["theta"][0]) < abs(after["best"][0]) / 2
            ),
        ),
    ],
    "challenge": Challenge(
        prompt=_("Converge in under 30 steps, by changing only α."),
        start={"alpha": 0.3, "step": 60},
        free=["alpha"],
        met=lambda state, frame: frame["stop"] == "converged" and frame["run"].steps < 30,
        solution={"alpha": 12},
        hint=_("Raise α until the path bounces, and then come back a little."),
        praise=_("The quickest α overshoots at first. It is not far below one that never settles."),
    ),
}
