"""The files that a browser needs, and the HTML that loads them. Both hosts serve these."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from importlib import metadata
from pathlib import Path

from core.messages import _

from .scene.language import LANGUAGES, translate
from .scene.markup import tag
from .scene.theme import style_sheet

ROOT = Path(__file__).parents[1]
STYLES = "board/browser/styles"
SHEET = f"{STYLES}/all.css"
# Adobe's Source fonts come with Streamlit's package.
_FONTS = {"sans": "SourceSansVF-Up", "serif": "SourceSerifVariable-Ro", "mono": "SourceCodeVF-Up"}

TOO_OLD = _(
    "This browser is too old for Logit Lab. Update it, or open this link in Safari 16.4, "
    "Chrome 111, Firefox 121 or a later version."
)
NOT_LOADED = _("Logit Lab could not be loaded. Check the connection, then press here to try again.")
# In the oldest JavaScript, so that any browser can run it. <plaintext> swallows the rest.
_CHECKS = """
if (!(window.CSS && CSS.supports("selector(:has(a))") && "".toWellFormed)) {
  document.write('<p style="margin: 2em; font: 20px sans-serif">' + %s + '</p>');
  document.write('<plaintext style="display: none">');
}
addEventListener("error", function (event) {
  if ("needed" in (event.target.dataset || {})) document.documentElement.id = "failed";
}, true);
"""
_FAILED_STYLE = (
    ".failed{display:none}#failed .failed{display:block;margin:2em;font:20px sans-serif}"
)


def packaged(package: str, pattern: str) -> bytes:
    return next(
        Path(str(metadata.distribution(package).locate_file(package))).glob(pattern)
    ).read_bytes()


def _text(path: Path) -> bytes:
    """With the same line ends in every copy, so that all replicas give one version."""
    return path.read_text("utf-8").encode()


def files(host: str) -> dict[str, bytes]:
    """The board's and one host's, by their paths in the project."""
    # What macOS leaves in a folder starts with a dot.
    folders = (ROOT / "board/browser", ROOT / "hosts" / host / "browser")
    scripts = sorted(path for folder in folders for path in folder.rglob("[!.]*.js"))
    sheets = map(_text, sorted((ROOT / STYLES).glob("[!.]*.css")))
    return {
        **{path.relative_to(ROOT).as_posix(): _text(path) for path in scripts},
        SHEET: b"\n".join([style_sheet().encode(), *sheets]),
        f"{STYLES}/math.woff2": (ROOT / STYLES / "math.woff2").read_bytes(),
        **{
            f"{STYLES}/{name}.woff2": packaged("streamlit", f"static/static/media/{start}*")
            for name, start in _FONTS.items()
        },
    }


def version_of(contents: Mapping[str, bytes]) -> str:
    digest = hashlib.sha256()
    for name in sorted(contents):
        digest.update(name.encode() + contents[name])
    return digest.hexdigest()[:12]


def _in_every_language(text: object) -> str:
    return "<br><br>".join(translate(text, lang) for lang in LANGUAGES)


def page(folder: str, modules: Iterable[str], start: str, head: str, body: str = "") -> str:
    """The HTML that runs the module `start`. `folder` is the files' address from the page."""
    preloads = "".join(f'<link rel="modulepreload" href="{folder}/{name}">' for name in modules)
    return (
        '<!doctype html><html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<script>{_CHECKS % json.dumps(_in_every_language(TOO_OLD))}</script>"
        f'<style>{_FAILED_STYLE}</style><link rel="stylesheet" href="{folder}/{SHEET}" data-needed>'
        f'{head}<script type="module" src="{folder}/{start}" data-needed></script>{preloads}'
        f"</head><body>{tag('a', _in_every_language(NOT_LOADED), href='', kind='failed')}"
        f"{body}</body></html>"
    )
