"""The claims of the boundary page, against geometry and scikit-learn."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit
from sklearn.metrics import log_loss
from sklearn.preprocessing import PolynomialFeatures

from board import render, translate
from board.session.links import read_link
from core import InputError
from pages.boundary import curved, curved_words, line, surface
from pages.boundary.samples import CLOUDS, RING, SEPARABLE
from pages.course import COURSE
from tests.oracles import logistic_regression


def oracle(X, y):
    return logistic_regression(0, solver="newton-cg", tol=1e-10, max_iter=500).fit(X, y)


def theta_of(model):
    return np.append(model.intercept_, model.coef_)


def sliders(*theta):
    return {f"theta{j}": value for j, value in enumerate(theta)}


def said(frame):
    return translate(frame.verdict.text, "en")


def path(mark):
    table = np.column_stack([mark["x"], mark["y"]]).astype(float)
    return table[np.isfinite(table[:, 0])]


def boundary(chart):
    """The points of the thickest line."""
    return path(max(chart.marks, key=lambda mark: mark.get("line", {}).get("width", 0)))


def ringed(chart):
    (mark,) = (m for m in chart.marks if m.get("marker", {}).get("symbol") == "circle-open")
    return path(mark)


def quadratic(X):
    return PolynomialFeatures(2).fit_transform(X)


def after_fit(changes):
    return render(line.SCENE, changes | line.fit(line.SCENE.state(changes)))


def test_the_line_opens_as_x1_plus_x2_equals_3_with_its_mistakes_ringed():
    frame, (X, y) = render(line.SCENE), CLOUDS
    wrong = (X.sum(axis=1) >= 3) != y
    assert_allclose(boundary(frame.panels["main"]).sum(axis=1), 3)
    assert_array_equal(ringed(frame.panels["main"]), X[wrong])
    assert "x₁ + x₂ = 3," in said(frame) and f"{wrong.sum()} of the {len(y)}" in said(frame)
    assert frame["cost"] == pytest.approx(log_loss(y, expit(X.sum(axis=1) - 3)))


@pytest.mark.parametrize("scaled", [{"scale": 10}, sliders(-30, 10, 10)])
def test_scaling_sharpens_the_field_and_leaves_the_line(scaled):
    before, after = render(line.SCENE), render(line.SCENE, scaled)
    assert_allclose(boundary(after.panels["main"]).sum(axis=1), 3)
    assert_array_equal(after["calls"], before["calls"])
    depth = [np.abs(f.panels["main"].field.shades - 63.5).mean() for f in (before, after)]
    assert depth[1] > 1.4 * depth[0]
    assert after["cost"] == pytest.approx(log_loss(CLOUDS[1], expit(10 * CLOUDS[0].sum(1) - 30)))


def test_the_verdict_on_scaling_gives_both_costs():
    before, after = render(line.SCENE), render(line.SCENE, {"scale": 0.2})
    assert f"from {before['cost']:.3f} to {after['cost']:.3f}" in said(after)


@pytest.mark.parametrize(
    "theta", [(-3, 1, 1), (3, -1, -1), (-2, -2.4, 4), (-1.7, 0, 1), (4, -2, 0)]
)
def test_the_arrow_stands_on_the_line_and_points_along_the_weights(theta):
    marks = render(line.SCENE, sliders(*theta)).panels["main"].marks
    (foot, tip), w = path(next(m for m in marks if m["mode"] == "lines+markers")), theta[1:]
    assert theta[0] + foot @ w == pytest.approx(0, abs=1e-9)
    assert_allclose((tip - foot) / np.linalg.norm(tip - foot), w / np.linalg.norm(w), atol=1e-9)


def test_the_probe_has_its_probability_and_its_distance():
    frame = render(line.SCENE, sliders(-5, 3, 4) | {"x1": 1, "x2": 3, "scale": 0.1})
    assert frame["h"] == pytest.approx(expit(1))
    assert_allclose(path(frame.panels["section"].marks[-2]), [[2, expit(1)]])


@pytest.mark.parametrize(
    ("theta", "text"),
    [
        ((30, -10, -10), "x₁ + x₂ = 3"),
        ((-2, -2, 4), "−0.5x₁ + x₂ = 0.5"),
        ((0, 1, -1), "x₁ − x₂ = 0"),
        ((3, 0, 2), "x₂ = −1.5"),
    ],
)
def test_the_equation_of_a_line(theta, text):
    assert line.equation(np.array(theta, dtype=float)) == text


def test_fit_finds_the_line_that_scikit_learn_does_whatever_the_scale_was():
    frame = after_fit({"scale": 10})
    assert_allclose(frame["theta"], theta_of(oracle(*CLOUDS)), atol=1e-5)
    assert frame.verdict.kind == "best"


def test_fit_reaches_a_best_theta_that_is_too_long_for_the_sliders():
    X = np.array([[x1, x2] for x1 in (1.9, 1.98, 2.02, 2.1) for x2 in (0, 1)])
    y = np.repeat([0, 1, 0, 1], 2)
    frame = after_fit({"points": [(*x, k) for x, k in zip(X.tolist(), y.tolist(), strict=True)]})
    assert frame["theta"][1] > 10
    assert_allclose(frame["theta"], theta_of(oracle(X, y)), atol=1e-3)


def test_once_the_points_are_separated_scaling_up_always_lowers_the_cost():
    solved = {"points": SEPARABLE} | line.SCENE.challenge.solution
    frames = [render(line.SCENE, solved | {"scale": c}) for c in (0.1, 1, 3, 10)]
    assert np.all(np.diff([frame["cost"] for frame in frames]) < 0)
    assert {f.verdict.kind for f in (*frames, after_fit({"points": SEPARABLE}))} == {"separated"}


@pytest.mark.parametrize("drawn", [(), ((1, 1, 1), (2, 0, 1))])
def test_without_both_classes_there_is_nothing_to_fit(drawn):
    assert render(line.SCENE, {"points": drawn}).verdict.kind == "one class"
    with pytest.raises(InputError, match="both classes"):
        after_fit({"points": drawn})


def test_the_probe_s_probability_is_written_on_the_map():
    marks = render(line.SCENE, {"x1": 1, "x2": 3}).panels["main"].marks
    assert f"h = {expit(1):.3f}" in marks[-1]["text"][0].written("en")


def test_points_that_a_link_puts_off_the_chart_come_onto_it():
    view, notices = read_link(COURSE, "boundary?points=-4,-4,0;2,2,1;4.5,4.4,1")
    assert view.state["points"] == ((-0.875, -0.375, 0), (2, 2, 1), (4.5, 3.625, 1))
    assert notices == []


def test_zero_weights_give_no_boundary_and_one_probability():
    frame = render(line.SCENE, sliders(1, 0, 0) | {"scale": 2})
    assert not len(boundary(frame.panels["main"]))
    assert f"no boundary: every point gets the probability {expit(2):.3f}" in said(frame)


@pytest.mark.parametrize(
    ("theta", "shape"),
    [
        ((-1, 0, 0, 1, 0, 1), "circle"),
        ((0, 2, 0, -1, 0, -1), "circle"),  # (x₁ − 1)² + x₂² = 1
        ((-1, 0, 0, 1, 1, 1), "ellipse"),
        ((-1, 0, 0, 1, 0, 4), "ellipse"),
        ((-1, 0, 0, 1, 0, -1), "hyperbola"),
        ((1, 0, 0, 0, -1, 0), "hyperbola"),
        ((0, 0, -1, 1, 0, 0), "parabola"),
        ((0, 0, 0, 0, 1, 0), "two lines"),
        ((0.03, 0.3, 0.1, 0, 1, 0), "two lines"),  # (x₁ + 0.1)(x₂ + 0.3)
        ((-1, 0, 0, 1, 2, 1), "two lines"),  # x₁ + x₂ = ±1
        ((-1, 2, 0, 0, 0, 0), "line"),
        ((1, 0, 0, 1, 0, 1), "none"),
        ((0, 0, 0, 1, 0, 1), "none"),
        ((1, 2, 0, 1, 0, 0), "none"),  # (x₁ + 1)²
        ((0, 0, 0, 0, 0, 0), "none"),
    ],
)
def test_each_conic_is_named_and_drawn_where_its_score_is_zero(theta, shape):
    frame = render(curved.SCENE, sliders(*theta))
    assert frame["shape"] == shape
    if shape == "none":
        assert "no boundary" in said(frame)
    else:
        assert_allclose(quadratic(boundary(frame.panels["main"])) @ theta, 0, atol=0.01)
        assert translate(curved_words.SHAPES[shape], "en") in said(frame)


def test_a_boundary_beyond_the_picture_is_said_to_be():
    frame = render(curved.SCENE, sliders(-10, 0, 0, 0.1, 0, 0.1))
    assert "a circle, too far out" in said(frame)


@pytest.mark.parametrize("used", [(3, 5), (4,), (1, 2), (2, 3), (3, 4, 5), (1, 2, 3, 4, 5)])
def test_over_the_features_one_straight_line_makes_the_same_calls(used):
    theta = np.array([-1, 0.5, -0.7, 1.1, -1.3, 0.9]) * np.isin(range(6), (0, *used))
    chart = render(curved.SCENE, sliders(*theta.tolist())).panels["features"]
    cut, (X, y) = boundary(chart), RING
    _, spread, axes = np.linalg.svd(cut - cut[0])
    places = np.concatenate([path(mark) for mark in chart.marks[1:]])
    z = np.concatenate([quadratic(X[y == k]) @ theta for k in (0, 1)])
    assert spread[1] < 1e-9
    assert abs(np.mean(np.sign((places - cut[0]) @ axes[1]) * np.sign(z))) == 1


@pytest.mark.parametrize("sample", curved.SAMPLES)
def test_degree_two_fits_what_no_line_does(sample):
    X, y = curved.SAMPLES[sample]
    best, fitted = oracle(quadratic(X)[:, 1:], y), curved.fitted(sample)
    frame, by_line = render(curved.SCENE, fitted | {"data": sample}), oracle(X, y).predict(X) != y
    assert_allclose(list(fitted.values()), theta_of(best), atol=1e-3)
    assert frame["accuracy"] == best.score(quadratic(X)[:, 1:], y)
    assert frame["wrong"] < by_line.sum() / 2
    assert f"alone gets {by_line.sum()} wrong" in said(frame)


def test_the_curved_tries_show_the_shapes_that_they_name():
    shapes = [render(curved.SCENE, attempt.changes)["shape"] for attempt in curved.SCENE.tries]
    assert shapes == ["line", "ellipse", "hyperbola"]


@pytest.mark.parametrize(("shape", "power", "offset"), [("line", 1, 3), ("circle", 2, 1)])
@pytest.mark.parametrize(("scale", "t"), [(0.3, 0.5), (6, 0.5), (2, 0.9), (2, 0.3)])
def test_the_cut_lies_on_both_the_sheet_and_the_plane(shape, power, offset, scale, t):
    frame = render(surface.SCENE, {"shape": shape, "scale": scale, "threshold": t})
    sheet, level, cut = frame.panels["main"].marks[:3]
    term = (path(cut) ** power).sum(axis=1)
    over_grid = sheet["x"] ** power + sheet["y"][:, None] ** power
    assert_allclose(sheet["z"], expit(scale * (over_grid - offset)))
    assert_allclose(expit(scale * (term - offset)), t, atol=0.01)
    assert np.all(level["z"] == t) and np.nanmax(np.abs(cut["z"] - t)) == 0
    assert_allclose(term, frame["place"], atol=0.01)
    assert (frame["place"] == offset) == (frame.verdict.kind == "half") == (t == 0.5)


@pytest.mark.parametrize(
    ("shape", "t", "call"), [("line", 0, 1), ("line", 1, 0), ("circle", 0.1, 1), ("circle", 1, 0)]
)
def test_a_plane_that_misses_the_sheet_gives_one_call_everywhere(shape, t, call):
    frame = render(surface.SCENE, {"shape": shape, "threshold": t})
    assert not frame["cut"].size and f"every call is y = {call}" in said(frame)
    assert frame["accuracy"] == np.mean(surface.MODELS[shape].sample[1] == call)
