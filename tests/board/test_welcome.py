import io
import sys

import numpy as np
import pytest
import zxingcpp

from board.welcome import announce

HALVES = {" ": (0, 0), "▀": (255, 0), "▄": (0, 255), "█": (255, 255)}


@pytest.fixture(autouse=True)
def english_terminal(monkeypatch):
    monkeypatch.setenv("LANG", "en_GB.UTF-8")


def scanned(text):
    rows = [[HALVES[c] for c in line[2:]] for line in text.splitlines() if "█" in line]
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
    adapters |= {"vEthernet (WSL)": "192.0.2.2", "Wi-Fi": "192.0.2.3"}
    announce()
    said = capsys.readouterr().out
    assert "anyone on this computer's network" in said
    assert scanned(said) == "http://192.0.2.3:8501/"
    assert "try: http://192.0.2.2:8501/" in said


def test_a_classroom_without_a_network_is_told_so(capsys, options, adapters):
    options["server.address"] = "0.0.0.0"
    announce()
    assert "No network is connected" in capsys.readouterr().out


def test_a_terminal_without_unicode_still_gets_the_address(monkeypatch, options, adapters):
    options["server.address"] = "0.0.0.0"
    adapters["wlan0"] = "192.0.2.3"
    monkeypatch.setenv("LANG", "zh_CN")
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(written := io.BytesIO(), "ascii"))
    announce()
    assert b"http://192.0.2.3:8501/" in written.getvalue()
