"""The board's scripts and styles, and plotly.js: compressed once, at versioned addresses."""

import gzip
import hashlib
import mimetypes
from functools import cache
from importlib import metadata, resources
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

from .theme import style_sheet

STATIC = Path(__file__).parent / "static"
PLOTLY = "plotly.js"
# Windows takes media types from its registry, where scripts are often plain text.
_TYPES = mimetypes.MimeTypes()
# What macOS leaves in a folder starts with a dot.
_WINDOWS_LITTER = ("Thumbs.db", "desktop.ini")


def _content(path: Path) -> bytes:
    """Text has the same line ends in every copy, so that all replicas give one version."""
    is_text = path.suffix in (".css", ".js", ".txt")
    return path.read_text("utf-8").encode() if is_text else path.read_bytes()


@cache
def _own() -> dict[str, bytes]:
    paths = (path for path in sorted(STATIC.glob("[!.]*")) if path.name not in _WINDOWS_LITTER)
    files = {path.name: _content(path) for path in paths if path.is_file()}
    sheets = [content for name, content in files.items() if name.endswith(".css")]
    return files | {"all.css": b"\n".join([style_sheet().encode(), *sheets])}


@cache
def version() -> str:
    everything = b"".join([*_own().values(), metadata.version("plotly").encode()])
    return hashlib.sha256(everything).hexdigest()[:12]


def scripts() -> list[str]:
    return [name for name in _own() if name.endswith(".js")]


@cache
def compressed(name: str) -> bytes:
    plotly = resources.files("plotly") / "package_data" / "plotly.min.js"
    return gzip.compress(plotly.read_bytes() if name == PLOTLY else _own()[name], compresslevel=6)


def serve(request: Request) -> Response:
    name = request.path_params["name"]
    if name != PLOTLY and name not in _own():
        return Response(status_code=404)
    current = request.path_params["version"] == version()
    headers = {
        "Cache-Control": "public, max-age=31536000, immutable" if current else "no-store",
        "Vary": "Accept-Encoding",
    }
    content = compressed(name)
    if "gzip" in request.headers.get("accept-encoding", ""):
        headers["Content-Encoding"] = "gzip"
    else:
        content = gzip.decompress(content)
    return Response(content, headers=headers, media_type=_TYPES.guess_type(name)[0])
