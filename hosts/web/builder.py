"""Writes the static site: `logitlab web FOLDER`."""

import gzip
import json
import shutil
from html import escape
from importlib import import_module
from pathlib import Path

from board import assets
from board.scene.course import Course, Page
from board.scene.language import LANGUAGES, translate
from board.session.links import find_scene
from board.session.outline import window_title
from core.messages import InputError, _

from . import home_screen
from .bundles import rehearse
from .course import without_server
from .runtime import NPM, Runtime, Tell, fetch

# All but the pages lies in this folder, which each build replaces.
OWN = "_board"
BROWSER = "hosts/web/browser"
MANIFEST, OFFLINE = "manifest.json", "offline.js"
_IN_WORKERS = {f"{BROWSER}/{name}.js" for name in ("worker", "python")}
_CREDITS = f"""This site is Logit Lab (MIT licence), with:

Pyodide {NPM["pyodide"]} (Mozilla Public License 2.0), whose source is its npm package's repository
CPython, within Pyodide (Python Software Foundation License)
Source Sans, Source Serif and Source Code Pro, by Adobe (SIL Open Font License 1.1)
"""


def build(folder: Path, course_module: str, tell: Tell) -> None:
    """Other files in the folder stay. Nothing is written until all of the site is ready."""
    course = without_server(import_module(course_module).COURSE)
    _require_no_loss(folder, course)
    runtime = fetch(tell)
    tell(_("Drawing every scene, and packing Python."))
    site = _site(runtime, course, course_module)
    try:
        shutil.rmtree(folder / OWN, ignore_errors=True)
        for name, content in site.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    except OSError as error:
        failed = _("{folder} could not be written: {why}.", folder=str(folder), why=error.strerror)
        raise InputError(failed) from None


def _html_name(page: Page) -> str:
    return f"{page.path}/index.html".removeprefix("/")


def _require_no_loss(folder: Path, course: Course) -> None:
    names = [*map(_html_name, course.pages), MANIFEST, OFFLINE]
    taken = [name for name in names if (folder / name).exists()]
    if folder.is_file() or (taken and not (folder / OWN).is_dir()):
        raise InputError(
            _(
                "{path} is there already, and is not from Logit Lab. Choose another folder.",
                path=str(folder.joinpath(*taken[:1])),
            )
        )


def _site(runtime: Runtime, course: Course, course_module: str) -> dict[str, bytes]:
    rehearsed = rehearse(runtime, course, course_module)
    # Named by their content, so that a new build need not be downloaded whole.
    paths = {
        name: f"{OWN}/{name}-{assets.version_of({name: content})}.bin"
        for name, content in rehearsed.bundles.items()
    }
    bundles = {paths[name]: content for name, content in rehearsed.bundles.items()}
    own = assets.files("web")
    modules = sorted({name for name in own if name.endswith(".js")} - _IN_WORKERS)
    own |= rehearsed.drawn | home_screen.icons()
    own |= {f"plotly-{name}.js": runtime.plotly(name).read_bytes() for name in ("basic", "gl3d")}
    version = assets.version_of(own | bundles)
    folder = f"{OWN}/{version}"
    files = bundles | {f"{folder}/{name}": content for name, content in own.items()}
    described = {
        "scenes": {page.path: _scene_ids(page) for page in course.pages},
        "languages": list(LANGUAGES),
        "course": course_module,
        "bundles": {name: _describe(path, bundles[path]) for name, path in paths.items()},
    }
    return files | {
        **{_html_name(page): _html(page, folder, modules, described) for page in course.pages},
        MANIFEST: home_screen.manifest(folder),
        OFFLINE: _service_worker(version, course, list(files)),
        f"{OWN}/credits.txt": _credits(runtime),
        # Or GitHub Pages would leave out a folder whose name starts with an underscore.
        ".nojekyll": b"",
    }


def _scene_ids(page: Page) -> list[str]:
    """The one that a link without a scene opens comes first."""
    return [scene.id for scene in sorted(page.scenes, key=lambda scene: scene is not page.opens)]


def _describe(path: str, bundle: bytes) -> dict[str, object]:
    return {"path": path, "bytes": len(bundle), "unzipped": len(gzip.decompress(bundle))}


def _html(page: Page, folder: str, modules: list[str], described: object) -> bytes:
    root = "../" if page.path else "./"
    own, icon = root + folder, home_screen.icon_name(home_screen.SIZES[0])
    about = page.question or _("Logistic regression, taught with charts that follow the hand.")
    head = (
        f"<title>{escape(window_title(page, find_scene(page, None), 'en'))}</title>"
        f'<meta name="description" content="{escape(translate(about, "en"))}">'
        f'<script async src="{own}/plotly-basic.js" id="plotly" data-needed></script>'
        f'<script type="application/json" id="site">{json.dumps(described)}</script>'
        f'<link rel="manifest" href="{root}{MANIFEST}">'
        f'<link rel="icon" href="{own}/{icon}"><link rel="apple-touch-icon" href="{own}/{icon}">'
    )
    return assets.page(own, modules, f"{BROWSER}/start.js", head).encode()


def _service_worker(version: str, course: Course, files: list[str]) -> bytes:
    pages = [_html_name(page).removesuffix("index.html") for page in course.pages]
    build = json.dumps({"version": version, "pages": pages, "files": files})
    script = Path(__file__).with_name(OFFLINE).read_text("utf-8")
    return script.replace('"{{build}}"', json.dumps(build)).encode()


def _credits(runtime: Runtime) -> bytes:
    """The licences of all that the site passes on."""
    licences = [
        runtime.plotly("basic").with_name("LICENSE"),
        *sorted(runtime.libraries.glob("*-info/**/LICEN*")),
    ]
    texts = {"/".join(path.relative_to(runtime.folder).parts[1:]): path for path in licences}
    texts |= {"The maths font": assets.ROOT / assets.STYLES / "math.txt"}
    texts |= {"The data": assets.ROOT / "data/sets/files/CREDITS.md"}
    sections = [f"\n== {name}\n\n{path.read_text('utf-8')}" for name, path in texts.items()]
    return "".join([_CREDITS, *sections]).encode()
