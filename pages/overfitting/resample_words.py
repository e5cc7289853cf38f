"""What the `resample` scene says."""

from board import Answer, Question, Step, Term, Try, Verdict, Words, fixed
from core import _

# Bias² and variance are small while together they stay below this share of the noise.
SMALL = 0.3


def verdict(bias: float, variance: float, noise: float, places: int, can_grow: bool) -> Verdict:
    """`can_grow` says that the slider has room for at least twice the examples."""
    if bias + variance < SMALL * noise:
        text = _(
            "The twenty fits are close to each other and to the truth. Most of the error is now "
            "noise, which no model can remove."
        )
        return Verdict("good", text, "good")
    shown_bias, shown_variance = fixed(bias, places), fixed(variance, places)
    if fixed(bias, 3) == fixed(variance, 3):
        text = _(
            "Bias² ({bias}) and variance ({variance}) add about equally to the error.",
            bias=shown_bias,
            variance=shown_variance,
        )
        return Verdict("even", text, "bad")
    if bias > variance:
        text = _(
            "Bias² ({bias}) outweighs variance ({variance}): the fits miss the truth in the same "
            "way, so even their average is wrong.",
            bias=shown_bias,
            variance=shown_variance,
        )
        return Verdict("bias", text, "bad")
    if can_grow:
        text = _(
            "Variance ({variance}) outweighs bias² ({bias}): each fit follows the luck of its own "
            "training set. Raise m, and more examples will bring them closer.",
            bias=shown_bias,
            variance=shown_variance,
        )
        return Verdict("variance", text, "bad")
    text = _(
        "Variance ({variance}) outweighs bias² ({bias}): even with this many examples, each fit "
        "follows the luck of its own training set.",
        bias=shown_bias,
        variance=shown_variance,
    )
    return Verdict("still variance", text, "bad")


TOUR = [
    Step(
        say=_(
            "These points are generated, so we know the true boundary: the dashed wave. The solid "
            "one is fitted to 30 examples. But you might just as well have collected 30 others."
        ),
        do=_("Change the random draw a few times."),
        then=_("The same source and the same model, and yet another boundary."),
        marks="first",
        controls="seed",
        titles={"main": _("The fitted boundary")},
        done=lambda state, frame: state["seed"] != 1,
        solution={"seed": 2},
        claim=lambda before, after: (
            abs(after["fits"].thetas[0] - before["fits"].thetas[0]).max() > 1
        ),
    ),
    Step(
        say=_(
            "Here are the fits to twenty training sets at once. How much they differ from each "
            "other is the **variance**. A model that overfits has a high variance."
        ),
        do=_("Give each fit more examples: raise m to 150 or more."),
        then=_("Luck evens out in a large training set, so the fits come to agree."),
        marks="twenty field",
        hides="first",
        controls="m",
        readouts="variance",
        titles={"main": None},
        done=lambda state, frame: state["m"] >= 150,
        solution={"m": 200},
        claim=lambda before, after: after["variance"] < before["variance"] / 2,
    ),
    Step(
        say=_(
            "Back at 30 examples, the fits scatter, but around the wave. How far their average "
            "lies from the truth is the **bias**. A model that underfits has a high bias."
        ),
        do=_("Lower the degree to 1 or 2."),
        then=_("Too stiff to follow the wave, the fits all miss it in the same way."),
        controls="degree",
        readouts="bias variance",
        start={"m": 30, "seed": 1},
        done=lambda state, frame: state["degree"] <= 2,
        solution={"degree": 1},
        claim=lambda before, after: after["bias"] > 3 * before["bias"],
    ),
    Step(
        say=_(
            "On new points, the mean squared error splits exactly into [three parts](parts): bias "
            "squared, variance and noise. No model can remove the noise. The degree is 5 again."
        ),
        do=_("Raise λ until the bias² bar is longer than the variance bar."),
        then=_("A penalty trades variance for bias. The noise stays as it was."),
        panels="main parts",
        controls="lambda",
        readouts="error",
        formulas=(1,),
        start={"degree": 5},
        done=lambda state, frame: frame["bias"] > frame["variance"],
        solution={"lambda": 1},
        claim=lambda before, after: (
            after["variance"] < before["variance"] and after["bias"] > before["bias"]
        ),
    ),
    Step(
        say=_(
            "With real data the truth is unknown, but you can draw a **learning curve**: the error "
            "against $m$. A wide gap between training points and new ones is the sign of variance."
        ),
        do=_("Raise m until the variance is below 0.015, and watch the gap."),
        then=_("The two errors close in on the noise. For this model, more data was the cure."),
        panels="main curve",
        marks="by_m",
        controls="m",
        readouts="bias variance",
        start={"lambda": 0.01},
        done=lambda state, frame: frame["variance"] < 0.015,
        solution={"m": 320},
        claim=lambda before, after: (
            before["fits"].training < after["fits"].training < after["fits"].noise
            and after["fits"].noise < after["error"] < 0.75 * before["error"]
        ),
    ),
]

WORDS: Words = {
    "name": _("Bias and variance"),
    "title": _("Stiff models are wrong alike; flexible ones each in their own way"),
    "lead": _("One model is fitted to twenty training sets; the dots are one of them. Slide m."),
    "hook": _("What if you had collected other examples?"),
    "tour": TOUR,
    "symbols": {"m": "m", "λ": "lambda", "h": "twenty"},
    "tabs": {"main": _("Boundaries"), "curve": _("Learning curve"), "parts": _("Three parts")},
    "terms": [
        Term(_("Bias: how far the average fit, over many training sets, lies from the truth.")),
        Term(_("Variance: how much the fit changes from one training set to another.")),
        Term(_("Learning curve: the loss against the number of training examples.")),
    ],
    "tries": [
        Try(_("High bias: straight lines"), {"degree": 1, "m": 160}),
        Try(_("High variance: 12 examples"), {"degree": 8, "m": 12, "lambda": 1e-4}),
        Try(_("Enough data"), {"m": 320}),
    ],
    "explanation": [
        _(
            r"""The shading is the average of the twenty fits' probabilities, and the dashed wave is
            where the true probability is 0.5. Learning curves that meet well above the noise mean
            bias, and call for a more flexible model or a smaller $\lambda$."""
        ),
    ],
    "derivation": [
        _(
            r"Fix a new point. Its label $y$ is 1 with the true probability $p$. The prediction "
            r"$h$ depends on the training set, and averages $\bar h$. Go from $h$ to $y$ in three "
            r"hops."
        ),
        r"h - y = (h - \bar h) + (\bar h - p) + (p - y)",
        _(
            "Square this, and take the average $E$ over training sets and labels. The middle hop "
            "is a constant. The other two average 0 and are independent, since no fit saw the new "
            "label. So all the cross terms vanish."
        ),
        r"E\bigl[(h - y)^2\bigr] = (\bar h - p)^2 + E\bigl[(h - \bar h)^2\bigr]"
        r" + E\bigl[(p - y)^2\bigr]",
        _("These are bias², variance and noise. The last depends on no model."),
        r"E\bigl[(p - y)^2\bigr] = p\,(1 - p)^2 + (1 - p)\,p^2 = p\,(1 - p)",
        _(
            "The charts average each part over the square. Twenty fits stand in for all possible "
            "ones, so about a twentieth of the variance is counted as bias²."
        ),
    ],
    "questions": [
        Question(
            id="more-data",
            prompt=_(
                "Twenty straight lines will get 320 examples each, in place of 20. What will "
                "shrink?"
            ),
            before={"degree": 1, "m": 20},
            after={"m": 320},
            conceals="by_m",
            answers=[
                Answer(
                    _("The variance, but not the bias"),
                    _("The lines come to agree, but no amount of data bends a line into a wave."),
                    right=True,
                ),
                Answer(
                    _("The bias, but not the variance"),
                    _("Bias comes from the model's shape. It is the luck of the draw that fades."),
                ),
                Answer(
                    _("Both, until only noise is left"),
                    _("That takes a model that can follow the wave. Try it at degree 5."),
                ),
            ],
            confirm=lambda before, after: (
                after["fits"].variance < before["fits"].variance / 5
                and after["fits"].bias > 0.9 * before["fits"].bias
            ),
        )
    ],
}
