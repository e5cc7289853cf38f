"""The pages without a board."""

from board import Page
from core import _

from .formulas import formula_sheet
from .glossary import glossary
from .home import home

HOME = Page("", _("Home"), article=home)
REFERENCE = [
    Page("formulas", _("Formulas"), article=formula_sheet),
    Page("glossary", _("Glossary"), article=glossary),
]
