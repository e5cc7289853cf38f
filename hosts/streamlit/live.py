"""The live route: a WebSocket that answers each tab's latest state with a frame."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from board.session.conversation import Session
from board.session.uploads import IDLE_SECONDS, Uploads
from board.session.wire import Parts

from .scheduler import Scheduler, ending_of

Reply = tuple[dict[str, Any], Parts]

# A frame that needs a background job waits this long for it before showing a progress bar.
PATIENCE_SECONDS = 0.3
SEND_TIMEOUT_SECONDS = 20
# The board's own script never has more requests than this unanswered.
MOST_IN_FLIGHT = 3
FLOOD_PAUSE_SECONDS = 0.02

# A frame that takes longer than this lets the next one start beside it.
TURN_SECONDS = 0.02
MOST_DRAWN_AT_ONCE = 4


class Drawing:
    """Where all connections draw their frames, in turn: threads would fight for the GIL."""

    def __init__(self, scheduler: Scheduler) -> None:
        self.turn = asyncio.Lock()
        self._scheduler = scheduler
        self._pool = ThreadPoolExecutor(MOST_DRAWN_AT_ONCE, thread_name_prefix="draw")

    def start(self, session: Session, request: str | bytes) -> asyncio.Future[Reply]:
        def draw() -> Reply:
            with self._scheduler.frame():
                return session.reply(request)

        return asyncio.get_running_loop().run_in_executor(self._pool, draw)


class Connection:
    def __init__(
        self, socket: WebSocket, session: Session, uploads: Uploads, drawing: Drawing
    ) -> None:
        self._drawing = drawing
        self._socket = socket
        self._uploads = uploads
        self._session = session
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
            self._session.hold.close()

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
        session, request = self._session, None
        while True:
            async with self._drawing.turn:
                # Taken only now, since a newer state may have come during the wait.
                request = self._take_latest() if request is None else request
                drawn = self._drawing.start(session, request)
                await asyncio.wait([drawn], timeout=TURN_SECONDS)
            head, parts = await drawn
            patience = deadline - time.monotonic()
            if not session.blocked or patience <= 0:
                return session.pack(head, parts)
            *_others, job = session.hold.waiting.values()
            await asyncio.wait([ending_of(job)], timeout=patience)

    async def _keep_file(self) -> None:
        while True:
            await asyncio.sleep(IDLE_SECONDS / 3)
            self._uploads.get(self._session.token)
