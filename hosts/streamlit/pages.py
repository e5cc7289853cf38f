"""Streamlit's pages. Each holds the component that carries requests where the socket is blocked."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import streamlit as st

from board.scene.course import Page
from board.scene.language import choose_language
from board.session.conversation import Session
from board.session.links import find_scene
from board.session.outline import window_title

from .server import Board

# Without a line break, Streamlit would take this for the path of a file.
_CARRIER = """export default (component) =>
  void dispatchEvent(new CustomEvent("rerun", {detail: component}));"""


@cache
def _component() -> Callable[..., Any]:
    return st.components.v2.component("board", js=_CARRIER)


@st.cache_resource(scope="session", on_release=lambda gone: gone.hold.close(), show_spinner=False)
def _session(_board: Board) -> Session:
    return _board.session()


@st.fragment
def _carry(board: Board) -> None:
    request = st.session_state.get("board", {}).get("request")
    reply = None
    if isinstance(request, str):
        session = _session(board)
        # A rerun can be cut short, so no reply may rely on the one before.
        reply = session.pack(*session.reply(request), whole=True)
    _component()(key="board", data=reply, on_request_change=lambda: None)


def _name_the_window(page: Page) -> None:
    """As the board does, since Streamlit would otherwise give it a title of its own."""
    lang = choose_language(st.query_params.get("lang"), st.context.locale)
    scene = find_scene(page, st.query_params.get("scene"))
    st.set_page_config(page_title=window_title(page, scene, lang))


def run(board: Board) -> None:
    """One run of the Streamlit script."""
    pages = [
        st.Page(
            partial(_name_the_window, page),
            title=str(page.name),
            url_path=page.path or None,
            default=not page.path,
        )
        for page in board.course.pages
    ]
    current = st.navigation(pages, position="hidden")
    # Outside the pages, so that moving between them does not remount it.
    _carry(board)
    current.run()
