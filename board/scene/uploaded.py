"""A learner's file, as a scene gets it."""

import time
from dataclasses import dataclass, field
from typing import Any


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
