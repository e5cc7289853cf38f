"""Wires the pages and the server together: `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from hosts.streamlit import pages
from hosts.streamlit.guard import SameOrigin
from hosts.streamlit.server import Board
from pages.course import COURSE

board = Board(COURSE)


def main() -> None:
    pages.run(board)


app = st.App(
    main,
    routes=board.routes(st.get_option("server.baseUrlPath")),
    middleware=[Middleware(SameOrigin)],
    lifespan=board.lifespan,
)
