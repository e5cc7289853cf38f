"""What the terminal says once the server listens. Streamlit's own welcome is off."""

import io
import os
import sys
import threading
import webbrowser

import segno

from core.messages import _

from . import network
from .language import Text, choose_language, translate

# The `logitlab` command sets this: only the server knows when it is ready for a browser.
OPEN_BROWSER = "LOGITLAB_OPEN_BROWSER"
_WHITE_ON_BLACK = "\x1b[97;40m{}\x1b[0m"


def for_terminal(text: Text) -> str:
    """In the system's language, and with no character that the terminal would fail on."""
    lang = choose_language(None, os.environ.get("LANG", "").replace("_", "-"))
    encoding = sys.stdout.encoding or "utf-8"
    return translate(text, lang).encode(encoding, "replace").decode(encoding)


def _qr_code(url: str) -> list[str]:
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True, border=2)
    # The blocks are the light modules, so a terminal with a light theme would invert the code.
    paint = _WHITE_ON_BLACK.format if sys.stdout.isatty() else str
    return [paint(row) for row in drawing.getvalue().splitlines()]


def _classroom() -> list[Text]:
    urls = [network.root_url(address) for address in network.classroom_addresses()]
    warning = _("Classroom mode: anyone on this computer's network can open the app.")
    if not urls:
        return [warning, _("No network is connected. Join one, then use “Share this view”.")]
    lines: list[Text] = [warning, _("Students open {url} or scan this code:", url=urls[0])]
    lines += ["", *_qr_code(urls[0]), ""]
    if urls[1:]:
        lines.append(_("If that does not open, try: {urls}", urls=tuple(urls[1:])))
    return lines


def announce() -> None:
    address = network.bound_address()
    url = network.root_url("localhost" if address in (None, "127.0.0.1") else str(address))
    private = _("Only this computer can open it. To serve a class, start it with --classroom.")
    lines = [
        _("Logit Lab is running at {url}", url=url),
        *([private] if network.is_private() else _classroom()),
        _("Press Ctrl+C to stop it."),
    ]
    print("", *(f"  {for_terminal(line)}" for line in lines), "", sep="\n", flush=True)
    if os.environ.get(OPEN_BROWSER):
        # Some browsers' commands return only when their window closes.
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
