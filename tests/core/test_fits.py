import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import Lasso, Ridge
from sklearn.utils.class_weight import compute_sample_weight

import core
from core.engine import lasso
from tests.oracles import logistic_regression

FITS = [core.fit_linear, core.fit_logistic, core.fit_softmax, core.fit_one_vs_all]


def sample(K=2, m=120, n=5, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(m, n))
    y = (X[:, :3] @ rng.normal(size=(3, K)) + rng.gumbel(size=(m, K))).argmax(axis=1)
    return X, y, rng.uniform(0.2, 3, m)


def theta_of(model):
    return np.squeeze(
        np.column_stack([np.atleast_1d(model.intercept_), np.atleast_2d(model.coef_)])
    )


@pytest.mark.parametrize("lam", [1e-3, 1, 100])
@pytest.mark.parametrize(("m", "n"), [(120, 5), (30, 40), (1500, 70), (12_000, 25)])
@pytest.mark.parametrize("K", [2, 4])
def test_weighted_classifiers_find_scikit_learns_theta(K, m, n, lam):
    X, y, w = sample(K, m, n)
    oracle = logistic_regression(lam, solver="newton-cg", tol=1e-10).fit(X, y, w)
    fit = (core.fit_logistic if K == 2 else core.fit_softmax)(X, y, lam, weights=w)
    assert fit.stop is core.Stop.CONVERGED
    assert_allclose(fit.theta, theta_of(oracle), atol=2e-5)
    assert_array_equal(fit.predict(X), oracle.predict(X))
    build = core.logistic_objective if K == 2 else core.softmax_objective
    assert fit.cost == pytest.approx(build(core.with_ones(X), y, lam, weights=w).cost(fit.theta))


def test_unpenalised_softmax_finds_statsmodels_probabilities():
    X, y, _w = sample(3)
    oracle = sm.MNLogit(y, core.with_ones(X)).fit(disp=0)
    assert_allclose(core.fit_softmax(X, y).probabilities(X), oracle.predict(), atol=1e-8)


def test_two_class_softmax_is_logistic_regression_at_half_the_penalty():
    X, y, _w = sample()
    theta = core.fit_softmax(X, y, 3).theta
    assert_allclose(theta[1] - theta[0], core.fit_logistic(X, y, 1.5).theta, atol=1e-9)


def test_weighted_ridge_finds_scikit_learns_theta():
    X, y, w = sample(5)
    assert_allclose(core.fit_linear(X, y, 2, weights=w).theta, theta_of(Ridge(2).fit(X, y, w)))


@pytest.mark.parametrize("lam", [0, 1e-3])
def test_a_line_passes_through_points_that_allow_it(lam):
    X, _y, _w = sample(m=4, n=9)
    for y in (np.zeros(4), np.full(4, 0.1), 1e6 + X[:, 0]):
        fit = core.fit_linear(X, y, lam)
        assert fit.stop is core.Stop.CONVERGED
        assert_allclose(fit.predict(X), y, atol=1e-9 + lam, rtol=0)


@pytest.mark.parametrize("lam", [0.5, 5, 500])
@pytest.mark.parametrize(("m", "n"), [(120, 8), (20, 30)])
def test_lasso_finds_scikit_learns_theta_and_zeros(m, n, lam):
    X, y, _w = sample(5, m, n)
    want = theta_of(Lasso(lam / m, tol=1e-13, max_iter=10**6).fit(X, y))
    got = core.fit_linear(X, y, lam, l1=True).theta
    assert_allclose(got, want, atol=1e-8)
    assert_array_equal(got == 0, want == 0)


@pytest.mark.parametrize("lam", [0.5, 5])
@pytest.mark.parametrize("K", [2, 3])
def test_l1_classifiers_find_scikit_learns_theta_and_zeros(K, lam):
    X, y, _w = sample(K, n=8)
    settings = {"solver": "saga", "tol": 1e-10, "max_iter": 10**5, "random_state": 0}
    want = theta_of(logistic_regression(lam, l1_ratio=1, **settings).fit(X, y))
    got = (core.fit_logistic if K == 2 else core.fit_softmax)(X, y, lam, l1=True).theta
    assert_allclose(got, want, atol=1e-6)
    assert_array_equal(got == 0, want == 0)


@pytest.mark.parametrize(
    ("K", "degree", "lam"), [(2, 12, 1e-3), (2, 8, 1), (4, 4, 0.01), (6, 2, 1)]
)
def test_l1_optima_have_slopes_that_balance_the_penalty(K, degree, lam):
    raw, y, _w = sample(K, n=3)
    X = core.polynomial_features(np.tanh(raw[:, [0, 1]]), degree)
    X = np.column_stack([X, X[:, 0]])
    fit = (core.fit_logistic if K == 2 else core.fit_softmax)(X, y, lam, l1=True)
    J = (core.logistic_objective if K == 2 else core.softmax_objective)(core.with_ones(X), y)
    slopes, weights = J.gradient(fit.theta)[..., 1:] * len(y) / lam, fit.theta[..., 1:]
    assert fit.stop is core.Stop.CONVERGED
    assert np.abs(slopes).max() <= 1 + 1e-5
    assert_allclose(slopes[weights != 0], -np.sign(weights[weights != 0]), atol=1e-5)


def test_l1_softmax_reaches_the_same_cost_one_class_at_a_time(monkeypatch):
    X, y, _w = sample(3)
    whole = core.fit_softmax(X, y, 2, l1=True)
    monkeypatch.setattr(lasso, "LARGEST_HESSIAN", 0)
    assert core.fit_softmax(X, y, 2, l1=True).cost == pytest.approx(whole.cost, abs=1e-8)


@pytest.mark.parametrize("fit", FITS)
def test_units_repeats_and_constants_leave_the_scores_alone(fit):
    X, y, _w = sample()
    odd = np.column_stack([X * [1e-40, 1e40, 1, 1, 1], 1.8 * X[:, 2] + 3200, np.full(len(y), 0.1)])
    odd[:, 3] += 1e6
    assert fit(odd, y).stop is core.Stop.CONVERGED
    assert_allclose(fit(odd, y).scores(odd), fit(X, y).scores(X), atol=1e-7)


@pytest.mark.parametrize("fit", FITS)
@pytest.mark.parametrize("l1", [False, True])
@pytest.mark.parametrize("lam", [0, 2])
def test_the_start_changes_neither_the_answer_nor_the_inputs(fit, lam, l1):
    X, y, w = sample()
    cold = fit(X, y, lam, weights=w, l1=l1)
    for start in (cold.theta + 0.01, cold.theta * 1e4):
        for array in (X, y, w, start):
            array.flags.writeable = False
        warm = fit(X, y, lam, weights=w, l1=l1, start=start)
        assert_allclose(warm.theta, cold.theta, atol=1e-7 * lam, rtol=0)


def test_a_start_at_the_optimum_needs_one_step():
    X, y, _w = sample(3)
    assert core.fit_softmax(X, y, 1, start=core.fit_softmax(X, y, 1).theta).steps <= 1


def test_one_vs_all_and_multilabel_are_separate_logistic_fits():
    X, y, _w = sample(3)
    each = [core.fit_logistic(X, y == k, 1) for k in range(3)]
    multilabel = core.fit_multilabel(X, core.one_hot(y, 3), 1)
    for fit in (core.fit_one_vs_all(X, y, 1), multilabel):
        assert_allclose(fit.theta, [one.theta for one in each])
        assert_allclose(fit.cost, [one.cost for one in each])
    assert_array_equal(multilabel.predict(X).T, [one.predict(X) for one in each])


@pytest.mark.parametrize("fit", FITS)
def test_raising_in_on_step_cancels_the_fit(fit):
    def cancel():
        raise TimeoutError

    with pytest.raises(TimeoutError):
        fit(*sample()[:2], on_step=cancel)


def test_balanced_weights_are_scikit_learns():
    y = sample(3)[1]
    assert_allclose(core.balanced_weights(y), compute_sample_weight("balanced", y))


@pytest.mark.parametrize(
    ("X", "y", "lam", "cause"),
    [
        ([[1], [2]], [1, 1], 0, "fewer than two classes"),
        ([[1], [np.nan]], [0, 1], 0, "missing or infinite"),
        ([[1], [1e200]], [0, 1], 0, "too large"),
        ([[1], ["a"]], [0, 1], 0, "not a table of numbers"),
        ([1, 2], [0, 1], 0, "row per example"),
        ([[1], [2]], [0, 1, 1], 0, "2 rows"),
        (np.empty((0, 1)), [], 0, "no examples"),
        ([[1], [2]], [0, 0.5], 0, "Labels must be"),
        ([[1], [2]], [0, 2], 0, "0 or 1|Class 1 has no"),
        ([[1], [2]], [0, 1], -1, "negative λ"),
        ([[1], [2]], [0, 1], [1, 1], "one for each"),
    ],
)
@pytest.mark.parametrize("fit", FITS[1:])
def test_bad_input_is_refused_with_its_cause(fit, X, y, lam, cause):
    with pytest.raises(core.InputError, match=cause):
        fit(X, y, lam)


@pytest.mark.parametrize("fit", [core.fit_logistic, core.fit_softmax])
@pytest.mark.parametrize("lam", [1e-6, 1])
def test_any_penalty_gives_separable_classes_in_huge_units_an_optimum(fit, lam):
    X, y, _w = sample(m=30, n=60)
    assert fit(X * 1e8, y, lam).stop is core.Stop.CONVERGED
