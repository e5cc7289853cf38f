"""Costly parts of a frame: cached by their inputs, run as jobs, dropped when unwanted.

Nothing here runs a job. The host does, as a `Runner`.
"""

import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from copy import copy
from dataclasses import dataclass, field
from functools import update_wrapper
from threading import Lock
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from cachetools import LRUCache

from core.checkpoints import at_checkpoints

from ..scene.uploaded import Uploaded
from .memory import Memory, NoRoom, bulky_parts

T = TypeVar("T")
Cache = LRUCache[Hashable, Any]

# Work that `promptly` starts within a frame becomes a job after this long.
PROMPT_SECONDS = 0.05
# The most that one function keeps of results that belong to no upload.
SHARED_CACHE_BYTES = 32_000_000


class Dropped(Exception):
    """Ends a job that nobody is waiting for."""


class NotReady(Exception):
    """Ends a frame that cannot be drawn until a job is done."""


class Task(NamedTuple):
    """What a job computes. It pickles as the function's importable name and its arguments."""

    function: Callable[..., Any]
    args: tuple[Hashable, ...]


class Job(Protocol):
    """A task on its way. `share` is how far it is, from 0 to 1."""

    share: float
    future: Future[Any]


class Runner(Protocol):
    """The host's way to run jobs. It calls each task's function within `working`."""

    def hold(self, user: Hashable, task: Task) -> Job:
        """Start the task at this user's expense, or join those who already hold its job."""

    def release(self, user: Hashable, task: Task) -> None:
        """Undo one `hold`. A job that nobody holds is ended and forgotten."""


class Turn(Protocol):
    """What running work sees of its runner. Both methods may pause it, or raise `Dropped`."""

    def report(self, share: float | None) -> None: ...

    def wait_for_memory(self) -> None: ...


@dataclass(eq=False)
class _Work:
    turn: Turn
    memory: Memory
    stored: list[tuple["Slow[Any]", tuple[Hashable, ...]]] = field(default_factory=list)


_work: ContextVar[_Work | None] = ContextVar("work", default=None)
_hold: ContextVar["Hold | None"] = ContextVar("hold", default=None)


@contextmanager
def working(turn: Turn, memory: Memory) -> Iterator[None]:
    """Within this, `progress` and `core`'s checkpoints reach the turn, and `claim` the memory."""
    work = _Work(turn, memory)
    token = _work.set(work)
    try:
        with at_checkpoints(progress):
            yield
    except NoRoom:
        for function, args in work.stored:
            function.forget(*args)
        raise
    finally:
        memory.release(work)
        _work.reset(token)


def progress(share: float | None = None) -> None:
    """Call from long work, often: reports how far it is (0 to 1), lets other work go first, and
    ends it if it is unwanted. The fits and optimisers of `core` call it by themselves."""
    if work := _work.get():
        work.turn.report(share)


def claim(size: float) -> None:
    """Call before allocating much, with the most bytes that will be in use at once.

    The claim lasts until the next one, or until a slow function has computed its result, so
    get those that the work needs first. Waits for room, or raises InputError if none will come.
    """
    if work := _work.get():
        while not work.memory.claim(work, int(size)):
            work.turn.wait_for_memory()


def result_of(job: Job) -> Any:
    if error := job.future.exception():
        # A copy, or the stored error would gather a traceback with every frame.
        raise copy(error) from error
    return job.future.result()


class _WithinFrame:
    """The turn of work that a frame does itself, for as long as that is brief."""

    def __init__(self) -> None:
        self._deadline = time.perf_counter() + PROMPT_SECONDS

    def report(self, share: float | None) -> None:
        if time.perf_counter() > self._deadline:
            raise Dropped

    def wait_for_memory(self) -> None:
        raise Dropped


class Hold:
    """One tab's hold on jobs. Each frame lets go of those that it did not ask for."""

    def __init__(self, runner: Runner, memory: Memory) -> None:
        self._runner = runner
        self.memory = memory
        # Whose share of the processor its jobs use.
        self.user: Hashable = object()
        self._held: dict[Task, tuple[Hashable, Job]] = {}
        self._asked: set[Task] = set()
        self._closed = False
        self._wishes: set[Task] = set()
        self._last_wishes: set[Task] = set()
        self.waiting: dict[Task, Job] = {}

    def __contains__(self, task: Task) -> bool:
        return task in self._held

    @property
    def progress(self) -> float | None:
        """How far the last frame's missing parts are, or None if it lacks none."""
        shares = (job.share for job in self.waiting.values())
        return min(shares, default=0.0 if self._wishes else None)

    def is_passing(self, task: Task) -> bool:
        """Whether each frame wants something new, as in a drag: such work would be dropped."""
        if self._last_wishes and task not in self._last_wishes:
            self._wishes.add(task)
            return True
        return False

    @contextmanager
    def drawing(self) -> Iterator[None]:
        self._last_wishes = self._wishes | self.waiting.keys()
        self._asked, self._wishes, self.waiting = set(), set(), {}
        token = _hold.set(self)
        try:
            yield
        finally:
            _hold.reset(token)
            self._keep(set() if self._closed else self._asked)

    def leave(self) -> None:
        self._wishes, self._last_wishes, self._asked, self.waiting = set(), set(), set(), {}
        self._keep(set())

    def close(self) -> None:
        """Leave for good, even if a frame is being drawn just now."""
        self._closed = True
        self.leave()

    def ask(self, task: Task) -> Job:
        held = self._held.get(task) or (self.user, self._runner.hold(self.user, task))
        self._held.setdefault(task, held)
        self._asked.add(task)
        return held[1]

    def _keep(self, tasks: set[Task]) -> None:
        for task in self._held.copy().keys() - tasks:
            if held := self._held.pop(task, None):
                self._runner.release(held[0], task)


class Slow(Generic[T]):
    """A function cached by its hashable, positional arguments.

    If the first is an upload, results are stored with it, counted, and freed with it.
    """

    __qualname__: str

    def __init__(self, function: Callable[..., T], size: int, per_upload: int) -> None:
        update_wrapper(self, function)
        self._function = function
        self._per_upload = per_upload
        self._lock = Lock()

        def weight(result: object) -> int:
            bulk = sum(size for _part, size in bulky_parts(result))
            return min(SHARED_CACHE_BYTES, max(bulk, SHARED_CACHE_BYTES // size))

        self._shared: Cache = LRUCache(SHARED_CACHE_BYTES, weight)

    def __reduce__(self) -> str:
        return self.__qualname__

    def __call__(self, *args: Hashable) -> T:
        """Compute here and now, unless it is cached."""
        cache, work = self._cache(args), _work.get()
        with self._lock:
            if args in cache:
                return cache[args]
            # Make way first, or the oldest result would share the memory with its successor.
            if cache is not self._shared and len(cache) >= self._per_upload:
                cache.popitem()
        progress()
        result = self._function(*args)
        if work:
            if cache is not self._shared:
                work.stored.append((self, args))
                for part, size in bulky_parts(result):
                    work.memory.keep(part, size)
            work.memory.release(work)
        return self._store(cache, args, result)

    def soon(self, *args: Hashable) -> T | None:
        """The result, or None while it is on its way: the frame is then drawn again with it."""
        hold = _hold.get()
        if hold and not self._has(args) and hold.is_passing(Task(self, args)):
            return None
        try:
            return self.needed(*args)
        except NotReady:
            return None

    def needed(self, *args: Hashable) -> T:
        """The result, for a frame that has nothing to show without it.

        Until it is there the last picture stays, with a progress bar. Tests and exports just wait.
        """
        hold, task = _hold.get(), Task(self, args)
        if hold is None or self._has(args):
            return self(*args)
        job = hold.ask(task)
        if not job.future.done():
            hold.waiting[task] = job
            raise NotReady
        # The job may have run where there are other caches.
        return self._store(self._cache(args), args, result_of(job))

    def promptly(self, *args: Hashable) -> T:
        """Like `needed`, for work that is usually brief enough to follow a drag."""
        hold = _hold.get()
        if hold and not self._has(args) and Task(self, args) not in hold:
            with suppress(Dropped), working(_WithinFrame(), hold.memory):
                return self(*args)
        return self.needed(*args)

    def forget(self, *args: Hashable) -> None:
        with self._lock:
            self._cache(args).pop(args, None)

    def _store(self, cache: Cache, args: tuple[Hashable, ...], result: T) -> T:
        with self._lock:
            cache[args] = result
        return result

    def _has(self, args: tuple[Hashable, ...]) -> bool:
        with self._lock:
            return args in self._cache(args)

    def _cache(self, args: tuple[Hashable, ...]) -> Cache:
        if args and isinstance(args[0], Uploaded):
            return args[0].caches.setdefault(self, LRUCache(self._per_upload))
        return self._shared


def slow(size: int = 64, per_upload: int = 2) -> Callable[[Callable[..., T]], Slow[T]]:
    """Decorate a costly function: `f(…)` waits; `soon`, `needed` and `promptly` do not."""
    return lambda function: Slow(function, size, per_upload)
