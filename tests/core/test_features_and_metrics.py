import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics
from sklearn.datasets import load_wine
from sklearn.decomposition import PCA
from sklearn.feature_selection import f_classif
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import core
from tests.oracles import logistic_regression

X, Y = load_wine(return_X_y=True)
X.flags.writeable = Y.flags.writeable = False


@pytest.mark.parametrize(("n", "degree"), [(1, 5), (2, 12), (4, 3), (3, 1)])
def test_polynomial_features_are_scikit_learns(n, degree):
    oracle = PolynomialFeatures(degree, include_bias=False).fit(X[:, :n])
    assert_allclose(core.polynomial_features(X[:, :n], degree), oracle.transform(X[:, :n]))
    assert_array_equal(core.polynomial_exponents(n, degree), oracle.powers_)
    assert core.polynomial_count(n, degree) == oracle.n_output_features_


def test_standardising_uses_training_rows_and_can_be_undone_in_theta():
    table = np.column_stack([X, np.full(len(X), 0.1)])
    scaler, theta = core.fit_standardizer(table[:99]), np.random.default_rng(0).normal(size=(3, 15))
    standard, raw = scaler.transform(table), scaler.raw_theta(theta)
    assert_allclose(standard, StandardScaler().fit(table[:99]).transform(table), atol=1e-12)
    assert_allclose(core.with_ones(table) @ raw.T, core.with_ones(standard) @ theta.T)
    assert_allclose(scaler.standard_theta(raw[0]), theta[0])


def test_pca_is_scikit_learns():
    pca, oracle = core.fit_pca(X[:40], 4), PCA(4, svd_solver="full").fit(X[:40])
    assert_allclose(pca.transform(X), oracle.transform(X), atol=1e-8)
    assert_allclose(pca.explained, oracle.explained_variance_ratio_)


def test_features_are_ranked_as_by_anova():
    assert_array_equal(core.best_features(X, Y, 6), np.argsort(-f_classif(X, Y)[0])[:6])


def test_roc_with_tied_scores_is_scikit_learns():
    y, scores = Y == 0, X[:, 0].round(1)
    oracle = metrics.roc_curve(y, scores, drop_intermediate=False)
    assert_allclose(core.roc_curve(y, scores), oracle)
    assert core.auc(y, scores) == pytest.approx(metrics.roc_auc_score(y, scores))


def test_counts_and_rates_are_scikit_learns():
    y, guess = Y == 0, X[:, 0] > 13
    assert_array_equal(core.confusion_matrix(Y, guess), metrics.confusion_matrix(Y, guess))
    assert core.accuracy(y, guess) == metrics.accuracy_score(y, guess)
    assert core.precision(y, guess) == metrics.precision_score(y, guess)
    assert core.recall(y, guess) == metrics.recall_score(y, guess)
    assert core.majority_share(Y) == 71 / 178


def test_precision_and_recall_are_defined_with_nothing_to_count():
    assert core.precision([0, 1], [0, 0]) == core.recall([0, 0], [0, 1]) == 1


def test_a_split_is_seeded_and_keeps_class_shares():
    train, held_out = core.split(Y, 0.3, seed=1)
    assert sorted([*train, *held_out]) == list(range(len(Y)))
    assert_allclose(np.bincount(Y[held_out]), 0.3 * np.bincount(Y), atol=1)
    assert_array_equal(held_out, core.split(Y, 0.3, seed=1).held_out)
    assert set(held_out) != set(core.split(Y, 0.3, seed=2).held_out)
    assert len(core.split(Y, 0).held_out) == 0


def test_a_class_of_one_row_stays_in_training():
    y = np.append(Y, 3)
    assert len(Y) in core.split(y, 0.9).train
    held_out = np.concatenate([fold.held_out for fold in core.folds(y, 5)])
    assert sorted(held_out) == list(range(len(Y)))


def test_cross_validation_is_scikit_learns():
    splits, lams = core.folds(Y, 3), [0.1, 10, 1]
    losses = core.cross_validate(core.fit_softmax, X, Y, lams, splits, standardize=True)
    for lam, got in zip(lams, losses.T, strict=True):
        model = logistic_regression(lam, solver="newton-cg", tol=1e-10)
        pipeline = make_pipeline(StandardScaler(), model)
        want = -cross_val_score(pipeline, X, Y, cv=splits, scoring="neg_log_loss")
        assert_allclose(got, want, atol=1e-6)


@pytest.mark.parametrize("degree", [1, 5, 12])
def test_scores_on_a_grid_are_those_of_its_nodes(degree):
    x1, x2 = np.linspace(-1, 2, 7), np.linspace(-1.5, 0.5, 4)
    nodes = np.stack(np.meshgrid(x1, x2), axis=-1).reshape(-1, 2)
    X1 = core.with_ones(core.polynomial_features(nodes, degree))
    theta = np.random.default_rng(0).normal(size=(3, X1.shape[1]))
    on_grid = core.polynomial_on_grid(theta, degree, x1, x2)
    np.testing.assert_allclose(on_grid.reshape(3, -1), theta @ X1.T, atol=1e-9)


def test_bias_variance_and_noise_add_up_to_the_expected_squared_error():
    rng = np.random.default_rng(0)
    H, p = rng.random((7, 30)), rng.random(30)
    expected = np.mean(p * (H - 1) ** 2 + (1 - p) * H**2)
    assert sum(core.bias_variance(H, p)) == pytest.approx(expected)
    assert core.bias_variance(H[:1], p)[1] == 0
    assert core.bias_variance(np.array([p - 0.1, p + 0.1]), p)[:2] == pytest.approx((0, 0.01))
