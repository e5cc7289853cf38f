"""How can one model share its belief among many classes?"""

from board import Page
from core import _

PAGE = Page(
    "softmax",
    _("Softmax"),
    question=_("How can one model share its belief among many classes?"),
    scenes=[],
)
