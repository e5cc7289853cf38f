"""A class against one process, on loopback: `python -m benchmarks.load`.

Each user fetches the page and its start-up scripts, and holds both sockets. A drag makes states on
a fixed beat, and each is timed from its beat until a reply covers it, so a slow server cannot
improve its figures by holding the sender back.

Each case has a server of its own, and `--cases` picks some:
  class     users drag: alone, beside a large fit, beside rude clients, and coming and going
  fairness  a lesson's background part: idle, then beside long fits and stalled uploads
  tables    every user opens and fits a table of 1.5 MB at once
  memory    the largest tables, models and downloads: one by one, then all at once
"""

import argparse
import asyncio
import math
import random
import re
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import httpx
import msgspec
import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

import data
from board import Scene, Slider
from board.session.memory import BUDGET_BYTES
from board.session.requests import FAULT
from hosts.streamlit import front_page
from hosts.streamlit.live import MOST_IN_FLIGHT
from pages.course import COURSE
from tests.serving import Server, serve

BEAT = 1 / 20
POLL = 0.05
PATIENCE = 120
PLAYGROUND = "playground/fit"
UPLOAD = f"_board/upload?scene={PLAYGROUND}&key=file"
NAME = "table.csv"
LONGEST_FIT = {"data": "digits", "penalty": "l1", "tune": True}
# Each seed gives this lesson new background work.
LESSON = "overfitting/resample"
# Rows, features, classes, values of a text column, and settings.
HEAVY: dict[str, tuple[int, int, int, int, dict[str, Any]]] = {
    "a text column of 480 values": (40_000, 1, 2, 480, {"features": ["x0", "town"]}),
    "500,000 rows of 20 classes": (500_000, 5, 20, 0, {}),
    "500,000 rows of 25 features": (500_000, 25, 2, 0, {}),
    "200,000 rows at degree 12": (200_000, 2, 2, 0, {"degree": 12}),
}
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
    return msgspec.json.encode(
        {"n": n, "page": page, "scene": scene, "state": state, **more}
    ).decode()


def _socket(server: Server, path: str, **options: Any) -> connect:
    url = server.url.replace("http", "ws") + path
    return connect(
        url, proxy=None, max_size=None, open_timeout=PATIENCE, close_timeout=1, **options
    )


async def _reply(live: ClientConnection) -> dict[str, Any]:
    reply = msgspec.json.decode(await asyncio.wait_for(live.recv(), PATIENCE))
    if "refused" in reply or reply["parts"].get("status", {}).get("problem") == str(FAULT):
        raise RuntimeError(reply.get("refused", FAULT))
    return reply


class Refused(Exception):
    """The server said why it would not do something."""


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
    # The server's size in MB, fifty times a second.
    memory: list[float] = field(default_factory=list)

    async def together(self, tasks: Sequence[Task]) -> None:
        results = await asyncio.gather(*tasks, return_exceptions=True)
        self.errors += [repr(result) for result in results if result is not None]

    async def _fetch(self, page: str) -> None:
        html = (await self.http.get(page)).raise_for_status().text
        paths = re.findall(r'"\./(static/[^"]+)"', html)
        for path in [
            *paths,
            *(f"_board/{front_page.version()}/{name}" for name in front_page.files()),
        ]:
            async with self.http.stream("GET", path) as response:
                async for _chunk in response.raise_for_status().aiter_raw():
                    pass

    @asynccontextmanager
    async def visit(self, index: int) -> AsyncIterator[User]:
        """A user with nothing cached, once Streamlit has run and the first frame has arrived."""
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
                await _settled(
                    live, msgspec.json.encode({"open": f"{page}?scene={scene}"}).decode()
                )
            yield User(live, name, slider)
            await asyncio.wait_for(await stream.ping(), PATIENCE)

    async def upload(self, table: bytes, replaces: str = "") -> str:
        headers = {"X-File-Name": NAME, "X-Replaces": replaces}
        reply = (await self.http.post(UPLOAD, content=table, headers=headers)).json()
        if "error" in reply:
            raise Refused(reply["error"])
        return reply["token"]

    async def download(self, token: str, state: dict[str, Any]) -> None:
        request = _request(
            1, PLAYGROUND, {"file": NAME, **state}, upload=token, press="predictions"
        )
        async with self.http.stream("POST", "_board/download", content=request) as response:
            if response.is_error:
                raise Refused(msgspec.json.decode(await response.aread())["error"])
            async for _chunk in response.aiter_raw():
                pass

    async def fit_uploads(self, table: bytes, until: float) -> None:
        """Send the table, wait for its fit, move λ, and start over with a new upload."""
        token = ""
        async with _socket(self.server, "/_board/live") as live:
            while time.monotonic() < until:
                token = await self.upload(table, token)
                for lam in (1, 0.1, 10):
                    await _fit(live, token, {"lambda": lam})
        await self.http.post("_board/release", content=token)

    @asynccontextmanager
    async def stalled_upload(self) -> AsyncIterator[None]:
        """It sends a byte a second, so that the server never gives up on it."""

        async def trickle() -> AsyncIterator[bytes]:
            while True:
                yield b"1"
                await asyncio.sleep(1)

        sending = asyncio.create_task(self.http.post(UPLOAD, content=trickle()))
        yield
        if not sending.cancel():
            raise RuntimeError("a stalled upload ended")

    def report_memory(self, label: str, since: int) -> None:
        rise, budget = max(self.memory[since:]) - self.memory[0], BUDGET_BYTES / 1e6
        print(f"{label:<34}{rise:>6.0f} MB above the idle server, of a budget of {budget:.0f}")
        if rise > budget:
            self.errors.append(f"{label}: over the memory budget")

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


async def _fit(live: ClientConnection, token: str, state: dict[str, Any]) -> None:
    parts = await _settled(live, _request(1, PLAYGROUND, {"file": NAME, **state}, upload=token))
    if not parts.get("readouts"):
        raise Refused(str(parts.get("verdict")))


def _table(rows: int, features: int, classes: int = 2, levels: int = 0) -> bytes:
    """With as many decimals, up to four, as the largest file has room for."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, features))
    scores = X @ rng.normal(size=(features, classes)) + rng.gumbel(size=(rows, classes))
    decimals = 4 if X.size < 6_000_000 else 0
    columns: list[tuple[str, Any]] = [(f"x{j}", x.round(decimals)) for j, x in enumerate(X.T)]
    if levels:
        columns.append(("town", np.char.add("t", rng.integers(levels, size=rows).astype(str))))
    return data.write_table([*columns, ("label", scores.argmax(axis=1))])


def _report(label: str, waits: list[float]) -> None:
    median, p95, worst = 1000 * np.percentile(waits or [math.nan], [50, 95, 100])
    print(f"{label:<34}{len(waits):>8}{median:>11.0f}{p95:>9.0f}{worst:>10.0f}", flush=True)


async def _lesson(room: Room, options: argparse.Namespace) -> None:
    table, users = _table(options.rows, 20), list[User]()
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
        await measure(f"beside a {options.rows:,}-row fit", room.fit_uploads(table, until))
        until = time.monotonic() + options.seconds
        rude = [room.misbehave(until, reads=reads) for reads in (True, False)]
        await measure("beside a flooder and a non-reader", *rude)


async def _class(room: Room, options: argparse.Namespace) -> None:
    await _lesson(room, options)
    first, waits = len(room.memory), list[float]()
    until = time.monotonic() + 60 * options.minutes
    await room.together(
        [room.come_and_go(until, waits, drags=i < options.dragging) for i in range(options.users)]
    )
    _report("with users coming and going", waits)
    tenths = [f"{max(part):.0f}" for part in np.array_split(room.memory[first:], 10) if part.size]
    print(f"\nMemory in MB over those {options.minutes:g} minutes, by tenths: {' '.join(tenths)}")
    print(f"Most memory at any time: {max(room.memory):.0f} MB")


async def _fairness(room: Room, _options: argparse.Namespace) -> None:
    seeds, table = count(1), _table(1000, 2)

    async def measure(label: str) -> float:
        """A student after another opens the lesson, then uploads a table and downloads its fit."""
        waits, transfers = [], []
        for _student in range(7):
            async with _socket(room.server, "/_board/live") as live:
                began = time.monotonic()
                await _settled(live, _request(1, LESSON, {"seed": next(seeds)}))
                waits.append((arrived := time.monotonic()) - began)
            await room.download(await room.upload(table), {})
            transfers.append(time.monotonic() - arrived)
        _report(f"background part, {label}", waits)
        _report(f"upload and download, {label}", transfers)
        return float(np.median(waits))

    print(f"{'':<34}{'times':>8}{'median ms':>11}{'p95 ms':>9}{'worst ms':>10}")
    idle = await measure("idle")
    async with AsyncExitStack() as stack:
        fits = []
        for seed in range(1, 7):
            live = await stack.enter_async_context(_socket(room.server, "/_board/live"))
            request = _request(1, PLAYGROUND, LONGEST_FIT | {"seed": seed})
            fits.append(asyncio.create_task(_settled(live, request)))
        for _upload in range(3):
            await stack.enter_async_context(room.stalled_upload())
        await asyncio.sleep(10)
        busy = await measure("busy")
        if ended := [fit for fit in fits if not fit.cancel()]:
            raise ended[0].exception() or RuntimeError("a long fit ended too soon")
    print(f"Beside 6 long fits and 3 stalled uploads: {busy / idle:.1f} times the idle time")
    process = psutil.Process(room.server.process.pid)
    await asyncio.sleep(1)
    load = await asyncio.to_thread(process.cpu_percent, 1)
    print(f"A second after their tabs closed, the server used {load:.0f}% of a core")


async def _tables(room: Room, options: argparse.Namespace) -> None:
    table, began = _table(10_200, 20), time.monotonic()
    async with AsyncExitStack() as stack:

        async def student() -> None:
            live = await stack.enter_async_context(_socket(room.server, "/_board/live"))
            await _fit(live, await room.upload(table), {})

        await room.together([student() for _student in range(options.users)])
        print(
            f"{options.users - len(room.errors)} of {options.users} users fitted a table of "
            f"{len(table) / 1e6:.1f} MB, in {time.monotonic() - began:.1f} s"
        )
        room.report_memory("with all of them open", 0)


async def _memory(room: Room, _options: argparse.Namespace) -> None:
    tables = {name: _table(*case[:-1]) for name, case in HEAVY.items()}

    async def student(name: str) -> None:
        token = await room.upload(tables[name])
        try:
            async with _socket(room.server, "/_board/live") as live:
                await _fit(live, token, HEAVY[name][-1])
                await room.download(token, HEAVY[name][-1])
        finally:
            await room.http.post("_board/release", content=token)

    async def crowded(name: str) -> None:
        try:
            await student(name)
        except Refused as refusal:
            if "Other users" not in str(refusal):
                raise
            print(f"  {name}: told to try later")

    for name in HEAVY:
        since = len(room.memory)
        await room.together([student(name)])
        room.report_memory(name, since)
    since = len(room.memory)
    await room.together([crowded(name) for name in HEAVY])
    room.report_memory("all four at once", since)
    await asyncio.sleep(2)
    room.report_memory("after they have left", -1)


Case = Callable[[Room, argparse.Namespace], Task]
CASES: dict[str, Case] = {
    "class": _class,
    "fairness": _fairness,
    "tables": _tables,
    "memory": _memory,
}


async def _run(case: Case, server: Server, options: argparse.Namespace) -> list[str]:
    process = psutil.Process(server.process.pid)
    limits = httpx.Limits(max_connections=None, max_keepalive_connections=None, keepalive_expiry=2)
    async with httpx.AsyncClient(
        base_url=server.url, trust_env=False, timeout=PATIENCE, limits=limits
    ) as http:
        room = Room(server, http)

        async def watch_memory() -> None:
            while True:
                room.memory.append(process.memory_info().rss / 1e6)
                await asyncio.sleep(0.02)

        watcher = asyncio.create_task(watch_memory())
        await asyncio.sleep(0)
        await room.together([case(room, options)])
        watcher.cancel()
    return room.errors + re.findall(r"^Traceback.*?\n(\w.*?)$", server.log, re.M | re.S)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--cases", nargs="+", choices=CASES, default=list(CASES))
    parser.add_argument("--users", type=int, default=60, help="connected")
    parser.add_argument("--dragging", type=int, default=20, help="of those")
    parser.add_argument("--seconds", type=float, default=20, help="of each of the three drags")
    parser.add_argument("--minutes", type=float, default=10, help="of users coming and going")
    parser.add_argument("--rows", type=int, default=100_000, help="in the upload, of 20 features")
    options, errors = parser.parse_args(), []
    for name in options.cases:
        print(f"\n== {name}", flush=True)
        with serve() as server:
            errors += asyncio.run(_run(CASES[name], server, options))
    print(f"\nErrors: {len(errors)}", *sorted(set(errors)), sep="\n  ")
    raise SystemExit(bool(errors))


if __name__ == "__main__":
    main()
