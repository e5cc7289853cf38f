"""What the `regression` scene says."""

from dataclasses import replace

from board import Answer, Challenge, Question, Step, Term, Try, Verdict, Words, number
from core import _

from ..common.training import Validation
from .diagnosis import diagnose

# A held-out loss within this factor of the lowest counts as the best.
NEAR_BEST = 1.1
# Twelve houses mislead: up to a factor of 3.2, some draws prefer a λ that is worse on new ones.
BEYOND_LUCK = 3.5
BEST_LAM = 0.3


def verdict(
    lam: float, training: float, held_out: float, curve: Validation, test: float | None
) -> Verdict:
    """`test` is None until the test set is opened, so it has no say in the advice."""
    if test is not None:
        return _test_verdict(held_out, test)
    found = diagnose(lam, training, held_out, curve, near=NEAR_BEST, clear=BEYOND_LUCK)
    if found.kind != "best":
        return found
    text = _(
        "About the best λ for this degree, by the held-out houses: their loss is {held_out}. "
        "Once you have settled on the degree too, open the test set.",
        held_out=held_out,
    )
    return replace(found, text=text)


def _test_verdict(held_out: float, test: float) -> Verdict:
    if number(test) == number(held_out):
        text = _(
            "On 1,000 untouched houses the loss is {test}, just as on the held-out ones. Report "
            "the test loss, and tune no more.",
            test=test,
        )
        return Verdict("matched", text)
    if test > held_out:
        text = _(
            "On 1,000 untouched houses the loss is {test}: the held-out {held_out} was too "
            "hopeful. Report the test loss, and tune no more.",
            test=test,
            held_out=held_out,
        )
        return Verdict("hopeful", text)
    text = _(
        "On 1,000 untouched houses the loss is {test}: this time the held-out {held_out} was too "
        "gloomy. Report the test loss, and tune no more.",
        test=test,
        held_out=held_out,
    )
    return Verdict("gloomy", text)


TOUR = [
    Step(
        say=_(
            "For a moment we predict a number, a price, so the loss is squared error. The curve "
            "is fitted to these 15 houses, its **training set**. Degree 1 is a line, and degree 3 "
            "uses $x$, $x^2$ and $x^3$."
        ),
        do=_("Raise the degree until the training loss is below 0.01."),
        then=_("The curve now visits almost every house. But would you trust it between them?"),
        marks="fit",
        controls="degree",
        readouts="training",
        start={"degree": 1, "lambda": 0},
        done=lambda state, frame: frame["training"] < 0.01,
        solution={"degree": 12},
        claim=lambda before, after: after["training"] < before["training"] / 10,
    ),
    Step(
        say=_(
            "The diamonds are 12 houses that the fit never saw: a **held-out set**. Every price "
            "has some pure chance in it, called **noise**. A high degree learns that noise, and "
            "misses some new houses badly: that is **overfitting**."
        ),
        do=_("Lower the degree until the held-out loss is below 0.045."),
        then=_("This curve fits the training houses worse, and predicts new ones far better."),
        marks="held",
        controls="degree",
        readouts="training held_out",
        start={"degree": 12},
        done=lambda state, frame: frame["held_out"] < 0.045,
        solution={"degree": 3},
        claim=lambda before, after: (
            after["training"] > before["training"] and after["held_out"] < before["held_out"] / 5
        ),
    ),
    Step(
        say=_(
            "Here are both losses at every degree. The training loss only falls, but the held-out "
            "loss is high at both ends. At the low end [the price curve](main) is too stiff: "
            "that is **underfitting**."
        ),
        do=_("Slide the degree all the way to the left."),
        then=_("A straight line misses the bend, so both losses go up."),
        panels="main degrees",
        marks="by_degree",
        controls="degree",
        readouts="training held_out",
        start={"degree": 3},
        done=lambda state, frame: state["degree"] == 1,
        solution={"degree": 1},
        claim=lambda before, after: all(after[k] > before[k] for k in ("training", "held_out")),
    ),
    Step(
        say=_(
            "Wild swings need huge weights. So we add a **penalty** to the cost: the squares of "
            r"all $n$ weights. The number $\lambda$ (lambda) sets its strength."
        ),
        do=_("Raise λ until the held-out loss is below 0.06."),
        then=_("Large weights now cost too much. The degree is still 12, but the curve is calm."),
        controls="lambda",
        readouts="largest held_out",
        formulas=(1,),
        start={"degree": 12, "lambda": 0},
        done=lambda state, frame: frame["held_out"] < 0.06,
        solution={"lambda": 0.1},
        claim=lambda before, after: after["largest"] < before["largest"] / 100,
    ),
    Step(
        say=_(
            r"Too large a $\lambda$ flattens [the price curve](main), and it underfits. So we try "
            "many, and let the held-out houses choose. Another 1,000 houses, the **test set**, "
            "stay unseen until every choice is made."
        ),
        do=_("Bring λ near the star, where the held-out loss is lowest."),
        then=_("The training set chose θ, and the held-out set chose λ. Now for the test."),
        panels="main losses",
        marks="by_lambda star",
        controls="lambda",
        readouts="held_out test",
        start={"lambda": 100},
        done=lambda state, frame: BEST_LAM / 10 <= state["lambda"] <= BEST_LAM * 3,
        solution={"lambda": BEST_LAM},
        claim=lambda before, after: (
            before.verdict.kind == "under" and after["held_out"] < 1.3 * after["curve"].best_loss
        ),
    ),
]

WORDS: Words = {
    "name": _("A wild curve"),
    "title": _("Choose λ on held-out data, and judge it on a test set"),
    "lead": _("A curve is fitted to 15 generated house prices. Tune it, then open the test set."),
    "hook": _("Is the curve that fits best the one to trust?"),
    "tour": TOUR,
    "symbols": {"λ": "lambda", "h": "fit", "θ": "fit largest"},
    "tabs": {
        "main": _("Your fit"),
        "degrees": _("By degree"),
        "losses": _("By λ"),
        "stiff": _("Too stiff"),
        "right": _("About right"),
        "wild": _("Wild"),
    },
    "terms": [
        Term(
            _(
                "Penalty: a term added to the cost that grows with the weights. λ sets its "
                "strength."
            ),
            "λ",
        ),
        Term(
            _("Overfitting: learning the training examples’ noise, and so doing worse on new ones.")
        ),
        Term(_("Underfitting: being too stiff to follow the real pattern.")),
        Term(_("Training set: the examples that the model is fitted to.")),
        Term(_("Noise: the chance in the data, which no model can predict.")),
        Term(_("Held-out set: examples kept out of the fit, to judge it and to choose λ.")),
        Term(_("Test set: examples used for no choice at all, and looked at once, at the end.")),
    ],
    "tries": [
        Try(_("Degree 12, tamed by λ"), {"lambda": BEST_LAM}),
        Try(_("Then open the test set"), {"lambda": BEST_LAM, "test": True}),
        Try(_("Too much penalty"), {"lambda": 100}),
    ],
    "explanation": [
        _(
            r"""The model is $h_\theta(x) = \theta_0 + \theta_1 x + \theta_2 x^2 + \dots$, where $x$
            is the size measured from the middle of the chart. The loss is
            $\frac{1}{2m} \sum_{i=1}^{m} (h_\theta(x^{(i)}) - y^{(i)})^2$. The three small charts
            use no penalty."""
        ),
        _(
            r"""Choosing $\lambda$ is fitting too: part of the winner's success is luck with those
            12 houses. That is why the loss to report comes from the test set. The held-out set is
            also called a validation set."""
        ),
    ],
    "derivation": [
        _(
            r"Fix the training houses. Let $R(\lambda)$ be the true loss of the fit at $\lambda$, "
            r"over all possible houses, and $V(\lambda)$ its loss on a random held-out set. For a "
            r"$\lambda$ chosen beforehand, $V$ is right on average. $E$ means that average."
        ),
        r"E\bigl[V(\lambda)\bigr] = R(\lambda)",
        _(
            r"We choose afterwards: $\hat\lambda$ has the lowest $V$. So it scores at least as "
            r"well there as $\lambda^*$, which has the lowest $R$."
        ),
        r"V(\hat\lambda) \le V(\lambda^*)",
        _(r"Average both sides, and recall that no $\lambda$ has a lower $R$ than $\lambda^*$."),
        r"E\bigl[V(\hat\lambda)\bigr] \le R(\lambda^*) \le E\bigl[R(\hat\lambda)\bigr]",
        _(
            "The winner's held-out loss is too low on average, though not in every draw. The test "
            "set took no part in the choice, so the first equation still holds for it."
        ),
    ],
    "questions": [
        Question(
            id="test-set",
            prompt=_(
                "This λ was picked for its low loss on 12 held-out houses. What should you expect "
                "of its loss on 1,000 new ones?"
            ),
            before={"lambda": BEST_LAM},
            after={"test": True},
            answers=[
                Answer(
                    _("Higher, on average"),
                    _("The winner of many tries was partly lucky, and luck does not carry over."),
                    right=True,
                ),
                Answer(
                    _("The same, on average"),
                    _("That holds for a λ fixed beforehand. This one was picked for scoring low."),
                ),
                Answer(
                    _("Lower, with so many houses"),
                    _("More test houses measure the loss more exactly. They do not train the fit."),
                ),
            ],
            confirm=lambda before, after: (
                before.verdict.kind == "best" and after["test"] > 1.05 * before["held_out"]
            ),
        )
    ],
    "challenge": Challenge(
        prompt=_("With no penalty, find a degree whose held-out loss is below 0.05."),
        start={"lambda": 0},
        free=["degree"],
        met=lambda state, frame: frame["held_out"] < 0.05,
        solution={"degree": 3},
        conceals="notes",
        hint=_("The curve needs to bend, but it need not visit every house."),
        praise=_("Fewer powers calmed the curve, much as a penalty does."),
    ),
}
