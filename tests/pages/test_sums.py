"""A sum on screen works out by hand."""

import pytest

from board import Formula, fixed, render
from pages.common.sums import digits_for, places_for, trimmed
from pages.course import COURSE
from tests.pages.by_hand import sums, works_out
from tests.pages.sweep import sweep


@pytest.mark.parametrize(
    ("latex", "right"),
    [
        (r"z = −15.25 \; + 1.03 \times 19.0 = 4.39", False),
        (r"z = −15.246 \; + 1.0336 \times 19.0 = 4.39", True),
        (r"h = g(z) = g(2 \,(1 − 0.5)) = 0.731 \qquad y = 1", True),
        (r"J = -\tfrac{1}{8} \log 4.05×10⁻² = 0.402", False),
        (r"\frac{e^{2}}{10.5} \approx 0.70", True),
        (r"182 \,/\, (182 + 30) = 85.9%", False),
    ],
)
def test_the_calculator_tells_right_from_wrong(latex, right):
    assert [works_out(*sides) for sides in sums(Formula(latex, print))] == [right]


def test_numbers_get_the_fewest_digits_that_keep_their_result():
    assert places_for(lambda a: fixed(100 * a), 0.12345678) == 4
    assert digits_for(lambda a, b: fixed(a - b), 1234.567, 1234.321) == 6
    assert [trimmed(text) for text in ("19.0000", "− 1.03360", "1.5×10⁻³")] == [
        "19.00",
        "− 1.0336",
        "1.5×10⁻³",
    ]


@pytest.mark.parametrize("key", COURSE.scenes)
def test_every_sum_works_out_from_its_own_digits(key):
    scene = COURSE.scenes[key][1]
    states = [{}, *(attempt.changes for attempt in scene.tries)]
    if any(any(sums(formula)) for state in states for formula in render(scene, state).formulas):
        states += sweep(scene, 100)
    wrong = [
        (sides, state)
        for state in states
        for formula in render(scene, state).formulas
        for sides in sums(formula)
        if not works_out(*sides)
    ]
    assert wrong[:3] == []
