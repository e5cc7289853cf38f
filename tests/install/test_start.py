"""scripts/start.py, in a project whose requirements need no download."""

import os
import shutil
import subprocess
import sys
import venv

import pytest

from tests.serving import ROOT

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the other Pythons are shell scripts")
OTHER_PYTHONS = {
    "another version": "#!/bin/sh\necho cpython-39 linux-x86_64\n",
    "one that was uninstalled": "#!/bin/sh\nexit 103\n",
    "one from another system": "MZ",
}


@pytest.fixture
def project(tmp_path):
    (tmp_path / "scripts").mkdir()
    shutil.copy(ROOT / "scripts" / "start.py", tmp_path / "scripts")
    (tmp_path / "requirements.txt").write_bytes(b"pip\n")
    (tmp_path / "logitlab.py").write_text("import sys; print('RUNS', sys.version, sys.prefix)")
    return tmp_path


def start(project):
    command = [sys.executable, project / "scripts" / "start.py"]
    env = os.environ | {"PIP_NO_INDEX": "1"}
    return subprocess.run(command, env=env, capture_output=True, encoding="utf-8")


def leave_a_venv(project, python):
    venv.create(project / ".venv", symlinks=True)
    for name in ("python", "pip"):
        path = project / ".venv" / "bin" / name
        path.unlink(missing_ok=True)
        path.write_text(python)
        path.chmod(0o755)
    shutil.copy(project / "requirements.txt", project / ".venv")


@pytest.mark.parametrize("other", OTHER_PYTHONS)
def test_a_venv_of_another_python_is_made_anew_and_then_kept(project, other):
    leave_a_venv(project, OTHER_PYTHONS[other])
    runs = f"RUNS {sys.version} {project / '.venv'}\n"
    assert start(project).stdout.endswith(runs)
    (project / "requirements.txt").write_bytes(b"pip\r\n")
    assert start(project).stdout == runs
    assert [path.name for path in project.glob(".*")] == [".venv"]


def test_the_old_venv_stays_if_the_new_one_cannot_be_filled(project):
    """Without a network it is the only one that could still teach the class."""
    (project / "requirements.txt").write_bytes(b"numpy\n")
    leave_a_venv(project, OTHER_PYTHONS["another version"])
    result = start(project)
    assert result.returncode == 1
    assert "could not be installed" in result.stderr.splitlines()[-1]
    assert (project / ".venv" / "bin" / "python").read_text() == OTHER_PYTHONS["another version"]
