"""The count of the memory that all users' files and work take. Work asks here before it starts."""

import sys
import weakref
from collections.abc import Mapping
from dataclasses import is_dataclass
from threading import Lock

import numpy as np

from core.messages import InputError, _

BUDGET_BYTES = 1_200_000_000
# Large claims may not have this share of the budget, so that a class can work beside them.
RESERVED_FOR_SMALL = 1 / 6
SMALL_BYTES = 30_000_000


class NoRoom(InputError):
    """Work that is within the limits, but does not fit beside what other users hold."""


NO_ROOM = _(
    "Other users' tables fill the server's memory just now. Try again in a few minutes, or use "
    "fewer rows or columns."
)


class Memory:
    """What is *kept* counts for as long as its object lives; a *claim*, until it is released."""

    def __init__(self, budget: int = BUDGET_BYTES) -> None:
        self._budget = budget
        self._kept: dict[int, int] = {}
        self._claims: dict[object, int] = {}
        self._lock = Lock()

    @property
    def kept(self) -> int:
        # A copy, since an object may die, and leave, at any moment.
        return sum(self._kept.copy().values())

    @property
    def used(self) -> int:
        return self.kept + sum(self._claims.copy().values())

    def claim(self, worker: object, size: int) -> bool:
        """Replace the worker's claim. False if it fits only once other work has ended."""
        with self._lock:
            self.release(worker)
            if fits := self._fits(size, size):
                self._claims[worker] = size
        return fits

    def release(self, worker: object) -> None:
        self._claims.pop(worker, None)

    def grow(self, holder: object, size: int) -> bool:
        """Like `claim`, for an object that is about to reach this size and keep it."""
        with self._lock:
            if fits := self._fits(size - self._kept.get(id(holder), 0), size):
                self.keep(holder, size)
        return fits

    def keep(self, holder: object, size: int) -> None:
        if id(holder) not in self._kept:
            weakref.finalize(holder, self._kept.pop, id(holder), None)
        self._kept[id(holder)] = size

    def _fits(self, more: int, size: int) -> bool:
        ceiling = self._budget * (1 - RESERVED_FOR_SMALL * (size > SMALL_BYTES))
        if self.kept + more > ceiling:
            raise NoRoom(NO_ROOM)
        return self.used + more <= ceiling


def bulky_parts(value: object) -> list[tuple[object, int]]:
    """The arrays and tables within a value, each with its size in bytes."""
    if isinstance(value, str | int | float | None):
        return []
    if isinstance(value, np.ndarray):
        return [(value, value.nbytes)]
    if getattr(value, "ndim", 0):  # a table of pandas, which is slow to import
        return [(value, sys.getsizeof(value))]
    if is_dataclass(value):
        value = getattr(value, "__dict__", ())
    if isinstance(value, Mapping):
        value = tuple(value.values())
    members = value if isinstance(value, tuple | list) else ()
    return [part for member in members for part in bulky_parts(member)]
