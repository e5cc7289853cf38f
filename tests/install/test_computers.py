"""The app on computers unlike the one it was written on."""

import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.board.client import PATIENCE_SECONDS, live
from tests.installing import run
from tests.serving import ROOT, free_port, running

COMMANDS = {
    "logitlab": ["-m", "logitlab", "--no-browser", "--port"],
    "streamlit run": ["-m", "streamlit", "run", "app.py", "--server.port"],
}
APPLE_DOUBLE = b"\x00\x05\x16\x07\x00\x02\x00\x00Mac OS X        \x00\x02\xb0\xff"
# Python's default encoding is then ASCII, so a file that is read without one fails.
NO_UTF8 = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
# Everything that the app and its tools take from the project's files.
DIGEST = """
import hashlib, json
import data, msgspec
from board import assets, render
from board.scene import language
from board.scene.formulas import listing
from board.session.lectures import read_lecture
from board.session.wire import frame_parts
from core import sigmoid
from pages.course import COURSE
from pages.playground.model.sources import REAL
from scripts import messages

def picture(scene, **changes):
    return frame_parts(scene, scene.state(changes), render(scene, scene.state(changes)), "zh")

playground = COURSE.page("playground").scenes[0]
found = {name: picture(scene) for name, (_page, scene) in COURSE.scenes.items()}
found |= {name: [picture(playground, data=name), data.csv_bytes(name)] for name in REAL}
found |= {f.name: read_lecture(COURSE, f.read_bytes()) for f in COURSE.lectures.glob("[59]*")}
found["words"] = language.catalogue("zh")
found["listing"] = listing(sigmoid)
found["scripts"] = [assets.version_of(assets.files(host)) for host in ("streamlit", "web")]
found["messages"] = [messages.translations(), [list(messages.calls(p)) for p in ("core", "common")]]
as_bytes = msgspec.json.Encoder(order="sorted").encode
print(json.dumps({k: hashlib.sha256(as_bytes(v)).hexdigest() for k, v in found.items()}))
"""


def start(command, folder=ROOT, env=None):
    port = free_port()
    return running([sys.executable, *COMMANDS[command], str(port)], port, folder, env)


def digest(folder, env):
    result = subprocess.run(
        [sys.executable, "-c", DIGEST], cwd=folder, env=os.environ | env, capture_output=True
    )
    assert result.returncode == 0, result.stderr.decode()
    return json.loads(result.stdout)


@pytest.fixture(scope="module")
def travelled(source, tmp_path_factory):
    """A copy with Windows' line ends, and what macOS and Windows leave in folders."""
    copy = tmp_path_factory.mktemp("travelled") / "Logit Lab"
    shutil.copytree(source, copy, ignore=shutil.ignore_patterns(".git", "__pycache__"))
    for path in [copy, *copy.rglob("*")]:
        if path.is_dir():
            for name in (".DS_Store", "Thumbs.db", "desktop.ini"):
                (path / name).write_bytes(APPLE_DOUBLE)
        elif b"\0" not in (content := path.read_bytes()):
            path.write_bytes(content.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
        path.with_name(f"._{path.name}").write_bytes(APPLE_DOUBLE)
    return copy


def test_line_ends_litter_and_the_default_encoding_change_nothing(travelled):
    assert digest(travelled, NO_UTF8) == digest(ROOT, {})


def test_such_a_copy_starts_and_speaks_chinese(travelled):
    with start("logitlab", travelled, NO_UTF8) as server, live(server.url) as user:
        user.ask(open="playground?data=iris&lang=zh")
        assert user.readout("rows") == 150
        assert "实验场" in json.dumps(user.parts["outline"], ensure_ascii=False)
        shipped = f"{server.url}/_board/read-lecture?shipped="
        assert httpx.post(shipped + "50-minutes", trust_env=False).json()["views"]
        assert "no ready-made lecture" in httpx.post(shipped + "._50-minutes", trust_env=False).text
        assert "Traceback" not in server.log


def test_git_on_windows_checks_out_the_same_bytes(repository, tmp_path):
    """A shell script cannot run with Windows' line ends, whatever Python makes of them."""
    run("git", "clone", "--config", "core.autocrlf=true", repository, tmp_path)
    assert "w/crlf" not in run("git", "ls-files", "--eol", cwd=tmp_path)
    with start("streamlit run", tmp_path) as server, live(server.url) as user:
        user.ask(open="playground?data=penguins")
        assert user.readout("rows") == 342


@pytest.mark.skipif(os.name == "nt", reason="the stand-in is for other systems")
@pytest.mark.parametrize("command", COMMANDS)
def test_on_windows_a_phone_that_drops_out_does_not_stop_the_server(command, tmp_path):
    shutil.copy(Path(__file__).with_name("proactor.py"), tmp_path / "sitecustomize.py")
    with start(command, env={"PYTHONPATH": str(tmp_path)}) as server:
        for _visitor in range(3):
            reply = httpx.get(
                f"{server.url}/_stcore/health", trust_env=False, timeout=PATIENCE_SECONDS
            )
            assert reply.text == "ok"
        server.process.send_signal(signal.SIGINT)
        server.process.wait(PATIENCE_SECONDS)
        assert server.log.count("DROPPED") >= 6
        assert "Traceback" not in server.log
