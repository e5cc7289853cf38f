"""Time and memory for a learner's table: in Python, over the live route, and in a browser.

Run `python -m benchmarks.tables`. Each size has a process of its own, so that its peak memory is
its own. The table is a CSV file of 20 features and a label.
"""

import argparse
import json
import statistics
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy as np
import psutil
from playwright.sync_api import sync_playwright
from threadpoolctl import threadpool_limits
from websockets.sync.client import connect

import data
from board import Uploaded, render
from core import InputError
from data import limits
from pages.playground.fit import SCENE
from pages.playground.model.sources import receive
from tests.serving import CHROMIUM, QUIET_BROWSER, Server, serve

FEATURES = 20
LAMS = (0.01, 30, 0.3, 1000, 3, 0.001, 100)
NAME = "table.csv"
PAINTED = "() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
Figures = dict[str, str]


def table(m: int, classes: int = 2) -> bytes:
    rng = np.random.default_rng(0)
    X = rng.normal(size=(m, FEATURES)) + 0.6 * rng.normal(size=(m, 1))
    y = (X @ rng.normal(0, 0.3, (FEATURES, classes)) + rng.gumbel(size=(m, classes))).argmax(axis=1)
    columns = [(f"x{j + 1}", column.round(5)) for j, column in enumerate(X.T)]
    return data.write_table([*columns, ("label", y)])


def past_the_limits() -> dict[str, bytes]:
    wide = b",".join(b"%d" % j for j in range(limits.MAX_COLUMNS + 2)) + b"\n"
    return {
        "Refuse: size": b"1.5,2.5,1\n" * (limits.MAX_BYTES // 10 + 1),
        "Refuse: rows": b"a,b,y\n" + b"1.5,2.5,1\n3.5,0.5,0\n" * (2 * limits.MAX_ROWS),
        "Refuse: columns": wide * 20_000,
    }


@contextmanager
def measuring(figures: Figures, name: str, process: psutil.Process) -> Iterator[None]:
    """Record the time taken, and how far the process's memory rose at its peak."""
    sizes, done = [process.memory_info().rss], threading.Event()

    def watch() -> None:
        while not done.wait(0.004):
            sizes.append(process.memory_info().rss)

    watcher = threading.Thread(target=watch)
    watcher.start()
    began = time.perf_counter()
    try:
        yield
    finally:
        took = time.perf_counter() - began
        done.set()
        watcher.join()
    figures[name] = f"{1000 * took:,.0f} ms, +{(max(sizes) - sizes[0]) / 2**20:.0f} MB"


def time_lambdas(change: Callable[[float], object]) -> str:
    times = []
    for lam in LAMS:
        began = time.perf_counter()
        change(lam)
        times.append(1000 * (time.perf_counter() - began))
    return f"{statistics.median(times):.0f} ms (slowest {max(times):.0f})"


def in_python(content: bytes) -> Figures:
    figures: Figures = {}
    process = psutil.Process()
    with threadpool_limits(1):
        with measuring(figures, "Load the table libraries", process):
            receive(Uploaded(NAME, table(50)))
        state = {"file": NAME, "upload": (file := Uploaded(NAME, content))}
        with measuring(figures, "Read", process):
            receive(file)
        with measuring(figures, "First fit", process):
            render(SCENE, state)["cost"]
        figures["Change λ"] = time_lambdas(lambda lam: render(SCENE, state | {"lambda": lam}))
        with measuring(figures, "Refuse: degree", process):
            assert not render(SCENE, state | {"degree": 12}).readouts
        with measuring(figures, "Refuse: classes", process):
            assert not render(SCENE, state | {"label": "x1", "model": "softmax"}).readouts
        for name, refused in past_the_limits().items():
            with measuring(figures, name, process), suppress(InputError):
                receive(Uploaded(NAME, refused))
                raise AssertionError(f"{name}: the file was accepted")
    return figures


def post(server: Server, content: bytes) -> dict[str, str]:
    connection = HTTPConnection("127.0.0.1", server.port)
    address = f"/_board/upload?scene=playground/{SCENE.id}&key=file"
    try:
        connection.request("POST", address, content, {"X-File-Name": NAME})
        return json.load(connection.getresponse())
    finally:
        connection.close()


def over_the_live_route(content: bytes) -> Figures:
    figures: Figures = {}
    with (
        serve() as server,
        connect(f"ws://127.0.0.1:{server.port}/_board/live", proxy=None) as live,
    ):
        process = psutil.Process(server.process.pid)

        def show(token: str | None, **state: Any) -> None:
            view = {"page": "playground", "scene": SCENE.id, "state": state, "upload": token}
            live.send(json.dumps(view))
            while "progress" in json.loads(live.recv()):
                live.send(json.dumps(view))

        show(None)
        with measuring(figures, "Upload to first fit", process):
            token = post(server, content)["token"]
            show(token, file=NAME)
        figures["Change λ"] = time_lambdas(lambda lam: show(token, file=NAME, **{"lambda": lam}))
        for name, refused in past_the_limits().items():
            with measuring(figures, name, process):
                assert "error" in post(server, refused)
    return figures


def in_a_browser(content: bytes) -> Figures:
    figures: Figures = {}
    rows = content.count(b"\n") - 1
    with serve() as server, sync_playwright() as playwright, tempfile.TemporaryDirectory() as home:
        process, path = psutil.Process(server.process.pid), Path(home, NAME)
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET_BROWSER)
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.goto(f"{server.url}/playground")
        page.wait_for_selector('.lab[aria-busy="false"]')

        path.write_bytes(content)
        with measuring(figures, "Choose the file to first fit", process):
            page.set_input_files('[data-control="file"]', path)
            page.wait_for_function(
                "(rows) => document.querySelector('[data-readout=rows]')?.dataset.value == rows",
                arg=rows,
            )
            page.evaluate(PAINTED)
        page.wait_for_selector('.lab[aria-busy="false"]')
        figures["Change λ to repaint"] = time_lambdas(
            lambda lam: page.evaluate(
                f"""async (lambda) => {{
                const cost = () => document.querySelector("[data-readout=cost]").dataset.value;
                const [before, slider] = [cost(), document.querySelector("[data-control=lambda]")];
                slider.value = Math.log10(lambda);
                slider.dispatchEvent(new Event("input"));
                while (cost() === before) await new Promise(requestAnimationFrame);
                await ({PAINTED})(); }}""",
                lam,
            )
        )
        for name, refused in past_the_limits().items():
            path.write_bytes(refused)
            with measuring(figures, name, process):
                page.set_input_files('[data-control="file"]', path)
                page.wait_for_selector("[data-notice]")
            page.click('.notices [data-tool="close"]')
    return figures


def main() -> None:
    ways = {"python": in_python, "live": over_the_live_route, "browser": in_a_browser}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--classes", type=int, default=2)
    parser.add_argument("--through", nargs="+", choices=ways, default=list(ways))
    arguments = parser.parse_args()
    tables = [table(m, arguments.classes) for m in arguments.rows]

    print(
        f"{FEATURES} features, {arguments.classes} classes. Memory: the server's rise at its peak."
    )
    sizes = zip(arguments.rows, tables, strict=True)
    header = ["Through", "Step", *(f"{m:,} rows ({len(t) / 2**20:.1f} MB)" for m, t in sizes)]
    print("\n| " + " | ".join(header) + " |\n|---|---" + "|--:" * len(tables) + "|")
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
        for way in arguments.through:
            columns = list(fresh.map(ways[way], tables))
            for step in columns[0]:
                cells = [way, step, *(figures[step] for figures in columns)]
                print("| " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main()
