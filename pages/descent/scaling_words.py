"""What the scene `descent/scaling` says."""

from math import inf, isclose

from board import Answer, Frame, Question, Step, Term, Try, Verdict, Words, fixed
from core import _


def verdict(step: int, alpha: float, gaps: list[float], limits: tuple[float, float]) -> Verdict:
    """The gaps and the limits on α are for the raw hours, and then for the rescaled ones."""
    text = _(
        "At step {step} with α = {alpha}, J is {raw} above its lowest on the raw hours, and "
        "{scaled} on the rescaled ones. To settle, α must be below about {raw_limit} on the "
        "first, and {limit} on the second.",
        step=step,
        alpha=alpha,
        raw=fixed(gaps[0], 3),
        scaled=fixed(gaps[1], 3),
        raw_limit=limits[0],
        limit=limits[1],
    )
    return Verdict("gaps and limits", text)


def _fewest_steps(frame: Frame, side: str) -> float:
    """Among the three rates. The table may still be being counted."""
    needs = frame["needs"][side] if frame["needs"] else []
    return min((need for need in needs if isinstance(need, int)), default=inf)


TOUR = [
    Step(
        say=_(
            "New data: who passes an exam, after $x$ hours of study? With $x$ up to 10, "
            r"$\theta_1$ moves the scores far more than $\theta_0$ does. So $J$ is a narrow "
            "valley, and 40 steps do not reach the star."
        ),
        do=_("Try to hurry descent along: raise α above 0.4."),
        then=_("Now it bounces from wall to wall, and will never settle on the star."),
        marks="field path alone",
        controls="alpha",
        start={"alpha": 0.1},
        done=lambda state, frame: state["alpha"] > 0.4,
        solution={"alpha": 0.5},
        claim=lambda before, after: after["needs"]["raw"][1] == "bounces",
    ),
    Step(
        say=_(
            r"Change the units: subtract the hours’ mean $\mu$, and divide by their **standard "
            r"deviation** $\sigma$, which measures their spread. This is **standardising**. It "
            "makes the valley nearly round."
        ),
        do=_("Press play, or slide to step 30 or beyond."),
        then=_("Both maps use α = 0.3. On the round one, the path heads straight for the star."),
        panels="main scaled",
        controls="step",
        formulas=(1,),
        start={"alpha": 0.3, "step": 0},
        done=lambda state, frame: state["step"] >= 30,
        solution={"step": 40},
        claim=lambda before, after: after["gaps"][1] < after["gaps"][0] / 3,
    ),
    Step(
        say=_(
            "The sharper a valley’s walls curve, the sooner a step overshoots. On [the "
            r"raw hours](main), $\alpha$ must stay below about 0.4. [The round "
            "map](scaled) curves gently, and the formula gives its far larger limit."
        ),
        do=_("Raise α until the path on the round map ends on the star."),
        then=_("Here this α arrives. On the raw hours, it would only bounce."),
        panels="main scaled",
        tab="scaled",
        controls="alpha",
        formulas=(2,),
        start={"step": 40},
        done=lambda state, frame: frame["gaps"][1] < 0.0005,
        solution={"alpha": 1.5},
        claim=lambda before, after: (
            _fewest_steps(after, "standardised") < inf
            and round(after["limits"][0], 1) == 0.4
            and after["needs"]["raw"][1] == "bounces"
        ),
    ),
    Step(
        say=_(
            "In practice you try several rates, about ten times apart. [The table](needs) "
            "counts the steps to converge in both units, with α/10, α and 10α."
        ),
        do=_("Change α until some run converges in under 30 steps."),
        then=_("Only a standardised run can do that. The raw hours need hundreds at best."),
        panels="needs scaled",
        marks="others",
        hides="alone",
        controls="alpha",
        readouts="lowest",
        start={"alpha": 0.05},
        done=lambda state, frame: _fewest_steps(frame, "standardised") < 30,
        solution={"alpha": 0.3},
        claim=lambda before, after: _fewest_steps(after, "raw") > 300,
    ),
]

WORDS: Words = {
    "name": _("Scaling"),
    "title": _("Standardising turns a narrow valley into a rounder bowl"),
    "lead": _("Who passes, given hours of study? The same fit in two units, with α/10, α and 10α."),
    "tour": TOUR,
    "hook": _("Why do a feature’s units slow descent down?"),
    "symbols": {"α": "alpha path", "μ": "scaling", "σ": "scaling", "J": "lowest"},
    "tabs": {"main": _("Raw hours"), "scaled": _("Rescaled"), "needs": _("Steps")},
    "terms": [
        Term(
            _("Standardising: subtracting a feature’s mean and dividing by its standard deviation.")
        ),
        Term(_("Standard deviation: σ, the root of the mean squared distance from the mean."), "σ"),
    ],
    "tries": [
        Try(_("Only subtract the mean"), {"scaling": "centred"}),
        Try(_("Only divide by the spread"), {"scaling": "divided"}),
        Try(_("Even a bowl has a limit"), {"alpha": 2}),
    ],
    "explanation": [
        _(
            r"""Subtracting the mean, which **centres** a feature, and dividing by its spread each
            do part of the work: the whole board lets you try them apart. Keep $\mu$ and $\sigma$,
            since every new example must be rescaled with the same two numbers."""
        ),
    ],
    "derivation": [
        _(
            r"Rescaling loses no curve. With $x' = (x - \mu) / \sigma$, every score can be written "
            r"in either unit, so the lowest cost is the same."
        ),
        r"\theta_0 + \theta_1 x = (\theta_0 + \theta_1 \mu) + (\theta_1 \sigma)\, x'",
        _(
            r"The second derivatives of $J$ form a matrix, the **Hessian** $H$. If $h (1 - h)$ is "
            r"about the same number $w$ for all the examples, $H$ depends only on $\mu$ and "
            r"$\sigma$."
        ),
        r"H = \frac{1}{m} \sum h (1 - h) \begin{pmatrix} 1 & x \\ x & x^2 \end{pmatrix}"
        r" \approx w \begin{pmatrix} 1 & \mu \\ \mu & \mu^2 + \sigma^2 \end{pmatrix}",
        _(
            r"The curvatures across and along the valley, $c_{\max}$ and $c_{\min}$, are called "
            r"its **eigenvalues**. Near the bottom, a step multiplies the distance in each "
            r"direction by $1 - \alpha c$. The walls limit $\alpha$, and so limit the progress "
            r"along the floor."
        ),
        r"\alpha < \frac{2}{c_{\max}} \quad\Rightarrow\quad"
        r" 1 - \alpha\, c_{\min} > 1 - 2\, \frac{c_{\min}}{c_{\max}}",
        _(
            r"So the steps needed grow in proportion to $c_{\max} / c_{\min}$. With $\mu = 0$ and "
            r"$\sigma = 1$, $H$ is about $w$ times the **identity matrix** $I$, which has 1s on "
            r"its diagonal and 0s elsewhere. Then that ratio is near 1."
        ),
    ],
    "questions": [
        Question(
            id="same-minimum",
            prompt=_(
                "This time the hours are only divided by their spread. Next we subtract their "
                "mean too. What will descent find?"
            ),
            before={"scaling": "divided", "step": 0},
            after={"scaling": "standardised", "step": 40},
            answers=[
                Answer(
                    _("The same lowest J, sooner"),
                    _("Any units offer the same curves. Subtracting the mean rounds the valley."),
                    right=True,
                ),
                Answer(
                    _("A lower J than it could before"),
                    _("θ₀ can undo any shift of x. Subtracting the mean only rounds the valley."),
                ),
                Answer(
                    _("The same lowest J, no sooner"),
                    _("With every x above 0, the valley was long. Subtracting the mean rounds it."),
                ),
            ],
            confirm=lambda before, after: (
                isclose(before["lowest"], after["lowest"])
                and after["needs"]["standardised"][1] < before["needs"]["divided"][1] / 2
            ),
        )
    ],
}
