"""How do we measure a bad fit, so that a computer can find a good one?"""

from board import Page
from core import _

from . import convexity, example, landscape, likelihood

PAGE = Page(
    "cost",
    _("Cost"),
    question=_("How do we measure a bad fit, so that a computer can find a good one?"),
    scenes=[example.SCENE, likelihood.SCENE, convexity.SCENE, landscape.SCENE],
    opens=convexity.SCENE,
    remember=[
        _(
            "Log loss is minus the logarithm of the probability given to the true label, so a "
            "confident mistake costs without limit."
        ),
        _(r"Its slope is $(h - y)\,x$, the error times the feature, with no factor $h(1 - h)$."),
        _(
            "Log loss is convex: any minimum is a lowest one. Squared error through a sigmoid is "
            "not, and on some data it has a second, higher minimum."
        ),
        _("To minimise log loss is to maximise the likelihood of the labels."),
    ],
)
