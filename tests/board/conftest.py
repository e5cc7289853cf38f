import socket
import threading
from contextlib import contextmanager
from types import SimpleNamespace

import httpx
import psutil
import pytest
import uvicorn
from starlette.applications import Starlette

from board.scene.language import DEFAULT_LANGUAGE
from hosts.streamlit import network
from hosts.streamlit.server import Board
from tests.board.client import PATIENCE_SECONDS, live
from tests.board.course import COURSE


@contextmanager
def _serving(app):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=1))
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread.start()
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join(PATIENCE_SECONDS)


@pytest.fixture
def serving():
    """Serves an ASGI app from this process, so that a test can look inside it."""
    return _serving


@pytest.fixture(autouse=True)
def options(monkeypatch):
    """Streamlit's settings as the board sees them, for a test to change."""
    values = {
        "server.address": "127.0.0.1",
        "server.port": 8501,
        "server.baseUrlPath": "",
        "server.allowedHosts": [],
        "server.sslCertFile": None,
    }
    monkeypatch.setattr(network, "get_option", values.__getitem__)
    monkeypatch.delenv(DEFAULT_LANGUAGE, raising=False)
    return values


@pytest.fixture
def adapters(monkeypatch):
    """This computer's network adapters as the board sees them: an IPv4 address each, and after a
    space its hardware address, if that matters. One named "down" is unplugged."""
    found = {"lo": "127.0.0.1"}
    entry = SimpleNamespace

    def entries(addresses):
        pairs = zip((socket.AF_INET, psutil.AF_LINK), addresses.split(), strict=False)
        return [entry(family=family, address=address) for family, address in pairs]

    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {n: entries(a) for n, a in found.items()})
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {n: entry(isup=n != "down") for n in found})
    return found


@pytest.fixture
def small_board():
    return Board(COURSE)


@pytest.fixture
def root(small_board):
    with _serving(Starlette(routes=small_board.routes("lab"))) as url:
        yield f"{url}/lab"


@pytest.fixture
def user(root):
    with live(root) as client:
        yield client


@pytest.fixture
def post(root):
    with httpx.Client(base_url=f"{root}/_board", trust_env=False, timeout=PATIENCE_SECONDS) as http:
        yield http.post
