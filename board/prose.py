"""The reading below a scene: its explanation, its derivation, and the thread through the page."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from core.messages import Message, _

from .language import Text, translate
from .outline import scene_link
from .scene import Course, Page, Scene


def write(blocks: Sequence[Text], lang: str) -> None:
    """Messages as Markdown, and plain strings as displayed LaTeX. Never pass a user's text."""
    st.markdown(
        "\n\n".join(
            translate(block, lang) if isinstance(block, Message) else f"$$\n{block.strip()}\n$$"
            for block in blocks
        )
    )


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


def write_lesson(course: Course, page: Page, scene: Scene, lang: str) -> None:
    if page.question:
        st.html(tag("h2", words(page.question, lang), kind="page-question"))
    write(scene.explanation, lang)
    if scene.derivation:
        with st.expander(translate(_("The derivation, step by step"), lang)):
            write(scene.derivation, lang)
    if page.remember and scene is page.scenes[-1]:
        with st.container(key="remember"):
            points = "".join(f"\n- {translate(point, lang)}" for point in page.remember)
            st.markdown(f"**{translate(_('What to remember'), lang)}**\n{points}")
    credit = tag("p", words(scene.credit, lang), kind="credit") if scene.credit else ""
    st.html(_neighbours(course, page, scene, lang) + credit)


def _neighbours(course: Course, page: Page, scene: Scene, lang: str) -> str:
    order = list(course.scenes.values())
    index = order.index((page, scene))
    cards = []
    for offset, kind, word in ((-1, "previous", _("Previous")), (1, "next", _("Next"))):
        if 0 <= index + offset < len(order):
            to_page, to_scene = order[index + offset]
            new_page = to_page is not page and offset > 0
            title = to_page.question if new_page and to_page.question else to_scene.title
            heading = tag("small", words(word, lang), " · ", words(to_page.name, lang))
            cards.append(
                link(scene_link(to_page, to_scene), heading, words(title, lang), kind=kind)
            )
    return tag("div", *cards, kind="neighbours")
