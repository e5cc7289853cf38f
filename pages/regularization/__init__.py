"""What does a penalty on the weights really do?"""

from board import Page
from core import _

from . import lasso, normal_equation, penalty, shrink

PAGE = Page(
    "regularization",
    _("Regularisation"),
    question=_("What does a penalty on the weights really do?"),
    scenes=[penalty.SCENE, shrink.SCENE, normal_equation.SCENE, lasso.SCENE],
    remember=[
        _(
            "The penalty is on the weights, not on θ₀. Its effect depends on the units, so "
            "standardise first."
        ),
        _(
            "Each step of descent multiplies the weights by 1 − αλ/m, and then takes the plain "
            "step."
        ),
        _("With any λ > 0, the normal equation has exactly one solution, however few the rows."),
        _("L2 makes weights small. L1 sets some to exactly 0, and so chooses features."),
    ],
)
