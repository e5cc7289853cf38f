"""The cost page's claims, against the formulas written out afresh, SciPy and scikit-learn."""

import itertools
import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from pytest import approx
from scipy.special import expit, log_expit, logit

import data
from board import render, translate
from board.scene.tour import without
from pages.cost import convexity, example, landscape, likelihood, maps, profiles
from tests.oracles import logistic_regression

DATA = ("outlier", "plain", "tumours")


def line_cost(z, y):
    return np.mean((z - y) ** 2, axis=-1) / 2


def squared_cost(z, y):
    return np.mean((expit(z) - y) ** 2, axis=-1) / 2


def log_cost(z, y):
    return -np.mean(y * log_expit(z) + (1 - y) * log_expit(-z), axis=-1)


COSTS = (line_cost, squared_cost, log_cost)


def of_one_weight(cost, name):
    x, y = profiles.examples(name)
    return lambda theta: cost(np.multiply.outer(theta, x), y)


def of_two_parameters(cost):
    return lambda theta: cost(theta[0] + theta[1] * maps.X, maps.Y)


def slope(J, theta, step=1e-6):
    return (J(theta + step) - J(theta - step)) / (2 * step)


def curvature(J, theta, step=1e-4):
    return (J(theta + step) - 2 * J(theta) + J(theta - step)) / step**2


def gradient(J, theta, step=1e-5):
    return np.array([(J(theta + d) - J(theta - d)) / (2 * step) for d in step * np.eye(2)])


def hessian(J, theta, step=1e-3):
    nudges = step * np.eye(2)
    return np.array([gradient(J, theta + d) - gradient(J, theta - d) for d in nudges]) / (2 * step)


def dips(J):
    """Every minimum for |θ| up to 200, the lowest first."""
    thetas = np.sinh(np.linspace(-6, 6, 2001))
    costs = J(thetas)
    inner = (costs[1:-1] < costs[:-2] - 1e-14) & (costs[1:-1] < costs[2:] - 1e-14)
    return thetas[1:-1][inner][np.argsort(costs[1:-1][inner])]


def test_two_starts_end_in_two_true_minima_of_one_weight():
    J = of_one_weight(squared_cost, "outlier")
    starts = [{}, convexity.SCENE.tries[0].changes]
    frames = [render(convexity.SCENE, start) for start in starts]
    stuck, free = (frame["runs"]["main"].theta[0] for frame in frames)
    assert free - stuck > 1
    assert J(stuck) > J(free) + 0.01
    for frame, end in zip(frames, (stuck, free), strict=True):
        assert frame["cost"] == approx(J(end))
        assert slope(J, end) == approx(0, abs=5e-4)
        assert curvature(J, end) > 0.01
    assert_allclose(slope(J, frames[0]["minima"]), 0, atol=1e-7)
    assert_allclose(frames[0]["minima"], [free, stuck], atol=0.03)


@pytest.mark.parametrize("name", DATA)
def test_only_squared_error_through_a_sigmoid_bends_downwards(name):
    for cost, profile in zip(COSTS, profiles.profiles(name), strict=True):
        J = of_one_weight(cost, name)
        assert_allclose(profile.costs, J(profiles.THETAS))
        assert_allclose(profile.curvatures, curvature(J, profiles.THETAS), atol=1e-4)
        assert (profile.curvatures.min() < 0) == (cost is squared_cost)


@pytest.mark.parametrize("name", DATA)
def test_the_marked_minima_are_all_that_there_are(name):
    for cost, profile in zip(COSTS, profiles.profiles(name), strict=True):
        found = dips(of_one_weight(cost, name))
        assert len(found) == (2 if (cost, name) == (squared_cost, "outlier") else 1)
        assert_allclose(profile.minima[:, 0], found, atol=0.01)


def test_the_second_derivative_on_show_is_that_of_squared_error():
    h = expit(np.linspace(-4, 4, 17))
    for y in (0, 1):
        measured = curvature(lambda z, y=y: (expit(z) - y) ** 2 / 2, logit(h))
        assert_allclose(h * (1 - h) * (2 * h - 3 * h**2 - y + 2 * h * y), measured, atol=1e-6)
        assert np.array_equal(measured < 0, h < 1 / 3 if y else h > 2 / 3)


@pytest.mark.parametrize("name", DATA)
def test_the_rise_above_the_chord_is_measured_either_way_round(name):
    J = of_one_weight(squared_cost, name)
    for a, b in itertools.product((-1, -0.03, 1.1, 3.5), repeat=2):
        rise = np.max(J(np.linspace(a, b, 300)) - np.linspace(J(a), J(b), 300))
        frame = render(convexity.SCENE, {"data": name, "a": a, "b": b})
        assert frame["rise"] == approx(rise, abs=1e-3)


def test_each_chart_steps_by_alpha_over_the_number_under_it():
    frame = render(convexity.SCENE, {"theta1": 0.1, "alpha": 0.5, "curvature": True, "line": True})
    for cost, key in zip(COSTS, ("line", "main", "log"), strict=True):
        chart, run = frame.panels[key], frame["runs"][key]
        scale = float(re.search(r"α / ([\d.]+)", translate(chart.x.title, "en"))[1])
        step = 0.5 / scale * slope(of_one_weight(cost, "outlier"), 0.1)
        assert run.path[1, 0] == approx(0.1 - step)


@pytest.mark.parametrize("name", DATA)
def test_the_examples_are_drawn_with_the_fit_that_each_descent_reaches(name):
    frame, (x, _y) = render(convexity.SCENE, {"data": name}), profiles.examples(name)
    chart = frame.panels["fit"]
    drawn = np.concatenate([mark["x"] for mark in chart.marks if mark["meta"] == "examples"])
    assert_allclose(np.sort(drawn), np.sort(x))
    assert chart.x.low < x.min() < x.max() < chart.x.high
    for meta, key in (("squared-fit", "main"), ("log-fit", "log")):
        [curve] = (mark for mark in chart.marks if mark["meta"] == meta)
        assert_allclose(curve["y"], expit(frame["runs"][key].theta[0] * curve["x"]))


def test_the_open_question_on_the_landscape_shows_only_the_paths():
    [question] = landscape.SCENE.questions
    frame = without(render(landscape.SCENE, question.before), question.conceals.split())
    for chart in (frame.panels["main"], frame.panels["log"]):
        assert chart.field is None and {mark["meta"] for mark in chart.marks} == {"paths"}


def test_the_open_question_on_the_likelihood_shows_no_other_weight():
    [question] = likelihood.SCENE.questions
    frame = without(render(likelihood.SCENE, question.before), question.conceals.split())
    for chart in (frame.panels["likelihood"], frame.panels["cost"]):
        assert [mark["x"] for mark in chart.marks] == [1.2]


@pytest.mark.parametrize("key", ["theta1", "alpha"])
def test_both_sliders_move_the_main_chart_all_the_way_and_keep_its_axes(key):
    slider = convexity.SCENE.inputs[key]
    values = (np.geomspace if slider.log else np.linspace)(slider.low, slider.high, 60)
    charts = [render(convexity.SCENE, {key: float(value)}).panels["main"] for value in values]
    for first, second in itertools.pairwise(charts):
        assert (first.x, first.y, len(first.marks)) == (second.x, second.y, len(second.marks))
        before, after = first.marks[-2]["x"], second.marks[-2]["x"]
        shared = min(len(before), len(after))
        assert np.abs(before[:shared] - after[:shared]).max() > 0.005


@pytest.mark.parametrize("y", [0, 1])
def test_one_example_has_the_slope_error_times_feature(y):
    for h, x in itertools.product((0.01, 0.19, 0.5, 0.7, 0.99), (0.5, 3)):
        frame = render(example.SCENE, {"h": h, "x": x, "y": str(y)})
        theta, chance = logit(h) / x, h if y else 1 - h
        assert (frame["loss"], frame["squared"]) == approx((-np.log(chance), (h - y) ** 2 / 2))
        assert frame["slope"] == approx((h - y) * x)
        assert frame["measured"] == approx((h - y) * x)
        squared = slope(lambda t, x=x: (expit(t * x) - y) ** 2 / 2, theta)
        assert frame["squared_slope"] == approx(squared, rel=1e-4)
        assert frame["claimed"] == approx(x * np.exp(theta * x) + x * np.exp(2 * theta * x) - x * y)
        assert frame["claimed"] > frame["measured"] + 1e-5


def test_two_starts_on_the_map_end_in_two_true_minima():
    J = of_two_parameters(squared_cost)
    frames = [render(landscape.SCENE, start) for start in ({}, landscape.SCENE.tries[0].changes)]
    stuck, free = (np.array(frame["theta"]) for frame in frames)
    assert J(stuck) > J(free) + 0.02
    for end, star in zip((free, stuck), maps.terrains()[0].minima, strict=True):
        assert_allclose(end, star, atol=0.02)
        assert_allclose(gradient(J, star), 0, atol=1e-7)
        assert np.linalg.eigvalsh(hessian(J, star)).min() > 0.01


def test_log_loss_ends_at_scikit_learns_fit_from_anywhere_on_the_map():
    fit = logistic_regression(0, tol=1e-10).fit(maps.X[:, None], maps.Y)
    edges = (np.linspace(*axis.span, 4).tolist() for axis in (maps.THETA0, maps.THETA1))
    for theta0, theta1 in itertools.product(*edges):
        frame = render(landscape.SCENE, {"theta0": theta0, "theta1": theta1})
        assert_allclose(frame["log_theta"], np.append(fit.intercept_, fit.coef_), atol=2e-3)


def test_the_plateau_is_flat_and_far_from_both_minima():
    end = np.array(render(landscape.SCENE, landscape.SCENE.tries[1].changes)["theta"])
    assert np.linalg.norm(gradient(of_two_parameters(squared_cost), end)) < 0.02
    assert np.linalg.norm(maps.terrains()[0].minima - end, axis=1).min() > 1


def test_the_cost_is_the_negative_mean_logarithm_of_the_product():
    x, y = likelihood.X, likelihood.Y
    for theta0, theta1 in itertools.product((-3, 0, 3), (-1, 0, 1.3, 4)):
        frame = render(likelihood.SCENE, {"theta0": theta0, "theta1": theta1})
        h = expit(theta0 + theta1 * x)
        assert_allclose(frame["chances"], h**y * (1 - h) ** (1 - y))
        assert frame["likelihood"] == approx(np.prod(h**y * (1 - h) ** (1 - y)), abs=0, rel=1e-6)
        assert frame["cost"] == approx(-np.log(frame["likelihood"]) / 8)


def test_the_fit_button_goes_to_scikit_learns_fit():
    fit = logistic_regression(0, tol=1e-10).fit(likelihood.X[:, None], likelihood.Y)
    theta0, theta1 = float(fit.intercept_[0]), float(fit.coef_[0, 0])
    assert approx({"theta0": theta0, "theta1": theta1}, abs=1e-3) == likelihood.FITTED


def test_the_likelihood_of_all_the_tumours_is_as_tiny_as_the_explanation_says():
    tumours = data.tumours().select(0)
    fit = logistic_regression(0, tol=1e-10, max_iter=1000).fit(tumours.X, tumours.y)
    chances = fit.predict_proba(tumours.X)[np.arange(569), tumours.y]
    power = round(np.log10(chances).sum())
    assert f"10^{{{power}}}" in translate(likelihood.SCENE.explanation[-1], "en")
