"""A small course with every kind of control, and answers that can be worked out by hand."""

import threading
from collections import defaultdict
from pathlib import Path

import numpy as np

import board
from board import Axis, Chart, Course, Frame, Page, Readout, Scene
from core.messages import InputError, _


class Job:
    """Lets a test see a slow job start and end, and decide when it may finish."""

    def __init__(self):
        self.started, self.may_finish, self.ended = (threading.Event() for _event in range(3))
        self.runs = 0


JOBS = defaultdict(Job)
FRAMES_DRAWN = defaultdict(int)


def frame(value, points=2):
    x = np.linspace(0, 1, points)
    chart = Chart("y", Axis("x", 0, 1), Axis("y", -9, 9), [board.line(x, np.sin(x + value))])
    return Frame(
        panels={"main": chart},
        verdict=board.Verdict("line", ""),
        readouts=[Readout("value", "", value)],
    )


def draw_line(state):
    FRAMES_DRAWN[state["note"]] += 1
    if state["note"] == "bug":
        raise KeyError("a secret of the server")
    return frame(2 * state["slope"], points=20_000 if state["fine"] else 2)


def toil(name):
    job = JOBS[name]
    job.runs += 1
    job.started.set()
    try:
        while not job.may_finish.wait(0.01):
            board.progress(0.5)
    finally:
        job.ended.set()


@board.slow()
def square(n):
    toil(n)
    return n * n


def read(file):
    if not file.content:
        raise InputError(_("Empty."))
    if file.content.startswith(b"slow to read"):
        toil(file.content)


@board.slow()
def size(file):
    return len(file.content)


def draw_file(state):
    FRAMES_DRAWN[state["file"]] += 1
    if not (state["own"] and state["file"]):
        return frame(-1)
    if state["upload"] is None:
        raise InputError(_("Choose the file again."))
    return frame(size(state["upload"]))


def echo(state):
    if state["file"] and state["file"].startswith("slow to write"):
        toil(state["file"])
    return board.File("copy.txt", state["upload"].content if state["upload"] else b"")


def scene(name, draw, *controls):
    words = dict.fromkeys(["name", "title", "lead"], _('A "<line>"'))
    return Scene(id=name, controls=controls, draw=draw, explanation=[], **words)


LINE = scene(
    "line",
    draw_line,
    board.Slider("slope", "", -5, 5, default=1),
    board.Slider("lambda", "", 1e-6, 100, default=1, log=True, zero=True),
    board.Slider("degree", "", 1, 12, default=2, integer=True),
    board.Toggle("fine", ""),
    board.Choice("loss", "", {"log": "", "squared": ""}, default="log"),
    board.TextBox("note", "", default=""),
    board.PickMany("columns", ""),
    board.Points("points", ""),
    board.Sketch("digit", "", size=2),
    board.Button("flip", "", lambda state: {"slope": -state["slope"]}, ("slope",)),
)
SQUARE = scene(
    "square",
    lambda state: frame(square.needed(state["n"]) if state["n"] else 0),
    board.Slider("n", "", 0, 1000, default=0, integer=True),
)
FILE = scene(
    "file",
    draw_file,
    board.Toggle("own", "", default=True),
    board.Upload(
        "file", "", read=read, accept="", most_bytes=3 * 10**6, in_use=lambda state: state["own"]
    ),
    board.Download("copy", "", echo),
)
COURSE = Course(
    [
        Page("", _("Home")),
        Page("lines", _("Lines"), scenes=[LINE, SQUARE]),
        Page("files", _("Files"), scenes=[FILE]),
        Page("glossary", _("Glossary")),
    ],
    Path(__file__).parent / "lectures",
)
