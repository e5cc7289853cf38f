"""Formulas with live numbers, as MathML, each beside the function that computes it."""

import inspect
import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any
from xml.etree.ElementTree import Element, fromstring, tostring

from latex2mathml.converter import convert
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from .language import Text
from .theme import COLORS

_SLOT = re.compile(r"(?<!\\)#(\w+)")
_BREAK_BEFORE = {"=", "≈", "⇒", ":="}
_OPERATORS = {"log", "exp", "max", "min", "ln"}


class Formula:
    r"""LaTeX with a slot, `#name`, for each live value, which is always shown as plain text.

    Formula(r"\textcolor{model}{h} = g(#z) = #h", core.sigmoid, z=1.5, h=0.82)

    Keep the LaTeX constant: only the values travel with each frame.
    """

    def __init__(self, latex: str, code: Callable[..., Any], /, **values: Text | float) -> None:
        self.latex = latex
        self.code = code
        self.values = values


@lru_cache(maxsize=512)
def mathml(latex: str) -> str:
    """A run of <math> elements, cut before each equals sign so that a narrow screen can wrap."""
    markup = convert(_SLOT.sub(r"{\\text{@\1@}}", latex)).replace(" xmlns=", " data-xmlns=")
    root = fromstring(markup.replace("<mi>:</mi><mo>&#x0003D;</mo>", "<mo>:=</mo>"))
    for node in root.iter():
        if node.tag == "mi" and node.text in _OPERATORS:
            node.set("class", "operator")
        if slot := re.fullmatch(r"@(\w+)@", node.text or ""):
            node.set("data-slot", slot[1])
            node.text = "·"
        if node.get("mathcolor") in COLORS:
            node.set("style", f"color:var(--{node.attrib.pop('mathcolor')})")
    pieces: list[Element] = []
    for node in root[0]:
        relation = node.tag == "mo" and node.text in _BREAK_BEFORE
        if relation:
            node.set("form", "infix")
        if node.text == "−" and pieces and pieces[-1][-1].text in _BREAK_BEFORE:
            node.set("form", "prefix")
        if relation or not pieces:
            pieces.append(Element("math", displaystyle="true"))
        pieces[-1].append(node)
    return "<wbr>".join(tostring(p, encoding="unicode", short_empty_elements=False) for p in pieces)


@cache
def listing(function: Callable[..., Any]) -> dict[str, str]:
    """A function's name, and its real source as highlighted HTML."""
    source = inspect.cleandoc("\n" + inspect.getsource(function))
    return {
        "name": f"{function.__module__.partition('.')[0]}.{function.__qualname__}",
        "html": highlight(source, PythonLexer(), HtmlFormatter(cssclass="listing")),
    }
