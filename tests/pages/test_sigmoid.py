"""The claims of the sigmoid page, against scikit-learn's own copy of the tumours."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit
from sklearn import metrics
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LinearRegression

from board import render, translate
from board.session.links import read_link
from pages.course import COURSE
from pages.sigmoid import curve, outlier, threshold
from pages.sigmoid.tumours import HOME, LABELS, RADII
from tests.oracles import logistic_regression

_tumours = load_breast_cancer()
X, Y = _tumours.data[:, :1], 1 - _tumours.target


def logistic(X, y):
    return logistic_regression(0, solver="newton-cg", tol=1e-10, max_iter=500).fit(X, y)


def theta_of(model):
    return np.append(model.intercept_, model.coef_)


def said(frame):
    return translate(frame.verdict.text, "en")


BEST = logistic(X, Y)
H = BEST.predict_proba(X)[:, 1]


def test_a_link_to_the_best_curve_shows_its_cost_and_accuracy():
    view, problems = read_link(COURSE, "sigmoid?theta0=-15.245871&theta1=1.033589")
    frame = render(view.scene, view.state)
    assert view.scene is curve.SCENE and not problems
    assert frame["cost"] == pytest.approx(0.289992, abs=5e-7)
    assert frame["accuracy"] == 500 / 569


def test_fit_finds_the_curve_that_scikit_learn_does():
    fitted = curve.SCENE.controls[-1].action(curve.SCENE.state())
    assert_allclose([fitted["theta0"], fitted["theta1"]], theta_of(BEST), atol=1e-5)
    verdict = said(render(curve.SCENE, fitted))
    assert "No θ has a lower cost" in verdict
    assert f"odds by {np.exp(BEST.coef_[0, 0]):.2f}" in verdict


@pytest.mark.parametrize(("theta0", "theta1", "x"), [(-8, 0.5, 19), (3, -0.3, 5), (0, 0, 30)])
def test_the_numbers_of_any_curve(theta0, theta1, x):
    frame = render(curve.SCENE, {"theta0": theta0, "theta1": theta1, "x": x})
    h, probe = expit(theta0 + theta1 * X[:, 0]), expit(theta0 + theta1 * x)
    assert frame["cost"] == pytest.approx(metrics.log_loss(Y, h))
    assert frame["accuracy"] == pytest.approx(metrics.accuracy_score(Y, h >= 0.5))
    assert_allclose([frame["h"], frame["odds"]], [probe, probe / (1 - probe)])


@pytest.mark.parametrize(
    ("theta0", "theta1", "words"),
    [
        (0, 0, "probability 0.5"),
        (10, -1, "the curve falls"),
        (10, 3, "every tumour Malignant"),
        (-5, 1, "every tumour Malignant"),
        (-30, 1, "every tumour Benign"),
        (-8, 0.5, "from radius 16.0 up"),
    ],
)
def test_the_verdict_describes_the_curve(theta0, theta1, words):
    assert words.lower() in said(render(curve.SCENE, {"theta0": theta0, "theta1": theta1})).lower()


def test_the_twenty_tumours_are_real_and_the_last_is_the_largest():
    assert np.bincount(LABELS).tolist() == [10, 10]
    assert all(radius in X[k == Y] for radius, k in zip(RADII, LABELS, strict=True))
    assert RADII.max() == HOME


@pytest.mark.parametrize("flip", [False, True])
@pytest.mark.parametrize("far", [HOME, 30, 62, 100])
def test_both_fits_agree_with_scikit_learn(far, flip):
    x, y = np.append(RADII[:-1], far)[:, None], np.append(LABELS[:-1], int(not flip))
    frame = render(outlier.SCENE, {"x": far, "flip": flip})
    assert_allclose(frame["line"], theta_of(LinearRegression().fit(x, y)), atol=1e-9)
    assert_allclose(frame["sigmoid"], theta_of(logistic(x, y)), atol=1e-4)


def test_the_outlier_scene_opens_with_the_line_missing_twice_as_many():
    frame = render(outlier.SCENE)
    assert frame["missed_by_line"] >= 2 * frame["missed_by_sigmoid"]


@pytest.mark.parametrize("t", [0, 0.001, 0.1, 0.3, 0.49, 0.5, 0.51, 0.9, 0.9999, 1])
def test_each_threshold_is_counted_and_judged_as_scikit_learn_would(t):
    frame, calls = render(threshold.SCENE, {"threshold": t}), t <= H
    (cleared, alarms), (missed, caught) = metrics.confusion_matrix(Y, calls)
    (_, usual_alarms), (usual_missed, _) = metrics.confusion_matrix(Y, H >= 0.5)
    cells = [[int(cell.text) for cell in row[1:]] for row in frame.panels["counts"].rows]
    dot = frame.panels["roc"].marks[-1]

    assert cells == [[cleared, alarms], [missed, caught]]
    assert_allclose([dot["x"], dot["y"]], [alarms / 357, caught / 212])
    assert frame["recall"] == pytest.approx(metrics.recall_score(Y, calls))
    if not calls.any():
        assert frame["precision"] is None and "all 212 cancers are missed" in said(frame)
        return
    assert frame["precision"] == pytest.approx(metrics.precision_score(Y, calls))
    more_missed, more_alarms = missed - usual_missed, alarms - usual_alarms
    if calls.all():
        words = "all 357 benign"
    elif t < 0.5:
        words = f"cancers are down by {-more_missed} and false alarms up by {more_alarms}."
    elif t > 0.5:
        words = f"alarms are down by {-more_alarms} and missed cancers up by {more_missed}."
    else:
        words = f"misses {missed} cancers and raises {alarms} false"
    assert words in said(frame)


def test_the_cut_is_drawn_where_the_curve_meets_the_threshold():
    cut, height = render(threshold.SCENE, {"threshold": 0.2}).panels["main"].handles[0].at
    assert BEST.predict_proba([[cut]])[0, 1] == pytest.approx(height) == 0.2


def test_the_threshold_tries_do_what_they_say():
    _usual, wary, strict = (render(threshold.SCENE, t.changes) for t in threshold.SCENE.tries)
    assert wary["missed"] == strict["alarms"] == 0
    assert wary["alarms"] < 357 and strict["missed"] < 212


def test_the_screening_challenge_costs_accuracy_wherever_it_is_met():
    frames = [render(threshold.SCENE, {"threshold": t / 100}) for t in range(1, 100)]
    met = [frame for frame in frames if threshold.SCENE.challenge.met({}, frame)]
    assert len(met) >= 2
    assert all(frame["accuracy"] < BEST.score(X, Y) for frame in met)
