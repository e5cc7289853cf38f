"""What does a penalty on the weights really do?"""

from board import Page
from core import _

PAGE = Page(
    "regularization",
    _("Regularisation"),
    question=_("What does a penalty on the weights really do?"),
    scenes=[],
)
