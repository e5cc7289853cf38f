"""How can one model share its belief among many classes?"""

from board import Page
from core import _

from . import digits, regions, scores, two_classes, versus

PAGE = Page(
    "softmax",
    _("Softmax"),
    question=_("How can one model share its belief among many classes?"),
    scenes=[scores.SCENE, regions.SCENE, two_classes.SCENE, versus.SCENE, digits.SCENE],
    opens=regions.SCENE,
    remember=[
        _(
            "Softmax turns $K$ scores into probabilities that add up to 1, so it suits classes "
            "that exclude each other. Only the differences between scores matter."
        ),
        _(r"Its loss is $-\log h_y$, and its gradient is still error times feature."),
        _(
            r"With two classes it is logistic regression: "
            r"$h_1 = g\bigl((\theta_1 - \theta_2)^T x\bigr)$."
        ),
        _("Its classes are fitted together, so it can keep one that one-vs-all loses."),
    ],
)
