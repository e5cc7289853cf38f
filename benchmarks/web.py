"""Time the web edition's start, and weigh it: `python -m benchmarks.web`.

Beside it, in the same run: the stock Streamlit baseline, and a bare Pyodide that imports NumPy.
"""

import asyncio
import gzip
import json
import os
import shutil
import signal
import statistics
import subprocess
import tempfile
import time
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from playwright.async_api import Browser, BrowserContext, Page, async_playwright

from hosts.web import runtime
from hosts.web.builder import build
from pages.course import COURSE, LESSONS
from tests.serving import CHROMIUM, QUIET_BROWSER, Server, serve, serve_folder

from .drag import BASELINE, MAIN
from .opening import FIRST_CHART, SlowLink, new_page, turn_every_step
from .probe import Probe

VISITS = 3
SLOW_BYTES_A_SECOND = 10e6 / 8
SLOWER = 4
WHEN_SET = """(name) => new Promise(function look(done) {
  if (document.documentElement.dataset[name]) done(performance.now());
  else setTimeout(look, 5, done);
})"""
BARE_PAGE = """<script>
  new Worker("worker.js", {type: "module"}).onmessage = () =>
    (document.documentElement.dataset.python = "ready");
</script>"""
# Opens every lesson scene, and moves each of its sliders.
WALK = """<iframe src="course/" style="width: 1280px; height: 720px"></iframe><script type="module">
  const until = async (selector) => {
    do await new Promise((done) => setTimeout(done, 500));
    while (!frames[0].document.querySelector(selector));
  };
  await until("[data-python]");
  for (const link of %s) {
    await frames[0].logitlab.open(link);
    for (const slider of frames[0].document.querySelectorAll("[type=range]")) {
      slider.value = 0.7 * slider.value + 0.15 * slider.max;
      slider.dispatchEvent(new Event("input"));
      await until('.lab[aria-busy="false"]');
    }
  }
  fetch("walked");
</script>"""
BARE_WORKER = """
  import {loadPyodide} from "./pyodide.mjs";
  const numpy = fetch("numpy.zip").then((response) => response.arrayBuffer());
  const pyodide = await loadPyodide();
  pyodide.unpackArchive(await numpy, "zip");
  pyodide.runPython("import numpy");
  postMessage(0);
"""


@contextmanager
def built_site() -> Iterator[tuple[Path, Server]]:
    """A folder with the site in /course and bare Pyodide in /bare, and its server."""
    with tempfile.TemporaryDirectory() as name:
        build(Path(name, "course"), "pages.course", lambda _step: None)
        fetched, bare = runtime.fetch(lambda _step: None), Path(name, "bare")
        shutil.copytree(fetched.pyodide, bare)
        with zipfile.ZipFile(bare / "numpy.zip", "w", zipfile.ZIP_DEFLATED) as wheel:
            for path in (fetched.libraries / "numpy").rglob("*"):
                if "tests" not in path.parts and path.suffix in (".py", ".so"):
                    wheel.write(path, path.relative_to(fetched.libraries))
        (bare / "index.html").write_text(BARE_PAGE)
        (bare / "worker.js").write_text(BARE_WORKER)
        with serve_folder(Path(name)) as server:
            yield Path(name), server


def _renderers() -> list[psutil.Process]:
    found = []
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            found += [child] * ("--type=renderer" in " ".join(child.cmdline()))
    return found


def _signal(processes: list[psutil.Process], which: signal.Signals) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(which)


async def _slow_down() -> None:
    """Pauses the tabs' processes for most of the time: DevTools' own throttle spares workers."""
    while True:
        renderers = _renderers()
        for _beat in range(10):
            try:
                _signal(renderers, signal.SIGSTOP)
                await asyncio.sleep(0.004 * (SLOWER - 1))
            finally:
                _signal(renderers, signal.SIGCONT)
            await asyncio.sleep(0.004)


async def _visit(context: BrowserContext, url: str, slow: bool) -> tuple[float, float]:
    """Milliseconds to the first chart, and to Python; 0 for what the page does not have."""
    page = await context.new_page()
    await asyncio.sleep(0.5)
    brake = asyncio.create_task(_slow_down() if slow else asyncio.sleep(0))
    await page.goto(url, wait_until="commit")
    chart = 0 if "/bare" in url else await page.evaluate(FIRST_CHART)
    python = await page.evaluate(WHEN_SET, "python") if url.count("/") > 2 else 0
    brake.cancel()
    if "/course" in url:
        await page.wait_for_function("navigator.serviceWorker.controller", timeout=120_000)
    await page.close()
    return chart, python


async def _openings(browser: Browser, urls: dict[str, str], label: str, visits: int) -> None:
    times: dict[str, list[tuple[float, float]]] = {}
    for _round in range(visits):
        for name, url in urls.items():
            async with await browser.new_context(
                viewport={"width": 1280, "height": 720}
            ) as context:
                for visit in ("first", "second"):
                    took = await _visit(context, url, label == "slow")
                    times.setdefault(f"{name}, {visit} visit", []).append(took)
    print(f"\n{label:<32}{'first chart ms':>16}{'Python ms':>12}")
    for name, pairs in times.items():
        chart, python = (statistics.median(column) for column in zip(*pairs, strict=True))
        print(f"{name:<32}{chart:>16.0f}{python:>12.0f}", flush=True)


async def _over_a_slow_link(browser: Browser, urls: dict[str, str]) -> None:
    slowed = {}
    for name, url in urls.items():
        port, _slash, path = url.rpartition(":")[2].partition("/")
        link = SlowLink(int(port), SLOW_BYTES_A_SECOND)
        relay = await asyncio.start_server(link.relay, "127.0.0.1")
        slowed[name] = f"http://127.0.0.1:{relay.sockets[0].getsockname()[1]}/{path}".rstrip("/")
    await _openings(browser, slowed, "slow", 1)


async def _weigh(page: Page, url: str, folder: Path) -> None:
    asked: list[str] = []
    page.context.on("request", lambda request: asked.append(request.url))
    await page.goto(f"{url}/overfitting")
    await page.evaluate(WHEN_SET, "python")
    files = [folder / address.partition("/course/")[2] for address in asked]
    sizes = {path: len(gzip.compress(path.read_bytes())) / 1e6 for path in files if path.is_file()}
    first = sum(size for path, size in sizes.items() if path.suffix != ".bin")
    python = sum(path.stat().st_size for path in folder.glob("_board/*.bin")) / 1e6
    print(f"\nCompressed: {first:.2f} MB before the first chart, {first + python:.1f} MB in all")


def _memory(folder: Path, server: Server) -> None:
    """With no DevTools attached, since they keep a copy of all that a page downloads."""
    scenes = [key for key, (page, _scene) in COURSE.scenes.items() if page in LESSONS]
    links = [key.replace("/", "?scene=") for key in scenes]
    (folder / "walk.html").write_text(WALK % json.dumps(links))
    flags = ["--headless", "--window-size=1280,860", f"--user-data-dir={folder / 'profile'}"]
    flags += [
        *QUIET_BROWSER,
        "--enable-unsafe-swiftshader",
        *["--no-sandbox"] * (os.geteuid() == 0),
    ]
    command, most = [str(CHROMIUM), *flags, f"{server.url}/walk.html"], 0.0
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as browser:
        while "/walked" not in server.log:
            time.sleep(0.2)
            with suppress(psutil.NoSuchProcess):
                most = max([most, *(tab.memory_full_info().uss / 1e6 for tab in _renderers())])
        browser.terminate()
    print(f"The tab's private memory, with its worker, through the course: at most {most:.0f} MB")


async def _slow_drag(page: Page, url: str) -> None:
    await page.goto(f"{url}/overfitting")
    await page.evaluate(WHEN_SET, "python")
    probe = await Probe.on(page, '[data-control="lambda"]', MAIN, rest=1)
    brake = asyncio.create_task(_slow_down())
    fps, _settle = await probe.drag(3)
    brake.cancel()
    print(f"A drag of λ with the processor {SLOWER} times slower: {fps:.0f} frames a second")


async def main() -> None:
    with built_site() as (folder, server), serve(script=BASELINE) as stock:
        root = server.url
        urls = {"stock": stock.url, "bare": f"{root}/bare/", "web": f"{root}/course/overfitting"}
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET_BROWSER)
            await _openings(browser, urls, "loopback", VISITS)
            await _over_a_slow_link(browser, urls)
            page = await new_page(browser)
            await _weigh(page, f"{root}/course", folder / "course")
            await _slow_drag(page, f"{root}/course")
            await page.close()
            await turn_every_step(await new_page(browser), f"{root}/course")
        _memory(folder, server)


if __name__ == "__main__":
    asyncio.run(main())
