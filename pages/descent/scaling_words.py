"""What the scene `descent/scaling` says."""

from math import isclose

from board import Answer, Question, Term, Try, Verdict, Words, fixed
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


WORDS: Words = {
    "name": _("Scaling"),
    "title": _("Standardising turns a narrow valley into a rounder bowl"),
    "lead": _("Who passes, given hours of study? The same fit in two units, with α/10, α and 10α."),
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
            r"""Forty students studied for up to ten hours. In these raw units, a small change of
            $\theta_1$ moves the scores far more than the same change of $\theta_0$, and one can
            nearly undo the other. So $J$ is a long, narrow valley. Its **curvature**, the second
            derivative, is large across the valley and small along it."""
        ),
        _(
            r"""One $\alpha$ has to serve both directions. It must be small enough not to bounce
            between the walls, and then it creeps along the floor."""
        ),
        _(
            r"""To **standardise** a feature, subtract its mean $\mu$, which **centres** it, and
            divide by its standard deviation $\sigma$, a measure of its spread. The valley becomes
            nearly round, and downhill points nearly at the bottom. The best curve is the same one,
            written in other units. Keep $\mu$ and $\sigma$: every new example must be rescaled with
            the same two numbers."""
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
                "The second map’s hours are only divided by their spread. We will centre them too. "
                "What will descent find there?"
            ),
            before={"scaling": "divided", "step": 0},
            after={"scaling": "standardised", "step": 40},
            answers=[
                Answer(
                    _("The same lowest J, sooner"),
                    _(
                        "The same curves are on offer in any units. Only the way to the best "
                        "changes."
                    ),
                    right=True,
                ),
                Answer(
                    _("A lower J than it could before"),
                    _("θ₀ can undo any shift of x, so centring offers no curve that is new."),
                ),
                Answer(
                    _("The same lowest J, no sooner"),
                    _(
                        "Off centre, θ₀ and θ₁ can nearly undo each other. That made the valley "
                        "long."
                    ),
                ),
            ],
            confirm=lambda before, after: (
                isclose(before["lowest"], after["lowest"])
                and after["needs"]["standardised"][1] < before["needs"]["divided"][1] / 2
            ),
        )
    ],
}
