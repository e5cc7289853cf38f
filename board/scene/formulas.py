"""Formulas with live numbers, as MathML, each beside the function that computes it."""

import inspect
import re
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any, Literal
from xml.etree.ElementTree import Element, fromstring, tostring

from latex2mathml.converter import convert
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from .language import Text, subscript
from .theme import COLORS

_SLOT = re.compile(r"(?<!\\)#(\w+)")
_BREAK_BEFORE = {"=", "≈", "⇒", ":="}
_OPERATORS = {"log", "exp", "max", "min", "ln", "arg", "diag", "sign"}
_RESPELT = {r"\lvert": "|", r"\rvert": "|", r"\iff": r"\Leftrightarrow"}
# Within a sentence, a formula of so few symbols stays on one line.
_SHORT = 12
_CLOSING = {")", "]", "}", "|", "‖", "′", "…"}
_WIDE_SPACES = {"1em", "2em"}


class Formula:
    r"""LaTeX with a slot, `#name`, for each live value, which is always shown as plain text.

    Formula(r"\textcolor{model}{h} = g(#z) = #h", core.sigmoid, z=1.5, h=0.82)

    Keep the LaTeX constant: only the values travel with each frame.
    """

    def __init__(self, latex: str, code: Callable[..., Any], /, **values: Text | float) -> None:
        self.latex = latex
        self.code = code
        self.values = values


@lru_cache(maxsize=2048)
def mathml(latex: str, place: Literal["board", "sentence", "display"] = "board") -> str:
    """A run of <math> elements, cut before each equals sign so that a narrow screen can wrap."""
    for unknown, known in _RESPELT.items():
        latex = latex.replace(unknown, known)
    # On the board a sum's limits stand beside it, since its formulas have a fixed height.
    limits = "block" if place == "display" else "inline"
    markup = convert(_SLOT.sub(r"{\\text{@\1@}}", latex), xmlns="", display=limits)
    root = fromstring(markup.replace("<mi>:</mi><mo>&#x0003D;</mo>", "<mo>:=</mo>"))
    wraps = place != "sentence" or len(root[0]) > _SHORT
    for node in root.iter():
        _refine(node)
    pieces: list[Element] = []
    for node in root[0]:
        relation = node.tag == "mo" and node.text in _BREAK_BEFORE
        if relation and pieces:
            node.set("form", "infix")
        if not pieces or (wraps and (relation or pieces[-1][-1].get("width") in _WIDE_SPACES)):
            pieces.append(Element("math", {} if place == "sentence" else {"displaystyle": "true"}))
        pieces[-1].append(node)
    return "<wbr>".join(tostring(p, encoding="unicode", short_empty_elements=False) for p in pieces)


def _refine(node: Element) -> None:
    """Where latex2mathml's markup would not look like LaTeX's print. Symbols get their names."""
    if node.tag in ("mi", "mo") and (node.text or "").removeprefix("\\") in _OPERATORS:
        node.tag, node.text = "mi", (node.text or "").removeprefix("\\")
        node.attrib = {"class": "operator"}
    if node.text in ("|", "‖", "/") or "minsize" in node.attrib:
        node.tag = "mo"
        node.attrib = {"stretchy": "false", **node.attrib, "lspace": "0", "rspace": "0"}
    # The font's primes are raised already.
    if node.tag in ("msup", "msubsup") and node[-1].text in ("′", "″"):
        *base, prime = node
        primed = Element("mrow")
        primed.extend([base[0], prime])
        node.tag, node[:] = ("msub" if base[1:] else "mrow"), [primed, *base[1:]]
    if node.tag == "msub" and node[0].tag == "mi" and (node[1].text or "").isdecimal():
        node.set("data-symbol", f"{node[0].text}{subscript(int(node[1].text or 0))}")
        node[0].set("data-symbol", "")
    if node.tag == "mi" and len(node.text or "") == 1:
        node.attrib.setdefault("data-symbol", node.text or "")
    if slot := re.fullmatch(r"@(\w+)@", node.text or ""):
        node.set("data-slot", slot[1])
        node.text = "·"
    if node.get("mathcolor") in COLORS:
        node.set("style", f"color:var(--{node.attrib.pop('mathcolor')})")
    if node.tag == "mrow":
        for before, sign in pairwise(node):
            if sign.text == "−" and before.tag == "mo" and before.text not in _CLOSING:
                sign.set("form", "prefix")


@cache
def listing(function: Callable[..., Any]) -> dict[str, str]:
    """A function's name, and its real source as highlighted HTML."""
    source = inspect.cleandoc("\n" + inspect.getsource(function))
    return {
        "name": f"{function.__module__.partition('.')[0]}.{function.__qualname__}",
        "html": highlight(source, PythonLexer(), HtmlFormatter(cssclass="listing")),
    }
