"""What a teacher put in a link survives whatever the student presses."""

from tests.browser.test_sharing import shared

LOCKED = "sigmoid?theta0=-15.2&lock=theta0"


def test_a_question_runs_its_whole_experiment_and_returns_to_the_links_view(tab):
    before = tab.open(LOCKED).query
    assert tab.click('[data-task="question"]').box("theta0") == "-18"
    tab.click('[data-answer]:text-is("Slide to the left")').page.wait_for_selector(".feedback")
    assert tab.settle().box("theta0") == "-10"
    assert tab.click('.task [data-tool="close"]').query == before


def test_a_reload_in_mid_question_keeps_the_locked_value(tab):
    tab.open(LOCKED).click('[data-task="question"]').reload()
    assert tab.box("theta0") == tab.query["theta0"] == "-15.2"


def test_drawn_points_come_back_after_a_question(tab):
    before = tab.open("overfitting?points=-1,-1,0;1,1,1").query
    assert tab.click('[data-task="question"]').click('.task [data-tool="close"]').query == before


def test_a_button_that_needs_a_locked_control_is_disabled(tab):
    tab.open("sigmoid?lock=theta0")
    for button in ('[data-control="fit"]', "[data-try]", '[data-task="challenge"]'):
        assert tab.page.is_disabled(button), button
    tab.open("sigmoid?lock=x")
    for button in ('[data-control="fit"]', "[data-try]", '[data-task="challenge"]'):
        assert tab.page.is_enabled(button), button


def test_reset_returns_to_the_teachers_values_also_after_a_reload(tab):
    before = tab.open("sigmoid?theta0=-12&theta1=0.8").query
    assert tab.type("theta1", 2).press("r").query == before
    assert tab.type("theta1", 2).reload().press("r").query == before


def test_switching_language_and_back_leaves_each_phone_its_own(new_tab):
    tab = new_tab(locale="en-GB").open("sigmoid")
    tab.click('[data-language="zh"]').click('[data-language="en"]').click('[data-tool="share"]')
    assert shared(tab) == f"{tab.url}/sigmoid?scene=curve"
