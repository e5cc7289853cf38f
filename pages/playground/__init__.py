"""What does the model make of your own data?"""

from board import Page
from core import _

from . import scene

PAGE = Page(
    "playground",
    _("Playground"),
    question=_("What does the model make of your own data?"),
    scenes=[scene.SCENE],
)
