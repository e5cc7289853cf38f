"""The pinned runtime of the web edition, fetched once through npm and pip into the user's cache."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from core.messages import InputError, Message, _

NPM = {
    "pyodide": "314.0.8",
    "plotly.js-basic-dist-min": "4.2.0",
    "plotly.js-gl3d-dist-min": "4.1.1",
}
PYTHON, PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"
WHEELS = {
    "cachetools": "8.0.5",
    "charset-normalizer": "3.5.3",
    "contourpy": "1.4.0",
    "latex2mathml": "3.81.1",
    "markdown-it-py": "4.4.0",
    "mdit-py-plugins": "0.8.0",
    "mdurl": "0.1.2",
    "msgspec": "0.23.0",
    "numpy": "2.6.0",
    "pygments": "2.21.1",
    "segno": "1.6.6",
}
LAST_LINES = 8

Tell = Callable[[Message], None]


@dataclass(frozen=True)
class Runtime:
    folder: Path

    @property
    def pyodide(self) -> Path:
        return self.folder / "node_modules" / "pyodide"

    def plotly(self, bundle: str) -> Path:
        package = self.folder / "node_modules" / f"plotly.js-{bundle}-dist-min"
        return package / f"plotly-{bundle}.min.js"

    @property
    def libraries(self) -> Path:
        return self.folder / "libraries"


def program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise InputError(
        _(
            "Building the site needs {name}, which was not found. Install Node.js 20 or later, "
            "which brings it, then run this again.",
            name=name,
        )
    )


def run(command: list[str], failure: Message) -> None:
    result = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if result.returncode:
        said = "\n".join(result.stderr.strip().splitlines()[-LAST_LINES:])
        raise InputError(_("{failure} It said:\n\n{said}", failure=failure, said=said))


def _not_fetched(tool: str) -> Message:
    return _(
        "{tool} could not fetch the runtime. Check the network and its registry, then try again.",
        tool=tool,
    )


def fetch(tell: Tell) -> Runtime:
    pins = hashlib.sha256(repr((NPM, WHEELS, PLATFORM)).encode()).hexdigest()[:12]
    runtime = Runtime(user_cache_path("logitlab", appauthor=False, ensure_exists=True) / pins)
    if runtime.folder.exists():
        return runtime
    npm = program("npm")
    # Moved into place only once it is whole.
    with tempfile.TemporaryDirectory(dir=runtime.folder.parent) as aside:
        draft = Runtime(Path(aside, "runtime"))
        draft.folder.mkdir()
        tell(_("Fetching Pyodide and plotly.js with npm. This needs the network, once."))
        packages = [f"{name}@{version}" for name, version in NPM.items()]
        quiet = ["--ignore-scripts", "--no-audit", "--no-fund", "--no-package-lock"]
        run([npm, "install", "--prefix", str(draft.folder), *quiet, *packages], _not_fetched("npm"))
        tell(_("Fetching NumPy and the other libraries with pip."))
        wheels = [f"{name}=={version}" for name, version in WHEELS.items()]
        target = [
            "--target",
            str(draft.libraries),
            "--platform",
            PLATFORM,
            "--python-version",
            PYTHON,
        ]
        alone = ["--only-binary=:all:", "--no-deps", "--no-compile", "--ignore-requires-python"]
        run([sys.executable, "-m", "pip", "install", *target, *alone, *wheels], _not_fetched("pip"))
        if not runtime.folder.exists():
            draft.folder.rename(runtime.folder)
    return runtime
