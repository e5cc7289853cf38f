"""A teacher shares views, embeds one, and teaches from a lecture."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from pages.course import COURSE
from tests.driving import PATIENCE_MS

VIEWS = [
    {"link": "sigmoid?scene=curve&theta1=0.25", "caption": "What if θ₁ <b>doubles</b>?"},
    {"link": "sigmoid?scene=curve&theta1=2", "caption": "现在呢？"},
]
LECTURE = {"format": 1, "title": "Week 3", "views": VIEWS}
expect.set_options(timeout=PATIENCE_MS)


def shared(tab, name="link", holding=""):
    box = tab.page.locator(f'[data-share="{name}"]')
    tab.page.wait_for_function(
        "([box, text]) => box.value && box.value.includes(text)",
        arg=[box.element_handle(), holding],
    )
    return box.input_value()


def open_file(tab, content):
    file = {"name": "lecture.json", "mimeType": "application/json", "buffer": content.encode()}
    tab.page.set_input_files('[data-lecture="open"]', file)


def with_lecture(tab):
    tab.open("sigmoid").click('[data-tool="lecture"]')
    open_file(tab, json.dumps(LECTURE))
    expect(tab.page.locator(".view-link")).to_have_count(len(VIEWS))
    return tab


def listed(tab):
    return tab.page.eval_on_selector_all(
        ".views li:not(.note)",
        """(rows) => rows.map((row) => ({
          link: row.querySelector(".view-link").textContent,
          caption: row.querySelector("textarea").value,
        }))""",
    )


def expect_view(tab, index):
    expect(tab.page.locator(".caption")).to_have_text(f"{index + 1}/2 {VIEWS[index]['caption']}")
    tab.settle()
    assert tab.page.url == f"{tab.url}/{VIEWS[index]['link']}&present=1"


def test_a_shared_link_opens_the_same_view_in_another_browser(new_tab):
    tab = new_tab(permissions=["clipboard-read", "clipboard-write"]).open("sigmoid?present=1")
    tab.type("theta1", 0.75).click('.head [data-tool="share"]')
    link = shared(tab)
    assert link == f"{tab.url}/sigmoid?scene=curve&theta1=0.75"
    assert tab.page.locator(".qr img").evaluate("(i) => i.decode().then(() => i.naturalWidth)")
    expect(tab.page.locator(".sharing .note")).to_contain_text("this computer only")
    tab.click(".sharing button:text('Copy')").page.wait_for_selector("button:text('Copied')")
    assert tab.page.evaluate("navigator.clipboard.readText()") == link
    student = new_tab().open(link.removeprefix(f"{tab.url}/"))
    assert student.readout("cost") == tab.readout("cost")
    assert tab.errors == []


def test_locked_and_hidden_controls_keep_their_values_for_the_student_only(tab, new_tab):
    tab.open("sigmoid?theta0=-12&x=15").click('[data-tool="share"]').click(".sharing summary")
    tab.click('[data-lock="theta0"]').click('[data-hide="x"]')
    link = shared(tab, holding="lock=theta0&hide=x")
    assert tab.page.is_enabled('[data-control="theta0"]')

    student = new_tab().open(link.removeprefix(f"{tab.url}/"))
    assert student.page.is_disabled('[data-control="theta0"]')
    assert student.page.is_hidden('[data-control="x"]')
    student.click('[data-tool="reset"]').type("theta1", 1)
    kept = {"scene": "curve", "theta0": "-12", "x": "15", "lock": "theta0", "hide": "x"}
    assert student.query == kept | {"theta1": "1"}


def test_a_link_made_with_an_upload_says_so_only_while_the_file_is_on_show(tab):
    for link, needed in [
        ("playground?file=a.csv", True),
        ("playground?file=a.csv&data=iris", False),
    ]:
        shared(tab.open(link).click('[data-tool="share"]'))
        assert ("“a.csv”" in tab.page.inner_text(".sharing .note")) == needed


def test_the_embed_code_works_in_another_sites_page(tab):
    code = shared(tab.open("sigmoid?theta1=0.75").click('[data-tool="share"]'), "embed")
    cost = tab.page.get_attribute('[data-readout="cost"]', "data-value")

    class CoursePage(BaseHTTPRequestHandler):
        timeout = 5

        def do_GET(self):
            self.wfile.write(f"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n{code}".encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), CoursePage) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        try:
            tab.page.goto(f"http://localhost:{site.server_port}/")
        finally:
            site.shutdown()
    frame = tab.page.frame_locator("iframe")
    readout = frame.locator('[data-readout="cost"]')
    expect(readout).to_have_attribute("data-value", cost)
    expect(frame.locator('[data-chart="main"]')).to_be_in_viewport(ratio=0.99)
    expect(frame.locator(".top")).to_be_hidden()
    frame.locator('[data-control="theta1"]').press("ArrowRight")
    expect(readout).not_to_have_attribute("data-value", cost)


def test_views_are_collected_captioned_reordered_and_saved(tab):
    page = tab.open("sigmoid?theta1=2&lang=en").page
    shared(tab.click('[data-tool="share"]'))
    tab.click('[data-lecture="add-shared"]')
    page.keyboard.insert_text(VIEWS[1]["caption"])
    page.keyboard.press("Escape")
    tab.type("theta1", 0.25).click('[data-tool="lecture"]').click('[data-lecture="add"]')
    page.keyboard.insert_text(VIEWS[0]["caption"])
    tab.click('[data-lecture="add"]').click('.views li:nth-child(3) [data-tool="close"]')
    tab.click('.views li:nth-child(2) [data-tool="up"]')
    expect(page.locator('.views li:first-child [data-tool="up"]')).to_be_focused()
    page.get_by_label("Title", exact=True).fill("Week 3")

    page.reload()
    assert listed(tab.settle().click('[data-tool="lecture"]')) == VIEWS
    with page.expect_download() as download:
        tab.click('[data-lecture="save"]')
    assert download.value.suggested_filename == "Week 3.json"
    assert json.loads(download.value.path().read_bytes()) == LECTURE
    assert tab.errors == []


def test_a_lecture_file_is_stepped_through_with_a_clicker(tab):
    page = with_lecture(tab).click('[data-lecture="present"]').page
    expect_view(tab, 0)
    assert page.is_hidden(".top")
    page.focus('[data-control="theta1"]')
    page.keyboard.press("PageDown")
    expect_view(tab, 1)

    # Past the end nothing happens; a reset returns to the saved view; a reload keeps the place.
    page.keyboard.press("PageDown")
    tab.type("theta1", 1).page.focus('[data-control="theta1"]')
    page.keyboard.press("r")
    expect_view(tab, 1)
    page.reload()
    expect_view(tab, 1)
    page.keyboard.press("PageUp")
    expect_view(tab, 0)
    assert tab.errors == []


def test_a_damaged_or_newer_file_leaves_the_open_lecture_as_it_was(tab):
    with_lecture(tab).page.on("dialog", lambda question: question.accept())
    for content, cause in [
        (json.dumps(LECTURE)[:-20], "damaged at line 1"),
        ('{"format": 2, "title": "New", "views": []}', "from a newer Logit Lab"),
        (json.dumps(LECTURE | {"views": [VIEWS[1], {"link": "nowhere"}]}), "View 2"),
    ]:
        open_file(tab, content)
        expect(tab.page.locator('[data-lecture="problem"]')).to_contain_text(cause)
        assert listed(tab) == VIEWS
    assert json.loads(tab.page.evaluate("localStorage['logitlab.lecture']")) == LECTURE


@pytest.mark.parametrize(("name", "lang"), [("50-minutes", "en"), ("90-minutes", "zh")])
def test_a_ready_made_lecture_replaces_the_open_one_only_if_the_teacher_agrees(new_tab, name, lang):
    views = json.loads((COURSE.lectures / f"{name}.{lang}.json").read_bytes())["views"]
    tab = with_lecture(new_tab(locale=lang))
    tab.page.once("dialog", lambda question: question.dismiss())
    with tab.page.expect_event("dialog"):
        tab.page.click(f'[data-lecture="{name}"]')
    assert listed(tab) == VIEWS

    tab.page.once("dialog", lambda question: question.accept())
    tab.page.click(f'[data-lecture="{name}"]')
    expect(tab.page.locator(".view-link")).to_have_count(len(views))
    assert listed(tab) == views
