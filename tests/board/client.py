"""Speak to the board as its script does, without a browser."""

import json
import time
from contextlib import contextmanager

from websockets.sync.client import connect

from board.session.jobs import Hold
from board.session.memory import Memory
from hosts.streamlit.scheduler import Scheduler

# Only ends a test that would otherwise hang.
PATIENCE_SECONDS = 120


def eventually(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


def new_hold():
    """A tab's hold on the jobs of a server of its own."""
    memory = Memory()
    return Hold(Scheduler(memory), memory)


def socket_to(url, **options):
    return connect(
        url.replace("http", "ws", 1),
        proxy=None,
        max_size=None,
        open_timeout=PATIENCE_SECONDS,
        **options,
    )


class Live:
    """One tab's live socket. `parts` is the view as the replies so far have built it."""

    def __init__(self, socket):
        self.socket, self.n, self.parts = socket, 0, {}

    def send(self, message):
        self.socket.send(message)
        reply = json.loads(self.socket.recv(PATIENCE_SECONDS))
        self.parts = {k: v for k, v in self.parts.items() if k not in reply["gone"]}
        self.parts |= reply["parts"]
        return reply

    def ask(self, **request):
        self.n += 1
        return self.send(json.dumps({"n": self.n, **request}))

    def show(self, where, state, **more):
        page, scene = where.split("/")
        return self.ask(page=page, scene=scene, state=state, **more)

    def readout(self, key="value"):
        return next(r["value"] for r in self.parts["readouts"] if r["key"] == key)


@contextmanager
def live(root, **options):
    with socket_to(f"{root}/_board/live", **options) as socket:
        yield Live(socket)
