"""Start the app on loopback, and a quiet Chromium. The benchmarks use this too."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

ROOT = Path(__file__).parents[1]
CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
QUIET_BROWSER = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
START_SECONDS = 180


@dataclass(frozen=True)
class Server:
    port: int
    process: subprocess.Popen[bytes]
    log_file: Path

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self) -> str:
        return self.log_file.read_text(encoding="utf-8")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _answers(port: int) -> bool:
    connection = HTTPConnection("127.0.0.1", port, timeout=5)
    with suppress(OSError):
        try:
            connection.request("HEAD", "/")
            return bool(connection.getresponse().status)
        finally:
            connection.close()
    return False


@contextmanager
def running(
    command: Sequence[str], port: int, cwd: Path = ROOT, env: Mapping[str, str] | None = None
) -> Iterator[Server]:
    """A server process, once it answers on its port."""
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("wb") as log:
        environment = {**os.environ, "PYTHONUNBUFFERED": "1", **(env or {})}
        process = subprocess.Popen(command, cwd=cwd, env=environment, stdout=log, stderr=log)
        server = Server(port, process, Path(log.name))
        try:
            deadline = time.monotonic() + START_SECONDS
            while not _answers(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"The server did not start:\n{server.log}")
                time.sleep(0.1)
            yield server
        finally:
            process.kill()
            process.wait()


@contextmanager
def serve(
    *options: str, script: Path = ROOT / "app.py", port: int | None = None
) -> Iterator[Server]:
    """`streamlit run`, with more of its options if any are given."""
    port = port or free_port()
    command = [sys.executable, "-m", "streamlit", "run", str(script), f"--server.port={port}"]
    with running([*command, *options], port) as server:
        yield server


@contextmanager
def serve_folder(folder: Path, port: int | None = None) -> Iterator[Server]:
    port = port or free_port()
    command = [sys.executable, "-m", "http.server", "--bind", "127.0.0.1", str(port)]
    with running(command, port, folder) as server:
        yield server
