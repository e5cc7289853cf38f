"""Python and the course for the browser, rehearsed and packed.

A bundle is gzip of a line of JSON, with each file's name and size, and then the files. It is
compressed here because a plain file server compresses nothing.
"""

import gzip
import json
import shutil
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from board.assets import ROOT
from board.scene.course import Course
from board.scene.language import LANGUAGES, catalogue
from core.messages import _

from . import tab
from .runtime import Runtime, program, run

PACKAGES = ("board", "core", "data", "hosts", "pages", "solvers")
_NOT_FOR_PYTHON = shutil.ignore_patterns(
    ".*", "__pycache__", "browser", "streamlit", "*.js", "*.mjs", "*.md", "*.db", "*.ini"
)
_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")


@dataclass(frozen=True)
class Rehearsed:
    bundles: dict[str, bytes]
    drawn: dict[str, bytes]


def _pack(files: Mapping[str, bytes]) -> bytes:
    index = json.dumps([(name, len(content)) for name, content in files.items()])
    return gzip.compress(b"".join([index.encode(), b"\n", *files.values()]), mtime=0)


def _read_all(folder: Path, prefix: str) -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {prefix + path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _stage(app: Path, course: Course) -> None:
    for package in PACKAGES:
        shutil.copytree(ROOT / package, app / package, ignore=_NOT_FOR_PYTHON)
    made = {path: make() for path, make in course.recordings.items()}
    made[tab.WORDS] = json.dumps({lang: catalogue(lang) for lang in LANGUAGES}).encode()
    for path, content in made.items():
        (app / path.relative_to(ROOT)).write_bytes(content)


def rehearse(runtime: Runtime, course: Course, course_module: str) -> Rehearsed:
    node, script = program("node"), Path(__file__).with_name("rehearse.mjs")
    with tempfile.TemporaryDirectory() as folder:
        app, out = Path(folder, "app"), Path(folder, "out")
        _stage(app, course)
        out.mkdir()
        places = map(str, (runtime.pyodide, app, runtime.libraries, out))
        failure = _("The course did not run under Node.js, which must be 20 or later.")
        run([node, str(script), *places, course_module], failure)
        python = {name: (runtime.pyodide / name).read_bytes() for name in _PYODIDE_FILES}
        # Its list of packages leads to a CDN, so none is kept.
        lock = json.loads((runtime.pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
        python["pyodide-lock.json"] = json.dumps(lock).encode()
        python["python_stdlib.zip"] = (out / "python_stdlib.zip").read_bytes()
        files = _read_all(out / "files", "/")
        libraries = {
            name: files.pop(name) for name in list(files) if name.startswith("/libraries/")
        }
        bundles = {"python": python, "libraries": libraries, "course": files}
        packed = {name: _pack(bundle) for name, bundle in bundles.items()}
        return Rehearsed(packed, _read_all(out / "drawn", "drawn/"))
