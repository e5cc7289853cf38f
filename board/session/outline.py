"""The part of a page that no control changes: navigation, titles, widgets, questions, words."""

import zlib
from functools import cache
from typing import Any

from ..scene.course import Course, Page, Question, Scene
from ..scene.language import LANGUAGES, translate
from .wire import encoder
from .words import WORDS


def scene_link(page: Page, scene: Scene) -> str:
    return f"{page.path}?scene={scene.id}"


def tasks(page: Page) -> list[str]:
    """The names under which a browser stores what was solved on this page."""
    return [
        f"{page.path}/{scene.id}/{name}"
        for scene in page.scenes
        for name in [q.id for q in scene.questions] + ["challenge"] * bool(scene.challenge)
    ]


def _question(scene: Scene, question: Question) -> dict[str, Any]:
    return {
        "id": question.id,
        "prompt": question.prompt,
        "answers": sorted(question.answers, key=lambda a: zlib.crc32(str(a.text).encode())),
        "before": scene.state(question.before),
        "after": scene.state({**question.before, **question.after}),
    }


def _scene(course: Course, page: Page, scene: Scene) -> dict[str, Any]:
    links = [None, *(scene_link(*pair) for pair in course.scenes.values()), None]
    index = links.index(scene_link(page, scene))
    challenge = scene.challenge and {
        **{name: getattr(scene.challenge, name) for name in ("prompt", "free", "hint", "praise")},
        "start": scene.state(scene.challenge.start),
    }
    return {
        "id": scene.id,
        "title": scene.title,
        "lead": scene.lead,
        "controls": [widget.describe() for widget in scene.controls],
        "defaults": scene.state(),
        "tries": [{"label": t.label, "state": scene.state(t.changes)} for t in scene.tries],
        "questions": [_question(scene, question) for question in scene.questions],
        "challenge": challenge,
        "previous": links[index - 1],
        "next": links[index + 1],
    }


def window_title(page: Page, scene: Scene | None, lang: str) -> str:
    names = [scene and scene.title, page.path and page.name, "Logit Lab"]
    return " · ".join(translate(name, lang) for name in names if name)


@cache
def outline(course: Course, page: Page, scene: Scene | None, lang: str) -> bytes:
    return encoder(lang)(
        {
            "lang": lang,
            "title": window_title(page, scene, lang),
            "languages": LANGUAGES,
            "words": WORDS,
            "pages": [
                {"path": p.path, "name": p.name, "lesson": bool(p.scenes), "tasks": tasks(p)}
                for p in course.pages
            ],
            "page": {"path": page.path, "name": page.name},
            "tabs": [
                {"id": s.id, "name": s.name, "link": scene_link(page, s)} for s in page.scenes
            ],
            "scene": scene and _scene(course, page, scene),
        }
    )
