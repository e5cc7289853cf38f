"""The POST route, which carries a session's calls."""

import asyncio
from collections.abc import Callable, Hashable
from contextlib import suppress
from io import BytesIO
from urllib.parse import quote, unquote

from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.types import Receive, Scope, Send

from board.scene.controls import File
from board.scene.language import translate
from board.session.calls import FILE_OVERHEAD_BYTES, Call, language_of
from board.session.conversation import Session
from board.session.jobs import Runner, result_of
from board.session.memory import Memory
from board.session.requests import FAULT, refusal
from core.messages import InputError, Message, _

from .scheduler import MEMORY_POLL_SECONDS, ending_of

# A transfer may be as slow as it likes, but one that stands still this long gives up its memory.
STALL_SECONDS = 30
CHUNK_BYTES = 2**16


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
    def __init__(self, session: Callable[[], Session], memory: Memory, runner: Runner) -> None:
        self._session = session
        self._memory = memory
        self._runner = runner

    async def answer(self, request: Request) -> Response:
        """The call's file, or `{"error": …}` in the learner's language."""
        name, session = request.path_params["call"], self._session()
        # A file's name and its token are headers, to stay out of logs.
        details = dict(request.query_params) | {
            "file": unquote(request.headers.get("x-file-name", "")),
            "replaces": request.headers.get("x-replaces", ""),
        }
        try:
            content = await self._receive(request, *session.limit(name, details))
            file = await self._run(request, session.call(name, content, details))
            self._memory.keep(file, len(file.content))
            return _FileResponse(file)
        except (ClientDisconnect, TimeoutError):
            message, status = _("The file did not arrive whole. Send it again."), 408
        except Exception as error:
            message = refusal(error)
            status = 500 if message is FAULT else 400
        return JSONResponse({"error": translate(message, language_of(details))}, status)

    async def _receive(self, request: Request, most_bytes: int, too_large: Message) -> bytes:
        """Only what has come is counted, so a stalled upload takes no room that it does not use."""
        if int(request.headers.get("content-length", 0)) > most_bytes:
            raise InputError(too_large)
        stream = request.stream()
        # A full server must still answer a small call, which may be the one that frees a file.
        is_counted = request.path_params["call"] == "upload"
        content = BytesIO()
        while chunk := await asyncio.wait_for(anext(stream), STALL_SECONDS):
            if (size := content.tell() + len(chunk)) > most_bytes:
                raise InputError(too_large)
            while is_counted and not self._memory.grow(content, FILE_OVERHEAD_BYTES + size):
                await asyncio.sleep(MEMORY_POLL_SECONDS)
            content.write(chunk)
        return content.getvalue()

    async def _run(self, request: Request, call: Call) -> File:
        """The call's result, unless the request is dropped first. Its body must have been read."""
        user: Hashable = call.token or object()
        job = self._runner.hold(user, call.task)
        ended, dropped = ending_of(job), asyncio.ensure_future(request.receive())
        try:
            await asyncio.wait([ended, dropped], return_when=asyncio.FIRST_COMPLETED)
            if dropped.done():
                raise ClientDisconnect
            return result_of(job)
        finally:
            dropped.cancel()
            self._runner.release(user, call.task)
