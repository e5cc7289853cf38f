"""Streamlit's own HTML page, with what has to run before its scripts do."""

import json
from functools import cache
from importlib import resources

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from core.messages import _

from .language import LANGUAGES, translate

TOO_OLD = _(
    "This browser is too old for Logit Lab. Update it, or open this link in Safari 16.4, "
    "Chrome 111, Firefox 121 or a later version."
)
# In the oldest JavaScript, so that any browser can run it. <plaintext> swallows the rest.
_CHECK = """
if (!(window.CSS && CSS.supports("selector(:has(a))") && "".toWellFormed)) {
  document.write('<p style="margin: 2em; font: 20px sans-serif">' + %s + '</p>');
  document.write('<plaintext style="display: none">');
}
"""
# In an outage the board has a notice of its own, in the learner's language.
_QUIET = "window.__streamlit = {HOST_CONFIG: {blockErrorDialogs: true}};"


@cache
def _html() -> str:
    page = (resources.files("streamlit") / "static" / "index.html").read_text("utf-8")
    too_old = "<br><br>".join(translate(TOO_OLD, lang) for lang in LANGUAGES)
    script = f"<script>{_QUIET}{_CHECK % json.dumps(too_old)}</script>"
    return page.replace("</title>", f"</title>{script}", 1)


async def front_page(_request: Request) -> Response:
    return HTMLResponse(_html(), headers={"Cache-Control": "no-cache"})
