"""Run the app, or its tests, from a fresh clone with nothing but Python.

    python scripts/start.py [logitlab's options]
    python scripts/start.py test [pytest's options]

The requirements go into `.venv` on first use, and again when their list or the Python changes.
"""

# So that a Python that is too old gets as far as being told.
from __future__ import annotations

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
# Each worker starts a server and a browser of its own.
ON_EVERY_CORE = ["--numprocesses=logical", "--maxprocesses=4", "--dist=loadfile"]
ASK_KIND = "import sys, sysconfig; print(sys.implementation.cache_tag, sysconfig.get_platform())"


def kind_of(python: Path | str) -> str:
    """Pythons of one kind can use the same packages. One that does not run has none."""
    try:
        answer = subprocess.run([python, "-I", "-c", ASK_KIND], capture_output=True)
    except OSError:
        return ""
    return answer.stdout.decode().strip()


def install(names: list[str], kind: str) -> None:
    for name in names:
        wanted, stamp = f"# {kind}\n" + (ROOT / name).read_text("utf-8"), VENV / name
        if not stamp.exists() or stamp.read_text("utf-8") != wanted:
            print(f"Installing {name} into .venv. This needs the network, once.", flush=True)
            if not PYTHON.exists():
                venv.create(VENV, symlinks=os.name != "nt")
            # Also for a `.venv` whose Python a system upgrade has changed: its pip is gone.
            subprocess.run([PYTHON, "-m", "ensurepip"], stdout=subprocess.DEVNULL)
            if run("pip", "install", "--quiet", "--disable-pip-version-check", "-r", name):
                sys.exit(f"{name} could not be installed: see the message above.")
            stamp.write_text(wanted, "utf-8")


def replace_venv(names: list[str], kind: str) -> None:
    """The old one comes back if this fails: with no network, it may be all that can teach today."""
    print("Replacing .venv, which was made by another Python.", flush=True)
    with tempfile.TemporaryDirectory(prefix=".venv-", dir=ROOT) as aside:
        old = VENV.rename(Path(aside, "old"))
        try:
            install(names, kind)
        except BaseException:
            shutil.rmtree(VENV, ignore_errors=True)
            old.rename(VENV)
            raise


def run(module: str, *arguments: str) -> int:
    return subprocess.call([PYTHON, "-m", module, *arguments], cwd=ROOT)


def main(arguments: list[str]) -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Logit Lab needs Python 3.11 or later.")
    testing = arguments[:1] == ["test"]
    names, kind = ["requirements.txt", *["requirements-dev.txt"] * testing], kind_of(sys.executable)
    if VENV.exists() and kind_of(PYTHON) != kind:
        replace_venv(names, kind)
    else:
        install(names, kind)
    if arguments[:1] == ["web"]:  # the command runs in the clone, but the folder is the caller's
        arguments = [
            "web",
            *(a if a[:1] == "-" else str(Path(a).absolute()) for a in arguments[1:]),
        ]
    command = ["pytest", *ON_EVERY_CORE, *arguments[1:]] if testing else ["logitlab", *arguments]
    if os.name == "nt":
        # Ctrl+C reaches the whole console, and is the app's to act on.
        signal.signal(signal.SIGINT, lambda _number, _frame: None)
        sys.exit(run(*command))
    # Replacing this process lets Ctrl+C and `kill` reach the app itself.
    os.chdir(ROOT)
    os.execv(PYTHON, [str(PYTHON), "-m", *command])


if __name__ == "__main__":
    main(sys.argv[1:])
