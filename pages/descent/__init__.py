"""How does a computer find the lowest cost?"""

from board import Page
from core import _

PAGE = Page(
    "descent",
    _("Descent"),
    question=_("How does a computer find the lowest cost?"),
    scenes=[],
)
