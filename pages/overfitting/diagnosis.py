"""Overfitting or underfitting? Judged from the training and held-out losses alone."""

import numpy as np

from board import Verdict, number
from core import _

from ..common.training import Validation

# Two digits each, so that a λ which a sentence names can be typed, and gives the loss promised.
LAMS = np.array([float(f"{lam:.2g}") for lam in np.logspace(-6, 4, 41)])
# A λ within this factor of the best one is about the same.
SAME_LAM = 4
# A penalty is plainly too strong once it takes the training loss this far towards a flat model's.
CRUSHED = 0.3


def diagnose(
    lam: float, training: float, held_out: float, curve: Validation, *, near: float, clear: float
) -> Verdict:
    """Both margins are multiples of the curve's lowest held-out loss.

    near:  up to here, the loss is as good as the lowest
    clear: up to here, the gap may be luck, so it is no ground for advice
    """
    best_lam, best = number(curve.best_lam, 2), curve.best_loss
    if held_out <= near * best and 1 / SAME_LAM <= lam / curve.best_lam <= SAME_LAM:
        text = _(
            "About the best λ for this degree: the loss is {training} on the training examples "
            "and {held_out} on the held-out ones.",
            training=training,
            held_out=held_out,
        )
        return Verdict("best", text, "good")
    if held_out <= near * best:
        text = _(
            "The held-out loss is {held_out} here and {best} at λ = {lam}, so it shows little or "
            "nothing to gain by moving there.",
            held_out=held_out,
            best=best,
            lam=best_lam,
        )
        return Verdict("level", text)

    is_clear = held_out > clear * best
    is_crushed = training - curve.training[0] > CRUSHED * np.ptp(curve.training)
    if lam > curve.best_lam and (is_clear or is_crushed):
        text = _(
            "Underfitting: the penalty holds the weights too small. Lowering λ to {lam} would "
            "bring the held-out loss from {held_out} down to {best}.",
            lam=best_lam,
            held_out=held_out,
            best=best,
        )
        return Verdict("under", text, "bad")
    if not is_clear:
        text = _(
            "The held-out loss is {held_out} here and {best} at λ = {lam}. With so few held-out "
            "examples, a gap of that size can be luck.",
            held_out=held_out,
            best=best,
            lam=best_lam,
        )
        return Verdict("unsure", text)
    if held_out <= training:
        text = _(
            "No sign of overfitting: the held-out examples are easier than the training ones. "
            "Their loss is {held_out}, against {training}.",
            held_out=held_out,
            training=training,
        )
        return Verdict("easier", text)
    text = _(
        "Overfitting: the loss is {training} on the training examples but {held_out} on the "
        "held-out ones. Raising λ to {lam} would bring that down to {best}.",
        training=training,
        held_out=held_out,
        lam=best_lam,
        best=best,
    )
    return Verdict("over", text, "bad")
