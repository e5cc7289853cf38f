"""Runs jobs in threads, one at a time, and shares that time fairly among users.

Nobody can tell beforehand which job is long. So the turn goes to the user who has had the least
time lately, and a new job is not held back by its user's long ones. Jobs give way when they call
`progress`.
"""

import asyncio
import logging
import math
import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from threading import Event, Lock, Thread
from typing import Any

from board.session.jobs import Dropped, Job, Task, working
from board.session.memory import Memory
from core.messages import InputError

TURN_SECONDS = 0.02
# Time that a user has had counts e times less after this long.
FORGET_SECONDS = 10.0
# This first part of each job is charged to a second account, by which new jobs are ranked.
NEW_SECONDS = 0.25
# A job this young need not wait for one that is deep in a single long operation.
SHORT_SECONDS = 1.0
MOST_RUNNING = 3
MEMORY_POLL_SECONDS = 0.05


def ending_of(job: Job) -> asyncio.Future[Any]:
    """For the event loop to wait on. The result, or the error, is still to be read from the job."""
    ended = asyncio.wrap_future(job.future)
    ended.add_done_callback(lambda done: done.cancelled() or done.exception())
    return ended


class _Job:
    def __init__(self, scheduler: "Scheduler") -> None:
        self._scheduler = scheduler
        self.share = 0.0
        self.future: Future[Any] = Future()
        self.users: list[Hashable] = []
        self.seconds = 0.0
        self.may_run = Event()
        self.turn_began = self.turn_ends = self.yields_to_frames_from = 0.0

    def report(self, share: float | None) -> None:
        if share is not None:
            self.share = share
        self._scheduler.give_way(self)

    def wait_for_memory(self) -> None:
        self._scheduler.rest(self, MEMORY_POLL_SECONDS)


class Scheduler:
    """A `Runner`. Threads that ran at once would only fight for the GIL, and slow the frames."""

    def __init__(self, memory: Memory, clock: Callable[[], float] = time.perf_counter) -> None:
        self._memory = memory
        self._clock = clock
        self._lock = Lock()
        self._jobs: dict[Task, _Job] = {}
        self._waiting: set[_Job] = set()
        self._running: set[_Job] = set()
        # For each user, and for their new jobs alone: the time that they had, and as of when.
        self._accounts: dict[tuple[Hashable, bool], tuple[float, float]] = {}
        self._frames = 0
        self._no_frames = Event()

    def hold(self, user: Hashable, task: Task) -> _Job:
        with self._lock:
            job = self._jobs.get(task)
            if job is None:
                job = self._jobs[task] = _Job(self)
                Thread(target=self._run, args=(job, task), name="job", daemon=True).start()
                self._waiting.add(job)
            job.users.append(user)
            for other in self._running:
                other.turn_ends = 0
            self._pass_turn()
        return job

    def release(self, user: Hashable, task: Task) -> None:
        with self._lock:
            job = self._jobs[task]
            self._charge(job)
            job.users.remove(user)
            if not job.users:
                del self._jobs[task]
                self._waiting.discard(job)
                job.may_run.set()
                self._close_old_accounts()

    @contextmanager
    def frame(self) -> Iterator[None]:
        """Jobs pause while frames are drawn, though for no more than half of the time."""
        with self._lock:
            self._frames += 1
            self._no_frames.clear()
        try:
            yield
        finally:
            with self._lock:
                self._frames -= 1
                if not self._frames:
                    self._no_frames.set()

    def give_way(self, job: _Job) -> None:
        now = self._clock()
        if self._frames and now >= job.yields_to_frames_from:
            self._no_frames.wait(TURN_SECONDS)
            job.yields_to_frames_from = 2 * self._clock() - now
        if now >= job.turn_ends or not job.users:
            self._queue(job)

    def rest(self, job: _Job, seconds: float) -> None:
        with self._lock:
            self._end_turn(job)
            self._pass_turn()
        time.sleep(seconds)
        self._queue(job)

    def _run(self, job: _Job, task: Task) -> None:
        try:
            self._await_turn(job)
            with working(job, self._memory):
                job.future.set_result(task.function(*task.args))
        except Dropped:
            job.future.cancel()
        except Exception as error:
            if not isinstance(error, InputError):
                logging.getLogger("logitlab").exception("A job failed")
            # The traceback, and those of earlier errors, would keep the work's arrays alive.
            error.__traceback__ = error.__context__ = error.__cause__ = None
            job.future.set_exception(error)
        finally:
            with self._lock:
                self._end_turn(job)
                self._pass_turn()

    def _queue(self, job: _Job) -> None:
        with self._lock:
            if job.users:
                self._end_turn(job)
                job.may_run.clear()
                self._waiting.add(job)
                self._pass_turn()
        self._await_turn(job)

    def _await_turn(self, job: _Job) -> None:
        # Between them, the waiting jobs look about once a turn whether the running one overruns.
        while not job.may_run.wait(TURN_SECONDS * max(1, len(self._waiting))):
            with self._lock:
                self._pass_turn()
        if not job.users:
            raise Dropped

    def _end_turn(self, job: _Job) -> None:
        self._charge(job)
        self._running.discard(job)

    def _charge(self, job: _Job) -> None:
        if job not in self._running or not job.users:
            return
        now, payer = self._clock(), min(job.users, key=lambda user: self._had(user, False))
        spent, job.turn_began = now - job.turn_began, now
        for is_new in {False, job.seconds < NEW_SECONDS}:
            self._accounts[payer, is_new] = self._had(payer, is_new) + spent, now
        job.seconds += spent

    def _had(self, user: Hashable, is_new: bool) -> float:
        seconds, since = self._accounts.get((user, is_new), (0.0, 0.0))
        return seconds and seconds * math.exp((since - self._clock()) / FORGET_SECONDS)

    def _rank(self, job: _Job) -> tuple[float, float]:
        return min(self._had(user, job.seconds < NEW_SECONDS) for user in job.users), job.seconds

    def _pass_turn(self) -> None:
        now = self._clock()
        overrun = all(now - job.turn_began > TURN_SECONDS for job in self._running)
        if not overrun or len(self._running) >= MOST_RUNNING:
            return
        ready = [job for job in self._waiting if not self._running or job.seconds < SHORT_SECONDS]
        if ready:
            job = min(ready, key=self._rank)
            self._waiting.remove(job)
            self._running.add(job)
            job.turn_began, job.turn_ends = now, now + TURN_SECONDS
            job.may_run.set()

    def _close_old_accounts(self) -> None:
        long_ago = self._clock() - 5 * FORGET_SECONDS
        self._accounts = {key: had for key, had in self._accounts.items() if had[1] > long_ago}
