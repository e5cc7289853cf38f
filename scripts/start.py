"""Run the app, or its tests, from a fresh clone with nothing but Python.

    python scripts/start.py [logitlab's options]
    python scripts/start.py test [pytest's options]

The requirements go into `.venv` on first use, and again when their list changes.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def install(names: list[str]) -> None:
    if not PYTHON.with_stem("pip").exists():
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    for name in names:
        wanted, stamp = (ROOT / name).read_bytes(), VENV / name
        if not stamp.exists() or stamp.read_bytes() != wanted:
            print(f"Installing {name} into .venv. This needs the network, once.", flush=True)
            if run("pip", "install", "--quiet", "--disable-pip-version-check", "-r", name):
                sys.exit(f"{name} could not be installed: see pip's message above.")
            stamp.write_bytes(wanted)


def run(module: str, *arguments: str) -> int:
    return subprocess.call([PYTHON, "-m", module, *arguments], cwd=ROOT)


def main(arguments: list[str]) -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Logit Lab needs Python 3.11 or later.")
    testing = arguments[:1] == ["test"]
    install(["requirements.txt", *["requirements-dev.txt"] * testing])
    command = ["pytest", *arguments[1:]] if testing else ["logitlab", *arguments]
    if os.name == "nt":
        sys.exit(run(*command))
    # Replacing this process lets Ctrl+C and `kill` reach the app itself.
    os.chdir(ROOT)
    os.execv(PYTHON, [str(PYTHON), "-m", *command])


if __name__ == "__main__":
    main(sys.argv[1:])
