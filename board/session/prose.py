"""The reading below the board: a scene's tour as one page with its derivation, or an article."""

from functools import cache

import msgspec

from core.messages import _

from ..scene.course import Course, Page, Scene
from ..scene.markup import link, paragraphs, sentences, tag, words
from .outline import beside, tour_link


@cache
def prose(course: Course, page: Page, scene: Scene | None, lang: str) -> bytes:
    """Its HTML, as a part of the frame."""
    if scene:
        return msgspec.json.encode(_lesson(course, page, scene, lang))
    return msgspec.json.encode(page.article(course, lang) if page.article else "")


def _lesson(course: Course, page: Page, scene: Scene, lang: str) -> str:
    question = scene.hook or page.question
    sections = [tag("h2", words(question, lang))] if question else []
    for number, step in enumerate(scene.tour, 1):
        task = link(tour_link(page, scene, number), sentences(step.do, lang))
        sections.append(
            tag("p", f"{sentences(step.say, lang)} {task} {sentences(step.then, lang)}")
        )
    sections.append(paragraphs(scene.explanation, lang))
    if scene.derivation:
        summary = tag("summary", words(_("The derivation, step by step"), lang))
        sections.append(tag("details", summary, paragraphs(scene.derivation, lang)))
    if page.remember and scene is page.scenes[-1]:
        points = tag("ul", *(tag("li", sentences(point, lang)) for point in page.remember))
        heading = tag("h3", words(_("What to remember"), lang))
        sections.append(tag("section", heading, points, kind="remember"))
    sections.append(_neighbours(course, scene, lang))
    if scene.credit:
        sections.append(tag("p", words(scene.credit, lang), kind="credit"))
    return "".join(sections)


def _neighbours(course: Course, scene: Scene, lang: str) -> str:
    cards = []
    for direction, kind, word in ((-1, "previous", _("Previous")), (1, "next", _("Next"))):
        if neighbour := beside(course, scene, direction):
            to_page, to_scene = neighbour
            heading = tag("small", words(word, lang), " · ", words(to_page.name, lang))
            title = words(to_scene.hook or to_scene.title, lang)
            cards.append(link(tour_link(to_page, to_scene), heading, title, kind=kind))
    return tag("div", *cards, kind="neighbours")
