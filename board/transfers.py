"""Files in and out of a scene, by POST: they are too large for the live route."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from urllib.parse import quote, unquote

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from core.messages import InputError, Message, _

from .controls import Download, Upload
from .language import choose_language, translate
from .scene import Course
from .session import (
    FAULT,
    MALFORMED,
    MOST_REQUEST_BYTES,
    TOO_LARGE,
    decode,
    field,
    requested_view,
    upload_for,
    widget,
)
from .uploads import Uploaded, Uploads

Endpoint = Callable[[Request], Awaitable[Response]]

LONGEST_NAME = 120
# Each file being received or read takes memory that the store's budget does not count yet.
MOST_AT_ONCE = 3
RECEIVE_SECONDS = 120


def language_of(request: Request) -> str:
    return choose_language(request.query_params.get("lang"), None)


def explained(endpoint: Endpoint) -> Endpoint:
    """Answer any refusal with `{"error": …}` in the learner's language."""

    async def answer(request: Request) -> Response:
        try:
            return await endpoint(request)
        except InputError as error:
            message, status = error.message, 400
        except (ClientDisconnect, TimeoutError):
            message, status = _("The file did not arrive whole. Send it again."), 408
        except Exception:
            logging.getLogger("logitlab").exception("Could not answer %s", request.url.path)
            message, status = FAULT, 500
        return JSONResponse({"error": translate(message, language_of(request))}, status)

    return answer


async def body(request: Request, most_bytes: int, too_large: Message) -> bytes:
    """The request's body, refused as soon as it is known to be too large."""
    if int(request.headers.get("content-length", 0)) > most_bytes:
        raise InputError(too_large)
    content = bytearray()
    async with asyncio.timeout(RECEIVE_SECONDS):
        async for chunk in request.stream():
            content += chunk
            if len(content) > most_bytes:
                raise InputError(too_large)
    return bytes(content)


class Transfers:
    def __init__(self, course: Course, uploads: Uploads) -> None:
        self._course = course
        self._uploads = uploads
        self._turns = asyncio.Semaphore(MOST_AT_ONCE)

    async def upload(self, request: Request) -> Response:
        """The body is the file. Its name and any old token are headers, to stay out of logs."""
        _page, scene = self._course.scenes.get(request.query_params.get("scene", ""), (None, None))
        control = widget(scene, Upload, request.query_params.get("key", ""))
        name = unquote(request.headers.get("x-file-name", "table.txt"))[-LONGEST_NAME:]
        too_large = _(
            "This file is larger than the limit of {size} MB. Keep fewer rows or columns.",
            size=round(control.most_bytes / 2**20),
        )
        async with self._turns:
            file = Uploaded(name, await body(request, control.most_bytes, too_large))
            try:
                file.weight = len(file.content) + await run_in_threadpool(control.read, file)
                token = self._uploads.add(file, replacing=request.headers.get("x-replaces"))
            except BaseException:
                file.close()
                raise
        return JSONResponse({"token": token, "name": name})

    async def release(self, request: Request) -> Response:
        self._uploads.release((await body(request, 100, MALFORMED)).decode("latin-1"))
        return Response(status_code=204)

    async def download(self, request: Request) -> Response:
        """The body is a live request, with `press` naming the download."""
        asked = decode(await body(request, MOST_REQUEST_BYTES, TOO_LARGE))
        view = requested_view(self._course, asked)
        control = widget(view.scene, Download, field(asked, "press", str))
        assert view.scene
        upload = upload_for(view.scene, view.state, self._uploads.get(field(asked, "upload", str)))
        state = {**view.state, "upload": upload, "lang": language_of(request)}
        async with self._turns:
            file = await run_in_threadpool(control.make, state)
        headers = {"X-File-Name": quote(file.name), "Cache-Control": "no-store"}
        return Response(file.content, media_type=file.media_type, headers=headers)
