"""“Share this view”: a view's link as other devices need it, its QR code, and a frame to embed."""

from dataclasses import replace
from html import escape
from typing import Any
from urllib.parse import urlsplit

import segno

from core.messages import InputError, Message, _

from . import network
from .controls import Upload
from .language import translate
from .links import View
from .session import MALFORMED

# A code can hold 2,953 bytes, but past this its modules are under three pixels in the dialog.
LONGEST_QR = 850
FRAME = '<iframe src="{}" title="{}" width="100%" height="640" style="border: 0"></iframe>'

ONLY_HERE = _(
    "This link works on this computer only. For a class, start the app with: logitlab --classroom"
)
NO_NETWORK = _("This link works on this computer only, because no network is connected.")
HOST_GONE = _("This computer no longer has that address. Open “Share this view” again.")
NO_QR = _("This link is too long for a QR code. Copy it, or use fewer points.")


def shared(view: View, base: str, host: str, lang: str) -> dict[str, Any]:
    root, hosts, notes = _root_for_others(base, host)
    url = root + view.link
    embedded = replace(view, settings={**view.settings, "embed": True, "present": False})
    title = translate(view.scene.title if view.scene else view.page.name, lang)
    qr = None
    if len(url) <= LONGEST_QR:
        qr = segno.make_qr(url, error="L").png_data_uri(scale=4)
    else:
        notes.append(NO_QR)
    return {
        "url": url,
        "link": view.link,
        "embed": FRAME.format(escape(root + embedded.link), escape(title)),
        "qr": qr,
        "hosts": hosts if len(hosts) > 1 else [],
        "notes": [translate(note, lang) for note in [*_files_needed(view), *notes]],
    }


def _root_for_others(base: str, chosen: str) -> tuple[str, list[str], list[Message]]:
    """The app's root for other devices, the hosts that it could have, and notes about it."""
    try:
        parts = urlsplit(base)
        host, port = parts.hostname, parts.port
    except ValueError:
        raise InputError(MALFORMED) from None
    if parts.scheme not in ("http", "https") or not host:
        raise InputError(MALFORMED)
    is_local = network.is_loopback(host) or host == "0.0.0.0"
    hosts = network.classroom_addresses() if is_local else []
    if chosen and chosen not in hosts:
        raise InputError(HOST_GONE)
    netloc = network.netloc(chosen or hosts[0], port) if hosts else parts.netloc
    notes = [ONLY_HERE if network.is_private() else NO_NETWORK] if is_local and not hosts else []
    return f"{parts.scheme}://{netloc}{parts.path.rstrip('/')}/", hosts, notes


def _files_needed(view: View) -> list[Message]:
    scene, state = view.scene, view.state
    if scene is None:
        return []
    return [
        _("The link holds no data: whoever opens it needs the file “{name}”.", name=state[c.key])
        for c in scene.controls
        if isinstance(c, Upload) and state[c.key] and c.in_use(state)
    ]
