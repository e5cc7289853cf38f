import numpy as np
import pytest
from pytest import approx
from scipy.optimize import approx_fprime
from scipy.special import expit, softmax
from sklearn.metrics import log_loss, mean_squared_error

import core

RNG = np.random.default_rng(0)
X = core.with_ones(RNG.normal(size=(30, 3)))
THETA, THETAS = RNG.normal(size=4), RNG.normal(size=(3, 4))
Y, CLASSES = RNG.integers(2, size=30), np.arange(30) % 3


@pytest.mark.parametrize("lam", [0, 2.5])
def test_each_cost_is_scikit_learns_loss_plus_its_penalty(lam):
    loss, weights = log_loss(Y, expit(X @ THETA)), THETA[1:]
    assert core.cost(THETA, X, Y, lam) == approx(loss + lam / 60 * weights @ weights)
    assert core.lasso_cost(THETA, X, Y, lam) == approx(loss + lam / 30 * abs(weights).sum())
    squared = mean_squared_error(Y, core.scores(THETA, X)) / 2
    assert core.linear_cost(THETA, X, Y, lam) == approx(squared + lam / 60 * weights @ weights)
    entropy = log_loss(CLASSES, softmax(core.scores(THETAS, X), axis=1))
    penalty = lam / 60 * np.sum(THETAS[:, 1:] ** 2)
    assert core.softmax_cost(THETAS, X, CLASSES, lam) == approx(entropy + penalty)


@pytest.mark.parametrize("lam", [0, 2.5])
def test_the_gradient_is_the_costs_slope(lam):
    measured = approx_fprime(THETA, core.cost, 1e-7, X, Y, lam)
    assert core.gradient(THETA, X, Y, lam) == approx(measured, abs=1e-6)


def test_the_likelihood_and_squared_error_of_a_sigmoid_match_scikit_learn():
    h = expit(X @ THETA)
    assert np.log(core.likelihood(THETA, X, Y)) == approx(-30 * log_loss(Y, h))
    assert core.sigmoid_squared_cost(THETA, X, Y) == approx(mean_squared_error(Y, h) / 2)


def test_a_wrong_score_of_a_thousand_costs_a_thousand():
    one = np.ones((1, 1))
    assert core.cost(np.array([1000.0]), one, np.zeros(1)) == 1000
    assert core.softmax_cost(np.array([[1000.0], [0.0]]), one, np.array([1])) == 1000


@pytest.mark.parametrize("lam", [0, 2.5])
def test_a_cost_from_weighted_losses_is_scikit_learns_loss_plus_its_penalty(lam):
    w, weights = core.balanced_weights(Y), THETA[1:]
    losses = core.log_loss(X @ THETA, Y)
    loss = log_loss(Y, expit(X @ THETA), sample_weight=w)
    assert core.l2_cost(losses, w, THETA, lam) == approx(loss + lam / 60 * weights @ weights)
    assert core.l1_cost(losses, w, THETA, lam) == approx(loss + lam / 30 * abs(weights).sum())


def test_no_penalty_costs_nothing_however_large_the_weights():
    assert core.l2_cost(np.ones(2), np.ones(2), np.array([0, 1e200]), 0) == 1
