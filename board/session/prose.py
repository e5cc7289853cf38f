"""The reading below the board: a scene's explanation and derivation, or a page's article."""

from functools import cache

import msgspec

from core.messages import _

from ..scene.course import Course, Page, Scene
from ..scene.markup import link, paragraphs, sentences, tag, words
from .outline import scene_link


@cache
def prose(course: Course, page: Page, scene: Scene | None, lang: str) -> bytes:
    """Its HTML, as a part of the frame."""
    if scene:
        return msgspec.json.encode(_lesson(course, page, scene, lang))
    return msgspec.json.encode(page.article(course, lang) if page.article else "")


def _lesson(course: Course, page: Page, scene: Scene, lang: str) -> str:
    sections = [tag("h2", words(page.question, lang))] if page.question else []
    sections.append(paragraphs(scene.explanation, lang))
    if scene.derivation:
        summary = tag("summary", words(_("The derivation, step by step"), lang))
        sections.append(tag("details", summary, paragraphs(scene.derivation, lang)))
    if page.remember and scene is page.scenes[-1]:
        points = tag("ul", *(tag("li", sentences(point, lang)) for point in page.remember))
        heading = tag("h3", words(_("What to remember"), lang))
        sections.append(tag("section", heading, points, kind="remember"))
    sections.append(_neighbours(course, page, scene, lang))
    if scene.credit:
        sections.append(tag("p", words(scene.credit, lang), kind="credit"))
    return "".join(sections)


def _neighbours(course: Course, page: Page, scene: Scene, lang: str) -> str:
    order = list(course.scenes.values())
    index = order.index((page, scene))
    cards = []
    for offset, kind, word in ((-1, "previous", _("Previous")), (1, "next", _("Next"))):
        if 0 <= index + offset < len(order):
            to_page, to_scene = order[index + offset]
            new_page = to_page is not page and offset > 0
            title = to_page.question if new_page and to_page.question else to_scene.title
            heading = tag("small", words(word, lang), " · ", words(to_page.name, lang))
            cards.append(
                link(scene_link(to_page, to_scene), heading, words(title, lang), kind=kind)
            )
    return tag("div", *cards, kind="neighbours")
