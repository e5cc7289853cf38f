"""Wires the pages and the board's routes together: `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from board import site
from board.guard import SameOrigin
from board.server import Board
from pages.articles import ARTICLES
from pages.course import COURSE, LECTURES

board = Board(COURSE, LECTURES)


def main() -> None:
    site.run(board, ARTICLES)


app = st.App(
    main,
    routes=board.routes(st.get_option("server.baseUrlPath")),
    middleware=[Middleware(SameOrigin)],
    lifespan=board.lifespan,
)
