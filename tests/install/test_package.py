import json
import sys
import zipfile

from logitlab import __version__
from tests.driving import Tab
from tests.install.visiting import drag_a_slider, visit_every_page
from tests.installing import run
from tests.serving import ROOT

FOLDERS = ["board", "core", "data", "hosts", "locales", "pages", "solvers"]


def test_the_wheel_has_one_package_with_every_file_of_the_app(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = set(archive.namelist())
    assert {n.split("/")[0] for n in names} == {"logitlab", f"logitlab-{__version__}.dist-info"}
    files = {
        f"logitlab/{path.relative_to(ROOT).as_posix()}"
        for folder in [*FOLDERS, ".streamlit"]
        for path in (ROOT / folder).rglob("[!.]*.*")
        if path.suffix not in (".pyc", ".db", ".ini")
    }
    assert files <= names
    assert not [name for name in names if name.endswith(".pyc")]


def test_core_imports_numpy_and_nothing_heavier(installed):
    script = """
import json, sys
import numpy
before = set(sys.modules)
from logitlab import core
fit = core.fit_logistic([[0.0]] * 4, [0, 1, 1, 1], lam=1.0)
new = {name.partition(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names
print(json.dumps([core.__file__, sorted(new - {"numpy"}), round(fit.probabilities([[0.0]])[0], 6)]))
"""
    file, imported, probability = json.loads(installed.python("-c", script))
    assert file.startswith(str(installed.folder))
    assert (imported, probability) == (["logitlab"], 0.75)


def test_the_command_serves_every_page_and_a_drag_works(installed, browser):
    with installed.serve("--no-browser") as server:
        tab = Tab(browser, server.url)
        with tab.page.context:
            visit_every_page(tab)
            drag_a_slider(tab)
        assert "Traceback" not in server.log


def test_core_can_be_imported_from_logitlab_in_a_clone_too():
    script = "from logitlab import core; print(core.sigmoid(0.0))"
    assert run(sys.executable, "-c", script, cwd=ROOT).strip() == "0.5"
