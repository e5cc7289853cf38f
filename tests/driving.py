"""Use the app in a browser as a learner does."""

import json
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

PATIENCE_MS = 60_000

MISFITS = Path(__file__).with_name("misfits.js").read_text(encoding="utf-8")
GO_BACK = """() => new Promise((done) => {
  addEventListener("popstate", () => done(), {once: true});
  history.back();
})"""


class Network:
    """The way between a tab and its server, which a test can cut and mend."""

    def __init__(self, page):
        self._page, self._up, self._sockets = page, True, []
        page.route_web_socket("**/*", self._connect)

    def _connect(self, socket):
        if self._up:
            self._sockets += [socket, socket.connect_to_server()]
        else:
            socket.close()

    def cut(self):
        self._up = False
        self._page.context.set_offline(True)
        while self._sockets:
            self._sockets.pop().close()

    def mend(self):
        self._up = True
        self._page.context.set_offline(False)


class Tab:
    """A page, with the errors that it logged and the addresses that it asked for."""

    def __init__(self, browser, url, size=(1280, 720), **options):
        viewport = dict(zip(("width", "height"), size, strict=True))
        self.page = browser.new_context(viewport=viewport, **options).new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.url, self.errors, self.requests = url, [], []
        self.script_errors = []
        self.page.on("pageerror", self._thrown)
        self.page.on("console", self._logged)
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("websocket", lambda socket: self.requests.append(socket.url))

    def _thrown(self, error):
        self.script_errors.append(error.stack or str(error))
        self.errors.append(self.script_errors[-1])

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

    def started(self):
        """In the web edition: once Python has taken over from the builder's pictures."""
        self.page.wait_for_selector('[data-python="ready"]', state="attached")
        return self.settle()

    def go(self, link):
        """Move within the app, as its own links do."""
        self.page.evaluate("async (link) => void (await logitlab.open(link))", link)
        return self.settle()

    def reload(self):
        self.page.reload()
        return self.settle()

    def back(self):
        self.page.evaluate(GO_BACK)
        return self.settle()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()
        return self

    def store(self, name, text):
        """Leave something in this browser's storage, as an earlier visit would have."""
        self.page.goto(f"{self.url}/_stcore/health")
        self.page.evaluate("([name, text]) => (localStorage[name] = text)", [name, text])
        return self

    def stored(self, name):
        return self.page.evaluate("(name) => localStorage[name]", name)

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

    def centre(self, selector):
        box = self.page.locator(selector).first.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def box(self, key):
        return self.page.input_value(f'[data-box="{key}"]')

    def readout(self, key):
        return json.loads(self.page.get_attribute(f'[data-readout="{key}"]', "data-value"))

    @property
    def verdict(self):
        return self.page.text_content("[data-verdict]")

    @property
    def notice(self):
        return " ".join(self.page.locator("[data-notice]").all_inner_texts())

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.page.url).query))

    @property
    def misfits(self):
        self.page.evaluate("document.fonts.ready")
        return self.page.evaluate(MISFITS)
