"""How can yes-or-no models choose among many classes?"""

from board import Page
from core import _

from . import classifiers, thresholds

PAGE = Page(
    "one-vs-all",
    _("One-vs-all"),
    question=_("How can yes-or-no models choose among many classes?"),
    scenes=[classifiers.SCENE, thresholds.SCENE],
    remember=[
        _("One-vs-all fits $K$ logistic regressions, each for one class against all the rest."),
        _("They are fitted apart, so their probabilities need not add up to 1."),
        _("If the classes exclude each other, predict the one with the largest $h_k$."),
        _("If labels can occur together, give every label whose $h_k$ reaches a threshold."),
    ],
)
