"""The pages without a board, by their paths."""

from board.site import Article

from .formulas import write_formulas
from .glossary import write_glossary
from .home import write_home

ARTICLES: dict[str, Article] = {
    "": write_home,
    "formulas": write_formulas,
    "glossary": write_glossary,
}
