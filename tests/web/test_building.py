"""`logitlab web`: what it refuses, and how it says so."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.serving import ROOT


def build(folder, **env):
    command = [sys.executable, "-m", "logitlab", "web", folder]
    environment = os.environ | {"LANGUAGE": "en", **env}
    result = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert result.returncode == 1 and "Traceback" not in result.stderr
    return result.stderr


def test_someone_elses_page_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "index.html is there already" in build(tmp_path)
    assert "index.html is there already" in build(tmp_path / "index.html")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a test move the user's cache")
@pytest.mark.parametrize(
    ("npm", "cause"),
    [(None, "needs npm, which was not found"), ("echo no way out >&2; exit 1", "no way out")],
)
def test_a_runtime_that_cannot_be_fetched_is_named_and_leaves_nothing(tmp_path, npm, cause):
    if npm:
        (tmp_path / "npm").write_text(f"#!/bin/sh\n{npm}\n")
        (tmp_path / "npm").chmod(0o755)
    assert cause in build(tmp_path / "site", PATH=str(tmp_path), XDG_CACHE_HOME=str(tmp_path))
    assert not (tmp_path / "site").exists()
    assert not list((tmp_path / "logitlab").iterdir())


def test_the_pages_workflow_is_valid():
    if not shutil.which("actionlint"):
        pytest.skip("no actionlint on PATH: install it (conda-forge: actionlint)")
    workflow = ROOT / ".github/workflows/pages.yml"
    assert subprocess.run(["actionlint", workflow]).returncode == 0
    assert re.search(r"logitlab web (\w+)\n.*path: \1\n", workflow.read_text("utf-8"), re.S)
