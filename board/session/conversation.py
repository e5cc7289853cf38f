"""One browser tab's conversation with the board, whichever host carries its messages.

A reply repeats its request's `n`, and holds the `parts` that changed since the last reply and
those that are `gone`.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import msgspec

from core.messages import Message

from ..scene.controls import Button, State
from ..scene.course import Course, Scene, render
from ..scene.frame import Frame
from ..scene.language import choose_language
from .calls import Call, Calls
from .jobs import Hold, NotReady, Runner
from .links import View, read_link
from .outline import outline
from .prose import prose
from .requests import decode, field, refusal, requested_view, upload_for, widget
from .sharing import Addresses
from .uploads import Uploads
from .wire import Parts, encoder, frame_parts


class Session:
    def __init__(
        self, course: Course, uploads: Uploads, runner: Runner, addresses: Addresses
    ) -> None:
        """The host gives where files are kept, how jobs run, and how other devices reach it."""
        self._course = course
        self._uploads = uploads
        self._calls = Calls(course, uploads, addresses)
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
        except Exception as error:
            head["refused"], parts = refusal(error), self._sent
        return msgspec.json.decode(encoder(lang)(head)), parts

    def pack(self, head: dict[str, Any], parts: Parts, *, whole: bool = False) -> str:
        """The reply as sent: all the parts, or only those that differ from the last one packed."""
        sent, self._sent = {} if whole else self._sent, parts
        changed = {k: msgspec.Raw(part) for k, part in parts.items() if sent.get(k) != part}
        rest = {"parts": changed, "gone": list(sent.keys() - parts.keys()), "whole": not sent}
        return msgspec.json.encode(head | rest).decode()

    def limit(self, name: str, details: Mapping[str, str]) -> tuple[int, Message]:
        """The most bytes that a call takes, and what it says to more. A host may ask first."""
        return self._calls.limit(name, details)

    def call(self, name: str, content: bytes, details: Mapping[str, str]) -> Call:
        """An upload, download, share or lecture, for the host to run. Raises InputError."""
        return self._calls.start(name, content, details)

    def _view_parts(
        self, view: View, request: dict[str, Any], head: dict[str, Any], lang: str
    ) -> Parts:
        encode, scene = encoder(lang), view.scene
        place = self._course, view.page, scene, lang
        parts = {"outline": outline(*place), "prose": prose(*place)}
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
        step, concealed = view.settings["tour"], field(request, "conceal", str).split()
        hidden += [] if step else scene.tour_only.split()
        if "open" in request and step > len(scene.tour):
            concealed = scene.questions[0].conceals.split()
        cut = partial(frame_parts, scene, lang=lang, step=step, concealed=concealed)
        picture, problem = self._picture(scene, state, cut)
        if (share := self.hold.progress) is not None:
            head["progress"] = share
        status = {"hidden": hidden, "problem": problem, "blocked": self.blocked}
        return parts | picture | {"link": encode(view.link), "status": encode(status)}

    def _picture(
        self, scene: Scene, state: State, cut: Callable[[State, Frame], Parts]
    ) -> tuple[Parts, Message | None]:
        """The frame's parts. Where there is none, the last picture stays, or the default one."""
        last = self._frame[1] if self._frame and self._frame[0] is scene else None
        try:
            with self.hold.drawing():
                self._frame = scene, cut(state, render(scene, state))
            return self._frame[1], None
        except NotReady:
            self.blocked = True
            return last or {}, None
        except Exception as error:
            problem = refusal(error)
        return last or cut(scene.state(), render(scene)), problem
