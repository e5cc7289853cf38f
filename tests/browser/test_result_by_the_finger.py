"""On a phone, what a finger changes is in view together with what it touches."""

import pytest

from tests.browser.test_tours_fit import OUT_OF_VIEW, PHONE

MAP, PAD = '[data-chart="main"] .nsewdrag', ".sketch"
SIX = "data=blobs&classes=6"


def phone_at(new_tab, link):
    return new_tab(size=PHONE, has_touch=True, is_mobile=True, reduced_motion="reduce").open(link)


def in_view(tab, selectors):
    shown = all(tab.page.is_visible(selector) for selector in selectors)
    return shown and tab.page.evaluate(OUT_OF_VIEW, selectors) == []


@pytest.mark.parametrize(
    ("link", "K"),
    [
        (f"one-vs-all?scene=classifiers&{SIX}", 6),
        (f"one-vs-all?scene=thresholds&{SIX}", 6),
        (f"softmax?scene=regions&{SIX}&lang=zh", 6),
        ("one-vs-all?scene=classifiers&tour=4", 3),
        ("one-vs-all?scene=thresholds&tour=2", 3),
        ("softmax?scene=regions&tour=1&lang=zh", 3),
    ],
)
def test_the_probes_probabilities_stand_by_the_map(new_tab, link, K):
    tab, keys = phone_at(new_tab, link), [f"h{k}" for k in range(K)]
    before, box = [tab.readout(key) for key in keys], tab.page.locator(MAP).bounding_box()
    tab.page.touchscreen.tap(box["x"] + 0.2 * box["width"], box["y"] + 0.8 * box["height"])
    assert [tab.settle().readout(key) for key in keys] != before
    assert {"x1", "x2"} <= tab.query.keys()
    assert in_view(tab, [".panel.current .chart", *(f'[data-readout="{key}"]' for key in keys)])
    assert tab.page.is_visible(MAP)


@pytest.mark.parametrize("link", ["softmax?scene=digits", "softmax?scene=digits&tour=4"])
def test_the_reading_stands_by_the_pad(new_tab, link):
    tab = phone_at(new_tab, link)
    if "tour" not in link:
        tab.page.locator(PAD).evaluate("(pad) => pad.scrollIntoView({block: 'end'})")
    tab.click(".sketching .chip")
    x, y = tab.centre(PAD)
    reach = 0.45 * tab.page.locator(PAD).bounding_box()["height"]
    tab.drag((x, y - reach), (x, y + reach))
    assert tab.readout("reading") == 1
    assert in_view(tab, [PAD, ".panel.current .chart", '[data-readout="reading"]'])
