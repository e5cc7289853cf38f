"""The board's routes and start-up, for `st.App`: they run in Streamlit's own process."""

import asyncio
import gc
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
from .live import Connection
from .scene import Course, render
from .sharing import Sharing
from .transfers import Transfers, explained
from .uploads import Uploads
from .welcome import announce
from .windows import keep_listening
from .wire import frame_parts

SWEEP_SECONDS = 10


class Board:
    def __init__(self, course: Course, lectures: Path) -> None:
        """`lectures` is the folder of ready-made lecture files."""
        self.course = course
        self._lectures = Lectures(course, lectures)
        self.uploads = Uploads()
        self._turn = asyncio.Lock()

    def routes(self, base_path: str = "") -> list[BaseRoute]:
        """`base_path` is Streamlit's `server.baseUrlPath`, which custom routes do not get."""
        base = "/".join(["", *filter(None, base_path.split("/"))])
        root = f"{base}/_board"
        transfers = Transfers(self.course, self.uploads)
        posts = {
            "upload": transfers.upload,
            "release": transfers.release,
            "download": transfers.download,
            "share": Sharing(self.course).share,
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
        await Connection(socket, self.course, self.uploads, self._turn).serve()

    @asynccontextmanager
    async def lifespan(self, _app: object) -> AsyncIterator[None]:
        # The fits are small and the users many: more BLAS threads would only fight each other.
        threadpool_limits(1)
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
