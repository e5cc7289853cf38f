"""What is too large or slow for a frame: uploads, downloads, sharing and lecture files.

A call is a name, some bytes, and `details` in text. It becomes a task that gives a `File`.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

import msgspec

from core.messages import InputError, Message, _

from ..scene.controls import Download, File, Upload
from ..scene.course import Course
from ..scene.language import choose_language
from ..scene.uploaded import Uploaded
from . import lectures
from .jobs import Task
from .memory import NoRoom
from .requests import (
    MALFORMED,
    MOST_REQUEST_BYTES,
    TOO_LARGE,
    decode,
    field,
    requested_view,
    upload_for,
    widget,
)
from .sharing import Addresses, shared
from .uploads import Uploads

Details = Mapping[str, str]

LONGEST_NAME = 120
# What is kept with any file beside its arrays, so that countless tiny files fill the budget too.
FILE_OVERHEAD_BYTES = 300_000


class Call(NamedTuple):
    """`token` names the upload of the tab that is to pay for the task, if it has one."""

    task: Task
    token: str = ""


def language_of(details: Details) -> str:
    return choose_language(details.get("lang"), None)


def _json(value: object) -> File:
    return File("", msgspec.json.encode(value), "application/json")


def _later(work: Callable[[], File], token: str = "") -> Call:
    return Call(Task(work, ()), token)


class Calls:
    def __init__(self, course: Course, uploads: Uploads, addresses: Addresses) -> None:
        self._course = course
        self._uploads = uploads
        self._addresses = addresses

    def limit(self, name: str, details: Details) -> tuple[int, Message]:
        if name.endswith("lecture"):
            return lectures.MOST_BYTES, lectures.TOO_LARGE
        if name != "upload":
            return MOST_REQUEST_BYTES, TOO_LARGE
        most_bytes = self._upload_control(details).most_bytes
        return most_bytes, _(
            "This file is larger than the limit of {size} MB. Keep fewer rows or columns.",
            size=round(most_bytes / 2**20),
        )

    def start(self, name: str, content: bytes, details: Details) -> Call:
        starts = {
            "upload": self._upload,
            "release": self._release,
            "download": self._download,
            "share": self._share,
            "read-lecture": self._read_lecture,
            "write-lecture": self._write_lecture,
        }
        most_bytes, too_large = self.limit(name, details)
        if name not in starts:
            raise InputError(MALFORMED)
        if len(content) > most_bytes:
            raise InputError(too_large)
        return starts[name](content, details)

    def _upload_control(self, details: Details) -> Upload:
        _page, scene = self._course.scenes.get(details.get("scene", ""), (None, None))
        return widget(scene, Upload, details.get("key", ""))

    def _upload(self, content: bytes, details: Details) -> Call:
        """The details name the `scene`, its control's `key`, the `file`, and what it `replaces`."""
        file = Uploaded((details.get("file") or "table.txt")[-LONGEST_NAME:], content)
        self._uploads.memory.keep(file, FILE_OVERHEAD_BYTES + len(content))
        old = details.get("replaces", "")
        return _later(partial(self._accept, self._upload_control(details), file, old), old)

    def _accept(self, control: Upload, file: Uploaded, old: str) -> File:
        try:
            _read(control, file, self._uploads.get(old))
        except BaseException:
            file.close()
            raise
        return _json({"token": self._uploads.add(file, replacing=old), "name": file.name})

    def _release(self, token: bytes, _details: Details) -> Call:
        self._uploads.release(token.decode("latin-1"))
        return _later(lambda: _json(None))

    def _download(self, content: bytes, details: Details) -> Call:
        """The content is a request, with `press` naming the download."""
        request = decode(content)
        view, token = requested_view(self._course, request), field(request, "upload", str)
        control = widget(view.scene, Download, field(request, "press", str))
        upload = view.scene and upload_for(view.scene, view.state, self._uploads.get(token))
        state: dict[str, Any] = {**view.state, "upload": upload, "lang": language_of(details)}
        return _later(partial(control.make, state), token)

    def _share(self, content: bytes, details: Details) -> Call:
        """The content is a request, with the `base` and `host` that `shared` takes."""
        request = decode(content)
        view = requested_view(self._course, request)
        base, host = field(request, "base", str), field(request, "host", str)
        return _later(
            lambda: _json(shared(view, base, host, language_of(details), self._addresses))
        )

    def _read_lecture(self, content: bytes, details: Details) -> Call:
        """The content is a file, unless `shipped` names one."""
        if name := details.get("shipped"):
            content = lectures.ready_made(self._course, name, language_of(details))
        locale = details.get("locale", "")
        return _later(lambda: _json(lectures.read_lecture(self._course, content, locale)))

    def _write_lecture(self, content: bytes, _details: Details) -> Call:
        return _later(lambda: File("", lectures.write_lecture(content), "application/json"))


def _read(control: Upload, file: Uploaded, replaced: Uploaded | None) -> None:
    try:
        return control.read(file)
    except NoRoom:
        if replaced is None:
            raise
    # The earlier file stays, in case this one is refused. Its results can be computed again.
    replaced.forget()
    return control.read(file)
