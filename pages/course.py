"""The pages in the order of the course."""

from pathlib import Path

from board import Course, Page
from core import _

from . import (
    boundary,
    cost,
    descent,
    one_vs_all,
    overfitting,
    playground,
    regularization,
    sigmoid,
    softmax,
)

LESSONS = [
    module.PAGE
    for module in (
        sigmoid,
        boundary,
        cost,
        descent,
        overfitting,
        regularization,
        one_vs_all,
        softmax,
    )
]
COURSE = Course(
    [
        Page("", _("Home")),
        *LESSONS,
        playground.PAGE,
        Page("formulas", _("Formulas")),
        Page("glossary", _("Glossary")),
    ]
)
LECTURES = Path(__file__).parent / "lectures"
