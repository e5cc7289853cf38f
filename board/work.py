"""Costly parts of a frame: cached by their inputs, run in the background, dropped when unwanted."""

import threading
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any, Generic, TypeVar

from cachetools import LRUCache

from core.messages import InputError

from .uploads import Uploaded

T = TypeVar("T")

_POOL = ThreadPoolExecutor(max_workers=4, thread_name_prefix="slow")
_LOCK = threading.RLock()
_JOBS: dict[Hashable, "Job"] = {}
_asker: ContextVar["Asker | None"] = ContextVar("asker", default=None)
_job: ContextVar["Job | None"] = ContextVar("job", default=None)


class Dropped(Exception):
    """Ends a job that nobody is waiting for."""


class NotReady(Exception):
    """Ends a frame that cannot be drawn until a job is done."""


class Job:
    def __init__(self, key: Hashable, compute: Callable[[], Any]) -> None:
        self.key = key
        self.share = 0.0
        self.askers = 0
        self.future: Future[Any] = _POOL.submit(self._run, compute)

    def _run(self, compute: Callable[[], Any]) -> Any:
        token = _job.set(self)
        try:
            progress()
            return compute()
        except Dropped:
            return None
        finally:
            _job.reset(token)
            # An error's traceback holds this frame, and would hold the job's data in a cycle.
            del self


def progress(share: float | None = None) -> None:
    """Call from long work, often: reports how far it is (0 to 1), and ends it if it is unwanted."""
    job = _job.get()
    if job is None:
        return
    with _LOCK:
        if not job.askers:
            raise Dropped
    if share is not None:
        job.share = share


class Asker:
    """One user's hold on background jobs. Each frame lets go of those that it did not ask for."""

    def __init__(self) -> None:
        self._held: set[Job] = set()
        self._asked: set[Job] = set()
        self._closed = False
        self._wishes: set[Hashable] = set()
        self._last_wishes: set[Hashable] = set()
        self.waiting: list[Job] = []

    @property
    def progress(self) -> float | None:
        """How far the last frame's missing parts are, or None if it lacks none."""
        return min((job.share for job in self.waiting), default=0.0 if self._wishes else None)

    def is_passing(self, key: Hashable) -> bool:
        """Whether each frame wants something new, as in a drag: such work would be dropped."""
        if self._last_wishes and key not in self._last_wishes:
            self._wishes.add(key)
            return True
        return False

    @contextmanager
    def drawing(self) -> Iterator[None]:
        self._last_wishes = self._wishes | {job.key for job in self.waiting}
        self._asked, self._wishes, self.waiting = set(), set(), []
        token = _asker.set(self)
        try:
            yield
        finally:
            _asker.reset(token)
            self._keep(set() if self._closed else self._asked)

    def leave(self) -> None:
        self._keep(set())

    def close(self) -> None:
        """Leave for good, even if a frame is being drawn just now."""
        self._closed = True
        self.leave()

    def hold(self, key: Hashable, compute: Callable[[], Any]) -> Job:
        with _LOCK:
            job = _JOBS.get(key) or _JOBS.setdefault(key, Job(key, compute))
            job.askers += job not in self._held
            self._held.add(job)
        self._asked.add(job)
        return job

    def _keep(self, jobs: set[Job]) -> None:
        with _LOCK:
            for job in self._held - jobs:
                job.askers -= 1
                if not job.askers:
                    del _JOBS[job.key]
            self._held &= jobs


class Slow(Generic[T]):
    """A function cached by its hashable, positional arguments.

    If the first is an upload, results are stored with it and freed with it.
    """

    def __init__(self, function: Callable[..., T], size: int, per_upload: int) -> None:
        self._function = function
        self._shared: LRUCache[Hashable, T] = LRUCache(size)
        self._per_upload = per_upload

    def __call__(self, *args: Hashable) -> T:
        """Compute here and now, unless it is cached."""
        cache = self._cache(args)
        with _LOCK:
            if args in cache:
                return cache[args]
        result = self._function(*args)
        with _LOCK:
            cache[args] = result
        return result

    def soon(self, *args: Hashable) -> T | None:
        """The result, or None while it is on its way: the frame is then drawn again with it."""
        asker = _asker.get()
        if asker and not self._has(args) and asker.is_passing((self, args)):
            return None
        try:
            return self.needed(*args)
        except NotReady:
            return None

    def needed(self, *args: Hashable) -> T:
        """The result, for a frame that has nothing to show without it.

        Until it is there the last picture stays, with a progress bar. Tests and exports just wait.
        """
        asker = _asker.get()
        if asker is None or self._has(args):
            return self(*args)
        job = asker.hold((self, args), partial(self, *args))
        if not job.future.done():
            asker.waiting.append(job)
            raise NotReady
        if isinstance(error := job.future.exception(), InputError):
            # A fresh error each time, or the stored one's traceback would grow with every frame.
            raise InputError(error.message)
        return job.future.result()

    def _has(self, args: tuple[Hashable, ...]) -> bool:
        with _LOCK:
            return args in self._cache(args)

    def _cache(self, args: tuple[Hashable, ...]) -> LRUCache[Hashable, T]:
        if args and isinstance(args[0], Uploaded):
            return args[0].caches.setdefault(self, LRUCache(self._per_upload))
        return self._shared


def slow(size: int = 64, per_upload: int = 2) -> Callable[[Callable[..., T]], Slow[T]]:
    """Decorate a costly function: `f(…)` waits, `f.soon(…)` and `f.needed(…)` do not."""
    return lambda function: Slow(function, size, per_upload)
