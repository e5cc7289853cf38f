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
MOST_IN_FLIGHT = 3
FLOOD_PAUSE_SECONDS = 0.02

# A frame that takes longer than this lets the next one start beside it.
TURN_SECONDS = 0.02

_DRAWING = ThreadPoolExecutor(max_workers=4, thread_name_prefix="draw")


class Connection:
    def __init__(
        self, socket: WebSocket, course: Course, uploads: Uploads, turn: asyncio.Lock
    ) -> None:
        """All connections share `turn`: threads that draw at once waste their time on the GIL."""
        self._turn = turn
        self._socket = socket
        self._uploads = uploads
        self._session = Session(course, uploads)
        self._latest: str | bytes = ""
        self._unanswered = 0
        self._flooding = False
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
            started = time.monotonic()
            reply = await self._reply(started + PATIENCE_SECONDS)
            async with asyncio.timeout(SEND_TIMEOUT_SECONDS):
                await self._socket.send_text(reply)
            if self._flooding:
                await asyncio.sleep(FLOOD_PAUSE_SECONDS + 4 * (time.monotonic() - started))

    def _take_latest(self) -> str | bytes:
        self._arrived.clear()
        self._flooding, self._unanswered = self._unanswered > MOST_IN_FLIGHT, 0
        return self._latest

    async def _reply(self, deadline: float) -> str:
        session, loop, request = self._session, asyncio.get_running_loop(), None
        while True:
            async with self._turn:
                # Taken only now, since a newer state may have come during the wait.
                request = self._take_latest() if request is None else request
                drawn = loop.run_in_executor(_DRAWING, session.reply, request)
                await asyncio.wait([drawn], timeout=TURN_SECONDS)
            head, parts = await drawn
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
