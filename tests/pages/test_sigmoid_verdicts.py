"""Every sentence of the sigmoid page, swept over its controls and checked from outside."""

import math
import re
from fractions import Fraction

import numpy as np
import pytest
from scipy.special import expit
from sklearn.linear_model import LinearRegression

from board import render, translate
from pages.sigmoid import curve, outlier, threshold
from tests.pages.by_hand import figures, rounds_to, sums, value, works_out
from tests.pages.sweep import sweep
from tests.pages.test_sigmoid import BEST, HOME, LABELS, RADII, H, X, Y, logistic, said, theta_of

RADIUS = X[:, 0]
FIT = curve.SCENE.controls[-1].action({})


def cost_of(theta0, theta1):
    z = theta0 + theta1 * RADIUS
    return np.mean(np.logaddexp(0, np.where(Y, -z, z)))


LOWEST = cost_of(*theta_of(BEST))


def curve_states():
    yield from sweep(curve.SCENE, 300)
    yield from sweep(curve.SCENE, 20, **FIT)
    yield from sweep(
        curve.SCENE,
        80,
        theta0=lambda rng: round(rng.gauss(FIT["theta0"], 0.1), 2),
        theta1=lambda rng: round(rng.gauss(FIT["theta1"], 0.01), 3),
    )


def curve_kind(theta0, theta1):
    cost = cost_of(theta0, theta1)
    if theta1 <= 0:
        return "falling" if theta1 else "flat"
    if not theta0 + 5 * theta1 < 0 < theta0 + 30 * theta1:
        return "one call"
    if np.allclose([theta0, theta1], theta_of(BEST), rtol=0, atol=1e-5):
        return "best"
    return "near" if f"{cost:.3f}" == f"{LOWEST:.3f}" else "worse"


def test_every_verdict_on_the_curve():
    seen = set()
    for state in curve_states():
        frame, theta = render(curve.SCENE, state), (state["theta0"], state["theta1"])
        kind, words, h = curve_kind(*theta), said(frame), expit(theta[0] + theta[1] * RADIUS)
        assert frame.verdict.kind == kind, state
        assert (frame.verdict.tone == "good") == (cost_of(*theta) < LOWEST + 0.01)
        seen.add(kind)
        if kind == "flat":
            assert f"probability {h[0]:.3f}" in words
        if kind == "one call":
            assert set(h >= 0.5) == {"Malignant" in words}
        if kind == "worse":
            assert f"is {cost_of(*theta):.3f}; the best curve’s is {LOWEST:.3f}" in words
        if kind == "near":
            assert "within 0.001" in words and cost_of(*theta) - LOWEST < 0.001
            assert render(curve.SCENE, state | FIT)["cost"] < frame["cost"]
    assert seen == {"flat", "falling", "one call", "best", "near", "worse"}


def test_the_curve_s_sums_carry_from_line_to_line_and_into_the_verdict():
    for state in curve_states():
        frame = render(curve.SCENE, state)
        shown = figures(frame)
        theta0, theta1, x, z = (value(shown[key]) for key in ("theta0", "theta1", "x", "z"))
        assert rounds_to(theta0 + theta1 * x, shown["z"]), state
        assert rounds_to(expit(z), shown["h"]) and rounds_to(math.exp(z), shown["odds"]), state
        assert rounds_to(expit(state["theta0"] + state["theta1"] * state["x"]), shown["h"])
        if radius := re.search(r"radius ([\d.]*\d)", said(frame)):
            assert rounds_to(-theta0 / theta1, radius[1]), state
        if factor := re.search(r"odds by ([\d.]*\d)", said(frame)):
            assert rounds_to(math.exp(theta1), factor[1]), state


def test_the_score_after_fit_works_out_by_hand():
    assert [works_out(*sides) for sides in sums(render(curve.SCENE, FIT).formulas[0])] == [True]


def test_a_curve_that_is_only_near_the_best_is_not_called_the_best():
    assert cost_of(-14.7, 1) > LOWEST + 1e-4
    assert "lower cost" not in said(render(curve.SCENE, {"theta0": -14.7, "theta1": 1}))


def test_the_probe_stays_on_both_charts():
    for state in curve_states():
        main, score = render(curve.SCENE, state).panels.values()
        (x, h), z = main.handles[0].at, state["theta0"] + state["theta1"] * state["x"]
        (dot,) = (mark for mark in score.marks if mark["mode"] == "markers")
        assert main.x.low <= x <= main.x.high and 0 <= h <= 1
        assert dot["x"] == pytest.approx(np.clip(z, -8, 8)) and score.x.span[1] > 8
        assert (len(score.marks[-1]["x"]) == 1) == (abs(z) > 8)


def test_a_tumour_just_on_the_crossing_is_called_malignant():
    for radius in np.unique(RADIUS)[::8].tolist():
        theta0 = float(-Fraction(str(radius)) * Fraction("0.7"))
        frame = render(curve.SCENE, {"theta0": theta0, "theta1": 0.7})
        assert frame["accuracy"] == np.mean((radius <= RADIUS) == Y), radius


def test_the_challenge_is_met_only_where_the_readout_is_below_its_goal():
    frames = [render(curve.SCENE, {"theta0": t / 100, "theta1": 1}) for t in range(-1545, -1505)]
    shown = [value(frame.readouts[0].text) for frame in frames]
    assert [curve.SCENE.challenge.met({}, frame) for frame in frames] == [J < 0.3 for J in shown]
    assert min(shown) < 0.3 < max(shown)


def test_neither_parameter_alone_meets_the_challenge():
    assert min(cost_of(theta0, 0.5) for theta0 in np.linspace(-20, 2, 500)) > 0.3
    assert min(cost_of(-8, theta1) for theta1 in np.linspace(0, 2, 500)) > 0.3


def test_every_verdict_on_the_outlier():
    seen, home = set(), logistic(RADII[:, None], LABELS)
    near_home = sweep(outlier.SCENE, 30, x=lambda rng: round(rng.uniform(HOME + 0.1, 31), 1))
    for state in [*sweep(outlier.SCENE, 120), *near_home]:
        x, y = np.append(RADII[:-1], state["x"])[:, None], np.append(LABELS[:-1], 1 - state["flip"])
        by_line, curved = LinearRegression().fit(x, y).predict(x), logistic(x, y)
        line_misses, misses = np.sum(by_line[y == 1] < 0.5), np.sum(curved.predict(x[y == 1]) == 0)
        frame = render(outlier.SCENE, state)
        assert (frame["missed_by_line"], frame["missed_by_sigmoid"]) == (line_misses, misses)
        if state["flip"]:
            kind, words = "fooled" if curved.coef_ > 0 else "reversed", f"from 2 to {misses}."
            assert misses > 2 and abs(curved.coef_) < home.coef_ / 3
        elif line_misses > 2:
            kind, words = "tilted", f"misses {line_misses} cancers in place of 2"
            assert misses == 2 and curved.coef_ == pytest.approx(home.coef_, rel=1e-3)
        else:
            kind, words = "level", f"the largest tumour {by_line[-1]:.2f}"
            assert line_misses == misses == 2 and by_line[-1] > 1
            assert render(outlier.SCENE, {"x": state["x"] + 10}).verdict.kind == "tilted"
        assert frame.verdict.kind == kind and words in said(frame), state
        for formula in frame.formulas:
            assert rounds_to(value(formula.values["h"]) - y[-1], formula.values["error"])
        seen.add(kind)
    assert seen == {"level", "tilted", "fooled", "reversed"}


def test_the_wrong_label_question_quotes_the_error_on_screen():
    question = outlier.SCENE.questions[0]
    frame = render(outlier.SCENE, {**question.before, **question.after})
    why = translate(question.answers[1].why, "en")
    assert frame.formulas[1].values["error"] in why
    assert logistic(RADII[:, None], LABELS).predict_proba([[50]])[0, 1] > 0.999


def test_every_verdict_on_the_threshold():
    seen, scene = set(), threshold.SCENE
    near_half = sweep(scene, 40, threshold=lambda rng: round(rng.gauss(0.5, 0.005), 3))
    for state in [*sweep(scene, 300), *near_half]:
        frame, t = render(scene, state), state["threshold"]
        calls, usual = t <= H, H >= 0.5
        missed, alarms = np.sum(~calls[Y == 1]), np.sum(calls[Y == 0])
        cancers, benign = (np.sum((calls != usual)[k == Y]) for k in (1, 0))
        if calls.all():
            kind, words = "all", f"all {alarms} benign"
        elif not calls.any():
            kind, words = "none", f"all {missed} cancers are missed. The accuracy is still 62.7%"
        elif not cancers + benign:
            kind, words = "usual" if t == 0.5 else "same", f"{missed} cancers and raises {alarms} "
        elif t < 0.5:
            kind, words = "lower", f"cancers are down by {cancers} and false alarms up by {benign}."
        else:
            kind, words = "higher", f"down by {benign} and missed cancers up by {cancers}."
        assert frame.verdict.kind == kind and words in said(frame), state
        chart = frame.panels["main"]
        assert chart.x.low <= chart.handles[0].at[0] <= chart.x.high
        seen.add(kind)
    assert seen == {"all", "none", "usual", "same", "lower", "higher"}


def test_the_screening_challenge_agrees_with_its_readouts():
    for t in range(60, 130):
        frame = render(threshold.SCENE, {"threshold": t / 1000})
        recall, precision = (value(readout.text) for readout in frame.readouts[:2])
        assert threshold.SCENE.challenge.met({}, frame) == (recall >= 0.95 and precision >= 0.55)
