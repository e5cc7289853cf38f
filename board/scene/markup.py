"""The project's own words as HTML: Markdown with MathML. Never pass it a user's text."""

import re
from collections.abc import Sequence
from functools import cache
from html import escape

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from core.messages import Message

from .formulas import mathml
from .language import Text, translate

_BEFORE_PUNCTUATION = re.compile(r"<math(?:(?!<math).)*</math>[.,;:?)，。；：、？）]+")


def tag(name: str, *content: str, **attributes: str) -> str:
    """HTML around HTML. In an attribute's name, `_` stands for `-`, and `kind` for `class`."""
    written = "".join(
        f' {key.replace("_", "-").replace("kind", "class")}="{escape(value)}"'
        for key, value in attributes.items()
    )
    return f"<{name}{written}>{''.join(content)}</{name}>"


def words(text: Text, lang: str) -> str:
    return escape(translate(text, lang))


def link(address: str, *content: str, kind: str = "") -> str:
    """A link inside the app, which the board follows without reloading."""
    return tag("a", *content, href=f"./{address}", data_link=address, kind=kind)


@cache
def _markdown() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).use(dollarmath_plugin)
    parser.add_render_rule("math_inline", _inline_math)
    parser.add_render_rule("link_open", _panel_link)
    parser.add_render_rule("link_close", lambda *_more: "</span>")
    return parser


def _panel_link(_renderer: object, tokens: Sequence[Token], index: int, *_more: object) -> str:
    """[Words](key) lead to that panel, which a phone may have behind a tab."""
    return f'<span data-panel="{escape(str(tokens[index].attrs["href"]))}">'


def _inline_math(_renderer: object, tokens: Sequence[Token], index: int, *_more: object) -> str:
    return mathml(tokens[index].content, "sentence")


def _unbroken(html: str) -> str:
    """A browser would start a line with the comma that follows a formula."""
    return _BEFORE_PUNCTUATION.sub(r'<span class="unbroken">\g<0></span>', html)


def sentences(text: Text, lang: str) -> str:
    """Markdown with $inline LaTeX$, without a paragraph around it."""
    return _unbroken(_markdown().renderInline(translate(text, lang)))


def paragraphs(blocks: Sequence[Text], lang: str) -> str:
    """Messages are Markdown, and plain strings are displayed LaTeX."""
    return "".join(
        tag("p", sentences(block, lang))
        if isinstance(block, Message)
        else tag("div", mathml(block.strip(), "display"), kind="displayed")
        for block in blocks
    )
