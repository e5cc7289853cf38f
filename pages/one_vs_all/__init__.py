"""How can yes-or-no models choose among many classes?"""

from board import Page
from core import _

PAGE = Page(
    "one-vs-all",
    _("One-vs-all"),
    question=_("How can yes-or-no models choose among many classes?"),
    scenes=[],
)
