"""Numbers for a sum on screen, with as many digits as it takes to work it out by hand."""

from collections.abc import Callable

MOST_DIGITS = 15


def places_for(shown: Callable[..., object], *values: float, least: int = 2) -> int:
    """The fewest decimals at which the rounded values still give what `shown(*values)` writes."""
    wanted = shown(*values)
    enough = (
        places
        for places in range(least, MOST_DIGITS)
        if shown(*(round(value, places) for value in values)) == wanted
    )
    return next(enough, MOST_DIGITS)


def digits_for(shown: Callable[..., object], *values: float, least: int = 3) -> int:
    """As `places_for`, in significant digits: for values of any size."""
    wanted = shown(*values)
    enough = (
        digits
        for digits in range(least, MOST_DIGITS)
        if shown(*(float(f"{value:.{digits}g}") for value in values)) == wanted
    )
    return next(enough, MOST_DIGITS)


def trimmed(written: str, least: int = 2) -> str:
    """Without the zeros at its end, down to `least` decimals: "19.0000" is "19.00"."""
    whole, point, decimals = written.partition(".")
    if not (point and decimals.isdecimal()):
        return written
    return f"{whole}.{decimals.rstrip('0'):0<{least}}".removesuffix(".")
