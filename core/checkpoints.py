"""Places in long work where its caller may pause it, or end it by raising."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_callback: ContextVar[Callable[[], object] | None] = ContextVar("callback", default=None)


def checkpoint() -> None:
    """Belongs in every loop that can run for long. It changes no result."""
    if callback := _callback.get():
        callback()


@contextmanager
def at_checkpoints(callback: Callable[[], object] | None) -> Iterator[None]:
    """Call this at each checkpoint within. None leaves the present callback in place."""
    token = _callback.set(callback or _callback.get())
    try:
        yield
    finally:
        _callback.reset(token)
