"""How can a model answer yes or no, and say how sure it is?"""

from board import Page
from core import _

from . import curve

PAGE = Page(
    "sigmoid",
    _("Sigmoid"),
    question=_("How can a model answer yes or no, and say how sure it is?"),
    scenes=[curve.SCENE],
)
