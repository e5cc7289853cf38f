"""What does the model make of your own data?"""

from board import Page
from core import _

from . import fit

PAGE = Page(
    "playground",
    _("Playground"),
    question=_("What does the model make of your own data?"),
    scenes=[fit.SCENE],
    needs_server=True,
)
