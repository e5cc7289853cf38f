"""Where this server can be reached, found without sending anything."""

import socket
from ipaddress import IPv4Address, ip_address

import psutil
from streamlit import get_option

_EVERY_INTERFACE = (None, "", "0.0.0.0", "::")
# Adapters of containers, virtual machines and VPNs, which a student's phone cannot reach.
_VIRTUAL = (
    *("br-", "bridge", "docker", "tailscale", "tap", "tun", "utun"),
    *("vbox", "veth", "virbr", "virtualbox", "vmnet", "vmware", "wg", "zt"),
)


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def bound_address() -> str | None:
    """The one address that the server listens on, or None for all of this computer's."""
    address = get_option("server.address")
    return None if address in _EVERY_INTERFACE else address


def is_private() -> bool:
    """Whether only this computer can connect."""
    return is_loopback(bound_address() or "")


def allowed_hosts() -> list[str]:
    return [name.lower() for name in get_option("server.allowedHosts")]


def classroom_addresses() -> list[str]:
    """The addresses at which other devices reach this server, the likeliest first.

    Read afresh each time, since a laptop may join the room's network after the app has started.
    """
    if address := bound_address():
        return [] if is_loopback(address) else [address]
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    adapters = [
        (name.lower(), IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    ]
    adapters.sort(key=lambda a: (a[0].startswith(_VIRTUAL), a[1].is_link_local))
    return [str(ip) for _name, ip in adapters if not ip.is_loopback]


def root_url(host: str) -> str:
    scheme = "https" if get_option("server.sslCertFile") else "http"
    netloc = f"{f'[{host}]' if ':' in host else host}:{get_option('server.port')}"
    folders = filter(None, get_option("server.baseUrlPath").split("/"))
    return "/".join([f"{scheme}://{netloc}", *folders, ""])
