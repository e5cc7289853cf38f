"""Imports point one way: hosts → board, and pages → board, data, solvers → core."""

import ast
import re
import subprocess
import sys
from importlib.metadata import packages_distributions

import pytest

from pages.course import COURSE
from tests.outside import ROOT

MAY_IMPORT = {
    "core": set(),
    "solvers": {"core"},
    "data": {"core"},
    "board": {"core"},
    "hosts": {"core", "board"},
    "pages": {"core", "solvers", "data", "board"},
}


def imports(package):
    for path in (ROOT / package).rglob("[!.]*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module


def top_level(package):
    return {name.partition(".")[0] for name in imports(package)}


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_a_package_imports_only_those_below_it(package):
    others = {*MAY_IMPORT, "app", "tests", "benchmarks"} - {package}
    assert top_level(package) & others <= MAY_IMPORT[package]
    assert not top_level(package) & {"sklearn", "statsmodels"}


def test_every_library_that_is_imported_is_declared_with_a_floor():
    listed = (ROOT / "requirements.txt").read_text(encoding="utf-8")
    declared = set(re.findall(r"(?m)^([\w-]+)[>~]=", listed))
    imported = set().union(*map(top_level, [*MAY_IMPORT, "logitlab"]))
    sources = packages_distributions()
    libraries = imported - sys.stdlib_module_names - MAY_IMPORT.keys()
    assert {sources[name][0].lower().replace("_", "-") for name in libraries} <= declared


def test_core_needs_only_numpy():
    assert top_level("core") - sys.stdlib_module_names == {"numpy"}


def test_the_board_knows_no_model():
    used = {name for name in imports("board") if name.startswith("core")}
    assert used <= {"core.messages", "core.checkpoints"}


def test_only_the_server_imports_streamlit_starlette_or_threads():
    for package in [*MAY_IMPORT.keys() - {"hosts"}, "hosts/web"]:
        assert not top_level(package) & {"streamlit", "starlette", "uvicorn", "asyncio"}, package
        source = "".join(p.read_text("utf-8") for p in (ROOT / package).rglob("[!.]*.py"))
        assert not re.search(r"PoolExecutor|\bThread\b", source), package


def test_what_a_scene_is_made_of_knows_no_session():
    source = "".join(p.read_text("utf-8") for p in (ROOT / "board/scene").glob("[!.]*.py"))
    assert not re.search(r"from (board\.|\.\.)session", source)


@pytest.mark.parametrize("key", COURSE.scenes)
def test_a_scene_is_one_file_of_drawing_and_one_of_words(key):
    drawing = ROOT / "pages" / f"{key.replace('-', '_')}.py"
    assert "**words.WORDS" in drawing.read_text("utf-8")
    assert "WORDS: Words" in drawing.with_stem(f"{drawing.stem}_words").read_text("utf-8")


def test_scenes_need_no_streamlit_and_no_javascript():
    check = "import sys, pages.course; sys.exit('streamlit' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], cwd=ROOT).returncode == 0
    assert not list((ROOT / "pages").rglob("*.js"))
