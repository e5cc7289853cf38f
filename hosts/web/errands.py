"""Jobs in a browser, which has no threads: they run between frames, and give way to the next."""

import pickle
import time
from collections.abc import Callable, Hashable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

from board.session.jobs import Dropped, Task, working
from board.session.memory import Memory
from board.session.requests import refusal
from core.messages import InputError

# Tells the page how far the work is, and gives whether it may go on.
Ask = Callable[[float], bool]

ASK_SECONDS = 0.015


@dataclass(eq=False)
class _Errand:
    share: float = 0.0
    future: Future[Any] = field(default_factory=Future)


class _Turn:
    def __init__(self, errand: _Errand, may_go_on: Ask) -> None:
        self._errand = errand
        self._may_go_on = may_go_on
        self._due = time.monotonic() + ASK_SECONDS

    def report(self, share: float | None) -> None:
        if share is not None:
            self._errand.share = float(share)
        if time.monotonic() > self._due:
            if not self._may_go_on(self._errand.share):
                raise Dropped
            self._due = time.monotonic() + ASK_SECONDS

    def wait_for_memory(self) -> None:
        """No other work runs meanwhile, so none is ever waited for."""


class Errands:
    """A `Runner` for one tab. `done` has the pickled results that the builder has worked out."""

    def __init__(self, memory: Memory, done: Callable[[], Mapping[Task, bytes]]) -> None:
        self._memory = memory
        self._done = done
        self.wanted: dict[Task, _Errand] = {}

    def hold(self, _user: Hashable, task: Task) -> _Errand:
        errand = self.wanted[task] = _Errand()
        if task in self._done():
            errand.future.set_result(pickle.loads(self._done()[task]))
        return errand

    def release(self, _user: Hashable, task: Task) -> None:
        del self.wanted[task]

    def work(self, may_go_on: Ask) -> None:
        """One that has to give way starts again next time, if it is still wanted."""
        for task, errand in self.wanted.items():
            if errand.future.done():
                continue
            try:
                with working(_Turn(errand, may_go_on), self._memory):
                    errand.future.set_result(task.function(*task.args))
            except Dropped:
                return
            except Exception as error:
                errand.future.set_exception(InputError(refusal(error)))
