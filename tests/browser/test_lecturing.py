"""A lecture keeps its place and its views, whatever happens in the room."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.test_sharing import listed
from tests.driving import Network

VIEWS = [{"link": f"sigmoid?scene=curve&theta1={n}", "caption": f"Slope {n}"} for n in (1, 2, 3, 4)]
STORED = json.dumps({"format": 1, "title": "Week 3", "views": VIEWS})

pytestmark = pytest.mark.with_streamlit


def remove(row):
    return f'.views li:nth-child({row}) [data-tool="close"]'


@pytest.fixture
def editor(tab):
    return tab.store("logitlab.lecture", STORED).open("sigmoid").click('[data-tool="lecture"]')


@pytest.fixture
def talk(editor):
    return editor.click('[data-lecture="present"]').press("PageDown")


def on_show(tab):
    return " ".join(tab.page.inner_text(".caption").split()), tab.box("theta1")


def test_a_turn_that_never_arrived_moves_neither_view_nor_caption(tab):
    network = Network(tab.page)
    tab.store("logitlab.lecture", STORED).open("sigmoid").click('[data-tool="lecture"]')
    tab.click('[data-lecture="present"]')
    network.cut()
    tab.page.keyboard.press("PageDown")
    tab.page.wait_for_selector(".offline")
    tab.page.goto("about:blank")
    network.mend()
    tab.page.go_back()
    assert on_show(tab.settle()) == ("1/4 Slope 1", "1")


def test_after_a_reload_r_returns_to_the_saved_view(talk):
    talk.type("theta1", 0.3).reload()
    assert on_show(talk) == ("2/4 Slope 2", "0.3")
    assert on_show(talk.press("r")) == ("2/4 Slope 2", "2")


def test_back_goes_to_the_view_before_and_then_out_of_presenting(talk):
    assert on_show(talk.back()) == ("1/4 Slope 1", "1")
    assert on_show(talk.press("PageDown")) == ("2/4 Slope 2", "2")
    assert "present" not in talk.back().back().query


def test_quick_turns_all_count(talk):
    for key in ("PageDown", "PageDown", "PageUp"):
        talk.page.keyboard.press(key)
    assert on_show(talk.settle()) == ("3/4 Slope 3", "3")


def test_removing_views_leaves_each_caption_with_its_picture(talk):
    talk.press("p").click('[data-tool="lecture"]').click(remove(1)).press("Escape", "p")
    assert on_show(talk) == ("1/3 Slope 2", "2")
    talk.press("p").click('[data-tool="lecture"]').click(remove(1)).press("Escape", "p")
    assert on_show(talk) == ("", "2")
    assert on_show(talk.press("PageDown")) == ("1/2 Slope 3", "3")


def test_a_double_click_removes_one_view_and_undo_brings_it_back(editor):
    editor.page.dblclick(remove(2))
    assert listed(editor) == [VIEWS[0], *VIEWS[2:]]
    assert listed(editor.click('[data-lecture="undo"]')) == VIEWS


def test_two_tabs_edit_one_lecture(editor):
    other = editor.page.context.new_page()
    other.goto(f"{editor.url}/sigmoid")
    other.click('[data-tool="lecture"]')
    other.click(remove(1))
    expect(editor.page.locator(".view-link")).to_have_count(3)
    editor.page.locator(".views textarea").last.fill("Steep")
    expect(other.locator(".views textarea").last).to_have_value("Steep")
    kept = [*VIEWS[1:3], VIEWS[3] | {"caption": "Steep"}]
    assert json.loads(editor.stored("logitlab.lecture"))["views"] == kept


def test_leaving_full_screen_leaves_presenter_mode(tab):
    tab.open("sigmoid").click('[data-tool="present"]')
    tab.page.wait_for_function("document.fullscreenElement")
    tab.page.evaluate("document.exitFullscreen()")
    expect(tab.page.locator(".top")).to_be_visible(timeout=10_000)
    assert "present" not in tab.settle().query


def test_an_upright_tablet_can_lecture_and_present(new_tab):
    tab = new_tab(size=(768, 1024), has_touch=True).open("sigmoid")
    assert tab.page.is_visible('[data-tool="lecture"]')
    assert tab.click('.bar [data-tool="present"]').query["present"] == "1"


def test_in_an_outage_only_the_apps_own_notice_shows(new_tab):
    tab = new_tab(locale="zh-CN")
    network = Network(tab.page)
    tab.open("sigmoid").page.wait_for_selector(
        '[data-test-connection-state="CONNECTED"]', state="attached"
    )
    network.cut()
    with tab.page.expect_console_message(lambda line: "Client Error" in line.text):
        tab.page.press('[data-control="theta1"]', "ArrowRight")
    tab.page.wait_for_selector(".offline")
    tab.page.wait_for_timeout(3000)
    assert "Connection error" not in tab.page.inner_text("body")
