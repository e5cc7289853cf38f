"""The POST routes, for what is too large or too slow for the live route."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import suppress
from functools import partial
from io import BytesIO
from typing import Any
from urllib.parse import quote, unquote

from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.types import Receive, Scope, Send

from core.messages import InputError, Message, _

from . import transfers
from .controls import File
from .jobs import Runner, Task, result_of
from .language import choose_language, translate
from .scene import Course
from .scheduler import MEMORY_POLL_SECONDS, ending_of
from .session import FAULT, MALFORMED, MOST_REQUEST_BYTES, TOO_LARGE, decode, field, requested_view
from .sharing import shared
from .uploads import Uploaded, Uploads

Endpoint = Callable[[Request], Awaitable[Response]]

# A transfer may be as slow as it likes, but one that stands still this long gives up its memory.
STALL_SECONDS = 30
CHUNK_BYTES = 2**16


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


async def _chunks(request: Request, most_bytes: int, too_large: Message) -> AsyncIterator[bytes]:
    """The request's body, refused as soon as it is known to be too large."""
    if int(request.headers.get("content-length", 0)) > most_bytes:
        raise InputError(too_large)
    stream, size = request.stream(), 0
    while chunk := await asyncio.wait_for(anext(stream), STALL_SECONDS):
        if (size := size + len(chunk)) > most_bytes:
            raise InputError(too_large)
        yield chunk


async def body(request: Request, most_bytes: int, too_large: Message) -> bytes:
    return b"".join([chunk async for chunk in _chunks(request, most_bytes, too_large)])


class _FileResponse(Response):
    """Sent a piece at a time: the server would copy a whole body, however slowly it was read."""

    def __init__(self, file: File) -> None:
        headers = {"X-File-Name": quote(file.name), "Cache-Control": "no-store"}
        # Or Streamlit would compress it, outside the user's share of the processor.
        headers["Content-Encoding"] = "identity"
        super().__init__(file.content, media_type=file.media_type, headers=headers)
        # Its memory is counted for as long as it lives.
        self._file = file

    async def __call__(self, _scope: Scope, _receive: Receive, send: Send) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
        with suppress(TimeoutError):
            for start in range(0, len(self.body), CHUNK_BYTES):
                piece = {"body": self.body[start : start + CHUNK_BYTES], "more_body": True}
                async with asyncio.timeout(STALL_SECONDS):
                    await send({"type": "http.response.body", **piece})
                await asyncio.sleep(0)
            await send({"type": "http.response.body"})


class Posts:
    def __init__(self, course: Course, uploads: Uploads, runner: Runner) -> None:
        self._course = course
        self._uploads = uploads
        self._runner = runner

    async def upload(self, request: Request) -> Response:
        """The body is the file. Its name and any old token are headers, to stay out of logs."""
        query, old = request.query_params, request.headers.get("x-replaces")
        control = transfers.upload_control(
            self._course, query.get("scene", ""), query.get("key", "")
        )
        file = transfers.empty_upload(unquote(request.headers.get("x-file-name", "table.txt")))
        try:
            chunks = _chunks(request, control.most_bytes, transfers.too_large(control))
            await self._receive(file, chunks)
            await self._run(request, old, transfers.reading(control, file, self._uploads.get(old)))
        except BaseException:
            file.close()
            raise
        return JSONResponse({"token": self._uploads.add(file, replacing=old), "name": file.name})

    async def release(self, request: Request) -> Response:
        self._uploads.release((await body(request, 100, MALFORMED)).decode("latin-1"))
        return Response(status_code=204)

    async def download(self, request: Request) -> Response:
        """The body is a live request, with `press` naming the download."""
        asked = decode(await body(request, MOST_REQUEST_BYTES, TOO_LARGE))
        task = transfers.writing(self._course, self._uploads, asked, language_of(request))
        file = await self._run(request, field(asked, "upload", str), task)
        self._uploads.memory.keep(file, len(file.content))
        return _FileResponse(file)

    async def share(self, request: Request) -> Response:
        """The body is a live request, with `base`: the app's root as this browser knows it.
        `host` may choose one of an earlier reply's `hosts`."""
        asked = decode(await body(request, MOST_REQUEST_BYTES, TOO_LARGE))
        view, base = requested_view(self._course, asked), field(asked, "base", str)
        host, lang = field(asked, "host", str), language_of(request)
        task = Task(partial(shared, view, base, host, lang), ())
        return JSONResponse(await self._run(request, None, task))

    async def _receive(self, file: Uploaded, chunks: AsyncIterator[bytes]) -> None:
        """Only what has come is counted, so a stalled upload takes no room that it does not use."""
        content = BytesIO()
        async for chunk in chunks:
            size = transfers.FILE_OVERHEAD_BYTES + content.tell() + len(chunk)
            while not self._uploads.memory.grow(file, size):
                await asyncio.sleep(MEMORY_POLL_SECONDS)
            content.write(chunk)
        file.content = content.getvalue()

    async def _run(self, request: Request, token: str | None, task: Task) -> Any:
        """The task's result, unless the request is dropped first. Its body must have been read."""
        user: Hashable = token or object()
        job = self._runner.hold(user, task)
        ended, dropped = ending_of(job), asyncio.ensure_future(request.receive())
        try:
            await asyncio.wait([ended, dropped], return_when=asyncio.FIRST_COMPLETED)
            if dropped.done():
                raise ClientDisconnect
            return result_of(job)
        finally:
            dropped.cancel()
            self._runner.release(user, task)
