"""What a browser has stored is checked on reading, and never overwritten unasked."""

import json

import pytest

UNREADABLE = [
    ("lecture", '{"format":1,"title":"Week 3","views":[{"link":"sigm', "damaged"),
    ("lecture", '{"format":1,"title":"","views":[null]}', "damaged"),
    ("lecture", '{"format":99,"slides":[]}', "newer"),
    ("progress", '{"format":1,"solved":5}', "damaged"),
    ("progress", '{"format":99,"solved":["sigmoid/curve/odds"]}', "newer"),
]


def solve_and_add_a_view(tab):
    tab.click('[data-task="challenge"]').type("theta0", -14.7).type("theta1", 1)
    tab.page.wait_for_selector(".feedback.right")
    return tab.click('[data-tool="lecture"]').click('[data-lecture="add"]').press("Escape")


@pytest.mark.parametrize(("name", "text", "cause"), UNREADABLE)
def test_unreadable_data_is_explained_kept_and_can_be_saved(tab, name, text, cause):
    solve_and_add_a_view(tab.store(f"logitlab.{name}", text).open("sigmoid"))
    assert tab.stored(f"logitlab.{name}") == text
    assert name in tab.notice and cause in tab.notice
    with tab.page.expect_download() as download:
        tab.click('[data-stored="save"]')
    assert download.value.path().read_text(encoding="utf-8") == text
    assert tab.errors == []


def test_discarding_it_keeps_the_work_of_this_visit(tab):
    solve_and_add_a_view(tab.store("logitlab.progress", "{").open("sigmoid"))
    tab.page.once("dialog", lambda question: question.accept())
    assert tab.click('[data-stored="discard"]').notice == ""
    assert json.loads(tab.stored("logitlab.progress"))["solved"] == ["sigmoid/curve/challenge"]


def test_a_lecture_that_the_browser_cannot_keep_says_so(tab):
    tab.page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    tab.open("sigmoid").click('[data-tool="lecture"]').click('[data-lecture="add"]')
    assert "Save as a file" in tab.page.inner_text('[data-lecture="problem"]')
    assert tab.page.locator(".view-link").count() == 1


@pytest.mark.parametrize(("locale", "words"), [("en-GB", "too old"), ("zh-CN", "版本过旧")])
def test_a_browser_that_is_too_old_gets_a_message(new_tab, locale, words):
    tab = new_tab(locale=locale)
    tab.page.add_init_script("CSS.supports = () => false")
    tab.page.goto(f"{tab.url}/sigmoid")
    said = tab.page.inner_text("body")
    assert words in said and "Safari 16.4" in said
