"""Every link in the docs, on a plain file server, in all three engines."""

import re
from urllib.parse import urlsplit

from board.session.links import read_link
from hosts.web.course import without_server
from pages.course import COURSE
from tests.engines import Window
from tests.serving import ROOT

PAGES = "|".join(page.path for page in COURSE.pages[1:])
TEXT = "\n".join(p.read_text("utf-8") for p in [*ROOT.glob("README*"), *ROOT.glob("docs/*.md")])
FOUND = re.findall(rf"(?m)(?:`/?|^/)((?:{PAGES})\?[^`\s]+)|`/({PAGES})`", TEXT)
LINKS = sorted({with_query or bare for with_query, bare in FOUND})
WEB = without_server(COURSE)


def check(link, url):
    view, notices = read_link(WEB, link)
    assert notices == []
    assert url.endswith(f"/course/{view.link}")


def test_in_chromium(new_tab, site):
    tab = new_tab(site.url)
    assert len(LINKS) > 20
    for link in LINKS:
        check(link, tab.open(link).page.url)
        shown = tab.verdict
        check(link, tab.reload().page.url)
        assert (tab.verdict, tab.notice) == (shown, "")
    assert tab.script_errors == []
    hosts = {urlsplit(url).netloc for url in tab.requests if not url.startswith(("data:", "blob:"))}
    assert hosts == {urlsplit(site.url).netloc}


def test_in_the_others(driver, site):
    window = Window(driver, site.url)
    for link in LINKS:
        shown = window.open(link).text("[data-verdict]")
        check(link, window.reload().driver.current_url)
        assert window.text("[data-verdict]") == shown
        asked = window.run("return performance.getEntriesByType('resource').map((r) => r.name)")
        assert all(url.startswith((site.url, "data:")) for url in asked)
