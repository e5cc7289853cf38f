"""Jobs in a browser, which has no threads: each is pickled and sent to a second worker."""

import pickle
import time
from collections.abc import Callable, Hashable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

from board.session.jobs import Task, working
from board.session.memory import Memory
from board.session.requests import refusal
from core.messages import InputError, _

REPORT_SECONDS = 0.05
NOT_RUN = _("This could not be computed just now. Check the connection, then move a control.")


@dataclass(eq=False)
class _Errand:
    share: float = 0.0
    future: Future[Any] = field(default_factory=Future)

    def end(self, pickled: bytes) -> None:
        result = pickle.loads(pickled)
        if isinstance(result, InputError):
            self.future.set_exception(result)
        else:
            self.future.set_result(result)


class Errands:
    """A `Runner` for one tab. `done` has the pickled results that the builder has worked out."""

    def __init__(self, done: Callable[[], Mapping[Task, bytes]]) -> None:
        self._done = done
        self._wanted: dict[Task, _Errand] = {}
        self._running: tuple[Task, _Errand] | None = None

    def hold(self, _user: Hashable, task: Task) -> _Errand:
        running = dict([self._running] if self._running else [])
        errand = self._wanted[task] = running.get(task) or _Errand()
        if task in self._done():
            errand.end(self._done()[task])
        return errand

    def release(self, _user: Hashable, task: Task) -> None:
        del self._wanted[task]

    def next(self) -> bytes | None:
        """The task to run now, if any."""
        waiting = (pair for pair in self._wanted.items() if not pair[1].future.done())
        self._running = next(waiting, None)
        return self._running and pickle.dumps(self._running[0])

    def is_wanted(self) -> bool:
        return bool(self._running and self._running[0] in self._wanted)

    def report(self, share: float) -> None:
        if self._running:
            self._running[1].share = share

    def finish(self, result: Any) -> None:
        """`result` is JavaScript's array of what `run` gave, or None if its worker has ended."""
        if self._running:
            self._running[1].end(result.to_bytes() if result else pickle.dumps(InputError(NOT_RUN)))
        self._running = None


class _Reporting:
    def __init__(self, report: Callable[[float], None]) -> None:
        self._report = report
        self._due = 0.0

    def report(self, share: float | None) -> None:
        if share is not None and (now := time.monotonic()) > self._due:
            self._due = now + REPORT_SECONDS
            self._report(float(share))

    def wait_for_memory(self) -> None:
        """No other work shares this worker's memory, so none is ever waited for."""


def result_of(task: Task, report: Callable[[float], None]) -> bytes:
    """Pickled, as is the refusal if there is none."""
    try:
        with working(_Reporting(report), Memory()):
            return pickle.dumps(task.function(*task.args))
    except Exception as error:
        return pickle.dumps(InputError(refusal(error)))


def run(task: Any, report: Callable[[float], None]) -> bytes:
    """In the second worker. `task` is JavaScript's array of what `Errands.next` gave."""
    return result_of(pickle.loads(task.to_bytes()), report)
