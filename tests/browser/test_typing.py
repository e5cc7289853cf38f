"""Exact values, typed as people really type them."""

import pytest

TRY_BEST = '[data-try]:text("The best curve")'


def half_type(tab, key, text):
    tab.page.locator(f'[data-box="{key}"]').fill(text)
    return tab


def test_after_enter_the_keys_are_commands_again(tab):
    tab.open("descent?step=0").type("alpha", 21).press("h")
    assert tab.box("alpha") == "21" and not tab.page.is_visible('[data-chart="main"]')
    assert "alpha" not in tab.press("h", "r").query
    tab.type("alpha", 2).page.keyboard.press(" ")
    tab.page.wait_for_function("+document.querySelector('[data-box=step]').value > 1")


def test_after_a_menu_the_keys_are_commands_too(tab):
    tab.open("descent").page.focus('[data-control="update"]')
    tab.page.select_option('[data-control="update"]', "sum")
    assert "update" not in tab.settle().press("r").query


def test_a_value_without_enter_stays_in_its_own_view(tab):
    half_type(tab.open("sigmoid?scene=threshold&present=1"), "threshold", "0.2").press("PageDown")
    half_type(tab, "theta1", "3").press("PageDown")
    assert tab.query == {"scene": "curved", "present": "1"}


@pytest.mark.parametrize("tap", ["click", "dispatch_event"])
def test_a_value_without_enter_does_not_undo_the_next_tap(tab, tap):
    half_type(tab.open("sigmoid"), "theta1", "3")
    if tap == "click":
        tab.click(TRY_BEST)
    else:
        # On an iPhone a button takes no focus, so the box is left only later.
        for event in ("pointerdown", "click"):
            tab.page.dispatch_event(TRY_BEST, event)
        tab.page.focus('[data-control="x"]')
    tab.page.wait_for_timeout(300)
    assert float(tab.settle().query["theta1"]) == pytest.approx(1.0336, abs=1e-4)


@pytest.mark.parametrize("typed", ["0,5", "０．５", "0。5", " .5 ", "5e-1"])
def test_a_number_is_read_from_any_keyboard(tab, typed):
    assert tab.open("overfitting").type("lambda", typed).query["lambda"] == "0.5"


def test_a_comma_that_could_mean_thousands_is_not_guessed(tab):
    tab.open("overfitting?lambda=3").type("lambda", "1,000")
    assert "could mean 1 or 1000" in tab.notice and tab.query["lambda"] == "3"


def test_a_refusal_names_the_label_changes_nothing_and_goes_with_its_error(tab):
    tab.open("sigmoid?theta1=0.7").type("theta1", 99)
    assert tab.notice == "Weight θ₁ cannot be “99”: it must be a number from −10 to 10."
    assert tab.query["theta1"] == tab.box("theta1") == "0.7"
    assert tab.type("theta1", 1).notice == ""
    assert tab.open("sigmoid?theta1=steep").notice
    assert tab.click(TRY_BEST).notice == ""


def test_escape_drops_what_was_typed(tab):
    half_type(tab.open("sigmoid?present=1"), "theta1", "3").press("Escape")
    assert (tab.box("theta1"), tab.query) == ("0.5", {"scene": "curve", "present": "1"})
