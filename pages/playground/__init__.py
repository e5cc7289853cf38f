"""What does the model make of your own data?"""

from board import Page
from core import _

PAGE = Page(
    "playground",
    _("Playground"),
    question=_("What does the model make of your own data?"),
    scenes=[],
)
