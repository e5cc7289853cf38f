"""Why can a better fit be a worse model?"""

from board import Page
from core import _

from . import classification

PAGE = Page(
    "overfitting",
    _("Overfitting"),
    question=_("Why can a better fit be a worse model?"),
    scenes=[classification.SCENE],
)
