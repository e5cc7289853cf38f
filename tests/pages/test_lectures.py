"""The ready-made lectures open, and the teacher's guide lists them."""

import json
import re
from collections import namedtuple
from pathlib import Path

import pytest

from board import render
from board.scene.language import LANGUAGES
from board.session.lectures import read_lecture
from board.session.links import read_link
from pages.course import COURSE, LESSONS

GUIDE = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text(encoding="utf-8")
# What a projector shows on one line; a Chinese character is as wide as two letters.
LONGEST_CAPTION = {"en": 90, "zh": 45}
Row = namedtuple("Row", "number minutes link lesson")
every_lesson = pytest.mark.parametrize("minutes", [50, 90])


def file_of(minutes, lang):
    return (COURSE.lectures / f"{minutes}-minutes.{lang}.json").read_bytes()


def views_of(minutes, lang="en"):
    return json.loads(file_of(minutes, lang))["views"]


def rows_of(minutes):
    section = GUIDE.split(f"## The {minutes}-minute lesson")[1].split("\n## ")[0]
    lines = re.findall(r"^\| (\d.*) \|$", section, re.MULTILINE)
    return [Row(*(cell.strip("`") for cell in line.split(" | "))) for line in lines]


@every_lesson
@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_view_opens_with_no_notice_under_a_short_caption(minutes, lang):
    content = file_of(minutes, lang)
    lecture = read_lecture(COURSE, content)
    assert lecture == json.loads(content)
    assert str(minutes) in lecture["title"]
    for view in lecture["views"]:
        assert read_link(COURSE, view["link"])[1] == [], view
        assert 0 < len(view["caption"]) <= LONGEST_CAPTION[lang], view
        assert bool(re.search("[\u4e00-\u9fff]", view["caption"])) == (lang == "zh"), view


@every_lesson
def test_both_languages_have_the_same_links(minutes):
    for english, chinese in zip(views_of(minutes), views_of(minutes, "zh"), strict=True):
        assert chinese["link"] == english["link"]


@every_lesson
def test_the_guide_lists_the_same_views_and_its_minutes_add_up(minutes):
    rows = rows_of(minutes)
    listed = [(int(row.number), row.link) for row in rows]
    assert listed == list(enumerate((view["link"] for view in views_of(minutes)), 1))
    assert sum(int(row.minutes) for row in rows) == minutes


def test_the_long_lesson_visits_every_page():
    visited = {read_link(COURSE, view["link"])[0].page for view in views_of(90)}
    assert visited == set(LESSONS)


def test_the_long_lesson_covers_the_race_the_normal_equation_several_labels_and_two_classes():
    scenes = {read_link(COURSE, view["link"])[0].scene.id for view in views_of(90)}
    assert scenes >= {"race", "normal-equation", "thresholds", "two-classes"}


@every_lesson
def test_each_view_is_a_tour_in_the_order_of_the_course(minutes):
    views = [read_link(COURSE, view["link"])[0] for view in views_of(minutes)]
    assert all(view.settings["tour"] == 1 for view in views)
    scenes = [view.scene for view in views]
    assert scenes == [scene for _page, scene in COURSE.scenes.values() if scene in scenes]


def test_a_lecture_saved_from_the_first_release_opens_whole():
    content = (Path(__file__).parent / "format-1-lecture.json").read_bytes()
    lecture = read_lecture(COURSE, content)
    assert lecture == json.loads(content)
    for view in lecture["views"]:
        opened, notices = read_link(COURSE, view["link"])
        assert notices == [] and render(opened.scene, opened.state).verdict.text
