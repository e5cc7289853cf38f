"""The way through the course, with the learner's progress."""

from functools import cache

import streamlit as st

from board import Chart, Page, render, translate
from board.prose import link, tag, words
from board.thumbnail import thumbnail
from core import _

from ..course import COURSE, LESSONS

INTRO = _(
    "Drag a slider, and the model refits under your hand. Eight short lessons lead from one curve "
    "to a reader of handwritten digits. A little calculus is all you need. In each scene, play "
    "first, then press Predict to check your understanding."
)


@cache
def _picture(page: Page) -> str:
    chart = render(page.scenes[0]).panels["main"]
    return tag("img", src=thumbnail(chart), alt="") if isinstance(chart, Chart) else ""


def _card(page: Page, lang: str) -> str:
    number = f"{LESSONS.index(page) + 1}. " if page in LESSONS else ""
    text = tag(
        "div",
        tag("h2", number, words(page.name, lang)),
        tag("p", words(page.question or "", lang)),
        tag("span", data_progress=page.path),
    )
    return link(page.path, _picture(page), text, kind="card")


def write_home(lang: str) -> None:
    forget = _("Forget every question and challenge solved in this browser?")
    status = tag(
        "div",
        link(LESSONS[0].path, words(_("Start the first lesson"), lang), kind="start"),
        tag("span", data_progress="*"),
        tag("span", words(_("Reset my progress"), lang), data_forget=translate(forget, lang)),
        kind="status",
    )
    st.html(
        tag(
            "div",
            tag("h1", words(_("Logistic regression, by hand and eye"), lang)),
            tag("p", words(INTRO, lang), kind="intro"),
            status,
            tag("div", *(_card(page, lang) for page in COURSE.pages if page.scenes), kind="cards"),
            tag("p", words(_("Your progress stays in this browser. There is no account."), lang)),
            kind="home",
        )
    )
