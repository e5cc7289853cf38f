"""The way through the course, with the learner's progress."""

from functools import cache

from board import Chart, Course, Page, render, translate
from board.scene.markup import link, tag, words
from board.scene.thumbnail import thumbnail
from board.session.outline import tour_link
from core import _

INTRO = _(
    "Drag a slider, and the model refits under your hand. Eight short lessons lead from one curve "
    "to a reader of handwritten digits. A little calculus is all you need. Each step brings "
    "one idea, and one thing to try."
)


@cache
def _picture(page: Page) -> str:
    chart = render(page.opens or page.scenes[0]).panels["main"]
    return tag("img", src=thumbnail(chart), alt="") if isinstance(chart, Chart) else ""


def _card(page: Page, lessons: list[Page], lang: str) -> str:
    number = f"{lessons.index(page) + 1}. " if page in lessons else ""
    text = tag(
        "div",
        tag("h2", number, words(page.name, lang)),
        tag("p", words(page.question or "", lang)),
        tag("span", data_progress=page.path),
    )
    return link(tour_link(page, page.scenes[0]), _picture(page), text, kind="card")


def home(course: Course, lang: str) -> str:
    lessons = [page for page in course.pages if page.remember]
    first = tour_link(lessons[0], lessons[0].scenes[0])
    forget = _("Forget your place, and all that you have solved in this browser?")
    status = tag(
        "div",
        link(first, words(_("Start the tour"), lang), kind="start"),
        tag("span", data_progress="*"),
        tag("span", words(_("Reset my progress"), lang), data_forget=translate(forget, lang)),
        kind="status",
    )
    cards = [_card(page, lessons, lang) for page in course.pages if page.scenes]
    return tag(
        "div",
        tag("h1", words(_("Logistic regression, by hand and eye"), lang)),
        tag("p", words(INTRO, lang), kind="intro"),
        status,
        tag("div", *cards, kind="cards"),
        tag("p", words(_("Your progress stays in this browser. There is no account."), lang)),
        kind="home",
    )
