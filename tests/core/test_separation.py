"""`no_minimum` against a linear programme."""

import numpy as np
import pytest
from scipy.optimize import linprog

import core
from core.engine import separation


def oracle(X1, y, K):
    """Whether some direction raises a margin and lowers none."""
    U, S, _Vh = np.linalg.svd(X1 / np.maximum(np.linalg.norm(X1, axis=0), 1e-300), False)
    A, classes = U[:, 1e-13 * S[0] < S], np.eye(K)[:, 1:]
    pairs = [(a, own, k) for a, own in zip(A, y, strict=True) for k in range(K) if k != own]
    B = np.array([np.kron(classes[own] - classes[k], a) for a, own, k in pairs])
    best = linprog(-B.sum(axis=0), A_ub=-B, b_ub=np.zeros(len(B)), bounds=(-1, 1))
    assert best.success
    return -best.fun > 1e-5


def rings(seed):
    rng = np.random.default_rng(seed)
    X = rng.uniform(-1, 1, (rng.integers(60, 121), 2))
    y = (np.hypot(*X.T) + rng.normal(0, rng.choice([0.1, 0.25, 0.6]), len(X)) > 0.75).astype(int)
    if seed % 3 == 0:
        X, y = np.vstack([X, X[:3]]), np.append(y, 1 - y[:3])
    return core.polynomial_features(X, 1 + seed // 3 % 12), y, 2


def lattice(seed):
    """Whole-number points, so full of repeats and exact ties."""
    rng = np.random.default_rng(seed)
    K, m, n = rng.integers(2, 5), rng.integers(5, 40), rng.integers(1, 5)
    X = rng.integers(-2, 3, (m, n)).astype(float)
    y = (X @ rng.integers(-2, 3, (n, K)) + rng.gumbel(0, 0.7, (m, K))).argmax(axis=1)
    y[:2] = 0, 1
    y = np.unique(y, return_inverse=True)[1]
    return X, y, y.max() + 1


def blobs(seed):
    rng = np.random.default_rng(seed)
    K = rng.integers(3, 7)
    y = np.arange(20 * K) % K
    X = rng.normal(0, rng.choice([0.5, 1, 3]), (K, 2))[y] + rng.normal(size=(len(y), 2))
    return core.polynomial_features(X, 1 + seed % 4), y, K


@pytest.mark.parametrize("make", [rings, lattice, blobs])
@pytest.mark.parametrize("seed", range(36))
def test_there_is_no_minimum_exactly_when_a_linear_programme_separates(make, seed):
    X, y, K = make(seed)
    fit = (core.fit_logistic if K == 2 else core.fit_softmax)(X, y)
    assert fit.stop == ("no_minimum" if oracle(core.with_ones(X), y, K) else "converged")
    assert np.isfinite(fit.theta).all()
    assert fit.loss(X, y) == pytest.approx(fit.cost, abs=1e-5)


@pytest.mark.parametrize("seed", range(20))
def test_the_verdict_holds_without_an_intercept(seed):
    X, y, K = lattice(seed)
    assert core.softmax_objective(X, y, intercept=False).has_minimum() != oracle(X, y, K)


@pytest.mark.parametrize("seed", range(12))
def test_the_verdict_holds_for_models_too_large_for_a_hessian(seed, monkeypatch):
    monkeypatch.setattr(separation, "LARGEST_HESSIAN", 0)
    X, y, K = lattice(seed)
    fit = (core.fit_logistic if K == 2 else core.fit_softmax)(X, y)
    assert (fit.stop is core.Stop.NO_MINIMUM) == oracle(core.with_ones(X), y, K)


@pytest.mark.parametrize("fit", [core.fit_logistic, core.fit_softmax, core.fit_one_vs_all])
@pytest.mark.parametrize("lam", [0, 1])
@pytest.mark.parametrize("l1", [False, True])
def test_points_on_one_spot_give_the_class_shares(fit, lam, l1):
    X = core.polynomial_features(np.full((10, 2), 0.3), 12)
    result = fit(X, np.arange(10) < 3, lam, l1=l1)
    assert result.stop is core.Stop.CONVERGED
    assert result.probabilities(X).flat[-1] == pytest.approx(0.3)


@pytest.mark.parametrize(("labels", "stop"), [([0, 1], "converged"), ([1, 1], "no_minimum")])
def test_a_feature_seen_only_far_from_the_boundary_still_decides(labels, stop):
    X = [[-1, 0], [-0.5, 0], [0.5, 0], [1, 0], [-60, 1], [90, 1]]
    assert core.fit_logistic(X, [0, 1, 0, 1, *labels]).stop == stop


def test_one_row_with_a_feature_of_its_own_separates_a_large_table():
    rng = np.random.default_rng(0)
    X = np.column_stack([rng.normal(size=(30_000, 15)), np.arange(30_000) == 7])
    y = X[:, 0] + rng.logistic(size=len(X)) > 0
    assert core.fit_logistic(X, y).stop is core.Stop.NO_MINIMUM
    assert core.fit_logistic(X[:, :-1], y).stop is core.Stop.CONVERGED


def test_only_unpenalised_weights_can_run_away():
    X, y = [[1, 0], [2, 1], [3, 0], [4, 1]], [0, 0, 1, 1]
    assert core.fit_logistic(X, y, [0, 1]).stop is core.Stop.NO_MINIMUM
    assert core.fit_logistic(X, y, [1e-9, 0]).stop is core.Stop.CONVERGED


def test_a_row_of_weight_zero_does_not_make_classes_overlap():
    fit = core.fit_logistic([[1], [2], [3], [4]], [0, 1, 0, 1], weights=[1, 0, 1, 1])
    assert fit.stop is core.Stop.NO_MINIMUM


@pytest.mark.parametrize("gap", [0, 30])
def test_one_distant_class_separates_a_large_softmax(gap):
    rng = np.random.default_rng(0)
    y = np.arange(8000) % 5
    X = rng.normal(size=(len(y), 12)) + rng.normal(0, 0.5, (5, 12))[y]
    X[y == 0, 0] += gap
    assert core.fit_softmax(X, y).stop == ("no_minimum" if gap else "converged")
