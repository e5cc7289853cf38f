"""Slow jobs, as users start and leave them. Each test has an `n` of its own: results are cached."""

import threading

import pytest

from board.work import Asker, slow
from tests.board.client import PATIENCE_SECONDS, eventually, live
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

    asker = Asker()

    def frame(n):
        with asker.drawing():
            return curve.soon(n)

    assert frame(1) is None
    eventually(lambda: started)
    assert [frame(n) for n in (2, 3, 4)] == [None] * 3
    assert asker.progress == 0
    may_finish.set()
    eventually(lambda: frame(4) == 16)
    assert (started, asker.progress) == ([1, 4], None)
