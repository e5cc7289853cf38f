"""Firefox and WebKit, through Selenium, since Playwright drives only its own builds of them.

    with launch("firefox") as driver:
        window = Window(driver, url).open("sigmoid")

Selenium only talks to a driver that is started here, so it downloads and reports nothing.
"""

import json
import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

import pytest
from selenium.webdriver import ActionChains, FirefoxOptions, Remote, WebKitGTKOptions
from selenium.webdriver.common.by import By
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.common.utils import is_connectable
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.board.client import PATIENCE_SECONDS, eventually
from tests.driving import MISFITS
from tests.serving import free_port

ENGINES = ("firefox", "webkit")
DRAG_STEPS = 6
# WebKit's driver cannot run a script ahead of a page's own, so this follows the bare document.
WATCH_ERRORS = """
  const errors = (window.scriptErrors = []);
  addEventListener("error", ({message}) => errors.push(message));
  addEventListener("unhandledrejection", ({reason}) => errors.push(`${reason} ${reason?.stack}`));
  const log = console.error;
  console.error = (...parts) => (errors.push(parts.join(" ")), log(...parts));
"""


def _program(name, source):
    return shutil.which(name) or pytest.skip(f"no {name} on PATH: install it ({source})")


def _firefox():
    options = FirefoxOptions()
    options.binary_location = shutil.which("firefox") or _program(
        "firefox-esr", "Debian: apt install firefox-esr"
    )
    options.add_argument("-headless")
    # It can then reach numeric addresses only, and none of its maker's services.
    options.set_preference("network.dns.disabled", True)
    options.set_preference("network.proxy.type", 0)
    return [_program("geckodriver", "conda-forge: geckodriver")], options


def _webkit():
    command = [
        *(_program("xvfb-run", "Debian: apt install xvfb xauth"), "--auto-servernum"),
        "--server-args=-screen 0 2000x1300x24 -nolisten tcp",
        _program("dbus-run-session", "Debian: apt install dbus-daemon"),
        _program("WebKitWebDriver", "Debian: apt install webkit2gtk-driver"),
    ]
    options = WebKitGTKOptions()
    options.add_argument("--automation")
    return command, options


@contextmanager
def launch(engine):
    """A Selenium driver with a fresh profile. The test is skipped if a program is missing."""
    command, options = {"firefox": _firefox, "webkit": _webkit}[engine]()
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    config = ClientConfig(url, proxy=Proxy({"proxyType": ProxyType.DIRECT}))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        process = subprocess.Popen(
            [*command, f"--port={port}"],
            env=os.environ | {"HOME": home, "TMPDIR": home, "LANGUAGE": "en"},
            start_new_session=True,
        )
        try:
            eventually(lambda: process.poll() is not None or is_connectable(port, "127.0.0.1"))
            with Remote(RemoteConnection(client_config=config), options=options) as driver:
                driver.set_script_timeout(PATIENCE_SECONDS)
                driver.set_page_load_timeout(PATIENCE_SECONDS)
                yield driver
        finally:
            # The X server and the message bus are in this group too.
            os.killpg(process.pid, signal.SIGTERM)
            process.wait()


class Window:
    """Like `tests.driving.Tab`. `size` is the page's, without the browser's own bars."""

    def __init__(self, driver, url, size=(1280, 720)):
        self.driver, self.url = driver, url
        bars = self.run("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        driver.set_window_size(*(inner + bar for inner, bar in zip(size, bars, strict=True)))
        eventually(lambda: self.run("return [innerWidth, innerHeight]") == list(size))

    def run(self, script, *arguments):
        """The body of a function. A promise that it returns is waited for."""
        return self.driver.execute_script(script, *arguments)

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def wait_for(self, selector):
        eventually(lambda: self.errors or self.driver.find_elements(By.CSS_SELECTOR, selector))
        assert self.errors == []
        return self

    def open(self, link):
        self.driver.get(f"{self.url}/{link}")
        self.run(WATCH_ERRORS)
        return self.settle()

    def reload(self):
        self.driver.refresh()
        self.run(WATCH_ERRORS)
        return self.settle()

    def go(self, link):
        """Move within the app, as its own links do."""
        self.run("return logitlab.open(arguments[0]).then(() => 0)", link)
        return self.settle()

    def settle(self):
        return self.wait_for('.lab[aria-busy="false"]')

    @contextmanager
    def dragging(self, selector, start, by):
        """Press `start` pixels right of the element's middle, move right `by` more, and hold."""
        hand = ActionChains(self.driver, duration=0)
        hand.move_to_element_with_offset(self.find(selector), start, 0).click_and_hold()
        for _step in range(DRAG_STEPS):
            hand.move_by_offset(by // DRAG_STEPS, 0)
        hand.perform()
        try:
            yield self.settle()
        finally:
            ActionChains(self.driver).release().perform()
        self.settle()

    def _read(self, selector, expression):
        """In one step, since the next frame may replace the element."""
        return self.run(f"return document.querySelector(arguments[0]).{expression}", selector)

    def text(self, selector):
        return self._read(selector, "textContent")

    def readout(self, key):
        return json.loads(self._read(f'[data-readout="{key}"]', "dataset.value"))

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.driver.current_url).query))

    @property
    def errors(self):
        return self.run("return window.scriptErrors")

    @property
    def misfits(self):
        return self.run(f"const misfits = \n{MISFITS}\nreturn document.fonts.ready.then(misfits)")
