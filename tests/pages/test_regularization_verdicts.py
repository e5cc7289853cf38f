"""Each verdict of the regularisation page against a plain computation, with its advice followed."""

import re

import numpy as np
from pytest import approx
from scipy.optimize import minimize
from scipy.special import expit

from board import render, translate
from pages.common.houses import SIZES
from pages.regularization import lasso, normal_equation, penalty, shrink
from tests.pages.by_hand import figures, rounds_to, sums, value, works_out
from tests.pages.sweep import sweep


def says(frame):
    return translate(frame.verdict.text, "en")


def shown(frame, key):
    return next(readout.text for readout in frame.readouts if readout.key == key)


def adds_up(frame):
    return rounds_to(value("{loss} + {penalty}".format(**figures(frame))), shown(frame, "cost"))


def quartic(state):
    """Its prices along the chart and at the houses, by least squares with rows for the penalty."""
    unit, first = penalty.UNITS[state["units"]], penalty.FIRST[state["penalised"]]
    rows = np.diag(np.sqrt(state["lambda"]) / float(unit) ** np.arange(5))[first:]
    X = np.vander(penalty.HOUSE_SIZES, 5, increasing=True)
    theta = np.linalg.lstsq(np.vstack([X, rows]), np.append(penalty.PRICES, 0 * rows[:, 0]))[0]
    return np.polyval(theta[::-1], SIZES), X @ theta


def test_every_verdict_on_the_quartic_describes_its_curve_and_its_advice_helps():
    x, y, seen = penalty.HOUSE_SIZES, penalty.PRICES, set()
    limits = {"high": np.polyval(np.polyfit(x, y, 2), SIZES), "weights": y.mean(), "all": 0}
    for state in sweep(penalty.SCENE, 400):
        frame, lam, which = render(penalty.SCENE, state), state["lambda"], state["penalised"]
        curve, fitted = quartic(state)
        to_limit = np.abs(curve - limits[which])
        if np.abs(curve - np.polyval(np.polyfit(x, y, 4), SIZES)).max() < 0.03:
            kind = "weak" if lam else "free"
        elif which == "all" and y.mean() - fitted.mean() > 0.03:
            kind = "sunk"
        elif to_limit.max() < 0.03:
            kind = {"high": "quadratic", "weights": "flat"}[which]
        else:
            furthest = quartic(state | {"lambda": 1e7})[0]
            kind = "between" if np.abs(furthest - limits[which]).max() < 0.03 else "short"
        if "Raise λ" in says(frame):
            raised = render(penalty.SCENE, state | {"lambda": 1e7})["curve"]
            assert np.abs(raised - limits[which]).max() < 0.03, state
        assert frame.verdict.kind == kind, state
        assert ("Raise λ" in says(frame)) == (kind == "between")
        assert adds_up(frame), state
        assert frame["training"] == approx(np.mean((fitted - y) ** 2) / 2)
        seen.add(kind)
    assert seen == {"free", "weak", "sunk", "quadratic", "flat", "between", "short"}


def curvature(model, lam):
    rows = shrink.problem(model)
    X, ridge = np.column_stack([np.ones(20), rows.X]), np.array([0, lam])
    spread = np.ones(20)
    if model == "logistic":
        theta = np.zeros(2)
        for _ in range(20):
            h = expit(X @ theta)
            spread = h * (1 - h)
            slope = X.T @ (h - rows.y) + ridge * theta
            theta -= np.linalg.solve(X.T * spread @ X + np.diag(ridge), slope)
    return np.linalg.eigvalsh(X.T * spread @ X + np.diag(ridge)).max() / 20


def side(number, *limits):
    return [np.sign(round(number - limit, 9)) for limit in limits]


def test_every_verdict_on_a_step_agrees_with_the_curvature_and_with_the_readouts():
    edges = [(1, 20), (0.9999, 20), (0.2, 100), (0.2001, 100), (0.3999, 100), (0.4, 100), (2, 0)]
    edges += [(0.03, 1)]
    on_edges = [shrink.SCENE.state({"alpha": alpha, "lambda": lam}) for alpha, lam in edges]
    seen = set()
    for state in [*on_edges, *sweep(shrink.SCENE, 300, rule=True)]:
        frame, alpha, lam = render(shrink.SCENE, state), state["alpha"], state["lambda"]
        factor = round(1 - alpha * lam / 20, 9)
        stability = round(alpha * curvature(state["model"], lam), 9)
        assert side(value(shown(frame, "factor")), -1, 0, 1) == side(factor, -1, 0, 1)
        assert side(value(shown(frame, "stability")), 2) == side(stability, 2)
        if stability >= 2:
            kind = "overshoots" if factor > -1 else "grows"
            assert f"is {shown(frame, 'stability')}," in says(frame)
        else:
            kind = "flips" if factor < 0 else "shrinks" if lam else "plain"
        assert frame.verdict.kind == kind, state
        assert kind == "plain" or shown(frame, "factor") in says(frame)
        worked = [sides for formula in frame.formulas for sides in sums(formula)]
        assert len(worked) == 2 and all(works_out(*sides) for sides in worked), state
        seen.add(kind)
    assert seen == {"overshoots", "grows", "flips", "shrinks", "plain"}


def test_the_chart_says_so_when_the_arrows_are_not_on_it():
    seen = set()
    for state in sweep(shrink.SCENE, 100):
        frame = render(shrink.SCENE, state)
        chart, (theta0, theta1) = frame.panels["main"], frame["path"][state["step"]]
        inside = chart.x.low <= theta0 <= chart.x.high and chart.y.low <= theta1 <= chart.y.high
        texts = [text.written("en") for mark in chart.marks for text in mark.get("text", ())]
        assert any("off the chart" in text for text in texts) == (not inside), state
        seen.add(inside)
    assert seen == {True, False}


def test_the_repair_does_not_name_a_smallest_eigenvalue_that_the_readout_denies():
    frame = render(normal_equation.SCENE, {"lambda": 100})
    assert frame["smallest"] == approx(8)
    assert "smallest eigenvalue" not in says(frame)


def test_every_verdict_on_the_normal_equation_agrees_with_its_rank_and_with_descent():
    seen = set()
    for state in sweep(normal_equation.SCENE, 200):
        frame, lam = render(normal_equation.SCENE, state), state["lambda"]
        X, y = normal_equation.table(state["m"], state["repeat"])
        n = X.shape[1]
        A, dependent = X.T @ X + lam * np.diag(np.arange(n) > 0), np.linalg.matrix_rank(X) < n
        step = np.eye(n) - 1.5 * A / np.linalg.eigvalsh(A).max()
        start = normal_equation.START[:n] - np.linalg.pinv(A, 1e-10) @ X.T @ y
        gap = np.linalg.norm(np.linalg.matrix_power(step, 300) @ start)
        if dependent and not lam:
            kind = "singular"
        elif round(gap, 3):
            kind = "slow"
            assert f"still {shown(frame, 'gap')} away" in says(frame)
        else:
            kind = "repaired" if dependent else "regular"
        assert frame.verdict.kind == kind, state
        assert frame["gap"] == approx(gap, abs=1e-8)
        if lam:
            assert float(frame.panels["matrix"].rows[1][2].text) > state["m"], state
        seen.add(kind)
    assert seen == {"singular", "slow", "repaired", "regular"}


def lasso_weights(lam):
    """With θ = u − v and both at least 0, the L1 cost is smooth, and a bound gives exact zeros."""
    X, y = lasso.rows()[:2]

    def J(p):
        z = p[0] + X @ (p[1:7] - p[7:])
        slope = X.T @ (expit(z) - y)
        cost = np.sum(np.logaddexp(0, z) - y * z) + lam * p[1:].sum()
        return cost, np.concatenate([[np.sum(expit(z) - y)], lam + slope, lam - slope])

    bounds = [(None, None)] + [(0, None)] * 12
    p = minimize(J, np.zeros(13), jac=True, bounds=bounds, tol=1e-14).x
    return p[1:7] - p[7:]


def test_every_verdict_on_the_lasso_names_the_weights_that_scipy_sets_to_zero():
    names, seen = [translate(name, "en") for name in lasso.FEATURES.values()], set()
    for state in sweep(lasso.SCENE, 150):
        frame, lam = render(lasso.SCENE, state), state["lambda"]
        assert adds_up(frame), state
        zeros = lasso_weights(lam) == 0 if state["penalty"] == "l1" else np.zeros(6, bool)
        if lam == 0 or state["penalty"] == "l2":
            kind = "ridge" if lam else "free"
        else:
            kind = "all dropped" if zeros.all() else "some dropped" if zeros.any() else "all kept"
        assert frame.verdict.kind == kind, state
        assert frame["kept"] == 6 - zeros.sum()
        if kind == "some dropped":
            assert re.search("needs: (.*)\\.", says(frame))[1].split(", ") == list(
                np.array(names)[zeros]
            )
        if "Raise λ" in says(frame):
            assert render(lasso.SCENE, state | {"lambda": 10 * lam})["kept"] < 6
        seen.add(kind)
    assert seen == {"free", "ridge", "all kept", "some dropped", "all dropped"}
    assert render(lasso.SCENE, lasso.SCENE.tries[1].changes)["kept"] == 1
