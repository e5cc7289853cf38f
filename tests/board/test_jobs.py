"""Slow jobs, as users start and leave them. Each test has an `n` of its own: results are cached."""

import threading
from contextlib import suppress
from types import SimpleNamespace

import numpy as np
import pytest

import core
import data
import solvers
from board import progress, slow
from board.session.jobs import Dropped, NotReady, working
from board.session.memory import Memory
from tests.board.client import PATIENCE_SECONDS, eventually, live, new_hold
from tests.board.course import JOBS

SQUARE = "lines/square"


def start(user, n):
    reply = user.show(SQUARE, {"n": n})
    assert JOBS[n].started.wait(PATIENCE_SECONDS)
    return reply


def finish(user, n):
    JOBS[n].may_finish.set()
    eventually(lambda: "progress" not in user.show(SQUARE, {"n": n}))
    return user.readout()


def test_the_last_picture_stays_with_progress_until_the_job_is_done(user):
    user.show(SQUARE, {"n": 0})
    assert "progress" in start(user, 3)
    assert (user.parts["status"]["blocked"], user.readout()) == (True, 0)
    eventually(lambda: user.show(SQUARE, {"n": 3})["progress"] == 0.5)
    assert finish(user, 3) == 9


@pytest.mark.parametrize(
    ("n", "move_on"),
    [
        (10, lambda user: user.show(SQUARE, {"n": 0})),
        (11, lambda user: user.show("lines/line", {})),
        (12, lambda user: user.ask(open="glossary")),
        (13, lambda user: user.socket.close()),
    ],
    ids=["another state", "another scene", "another page", "the tab closes"],
)
def test_a_job_is_dropped_when_its_user_moves_on(user, n, move_on):
    start(user, n)
    assert not JOBS[n].ended.is_set()
    move_on(user)
    assert JOBS[n].ended.wait(PATIENCE_SECONDS)


def test_a_dropped_job_starts_again_when_it_is_wanted_again(user):
    start(user, 20)
    user.show(SQUARE, {"n": 0})
    assert JOBS[20].ended.wait(PATIENCE_SECONDS)
    assert (finish(user, 20), JOBS[20].runs) == (400, 2)


def test_two_users_share_a_job_which_outlives_the_first_to_leave(root, user):
    with live(root) as other:
        start(other, 30)
        start(user, 30)
        other.show(SQUARE, {"n": 0})
    assert (finish(user, 30), JOBS[30].runs) == (900, 1)


def test_a_drag_starts_no_side_work_until_it_rests():
    started, may_finish = [], threading.Event()

    @slow()
    def curve(n):
        started.append(n)
        may_finish.wait(PATIENCE_SECONDS)
        return n * n

    hold = new_hold()

    def frame(n):
        with hold.drawing():
            return curve.soon(n)

    assert frame(1) is None
    eventually(lambda: started)
    assert [frame(n) for n in (2, 3, 4)] == [None] * 3
    assert hold.progress == 0
    may_finish.set()
    eventually(lambda: frame(4) == 16)
    assert (started, hold.progress) == ([1, 4], None)


def test_work_that_a_frame_starts_becomes_a_job_if_it_proves_long():
    threads, may_finish = [], threading.Event()

    @slow()
    def curve(n):
        threads.append(threading.current_thread())
        while n > 1 and not may_finish.wait(0.01):
            progress()
        return n * n

    hold = new_hold()

    def frame(n):
        with suppress(NotReady), hold.drawing():
            return curve.promptly(n)

    assert [frame(1), frame(3), frame(3)] == [1, None, None]
    may_finish.set()
    eventually(lambda: frame(3) == 9)
    assert [thread is threading.current_thread() for thread in threads] == [True, True, False]


@pytest.mark.parametrize(
    "work",
    [
        lambda X, y: core.fit_linear(X, y),
        lambda X, y: core.cross_validate(core.fit_logistic, X, y, [1], core.folds(y)),
        lambda X, y: core.logistic_objective(core.with_ones(X), y).has_minimum(),
        lambda X, y: list(solvers.bfgs(core.logistic_objective(X, y), X[0])),
        lambda X, y: data.read_table(b"a,b\n1,2\n3,4\n", ""),
    ],
    ids=["a fit", "cross-validation", "separation", "SciPy", "reading"],
)
def test_unwanted_work_stops_though_it_never_calls_progress_itself(work):
    def unwanted(_share):
        raise Dropped

    X, y = np.random.default_rng(0).normal(size=(20, 2)), np.arange(20) % 2
    with pytest.raises(Dropped), working(SimpleNamespace(report=unwanted), Memory()):
        work(X, y)
