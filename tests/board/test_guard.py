import socket
from urllib.parse import urlsplit

import httpx
import pytest
from starlette.responses import PlainTextResponse
from websockets.exceptions import InvalidStatus

from hosts.streamlit.guard import SameOrigin
from tests.board.client import PATIENCE_SECONDS, socket_to

SOCKETS = ["/_board/live", "/_stcore/stream"]
# These names only ever appear in headers: every connection is to the test's own server.
OTHER_ORIGINS = ["http://other.example", "null", "http://127.0.0.1:1", "http://{host}.example", ""]


def opens(url, path, origin=None, host=None):
    with socket.create_connection(("127.0.0.1", urlsplit(url).port)) as connection:
        try:
            with socket_to(
                (f"http://{host}" if host else url) + path, sock=connection, origin=origin
            ):
                return True
        except InvalidStatus as refusal:
            assert refusal.response.status_code == 403
            return False


def ask(method, url, **headers):
    return httpx.request(method, url, headers=headers, trust_env=False, timeout=PATIENCE_SECONDS)


@pytest.fixture
def stub(serving):
    """The guard around an app that accepts everything, and the requests that got through."""
    reached = []

    async def app(scope, receive, send):
        if scope["type"] == "websocket":
            reached.append(scope["path"])
            await receive()
            await send({"type": "websocket.accept"})
            await receive()
        elif scope["type"] == "http":
            reached.append(scope["path"])
            await PlainTextResponse("")(scope, receive, send)

    with serving(SameOrigin(app)) as url:
        yield url, reached


@pytest.mark.parametrize("address", ["127.0.0.1", "0.0.0.0"])
def test_another_origins_sockets_and_posts_never_reach_the_app(stub, options, address):
    options["server.address"] = address
    url, reached = stub
    for pattern in OTHER_ORIGINS:
        origin = pattern.format(host=urlsplit(url).netloc)
        assert not any(opens(url, path, origin) for path in SOCKETS)
        assert ask("POST", f"{url}/_board/upload", origin=origin).status_code == 403
    assert reached == []


def test_the_apps_own_pages_and_programs_get_through(stub):
    url, reached = stub
    assert opens(url, "/own", origin=url)
    assert opens(url, "/program")
    assert opens(url, "/behind-tls", origin=url.replace("http", "https"))
    ask("POST", f"{url}/post", origin=url)
    ask("GET", f"{url}/embedded", origin="http://other.example")
    assert reached == ["/own", "/program", "/behind-tls", "/post", "/embedded"]


@pytest.mark.parametrize(
    ("address", "allowed", "host", "answered"),
    [
        ("127.0.0.1", [], "localhost:8501", True),
        ("127.0.0.1", [], "[::1]:8501", True),
        ("127.0.0.1", [], "other.example:8501", False),
        ("127.0.0.1", [], "localhost.other.example", False),
        ("127.0.0.1", [], "127.0.0.1.other.example", False),
        ("127.0.0.1", ["Lab.example"], "lab.example:8080", True),
        ("127.0.0.1", ["*.school.example"], "lab.school.example", True),
        ("127.0.0.1", ["lab.example"], "other.example", False),
        ("0.0.0.0", [], "teachers-laptop.example:8501", True),
        ("0.0.0.0", ["lab.example"], "other.example", False),
    ],
)
def test_a_private_server_answers_only_to_its_own_names(
    stub, options, address, allowed, host, answered
):
    options |= {"server.address": address, "server.allowedHosts": allowed}
    url, _reached = stub
    assert ask("GET", url, host=host).status_code == (200 if answered else 403)
    assert opens(url, "/", origin=f"http://{host}", host=host) == answered


def test_a_refused_name_is_told_the_way_out(stub):
    assert "server.allowedHosts" in ask("GET", stub[0], host="[broken").text


@pytest.mark.parametrize("path", SOCKETS)
def test_the_real_servers_sockets_take_only_their_own_origin(server, path):
    assert opens(server.url, path, origin=server.url)
    assert not opens(server.url, path, origin="http://other.example")
    assert not opens(server.url, path, origin="http://other.example", host="other.example")
