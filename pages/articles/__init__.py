"""The pages without a board, by their paths."""

from board.site import Article

ARTICLES: dict[str, Article] = {"": print}
