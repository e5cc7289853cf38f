"""What the terminal says once the server listens. Streamlit's own welcome is off."""

import io
import os
import re
import sys
import threading
import webbrowser

import segno

from board.scene.language import Text, choose_language, translate
from core.messages import _

from . import network, windows

# The `logitlab` command sets this: only the server knows when it is ready for a browser.
OPEN_BROWSER = "LOGITLAB_OPEN_BROWSER"
# In gettext's order.
_LANGUAGE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
_PLAIN_QUOTES = str.maketrans("“”", '""')
_WHITE_ON_BLACK = "\x1b[97;40m{}\x1b[0m"
_LIGHT, _DARK = "\x1b[107m  \x1b[0m", "\x1b[40m  \x1b[0m"
_QUIET_ZONE = 2


def _prints(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


def for_terminal(text: Text) -> str:
    """In the system's language, or in English if the terminal's encoding lacks its characters."""
    names = filter(None, map(os.environ.get, _LANGUAGE_VARIABLES))
    system = re.split(r"\W|_", next(names, "") or windows.display_language())[0]
    own, english = translate(text, choose_language(None, system)), translate(text, "en")
    return next(filter(_prints, (own, english)), english.translate(_PLAIN_QUOTES))


def _qr_code(url: str) -> list[str]:
    """Its lines, or none where there are neither block characters nor colours to draw with."""
    code, colours = segno.make_qr(url), sys.stdout.isatty() and windows.allow_colours()
    if _prints("▀▄█"):
        code.terminal(drawing := io.StringIO(), compact=True, border=_QUIET_ZONE)
        # The blocks are the light modules, so a terminal with a light theme would invert the code.
        paint = _WHITE_ON_BLACK.format if colours else str
        return [paint(row) for row in drawing.getvalue().splitlines()]
    rows = code.matrix_iter(border=_QUIET_ZONE) if colours else []
    return ["".join(_DARK if dark else _LIGHT for dark in row) for row in rows]


def _classroom() -> list[Text]:
    urls = [network.root_url(address) for address in network.classroom_addresses()]
    lines: list[Text] = [_("Classroom mode: anyone on this computer's network can open the app.")]
    if not urls:
        return [*lines, _("No network is connected. Join one, then use “Share this view”.")]
    if code := _qr_code(urls[0]):
        lines += [_("Students open {url} or scan this code:", url=urls[0]), "", *code, ""]
    else:
        lines.append(_("Students open {url} (“Share this view” shows a QR code).", url=urls[0]))
    if urls[1:]:
        lines.append(_("If that does not open, try: {urls}", urls=tuple(urls[1:])))
    return lines


def announce() -> None:
    url = network.root_url(network.own_host())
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
