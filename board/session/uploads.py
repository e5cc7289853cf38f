"""Users' files: in memory only, under a random token that only the sending tab holds."""

import secrets
import time

from ..scene.uploaded import Uploaded
from .memory import Memory

# A tab with a live socket keeps its file fresh; any other sends it again if it has expired.
IDLE_SECONDS = 90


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
