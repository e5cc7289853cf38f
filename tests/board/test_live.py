import json
import socket
from contextlib import suppress
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed

import hosts.streamlit.live
from board.session.requests import FAULT, MALFORMED, MOST_REQUEST_BYTES, TOO_LARGE
from tests.board.client import PATIENCE_SECONDS, eventually, live
from tests.board.course import FRAMES_DRAWN

LINE = "lines/line"


def request(n, **state):
    return json.dumps({"n": n, "page": "lines", "scene": "line", "state": state})


def test_a_reply_carries_its_number_and_only_what_changed(user):
    assert user.ask(open="lines?slope=3")["state"]["slope"] == 3
    assert user.readout() == 6
    reply = user.show(LINE, {"slope": -1})
    assert (reply["n"], user.readout()) == (2, -2)
    assert set(reply["parts"]) == {"readouts", "main:0", "link"}


def test_a_button_changes_the_state(user):
    assert user.show(LINE, {"slope": 2}, press="flip")["state"]["slope"] == -2
    assert user.parts["link"] == "lines?scene=line&slope=-2"


@pytest.mark.parametrize(
    "state",
    [
        *({"slope": 6}, {"slope": "1"}, {"slope": True}, {"slope": None}, {"degree": 1.5}),
        *({"fine": 1}, {"loss": ["log"]}, {"note": "x" * 2001}, {"points": [[0, 0, 0]] * 201}),
        *({"points": [["a", 0, 0]]}, {"undeclared": 1}, {"upload": "a token"}),
    ],
    ids=lambda state: str(state)[:30],
)
def test_a_value_that_no_control_allows_is_refused_and_the_picture_stays(user, state):
    user.show(LINE, {"slope": 2})
    reply = user.show(LINE, state)
    assert next(iter(state)) in reply["refused"]
    assert (reply["parts"], reply["gone"]) == ({}, [])


@pytest.mark.parametrize(
    "message",
    [
        *("", "{", "[]", "null", b"\xff\x00", "[" * 50_000, '{"n": "1"}', '{"open": 3}'),
        '{"page": "nowhere"}',
        '{"page": "lines", "scene": "file"}',
        '{"page": "lines", "scene": "line", "state": []}',
        '{"page": "lines", "scene": "line", "state": {"slope": NaN}}',
        '{"page": "lines", "scene": "line", "press": "slope"}',
    ],
    ids=lambda message: repr(message)[-30:],
)
def test_the_socket_survives_a_malformed_message(user, message):
    assert user.send(message)["refused"] == str(MALFORMED)
    user.show(LINE, {"slope": 4})
    assert user.readout() == 8


def test_a_message_is_capped_in_size(user):
    assert "refused" not in user.send(request(1).ljust(MOST_REQUEST_BYTES))
    assert user.send(request(2).ljust(MOST_REQUEST_BYTES + 1))["refused"] == str(TOO_LARGE)


def test_a_fault_in_a_scene_is_logged_but_not_shown(user, caplog):
    user.show(LINE, {"slope": 2})
    reply = user.show(LINE, {"note": "bug"})
    assert (user.parts["status"]["problem"], user.readout()) == (str(FAULT), 4)
    assert "a secret of the server" in caplog.text
    assert "secret" not in json.dumps(reply)


def test_two_users_have_their_own_states_and_languages(root, user):
    with live(root) as other:
        user.show(LINE, {"slope": 1}, locale="zh-CN")
        other.show(LINE, {"slope": 2}, locale="en-US")
        user.show(LINE, {"slope": 3}, locale="zh-CN")
    assert (user.readout(), user.parts["outline"]["lang"]) == (6, "zh")
    assert (other.readout(), other.parts["outline"]["lang"]) == (4, "en")


def test_a_burst_is_answered_with_its_latest_state(user):
    for n in range(1, 101):
        user.socket.send(request(n, slope=n / 100, note="burst"))
    while (reply := json.loads(user.socket.recv(PATIENCE_SECONDS)))["n"] < 100:
        pass
    assert reply["parts"]["readouts"][0]["value"] == 2
    assert FRAMES_DRAWN["burst"] < 100


def test_a_flood_waits_while_another_user_is_answered(root, user):
    with live(root, max_queue=None, close_timeout=0) as flooder:
        for n in range(5000):
            flooder.socket.send(request(n, note="flood"))
        eventually(lambda: FRAMES_DRAWN["flood"])
        for slope in range(5):
            user.show(LINE, {"slope": slope})
            assert user.readout() == 2 * slope
        assert json.loads(flooder.socket.recv(PATIENCE_SECONDS))["n"] < 100
        assert FRAMES_DRAWN["flood"] < 500


def test_a_client_that_never_reads_stalls_only_itself_and_is_dropped(root, user, monkeypatch):
    ended = []
    serve = hosts.streamlit.live.Connection.serve

    async def watched(connection):
        await serve(connection)
        ended.append(connection)

    user.show(LINE, {})
    monkeypatch.setattr(hosts.streamlit.live.Connection, "serve", watched)
    monkeypatch.setattr(hosts.streamlit.live, "SEND_TIMEOUT_SECONDS", 1)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", urlsplit(root).port))
    with live(root, sock=narrow, compression=None, max_queue=1, close_timeout=0) as deaf:
        sent = iter(range(10**6))

        def dropped():
            n = next(sent)
            user.show(LINE, {"slope": n % 5})
            assert user.readout() == 2 * (n % 5)
            if not ended:
                with suppress(ConnectionClosed):
                    deaf.socket.send(request(n, slope=n % 5, fine=True))
            return ended

        eventually(dropped)
