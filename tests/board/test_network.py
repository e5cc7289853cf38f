"""Adapters and ports, as teachers' computers have them. Nothing here sends a packet."""

import errno
import socket

import pytest

from hosts.streamlit import network
from logitlab.__main__ import USUAL_PORT, _choose_port

WIFI = "10.20.30.40"
UNREACHABLE = {
    "VirtualBox on Windows": ("Ethernet 2", "192.168.56.1"),
    "a second VirtualBox network": ("以太网 3", "192.168.99.1 0A-00-27-00-00-0C"),
    "VirtualBox on Linux": ("vboxnet1", "192.168.57.1"),
    "VMware": ("VMware Network Adapter VMnet8", "192.168.80.1"),
    "VMware, renamed": ("Ethernet 4", "192.168.80.1 00:50:56:c0:00:08"),
    "WSL": ("vEthernet (WSL (Hyper-V firewall))", "172.29.16.1"),
    "Hyper-V": ("vEthernet (Default Switch)", "172.18.0.1"),
    "Docker": ("docker0", "172.17.0.1"),
    "a proxy": ("Meta", "198.18.0.1"),
    "a proxy, at the end of its range": ("Clash", "198.19.255.2"),
    "no answer from DHCP": ("Ethernet", "169.254.7.9"),
}
LESS_LIKELY = {
    "a VPN": ("ProtonVPN", "10.2.0.2"),
    "a tunnel": ("utun4", "10.8.0.6"),
    "Tailscale": ("Tailscale", "100.101.102.103"),
    "this computer's hotspot": ("本地连接* 10", "192.168.137.1"),
    "a switch that may be the real network": ("vEthernet (External)", "192.168.1.20"),
}


@pytest.fixture(autouse=True)
def classroom(options):
    options["server.address"] = "0.0.0.0"


@pytest.mark.parametrize("kind", UNREACHABLE)
def test_an_address_that_no_phone_can_reach_is_never_offered(adapters, kind):
    adapters |= [UNREACHABLE[kind]]
    assert network.classroom_addresses() == []
    adapters["WLAN"] = WIFI
    assert network.classroom_addresses() == [WIFI]


@pytest.mark.parametrize("kind", LESS_LIKELY)
def test_an_address_that_may_work_comes_after_the_rooms(adapters, kind):
    adapters |= [LESS_LIKELY[kind], ("WLAN", WIFI)]
    assert network.classroom_addresses() == [WIFI, LESS_LIKELY[kind][1]]


@pytest.fixture
def taken(monkeypatch):
    """Stands in for Windows' sockets, which clash only on the very same address and port."""
    held = {}

    class Socket(socket.socket):
        def bind(self, place):
            if code := held.get(place):
                raise OSError(code, "refused")

        def listen(self, *_backlog):
            pytest.fail("listening makes the firewall ask the teacher")

    monkeypatch.setattr(socket, "socket", Socket)
    return held


@pytest.mark.parametrize("theirs", ["127.0.0.1", "0.0.0.0", "::1", "::"])
@pytest.mark.parametrize("code", [errno.EADDRINUSE, errno.EACCES])
def test_a_port_that_localhost_could_lead_to_is_passed_over(taken, theirs, code):
    taken[theirs, USUAL_PORT] = code
    assert _choose_port(None) == USUAL_PORT + 1


def test_a_computer_without_ipv6_keeps_the_usual_port(taken):
    taken |= {("::1", USUAL_PORT): errno.EADDRNOTAVAIL, ("::", USUAL_PORT): errno.EAFNOSUPPORT}
    assert _choose_port(None) == USUAL_PORT


def test_a_port_is_free_again_as_soon_as_the_app_has_stopped():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        with socket.create_connection(("127.0.0.1", port)):
            listener.accept()[0].close()
    assert _choose_port(port) == port
