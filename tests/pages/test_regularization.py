import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose
from pytest import approx
from scipy.special import expit
from sklearn.linear_model import Ridge
from sklearn.preprocessing import StandardScaler

import core
from board import render, translate
from board.scene.tour import without
from pages.common.houses import SIZES
from pages.regularization import lasso, normal_equation, penalty, shrink
from tests.oracles import logistic_regression

X, PRICES = penalty.HOUSE_SIZES, penalty.PRICES


def says(frame):
    return translate(frame.verdict.text, "en")


def best_polynomial(degree):
    return np.polyval(np.polyfit(X, PRICES, degree), SIZES)


def test_a_penalty_of_1000_on_the_last_two_weights_leaves_the_best_quadratic():
    free, tamed = (render(penalty.SCENE, {"lambda": lam})["curve"] for lam in (0, 1000))
    assert_allclose(free, best_polynomial(4), atol=1e-8)
    assert_allclose(tamed, best_polynomial(2), atol=0.01)
    assert np.abs(free - tamed).max() > 0.5


@pytest.mark.parametrize("lam", [1e-3, 1, 1e7])
def test_the_usual_penalty_is_ridge_and_is_right_on_average(lam):
    frame = render(penalty.SCENE, {"lambda": lam, "penalised": "weights"})
    ridge = Ridge(lam).fit(np.vander(X, 5, increasing=True)[:, 1:], PRICES)
    assert_allclose(frame["theta"], [ridge.intercept_, *ridge.coef_], rtol=1e-6)
    assert frame["miss"] == approx(0, abs=1e-9)


@pytest.mark.parametrize("lam", [1, 1e7])
def test_penalising_the_intercept_leaves_the_predictions_low_by_lambda_theta0_over_m(lam):
    frame = render(penalty.SCENE, {"lambda": lam, "penalised": "all"})
    assert frame["miss"] == approx(lam * frame["theta"][0] / len(X))


def slopes(model, theta):
    """Of the mean loss alone."""
    rows = shrink.problem(model)
    z = theta[0] + theta[1] * rows.X[:, 0]
    errors = (expit(z) if model == "logistic" else z) - rows.y
    return np.array([errors.mean(), np.mean(errors * rows.X[:, 0])])


@pytest.mark.parametrize("model", ["linear", "logistic"])
def test_each_step_is_a_shrink_of_the_weight_alone_plus_the_plain_step(model):
    for step in (0, 1, 20):
        frame = render(shrink.SCENE, {"model": model, "alpha": 0.5, "lambda": 8, "step": step})
        theta = frame["theta"]
        assert frame["factor"] == approx(0.8)
        assert_allclose(frame["plain"], -0.5 * slopes(model, theta))
        assert_allclose(frame["path"][step + 1], theta * [1, 0.8] + frame["plain"])
    assert_allclose(-0.5 * slopes(model, frame["best"]), [0, 0.2 * frame["best"][1]], atol=1e-8)


@pytest.mark.parametrize("model", ["linear", "logistic"])
def test_descent_settles_just_where_the_verdict_says(model):
    for alpha, lam in itertools.product([0.1, 0.3, 0.6, 1.5, 3, 10], [0, 3, 21, 50, 100, 300]):
        frame = render(shrink.SCENE, {"model": model, "alpha": alpha, "lambda": lam})
        theta, factor = frame["best"] + 1e-6, 1 - alpha * lam / 20
        for _ in range(60):
            theta = theta * [1, factor] - alpha * slopes(model, theta)
        grew = np.linalg.norm(theta - frame["best"]) > 1.5e-6
        assert grew == (frame.verdict.kind in ("overshoots", "grows")), (alpha, lam)
        assert ("flips" in says(frame)) == (factor <= -1 or (factor < 0 and not grew))


@pytest.mark.parametrize("repeat", [False, True])
@pytest.mark.parametrize("m", range(2, 13))
def test_lambda_makes_the_normal_equation_solvable_and_descent_agrees(m, repeat):
    X1, y = normal_equation.table(m, repeat)
    singular = np.linalg.matrix_rank(X1) < X1.shape[1]
    assert singular == (repeat or m <= 3)
    L = np.diag([0] + [1] * (X1.shape[1] - 1))
    for lam in (0, 0.01, 1, 100):
        frame = render(normal_equation.SCENE, {"m": m, "repeat": repeat, "lambda": lam})
        true_values = np.linalg.eigvalsh(X1.T @ X1 + lam * L)
        assert frame["smallest"] == approx(true_values[0], abs=1e-9)
        floor, direction = frame.panels["main"].marks[0], normal_equation.flattest(X1, lam)[1]
        moved = frame["theta"] + np.outer(floor["x"], direction)
        costs = np.sum((moved @ X1.T - y) ** 2, axis=1) + lam * np.sum(moved[:, 1:] ** 2, axis=1)
        assert_allclose(floor["y"], (costs - costs.min()) / (2 * m), atol=1e-9)
        assert (frame.verdict.kind == "singular") == (singular and lam == 0)
        low, high = normal_equation.WEIGHT.span
        assert all(low < weight < high for weight in [*frame["theta"][1:], *frame["descended"][1:]])
        if frame.verdict.kind == "singular":
            assert_allclose(frame["theta"], np.linalg.pinv(X1) @ y, atol=1e-9)
            assert np.linalg.norm(X1 @ (frame["descended"] - frame["theta"])) < 0.1 < frame["gap"]
            continue
        ridge = Ridge(lam).fit(X1[:, 1:], y)
        expected = np.append(ridge.intercept_, ridge.coef_)
        assert_allclose(frame["theta"], expected, atol=1e-9)
        agrees = np.linalg.norm(frame["descended"] - expected) < 0.0005
        assert frame.verdict.kind == (("repaired" if singular else "regular") if agrees else "slow")
        assert agrees or lam != 1


@pytest.mark.parametrize("lam", [0.1, 2, 10, 60, 1000])
def test_both_penalties_agree_with_scikit_learn_and_only_l1_gives_zeros(lam):
    rows, y = lasso.rows()[:2]
    for name, ratio in (("l1", 1), ("l2", 0)):
        frame = render(lasso.SCENE, {"lambda": lam, "penalty": name})
        oracle = logistic_regression(
            lam, l1_ratio=ratio, solver="saga", tol=1e-9, max_iter=50_000, random_state=0
        )
        weights = oracle.fit(rows, y).coef_[0]
        assert_allclose(frame["theta"][1:], weights, atol=1e-4)
        assert frame["kept"] == np.count_nonzero(weights)
        named = [translate(feature, "en") in says(frame) for feature in lasso.FEATURES.values()]
        assert named == list((weights == 0) & weights.any())
        assert ("every weight to exactly 0" in says(frame)) == (not weights.any())


def test_every_l1_path_ends_at_zero_and_no_l2_path_does():
    assert not lasso.paths(True)[-1].any()
    assert lasso.paths(False).all()


def test_the_tumours_are_standardised_by_their_training_rows():
    train, held_out = core.split(lasso.TUMOURS.y, 369 / 569)
    scaler = StandardScaler().fit(lasso.TUMOURS.X[train])
    assert len(train) == 200
    assert_allclose(lasso.rows()[2], scaler.transform(lasso.TUMOURS.X[held_out]), atol=1e-12)


@pytest.mark.parametrize("question", shrink.SCENE.questions, ids=lambda question: question.id)
def test_the_shrink_rule_is_hidden_until_a_question_is_answered(question):
    asked = render(shrink.SCENE, question.before)
    answered = render(shrink.SCENE, question.before | question.after)
    assert not asked.formulas
    assert answered.formulas


def test_no_bars_show_the_equal_halves_while_they_are_asked_for():
    [question] = [q for q in normal_equation.SCENE.questions if q.id == "copies"]
    hidden = f"{question.conceals} {normal_equation.SCENE.tour_only}".split()
    chart = without(render(normal_equation.SCENE, question.before), hidden).panels["weights"]
    assert not any("fill" in mark for mark in chart.marks)
