"""Time opening the app, moving on, and a drag over a slow link: `python -m benchmarks.opening`."""

import asyncio
import math
import statistics
import time
from contextlib import suppress

from playwright.async_api import Browser, Page, async_playwright

from pages.course import COURSE
from tests.serving import CHROMIUM, QUIET_BROWSER, serve

from .drag import BASELINE, MAIN
from .probe import Probe

VISITS = 7
ROUND_TRIP_SECONDS = 0.05
DRAG_SECONDS = 3
FIRST_CHART = """() => new Promise(function look(done) {
  if (document.querySelector(".js-plotly-plot .point")) done(performance.now());
  else requestAnimationFrame(() => look(done));
})"""
NEXT_SCENE = """async (link) => {
  const start = performance.now();
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  await logitlab.open(link);
  do await painted(); while (!document.querySelector(".main .main-svg, .main table"));
  return performance.now() - start;
}"""


NEXT_STEP = """async () => {
  const start = performance.now();
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  logitlab.turn(1);
  do await painted(); while (!logitlab.transport.idle || !logitlab.stage.settled);
  return performance.now() - start;
}"""


class SlowLink:
    """A relay on loopback that delays both ways, and counts the bytes that the server sends."""

    def __init__(self, port: int, bytes_a_second: float = math.inf) -> None:
        self._port = port
        self._rate = bytes_a_second
        self._free_at = 0.0
        self.received = 0

    async def relay(self, near: asyncio.StreamReader, back: asyncio.StreamWriter) -> None:
        far, out = await asyncio.open_connection("127.0.0.1", self._port)
        with suppress(ConnectionError, asyncio.CancelledError):
            await asyncio.gather(self._pass(near, out, 0), self._pass(far, back, 1))

    async def _pass(
        self, source: asyncio.StreamReader, to: asyncio.StreamWriter, down: int
    ) -> None:
        later = asyncio.get_running_loop().call_later
        while chunk := await source.read(1 << 16):
            self.received += down * len(chunk)
            # All connections share the rate.
            self._free_at = max(self._free_at, time.monotonic()) + down * len(chunk) / self._rate
            await asyncio.sleep(down * (self._free_at - time.monotonic()))
            later(ROUND_TRIP_SECONDS / 2, to.write, chunk)
        later(ROUND_TRIP_SECONDS, to.close)


async def new_page(browser: Browser) -> Page:
    return await browser.new_page(viewport={"width": 1280, "height": 720})


async def first_chart_ms(browser: Browser, url: str) -> float:
    page = await new_page(browser)
    await page.goto(url, wait_until="commit")
    took: float = await page.evaluate(FIRST_CHART)
    await page.close()
    await asyncio.sleep(0.5)
    return took


async def compare_openings(browser: Browser, ours: str) -> None:
    with serve(script=BASELINE) as stock:
        visits = [
            [await first_chart_ms(browser, url) for url in (stock.url, f"{ours}/overfitting")]
            for _ in range(1 + VISITS)
        ]
    theirs, own = (statistics.median(times) for times in zip(*visits[1:], strict=True))
    print(f"First chart, empty cache: {own:.0f} ms; stock {theirs:.0f} ms; {own / theirs:.2f}×")


async def walk_the_course(browser: Browser, url: str) -> None:
    page = await new_page(browser)
    await page.goto(f"{url}/glossary")
    await asyncio.sleep(3)
    times = {}
    for key in COURSE.scenes:
        await page.wait_for_selector('.lab[aria-busy="false"]')
        await asyncio.sleep(0.5)
        times[key] = await page.evaluate(NEXT_SCENE, key.replace("/", "?scene="))
    await page.close()
    slowest = ", ".join(f"{k} {times[k]:.0f}" for k in sorted(times, key=times.__getitem__)[-4:])
    print(f"Next scene: median {statistics.median(times.values()):.0f} ms; slowest: {slowest}")


async def turn_every_step(page: Page, url: str) -> None:
    """To the paint of all that a step shows, but for what its long work adds later."""
    times = {}
    await page.goto(f"{url}/glossary")
    await asyncio.sleep(5)
    for key, (_page, scene) in COURSE.scenes.items():
        await page.evaluate(
            "(link) => logitlab.open(link)", key.replace("/", "?scene=") + "&tour=1"
        )
        for number in range(2, len(scene.starts)):
            await page.wait_for_selector('.lab[aria-busy="false"]')
            await asyncio.sleep(0.2)
            times[f"{key} {number}"] = await page.evaluate(NEXT_STEP)
    slow = ", ".join(f"{key}: {ms:.0f}" for key, ms in times.items() if ms > 100)
    print(f"Next step, of {len(times)}: median {statistics.median(times.values()):.0f} ms")
    print(f"  over 100 ms: {slow or 'none'}")
    await page.close()


async def drag_over_a_slow_link(browser: Browser, port: int) -> None:
    link = SlowLink(port)
    relay = await asyncio.start_server(link.relay, "127.0.0.1")
    page = await new_page(browser)
    frames: list[float] = []
    page.on("websocket", lambda s: s.on("framereceived", lambda _: frames.append(time.monotonic())))
    await page.goto(f"http://127.0.0.1:{relay.sockets[0].getsockname()[1]}/overfitting")
    probe = await Probe.on(page, '[data-control="lambda"]', MAIN, rest=0.5)
    await asyncio.sleep(3)
    frames.clear()
    link.received = 0
    fps, _settle = await probe.drag(DRAG_SECONDS)
    print(f"Drag with a {1000 * ROUND_TRIP_SECONDS:.0f} ms round trip: {fps:.1f} frames a second")
    print(f"A frame of /overfitting on the wire: {link.received / len(frames) / 1000:.1f} kB")
    await page.close()
    relay.close()


async def main() -> None:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET_BROWSER)
        with serve() as server:
            await compare_openings(browser, server.url)
            await walk_the_course(browser, server.url)
            await turn_every_step(await new_page(browser), server.url)
            await drag_over_a_slow_link(browser, server.port)


if __name__ == "__main__":
    asyncio.run(main())
