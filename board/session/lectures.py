"""Lecture files: a title and views, each a link with a caption. docs/links.md gives the format."""

import json
from typing import Any, TypedDict
from urllib.parse import parse_qsl

from core.messages import InputError, _

from ..scene.course import Course
from ..scene.language import encodings

FORMAT = 1
MOST_BYTES = 1_000_000
MOST_VIEWS = 1000
TOO_LARGE = _(
    "This is too large for a lecture: the limits are {size} MB and {count} views.",
    size=MOST_BYTES // 10**6,
    count=MOST_VIEWS,
)
NO_LECTURE = _("This file is not a lecture. Open one that “Save as a file” wrote.")


class Entry(TypedDict):
    link: str
    caption: str


class Lecture(TypedDict):
    format: int
    title: str
    views: list[Entry]


def ready_made(course: Course, name: str, lang: str) -> bytes:
    # Looked up among the folder's files, so that a name can never lead outside it.
    files = {path.name: path for path in course.lectures.glob("[!.]*.json")}
    path = files.get(f"{name}.{lang}.json") or files.get(f"{name}.en.json")
    if path is None:
        raise InputError(_("There is no ready-made lecture “{name}”.", name=name[:40]))
    return path.read_bytes()


def write_lecture(content: bytes) -> bytes:
    """Links are not checked, so that a view that has gone stale cannot stop a save."""
    return (json.dumps(_parse(_text(content, "")), ensure_ascii=False, indent=2) + "\n").encode()


def read_lecture(course: Course, content: bytes, locale: str = "") -> Lecture:
    """The lecture in a file, its links relative to the app's root, or InputError with the cause."""
    lecture = _parse(_text(content, locale))
    for number, view in enumerate(lecture["views"], 1):
        view["link"] = _relative(course, view["link"], number)
    return lecture


def _text(content: bytes, locale: str) -> str:
    import charset_normalizer  # slow to import, and only this needs it

    readings = charset_normalizer.from_bytes(content, cp_isolation=encodings(locale), threshold=1)
    return str(readings.best())


def _json(text: str) -> Any:
    if not text.strip():
        raise InputError(_("This lecture file is empty. Save the lecture again."))
    if not text.lstrip().startswith("{"):
        raise InputError(NO_LECTURE)
    try:
        return json.loads(text)
    except (json.JSONDecodeError, RecursionError) as error:
        raise InputError(
            _(
                "This lecture file is damaged at line {line}, column {column}. It may be cut "
                "short, or have a comma, quote or bracket too many or too few.",
                line=getattr(error, "lineno", 1),
                column=getattr(error, "colno", 1),
            )
        ) from None


def _parse(text: str) -> Lecture:
    file = _json(text)
    version, title, views = file.get("format"), file.get("title", ""), file.get("views")
    # Before the rest, which a newer format may have changed.
    if type(version) is int and version > FORMAT:
        raise InputError(
            _(
                "This lecture has format {found}, from a newer Logit Lab; this one reads format "
                "{known}. Update Logit Lab to open it.",
                found=version,
                known=FORMAT,
            )
        )
    if version is None and views is None:
        raise InputError(NO_LECTURE)
    if version != FORMAT or not isinstance(title, str) or not isinstance(views, list):
        raise InputError(
            _(
                "This lecture file needs “format” set to {known}, a text as its “title”, and a "
                "list of “views”.",
                known=FORMAT,
            )
        )
    if len(views) > MOST_VIEWS:
        raise InputError(TOO_LARGE)
    entries = [_entry(view, number) for number, view in enumerate(views, 1)]
    return {"format": FORMAT, "title": _whole(title), "views": entries}


def _whole(text: str) -> str:
    """JSON can spell half a character, which no reply could carry."""
    return text.encode(errors="replace").decode()


def _entry(view: object, number: int) -> Entry:
    if isinstance(view, dict):
        link, caption = view.get("link"), view.get("caption", "")
        if isinstance(link, str) and isinstance(caption, str):
            return {"link": _whole(link), "caption": _whole(caption)}
    raise InputError(
        _("View {number} of this lecture needs a “link” and a “caption” in quotes.", number=number)
    )


def _relative(course: Course, link: str, number: int) -> str:
    """A pasted address loses its host and sub-path, so that the lecture runs on any server.

    A bad value of a control stays: it gets its notice, and the default, when the view is shown.
    """
    address, _mark, query = link.strip().partition("#")[0].partition("?")
    page = course.page(address.rstrip("/").rpartition("/")[2])
    scene_id = dict(parse_qsl(query)).get("scene")
    known = page and any(scene_id in (None, scene.id) for scene in page.scenes)
    if page is None or not (known or page.needs_server):
        raise InputError(
            _(
                "View {number} of this lecture leads to no scene of the course: “{link}”. "
                "Correct or remove it in the file.",
                number=number,
                link=link[:80],
            )
        )
    return f"{page.path}?{query}".removesuffix("?")
