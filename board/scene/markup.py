"""The project's own words as HTML: Markdown with MathML. Never pass it a user's text."""

from collections.abc import Sequence
from functools import cache
from html import escape

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from core.messages import Message

from .formulas import mathml
from .language import Text, translate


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
    parser = MarkdownIt("commonmark", {"html": False})
    return parser.use(dollarmath_plugin, renderer=lambda latex, _how: mathml(latex, "sentence"))


def sentences(text: Text, lang: str) -> str:
    """Markdown with $inline LaTeX$, without a paragraph around it."""
    return _markdown().renderInline(translate(text, lang))


def paragraphs(blocks: Sequence[Text], lang: str) -> str:
    """Messages are Markdown, and plain strings are displayed LaTeX."""
    return "".join(
        _markdown().render(translate(block, lang))
        if isinstance(block, Message)
        else tag("div", mathml(block.strip(), "display"), kind="displayed")
        for block in blocks
    )
