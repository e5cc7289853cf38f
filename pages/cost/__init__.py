"""How do we measure a bad fit, so that a computer can find a good one?"""

from board import Page
from core import _

PAGE = Page(
    "cost",
    _("Cost"),
    question=_("How do we measure a bad fit, so that a computer can find a good one?"),
    scenes=[],
)
