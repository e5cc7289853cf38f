"""How does a computer find the lowest cost?"""

from board import Page
from core import _

from . import race, scaling, separable, steps

PAGE = Page(
    "descent",
    _("Descent"),
    question=_("How does a computer find the lowest cost?"),
    scenes=[steps.SCENE, scaling.SCENE, race.SCENE, separable.SCENE],
    remember=[
        _(
            "Gradient descent moves all the parameters at once, against the gradient. The linear "
            "and the logistic rule differ only in h."
        ),
        _("Too small an α creeps, and too large a one overshoots. Standardise the features first."),
        _("Library optimisers need no α and far fewer steps, but each step costs more."),
        _(
            "If a line splits the classes, J has no minimum and θ grows for ever, even at 100% "
            "accuracy. A penalty gives it one."
        ),
    ],
)
