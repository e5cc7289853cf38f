"""Powers of e, written out also where no float can hold them."""

import math
from decimal import Context, Decimal

from board import number, superscript

from ..common.sums import digits_for


def power(exponent: float, digits: int) -> Decimal:
    """Rounded as it is written: below 10⁵, every digit before the point is kept."""
    whole = int(exponent / math.log(10)) + 1
    return Decimal(exponent).exp(Context(prec=max(digits, whole) if whole <= 5 else digits))


def written_power(exponent: float, digits: int | None = None) -> str:
    """Left to itself, it takes three digits, or two beside a power of ten."""
    digits = digits or (3 if -6 < exponent < 11 else 2)
    rounded = power(exponent, digits)
    if abs(exponent) < 20:
        return number(float(rounded), digits)
    front, tens = f"{rounded:e}".split("e")
    return f"{front}×10{superscript(int(tens))}"


def written_factor(exponent: float) -> str:
    """With the digits that it takes to tell a small factor from 1."""
    if exponent > 1:
        return written_power(exponent)
    return written_power(exponent, digits_for(lambda factor: factor > 1, math.exp(exponent)))
