import json
from pathlib import Path

import pytest

# Files like this are in teachers' hands: it must go on opening, unchanged, in every later version.
SAVED = (Path(__file__).parent / "lectures" / "format-1.en.json").read_text(encoding="utf-8")
LECTURE = {
    "format": 1,
    "title": "Lines, and what bends them",
    "views": [
        {"link": "lines?scene=line&slope=-2.5&lock=slope", "caption": "Which way will it tilt?"},
        {"link": "files?scene=file", "caption": "λ 变大，会怎样？"},
    ],
}


def with_view(view):
    return json.dumps(LECTURE | {"views": [LECTURE["views"][0], view]})


def test_a_lecture_is_saved_as_readable_text(post):
    assert post("write-lecture", json=LECTURE).text == SAVED


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "gbk"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_format_1_file_opens_however_an_editor_saved_it(post, encoding, line_end):
    content = SAVED.replace("\n", line_end).encode(encoding)
    assert post("read-lecture", content=content).json() == LECTURE


@pytest.mark.parametrize(
    ("locale", "encoding", "title"),
    [
        ("fr-FR", "cp1252", "Régression logistique : première séance"),
        ("pl", "cp1250", "Regresja logistyczna: część pierwsza"),
        ("ru-RU", "cp1251", "Логистическая регрессия"),
        ("zh-TW", "big5", "邏輯迴歸：第一課"),
        ("zh-CN", "gbk", "逻辑回归：第一课"),
    ],
)
def test_the_code_page_of_the_teachers_country_is_read(post, locale, encoding, title):
    lecture = LECTURE | {"title": title, "views": []}
    content = json.dumps(lecture, ensure_ascii=False).encode(encoding)
    assert post("read-lecture", params={"locale": locale}, content=content).json() == lecture


def test_half_a_character_does_not_stop_a_save(post):
    assert post("write-lecture", content=json.dumps(LECTURE | {"title": "a\ud83d"})).is_success


@pytest.mark.parametrize(
    "link",
    [
        "/lines?slope=2",
        " http://localhost:8501/lines?slope=2\n",
        "localhost:8501/lines?slope=2",
        "https://school.example/maths/lab/lines/?slope=2#top",
    ],
)
def test_a_pasted_address_becomes_a_link_on_this_server(post, link):
    views = post("read-lecture", content=with_view({"link": link})).json()["views"]
    assert views[1] == {"link": "lines?slope=2", "caption": ""}


def test_a_stale_view_costs_the_teacher_nothing(post):
    assert post("read-lecture", content=with_view({"link": "lines?slope=99&old=1"})).is_success
    assert "gone?scene=a" in post("write-lecture", content=with_view({"link": "gone?scene=a"})).text


DAMAGED = {
    "empty": (" \n", "is empty"),
    "cut short": (SAVED[: SAVED.index("Which")], "damaged at line 7"),
    "a comma missing": (SAVED.replace('them",', 'them"'), "damaged at line 4"),
    "a picture": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a lecture"),
    "a table": ("a,b\n1,2\n", "not a lecture"),
    "a notebook": ('{"cells": [], "nbformat": 4}', "not a lecture"),
    "nested without end": ('{"views":' + "[" * 100_000, "damaged at line 1"),
    "newer": ('{"format": 2, "slides": {}}', "format 2, from a newer Logit Lab"),
    "no format": ('{"views": []}', "needs “format” set to 1"),
    "views are no list": ('{"format": 1, "views": "lines"}', "list of “views”"),
    "a view is no object": (with_view("lines"), "View 2 of this lecture needs"),
    "a caption is no text": (with_view({"link": "lines", "caption": 3}), "View 2"),
    "an unknown page": (with_view({"link": "https://other.example/news"}), "View 2"),
    "an unknown scene": (with_view({"link": "lines?scene=gone"}), "“lines?scene=gone”"),
    "a page without scenes": (with_view({"link": "glossary"}), "no scene"),
    "too many views": (json.dumps(LECTURE | {"views": [{"link": "lines"}] * 1001}), "1000 views"),
    "too large": (SAVED + " " * 10**6, "1 MB"),
}


@pytest.mark.parametrize("name", DAMAGED)
def test_a_damaged_file_gets_a_message_naming_the_cause(post, name):
    content, cause = DAMAGED[name]
    reply = post("read-lecture", content=content)
    assert reply.status_code == 400
    assert cause in reply.json()["error"]


def test_a_shipped_lecture_comes_in_the_learners_language(post):
    assert post("read-lecture?shipped=format-1&lang=en").json() == LECTURE
    assert post("read-lecture?shipped=format-1&lang=zh").json()["title"] == "直线"


@pytest.mark.parametrize("name", ["missing", "../lectures/format-1", "*"])
def test_only_the_folders_own_lectures_are_shipped(post, name):
    assert "no ready-made lecture" in post("read-lecture", params={"shipped": name}).json()["error"]
