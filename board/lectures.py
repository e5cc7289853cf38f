"""Lecture files: a title and views, each a link with a caption. docs/links.md gives the format."""

import json
from pathlib import Path
from typing import Any, TypedDict
from urllib.parse import parse_qsl

import chardet
import orjson
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from core.messages import InputError, _

from .posts import body, language_of
from .scene import Course

FORMAT = 1
MOST_BYTES = 1_000_000
MOST_VIEWS = 1000
# What editors on Windows save in, when it is not Unicode.
CODE_PAGES = ("gb18030", "big5", "cp1250", "cp1251", "cp1252")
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


class Lectures:
    def __init__(self, course: Course, folder: Path) -> None:
        """`folder` holds the shipped lectures, as `<name>.<lang>.json`."""
        self._course = course
        self._folder = folder

    async def read(self, request: Request) -> Response:
        """The body is a file, unless `shipped` names one."""
        if name := request.query_params.get("shipped"):
            content = self._shipped(name, language_of(request))
        else:
            content = await body(request, MOST_BYTES, TOO_LARGE)
        return JSONResponse(await run_in_threadpool(read_lecture, self._course, content))

    async def write(self, request: Request) -> Response:
        """Links are not checked, so that a view that has gone stale cannot stop a save."""
        lecture = await run_in_threadpool(_parse, await body(request, MOST_BYTES, TOO_LARGE))
        text = json.dumps(lecture, ensure_ascii=False, indent=2) + "\n"
        return Response(text, media_type="application/json")

    def _shipped(self, name: str, lang: str) -> bytes:
        # Looked up among the folder's files, so that a name can never lead outside it.
        files = {path.name: path for path in self._folder.glob("[!.]*.json")}
        path = files.get(f"{name}.{lang}.json") or files.get(f"{name}.en.json")
        if path is None:
            raise InputError(_("There is no ready-made lecture “{name}”.", name=name[:40]))
        return path.read_bytes()


def read_lecture(course: Course, content: bytes) -> Lecture:
    """The lecture in a file, its links relative to the app's root, or InputError with the cause."""
    lecture = _parse(content)
    for number, view in enumerate(lecture["views"], 1):
        view["link"] = _relative(course, view["link"], number)
    return lecture


def _text(content: bytes) -> str:
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        guess = chardet.detect(content, include_encodings=CODE_PAGES, compat_names=False)
        return content.decode(guess["encoding"] or "utf-8", "replace")


def _json(content: bytes) -> Any:
    text = _text(content)
    if not text.strip():
        raise InputError(_("This lecture file is empty. Save the lecture again."))
    if not text.lstrip().startswith("{"):
        raise InputError(NO_LECTURE)
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise InputError(
            _(
                "This lecture file is damaged at line {line}, column {column}. It may be cut "
                "short, or have a comma, quote or bracket too many or too few.",
                line=error.lineno,
                column=error.colno,
            )
        ) from None


def _parse(content: bytes) -> Lecture:
    file = _json(content)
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
    return {"format": FORMAT, "title": title, "views": entries}


def _entry(view: object, number: int) -> Entry:
    if isinstance(view, dict):
        link, caption = view.get("link"), view.get("caption", "")
        if isinstance(link, str) and isinstance(caption, str):
            return {"link": link, "caption": caption}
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
    if page is None or not any(scene_id in (None, scene.id) for scene in page.scenes):
        raise InputError(
            _(
                "View {number} of this lecture leads to no scene of the course: “{link}”. "
                "Correct or remove it in the file.",
                number=number,
                link=link[:80],
            )
        )
    return f"{page.path}?{query}".removesuffix("?")
