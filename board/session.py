"""One browser tab's conversation with the board, whichever route its messages take.

A request is JSON with a number `n`, the browser's `locale`, and either `open` (a link) or `page`,
`scene`, `state` and `settings`, perhaps with `press` (a button) and `upload` (a token). The reply
repeats `n`, and holds the `parts` that changed since the last reply and those that are `gone`.
"""

import logging
from typing import Any, TypeVar

import orjson

from core.messages import InputError, Message, _

from .controls import Button, State, Upload
from .jobs import Hold, NotReady, Runner
from .language import choose_language
from .links import SETTINGS, View, find_scene, read_link
from .outline import outline
from .scene import Course, Scene, checked, render
from .uploads import Uploaded, Uploads
from .wire import Parts, encoder, frame_parts

T = TypeVar("T")

MOST_REQUEST_BYTES = 65_536
MALFORMED = _("The server could not read this request. Reload the page to go on.")
TOO_LARGE = _("This state is too large to send. Remove some points or choose fewer columns.")
FAULT = _("This view could not be drawn, which is a fault in Logit Lab. Reset the scene to go on.")

_log = logging.getLogger("logitlab")


def field(request: dict[str, Any], name: str, kind: type[T]) -> T:
    """A field of a request. One that is absent is empty."""
    value = request.get(name)
    if value is None:
        return kind()
    if not isinstance(value, kind):
        raise InputError(MALFORMED)
    return value


def decode(text: str | bytes, most_bytes: int = MOST_REQUEST_BYTES) -> dict[str, Any]:
    if len(text) > most_bytes:
        raise InputError(TOO_LARGE)
    try:
        request = orjson.loads(text)
    except orjson.JSONDecodeError:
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
    return View(page, scene, state, checked(SETTINGS, field(request, "settings", dict)))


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


class Session:
    def __init__(self, course: Course, uploads: Uploads, runner: Runner) -> None:
        self._course = course
        self._uploads = uploads
        self._sent: Parts = {}
        self._frame: tuple[Scene, Parts] | None = None
        self.hold = Hold(runner, uploads.memory)
        self.token: str | None = None
        # True when the last reply had no new picture, for want of a job that is still running.
        self.blocked = False

    def reply(self, text: str | bytes) -> tuple[dict[str, Any], Parts]:
        """The answer to a request, and all the parts of its view. Never raises."""
        head: dict[str, Any] = {"n": 0}
        lang, self.blocked = "en", False
        try:
            request = decode(text)
            head["n"] = field(request, "n", int)
            lang = choose_language(None, field(request, "locale", str))
            if "open" in request:
                view, head["notices"] = read_link(self._course, field(request, "open", str))
                head |= {"state": view.state, "settings": view.settings, "usualLang": lang}
            else:
                view = requested_view(self._course, request)
            lang = choose_language(view.settings["lang"], lang)
            parts = self._view_parts(view, request, head, lang)
        except InputError as error:
            head["refused"], parts = error.message, self._sent
        except Exception:
            _log.exception("Could not answer a request")
            head["refused"], parts = FAULT, self._sent
        return orjson.loads(encoder(lang)(head)), parts

    def pack(self, head: dict[str, Any], parts: Parts, *, whole: bool = False) -> str:
        """The reply as sent: all the parts, or only those that differ from the last one packed."""
        sent, self._sent = {} if whole else self._sent, parts
        changed = {k: orjson.Fragment(part) for k, part in parts.items() if sent.get(k) != part}
        rest = {"parts": changed, "gone": list(sent.keys() - parts.keys()), "whole": not sent}
        return orjson.dumps(head | rest).decode()

    def _view_parts(
        self, view: View, request: dict[str, Any], head: dict[str, Any], lang: str
    ) -> Parts:
        encode, scene = encoder(lang), view.scene
        parts = {"outline": outline(self._course, view.page, scene, lang)}
        self.token = field(request, "upload", str)
        file = self._uploads.get(self.token)
        if file:
            # A download knows its tab only by this token, and must come out of the same share.
            self.hold.user = self.token
        elif self.token:
            head["uploadLost"] = True
        if scene is None:
            self.hold.leave()
            return parts | {"link": encode(view.link)}
        state = {**view.state, "upload": upload_for(scene, view.state, file)}
        if "press" in request:
            changes = widget(scene, Button, field(request, "press", str)).action(state)
            head["state"] = scene.state({**view.state, **changes})
            view = View(view.page, scene, head["state"], view.settings)
            state |= view.state
        hidden = [w.key for w in scene.controls if w.when and not w.when(state)]
        picture, problem = self._picture(scene, state, lang)
        if (share := self.hold.progress) is not None:
            head["progress"] = share
        status = {"hidden": hidden, "problem": problem, "blocked": self.blocked}
        return parts | picture | {"link": encode(view.link), "status": encode(status)}

    def _picture(self, scene: Scene, state: State, lang: str) -> tuple[Parts, Message | None]:
        """The frame's parts. Where there is none, the last picture stays, or the default one."""
        last = self._frame[1] if self._frame and self._frame[0] is scene else None
        try:
            with self.hold.drawing():
                self._frame = scene, frame_parts(scene, state, render(scene, state), lang)
            return self._frame[1], None
        except NotReady:
            self.blocked = True
            return last or {}, None
        except InputError as error:
            problem = error.message
        except Exception:
            _log.exception("Could not draw the scene %s", scene.id)
            problem = FAULT
        return last or frame_parts(scene, scene.state(), render(scene), lang), problem
