"""Where does the model change its mind?"""

from board import Page
from core import _

PAGE = Page(
    "boundary",
    _("Boundary"),
    question=_("Where does the model change its mind?"),
    scenes=[],
)
