"""One state always gives one picture: whatever was drawn before, and in any process."""

import json
import subprocess
import sys
import zlib

import pytest

from board import render
from board.session.wire import frame_parts
from pages.course import COURSE
from tests.outside import ROOT


def fingerprints(key, order=1):
    """Of the scene's default picture and of each of its tries, drawn in this order."""
    scene = COURSE.scenes[key][1]
    states = [scene.state(changes) for changes in [{}, *(t.changes for t in scene.tries)]]
    drawn = [frame_parts(scene, state, render(scene, state), "en") for state in states[::order]]
    return [{name: zlib.crc32(part) for name, part in parts.items()} for parts in drawn[::order]]


@pytest.fixture(scope="module")
def drawn_afresh():
    """A new process has every cache empty, and makes again the data that modules make once."""
    command = [sys.executable, "-m", "tests.pages.test_purity"]
    return json.loads(subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout)


@pytest.mark.parametrize("key", COURSE.scenes)
def test_one_state_always_gives_one_picture(drawn_afresh, key):
    first, *tries = fingerprints(key)
    assert first not in tries
    assert fingerprints(key) == [first, *tries] == drawn_afresh[key]


if __name__ == "__main__":
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1):
        print(json.dumps({key: fingerprints(key, -1) for key in reversed(COURSE.scenes)}))
