"""Nobody's long or stalled work holds up another user. No job here ends unless it is told to."""

import json
import socket
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import pytest

from tests.board.client import PATIENCE_SECONDS, eventually, live
from tests.board.course import FRAMES_DRAWN, JOBS

UPLOAD = "upload?scene=files/file&key=file"
CROWD = 6


@contextmanager
def posting(root, route, content, length=None):
    """A request that is dropped on leaving. With a greater `length`, its body stalls."""
    url = urlsplit(root)
    head = f"POST {url.path}/_board/{route} HTTP/1.1\r\nHost: {url.netloc}\r\n"
    with socket.create_connection((url.hostname, url.port)) as connection:
        connection.sendall(f"{head}Content-Length: {length or len(content)}\r\n\r\n".encode())
        connection.sendall(content)
        yield connection


def download_of(name):
    return {"page": "files", "scene": "file", "state": {"file": name}, "press": "copy"}


def slow_transfer(kind, tag):
    """A route, a body, and the job that they start."""
    if kind == "upload":
        content = f"slow to read {tag}".encode()
        return UPLOAD, content, JOBS[content]
    name = f"slow to write {tag}"
    return "download", json.dumps(download_of(name)).encode(), JOBS[name]


def assert_transfers_work(post):
    token = post(UPLOAD, content=b"123", headers={"X-File-Name": "a"}).json()["token"]
    assert post("download", json=download_of("a") | {"upload": token}).content == b"123"


def test_a_short_job_is_done_while_long_ones_run(root, user):
    with ExitStack() as crowd:
        for n in range(100, 100 + CROWD):
            crowd.enter_context(live(root)).show("lines/square", {"n": n})
        JOBS[99].may_finish.set()
        eventually(lambda: "progress" not in user.show("lines/square", {"n": 99}))
        assert user.readout() == 99**2
        assert all(JOBS[n].started.wait(PATIENCE_SECONDS) for n in range(100, 100 + CROWD))


def test_stalled_uploads_block_no_transfer(root, post):
    with ExitStack() as crowd:
        for _user in range(CROWD):
            crowd.enter_context(posting(root, UPLOAD, b"a,b\n", length=10**6))
        assert_transfers_work(post)


@pytest.mark.parametrize("kind", ["upload", "download"])
def test_long_transfers_block_no_other(root, post, kind):
    with ExitStack() as crowd:
        for n in range(CROWD):
            route, content, job = slow_transfer(kind, n)
            crowd.enter_context(posting(root, route, content))
            assert job.started.wait(PATIENCE_SECONDS)
        assert_transfers_work(post)


@pytest.mark.parametrize("kind", ["upload", "download"])
def test_a_transfer_stops_when_its_request_is_dropped(small_board, root, kind):
    route, content, job = slow_transfer(kind, "dropped")
    with posting(root, route, content):
        assert job.started.wait(PATIENCE_SECONDS)
    assert job.ended.wait(PATIENCE_SECONDS)
    assert len(small_board.uploads) == 0


def test_share_draws_no_frame(post):
    view = {"page": "files", "scene": "file", "state": {"file": "shared.csv"}}
    [note] = post("share", json=view | {"base": "https://school.example/"}).json()["notes"]
    assert "shared.csv" in note
    assert FRAMES_DRAWN["shared.csv"] == 0


def test_a_transfer_that_stands_still_gives_up_its_memory(small_board, root, monkeypatch):
    monkeypatch.setattr("hosts.streamlit.posts.STALL_SECONDS", 0.05)
    with posting(root, UPLOAD, b"a,b\n", length=10**6) as stalled:
        assert b" 408 " in stalled.recv(100)
        eventually(lambda: small_board.uploads.memory.used == 0)
