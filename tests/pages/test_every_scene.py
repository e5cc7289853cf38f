"""What holds for every scene. A new one is covered without being listed."""

import re

import msgspec
import numpy as np
import plotly.graph_objects as go
import pytest

from board import Button, Chart, render
from board.scene.course import checked
from board.scene.theme import COLORS
from board.session.links import SETTINGS, View, read_link
from board.session.wire import frame_parts
from core import InputError
from pages.course import COURSE, LESSONS
from tests.pages.corners import corners

every_scene = pytest.mark.parametrize("key", COURSE.scenes)
every_lesson_scene = pytest.mark.parametrize(
    "key", [key for key, (page, _scene) in COURSE.scenes.items() if page in LESSONS]
)
NOT_A_NUMBER = re.compile(r"\b(nan|inf|None)\b")


def scene_of(key):
    return COURSE.scenes[key][1]


def parts_of(scene, changes, frame, lang="en"):
    state = scene.state(changes) | {"upload": None}
    return {k: msgspec.json.decode(v) for k, v in frame_parts(scene, state, frame, lang).items()}


def with_real_colours(value, key=""):
    if key == "colorscale":
        return [[at, with_real_colours(name, "color")] for at, name in value]
    if isinstance(value, dict):
        return {k: with_real_colours(v, k) for k, v in value.items()}
    return COLORS[value.partition("/")[0]][0] if key.endswith("color") else value


@every_lesson_scene
def test_every_corner_gives_a_finite_picture_and_a_verdict(key):
    scene = scene_of(key)
    for changes in corners(scene):
        frame = render(scene, changes)
        for lang in ("en", "zh"):
            parts = parts_of(scene, changes, frame, lang)
            assert parts["verdict"]["text"], changes
            words = [v for k, v in parts.items() if k in ("verdict", "numbers")]
            words += [readout["text"] for readout in parts["readouts"]]
            words += [v["rows"] for k, v in parts.items() if k.endswith(":table")]
            assert not NOT_A_NUMBER.search(msgspec.json.encode(words).decode()), changes
        for readout in frame.readouts:
            value = np.asarray(readout.value)
            assert value.dtype.kind != "f" or np.isfinite(value).all(), (readout.key, changes)
        for name, panel in frame.panels.items():
            if isinstance(panel, Chart):
                assert np.isfinite([panel.x.span, panel.y.span]).all(), (name, changes)
                assert not panel.pending, (name, changes)
                assert np.isfinite([h.at for h in panel.handles]).all(), (name, changes)


@every_scene
def test_plotly_accepts_every_chart(key):
    scene = scene_of(key)
    for changes in [{}, *(attempt.changes for attempt in scene.tries)]:
        frame = render(scene, changes)
        parts = parts_of(scene, changes, frame)
        kinds = parts["grid"]["kinds"]
        assert "main" in kinds
        assert set((frame.layout or scene.layout).rows.replace("/", " ").split()) == {*kinds}
        for name, kind in kinds.items():
            if kind != "Table":
                traces = [parts[f"{name}:{i}"] for i in range(parts[f"{name}:plot"]["marks"])]
                layout = with_real_colours(parts[f"{name}:plot"]["layout"])
                figure = go.Figure([with_real_colours(trace) for trace in traces], layout)
                assert len(figure.data) == len(traces)


@every_scene
def test_each_slot_of_a_formula_has_its_number(key):
    for formula in render(scene_of(key)).formulas:
        assert set(re.findall(r"(?<!\\)#(\w+)", formula.latex)) == set(formula.values)


@every_scene
def test_a_button_sets_only_the_controls_that_it_names(key):
    scene = scene_of(key)
    for button in [widget for widget in scene.controls if isinstance(widget, Button)]:
        assert set(button.action(scene.state() | {"upload": None})) == set(button.sets)


@every_scene
def test_every_corner_survives_its_link(key):
    page, scene = COURSE.scenes[key]
    for changes in corners(scene):
        view = View(page, scene, scene.state(changes), checked(SETTINGS, {}))
        assert read_link(COURSE, view.link) == (view, [])


@every_lesson_scene
def test_a_lesson_scene_is_complete(key):
    scene = scene_of(key)
    assert 2 <= len(scene.tries) <= 3
    assert scene.derivation and scene.questions
    assert render(scene).formulas
    assert not scene.inputs.keys() & {*SETTINGS, "scene", "upload"}


@every_lesson_scene
def test_each_right_answer_is_confirmed_by_its_experiment(key):
    scene = scene_of(key)
    assert len({question.id for question in scene.questions}) == len(scene.questions)
    for question in scene.questions:
        assert sum(answer.right for answer in question.answers) == 1, question.id
        after = {**question.before, **question.after}
        assert scene.state(after) != scene.state(question.before), question.id
        assert question.confirm(render(scene, question.before), render(scene, after)), question.id


@pytest.mark.parametrize("page", LESSONS, ids=lambda page: page.path)
def test_each_page_has_a_thread_and_a_challenge_that_can_be_met(page):
    assert page.question and page.remember
    challenged = [scene for scene in page.scenes if scene.challenge]
    assert challenged
    for scene in challenged:
        challenge = scene.challenge
        solved = {**challenge.start, **challenge.solution}
        assert set(challenge.solution) <= set(challenge.free)
        for key, value in challenge.solution.items():
            low, high = getattr(scene.inputs[key], "track", None) or (value, value)
            assert low == value or low < value <= high
        assert not challenge.met(scene.state(challenge.start), render(scene, challenge.start))
        assert challenge.met(scene.state(solved), render(scene, solved))


@every_scene
def test_a_control_that_a_scene_lacks_is_refused(key):
    with pytest.raises(InputError, match="no control called “gamma”"):
        render(scene_of(key), {"gamma": 1})
