import ctypes
import io
import re
import socket
import sys
from types import SimpleNamespace

import numpy as np
import pytest
import zxingcpp

from hosts.streamlit.terminal import announce

HALVES = {" ": (0, 0), "▀": (255, 0), "▄": (0, 255), "█": (255, 255)}


@pytest.fixture(autouse=True)
def english_terminal(monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "en_GB.UTF-8")


@pytest.fixture
def classroom(options, adapters):
    options["server.address"] = "0.0.0.0"
    adapters["wlan0"] = "192.0.2.3"


@pytest.fixture
def printed(monkeypatch):
    """The welcome as it reaches a terminal or a pipe, in that one's encoding."""

    def to(encoding="utf-8", terminal=False):
        written = io.BytesIO()
        written.isatty = lambda: terminal
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", io.TextIOWrapper(written, encoding))
            announce()
            return written.getvalue().decode(encoding)

    return to


@pytest.fixture
def windows(monkeypatch):
    """Stands in for kernel32, with a console that shows escape codes raw until it is told."""
    system = SimpleNamespace(language=0x0409, mode=0x0003, can_colour=True)

    def get_mode(_handle, pointer):
        pointer._obj.value = system.mode
        return 1

    def set_mode(_handle, mode):
        system.mode = mode if system.can_colour else system.mode
        return int(system.can_colour)

    kernel32 = SimpleNamespace(
        GetUserDefaultUILanguage=lambda: system.language,
        GetStdHandle=lambda _which: 7,
        GetConsoleMode=get_mode,
        SetConsoleMode=set_mode,
    )
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.delenv("LANG")
    return system


def scanned(text):
    """Read the code off a dark terminal. Its characters are twice as tall as they are wide."""
    rows = []
    for line in text.splitlines():
        row, light = [], False
        for colour, character in re.findall(r"\x1b\[([\d;]*)m|(.)", line[2:]):
            if character:
                row.append((255, 255) if light else HALVES.get(character))
            else:
                light = colour == "107"
        if row and None not in row:
            rows.append(row)
    modules = np.array(rows, np.uint8).transpose(0, 2, 1).reshape(2 * len(rows), -1)
    return zxingcpp.read_barcode(modules.repeat(6, axis=0).repeat(6, axis=1)).text


def test_a_private_server_prints_its_address_and_no_other(capsys, options, adapters):
    adapters["wlan0"] = "192.0.2.3"
    options |= {"server.port": 9000, "server.baseUrlPath": "/lab"}
    announce()
    said = capsys.readouterr().out
    assert "http://localhost:9000/lab/" in said
    assert "Only this computer" in said
    assert "192.0.2.3" not in said


def test_a_classroom_gets_the_likeliest_address_as_a_qr_code(capsys, options, adapters):
    options["server.address"] = "0.0.0.0"
    adapters |= {"OpenVPN TAP-Windows6": "192.0.2.2", "Wi-Fi": "192.0.2.3"}
    announce()
    said = capsys.readouterr().out
    assert "anyone on this computer's network" in said
    assert scanned(said) == "http://192.0.2.3:8501/"
    assert "try: http://192.0.2.2:8501/" in said


def test_a_classroom_without_a_network_is_told_so(capsys, options, adapters):
    options["server.address"] = "0.0.0.0"
    announce()
    assert "No network is connected" in capsys.readouterr().out


@pytest.mark.parametrize("encoding", ["utf-8", "gbk", "cp1252", "cp437", "cp932", "ascii"])
@pytest.mark.parametrize("lang", ["en_GB", "zh_CN"])
def test_no_encoding_turns_the_welcome_into_question_marks(
    monkeypatch, classroom, printed, encoding, lang
):
    monkeypatch.setenv("LANG", lang)
    on_screen, in_a_pipe = printed(encoding, terminal=True), printed(encoding)
    assert scanned(on_screen) == "http://192.0.2.3:8501/"
    assert "http://192.0.2.3:8501/" in in_a_pipe
    assert "?" not in on_screen + in_a_pipe
    assert "\x1b" not in in_a_pipe
    chinese = lang == "zh_CN" and encoding in ("utf-8", "gbk")
    assert ("running at" in in_a_pipe) == ("Classroom mode" in in_a_pipe) == (not chinese)


def test_where_no_code_can_be_drawn_the_welcome_says_where_to_find_one(classroom, printed):
    said = printed("cp1252")
    assert "scan this code" not in said
    assert "“Share this view” shows a QR code" in said


@pytest.mark.parametrize(
    ("variables", "chinese"),
    [
        ({"LC_ALL": "zh_CN.UTF-8"}, True),
        ({"LC_MESSAGES": "zh_SG"}, True),
        ({"LANGUAGE": "zh:en"}, True),
        ({"LANG": "zh.UTF-8"}, True),
        ({"LANG": "zh_CN", "LC_ALL": "en_GB"}, False),
        ({"LANG": "zh_CN", "LC_ALL": ""}, True),
    ],
    ids=str,
)
def test_the_language_is_the_one_that_gettext_would_take(monkeypatch, printed, variables, chinese):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert ("running at" not in printed()) == chinese


@pytest.mark.parametrize(("language", "chinese"), [(0x0804, True), (0x0409, False), (0, False)])
def test_windows_gives_its_display_language(windows, printed, language, chinese):
    windows.language = language
    assert ("running at" not in printed()) == chinese


@pytest.mark.parametrize("can_colour", [True, False])
def test_a_windows_console_gets_colours_only_once_it_takes_them(
    windows, classroom, printed, can_colour
):
    windows.can_colour = can_colour
    said = printed(terminal=True)
    assert scanned(said) == "http://192.0.2.3:8501/"
    assert ("\x1b" in said, windows.mode) == (can_colour, 0x0007 if can_colour else 0x0003)


def test_localhost_is_not_named_while_it_leads_to_another_program(options, printed):
    with socket.create_server(("::1", 0), family=socket.AF_INET6) as other:
        port = options["server.port"] = other.getsockname()[1]
        assert f"running at http://127.0.0.1:{port}/" in printed()
