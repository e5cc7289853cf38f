"""Two replicas behind nginx, set up from the very blocks of docs/deployment.md."""

import re
import shutil
import socket
from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import pytest

from board import Upload
from pages.course import COURSE
from tests.board.client import PATIENCE_SECONDS, live
from tests.driving import Tab
from tests.install.visiting import drag_a_slider, visit_every_page
from tests.serving import CHROMIUM, QUIET_BROWSER, ROOT, free_port, running

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
DOCS = (ROOT / "docs" / "deployment.md").read_text(encoding="utf-8")
# Never looked up: every client here is told that it means 127.0.0.1.
NAME = "lab.example.edu"
TABLE = b"x,y,label\n" + b"".join(b"%d,%d,%d\n" % (i % 7, i % 11, i % 2) for i in range(200_000))

pytestmark = pytest.mark.skipif(
    not NGINX, reason="no nginx: install it (Debian: apt install nginx-light) and run again"
)


def main_config(folder, site):
    """One process, which a test can end, writing only inside `folder`."""
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    return f"""
        daemon off; master_process off; pid {folder}/pid; events {{}}
        http {{
            {"".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)}
            log_format routes "$cookie_logitlab $upstream_addr";
            access_log {folder}/routes routes;
            error_log stderr warn;
            {site}
        }}"""


@pytest.fixture(scope="module")
def site(from_wheel, tmp_path_factory):
    folder = tmp_path_factory.mktemp("nginx")
    [block] = re.findall(r"```nginx\n(.*?)```", DOCS, re.DOTALL)
    env = dict(re.findall(r"^export (\w+)=(.+)$", DOCS, re.MULTILINE))
    with ExitStack() as stack:
        replicas = []
        for options, port in re.findall(r"^logitlab (.+) --port (\d+) &$", DOCS, re.MULTILINE):
            replicas.append(stack.enter_context(from_wheel.serve(*options.split(), env=env)))
            block = block.replace(f":{port};", f":{replicas[-1].port};")
        port = free_port()
        block = block.replace("listen 80;", f"listen 127.0.0.1:{port};")
        assert "127.0.0.1:860" not in block and f":{port};" in block
        # As Debian's own site, which is the default for the port.
        block += f"server {{ listen 127.0.0.1:{port} default_server; return 404; }}"
        (folder / "nginx.conf").write_text(main_config(folder, block))
        command = [NGINX, "-e", "stderr", "-p", str(folder), "-c", "nginx.conf"]
        proxy = stack.enter_context(running(command, port))
        url = f"http://{NAME}:{port}/lab"
        yield SimpleNamespace(url=url, proxy=proxy, replicas=replicas, routes=folder / "routes")


@pytest.fixture(scope="module")
def named_browser(browser):
    rule = f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND"
    arguments = [*QUIET_BROWSER, rule, "--no-proxy-server"]
    with browser.browser_type.launch(executable_path=CHROMIUM, args=arguments) as named:
        yield named


def visitor(site, host=NAME):
    headers = {"Host": f"{host}:{site.proxy.port}"}
    return httpx.Client(
        base_url=f"{site.proxy.url}/lab", headers=headers, trust_env=False, timeout=PATIENCE_SECONDS
    )


def replicas_by_cookie(site):
    routes = {}
    for line in site.routes.read_text().splitlines():
        cookie, replica = line.split(" ", 1)
        if "-" not in (cookie, replica):
            routes.setdefault(cookie, set()).add(replica)
    return routes


def test_the_course_works_under_the_sub_path_on_both_sockets(site, named_browser):
    tab = Tab(named_browser, site.url)
    answered = set()
    tab.page.on("websocket", lambda ws: ws.on("framereceived", lambda _: answered.add(ws.url)))
    with tab.page.context:
        visit_every_page(tab)
        drag_a_slider(tab)
        assert any(url.endswith("/lab/_board/live") for url in answered)
        tab.click('[data-tool="share"]').page.wait_for_selector(".qr img")
        assert tab.page.input_value('[data-share="link"]') == tab.page.url
        tab.page.goto(site.url)
        assert tab.settle().page.url == f"{site.url}/"
    fetched = [url for url in tab.requests if url.startswith(("http", "ws"))]
    assert [url for url in fetched if f"//{NAME}:{site.proxy.port}/lab" not in url] == []


def test_visitors_from_one_address_are_spread_and_each_stays_with_one_replica(site):
    for _visitor in range(40):
        with visitor(site) as http:
            for _request in range(4):
                assert http.get("_stcore/health").text == "ok"
    routes = replicas_by_cookie(site)
    assert len(routes) >= 40
    assert all(len(replicas) == 1 for replicas in routes.values())
    assert set().union(*routes.values()) == {f"127.0.0.1:{r.port}" for r in site.replicas}


@pytest.mark.parametrize("cookie", ["", *(f"logitlab={n}" for n in range(5))])
def test_an_upload_is_found_by_its_tabs_socket_and_never_buffered_to_disk(site, cookie):
    name, key = next(
        (name, control.key)
        for name, (_page, scene) in COURSE.scenes.items()
        for control in scene.controls
        if isinstance(control, Upload)
    )
    headers = {"Cookie": cookie, "Origin": site.url.removesuffix("/lab")}
    with visitor(site) as http:
        query = {"scene": name, "key": key}
        token = http.post("_board/upload", params=query, content=TABLE, headers=headers).json()
    connection = socket.create_connection(("127.0.0.1", site.proxy.port))
    with live(site.url, sock=connection, additional_headers=headers) as user:
        assert "uploadLost" not in user.show(name, {}, upload=token["token"])
    assert "temporary file" not in site.proxy.log


def test_a_long_link_passes_and_another_name_does_not(site):
    with visitor(site) as http:
        assert http.get("boundary?points=" + "-1.2345678901,1.2345678901,1;" * 400).is_success
    other = {"Host": "other.example"}
    reply = httpx.get(f"{site.replicas[0].url}/lab/", headers=other, trust_env=False)
    assert reply.status_code == 403


def test_when_its_replica_stops_a_tab_goes_on_with_the_other(site, named_browser):
    """Last, since it leaves one replica down."""
    tab = Tab(named_browser, site.url)
    with tab.page.context as context:
        before = tab.open("sigmoid?theta0=-15.245871").readout("cost")
        cookie = next(c["value"] for c in context.cookies() if c["name"] == "logitlab")
        [address] = replicas_by_cookie(site)[cookie]
        process = next(r.process for r in site.replicas if address == f"127.0.0.1:{r.port}")
        process.kill()
        process.wait()
        after = tab.type("theta1", 1.033589).readout("cost")
    assert before != after == pytest.approx(0.289992, abs=1e-6)
