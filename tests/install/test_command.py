import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from socket import AF_INET, AF_INET6

import httpx
import psutil
import pytest
from websockets.exceptions import InvalidStatus

from logitlab import __version__
from pages.course import COURSE
from tests.board.client import PATIENCE_SECONDS, eventually, live, socket_to
from tests.driving import Tab
from tests.install.visiting import visit_every_page

# Python imports this at start-up. It reports each use of the network, and prevents it.
WATCHER = """
import os, sys

OUTWARD = {"connect", "sendto", "sendmsg", "getaddrinfo", "gethostbyname", "gethostbyaddr"}

def watch(event, arguments):
    if event.startswith("socket.") and event[7:] in OUTWARD:
        # Windows builds the event loop's own socket pair this way.
        if os.name == "nt" and "127.0.0.1" in repr(arguments[1:]):
            return
        print("OUTBOUND", event, arguments, flush=True)
        raise OSError("no outbound connections")
    if event == "import" and arguments[0].startswith("logitlab.") and "__" not in arguments[0]:
        print("SECOND NAME", arguments[0], flush=True)

sys.addaudithook(watch)
print("WATCHING", flush=True)
"""


@pytest.fixture
def watched(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(WATCHER)
    return {"PYTHONPATH": str(tmp_path)}


def command(installed, *options, lang="en"):
    env = os.environ | {"LANGUAGE": lang}
    return subprocess.run(
        [installed.command, *options], env=env, capture_output=True, encoding="utf-8", timeout=120
    )


def listens_on(server):
    main = psutil.Process(server.process.pid)
    sockets = [c for p in [main, *main.children(recursive=True)] for c in p.net_connections()]
    return {c.laddr.ip for c in sockets if c.status == psutil.CONN_LISTEN}


def test_version_and_help(from_wheel):
    assert command(from_wheel, "--version").stdout == f"logitlab {__version__}\n"
    assert "serve the local network" in command(from_wheel, "--help").stdout
    assert "二维码" in command(from_wheel, "--help", lang="zh_CN.UTF-8").stdout


@pytest.mark.parametrize(
    ("option", "cause"), [("--port=70000", "from 1 to 65535"), ("--lang=fr", "zh")]
)
def test_a_bad_option_is_explained(from_wheel, option, cause):
    result = command(from_wheel, option)
    assert result.returncode == 2
    assert cause in result.stderr.splitlines()[-1]


@pytest.mark.parametrize(("host", "family"), [("127.0.0.1", AF_INET), ("::1", AF_INET6)])
def test_a_busy_port_is_named_with_a_way_out(from_wheel, host, family):
    with socket.create_server((host, 0), family=family) as taken:
        port = taken.getsockname()[1]
        result = command(from_wheel, f"--port={port}")
    assert result.returncode == 1
    [message] = result.stderr.splitlines()
    assert f"Port {port} is in use" in message
    assert "--port" in message


def test_the_command_opens_a_browser_and_sets_a_language_that_links_override(from_wheel, tmp_path):
    opened, browser = tmp_path / "opened", tmp_path / "browser.py"
    browser.write_text(
        f"import sys, pathlib; pathlib.Path({str(opened)!r}).write_text(sys.argv[1])"
    )
    env = {"BROWSER": f'"{sys.executable}" "{browser}" %s'}
    with from_wheel.serve("--lang=zh", env=env) as server, live(server.url) as user:
        eventually(lambda: opened.exists() and opened.read_text())
        assert opened.read_text() == f"http://localhost:{server.port}/"
        for link, lang in [("sigmoid", "zh"), ("sigmoid?lang=en", "en")]:
            user.ask(open=link, locale="en-US")
            assert user.parts["outline"]["lang"] == lang


@pytest.mark.skipif(os.name == "nt", reason="Windows sends Ctrl+C to the whole console")
def test_ctrl_c_stops_it_quietly_with_a_tab_still_open(from_wheel):
    with from_wheel.serve("--no-browser") as server, live(server.url) as user:
        user.ask(open="sigmoid")
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(PATIENCE_SECONDS) == 0
        assert server.log.strip().endswith("Press Ctrl+C to stop it.")


def test_plain_streamlit_run_prints_its_address_and_stays_private(server):
    assert f"http://localhost:{server.port}/" in server.log
    assert listens_on(server) == {"127.0.0.1"}


def test_the_watcher_sees_a_connection(watched):
    with socket.create_server(("127.0.0.1", 0)) as own:
        script = f"import socket; socket.create_connection({own.getsockname()})"
        env = os.environ | watched
        result = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True)
    assert b"OUTBOUND" in result.stdout


@pytest.mark.parametrize("classroom", [False, True], ids=["private", "classroom"])
def test_the_server_opens_no_outbound_connection(from_wheel, browser, watched, classroom):
    """Either mode is reached over loopback only."""
    with from_wheel.serve("--no-browser", *["--classroom"] * classroom, env=watched) as server:
        assert listens_on(server) == {"0.0.0.0" if classroom else "127.0.0.1"}
        tab = Tab(browser, server.url)
        with tab.page.context:
            visit_every_page(tab)
            tab.open("sigmoid").click('[data-tool="share"]').page.wait_for_selector(".qr img")
        with live(server.url) as user:
            for name in COURSE.scenes:
                assert "refused" not in user.show(name, {})
        # Streamlit, left to judge this origin, would look up the machine's public address.
        with suppress(InvalidStatus):
            socket_to(f"{server.url}/_stcore/stream", origin="http://other.example").close()
        assert httpx.get(f"{server.url}/_stcore/health", trust_env=False).text == "ok"
        log = server.log
    assert "WATCHING" in log
    assert "OUTBOUND" not in log
    assert "SECOND NAME" not in log
    assert ("Classroom mode" in log) == classroom
