"""Files in and out of a scene, as tasks for the host to run. How they travel is its affair."""

from collections.abc import Callable
from typing import Any

from core.messages import Message, _

from .controls import Download, File, Upload
from .jobs import Task
from .memory import NoRoom
from .scene import Course
from .session import field, requested_view, upload_for, widget
from .uploads import Uploaded, Uploads

LONGEST_NAME = 120
# What is kept with any file beside its arrays, so that countless tiny files fill the budget too.
FILE_OVERHEAD_BYTES = 300_000


def upload_control(course: Course, scene_key: str, key: str) -> Upload:
    _page, scene = course.scenes.get(scene_key, (None, None))
    return widget(scene, Upload, key)


def too_large(control: Upload) -> Message:
    return _(
        "This file is larger than the limit of {size} MB. Keep fewer rows or columns.",
        size=round(control.most_bytes / 2**20),
    )


def empty_upload(name: str) -> Uploaded:
    """A file whose content is still to come."""
    return Uploaded(name[-LONGEST_NAME:], b"")


def reading(control: Upload, file: Uploaded, replaced: Uploaded | None) -> Task:
    """The task that accepts a file, or raises InputError."""
    return Task(_read, (control.read, file, replaced))


def _read(read: Callable[[Uploaded], None], file: Uploaded, replaced: Uploaded | None) -> None:
    try:
        return read(file)
    except NoRoom:
        if replaced is None:
            raise
    # The earlier file stays, in case this one is refused. Its results can be computed again.
    replaced.forget()
    return read(file)


def writing(course: Course, uploads: Uploads, request: dict[str, Any], lang: str) -> Task:
    """The task that makes a `File`, for a live request with `press` naming the download."""
    view = requested_view(course, request)
    control = widget(view.scene, Download, field(request, "press", str))
    assert view.scene
    upload = upload_for(view.scene, view.state, uploads.get(field(request, "upload", str)))
    state = {**view.state, "upload": upload, "lang": lang}
    return Task(_write, (control.make, *state.items()))


def _write(make: Callable[[dict[str, Any]], File], *state: tuple[str, Any]) -> File:
    return make(dict(state))
