"""A class against one process, on loopback: `python -m benchmarks.load`.

Each user fetches the page and its start-up scripts, and holds both sockets. A drag makes states on
a fixed beat, and each is timed from its beat until a reply covers it, so a slow server cannot
improve its figures by holding the sender back.
"""

import argparse
import asyncio
import math
import random
import re
import time
from collections import deque
from collections.abc import AsyncIterator, Coroutine, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import httpx
import numpy as np
import orjson
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from board import Scene, Slider, Upload, assets
from board.session import FAULT
from pages.course import COURSE
from tests.serving import Server, serve

BEAT = 1 / 20
# As in transport.js.
MOST_IN_FLIGHT = 3
POLL = 0.05
PATIENCE = 120
Task = Coroutine[Any, Any, None]


def _slider(scene: Scene) -> Slider | None:
    """A slider on show, by preference one that makes the scene fit again."""
    state = scene.state() | {"upload": None}
    sliders = [c for c in scene.controls if isinstance(c, Slider) and (not c.when or c.when(state))]
    return min(sliders, key=lambda s: (s.key not in ("lambda", "alpha"), s.integer), default=None)


DRAGS = [(name, s) for name, (_page, scene) in COURSE.scenes.items() if (s := _slider(scene))]


def _value(slider: Slider, share: float) -> float:
    low, high = slider.track or (slider.low, slider.high)
    value = low * (high / low) ** share if slider.log else low + share * (high - low)
    return round(value) if slider.integer else value


def _request(n: int, name: str, state: dict[str, Any], **more: Any) -> str:
    page, scene = name.split("/")
    return orjson.dumps({"n": n, "page": page, "scene": scene, "state": state, **more}).decode()


def _socket(server: Server, path: str, **options: Any) -> connect:
    url = server.url.replace("http", "ws") + path
    return connect(
        url, proxy=None, max_size=None, open_timeout=PATIENCE, close_timeout=1, **options
    )


async def _reply(live: ClientConnection) -> dict[str, Any]:
    reply = orjson.loads(await asyncio.wait_for(live.recv(), PATIENCE))
    if "refused" in reply or reply["parts"].get("status", {}).get("problem") == str(FAULT):
        raise RuntimeError(reply.get("refused", FAULT))
    return reply


@dataclass
class User:
    live: ClientConnection
    scene: str
    slider: Slider

    async def drag(self, seconds: float, waits: list[float]) -> None:
        beats, phase = int(seconds / BEAT), random.random()
        start = time.monotonic() + phase * BEAT
        in_flight: deque[int] = deque()
        latest = sent = answered = 0

        async def pump() -> None:
            nonlocal sent
            if latest > sent and len(in_flight) < MOST_IN_FLIGHT:
                in_flight.append(sent := latest)
                share = 0.5 + 0.48 * math.sin(sent / 13 + math.tau * phase)
                state = {self.slider.key: _value(self.slider, share)}
                await self.live.send(_request(sent, self.scene, state))

        async def move() -> None:
            nonlocal latest
            for beat in range(1, beats + 1):
                await asyncio.sleep(start + beat * BEAT - time.monotonic())
                latest = beat
                await pump()

        async with asyncio.TaskGroup() as group:
            group.create_task(move())
            while answered < beats:
                n, now = (await _reply(self.live))["n"], time.monotonic()
                waits += [now - start - beat * BEAT for beat in range(answered + 1, n + 1)]
                answered = n
                while in_flight and in_flight[0] <= n:
                    in_flight.popleft()
                await pump()


@dataclass
class Room:
    server: Server
    http: httpx.AsyncClient
    errors: list[str] = field(default_factory=list)

    async def together(self, tasks: Sequence[Task]) -> None:
        results = await asyncio.gather(*tasks, return_exceptions=True)
        self.errors += [repr(result) for result in results if result is not None]

    async def _fetch(self, page: str) -> None:
        html = (await self.http.get(page)).raise_for_status().text
        own = [*assets.scripts(), "all.css", "math.woff2", assets.PLOTLY]
        paths = re.findall(r'"\./(static/[^"]+)"', html)
        for path in [*paths, *(f"_board/{assets.version()}/{name}" for name in own)]:
            async with self.http.stream("GET", path) as response:
                async for _chunk in response.raise_for_status().aiter_raw():
                    pass

    @asynccontextmanager
    async def visit(self, index: int) -> AsyncIterator[User]:
        """A user with nothing cached, once the page's prose and first frame have arrived."""
        name, slider = DRAGS[index % len(DRAGS)]
        page, scene = name.split("/")
        await self._fetch(page)
        async with (
            _socket(self.server, "/_stcore/stream", subprotocols=["streamlit"]) as stream,
            _socket(self.server, "/_board/live") as live,
        ):
            run = BackMsg()
            run.rerun_script.page_name, run.rerun_script.query_string = page, f"scene={scene}"
            await stream.send(run.SerializeToString())
            async with asyncio.timeout(PATIENCE):
                while not ForwardMsg.FromString(await stream.recv(False)).HasField(
                    "script_finished"
                ):
                    pass
                await _settled(live, orjson.dumps({"open": f"{page}?scene={scene}"}).decode())
            yield User(live, name, slider)
            await asyncio.wait_for(await stream.ping(), PATIENCE)

    async def fit_uploads(self, table: bytes, rows: int, until: float) -> None:
        """Send the table, wait for its fit, move λ, and start over with a new upload."""
        page, scene = next(pair for pair in COURSE.scenes.values() if pair[0].path == "playground")
        name = f"{page.path}/{scene.id}"
        key = next(c.key for c in scene.controls if isinstance(c, Upload))
        headers = {"X-File-Name": "large.csv", "X-Replaces": ""}
        async with _socket(self.server, "/_board/live") as live:
            while time.monotonic() < until:
                query = {"scene": name, "key": key}
                sent = await self.http.post(
                    "_board/upload", params=query, content=table, headers=headers
                )
                token = headers["X-Replaces"] = sent.raise_for_status().json()["token"]
                parts: dict[str, Any] = {}
                for lam in (1, 0.1, 10):
                    state = {key: "large.csv", "lambda": lam}
                    parts |= await _settled(live, _request(1, name, state, upload=token))
                if {r["key"]: r["value"] for r in parts["readouts"]}["rows"] != rows:
                    raise RuntimeError("the playground did not fit the uploaded table")
        await self.http.post("_board/release", content=headers["X-Replaces"])

    async def misbehave(self, until: float, *, reads: bool) -> None:
        """Flood with 5,000 requests a second, or send 100 a second and read no reply."""
        options = {"compression": None, "max_queue": None, "ping_interval": None}
        async with _socket(self.server, "/_board/live", **options) as live:
            if not reads:
                live.transport.pause_reading()
            with suppress(TimeoutError, ConnectionClosed):  # the server may drop either
                async with asyncio.timeout(until - time.monotonic()):
                    for n in count():
                        name, slider = DRAGS[n % len(DRAGS)]
                        state = {slider.key: _value(slider, random.random())}
                        await live.send(_request(n, name, state))
                        if not reads or n % 50 == 0:
                            await asyncio.sleep(0.01)
            live.transport.abort()

    async def come_and_go(self, until: float, waits: list[float], *, drags: bool) -> None:
        while time.monotonic() < until:
            async with self.visit(random.randrange(len(DRAGS))) as user:
                stay = min(random.uniform(5, 40), until - time.monotonic())
                await (user.drag(stay, waits) if drags else asyncio.sleep(stay))


async def _settled(live: ClientConnection, request: str) -> dict[str, Any]:
    """Ask again, as the board does, until no job is still running."""
    parts: dict[str, Any] = {}
    async with asyncio.timeout(PATIENCE):
        while True:
            await live.send(request)
            reply = await _reply(live)
            parts |= reply["parts"]
            if "progress" not in reply:
                return parts
            await asyncio.sleep(POLL)


def _table(rows: int) -> bytes:
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, 20))
    y = X @ rng.normal(size=20) + rng.logistic(size=rows) > 0
    header = "".join(f"x{j}," for j in range(20)) + "label\n"
    line = "%.4f," * 20 + "%d\n"
    return (header + "".join(line % (*x, label) for x, label in zip(X, y, strict=True))).encode()


def _report(label: str, waits: list[float]) -> None:
    median, p95, worst = 1000 * np.percentile(waits or [math.nan], [50, 95, 100])
    print(f"{label:<34}{len(waits):>8}{median:>11.0f}{p95:>9.0f}{worst:>10.0f}", flush=True)


async def _lesson(room: Room, options: argparse.Namespace) -> None:
    table, users = _table(options.rows), list[User]()
    async with AsyncExitStack() as stack:

        async def enter(index: int) -> None:
            users.append(await stack.enter_async_context(room.visit(index)))

        started = time.monotonic()
        await room.together([enter(index) for index in range(options.users)])
        print(f"{len(users)} users opened a page in {time.monotonic() - started:.1f} s")
        # Spread over the course, and not just those whose scenes opened first.
        users.sort(key=lambda user: list(COURSE.scenes).index(user.scene))
        picks = np.linspace(0, len(users), options.dragging, endpoint=False).astype(int)
        dragging = [users[index] for index in set(picks) if users]
        print(f"{len(dragging)} drag on {len({user.scene for user in dragging})} scenes\n")
        print(f"{'':<34}{'states':>8}{'median ms':>11}{'p95 ms':>9}{'worst ms':>10}")

        async def measure(label: str, *others: Task) -> None:
            waits: list[float] = []
            await room.together([*(u.drag(options.seconds, waits) for u in dragging), *others])
            _report(label, waits)

        await measure("alone")
        until = time.monotonic() + options.seconds
        await measure(
            f"beside a {options.rows:,}-row fit", room.fit_uploads(table, options.rows, until)
        )
        until = time.monotonic() + options.seconds
        rude = [room.misbehave(until, reads=reads) for reads in (True, False)]
        await measure("beside a flooder and a non-reader", *rude)


async def _run(server: Server, options: argparse.Namespace) -> list[str]:
    process, memory = psutil.Process(server.process.pid), list[float]()

    async def watch_memory() -> None:
        while True:
            memory.append(process.memory_info().rss / 1e6)
            await asyncio.sleep(0.25)

    limits = httpx.Limits(max_connections=None, max_keepalive_connections=None, keepalive_expiry=2)
    async with httpx.AsyncClient(
        base_url=server.url, trust_env=False, timeout=PATIENCE, limits=limits
    ) as http:
        room, watcher = Room(server, http), asyncio.create_task(watch_memory())
        await _lesson(room, options)
        first, waits = len(memory), list[float]()
        until = time.monotonic() + 60 * options.minutes
        await room.together(
            [
                room.come_and_go(until, waits, drags=i < options.dragging)
                for i in range(options.users)
            ]
        )
        watcher.cancel()
    _report("with users coming and going", waits)
    tenths = [f"{max(part):.0f}" for part in np.array_split(memory[first:], 10) if part.size]
    print(f"\nMemory in MB over those {options.minutes:g} minutes, by tenths: {' '.join(tenths)}")
    print(f"Most memory at any time: {max(memory):.0f} MB")
    return room.errors + re.findall(r"^Traceback.*?\n(\w.*?)$", server.log, re.M | re.S)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("--users", type=int, default=60, help="connected")
    parser.add_argument("--dragging", type=int, default=20, help="of those")
    parser.add_argument("--seconds", type=float, default=20, help="of each of the three drags")
    parser.add_argument("--minutes", type=float, default=10, help="of users coming and going")
    parser.add_argument("--rows", type=int, default=100_000, help="in the upload, of 20 features")
    options = parser.parse_args()
    with serve() as server:
        errors = asyncio.run(_run(server, options))
    print(f"Errors: {len(errors)}", *sorted(set(errors)), sep="\n  ")
    raise SystemExit(bool(errors))


if __name__ == "__main__":
    main()
