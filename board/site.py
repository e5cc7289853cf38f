"""Streamlit's part: the routing, the board as one component, and the prose below it."""

import json
from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any

import streamlit as st

from . import assets
from .language import choose_language
from .links import find_scene
from .prose import write_lesson
from .scene import Page
from .server import Board
from .session import Session

# Writes a page that has no scenes, in a language.
Article = Callable[[str], None]

# Streamlit sends this again with every change of data, so it only loads the real scripts.
_LOADER = """
export default async function (component) {
  window.logitlab ??= (async () => {
    const root = new URL("_board/%s/", location.href);
    const add = (tag, props) => new Promise((onload, onerror) =>
      document.head.append(Object.assign(document.createElement(tag), props, {onload, onerror})));
    const plotly = add("script", {src: root + "plotly.js"}).then(() => window.Plotly);
    const styles = add("link", {rel: "stylesheet", href: root + "all.css"});
    for (const name of %s) add("link", {rel: "modulepreload", href: root + name});
    const [{Lab}] = await Promise.all([import(root + "lab.js"), styles]);
    return new Lab(new URL("../../", root), plotly);
  })();
  (await window.logitlab).mount(component);
}
"""
# Without a line break, Streamlit would take this for the path of a file.
_BEFORE_STYLES = "html:not([data-theme]) :is(.st-key-prose, header) {\n display: none }"


@cache
def _component() -> Callable[..., Any]:
    loader = _LOADER % (assets.version(), json.dumps(assets.scripts()))
    return st.components.v2.component("board", js=loader, css=_BEFORE_STYLES, isolate_styles=False)


@st.cache_resource(scope="session", on_release=lambda gone: gone.hold.close(), show_spinner=False)
def _session(_board: Board) -> Session:
    return _board.session()


@st.fragment
def _mount(board: Board) -> None:
    """Where the live route is blocked, requests arrive as this component's state."""
    request = st.session_state.get("board", {}).get("request")
    reply = None
    if isinstance(request, str):
        session = _session(board)
        # A rerun can be cut short, so no reply may rely on the one before.
        reply = session.pack(*session.reply(request), whole=True)
    _component()(key="board", data=reply, on_request_change=lambda: None)


def _write(board: Board, page: Page, articles: Mapping[str, Article]) -> None:
    lang = choose_language(st.query_params.get("lang"), st.context.locale)
    with st.container(key="prose"):
        if scene := find_scene(page, st.query_params.get("scene")):
            write_lesson(board.course, page, scene, lang)
        else:
            articles[page.path](lang)


def run(board: Board, articles: Mapping[str, Article]) -> None:
    """One run of the Streamlit script."""
    st.set_page_config(layout="wide")
    pages = [
        st.Page(
            partial(_write, board, page, articles),
            title=str(page.name),
            url_path=page.path or None,
            default=not page.path,
        )
        for page in board.course.pages
    ]
    current = st.navigation(pages, position="hidden")
    # Outside the pages, so that moving between them does not remount it.
    _mount(board)
    current.run()
