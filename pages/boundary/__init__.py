"""Where does the model change its mind?"""

from board import Page
from core import _

from . import curved, line, surface

PAGE = Page(
    "boundary",
    _("Boundary"),
    question=_("Where does the model change its mind?"),
    scenes=[line.SCENE, curved.SCENE, surface.SCENE],
    remember=[
        _(r"The decision boundary is where the score is 0, and so $h = 0.5$."),
        _(r"The weights point across the boundary, towards $y = 1$. The intercept slides it."),
        _(r"Scaling $\theta$ changes how sure the model is, and leaves that boundary where it is."),
        _(r"Squares and products of features bend the boundary. The score is linear in $\theta$."),
    ],
)
