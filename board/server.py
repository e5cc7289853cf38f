"""The board's routes and start-up, for `st.App`: they run in Streamlit's own process."""

import asyncio
import ctypes
import gc
import platform
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket
from threadpoolctl import threadpool_limits

from . import assets
from .front_page import front_page
from .lectures import Lectures
from .live import Connection, Drawing
from .memory import Memory
from .posts import Posts, explained
from .scene import Course, render
from .scheduler import Scheduler
from .session import Session
from .uploads import Uploads
from .welcome import announce
from .windows import keep_listening
from .wire import frame_parts

SWEEP_SECONDS = 10
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3


def _return_freed_memory() -> None:
    """glibc would keep freed arrays of up to 32 MB, for each thread and outside the budget."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(M_MMAP_THRESHOLD, 2 * 2**20)
        libc.mallopt(M_TRIM_THRESHOLD, 8 * 2**20)


class Board:
    def __init__(self, course: Course, lectures: Path) -> None:
        """`lectures` is the folder of ready-made lecture files."""
        self.course = course
        self._lectures = Lectures(course, lectures)
        self.uploads = Uploads(Memory())
        self._scheduler = Scheduler(self.uploads.memory)
        self._drawing = Drawing(self._scheduler)

    def session(self) -> Session:
        """A new tab's session. Close its `hold` when the tab has gone."""
        return Session(self.course, self.uploads, self._scheduler)

    def routes(self, base_path: str = "") -> list[BaseRoute]:
        """`base_path` is Streamlit's `server.baseUrlPath`, which custom routes do not get."""
        base = "/".join(["", *filter(None, base_path.split("/"))])
        root = f"{base}/_board"
        answers = Posts(self.course, self.uploads, self._scheduler)
        posts = {
            "upload": answers.upload,
            "release": answers.release,
            "download": answers.download,
            "share": answers.share,
            "read-lecture": self._lectures.read,
            "write-lecture": self._lectures.write,
        }
        return [
            *(Route(f"{base}/{page.path}", front_page) for page in self.course.pages),
            WebSocketRoute(f"{root}/live", self._live),
            Route(f"{root}/{{version}}/{{name}}", assets.serve),
            *(Route(f"{root}/{name}", explained(f), methods=["POST"]) for name, f in posts.items()),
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
        # The first visitor of a scene should not wait for its imports and caches, nor stall others.
        for _page, scene in self.course.scenes.values():
            frame_parts(scene, scene.state(), render(scene), "en")
        # Start-up's objects live for good, so a collection need not stall a drag to visit them.
        gc.freeze()
        chores = asyncio.create_task(self._chores())
        keep_listening()
        announce()
        yield
        chores.cancel()

    async def _chores(self) -> None:
        await asyncio.to_thread(assets.compressed, assets.PLOTLY)
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            self.uploads.expire()
