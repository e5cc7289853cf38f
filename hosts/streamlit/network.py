"""Where this server can be reached, found without sending anything."""

import errno
import os
import re
import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network

import psutil
from streamlit import get_option

from board.session.sharing import is_loopback, netloc
from core.messages import Message, _

ONLY_HERE = _(
    "This link works on this computer only. For a class, start the app with: logitlab --classroom"
)
NO_NETWORK = _("This link works on this computer only, because no network is connected.")

_EVERY_INTERFACE = (None, "", "0.0.0.0", "::")
# A browser tries "localhost" over IPv6 first.
_LOCALHOST_V6 = ("::1", "::")
_NO_SUCH_ADDRESS = (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT, errno.EPROTONOSUPPORT)

# Networks that exist only inside this computer, for its containers and virtual machines.
_INNER_NAMES = re.compile(
    r"docker|vbox|virbr|virtualbox|vmnet|vmware|vethernet \((wsl|default switch)", re.IGNORECASE
)
# Windows calls VirtualBox's adapter "Ethernet 2", so it is known by its hardware address.
_INNER_HARDWARE = re.compile(r"0a.00.27|00.50.56.c0", re.IGNORECASE)
_UNREACHABLE = (
    IPv4Network("127.0.0.0/8"),
    IPv4Network("169.254.0.0/16"),  # the adapter got no address from a router
    IPv4Network("198.18.0.0/15"),  # the tunnel of a proxy
    IPv4Network("192.168.56.1/32"),  # VirtualBox's own
)
# VPNs and bridges, which now and then are the way to the room.
_INDIRECT_NAMES = re.compile(
    r"br-|bridge|ppp|tailscale|tap|tun|utun|veth|wg|wireguard|zerotier|zt|.*vpn", re.IGNORECASE
)


@dataclass(frozen=True)
class _Adapter:
    name: str
    hardware: str
    ip: IPv4Address

    @property
    def is_reachable(self) -> bool:
        inner = _INNER_NAMES.match(self.name) or _INNER_HARDWARE.match(self.hardware)
        return not inner and not any(self.ip in network for network in _UNREACHABLE)

    @property
    def doubts(self) -> tuple[bool, bool]:
        """An address that ends in .1 is of a network that this computer made, not one it joined."""
        return bool(_INDIRECT_NAMES.match(self.name)), self.ip.packed[-1] == 1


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
    adapters = sorted(_adapters(), key=lambda adapter: adapter.doubts)
    return list(dict.fromkeys(str(adapter.ip) for adapter in adapters if adapter.is_reachable))


def addresses() -> tuple[list[str], list[Message]]:
    """For “Share this view”."""
    hosts = classroom_addresses()
    return hosts, [] if hosts else [ONLY_HERE if is_private() else NO_NETWORK]


def _adapters() -> list[_Adapter]:
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = []
    for name, entries in psutil.net_if_addrs().items():
        hardware = "".join(entry.address for entry in entries if entry.family == psutil.AF_LINK)
        ips = [IPv4Address(entry.address) for entry in entries if entry.family == socket.AF_INET]
        found += [_Adapter(name, hardware, ip) for ip in ips if name in up]
    return found


def is_free(port: int) -> bool:
    """Windows and macOS let these addresses share a port, and localhost may lead to any of them."""
    return not any(_is_taken(host, port) for host in ("127.0.0.1", "0.0.0.0", *_LOCALHOST_V6))


def _is_taken(host: str, port: int) -> bool:
    """It binds and does not listen, so no firewall asks the teacher anything."""
    try:
        with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            # On Windows this would share a live port; elsewhere it takes one that was just closed.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name != "nt")
            if ":" in host:
                probe.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, True)
            probe.bind((host, port))
    except OSError as error:
        return error.errno not in _NO_SUCH_ADDRESS
    return False


def own_host() -> str:
    """How a browser on this computer reaches the server."""
    if get_option("server.address") in ("127.0.0.1", "0.0.0.0"):
        # Streamlit's own search for a port overlooks a program that has it on IPv6.
        shadowed = any(_is_taken(host, get_option("server.port")) for host in _LOCALHOST_V6)
        return "127.0.0.1" if shadowed else "localhost"
    return bound_address() or "localhost"


def root_url(host: str) -> str:
    scheme = "https" if get_option("server.sslCertFile") else "http"
    folders = filter(None, get_option("server.baseUrlPath").split("/"))
    return "/".join([f"{scheme}://{netloc(host, get_option('server.port'))}", *folders, ""])
