"""What the `classification` scene says."""

from board import Answer, Challenge, Question, Term, Try, Verdict, Words
from core import Stop, _

from ..common.plane import NEEDS_BOTH
from ..common.training import Validation
from .diagnosis import diagnose

# A held-out loss within this factor of the lowest counts as the best.
NEAR_BEST = 1.05
# Guessing 0.5 everywhere scores 0.693.
POOR_LOSS, GUESSING = 0.55, 0.68


def verdict(
    classes: int, stop: Stop, lam: float, training: float, held_out: float, curve: Validation | None
) -> Verdict:
    if classes < 2:
        return Verdict("one class", NEEDS_BOTH, "bad")
    if stop is Stop.NO_MINIMUM:
        text = _(
            "With no penalty, some or all of the training points can be split off perfectly, so "
            "the weights grow without end. Where the fit was stopped, the held-out loss is "
            "{held_out}.",
            held_out=held_out,
        )
        return Verdict("endless", text, "bad")
    if curve is None:
        text = _(
            "The loss is {training} on the training points and {held_out} on the held-out ones.",
            training=training,
            held_out=held_out,
        )
        return Verdict("waiting", text)
    if curve.training.min() > POOR_LOSS:
        text = _(
            "Underfitting: this degree cannot follow these points. Even with almost no penalty, "
            "the training loss is {training}; a coin toss costs 0.693.",
            training=float(curve.training.min()),
        )
        return Verdict("stiff", text, "bad")
    if curve.best_loss > GUESSING:
        text = _(
            "These training points teach next to nothing about the held-out ones. Of the λ tried, "
            "the best gives a held-out loss of {best}; a coin toss costs 0.693.",
            best=curve.best_loss,
        )
        return Verdict("unlike", text, "bad")
    # A thousand held-out points leave little to luck.
    return diagnose(lam, training, held_out, curve, near=NEAR_BEST, clear=NEAR_BEST)


WORDS: Words = {
    "name": _("A wild boundary"),
    "title": _("A flexible model learns the noise; a penalty calms it"),
    "lead": _(
        "The fit sees only the filled training points. It is judged on 1,000 others, held out "
        "from it. Slide λ."
    ),
    "terms": [
        Term(
            _("Regularisation: adding a penalty on the weights to the cost. λ sets its strength.")
        ),
    ],
    "tries": [
        Try(_("Memorise: degree 12, no penalty"), {"degree": 12, "lambda": 0}),
        Try(_("Degree 12, tamed by λ"), {"degree": 12, "lambda": 0.3}),
        Try(_("Too much penalty"), {"lambda": 100}),
    ],
    "explanation": [
        _(
            """The points that a model is fitted to are its **training set**, and the chance in them
            is **noise**. Give the model every product of $x_1$ and $x_2$ up to some **degree**, and
            its boundary can bend almost anywhere. It uses that freedom to reach single points that
            noise put on the wrong side. This is **overfitting**: past a certain point, fitting the
            training points better means doing worse on new ones."""
        ),
        _(
            """The training loss cannot reveal this, so we keep **held-out** points that the fit
            never sees, and judge it on those. They are also called a validation set. The chart
            draws 60 of them, hollow."""
        ),
        _(
            r"""To be sure of one stray point, the score must swing far within a short distance,
            and that takes large weights. **Regularisation** adds a **penalty** on their squares to
            the cost, and $\lambda$ sets its strength. With too little the model follows the noise;
            with too much it cannot follow the pattern, which is **underfitting**. The held-out
            loss is usually lowest in between. Both curves show the loss alone, without the
            penalty."""
        ),
    ],
    "derivation": [
        _(
            r"The cost is the mean log loss $\bar\ell$, plus a penalty on the $n$ weights. It "
            r"leaves out the intercept $\theta_0$."
        ),
        r"J(\theta) = \bar\ell(\theta) + \lambda P(\theta), \qquad"
        r" P(\theta) = \frac{1}{2m} \sum_{j=1}^{n} \theta_j^2",
        _(
            r"Take two strengths $\lambda_a < \lambda_b$, with best fits $a$ and $b$. Each fit is "
            r"at least as good as the other on its own cost."
        ),
        r"\bar\ell(a) + \lambda_a P(a) \le \bar\ell(b) + \lambda_a P(b)",
        r"\bar\ell(b) + \lambda_b P(b) \le \bar\ell(a) + \lambda_b P(a)",
        _("Add the two, and then put the result back into the first."),
        r"P(b) \le P(a) \quad\Rightarrow\quad"
        r" \bar\ell(b) - \bar\ell(a) \ge \lambda_a \bigl(P(a) - P(b)\bigr) \ge 0",
        _(
            r"So a larger $\lambda$ never makes the weights larger as a whole, and never lowers "
            r"the training loss. Only new data can show its benefit."
        ),
    ],
    "questions": [
        Question(
            id="training-loss",
            prompt=_(
                "λ will rise from 0.0001 to 0.3. What will the loss on the training points do?"
            ),
            before={"curves": False},
            after={"lambda": 0.3, "curves": True},
            answers=[
                Answer(
                    _("Rise"),
                    _("The penalty pulls θ away from the best fit to them. Only new points gain."),
                    right=True,
                ),
                Answer(
                    _("Fall"),
                    _("It is the held-out loss that falls. A penalty cannot lower this one."),
                ),
                Answer(
                    _("Stay the same"),
                    _("The penalty moves θ, and θ was already about the best for these points."),
                ),
            ],
            confirm=lambda before, after: (
                after["training"] > before["training"] and after["held_out"] < before["held_out"]
            ),
        )
    ],
    "challenge": Challenge(
        prompt=_("Find the best λ for a boundary of degree 12 on the moons."),
        start={"degree": 12, "data": "moons", "lambda": 1e-6},
        free=["lambda"],
        met=lambda state, frame: frame.verdict.kind in ("best", "level"),
        solution={"lambda": 0.1},
        hint=_("Watch the held-out loss, not the accuracy on the training points."),
        praise=_("The training loss got worse and the model got better. That is regularisation."),
    ),
}
