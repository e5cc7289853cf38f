"""Questions, challenges, progress, the code behind a formula, and presenting."""

import inspect

import core
from pages.course import COURSE


def progress(tab):
    tab.click("a.brand")
    return tab.page.wait_for_selector('[data-progress="sigmoid"]:not(:empty)').inner_text()


def answer(tab, text):
    tab.page.click(f'[data-answer]:text-is("{text}")')
    return tab.page.inner_text(".feedback")


def test_a_question_hides_the_verdict_then_plays_the_experiment_and_says_why(tab):
    tab.open("sigmoid").click('[data-task="question"]')
    assert tab.query["theta0"] == "-18"
    assert not tab.page.is_visible("[data-verdict]")
    assert answer(tab, "Get steeper").startswith("Not so. Only θ₁ sets the steepness.")
    assert tab.settle().query["theta0"] == "-10"
    assert progress(tab).startswith("0 of")


def test_progress_is_kept_in_this_browser_alone_and_can_be_reset(tab, new_tab):
    tab.open("sigmoid").click('[data-task="question"]')
    assert answer(tab, "Slide to the left").startswith("Right.")
    tab.click('[data-task="challenge"]')
    assert not tab.page.is_visible('[data-control="fit"]')
    assert not tab.page.is_visible(".feedback")
    tab.type("theta0", -14.7).type("theta1", 1)
    assert tab.page.inner_text(".feedback").startswith("Solved.")
    assert progress(tab.open("sigmoid")).startswith("2 of")
    assert progress(new_tab().open("sigmoid")).startswith("0 of")
    tab.page.once("dialog", lambda dialog: dialog.accept())
    tab.click("[data-forget] button")
    assert progress(tab).startswith("0 of")


def test_progress_stored_in_format_1_opens(tab):
    stored = '{"format":1,"solved":["sigmoid/curve/odds","sigmoid/curve/challenge"]}'
    tab.page.add_init_script(f"localStorage.setItem('logitlab.progress', '{stored}')")
    assert progress(tab.open("sigmoid")).startswith("2 of")


def test_the_code_beside_a_formula_is_the_real_source(tab):
    tab.open("sigmoid").click('[aria-label$="core.sigmoid"]')
    assert tab.page.text_content(".source").strip() == inspect.getsource(core.sigmoid).strip()


def test_a_clicker_and_single_keys_run_a_talk(tab):
    tab.open("sigmoid?scene=threshold").press("p")
    assert tab.query["present"] == "1"
    assert not tab.page.is_visible(".top") and not tab.page.is_visible(".prose")
    assert tab.press("PageDown").query == {"scene": "line", "present": "1"}
    assert tab.press("PageUp").query["scene"] == "threshold"
    tab.type("threshold", 0.2).page.focus('[data-control="threshold"]')
    assert "threshold" not in tab.press("r").query
    assert not tab.press("h").page.is_visible('[data-chart="main"]')
    assert tab.press("h").page.is_visible('[data-chart="main"]')
    assert "Page Down" in tab.press("?").page.inner_text("dialog")
    assert "present" not in tab.press("Escape", "Escape").query


def test_space_plays(tab):
    tab.open("descent?step=0&present=1").page.keyboard.press(" ")
    tab.page.wait_for_function("+document.querySelector('[data-box=step]').value > 2")
    assert int(tab.press(" ").query["step"]) > 2


def test_reduced_motion_skips_the_animation_of_an_experiment(new_tab):
    tab = new_tab(reduced_motion="reduce")
    sent = []
    tab.page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(text)))
    tab.open("sigmoid").click('[data-task="question"]')
    sent.clear()
    answer(tab, "Get steeper")
    assert len([text for text in sent if isinstance(text, str)]) == 1


def test_the_reference_pages_link_only_to_scenes_that_exist(tab):
    scenes = {key.replace("/", "?scene=") for key in COURSE.scenes}
    for path, last in [
        ("formulas", "Softmax with two classes"),
        ("glossary", "Softmax temperature"),
    ]:
        tab.open(path).page.wait_for_selector(f".prose a:text-is('{last}')")
        links = tab.page.locator(".prose a").evaluate_all(
            "l => l.map(a => a.dataset.link.split('&')[0])"
        )
        assert len(links) >= 12 and set(links) <= scenes
