"""Whose turn it is. The jobs themselves move the clock, so nothing here depends on speed."""

import pickle
from collections import Counter
from threading import Event

import pytest

from board import Uploaded, claim, progress
from board.session.jobs import Task, result_of
from board.session.memory import SMALL_BYTES, Memory, NoRoom
from hosts.streamlit.scheduler import TURN_SECONDS, Scheduler
from tests.board.client import PATIENCE_SECONDS, eventually
from tests.board.course import size, square

TICK = TURN_SECONDS / 4


class Room:
    def __init__(self):
        self.now, self.ticks, self.held, self.open = 0.0, [], [], Event()
        self.memory = Memory(budget=100)
        self.scheduler = Scheduler(self.memory, lambda: self.now)

    def work(self, name, seconds=1e9):
        self.open.wait(PATIENCE_SECONDS)
        for _tick in range(round(seconds / TICK)):
            self.now += TICK
            self.ticks.append(name)
            progress()

    def start(self, user, *args, function=None):
        self.held.append((user, Task(function or self.work, args)))
        return self.scheduler.hold(*self.held[-1])

    def shares(self, seconds):
        """Of the next stretch of time."""
        self.open.set()
        start, count = len(self.ticks), round(seconds / TICK)
        eventually(lambda: len(self.ticks) >= start + count)
        return {name: n / count for name, n in Counter(self.ticks[start : start + count]).items()}


@pytest.fixture
def room():
    yield (room := Room())
    for held in room.held:
        room.scheduler.release(*held)


def finished(job):
    job.future.exception(PATIENCE_SECONDS)
    return result_of(job)


def test_a_user_with_three_jobs_gets_no_more_time_than_a_user_with_one(room):
    for name in ("a1", "a2", "a3"):
        room.start("a", name)
    room.start("b", "b")
    fair = {"a1": 1 / 6, "a2": 1 / 6, "a3": 1 / 6, "b": 1 / 2}
    assert room.shares(40) == pytest.approx(fair, abs=0.03)


@pytest.mark.parametrize(("user", "seconds"), [("newcomer", 1), (0, 0.2)])
def test_short_work_runs_straight_through_beside_six_long_jobs(room, user, seconds):
    for name in range(6):
        room.start(name, name)
    room.shares(40)
    finished(room.start(user, "short", seconds))
    ticks = room.ticks.copy()
    took = len(ticks) - ticks[::-1].index("short") - ticks.index("short")
    assert took < 1.3 * seconds / TICK


def test_a_stream_of_new_jobs_gets_no_more_time_than_one_long_job(room):
    def restart(n):
        room.work("stream", 0.1)
        if n < 300:
            room.start("a", n + 1, function=restart)

    room.start("a", 0, function=restart)
    room.start("b", "long")
    assert room.shares(30)["long"] == pytest.approx(0.5, abs=0.05)


def test_new_work_does_not_wait_for_a_job_that_is_deep_in_one_operation(room):
    entered, done = Event(), Event()

    def one_operation():
        room.now += 10 * TURN_SECONDS
        entered.set()
        done.wait(PATIENCE_SECONDS)

    deep = room.start("a", function=one_operation)
    entered.wait(PATIENCE_SECONDS)
    assert finished(room.start("b", 2, 3, function=pow)) == 8
    assert not deep.future.done()
    done.set()


def test_frames_without_end_do_not_starve_a_job(room):
    room.open.set()
    with room.scheduler.frame():
        finished(room.start("a", "job", 3 * TICK))
    assert room.ticks == ["job"] * 3


def test_work_waits_for_memory_that_other_work_will_free_and_lets_others_run(room):
    def hog():
        claim(70)
        room.work("hog")

    room.start("a", function=hog)
    room.shares(0.1)
    second = room.start("b", 70, function=claim)
    finished(room.start("c", 20, function=claim))
    room.shares(1)
    assert not second.future.done()
    room.scheduler.release(*room.held.pop(0))
    finished(second)
    eventually(lambda: room.memory.used == 0)


def test_work_is_refused_while_files_fill_the_memory_and_not_once_they_have_gone(room):
    room.memory.keep(file := Uploaded("a", b""), 60)
    with pytest.raises(NoRoom, match="Other users"):
        finished(room.start("b", 50, function=claim))
    del file
    finished(room.start("b", 99, function=claim))


def test_large_claims_leave_room_for_small_ones():
    memory = Memory(budget=12 * SMALL_BYTES)
    assert memory.claim("large", 9 * SMALL_BYTES)
    assert not memory.claim("another", 2 * SMALL_BYTES)
    assert all(memory.claim(student, SMALL_BYTES) for student in range(3))


def test_a_task_can_be_sent_to_another_process():
    file = Uploaded("a", b"12345")
    size(file)
    assert pickle.loads(pickle.dumps(Task(square, (3,)))) == Task(square, (3,))
    function, (copy,) = pickle.loads(pickle.dumps(Task(size, (file,))))
    assert not copy.caches and function(copy) == 5
