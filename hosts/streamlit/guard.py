"""Refuse what comes from another site's page: its sockets, its posts, and its name."""

from fnmatch import fnmatchcase
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from board.scene.language import choose_language, translate
from board.session.sharing import is_loopback
from core.messages import Message, _

from . import network

POLICY_VIOLATION = 1008
OTHER_ORIGIN = _("Logit Lab takes requests from its own pages only.")
OTHER_HOST = _(
    "Logit Lab does not answer to this name. Open the address that it printed, "
    "or list the name in the setting server.allowedHosts."
)


class SameOrigin:
    """Middleware around the whole app. It has to answer before Streamlit does, which would look up
    the machine's public address to judge a foreign origin."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = None if scope["type"] == "lifespan" else _refusal(scope)
        if refusal is None:
            await self._app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": POLICY_VIOLATION})
        else:
            lang = choose_language(None, Headers(scope=scope).get("accept-language", "")[:2])
            await PlainTextResponse(translate(refusal, lang), 403)(scope, receive, send)


def _refusal(scope: Scope) -> Message | None:
    headers = Headers(scope=scope)
    host = headers.get("host", "")
    if not _answers_to(host):
        return OTHER_HOST
    # Only programs that are not browsers send no origin.
    if scope.get("method") in ("GET", "HEAD") or "origin" not in headers:
        return None
    return None if headers["origin"] in (f"http://{host}", f"https://{host}") else OTHER_ORIGIN


def _answers_to(host: str) -> bool:
    """A site can point its own name at 127.0.0.1 (DNS rebinding), and its origin then matches.

    On a network the computer has names that it cannot know, so any will do unless some are listed.
    """
    try:
        name = urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return False
    allowed = network.allowed_hosts() or ([] if network.is_private() else ["*"])
    return is_loopback(name) or any(fnmatchcase(name, pattern) for pattern in allowed)
