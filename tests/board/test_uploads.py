import gc
import os
import sys
import weakref

import pytest

import hosts.streamlit.live
from board.session.calls import FILE_OVERHEAD_BYTES
from board.session.memory import BUDGET_BYTES
from board.session.uploads import IDLE_SECONDS, Uploaded
from tests.board.client import eventually, live

FILE, NAMED = "files/file", {"file": "marks.csv"}
NO_FILE = -1


@pytest.fixture
def upload(post):
    def send(content, replaces="", key="file"):
        headers = {"X-File-Name": "marks.csv", "X-Replaces": replaces}
        query = {"scene": FILE, "key": key}
        return post("upload", params=query, content=content, headers=headers).json()

    return send


def test_a_file_belongs_to_the_tab_that_sent_it(root, user, upload, post):
    token = upload(b"12345")["token"]
    user.show(FILE, NAMED, upload=token)
    assert user.readout() == 5
    assert user.parts["link"] == "files?scene=file&file=marks.csv"
    download = {"page": "files", "scene": "file", "state": NAMED, "press": "copy"}
    assert post("download", json=download | {"upload": token}).content == b"12345"

    with live(root) as other:
        other.ask(open=user.parts["link"])
        assert other.readout() == NO_FILE
        assert other.show(FILE, NAMED, upload=token[:-1])["uploadLost"]
        assert other.readout() == NO_FILE
        other.show(FILE, NAMED, upload=upload(b"12")["token"])
        assert other.readout() == 2
    assert post("download", json=download).content == b""
    user.show(FILE, NAMED, upload=token)
    assert user.readout() == 5


@pytest.mark.parametrize("how", ["released", "replaced", "expired"])
def test_a_file_is_freed_with_what_was_computed_from_it(small_board, user, upload, post, how):
    token = upload(b"12345")["token"]
    user.show(FILE, NAMED, upload=token)
    file = weakref.ref(small_board.uploads.get(token))
    assert file().caches
    # The server seldom collects, so a cycle of references would hold the file for a long time.
    gc.disable()
    try:
        if how == "released":
            post("release", content=token)
        elif how == "replaced":
            upload(b"1", replaces=token)
        else:
            small_board.uploads.expire(0)
        eventually(lambda: file() is None)
    finally:
        gc.enable()
    assert user.show(FILE, NAMED, upload=token)["uploadLost"]


def test_an_open_tab_keeps_its_file_and_a_closed_one_does_not(
    small_board, root, upload, monkeypatch
):
    monkeypatch.setattr(hosts.streamlit.live, "IDLE_SECONDS", 0.03)
    kept, left = upload(b"1")["token"], upload(b"2")["token"]
    file, other = map(small_board.uploads.get, (kept, left))
    with live(root) as user:
        user.show(FILE, NAMED, upload=kept)
        file.last_used = other.last_used = long_ago = file.last_used - 2 * IDLE_SECONDS
        eventually(lambda: file.last_used > long_ago)
        small_board.uploads.expire()
    assert (small_board.uploads.get(kept), small_board.uploads.get(left)) == (file, None)


@pytest.mark.parametrize(
    ("content", "key", "cause"),
    [
        (lambda: b"", "file", "Empty."),
        (lambda: b"x" * 3_000_001, "file", "limit of 3 MB"),
        (lambda: iter([b"x" * 2_000_000] * 2), "file", "limit of 3 MB"),
        (lambda: b"x", "copy", "could not read"),
    ],
    ids=["unreadable", "too large", "too large, with no length given", "no such control"],
)
def test_a_refused_file_leaves_the_earlier_one(small_board, upload, content, key, cause):
    token = upload(b"12345")["token"]
    assert cause in upload(content(), replaces=token, key=key)["error"]
    assert (len(small_board.uploads), small_board.uploads.get(token).content) == (1, b"12345")


def test_a_full_server_refuses_the_newcomer_keeps_the_others_and_nothing_more(small_board, upload):
    memory, token = small_board.uploads.memory, upload(b"12345")["token"]
    memory.keep(others := Uploaded("", b""), BUDGET_BYTES - 10**6)
    assert "Other users" in upload(b"x" * 10**6)["error"]
    assert small_board.uploads.get(token).content == b"12345"
    del others
    eventually(lambda: memory.used == FILE_OVERHEAD_BYTES + 5)
    assert "token" in upload(b"x" * 10**6)


def test_a_large_file_never_reaches_the_disk(user, upload, tmp_path):
    written, watching = [], [True]

    def watch(event, arguments):
        writes = watching and event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        # Python itself writes bytecode: by path, then by descriptor.
        if writes and not isinstance(arguments[0], int) and ".pyc" not in str(arguments[0]):
            written.append(str(arguments[0]))

    sys.addaudithook(watch)  # a hook cannot be removed, only made idle
    try:
        user.show(FILE, NAMED, upload=upload(b"x" * 2_500_000)["token"])
        (tmp_path / "proof").write_bytes(b"the hook sees a write")
    finally:
        watching.clear()
    assert user.readout() == 2_500_000
    assert written == [str(tmp_path / "proof")]
