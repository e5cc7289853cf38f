"""Work out a formula's sums from the digits on screen, as a learner with a calculator does."""

import math
import re
from contextlib import suppress
from decimal import Decimal
from itertools import pairwise

from scipy.special import expit

from board import translate

_PLAIN = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−·×[]", "-0123456789-**()")
_NUMBER = r"\d+(?:\.\d+)?(?:e[-+]?\d+)?"
_GROUP = r"\{([^{}]*)\}"
_REWRITES = [
    (r"\\(?:big[lr]|left|right|[,;!]|textstyle)|\s", ""),
    (r"\\times|\\cdot", "*"),
    (rf"\\textcolor\{{\w+\}}{_GROUP}", r"\1"),
    (rf"e\^{_GROUP}", r"exp(\1)"),
    (rf"\\t?frac{_GROUP}{_GROUP}", r"((\1)/(\2))"),
    (rf"\\log({_NUMBER})", r"log(\1)"),
    (r"\\log", "log"),
    (r"(?<=[\d)])(?=\(|log|exp|g\()", "*"),
    ("%", "/100"),
]


def _python(side):
    side = re.sub(r"(?:([\d.]+)×)?10([⁻⁰¹²³⁴-⁹]+)", lambda m: f"{m[1] or 1}e{m[2]}", side)
    side = side.translate(_PLAIN)
    for pattern, replacement in _REWRITES:
        side = re.sub(pattern, replacement, side)
    return side


def _worked(side):
    """Its value, or None if it holds a symbol or is too large for a calculator."""
    if re.fullmatch(rf"({_NUMBER}|[-+*/()]|log|exp|g)+", side):
        with suppress(ArithmeticError, ValueError, SyntaxError, TypeError):
            worked = float(eval(side, {"log": math.log, "exp": math.exp, "g": expit}))
            return worked if math.isfinite(worked) else None
    return None


def sums(formula):
    """Each (sum, result) on screen with no symbol in it."""
    written = re.sub(
        r"(?<!\\)#(\w+)", lambda slot: translate(formula.values[slot[1]], "en"), formula.latex
    )
    for statement in re.split(r"\\q?quad|\\[gl]e\b", written):
        sides = [_python(side) for side in re.split(r":?=|\\approx", statement)]
        yield from pairwise(side for side in sides if _worked(side) is not None)


def works_out(left, right):
    """Whether the left side, worked out exactly, rounds to the right one as it is written."""
    result = re.fullmatch(rf"[-+]?({_NUMBER})(/100)?", right)
    unit = (
        10.0 ** Decimal(result[1]).as_tuple().exponent / (100 if result[2] else 1) if result else 0
    )
    return abs(_worked(left) - _worked(right)) <= unit / 2 + 1e-9 * abs(_worked(right))


def value(written):
    """A number as the screen writes it: "− 1.03", "4.05×10⁻²" or "85.8%"."""
    return _worked(_python(written))


def rounds_to(result, written):
    """Whether a result worked out in the test rounds to this number on screen."""
    return works_out(repr(float(result)), _python(written))


def figures(frame):
    """What each slot of the frame's formulas shows. Of two with one name, the later counts."""
    return {k: translate(v, "en") for formula in frame.formulas for k, v in formula.values.items()}
