"""Every player plays, and every question runs, on every scene."""

import pytest

from board import Slider, render, translate
from board.session.links import read_link
from pages.course import COURSE

every_page = pytest.mark.parametrize(
    "page", [page for page in COURSE.pages if page.scenes], ids=lambda page: page.path
)
# What brings a player into view, where a scene's defaults do not.
REVEALS = {"playground/fit": "&optimiser=newton"}
ADVANCED = "([box, from]) => +document.querySelector(box).value > from"

pytestmark = pytest.mark.thorough


@every_page
def test_every_player_plays(tab, page):
    tab.open(page.path)
    for scene in page.scenes:
        for slider in [c for c in scene.controls if isinstance(c, Slider) and c.play]:
            tab.go(f"{page.path}?scene={scene.id}{REVEALS.get(f'{page.path}/{scene.id}', '')}")
            box = f'[data-box="{slider.key}"]'
            for group in tab.page.locator(f"details:not([open]):has({box}) > summary").all():
                group.click()
            tab.click(f'.slider:has({box}) [data-tool="rewind"]')
            start = float(tab.box(slider.key))
            tab.page.click(f'.slider:has({box}) [data-tool="play"]')
            tab.page.wait_for_function(ADVANCED, arg=[box, start], timeout=20_000)
    assert tab.errors == []


@every_page
def test_every_question_runs_its_experiment_under_any_lock(new_tab, page):
    tab = new_tab(reduced_motion="reduce").open(page.path)
    for scene in [scene for scene in page.scenes if scene.questions]:
        link = tab.go(f"{page.path}?scene={scene.id}&lock={','.join(scene.inputs)}").page.url
        tab.click('[data-task="question"]')
        for question in scene.questions:
            after = scene.state({**question.before, **question.after})
            right = translate(next(a.text for a in question.answers if a.right), "en")
            assert state_of(tab) == scene.state(question.before), question.id
            tab.page.get_by_role("button", name=right, exact=True).click()
            tab.page.wait_for_selector(".feedback.right")
            assert state_of(tab.settle()) == after, question.id
            assert tab.verdict == translate(render(scene, after).verdict.text, "en")
            tab.click(".task .action" if question is not scene.questions[-1] else ".task .tool")
        assert tab.page.url == link
    assert tab.errors == []


def state_of(tab):
    return read_link(COURSE, tab.page.url.removeprefix(tab.url))[0].state
