"""The course as a browser can run it."""

from dataclasses import replace
from functools import partial

from board.scene.course import Course, Page
from board.scene.markup import paragraphs, tag, words
from core.messages import _

NEEDS_SERVER = _(
    "This page needs Logit Lab’s own server, which this site does not have. With Python and a "
    "copy of Logit Lab, `python scripts/start.py` starts it on your own computer."
)


def _apology(page: Page, _course: Course, lang: str) -> str:
    return tag("h1", words(page.name, lang)) + paragraphs([NEEDS_SERVER], lang)


def without_server(course: Course) -> Course:
    pages = [
        replace(page, scenes=(), article=partial(_apology, page)) if page.needs_server else page
        for page in course.pages
    ]
    return replace(course, pages=pages)
