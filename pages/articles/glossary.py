"""The course's terms, each linked to the step that brings it in."""

import re

from board import Course, Page, Scene, Term, translate
from board.scene.markup import link, tag, words
from board.session.outline import tour_link
from core import _


def _entry(term: Term, page: Page, scene: Scene, lang: str) -> str:
    name, meaning = re.split(": |：", words(term.entry, lang), maxsplit=1)
    stem = "**" + translate(term.entry, "en")[:4].lower()
    said = [translate((step.say, step.then), "en").lower() for step in scene.tour]
    number = next((number for number, text in enumerate(said, 1) if stem in text), 1)
    return tag("dt", link(tour_link(page, scene, number), name)) + tag("dd", meaning)


def glossary(course: Course, lang: str) -> str:
    sections = []
    for page in course.pages:
        entries = [_entry(term, page, scene, lang) for scene in page.scenes for term in scene.terms]
        if entries:
            sections += [tag("h2", words(page.name, lang)), tag("dl", *entries)]
    return tag("div", tag("h1", words(_("Glossary"), lang)), *sections, kind="glossary")
