"""Users' files: in memory only, under a random token that only the sending tab holds."""

import secrets
import threading
import time
from dataclasses import dataclass, field
from typing import Any

from core.messages import InputError, _

BUDGET_BYTES = 700_000_000
MOST_FILES = 300
# A tab with a live socket keeps its file fresh; any other sends it again if it has expired.
IDLE_SECONDS = 90


@dataclass(eq=False)
class Uploaded:
    """A file and everything computed from it, so that both are freed together."""

    name: str
    content: bytes = field(repr=False)
    caches: dict[object, Any] = field(default_factory=dict, repr=False)
    weight: int = 0
    # Bytes beyond `weight` that the scene's present work on the file holds.
    extra: int = 0
    last_used: float = field(default_factory=time.monotonic)
    store: "Uploads | None" = field(default=None, repr=False)

    def reserve(self, total_bytes: int) -> None:
        """Call before work that may outgrow `weight`. Raises InputError if there is no room."""
        if self.store is not None:
            self.store.resize(self, max(0, total_bytes - self.weight))

    def close(self) -> None:
        """Drop the caches: their keys refer back to the file, and would keep it alive."""
        self.caches = _Closed()


class _Closed(dict[object, Any]):
    """The caches of a released file. Work that is still running can store nothing more."""

    def setdefault(self, _key: object, default: Any = None, /) -> Any:
        return default


class Uploads:
    def __init__(self, budget: int = BUDGET_BYTES) -> None:
        self._budget = budget
        self._files: dict[str, Uploaded] = {}
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._files)

    def add(self, file: Uploaded, replacing: str | None = None) -> str:
        """Store a file. A full store refuses it: nobody else's is thrown out."""
        with self._lock:
            others = [f.weight + f.extra for token, f in self._files.items() if token != replacing]
            if sum(others) + file.weight > self._budget or len(others) >= MOST_FILES:
                raise InputError(
                    _(
                        "The server has no room for this file beside the others that are open. "
                        "Try again in a few minutes, or use fewer rows."
                    )
                )
            token = secrets.token_urlsafe(24)
            self._files[token], file.store = file, self
        self.release(replacing)
        return token

    def resize(self, file: Uploaded, extra: int) -> None:
        with self._lock:
            used = sum(f.weight + f.extra for f in self._files.values())
            if extra > file.extra and used - file.extra + extra > self._budget:
                raise InputError(
                    _(
                        "The server has no room for so large a model beside the files that are "
                        "open. Lower the degree, or choose fewer features."
                    )
                )
            file.extra = extra

    def get(self, token: str | None) -> Uploaded | None:
        file = self._files.get(token or "")
        if file:
            file.last_used = time.monotonic()
        return file

    def release(self, token: str | None) -> None:
        with self._lock:
            file = self._files.pop(token or "", None)
        if file:
            file.close()

    def expire(self, idle_seconds: float = IDLE_SECONDS) -> None:
        for token, file in self._files.copy().items():
            if time.monotonic() - file.last_used >= idle_seconds:
                self.release(token)
