import pytest

from board.scene.language import DEFAULT_LANGUAGE, choose_language
from board.session.links import MOST_NOTICES, View, read_link
from tests.board.course import COURSE, LINE

PLAIN = {"lang": None, "tour": 0, "present": False, "embed": False, "lock": (), "hide": ()}


def link_to(changes, **settings):
    return View(COURSE.page("lines"), LINE, LINE.state(changes), PLAIN | settings).link


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"slope": 0.1 + 0.2, "lambda": 1e-6, "degree": 12},
        {"slope": -5, "lambda": 0, "fine": True, "loss": "squared"},
        {"note": "a&b=c #d?+%20 西瓜\n"},
        {"columns": ()},
        {"columns": ("age", "a,b", "[x]", "", '"')},
        {"points": ()},
        {"points": ((-1.25, 1e-9, 0), (100.0, 3.0, 1))},
        {"digit": "0a9g"},
    ],
)
def test_a_state_comes_back_exactly_from_its_link(changes):
    view, notices = read_link(COURSE, link_to(changes))
    assert notices == []
    assert view.state == LINE.state() | changes


def test_settings_come_back_from_a_link():
    settings = {"lang": "zh", "present": True, "embed": True, "lock": ("slope", "fine")}
    assert read_link(COURSE, link_to({}, **settings))[0].settings == PLAIN | settings


def test_a_link_holds_only_what_changed_in_the_learners_units():
    assert link_to({}) == "lines?scene=line"
    link = link_to({"lambda": 0.01, "slope": 3}, hide=("fine", "loss"))
    assert link == "lines?scene=line&slope=3&lambda=0.01&hide=fine,loss"


@pytest.mark.parametrize(
    "pair",
    [
        *("slope=5.01", "slope=nan", "slope=inf", "slope=", "slope=1,5", "lambda=1e-7"),
        *("degree=2.5", "fine=maybe", "loss=hinge", "columns=[1]", "columns=[", "digit=0a9h"),
        *("points=1,2", "points=1,2,2", "points=nan,0,0", "points=101,0,0", "lang=fr"),
        r'columns=["\ud800"]',
    ],
)
def test_a_bad_value_is_named_and_replaced_by_the_default(pair):
    key, value = pair.split("=")
    view, [notice] = read_link(COURSE, f"lines?{pair}&note=kept")
    assert f"cannot be “{value}”" in str(notice) and f"link’s “{key}”" in str(notice)
    assert view.state == LINE.state({"note": "kept"})
    assert view.settings == PLAIN


@pytest.mark.parametrize(
    ("link", "named", "leads_to"),
    [
        ("nowhere?slope=2&lang=zh", "nowhere", "?lang=zh"),
        ("lines?scene=gone", "gone", "lines?scene=line"),
        ("lines?scene=square&slope=2", "slope", "lines?scene=square"),
    ],
)
def test_an_unknown_page_scene_or_control_is_named(link, named, leads_to):
    view, [notice] = read_link(COURSE, link)
    assert f"“{named}”" in str(notice)
    assert view.link == leads_to


def test_what_mail_and_typesetting_do_to_a_link_is_forgiven():
    view, notices = read_link(COURSE, "/lines/?slope=−2&utm_source=mail&fbclid=1#top")
    assert (view.state["slope"], notices) == (-2, [])


def test_a_link_full_of_mistakes_gets_only_a_few_notices():
    link = "lines?" + "&".join(f"x{n}=1" for n in range(50))
    assert len(read_link(COURSE, link)[1]) == MOST_NOTICES


@pytest.mark.parametrize(
    ("link", "server", "browser", "chosen"),
    [
        (None, "", "zh-CN", "zh"),
        (None, "", "fr-FR", "en"),
        (None, "zh", "en-GB", "zh"),
        ("en", "zh", "zh-CN", "en"),
    ],
)
def test_the_link_then_the_server_then_the_browser_choose_the_language(
    monkeypatch, link, server, browser, chosen
):
    monkeypatch.setenv(DEFAULT_LANGUAGE, server)
    assert choose_language(link, browser) == chosen
