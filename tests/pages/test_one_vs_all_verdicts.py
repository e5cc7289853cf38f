"""The one-vs-all page's sentences, over the whole range of its controls."""

import itertools
from functools import cache

import numpy as np
import pytest
from scipy.special import expit

from board import render, translate
from pages.common.classes import classes_of
from pages.one_vs_all import classifiers, thresholds
from pages.one_vs_all.claims import weather
from pages.softmax import regions
from tests.pages.many_classes import (
    best_logistic,
    design,
    expanded,
    holds,
    read,
    readout_text,
    rounds_to,
    said,
    separable,
    written_on,
)
from tests.pages.sweep import sweep


def probed(scene, count, **given):
    """Swept states. One range serves the probe on every set, so most are put on their chart."""
    rng = np.random.default_rng(0)
    for state in sweep(scene, count, **given):
        plane = (weather().classes if state["data"] == "weather" else classes_of(state)).plane
        on_chart = {"x1": rng.uniform(*plane.x.span), "x2": rng.uniform(*plane.y.span)}
        yield state | on_chart if rng.random() < 0.8 else state


def places(chart):
    return list(itertools.product(np.linspace(*chart.x.span, 13), np.linspace(*chart.y.span, 13)))


@cache
def classifier_frames():
    strong = {"lambda": lambda rng: rng.uniform(200, 1000)}
    states = [*probed(classifiers.SCENE, 160), *probed(classifiers.SCENE, 40, **strong)]
    return [(state, render(classifiers.SCENE, state)) for state in states]


def expected_of_classifiers(state, chart):
    """The kind of verdict, and the classes that it names."""
    (X1, y), rows, lam = design(state), classes_of(state).rows, state["lambda"]
    every = range(len(rows.classes))
    if not lam and (split := [k for k in every if separable(X1, y == k)]):
        return "unbounded", split
    theta = np.array([best_logistic(X1, y == k, lam) for k in every])
    predicted = (X1 @ theta.T).argmax(axis=1)
    if lost := [k for k in every if k not in predicted[y == k]]:
        return "lost", lost
    if len(every) == 2:
        return "mirrored", []
    Z = expanded(rows, [chart.handles[0].at, *places(chart)], state["degree"]) @ theta.T
    is_one = expit(Z).sum(axis=1).round(2) == 1
    if is_one.all():
        return "one everywhere", []
    return "one" if is_one[0] else "other", [Z[0].argmax()]


def test_classifiers_verdicts_agree_with_plain_fits():
    kinds = set()
    for state, frame in classifier_frames():
        kind, named = expected_of_classifiers(state, frame.panels["main"])
        names = [translate(name, "en") for name in classes_of(state).rows.classes]
        assert frame.verdict.kind == kind, state
        assert [k for k, name in enumerate(names) if name in said(frame)] == named, state
        kinds.add(kind)
    assert kinds == {"unbounded", "lost", "mirrored", "one everywhere", "one", "other"}


def test_following_the_advice_takes_the_sum_away_from_1():
    for state, frame in classifier_frames():
        if "move the probe" not in said(frame):
            continue
        if "Lower λ" in said(frame):
            state = state | {"lambda": max(0.01, state["lambda"] / 100)}
        moved = (state | {"x1": x1, "x2": x2} for x1, x2 in places(frame.panels["main"]))
        assert any(abs(render(classifiers.SCENE, s)["h"].sum() - 1) > 0.005 for s in moved), state


def test_moving_the_probe_is_not_enough_where_the_sum_is_1_everywhere():
    assert "Lower λ" in said(render(classifiers.SCENE, {"data": "blobs", "lambda": 1000}))


def test_the_bars_add_up_to_the_sum_in_the_readouts_and_the_verdict():
    for state, frame in classifier_frames():
        terms, (total,) = written_on(frame.panels["bars"])
        assert rounds_to(sum(map(read, terms)), total), state
        assert all(map(rounds_to, frame["h"], terms)), state
        assert [readout_text(frame, f"h{k}") for k in range(len(terms))] == terms
        assert readout_text(frame, "total") == total
        assert frame.verdict.kind != "other" or f"add up to {total}," in said(frame)


def test_a_sum_of_more_than_two_stays_on_its_chart():
    far_out = {"data": "blobs", "classes": 6, "degree": 4, "lambda": 0.01, "x1": -1.1, "x2": 0.43}
    frames = [render(classifiers.SCENE, far_out), *(frame for _s, frame in classifier_frames())]
    assert frames[0]["h"].sum() > 3
    assert all(holds(f.panels["bars"], mark) for f in frames for mark in f.panels["bars"].marks)


def test_whoever_meets_the_challenge_has_lost_just_the_chinstraps():
    frames = [render(classifiers.SCENE, {"lambda": lam}) for lam in range(100, 1001, 15)]
    winning = [frame for frame in frames if classifiers.SCENE.challenge.met({}, frame)]
    assert winning
    assert all("has lost Chinstrap:" in said(frame) for frame in winning)


@cache
def labelled(name, K):
    """The true labels, and their probabilities at λ = 1."""
    rows = (
        weather().classes if name == "weather" else classes_of({"data": name, "classes": K})
    ).rows
    Y = rows.y == 1 if name == "weather" else np.eye(len(rows.classes), dtype=bool)[rows.y]
    X1 = expanded(rows, rows.X)
    return Y, np.column_stack([expit(X1 @ best_logistic(X1, y, 1)) for y in Y.T])


def test_thresholds_verdicts_agree_with_plain_fits_and_their_advice_helps():
    kinds = set()
    two_blobs = probed(thresholds.SCENE, 20, data="blobs", classes=2)
    for state in [*probed(thresholds.SCENE, 300), *two_blobs]:
        frame, (Y, H) = render(thresholds.SCENE, state), labelled(state["data"], state["classes"])
        exclusive, given = all(Y.sum(axis=1) == 1), np.sum(state["threshold"] <= H, axis=1)
        if state["largest"]:
            kind, counted = "largest suits" if exclusive else "largest fails", Y.sum(axis=1)
        elif exclusive:
            kind, counted = "one each" if all(given == 1) else "gaps or overlaps", given
        else:
            kind, counted = "threshold suits", given
        assert frame.verdict.kind == kind, state
        if kind not in ("largest suits", "one each"):
            counts = {"none": np.sum(counted == 0), "several": np.sum(counted > 1)}
            assert dict(frame.verdict.text.values) == counts, state
        if kind == "gaps or overlaps":
            advised = render(thresholds.SCENE, state | {"largest": True})
            assert advised["given"].tolist() == [0, len(Y), 0]
            assert advised["accuracy"] >= frame["accuracy"]
        kinds.add(kind)
    assert len(kinds) == 5


@pytest.mark.parametrize("nudge", [None, -1e-4, 1e-4])
def test_the_labels_follow_from_the_bars_and_the_threshold_as_written(nudge):
    for state in probed(thresholds.SCENE, 60, largest=False):
        if nudge:
            near = float(render(thresholds.SCENE, state)["h"].max() + nudge)
            state["threshold"] = min(max(near, 0), 1)
        frame = render(thresholds.SCENE, state)
        (bars,), level = written_on(frame.panels["bars"]), frame.formulas[0].values["threshold"]
        reached = [read(bar) >= read(level) for bar in bars]
        assert reached == list(frame["h"] >= state["threshold"]), state
        assert all(map(rounds_to, [*frame["h"], state["threshold"]], [*bars, level])), state


@pytest.mark.parametrize("scene", [classifiers.SCENE, thresholds.SCENE, regions.SCENE])
def test_each_task_for_the_probe_has_room_for_a_thumb_and_its_words_hold_all_over_it(scene):
    for step, start in zip(scene.tour, scene.starts[1:], strict=False):
        if "x1" not in step.solution:
            continue
        before = render(scene, start)
        moved = [start | {"x1": x1, "x2": x2} for x1, x2 in places(before.panels["main"])]
        done = [frame for s in moved if step.done(s, frame := render(scene, s))]
        assert len(done) > 0.05 * len(moved), step.do
        assert [frame["at"] for frame in done if not step.claim(before, frame)] == [], step.do


def test_some_days_need_both_a_coat_and_an_umbrella():
    coat, _sunglasses, umbrella = weather().classes.rows.y.T
    assert np.any(coat & umbrella)
