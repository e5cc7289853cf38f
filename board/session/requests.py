"""What a browser asks for, checked against the course.

A request is JSON with a number `n`, the browser's `locale`, and either `open` (a link) or `page`,
`scene`, `state` and `settings`, perhaps with `press` (a button), `upload` (a token) and `conceal`
(names, with spaces between them).
"""

import logging
from typing import Any, TypeVar

import msgspec

from core.messages import InputError, Message, _

from ..scene.controls import State, Upload
from ..scene.course import Course, Scene, checked
from ..scene.uploaded import Uploaded
from .links import SETTINGS, View, find_scene, steps_of

T = TypeVar("T")

MOST_REQUEST_BYTES = 65_536
MALFORMED = _("The server could not read this request. Reload the page to go on.")
TOO_LARGE = _("This state is too large to send. Remove some points or choose fewer columns.")
FAULT = _("This view could not be drawn, which is a fault in Logit Lab. Reset the scene to go on.")


def refusal(error: Exception) -> Message:
    """What the learner is told of an error. One that is not about the input is logged."""
    if isinstance(error, InputError):
        return error.message
    logging.getLogger("logitlab").error("Could not answer a request", exc_info=error)
    return FAULT


def field(request: dict[str, Any], name: str, kind: type[T]) -> T:
    """A field of a request. One that is absent is empty."""
    value = request.get(name)
    if value is None:
        return kind()
    if not isinstance(value, kind):
        raise InputError(MALFORMED)
    return value


def decode(text: str | bytes) -> dict[str, Any]:
    if len(text) > MOST_REQUEST_BYTES:
        raise InputError(TOO_LARGE)
    try:
        request = msgspec.json.decode(text)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise InputError(MALFORMED) from None
    if not isinstance(request, dict):
        raise InputError(MALFORMED)
    return request


def requested_view(course: Course, request: dict[str, Any]) -> View:
    """The view that a live request describes, checked against the declared controls."""
    page, scene_id = course.page(field(request, "page", str)), field(request, "scene", str)
    scene = find_scene(page, scene_id) if page else None
    if page is None or (scene and scene.id != scene_id):
        raise InputError(MALFORMED)
    state = checked(scene.inputs if scene else {}, field(request, "state", dict))
    settings = checked(SETTINGS, field(request, "settings", dict))
    if settings["tour"] > steps_of(scene):
        raise InputError(MALFORMED)
    return View(page, scene, state, settings)


def widget(scene: Scene | None, kind: type[T], key: str) -> T:
    """The widget that a request names."""
    for candidate in scene.controls if scene else ():
        if candidate.key == key and isinstance(candidate, kind):
            return candidate
    raise InputError(MALFORMED)


def upload_for(scene: Scene, state: State, file: Uploaded | None) -> Uploaded | None:
    """The tab's file, if it is the one that the state names."""
    names = [state[c.key] for c in scene.controls if isinstance(c, Upload)]
    return file if file and file.name in names else None
