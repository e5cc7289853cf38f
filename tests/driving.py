"""Use the app in a browser as a learner does."""

import json
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

PATIENCE_MS = 60_000

MISFITS = Path(__file__).with_name("misfits.js").read_text(encoding="utf-8")


class Tab:
    """A page, with the errors that it logged and the addresses that it asked for."""

    def __init__(self, browser, url, size=(1280, 720), **options):
        viewport = dict(zip(("width", "height"), size, strict=True))
        self.page = browser.new_context(viewport=viewport, **options).new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.url, self.errors, self.requests = url, [], []
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        self.page.on("console", self._logged)
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("websocket", lambda socket: self.requests.append(socket.url))

    def _logged(self, message):
        # On a deep link Streamlit first looks for its own routes under the page's path.
        if message.type == "error" and "/_stcore/" not in message.location["url"]:
            self.errors.append(f"{message.text} ({message.location['url']})")

    def open(self, link):
        self.page.goto(f"{self.url}/{link}")
        return self.settle()

    def settle(self):
        self.page.wait_for_selector('.lab[aria-busy="false"]', state="attached")
        return self

    def click(self, selector):
        self.page.locator(selector).first.click()
        return self.settle()

    def type(self, key, value):
        """Give a slider an exact value."""
        box = self.page.locator(f'[data-box="{key}"]')
        box.fill(str(value))
        box.press("Enter")
        return self.settle()

    def slider_at(self, key, share):
        box = self.page.locator(f'[data-control="{key}"]').bounding_box()
        return box["x"] + share * box["width"], box["y"] + box["height"] / 2

    def drag(self, start, end, release=True):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=15)
        if release:
            self.page.mouse.up()
        return self.settle()

    def readout(self, key):
        return json.loads(self.page.get_attribute(f'[data-readout="{key}"]', "data-value"))

    @property
    def verdict(self):
        return self.page.text_content("[data-verdict]")

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.page.url).query))

    @property
    def misfits(self):
        self.page.evaluate("document.fonts.ready")
        return self.page.evaluate(MISFITS)
