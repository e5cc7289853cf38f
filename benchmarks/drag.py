"""Time sliders in Chromium beside a stock Streamlit app: `python -m benchmarks.drag`.

By default: θ₁, α, λ and the degree on the scene that each page opens with.
"""

import argparse
import asyncio
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from playwright.async_api import Page, async_playwright
from threadpoolctl import threadpool_limits

from board import Scene, Slider, render
from board.session.links import find_scene
from board.session.wire import frame_parts
from hosts.web.builder import build
from pages.course import COURSE
from tests.serving import CHROMIUM, QUIET_BROWSER, serve, serve_folder

from .probe import Probe, Timing, scattered

BASELINE = Path(__file__).with_name("baseline.py")
BASELINE_SLIDER = '[data-testid="stSlider"] div:has(> div > div > input)'
BASELINE_CHART = ".js-plotly-plot .cartesianlayer"
HEADLINE_KEYS = ("theta1", "alpha", "lambda", "degree")
MAIN = '[data-chart="main"], [data-table="main"]'
COLUMNS = (
    "Scene",
    "Control",
    "Python ms",
    "Click ms",
    "Slowest",
    "× faster",
    "Frames/s",
    "Settles",
)


@contextmanager
def edition(web: bool) -> Iterator[str]:
    """The address of the app's root."""
    with tempfile.TemporaryDirectory() as folder:
        if web:
            build(Path(folder, "course"), "pages.course", lambda _step: None)
        with serve_folder(Path(folder)) if web else serve() as server:
            yield server.url + "/course" * web


def sliders(
    chosen: list[str] | None, keys: list[str] | None
) -> Iterator[tuple[str, Scene, Slider]]:
    for name, (page, scene) in COURSE.scenes.items():
        first = scene is find_scene(page, None)
        if not (first if chosen is None else not chosen or {name, page.path} & {*chosen}):
            continue
        for control in scene.controls:
            wanted = keys or (HEADLINE_KEYS if chosen is None else [control.key])
            if isinstance(control, Slider) and control.shown and control.key in wanted:
                yield name, scene, control


def python_ms(scene: Scene, slider: Slider) -> float:
    """The median time to compute and encode a frame, at values that no cache has seen."""
    low, high = slider.track or (slider.low, slider.high)
    values = (np.geomspace if slider.log else np.linspace)(low, high, 12)[1:]
    times = []
    for value in (np.unique(values.round()) if slider.integer else values).tolist():
        start = time.perf_counter()
        state = scene.state({slider.key: value})
        frame_parts(scene, state, render(scene, state), "en")
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def show(*cells: str | float | None) -> None:
    texts = ["–" if c is None else f"{c:.1f}" if isinstance(c, float) else str(c) for c in cells]
    print(
        f"| {texts[0]:31} | {texts[1]:11} | " + " | ".join(f"{t:>9}" for t in texts[2:]) + " |",
        flush=True,
    )


def report(name: str, key: str, python: float | None, t: Timing, stock_ms: float) -> None:
    ratio = t.click_ms and stock_ms / t.click_ms
    show(name, key, python, t.click_ms, t.slowest_ms, ratio, t.fps, t.settle_ms)


async def time_baseline(page: Page, clicks: int) -> Timing:
    with serve(script=BASELINE) as server:
        await page.goto(server.url)
        probe = await Probe.on(page, BASELINE_SLIDER, BASELINE_CHART, rest=1.2)
        await asyncio.sleep(2)
        return await probe.measure(scattered(clicks), seconds=1)


async def time_slider(
    page: Page, url: str, key: str, shares: list[float], seconds: float
) -> Timing | None:
    await page.goto(url)
    await page.wait_for_selector('.lab[aria-busy="false"]')
    slider = f'[data-control="{key}"]'
    for group in await page.locator(f"details:not([open]):has({slider}) > summary").all():
        await group.click()
    if not await page.locator(slider).is_visible():
        return None
    if "/course/" in url:
        await page.wait_for_selector('[data-python="ready"]', state="attached")
    await asyncio.sleep(2)  # Streamlit, or the copy for offline use, is still loading
    return await (await Probe.on(page, slider, MAIN, rest=0.3)).measure(shares, seconds)


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenes", nargs="*", help="pages or page/scene; all if none is named")
    parser.add_argument("--controls", nargs="+")
    parser.add_argument("--clicks", type=int, default=24)
    parser.add_argument("--seconds", type=float, default=3, help="the length of each drag")
    parser.add_argument("--web", action="store_true", help="time the web edition")
    args = parser.parse_args()
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET_BROWSER)
        page = await browser.new_page(viewport={"width": 1280, "height": 720})
        show(*COLUMNS)
        show(*["---"] * len(COLUMNS))
        stock = await time_baseline(page, args.clicks)
        assert stock.click_ms, "the baseline's chart did not change"
        report("stock Streamlit", "lambda", None, stock, stock.click_ms)
        with edition(args.web) as root:
            for name, scene, slider in sliders(args.scenes, args.controls):
                if args.web and COURSE.scenes[name][0].needs_server:
                    continue
                url = f"{root}/{name.replace('/', '?scene=')}"
                key, shares = slider.key, scattered(args.clicks)
                if key == "degree":
                    shares = np.linspace(0.97, 0.03, round(slider.high)).tolist()
                if t := await time_slider(page, url, key, shares, args.seconds):
                    report(name, key, python_ms(scene, slider), t, stock.click_ms)
                if key == "degree" and (
                    t := await time_slider(page, f"{url}&lambda=0", key, shares, args.seconds)
                ):
                    report(name, "at λ = 0", None, t, stock.click_ms)


if __name__ == "__main__":
    with threadpool_limits(1):
        asyncio.run(main())
