"""The HTML of every page, and the files that it loads: compressed once, at versioned addresses.

The board comes first. Streamlit's own scripts wait in a template until its first chart is drawn.
"""

import gzip
import mimetypes
import re
from functools import cache
from importlib import resources

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from board import assets

PLOTLY = "plotly.js"
START = "hosts/streamlit/browser/start.js"
_STREAMLIT_TAGS = r'<script type="module".*?</script>|<link rel="(?:modulepreload|stylesheet)".*?>'
# Windows takes media types from its registry, where scripts are often plain text.
_TYPES = mimetypes.MimeTypes()


@cache
def files() -> dict[str, bytes]:
    plotly = assets.packaged("plotly", "package_data/plotly.min.js")
    return assets.files("streamlit") | {PLOTLY: plotly}


@cache
def version() -> str:
    return assets.version_of(files())


@cache
def compressed(name: str) -> bytes:
    return gzip.compress(files()[name], compresslevel=6)


@cache
def _html() -> str:
    stock = (resources.files("streamlit") / "static" / "index.html").read_text("utf-8")
    folder = f"_board/{version()}"
    head = (
        '<title>Logit Lab</title><link rel="shortcut icon" href="./favicon.png">'
        f'<script async src="{folder}/{PLOTLY}" id="plotly" data-needed></script>'
        f'<template id="streamlit">{"".join(re.findall(_STREAMLIT_TAGS, stock))}</template>'
    )
    modules = [name for name in files() if name.endswith(".js") and name != PLOTLY]
    return assets.page(folder, modules, START, head, '<div id="root" hidden></div>')


async def front_page(_request: Request) -> Response:
    return HTMLResponse(_html(), headers={"Cache-Control": "no-cache"})


async def without_slash(request: Request) -> Response:
    """The page's own addresses are relative to the folder that it lies in."""
    return RedirectResponse(f"../{request.path_params['page']}?{request.url.query}".rstrip("?"))


def serve_file(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in files():
        return Response(status_code=404)
    current = request.path_params["version"] == version()
    headers = {
        "Cache-Control": "public, max-age=31536000, immutable" if current else "no-store",
        "Vary": "Accept-Encoding",
    }
    content = files()[name]
    if "gzip" in request.headers.get("accept-encoding", ""):
        content, headers["Content-Encoding"] = compressed(name), "gzip"
    return Response(content, headers=headers, media_type=_TYPES.guess_type(name)[0])
