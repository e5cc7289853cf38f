"""The part of a page that no control changes: navigation, titles, widgets, questions, words."""

import zlib
from functools import cache
from typing import Any

from ..scene.course import Course, Page, Scene
from ..scene.language import LANGUAGES, translate
from ..scene.markup import sentences
from ..scene.tasks import Question
from ..scene.tour import Step
from .wire import encoder
from .words import WORDS


def scene_link(page: Page, scene: Scene) -> str:
    return f"{page.path}?scene={scene.id}"


def tour_link(page: Page, scene: Scene, step: int = 1) -> str:
    return scene_link(page, scene) + (f"&tour={step}" if scene.tour else "")


def beside(course: Course, scene: Scene, direction: int) -> tuple[Page, Scene] | None:
    """The next or the previous scene on the main path."""
    order = list(course.scenes.values())[::direction]
    later = order[[each for _page, each in order].index(scene) + 1 :]
    return next(((page, each) for page, each in later if not each.optional), None)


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
        "conceals": question.conceals,
        "tab": question.tab or None,
        "before": scene.state(question.before),
        "after": scene.state({**question.before, **question.after}),
    }


def _tab(last: Step | None, step: Step) -> str:
    new = [key for key in step.panels.split() if not last or key not in last.panels.split()]
    return step.tab or (new or step.panels.split())[0]


def _steps(scene: Scene, lang: str) -> list[dict[str, Any]]:
    """The last is the question's, which has no words of its own."""
    steps: list[dict[str, Any]] = [
        {name: sentences(getattr(step, name), lang) for name in ("say", "do", "then")}
        | {"sets": list(step.start), "marks": step.marks.split(), "tab": _tab(last, step)}
        for last, step in zip([None, *scene.tour], scene.tour, strict=False)
    ]
    if steps:
        steps += [{"sets": list(scene.inputs), "marks": [], "tab": scene.questions[0].tab or None}]
    return [
        step | {"state": scene.starts[number], "controls": scene.controls_at(number)}
        for number, step in enumerate(steps, 1)
    ]


def _scene(course: Course, page: Page, scene: Scene, lang: str) -> dict[str, Any]:
    previous, following = beside(course, scene, -1), beside(course, scene, 1)
    challenge = scene.challenge and {
        **{
            name: getattr(scene.challenge, name)
            for name in ("prompt", "free", "hint", "praise", "conceals")
        },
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
        "hook": scene.hook,
        "steps": _steps(scene, lang),
        "symbols": {symbol: names.split() for symbol, names in scene.symbols.items()},
        "panelNames": dict(scene.tabs),
        "previous": previous and scene_link(*previous),
        "next": following and scene_link(*following),
        "nextTour": following and tour_link(*following),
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
                {
                    "path": p.path,
                    "name": p.name,
                    "lesson": bool(p.scenes),
                    "tasks": tasks(p),
                    "tour": tour_link(p, p.scenes[0]) if p.scenes else p.path,
                }
                for p in course.pages
            ],
            "page": {"path": page.path, "name": page.name},
            "tabs": [
                {"id": s.id, "name": s.name, "link": scene_link(page, s), "optional": s.optional}
                for s in page.scenes
            ],
            "scene": scene and _scene(course, page, scene, lang),
        }
    )
