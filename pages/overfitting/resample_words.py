"""What the `resample` scene says."""

from board import Answer, Question, Term, Try, Verdict, Words, fixed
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


WORDS: Words = {
    "name": _("Bias and variance"),
    "title": _("Stiff models are wrong alike; flexible ones each in their own way"),
    "lead": _("One model is fitted to twenty training sets; the dots are one of them. Slide m."),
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
            """Your training set is one of many that you might have collected. Here we collect
            twenty, and fit the same model to each. The shading is the average of their twenty
            probabilities. The dashed wave is where the true probability is 0.5."""
        ),
        _(
            r"""We measure the error as the mean of $(h - y)^2$, because that splits exactly into
            three parts. **Bias** is how far the average fit lies from the truth: a straight line
            cannot be a wave, whichever points it sees. **Variance** is how much the fits differ
            from each other. **Noise** is the chance in the labels themselves, which even the true
            probabilities cannot predict."""
        ),
        _(
            r"""Underfitting is high bias, and overfitting is high variance. A **learning curve**,
            the error against $m$, tells them apart. A wide gap between training points and new
            ones means variance, and more data will help. Curves that meet well above the noise
            mean bias, and call for a more flexible model or a smaller $\lambda$."""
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
