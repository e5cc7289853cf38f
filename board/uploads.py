"""Users' files: in memory only, under a random token that only the sending tab holds."""

import secrets
import time
from dataclasses import dataclass, field
from typing import Any

from .memory import Memory

# A tab with a live socket keeps its file fresh; any other sends it again if it has expired.
IDLE_SECONDS = 90


@dataclass(eq=False)
class Uploaded:
    """A file and everything computed from it, so that both are freed together."""

    name: str
    content: bytes = field(repr=False)
    caches: dict[object, Any] = field(default_factory=dict, repr=False)
    last_used: float = field(default_factory=time.monotonic)

    def __reduce__(self) -> tuple[type["Uploaded"], tuple[str, bytes]]:
        return Uploaded, (self.name, self.content)

    def forget(self, *, but: object = None) -> None:
        """Free what has been computed from the file, except by one slow function."""
        for function in self.caches.copy().keys() - {but}:
            self.caches.pop(function, None)

    def close(self) -> None:
        """Drop the caches: their keys refer back to the file, and would keep it alive."""
        self.caches = _Closed()


class _Closed(dict[object, Any]):
    """The caches of a released file. Work that is still running can store nothing more."""

    def setdefault(self, _key: object, default: Any = None, /) -> Any:
        return default


class Uploads:
    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        self._files: dict[str, Uploaded] = {}

    def __len__(self) -> int:
        return len(self._files)

    def add(self, file: Uploaded, replacing: str | None = None) -> str:
        token = secrets.token_urlsafe(24)
        self._files[token] = file
        self.release(replacing)
        return token

    def get(self, token: str | None) -> Uploaded | None:
        file = self._files.get(token or "")
        if file:
            file.last_used = time.monotonic()
        return file

    def release(self, token: str | None) -> None:
        if file := self._files.pop(token or "", None):
            file.close()

    def expire(self, idle_seconds: float = IDLE_SECONDS) -> None:
        for token, file in self._files.copy().items():
            if time.monotonic() - file.last_used >= idle_seconds:
                self.release(token)
