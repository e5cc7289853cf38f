"""The one-vs-all page against scikit-learn."""

import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import linprog
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from board import Grid, render
from pages.common.classes import classes_of
from pages.common.plane import Plane
from pages.one_vs_all import classifiers, thresholds
from pages.one_vs_all.claims import claims_field, region_name, weather
from tests.oracles import logistic_regression

SETS = [{"data": "iris"}, {"data": "penguins"}, *({"data": "blobs", "classes": K} for K in (2, 6))]


def rows_of(changes):
    return classes_of(classifiers.SCENE.state(changes)).rows


def oracle(X, Y, lam=1.0, degree=1):
    """A function from points to each label's probability."""
    scaler, powers = StandardScaler().fit(X), PolynomialFeatures(degree, include_bias=False)

    def expand(points):
        return powers.fit_transform(scaler.transform(points))

    settings = {"solver": "newton-cholesky", "tol": 1e-10}
    fits = [logistic_regression(lam, **settings).fit(expand(X), y) for y in Y.T]
    return lambda points: np.column_stack([fit.predict_proba(expand(points))[:, 1] for fit in fits])


def indicators(y):
    return np.eye(y.max() + 1, dtype=bool)[y]


def probe_of(frame):
    return [frame.panels["main"].handles[0].at]


@pytest.mark.parametrize(
    ("changes", "degree", "lam"), list(itertools.product(SETS, (1, 4), (0.013, 700)))
)
def test_the_classifiers_agree_with_scikit_learn(changes, degree, lam):
    frame = render(classifiers.SCENE, changes | {"degree": degree, "lambda": lam})
    rows = rows_of(changes)
    probabilities = oracle(rows.X, indicators(rows.y), lam, degree)
    h, predicted = probabilities(probe_of(frame))[0], probabilities(rows.X).argmax(axis=1)
    assert_allclose(frame["h"], h, atol=1e-5)
    assert frame["accuracy"] == pytest.approx(np.mean(predicted == rows.y))
    lost = [k for k in np.unique(rows.y) if k not in predicted[rows.y == k]]
    assert frame["lost"] == lost


def test_the_probabilities_miss_1_on_both_sides_but_average_to_it():
    assert render(classifiers.SCENE)["h"].sum() > 1.3
    assert render(classifiers.SCENE, {"x1": 45, "x2": 17.3})["h"].sum() < 0.7
    rows = rows_of({"data": "iris"})
    sums = [
        render(classifiers.SCENE, {"data": "iris", "x1": a, "x2": b})["h"].sum() for a, b in rows.X
    ]
    assert np.mean(sums) == pytest.approx(1)


def test_two_classifiers_for_two_classes_add_up_to_1():
    frame = render(
        classifiers.SCENE, {"data": "blobs", "classes": 2, "degree": 3, "x1": 0.1, "x2": 0}
    )
    assert frame["h"].sum() == pytest.approx(1)


def test_the_verdict_names_just_the_classes_that_a_line_splits_off():
    rows = rows_of({"data": "iris"})
    X1 = np.column_stack([np.ones(len(rows.y)), rows.X])
    verdict = str(render(classifiers.SCENE, {"data": "iris", "lambda": 0}).verdict.text)
    assert "no best θ" in verdict
    for k, name in enumerate(rows.classes):
        signed = np.where(rows.y == k, -1, 1)[:, None] * X1
        separable = linprog([0, 0, 0], signed, -np.ones(len(X1)), bounds=(None, None)).success
        assert (str(name) in verdict) == separable


def test_a_curve_cuts_off_the_middle_iris_and_a_line_does_not():
    straight, curved = (render(classifiers.SCENE, t.changes) for t in classifiers.SCENE.tries[:2])
    assert straight["cost"][1] > 0.55
    assert curved["cost"][1] < 0.15


def test_the_challenge_loses_the_rarest_species_and_can_be_overdone():
    challenge = classifiers.SCENE.challenge
    assert render(classifiers.SCENE, challenge.solution)["lost"] == [
        np.bincount(rows_of({}).y).argmin()
    ]
    assert not challenge.met({}, render(classifiers.SCENE, {"lambda": 1000}))


def test_a_probe_from_another_set_is_kept_on_the_chart():
    frame = render(classifiers.SCENE, {"data": "iris", "x1": 60, "x2": -2})
    assert probe_of(frame) == [(frame.panels["main"].x.high, frame.panels["main"].y.low)]


def test_borders_lie_where_the_two_largest_scores_tie():
    plane, theta = Plane.square(1), np.array([[0.1, 2, 0], [0, -1, 2], [0, -1, -2], [0.5, 0, 0]])
    mark = plane.borders(plane.scores(theta))
    on = np.column_stack([np.ones(len(mark["x"])), mark["x"], mark["y"]])
    ordered = np.sort(on[np.isfinite(mark["x"])] @ theta.T)
    assert len(ordered) > 100
    assert np.all(ordered[:, -1] - ordered[:, -2] < 0.04)


@pytest.mark.parametrize("name", ["weather", "iris", "penguins", "blobs"])
def test_labels_per_point_agree_with_scikit_learn(name):
    rows = weather().classes.rows if name == "weather" else rows_of({"data": name})
    Y = rows.y if name == "weather" else indicators(rows.y)
    H = oracle(rows.X, Y)(rows.X)
    cases = [({"threshold": t}, np.greater_equal(H, t)) for t in (0, 0.2, 0.5, 0.9, 1)]
    for changes, chosen in [*cases, ({"largest": True}, H.max(axis=1, keepdims=True) == H)]:
        frame, count = render(thresholds.SCENE, changes | {"data": name}), chosen.sum(axis=1)
        none, several = np.sum(count == 0), np.sum(count > 1)
        assert frame["given"].tolist() == [none, np.sum(count == 1), several]
        assert frame["accuracy"] == pytest.approx(np.mean((chosen == Y).all(axis=1)))
        said = dict(frame.verdict.text.values)
        if "threshold" in changes and none + several:
            assert said == {"none": none, "several": several}
        elif name == "weather":
            assert said == {"none": np.sum(Y.sum(1) == 0), "several": np.sum(Y.sum(1) > 1)}
        else:
            assert "exactly one" in str(frame.verdict.text)


@pytest.mark.parametrize("name", ["iris", "penguins", "blobs"])
def test_largest_wins_beats_every_threshold_on_exclusive_classes(name):
    largest = render(thresholds.SCENE, {"data": name, "largest": True})["accuracy"]
    for t in np.linspace(0, 1, 21).tolist():
        assert render(thresholds.SCENE, {"data": name, "threshold": t})["accuracy"] <= largest


def test_the_map_shows_only_claimants_and_names_a_region_inside_it():
    grid = Grid((0, 1), (0, 1), 49)
    x, y = (grid.square(column) for column in grid.nodes.T)
    claimed = np.array([x < 0.5, y < 0.5, x > 2])
    color, strength = np.divmod(claims_field(grid, claimed).shades, 64)
    assert not strength[~claimed.any(axis=0)].any()
    assert set(color[claimed[0] & claimed[1]]) == {0, 1}
    assert set(color[claimed[1] & ~claimed[0]]) == {1}
    name = region_name(grid, ~claimed.any(axis=0), "none")
    assert min(name["x"], name["y"]) > 0.6
