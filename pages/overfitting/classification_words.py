"""What the `classification` scene says."""

from board import Answer, Challenge, Question, Step, Term, Try, Verdict, Words
from core import Stop, _

from ..common.plane import NEEDS_BOTH
from ..common.training import Validation
from .diagnosis import diagnose

# A held-out loss within this factor of the lowest counts as the best.
NEAR_BEST = 1.05
# Guessing 0.5 everywhere scores 0.693.
POOR_LOSS, GUESSING = 0.55, 0.68


def has_best_lam(curve: Validation | None) -> bool:
    """Where no λ gives a useful fit, the lowest point of the curve means nothing."""
    return bool(curve and curve.training.min() <= POOR_LOSS and curve.best_loss <= GUESSING)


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


TOUR = [
    Step(
        say=_(
            "A boundary can underfit and overfit too. In this training set the triangles lie "
            "inside a ring of dots, but noise has put a few on the wrong side."
        ),
        do=_("Raise the degree until the boundary closes around the triangles."),
        then=_("A straight line underfits. From degree 2 on, the boundary can follow the ring."),
        marks="fit field",
        controls="degree",
        readouts="training",
        start={"degree": 1},
        done=lambda state, frame: state["degree"] >= 2,
        solution={"degree": 2},
        claim=lambda before, after: before["accuracy"] < 0.65 and after["accuracy"] > 0.85,
    ),
    Step(
        say=_(
            "Now we judge it on 1,000 held-out points. A few are drawn, hollow, around [the "
            "boundary](main). [The new chart](degrees) has both losses at every degree."
        ),
        do=_("Raise the degree to 8 or more, and watch the two losses part."),
        then=_("[The boundary](main) reaches out for stray points, and does worse on new ones."),
        panels="main degrees",
        marks="held by_degree",
        controls="degree",
        readouts="training held_out",
        start={"degree": 2},
        done=lambda state, frame: state["degree"] >= 8,
        solution={"degree": 12},
        claim=lambda before, after: (
            after["training"] < before["training"] and after["held_out"] > 2 * before["held_out"]
        ),
    ),
    Step(
        say=_(
            "Here are the three cases side by side. The stiff one misses the pattern, and the wild "
            "one learns the noise. The good one lets a few training points be wrong."
        ),
        do=_("Make [your boundary](main) like the middle one: lower the degree to 2 or 3."),
        then=_("More mistakes on the training points, and a far lower loss on new ones."),
        panels="main examples",
        controls="degree",
        readouts="accuracy held_out",
        start={"degree": 12},
        done=lambda state, frame: state["degree"] in (2, 3),
        solution={"degree": 2},
        claim=lambda before, after: (
            after["accuracy"] < before["accuracy"] and after["held_out"] < before["held_out"] / 2
        ),
    ),
    Step(
        say=_(
            "At degree 12 there are [90 weights](weights). To reach one stray point the score "
            "must swing sharply, and that takes large ones. Holding them down with a penalty is "
            "called **regularisation**."
        ),
        do=_("Raise λ until the largest weight is between 1 and 10."),
        then=_(
            "With small weights the boundary chases the noise less, and the held-out loss falls."
        ),
        panels="main weights",
        tab="main",
        controls="lambda",
        readouts="largest held_out",
        start={"degree": 12, "lambda": 1e-4, "weights": True},
        done=lambda state, frame: 1 <= frame["largest"] <= 10,
        solution={"lambda": 0.3},
        claim=lambda before, after: len(after["theta"]) == 91 and after["held_out"] < 0.7,
    ),
    Step(
        say=_(
            r"The cost $J$ is now a bargain between a low training loss and small weights, and "
            r"$\lambda$ says which counts more. The chart shows the two losses alone, without the "
            "penalty."
        ),
        do=_("Overdo it: raise λ to 100 or more."),
        then=_("Every h is now near 0.5, and both losses near a coin toss’s 0.69. It underfits."),
        panels="main losses",
        marks="by_lambda star",
        controls="lambda",
        readouts="training held_out",
        formulas=(1,),
        start={"lambda": 0.3},
        done=lambda state, frame: state["lambda"] >= 100,
        solution={"lambda": 300},
        claim=lambda before, after: (
            after.verdict.kind == "under"
            and all(abs(after[key] - 0.69) < 0.02 for key in ("training", "held_out"))
        ),
    ),
]

WORDS: Words = {
    "name": _("A wild boundary"),
    "title": _("A flexible model learns the noise; a penalty calms it"),
    "lead": _(
        "The fit sees only the filled training points. It is judged on 1,000 others, held out "
        "from it. Slide the degree and λ."
    ),
    "hook": _("How much should a boundary be allowed to bend?"),
    "tour": TOUR,
    "symbols": {"λ": "lambda", "θ": "fit largest", "J": "cost"},
    "tabs": {
        "main": _("Boundary"),
        "degrees": _("By degree"),
        "losses": _("By λ"),
        "examples": _("Three fits"),
        "weights": _("Weights"),
    },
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
            r"""The two loss charts cut through your fit in two directions: one holds $\lambda$
            fixed, and the other the degree. Where no $\lambda$ gives a useful fit, as with a
            straight line through the circles, none gets a star. The three small fits are always to
            the first draw of the circles, at $\lambda = 0.0001$."""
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
            id="degree-under-penalty",
            prompt=_(
                "λ stays at 0.3, and the degree will rise from 2 to 12. What will the held-out "
                "loss do?"
            ),
            before={"lambda": 0.3, "degree": 2},
            after={"degree": 12},
            conceals="by_degree",
            answers=[
                Answer(
                    _("Stay about the same"),
                    _("The penalty keeps the new weights small, so they hardly bend the boundary."),
                    right=True,
                ),
                Answer(
                    _("More than double"),
                    _("It did with almost no penalty. Now wild bends cost too much."),
                ),
                Answer(
                    _("Fall by half"),
                    _("Degree 2 already follows the ring. What is left is noise."),
                ),
            ],
            confirm=lambda before, after: abs(after["held_out"] / before["held_out"] - 1) < 0.05,
        ),
        Question(
            id="training-loss",
            prompt=_(
                "λ will rise from 0.0001 to 0.3. What will the loss on the training points do?"
            ),
            after={"lambda": 0.3},
            conceals="by_lambda star",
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
        ),
    ],
    "challenge": Challenge(
        prompt=_("Find the best λ for a boundary of degree 12 on the moons."),
        start={"degree": 12, "data": "moons", "lambda": 1e-6},
        free=["lambda"],
        met=lambda state, frame: frame.verdict.kind in ("best", "level"),
        solution={"lambda": 0.1},
        conceals="by_lambda star",
        hint=_("Watch the held-out loss, not the accuracy on the training points."),
        praise=_("The training loss got worse and the model got better. That is regularisation."),
    ),
}
