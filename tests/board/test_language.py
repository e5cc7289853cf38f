import math

import pytest

from board import fixed, number, signed, translate
from core import _


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.0, "0"),
        (-0.0, "0"),
        (-1.23456, "−1.23"),
        (999.7, "1000"),
        (12345.6, "12346"),
        (1e-6, "10⁻⁶"),
        (-3.354e-4, "−3.35×10⁻⁴"),
        (2.1e7, "2.1×10⁷"),
        (-math.inf, "−∞"),
    ],
)
def test_a_number_reads_the_same_alone_and_in_a_message(value, text):
    assert number(value) == text
    assert translate(_("{x}", x=value), "en") == text


def test_rounding_leaves_no_negative_zero():
    assert (fixed(-0.001), signed(-0.001), signed(-1.5)) == ("0.00", "+ 0.00", "− 1.50")


def test_a_users_braces_stay_text():
    assert translate(_("{name}!", name="{0.__class__}"), "zh") == "{0.__class__}!"
