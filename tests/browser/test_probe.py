"""The probe's ring stays in sight when its chart shrinks under it."""

import pytest


def ring_is_on_its_chart(tab):
    ring = tab.page.locator("[data-handle]")
    if not ring.is_visible():
        return False
    box, plot = (
        ring.bounding_box(),
        tab.page.locator('[data-chart="main"] .nsewdrag').bounding_box(),
    )
    return all(
        -2 <= box[edge] + box[size] / 2 - plot[edge] <= plot[size] + 2
        for edge, size in (("x", "width"), ("y", "height"))
    )


def test_the_ring_stays_when_k_is_lowered(tab):
    assert ring_is_on_its_chart(tab.open("one-vs-all?data=blobs&classes=6&x1=1.15&x2=0.3"))
    assert ring_is_on_its_chart(tab.type("classes", 2))


@pytest.mark.parametrize("page", ["one-vs-all", "softmax"])
def test_a_link_cannot_put_the_ring_out_of_sight(tab, page):
    assert ring_is_on_its_chart(tab.open(f"{page}?data=iris&x1=60&x2=1"))
