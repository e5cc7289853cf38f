"""After one visit the site needs no network, and a new build takes its place."""

import json
import shutil

from PIL import Image
from pytest import approx

from pages.course import LESSONS
from tests.board.client import eventually
from tests.browser.test_board import tumour_cost
from tests.serving import free_port, serve_folder

KEPT = "navigator.serviceWorker.controller"
WAITING = "navigator.serviceWorker.getRegistration().then((found) => !!found.waiting)"
PROGRESS = '{"format":1,"solved":["sigmoid/curve/odds"]}'


def caches_after_leaving(tab):
    tab.page.goto("about:blank")
    tab.page.wait_for_timeout(500)
    return tab.open("").page.evaluate("caches.keys()")


def test_after_one_visit_the_whole_course_works_with_the_server_gone(new_tab, site):
    with serve_folder(site.folder.parent) as server:
        tab = new_tab(f"{server.url}/course").open("glossary").started()
        tab.page.wait_for_function(KEPT)
    devtools = tab.page.context.new_cdp_session(tab.page)
    devtools.send("Network.clearBrowserCache")
    assert tab.open("sigmoid?theta1=1").reload().readout("cost") == approx(tumour_cost(-8, 1))
    assert tab.open("cost/?lang=zh").verdict and tab.open("").started()
    for link in [*(page.path for page in LESSONS), "boundary?scene=surface"]:
        assert tab.go(link).misfits == []
    assert tab.go("softmax?scene=digits&lambda=3").readout("accuracy") > 0.9
    assert tab.script_errors == []


def test_a_new_build_replaces_the_old_one_and_keeps_the_progress(new_tab, site, tmp_path):
    folder, port = shutil.copytree(site.folder, tmp_path / "course"), free_port()
    [old] = [path.name for path in (folder / "_board").iterdir() if path.is_dir()]
    with serve_folder(tmp_path, port) as server:
        tab = new_tab(f"{server.url}/course").open("").started()
        tab.page.wait_for_function(KEPT)
        tab.page.evaluate("(text) => (localStorage['logitlab.progress'] = text)", PROGRESS)

    (folder / "_board" / old).rename(folder / "_board" / "fresh")
    for path in [*folder.rglob("index.html"), folder / "offline.js", folder / "manifest.json"]:
        path.write_text(path.read_text("utf-8").replace(old, "fresh"), "utf-8")
    with serve_folder(tmp_path, port):
        # A tab that was open goes on with its own build, of which the host has nothing left.
        assert tab.go("boundary?scene=surface").misfits == []
        tab.open("").started()
        assert "/_board/fresh/" in tab.page.get_attribute("#plotly", "src")
        eventually(lambda: tab.page.evaluate(WAITING))
        eventually(lambda: caches_after_leaving(tab) == ["logitlab /course/ fresh"])
    assert tab.reload().page.inner_text('[data-progress="*"]').startswith("1 of")
    assert tab.go("sigmoid?theta1=1").readout("cost") == approx(tumour_cost(-8, 1))


def test_a_phone_can_add_it_to_its_home_screen(new_tab, site):
    tab = new_tab(site.url).open("cost")
    found = tab.page.context.new_cdp_session(tab.page).send("Page.getAppManifest")
    manifest = json.loads(found["data"])
    assert (found["url"], found["errors"]) == (f"{site.url}/manifest.json", [])
    assert (manifest["start_url"], manifest["display"]) == ("./", "standalone")
    sizes = [Image.open(site.folder / icon["src"]).convert().size for icon in manifest["icons"]]
    assert sizes == [(192, 192), (512, 512)]
