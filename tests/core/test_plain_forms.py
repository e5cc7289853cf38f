"""The plain forms that the descent and regularisation pages show, against outside oracles."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime
from scipy.special import expit
from sklearn.linear_model import Ridge

import core
import solvers
from tests.oracles import logistic_regression

RNG = np.random.default_rng(0)
X = RNG.normal(size=(40, 2))
X1, Y = core.with_ones(X), (RNG.random(40) < expit(X[:, 0])).astype(float)
THETA = np.array([0.3, -1.0, 2.0])


def test_the_loop_gives_the_measured_slopes():
    slopes = [core.slope_by_loop(j, expit(X1 @ THETA), X1, Y) for j in range(3)]
    assert_allclose(slopes, approx_fprime(THETA, lambda t: core.cost(t, X1, Y)), atol=1e-6)


@pytest.mark.parametrize(("g", "cost"), [(expit, core.cost), (np.asarray, core.linear_cost)])
def test_a_shrink_and_a_plain_step_are_one_step_down_the_penalised_cost(g, cost):
    slopes = approx_fprime(THETA, lambda t: cost(t, X1, Y, 7))
    assert_allclose(core.shrink_and_step(THETA, X1, Y, 0.5, 7, g), THETA - slopes / 2, atol=1e-6)


def test_on_a_bowl_of_curvature_two_alpha_must_stay_below_one():
    assert core.alpha_limit(core.bowl_objective([5, 5]), np.array([5.0, 5.0])) == 1


def test_the_inverse_gives_ridge_and_shares_a_repeated_columns_weight():
    ridge = Ridge(3).fit(X, Y)
    assert_allclose(core.normal_equation_by_inverse(X1, Y, 3), [ridge.intercept_, *ridge.coef_])
    repeated = X1[:, [0, 1, 2, 2]]
    assert_allclose(core.normal_equation_by_inverse(repeated, Y), np.linalg.lstsq(repeated, Y)[0])


def test_the_ten_lines_find_scikit_learns_fit():
    oracle = logistic_regression(0, tol=1e-10).fit(X, Y)
    expected = np.append(oracle.intercept_, oracle.coef_)
    assert_allclose(solvers.fit_with_scipy(X1, Y, np.zeros(3)), expected, atol=1e-3)
