"""The live route: a WebSocket that answers each tab's latest state with a frame."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from .scene import Course
from .session import Session
from .uploads import IDLE_SECONDS, Uploads

# A frame that needs a background job waits this long for it before showing a progress bar.
PATIENCE_SECONDS = 0.3
SEND_TIMEOUT_SECONDS = 20
# The board's own script never has more requests than this unanswered.
MOST_IN_FLIGHT = 4
FLOOD_PAUSE_SECONDS = 0.02

# Few threads: they share one interpreter lock with the event loop.
_DRAWING = ThreadPoolExecutor(max_workers=2, thread_name_prefix="draw")


class Connection:
    def __init__(self, socket: WebSocket, course: Course, uploads: Uploads) -> None:
        self._socket = socket
        self._uploads = uploads
        self._session = Session(course, uploads)
        self._latest: str | bytes = ""
        self._unanswered = 0
        self._arrived = asyncio.Event()

    async def serve(self) -> None:
        await self._socket.accept()
        tasks = [
            asyncio.create_task(loop()) for loop in (self._read, self._answer, self._keep_file)
        ]
        try:
            done, _running = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            with suppress(WebSocketDisconnect, TimeoutError):
                done.pop().result()
        finally:
            for task in tasks:
                task.cancel()
            self._session.asker.close()

    async def _read(self) -> None:
        while (message := await self._socket.receive())["type"] == "websocket.receive":
            self._latest = message.get("text") or message.get("bytes") or ""
            self._unanswered += 1
            self._arrived.set()
            if self._unanswered > MOST_IN_FLIGHT:
                # Not reading makes TCP hold the sender back.
                await asyncio.sleep(FLOOD_PAUSE_SECONDS)

    async def _answer(self) -> None:
        while await self._arrived.wait():
            self._arrived.clear()
            flooding, self._unanswered = self._unanswered > MOST_IN_FLIGHT, 0
            started = time.monotonic()
            reply = await self._reply(self._latest, started + PATIENCE_SECONDS)
            async with asyncio.timeout(SEND_TIMEOUT_SECONDS):
                await self._socket.send_text(reply)
            if flooding:
                await asyncio.sleep(FLOOD_PAUSE_SECONDS + 4 * (time.monotonic() - started))

    async def _reply(self, request: str | bytes, deadline: float) -> str:
        session, loop = self._session, asyncio.get_running_loop()
        while True:
            head, parts = await loop.run_in_executor(_DRAWING, session.reply, request)
            patience = deadline - time.monotonic()
            if not session.blocked or patience <= 0:
                return session.pack(head, parts)
            job = asyncio.wrap_future(session.asker.waiting[-1].future)
            # The next frame reports the job's error; this wrapper only waits.
            job.add_done_callback(lambda done: done.cancelled() or done.exception())
            await asyncio.wait([job], timeout=patience)

    async def _keep_file(self) -> None:
        while True:
            await asyncio.sleep(IDLE_SECONDS / 3)
            self._uploads.get(self._session.token)
