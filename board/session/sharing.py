"""“Share this view”: a view's link as other devices need it, its QR code, and a frame to embed."""

from collections.abc import Callable
from dataclasses import replace
from html import escape
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from core.messages import InputError, Message, _

from ..scene.controls import Upload
from ..scene.language import translate
from .links import View
from .requests import MALFORMED

# Gives the hosts at which other devices reach this computer, or else says why there are none.
Addresses = Callable[[], tuple[list[str], list[Message]]]

# A code can hold 2,953 bytes, but past this its modules are under three pixels in the dialog.
LONGEST_QR = 850
FRAME = '<iframe src="{}" title="{}" width="100%" height="640" style="border: 0"></iframe>'

HOST_GONE = _("This computer no longer has that address. Open “Share this view” again.")
NO_QR = _("This link is too long for a QR code. Copy it, or use fewer points.")


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def netloc(host: str, port: int | None) -> str:
    return (f"[{host}]" if ":" in host else host) + (f":{port}" if port else "")


def shared(view: View, base: str, host: str, lang: str, addresses: Addresses) -> dict[str, Any]:
    """`base` is the app's root as the browser knows it. `host` may choose one of the `hosts`."""
    import segno  # slow to import, and only this needs it

    root, hosts, notes = _root_for_others(base, host, addresses)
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


def _root_for_others(
    base: str, chosen: str, addresses: Addresses
) -> tuple[str, list[str], list[Message]]:
    """The app's root for other devices, the hosts that it could have, and notes about it."""
    try:
        parts = urlsplit(base)
        host, port = parts.hostname, parts.port
    except ValueError:
        raise InputError(MALFORMED) from None
    if parts.scheme not in ("http", "https") or not host:
        raise InputError(MALFORMED)
    hosts, notes = addresses() if is_loopback(host) or host == "0.0.0.0" else ([], [])
    if chosen and chosen not in hosts:
        raise InputError(HOST_GONE)
    server = netloc(chosen or hosts[0], port) if hosts else parts.netloc
    return f"{parts.scheme}://{server}{parts.path.rstrip('/')}/", hosts, notes


def _files_needed(view: View) -> list[Message]:
    scene, state = view.scene, view.state
    if scene is None:
        return []
    return [
        _("The link holds no data: whoever opens it needs the file “{name}”.", name=state[c.key])
        for c in scene.controls
        if isinstance(c, Upload) and state[c.key] and c.in_use(state)
    ]
