"""Whatever is pressed, in whatever order, caption, picture, controls and address agree."""

import json
import random
from functools import partial

import pytest
from pytest import approx

from board import Slider, render, translate
from board.session.links import read_link
from pages.course import COURSE
from tests.driving import Network

STEPS = 45
LINKS = [
    "sigmoid?scene=curve&theta0=-15.2&lock=theta0",
    "sigmoid?scene=curve&theta1=2",
    "sigmoid?scene=threshold&tour=3",
    "descent?scene=steps&alpha=9&hide=model",
    "overfitting?scene=classification&degree=3&lock=degree",
    "boundary?scene=line&theta1=2",
    "softmax?scene=scores",
]
LECTURE = {"format": 1, "title": "", "views": [{"link": link, "caption": link} for link in LINKS]}
CONTROLS = """() => Object.fromEntries([...document.querySelectorAll("[data-box]")].map((box) => {
  const range = document.querySelector(`[data-control="${box.dataset.box}"]`);
  return [box.dataset.box, [+box.value, +range.getAttribute("aria-valuetext")]];
}))"""
IN_THE_LECTURE = "navigation.currentEntry.index > 2"
QUIET = """() => !document.querySelector('.task .note, .player [aria-label="Pause"]')"""

pytestmark = [pytest.mark.with_streamlit, pytest.mark.thorough]


class Walk:
    """Each public method is one thing that a person might do. None waits for its result."""

    def __init__(self, tab, rng):
        self.tab, self.page, self.rng, self.network = tab, tab.page, rng, Network(tab.page)

    def _any(self, selector):
        """An element as it is now: by the time that it is used, it may have left the page."""
        found = self.page.locator(f"{selector} >> visible=true").element_handles()
        return self.rng.choice(found) if found else None

    def key(self):
        self.page.keyboard.press(self.rng.choice(["PageDown"] * 6 + ["PageUp", *"rrqpp"]))

    def typing(self):
        if box := self._any("[data-box]:enabled"):
            box.evaluate("(box) => (box.focus(), box.select())")
            self.page.keyboard.type(self.rng.choice(["1", "2", "0,5", "3", "-1", "1e9", "x"]))
            keys = [partial(self.page.keyboard.press, key) for key in ("Enter", "PageDown")]
            self.rng.choice([*keys, *keys, self.button, self.drag])()
            self.page.evaluate("document.activeElement.blur()")

    def drag(self):
        if (target := self._any("[type=range]:enabled, [data-handle]")) and (
            box := target.bounding_box()
        ):
            x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            self.page.mouse.move(x, y)
            self.page.mouse.down()
            self.page.mouse.move(x + self.rng.uniform(-90, 90), y, steps=4)
            self.page.mouse.up()

    def button(self):
        if button := self._any(".quiz:enabled, .column button:enabled"):
            button.evaluate("(button) => button.click()")

    def back(self):
        if self.page.evaluate(IN_THE_LECTURE):
            self.page.go_back()

    def reload(self):
        self.page.reload()

    def outage(self):
        self.network.cut()
        for _ in range(2):
            self.rng.choice([self.key, self.typing, self.drag])()
        self.network.mend()


def assert_all_agree(tab):
    view, notices = read_link(COURSE, tab.page.url.removeprefix(tab.url))
    frame = render(view.scene, view.state)
    step = view.settings["tour"]
    title = view.scene.hook if step else view.scene.title
    assert notices == []
    assert tab.page.get_attribute(".tour", "data-tour") == (str(step) if step else None)
    assert tab.page.text_content(".lab h1") == translate(title, "en")
    assert tab.verdict == translate(frame.verdict.text, "en")
    for key, shown in tab.page.evaluate(CONTROLS).items():
        assert isinstance(view.scene.inputs[key], Slider)
        value = frame.shown.get(key) if view.state[key] is None else view.state[key]
        assert value is None or shown == approx([value] * 2, rel=1e-3), key
    assert tab.page.is_visible(".top") != view.settings["present"]
    if caption := tab.page.text_content(".caption").split():
        saved = read_link(COURSE, caption[1])[0]
        assert caption[0] == f"{LINKS.index(caption[1]) + 1}/{len(LINKS)}"
        assert saved.scene is view.scene
        if not tab.page.locator(".task:not([hidden])").count():
            assert all(view.state[key] == saved.state[key] for key in saved.settings["lock"])


@pytest.mark.parametrize("seed", range(3))
def test_a_random_walk_keeps_everything_in_agreement(tab, seed):
    walk = Walk(tab, random.Random(seed))
    tab.store("logitlab.lecture", json.dumps(LECTURE)).open("sigmoid")
    tab.click('[data-tool="lecture"]').click('[data-lecture="present"]')
    moves = ["key"] * 6 + ["typing", "drag", "button"] * 3 + ["back", "back", "reload", "outage"]
    for step in range(STEPS):
        taken = walk.rng.choices(moves, k=walk.rng.choice([1, 1, 2]))
        for move in taken:
            getattr(walk, move)()
            if move == "reload":
                tab.settle()
        if pause := walk._any('.player [aria-label="Pause"]'):
            pause.evaluate("(button) => button.ariaLabel === 'Pause' && button.click()")
        tab.page.wait_for_function(QUIET)
        print(step, taken, tab.settle().page.url)
        assert_all_agree(tab)
    assert tab.script_errors == []
