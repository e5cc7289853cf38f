import io
from base64 import b64decode
from html.parser import HTMLParser

import pytest
import zxingcpp
from PIL import Image

from board.session import sharing
from hosts.streamlit import network

SCHOOL = "https://school.example/lab/"


@pytest.fixture
def share(post):
    def send(state=None, where="lines/line", base=SCHOOL, lang="en", host=None, **settings):
        page, scene = where.split("/")
        request = {"page": page, "scene": scene, "state": state, "settings": settings}
        request |= {"base": base, "host": host}
        return post("share", params={"lang": lang}, json=request).json()

    return send


def scanned(data_uri):
    picture = Image.open(io.BytesIO(b64decode(data_uri.removeprefix("data:image/png;base64,"))))
    return zxingcpp.read_barcode(picture.convert("L")).text


def test_the_link_and_its_qr_code_hold_the_view(share):
    reply = share({"slope": -2.5, "note": "西"}, lock=["slope"])
    assert reply["link"] == "lines?scene=line&slope=-2.5&note=%E8%A5%BF&lock=slope"
    assert reply["url"] == scanned(reply["qr"]) == SCHOOL + reply["link"]
    assert reply["notes"] == []


def test_the_embed_code_is_one_frame_whatever_the_title(share):
    tags = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.feed(share({"slope": 2}, present=True)["embed"])
    [(tag, attributes)] = tags
    assert (tag, attributes["title"]) == ("iframe", 'A "<line>"')
    assert attributes["src"] == f"{SCHOOL}lines?scene=line&slope=2&embed=1"


@pytest.mark.parametrize("host", ["localhost", "127.0.0.1", "[::1]"])
def test_in_a_classroom_the_teachers_link_has_the_network_address(share, options, adapters, host):
    options["server.address"] = "0.0.0.0"
    adapters |= {"down": "192.0.2.1", "docker0": "192.0.2.2", "wlan0": "192.0.2.3"}
    reply = share(base=f"http://{host}:8501/lab/")
    assert (reply["url"], reply["notes"]) == ("http://192.0.2.3:8501/lab/lines?scene=line", [])
    assert "192.0.2.3" in reply["embed"]
    assert share()["url"].startswith(SCHOOL)


@pytest.mark.parametrize(
    ("address", "plugged_in", "note"),
    [("127.0.0.1", {"wlan0": "192.0.2.3"}, network.ONLY_HERE), ("0.0.0.0", {}, network.NO_NETWORK)],
)
def test_a_link_that_others_cannot_open_says_so(
    share, options, adapters, address, plugged_in, note
):
    options["server.address"] = address
    adapters |= plugged_in
    reply = share(base="http://localhost:8501/")
    assert (reply["url"], reply["notes"]) == ("http://localhost:8501/lines?scene=line", [str(note)])


def test_the_teacher_can_choose_among_this_computers_addresses(share, options, adapters):
    options["server.address"] = "0.0.0.0"
    adapters |= {"tun0": "192.0.2.2", "wlan0": "192.0.2.3", "vboxnet0": "192.168.56.1"}
    base, hosts = "http://localhost:8501/", ["192.0.2.3", "192.0.2.2"]
    assert share(base=base)["hosts"] == hosts
    reply = share(base=base, host="192.0.2.2")
    assert reply["url"] == scanned(reply["qr"]) == "http://192.0.2.2:8501/lines?scene=line"
    assert "//192.0.2.2:8501/" in reply["embed"]
    assert reply["hosts"] == hosts


def test_without_a_choice_no_address_is_offered(share, options, adapters):
    options["server.address"] = "0.0.0.0"
    adapters["wlan0"] = "192.0.2.3"
    assert share(base="http://localhost:8501/")["hosts"] == []
    adapters["eth0"] = "192.0.2.4"
    assert share()["hosts"] == []


@pytest.mark.parametrize(
    ("host", "cause"),
    [("192.0.2.9", "no longer"), ("other.example", "no longer"), (3, "could not read")],
)
def test_an_address_that_is_not_this_computers_is_refused(share, options, adapters, host, cause):
    options["server.address"] = "0.0.0.0"
    adapters |= {"eth0": "192.0.2.2", "wlan0": "192.0.2.3"}
    assert cause in share(base="http://localhost:8501/", host=host)["error"]


def test_an_ipv6_address_goes_into_the_link_in_brackets(share, options):
    options["server.address"] = "2001:db8::3"
    assert share(base="http://localhost:8501/")["url"].startswith("http://[2001:db8::3]:8501/")


def test_a_link_says_which_file_it_needs(share):
    [note] = share({"file": "marks.csv"}, "files/file")["notes"]
    assert "“marks.csv”" in note
    assert share({}, "files/file")["notes"] == []
    assert share({"file": "marks.csv", "own": False}, "files/file")["notes"] == []


def test_a_link_too_long_to_scan_has_a_note_in_place_of_its_code(share):
    room = sharing.LONGEST_QR - len(f"{SCHOOL}lines?scene=line&note=")
    longest, too_long = share({"note": "x" * room}), share({"note": "x" * (room + 1)}, lang="zh")
    assert scanned(longest["qr"]) == longest["url"]
    assert (too_long["qr"], too_long["url"]) == (None, longest["url"] + "x")
    assert "二维码" in too_long["notes"][0]


@pytest.mark.parametrize(
    "base", ["", "javascript:alert(1)", "http://", "http://[", "http://a:b", 3]
)
def test_a_base_that_is_no_web_address_is_refused(share, base):
    assert "could not read" in share(base=base)["error"]


def test_a_shared_state_is_checked_like_a_live_one(share):
    assert "slope cannot be “99”" in share({"slope": 99})["error"]
