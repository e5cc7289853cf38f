"""One tab's session, in its own worker. browser/worker.js calls this."""

import gc
import pickle
from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import msgspec

from board.scene.language import CATALOGUES, translate
from board.session.calls import language_of
from board.session.conversation import Session
from board.session.jobs import Task
from board.session.memory import Memory
from board.session.requests import refusal
from board.session.uploads import Uploads
from core.messages import Message, _

from .course import without_server
from .errands import Ask, Errands

# The builder writes both.
WORDS = Path(__file__).with_name("catalogues.json")
RESULTS = Path(__file__).with_name("results.pickle")
ONLY_HERE = _("This link works on this computer only. Publish the site’s folder to share it.")


@cache
def _results() -> dict[Task, bytes]:
    return pickle.loads(RESULTS.read_bytes())


def _addresses() -> tuple[list[str], list[Message]]:
    return [], [ONLY_HERE]


class Tab:
    def __init__(self, course_module: str, done: Callable[[], Mapping[Task, bytes]]) -> None:
        CATALOGUES.update(msgspec.json.decode(WORDS.read_bytes()))
        self.course = without_server(import_module(course_module).COURSE)
        memory = Memory()
        self.errands = Errands(memory, done)
        self._session = Session(self.course, Uploads(memory), self.errands, _addresses)

    def reply(self, text: str, whole: bool) -> str:
        head, parts = self._session.reply(text)
        return self._session.pack(head | {"blocked": self._session.blocked}, parts, whole=whole)

    def work(self, may_go_on: Ask) -> None:
        self.errands.work(may_go_on)

    def call(self, name: str, content: Any, details: str) -> tuple[int, str, str, bytes]:
        """`content` is JavaScript's array. The answer is a status, name, type, body."""
        return self.answer(name, content.to_bytes(), msgspec.json.decode(details))

    def answer(
        self, name: str, content: bytes, details: dict[str, str]
    ) -> tuple[int, str, str, bytes]:
        try:
            task = self._session.call(name, content, details).task
            file = task.function(*task.args)
        except Exception as error:
            why = translate(refusal(error), language_of(details))
            return 400, "", "application/json", msgspec.json.encode({"error": why})
        return 200, file.name, file.media_type, file.content


def open_tab(course_module: str) -> Tab:
    # What start-up makes lives for good, so no collection need ever visit it.
    gc.disable()
    tab = Tab(course_module, _results)
    gc.freeze()
    gc.enable()
    return tab
