"""The ready-made lectures open, and the teacher's guide says what they really show."""

import json
import re
from collections import namedtuple
from pathlib import Path

import msgspec
import pytest

from board import render
from board.scene.language import LANGUAGES
from board.session.lectures import read_lecture
from board.session.links import read_link
from board.session.wire import frame_parts
from pages.course import COURSE, LESSONS

GUIDE = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text(encoding="utf-8")
# What a projector shows on one line; a Chinese character is as wide as two letters.
LONGEST_CAPTION = {"en": 90, "zh": 45}
NUMBER = re.compile(r"(?<![\dL.])\d+(?:\.\d+)?")
Row = namedtuple("Row", "number minutes link ask see")
every_lesson = pytest.mark.parametrize("minutes", [50, 90])

# For each view: what the teacher changes, then what the screen must say. `key=text` is a readout
# or a number in a formula, and anything else is part of the verdict.
SHOWS = {
    "sigmoid?scene=curve": [
        ({}, "cost=0.346", "h=0.818", "x=19.0"),
        ({"theta0": -15.245871, "theta1": 1.033589}, "No θ has", "cost=0.290", "h=0.988"),
    ],
    "sigmoid?scene=outlier&x=23.09": [
        ({}, "h=1.36", "missed_by_line=2", "missed_by_sigmoid=2"),
        ({"x": 100}, "missed_by_line=6", "missed_by_sigmoid=2"),
    ],
    "sigmoid?scene=threshold&threshold=0.5": [
        ({}, "missed=45", "alarms=24"),
        ({"threshold": 0.1}, "missed=9", "alarms=145"),
    ],
    "boundary?scene=line": [
        ({}, "x₁ + x₂ = 3", "gets 6", "cost=0.382"),
        ({"scale": 10}, "x₁ + x₂ = 3", "gets 6", "cost=0.712"),
    ],
    "boundary?scene=surface": [({}, "x₁ + x₂ = 3"), ({"threshold": 0.9}, "x₁ + x₂ = 4.10")],
    "boundary?scene=curved&theta0=-2&theta1=2&theta3=0&theta5=0": [
        ({}, "straight line", "gets 22"),
        ({"theta1": 0, "theta3": 2, "theta5": 2}, "circle", "gets 5"),
    ],
    "cost?scene=likelihood&theta1=0&curves=0": [
        ({}, "likelihood=0.00391"),
        ({"theta1": 1.2}, "likelihood=0.0816", "lowest cost"),
        ({"theta1": 4}, "likelihood=0.0132"),
    ],
    "cost?scene=example&h=0.5": [
        ({}, "y=1", "loss=0.693"),
        ({"h": 0.01}, "Log loss charges 4.61", "charges 0.49 and can never pass 0.5"),
    ],
    "cost?scene=convexity": [
        ({}, "stuck", "cost=0.124", "its only minimum"),
        ({"theta1": 0.7, "alpha": 1.8}, "the lower", "cost=0.110", "its only minimum"),
    ],
    "descent?scene=steps&step=0": [
        ({}, "cost=1.067", "alpha=5"),
        ({"step": 1}, "cost=0.546"),
        ({"step": 60}, "cost=0.290", "stop=converged"),
    ],
    "descent?scene=steps&step=60": [
        ({}, "alpha=5", "converges at step 54"),
        ({"alpha": 21}, "stop=bouncing"),
        ({"alpha": 0.1}, "cost=0.562", "stop=out of steps"),
    ],
    "descent?scene=scaling&step=0": [
        ({"step": 40}, "0.094 above its lowest on the raw hours, and 0.010"),
        ({}, "below about 0.382 on the first, and 12.4 on the second"),
    ],
    "descent?scene=separable&step=5": [
        ({}, "accuracy=100%", "length=2.11"),
        ({"step": 200}, "length=7.33", "stop=no minimum"),
        ({"step": 200, "lambda": 1}, "length=1.76", "stop=converged"),
    ],
    "overfitting?scene=classification&degree=1": [
        ({}, "loss=0.681", "held_out=0.71"),
        ({"degree": 2}, "loss=0.282", "held_out=0.52"),
        ({"degree": 12}, "loss=0.098", "held_out=1.7"),
    ],
    "overfitting?scene=classification&degree=12": [
        ({}, "loss=0.098", "held_out=1.7"),
        ({"lambda": 0.3}, "loss=0.326", "held_out=0.489"),
        ({"lambda": 100}, "Underfitting"),
    ],
    "overfitting?scene=regression&lambda=0.3": [
        ({}, "About the best λ"),
        ({"test": True}, "held_out=0.0325", "test=0.0358"),
    ],
    "regularization?scene=penalty&lambda=0&penalised=weights": [
        ({"lambda": 1e7}, "θ₀ = 3.33", "the mean price"),
        ({"lambda": 1e7, "penalised": "all"}, "towards a price of 0"),
    ],
    "regularization?scene=shrink": [({}, "theta=3.00", "factor=0.70", "plain=− 0.65", "next=1.45")],
    "regularization?scene=lasso&penalty=l2": [
        ({}, "kept=6", "held_out=0.22"),
        ({"penalty": "l1"}, "kept=3", "held_out=0.231"),
    ],
    "one-vs-all?scene=classifiers": [
        ({}, "total=1.41", "not 1"),
        ({"x1": 45, "x2": 17.3}, "total=0.40"),
    ],
    "softmax?scene=scores": [({}, "h=0.705"), ({"shift": 1000}, "h=0.705", "sum=1.00")],
    "softmax?scene=regions&step=0&data=penguins": [
        ({}, "cost=1.099"),
        ({"step": 50}, "cost=0.183", "add up to 1"),
    ],
    "softmax?scene=versus": [
        ({}, "one_vs_all=0 / 15", "softmax=15 / 15"),
        ({"lambda": 10}, "one_vs_all=0 / 15", "softmax=0 / 15"),
    ],
    "softmax?scene=digits": [
        ({}, "held_out=95.1%"),
        ({"each": 1, "lambda": 0.1}, "accuracy=100%", "held_out=62.6%"),
    ],
}


def file_of(minutes, lang):
    return (COURSE.lectures / f"{minutes}-minutes.{lang}.json").read_bytes()


def views_of(minutes, lang="en"):
    return json.loads(file_of(minutes, lang))["views"]


def rows_of(minutes):
    section = GUIDE.split(f"## The {minutes}-minute lesson")[1].split("\n## ")[0]
    lines = re.findall(r"^\| (\d.*) \|$", section, re.MULTILINE)
    return [Row(*(cell.strip("`") for cell in line.split(" | "))) for line in lines]


def numbers_in(text):
    return {float(number) for number in NUMBER.findall(text)}


def on_screen(view, changes):
    """The verdict, and each readout and number of a formula as `key=text`."""
    state = view.scene.state(view.state | changes) | {"upload": None}
    frame = render(view.scene, state)
    parts = {
        k: msgspec.json.decode(v) for k, v in frame_parts(view.scene, state, frame, "en").items()
    }
    values = {f"{readout['key']}={readout['text']}" for readout in parts["readouts"]}
    values |= {f"{key}={text}" for formula in parts["numbers"] for key, text in formula.items()}
    return parts["verdict"]["text"], values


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
def test_both_languages_have_the_same_links_and_figures(minutes):
    for english, chinese in zip(views_of(minutes), views_of(minutes, "zh"), strict=True):
        assert chinese["link"] == english["link"]
        assert numbers_in(chinese["caption"]) == numbers_in(english["caption"]), english


@every_lesson
def test_the_guide_lists_the_same_views_and_its_minutes_add_up(minutes):
    rows = rows_of(minutes)
    listed = [(int(row.number), row.link) for row in rows]
    assert listed == list(enumerate((view["link"] for view in views_of(minutes)), 1))
    assert sum(int(row.minutes) for row in rows) == minutes


def test_the_long_lesson_visits_every_page():
    visited = {read_link(COURSE, view["link"])[0].page for view in views_of(90)}
    assert visited == set(LESSONS)


@pytest.mark.parametrize("link", SHOWS)
def test_the_class_sees_what_is_promised(link):
    view, _notices = read_link(COURSE, link)
    for changes, *claims in SHOWS[link]:
        verdict, values = on_screen(view, changes)
        for claim in claims:
            assert claim in values or re.search(rf"{re.escape(claim)}(?!\.?\d)", verdict), changes


@every_lesson
def test_every_figure_quoted_is_one_that_is_checked(minutes):
    for row, view in zip(rows_of(minutes), views_of(minutes), strict=True):
        checked = row.link
        for changes, *claims in SHOWS[row.link]:
            checked = " ".join([checked, *map(str, changes.values()), *claims])
        assert numbers_in(f"{row.ask} {row.see} {view['caption']}") <= numbers_in(checked), row


@every_lesson
def test_the_guide_names_buttons_that_the_scene_has(minutes):
    for row in rows_of(minutes):
        scene = read_link(COURSE, row.link)[0].scene
        labels = {str(item.label) for item in (*scene.tries, *scene.controls)}
        assert set(re.findall(r"\*\*(.+?)\*\*", row.ask)) <= labels, row
