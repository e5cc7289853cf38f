"""The board's routes and start-up, for `st.App`: they run in Streamlit's own process."""

import asyncio
import ctypes
import gc
import platform
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.convertors import StringConvertor, register_url_convertor
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket
from threadpoolctl import threadpool_limits

from board.scene.course import Course, render
from board.session.conversation import Session
from board.session.memory import Memory
from board.session.prose import prose
from board.session.uploads import Uploads
from board.session.wire import frame_parts

from . import network
from .front_page import PLOTLY, compressed, front_page, serve_file, without_slash
from .live import Connection, Drawing
from .posts import Posts
from .scheduler import Scheduler
from .terminal import announce
from .windows import keep_listening

SWEEP_SECONDS = 10
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3


class _PagePath(StringConvertor):
    """Any name but those of Streamlit's own files: the board says which pages do not exist."""

    regex = r"(?!favicon\.png|manifest\.json)[^/]+"


register_url_convertor("page", _PagePath())


def _return_freed_memory() -> None:
    """glibc would keep freed arrays of up to 32 MB, for each thread and outside the budget."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(M_MMAP_THRESHOLD, 2 * 2**20)
        libc.mallopt(M_TRIM_THRESHOLD, 8 * 2**20)


class Board:
    def __init__(self, course: Course) -> None:
        self.course = course
        self.uploads = Uploads(Memory())
        self._scheduler = Scheduler(self.uploads.memory)
        self._drawing = Drawing(self._scheduler)

    def session(self) -> Session:
        """A new tab's session. Close its `hold` when the tab has gone."""
        return Session(self.course, self.uploads, self._scheduler, network.addresses)

    def routes(self, base_path: str = "") -> list[BaseRoute]:
        """`base_path` is Streamlit's `server.baseUrlPath`, which custom routes do not get."""
        base = "".join(f"/{folder}" for folder in base_path.split("/") if folder)
        root = f"{base}/_board"
        posts = Posts(self.session, self.uploads.memory, self._scheduler)
        return [
            Route(f"{base}/", front_page),
            Route(f"{base}/{{page:page}}", front_page),
            Route(f"{base}/{{page:page}}/", without_slash),
            WebSocketRoute(f"{root}/live", self._live),
            Route(f"{root}/{{call}}", posts.answer, methods=["POST"]),
            Route(f"{root}/{{version}}/{{name:path}}", serve_file),
        ]

    async def _live(self, socket: WebSocket) -> None:
        await Connection(socket, self.session(), self.uploads, self._drawing).serve()

    @asynccontextmanager
    async def lifespan(self, _app: object) -> AsyncIterator[None]:
        # The fits are small and the users many: more BLAS threads would only fight each other.
        threadpool_limits(1)
        _return_freed_memory()
        # Beside a background job, a frame waits this long each time that NumPy lets go of the GIL.
        sys.setswitchinterval(0.0005)
        # The first visitor of a scene or step should not wait for its caches, nor stall others.
        for page, scene in self.course.scenes.values():
            prose(self.course, page, scene, "en")
            for step, state in enumerate(scene.starts):
                frame_parts(scene, state, render(scene, state), "en", step)
        # Start-up's objects live for good, so a collection need not stall a drag to visit them.
        gc.freeze()
        chores = asyncio.create_task(self._chores())
        keep_listening()
        announce()
        yield
        chores.cancel()

    async def _chores(self) -> None:
        await asyncio.to_thread(compressed, PLOTLY)
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            self.uploads.expire()
