"""The softmax page against scikit-learn, SciPy and arithmetic."""

import itertools
import json
from decimal import Decimal

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit, softmax
from sklearn.metrics import confusion_matrix
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import data
from board import render
from board.session.wire import frame_parts
from pages.common.classes import classes_of
from pages.softmax import digits, powers, regions, scores, two_classes, versus
from tests.oracles import logistic_regression
from tests.pages.many_classes import cost


def oracle(lam, **more):
    return logistic_regression(lam, solver="newton-cholesky", tol=1e-10, **more)


def design(changes):
    state = regions.SCENE.state(changes)
    rows = classes_of(state).rows
    return PolynomialFeatures(state["degree"]).fit_transform(
        StandardScaler().fit_transform(rows.X)
    ), rows.y


def lowest_cost(X1, y, lam):
    fit = oracle(lam).fit(X1[:, 1:], y)
    return cost(np.column_stack([fit.intercept_, fit.coef_]), X1, y, lam)


@pytest.mark.parametrize(
    "changes", [{}, {"data": "penguins", "degree": 4}, {"data": "blobs", "classes": 6, "degree": 2}]
)
@pytest.mark.parametrize("lam", [0.013, 70])
def test_the_best_theta_has_scikit_learns_cost(changes, lam):
    frame = render(regions.SCENE, changes | {"lambda": lam, "best": True})
    assert frame["cost"] == pytest.approx(lowest_cost(*design(changes), lam), abs=1e-8)
    assert frame["h"].sum() == pytest.approx(1)
    assert frame.verdict.kind == "best"


@pytest.mark.parametrize(
    ("alpha", "lam", "kind"),
    [
        (0.01, 1, "falling"),
        (1, 1, "falling"),
        (3, 1, "best"),
        (30, 1, "overshot"),
        (3, 100, "overshot"),
    ],
)
def test_descent_follows_the_derived_gradient_and_is_judged_truly(alpha, lam, kind):
    X1, y = design({})
    theta, costs = np.zeros((3, 3)), [np.log(3)]
    for _step in range(20):
        error = softmax(X1 @ theta.T, axis=1) - np.eye(3)[y]
        theta = theta - alpha * (error.T @ X1 + lam * theta * [0, 1, 1]) / len(y)
        costs.append(cost(theta, X1, y, lam))
    frame = render(regions.SCENE, {"alpha": alpha, "lambda": lam, "step": 20})
    assert_allclose(frame["theta"], theta, rtol=1e-6, atol=1e-9)
    assert frame["cost"] == pytest.approx(costs[-1])
    assert frame.verdict.kind == kind
    assert (costs[-1] < lowest_cost(X1, y, lam) + 0.01) == (kind == "best")
    assert np.any(np.diff(costs) > 0) == (kind == "overshot")


def test_a_shrink_factor_below_minus_1_blows_the_weights_up():
    frame = render(regions.SCENE, {"alpha": 4, "lambda": 100})
    assert "blew up" in str(frame.verdict.text)
    assert frame["cost"] > 1e9


@pytest.mark.parametrize("K", [2, 6])
def test_the_start_costs_log_k(K):
    frame = render(regions.SCENE, {"data": "blobs", "classes": K, "step": 0})
    assert (frame.verdict.kind, frame["cost"]) == ("start", pytest.approx(np.log(K)))


def test_the_chart_does_not_show_where_the_cost_starts_while_that_is_asked():
    [question] = [q for q in regions.SCENE.questions if q.id == "cost"]
    state = regions.SCENE.state(question.before)

    def shows_log_3(concealed):
        parts = frame_parts(regions.SCENE, state, render(regions.SCENE, state), "en", 0, concealed)
        count = json.loads(parts["costs:plot"])["marks"]
        heights = [y for i in range(count) for y in json.loads(parts[f"costs:{i}"])["y"]]
        return np.isclose(heights, np.log(3), atol=0.01).any()

    assert shows_log_3([]) and not shows_log_3(question.conceals.split())


def test_no_penalty_on_iris_leaves_no_best_theta():
    frame = render(regions.SCENE, {"lambda": 0, "best": True})
    X1, y = design({})
    assert frame.verdict.kind == "unbounded"
    assert X1[y == 0, 1].max() < X1[y != 0, 1].min()


def test_an_edit_changes_one_number_and_leaves_the_cached_fit_alone():
    before = render(regions.SCENE)["theta"].copy()
    frame = render(regions.SCENE, {"class": "2", "weight1": -3})
    assert np.argwhere(frame["theta"] != before).tolist() == [[2, 1]]
    assert frame["cost"] == pytest.approx(cost(frame["theta"], *design({}), 1))
    assert frame.verdict.kind == "edited"
    assert_allclose(render(regions.SCENE)["theta"], before)
    assert render(regions.SCENE, {"class": "9"}).shown["class"] == "1"


@pytest.mark.parametrize(("shift", "T"), list(itertools.product((0, 3, 700, 1000), (0.1, 1, 10))))
def test_a_shift_changes_nothing_and_overflow_is_called_only_when_true(shift, T):
    frame = render(scores.SCENE, {"shift": shift, "temperature": T})
    assert_allclose(frame["h"], softmax(np.array([2, 1, -1]) / T))
    assert frame["loss"] == pytest.approx(-np.log(frame["h"][0]))
    with np.errstate(over="ignore"):
        assert ("too large" in str(frame.verdict.text)) == np.isinf(np.exp((2 + shift) / T))


def test_the_verdict_gives_the_ratio_of_the_two_leaders():
    frame = render(scores.SCENE, {"z3": 4, "temperature": 2})
    assert f"bird is {frame['h'][2] / frame['h'][0]:.2f} times" in str(frame.verdict.text)
    assert "Equal scores" in str(render(scores.SCENE, {"z2": 2}).verdict.text)


@pytest.mark.parametrize("exponent", [-50, 20, 1002, 10050])
def test_huge_powers_are_written_rightly(exponent):
    front, tens = powers.written_power(exponent).split("×10")
    tens = tens.translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789"))
    assert f"{front}e{int(tens):+}" == f"{Decimal(exponent).exp():.1e}"


@pytest.mark.parametrize(("first", "second"), [(2, 0.5), (-3, 3), (3, 3), (0.7, -0.7)])
def test_two_class_softmax_is_the_sigmoid_and_costs_more_off_the_star(first, second):
    frame = render(two_classes.SCENE, {"theta1": first, "theta2": second, "lambda": 4})
    assert_allclose(frame["H"][:, 0], expit((first - second) * two_classes.ALONG))
    assert_allclose(frame["sigmoid"], frame["H"][:, 0])
    excess = 4 / len(two_classes.X) * ((first + second) / 2) ** 2
    assert frame["cost"] - frame["logistic_cost"] == pytest.approx(excess, abs=1e-12)
    assert ("costs the same" in str(frame.verdict.text)) == (first == -second)


@pytest.mark.parametrize("lam", [0.01, 1, 100])
def test_softmax_at_lambda_is_logistic_regression_at_half_of_it(lam):
    fitted = two_classes.SCENE.controls[-1].action({"lambda": lam})
    logistic = oracle(lam / 2).fit(two_classes.X, two_classes.IS_FIRST)
    assert fitted["theta1"] - fitted["theta2"] == pytest.approx(logistic.coef_[0, 0], abs=2e-4)
    assert logistic.intercept_[0] == pytest.approx(0, abs=1e-8)


@pytest.mark.parametrize("lam", [0, 0.01, 0.1, 1])
def test_one_vs_all_loses_the_middle_class_and_softmax_keeps_it(lam):
    frame = render(versus.SCENE, {"lambda": lam})
    assert (frame["one_vs_all"], frame["softmax"]) == (0, 15)
    assert frame["centre"][0][1] == pytest.approx(15 / 135)


def test_both_lose_it_at_lambda_10():
    assert render(versus.SCENE, {"lambda": 10}).verdict.kind == "both lose"


@pytest.mark.parametrize(
    ("gap", "size", "lam"), list(itertools.product((1, 2, 3), (5, 25, 60), (0.01, 100)))
)
def test_the_contest_agrees_with_scikit_learn(gap, size, lam):
    X, y = versus.sample(gap, size)
    apart, together = (
        int(np.sum(model.fit(X, y).predict(X[y == 1]) == 1))
        for model in (OneVsRestClassifier(oracle(lam)), oracle(lam))
    )
    frame = render(versus.SCENE, {"gap": gap, "size": size, "lambda": lam})
    assert (frame["one_vs_all"], frame["softmax"]) == (apart, together)
    kinds = [["both lose", "softmax keeps"], ["one-vs-all keeps", "both keep"]]
    assert frame.verdict.kind == kinds[apart > 0][together > 0]


def test_digits_agree_with_scikit_learn_on_rows_that_it_never_saw():
    rows, (training, held) = data.digits(), digits.split()
    assert sorted([*training.ravel(), *held]) == list(range(len(rows.y)))
    assert len(held) == digits.HELD_OUT
    fit = logistic_regression(10, solver="newton-cg", tol=1e-10)
    fit.fit(rows.X[training.ravel()], rows.y[training.ravel()])
    frame = render(digits.SCENE)
    assert_allclose(frame["theta"][:, 1:], fit.coef_, atol=1e-5)
    assert_allclose(frame["counts"], confusion_matrix(rows.y[held], fit.predict(rows.X[held])))
    assert frame["held_out"] > 0.93
    assert "rightly" in str(frame.verdict.text)
    assert frame["h"].argmax() == frame["truth"]


def test_a_drawing_of_the_picked_digit_gets_the_same_probabilities():
    picked = render(digits.SCENE)
    assert_allclose(render(digits.SCENE, picked.shown)["h"], picked["h"])


def test_the_tries_fool_the_model_as_they_say():
    misread, off_centre = (render(digits.SCENE, t.changes) for t in digits.SCENE.tries[1:])
    assert misread["h"].argmax() != misread["truth"]
    assert "misreads" in str(misread.verdict.text)
    assert off_centre["h"].argmax() != 1
    assert render(digits.SCENE, {"drawing": "000gg000" * 8})["h"].argmax() == 1


def test_weights_are_drawn_upright_and_the_0_objects_to_ink_in_its_centre():
    frame = render(digits.SCENE)
    weights = frame["theta"][:, 1:].reshape(10, 8, 8)
    assert np.all(weights[0, 3:5, 3:5] < 0)
    left, bottom = digits.TILES.corners[7]
    drawn = frame.panels["main"].field.shades[bottom : bottom + 8, left : left + 8][::-1]
    assert np.corrcoef(drawn.ravel(), weights[7].ravel())[0, 1] > 0.98


def test_a_huge_penalty_leaves_each_digits_average_less_the_overall_one():
    X = data.digits().X[digits.split()[0][:10]]
    weights = render(digits.SCENE, {"each": 10, "lambda": 1000})["theta"][:, 1:]
    assert_allclose(weights * 1000 / 10, X.mean(axis=0) - X.mean(axis=(0, 1)), atol=0.01)
