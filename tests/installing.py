"""Install the project as a user would, outside the checkout, and build its site."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.serving import ROOT, free_port, running, serve_folder

_LEFT_OUT = shutil.ignore_patterns(
    ".git", ".venv", ".*_cache", "node_modules", "build", "dist", "screenshots"
)


def run(*command, cwd=None):
    result = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@dataclass
class Installed:
    """A fresh environment. It borrows this interpreter's libraries, which come after its own."""

    folder: Path

    def install(self, what):
        venv.create(self.folder, symlinks=os.name != "nt")
        borrowed = {sysconfig.get_path(name) for name in ("purelib", "platlib")}
        (self.path("purelib") / "borrowed.pth").write_text("\n".join(borrowed))
        offline = ["--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed"]
        self.python("-m", "pip", "install", "--disable-pip-version-check", *offline, what)
        return self

    def path(self, name):
        return Path(sysconfig.get_path(name, "venv", {"base": self.folder}))

    def python(self, *arguments):
        return run(self.path("scripts") / "python", *arguments, cwd=self.folder)

    @property
    def command(self):
        return str(self.path("scripts") / "logitlab")

    def serve(self, *options, port=None, env=None):
        port = port or free_port()
        command = [self.command, "--port", str(port), *options]
        return running(command, port, self.folder, {"LANGUAGE": "en", **(env or {})})


@pytest.fixture(scope="session")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("source") / "logitlab"
    shutil.copytree(ROOT, folder, ignore=_LEFT_OUT)
    return folder


@pytest.fixture(scope="session")
def wheel(source, tmp_path_factory):
    """Built by way of the source distribution, so that is complete too."""
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, source)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="session")
def from_wheel(wheel, tmp_path_factory):
    return Installed(tmp_path_factory.mktemp("from-wheel")).install(wheel)


@pytest.fixture(scope="session")
def repository(source):
    if not shutil.which("git"):
        pytest.skip("no git: install it (Debian: apt install git) and run again")
    settings = ["user.name=test", "user.email=test@example.com", "commit.gpgsign=false"]
    git = ["git", *(word for setting in settings for word in ("-c", setting))]
    for step in (["init"], ["add", "."], ["commit", "-m", "Everything"]):
        run(*git, *step, cwd=source)
    return source


@pytest.fixture(scope="session")
def from_git(repository, tmp_path_factory):
    return Installed(tmp_path_factory.mktemp("from-git")).install(f"git+{repository.as_uri()}")


@pytest.fixture(params=["from_wheel", pytest.param("from_git", marks=pytest.mark.thorough)])
def installed(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def site(from_wheel, tmp_path_factory):
    """The web edition, under a sub-path of a plain file server."""
    if not shutil.which("npm"):
        pytest.skip("no npm: install Node.js (Debian: apt install npm) and run again")
    folder = tmp_path_factory.mktemp("www") / "course"
    run(from_wheel.command, "web", folder, cwd=folder.parent)
    with serve_folder(folder.parent) as server:
        yield SimpleNamespace(folder=folder, url=f"{server.url}/course")
