"""The claims and verdicts of /descent, against SciPy, scikit-learn and plain arithmetic."""

import sys
from dataclasses import replace
from textwrap import indent

import msgspec
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.metrics import log_loss

import data
import solvers
from board import render, translate
from board.scene.tour import without
from pages.descent import race, recorded_runs, scaling, separable, steps
from pages.descent.separable_points import APART, MIXED
from tests.oracles import logistic_regression

RADIUS, Y = data.tumours().X[:, 0], data.tumours().y
X1 = np.column_stack([np.ones(len(Y)), (RADIUS - 13) / 3])


def gradient(theta, X=X1, y=Y, g=expit):
    return X.T @ (g(X @ theta) - y) / len(y)


def oracle(X, y, lam=0):
    """scikit-learn's θ, and its mean log loss."""
    model = logistic_regression(lam, solver="newton-cholesky", tol=1e-12)
    model.fit(X, y)
    return np.append(model.intercept_, model.coef_), log_loss(y, model.predict_proba(X))


def said(frame):
    return translate(frame.verdict.text, "en")


@pytest.mark.parametrize("model", ["logistic", "linear"])
@pytest.mark.parametrize("update", ["simultaneous", "sequential", "sum", "replace"])
def test_the_arithmetic_on_show_is_the_step_that_is_taken(model, update):
    alpha, g = 0.02 if update == "sum" else 0.7, expit if model == "logistic" else np.asarray
    frame = render(steps.SCENE, {"model": model, "update": update, "alpha": alpha, "step": 1})
    theta = frame["theta"]
    slope = gradient(theta, g=g) * (len(Y) if update == "sum" else 1)
    if update == "sequential":
        slope[1] = gradient(theta - [alpha * slope[0], 0], g=g)[1]
    expected = theta * [update != "replace", 1] - alpha * slope
    assert_allclose(frame["run"].path[2], expected)
    for j, formula in enumerate(frame.formulas[2:]):
        shown = {key: text.strip("()").replace("−", "-") for key, text in formula.values.items()}
        assert_allclose(float(shown["slope"]), slope[j], rtol=0.006)
        assert_allclose(float(shown["new"]), expected[j], atol=0.005, rtol=0.001)


def test_the_opening_run_ends_at_scikit_learns_fit():
    frame, (theta, loss) = render(steps.SCENE, {"step": 60}), oracle(X1[:, 1:], Y)
    assert frame["stop"] == "converged"
    assert_allclose(frame["theta"], theta, atol=0.01)
    assert_allclose(frame["cost"], loss, atol=1e-6)


def test_the_tries_show_a_bounce_a_blow_up_and_another_path():
    bounce, blow_up, sequential = (render(steps.SCENE, t.changes) for t in steps.SCENE.tries)
    assert (np.diff(bounce["run"].costs[30:]) > 0).any()
    assert bounce["run"].costs.max() < 5
    assert blow_up["run"].costs[-1] > 1e5
    usual = render(steps.SCENE, {**steps.SCENE.tries[2].changes, "update": "simultaneous"})
    assert abs(sequential["run"].path[1] - usual["run"].path[1]).max() > 0.5
    assert_allclose(sequential["run"].theta, usual["run"].theta, atol=0.02)


@pytest.mark.parametrize(
    ("alpha", "met"), [(5, False), (12, True), (15, True), (25, False), (31.7, False), (37, False)]
)
def test_the_challenge_needs_an_alpha_neither_small_nor_large(alpha, met):
    state = steps.SCENE.state({"alpha": alpha})
    assert steps.SCENE.challenge.met(state, render(steps.SCENE, state)) == met


@pytest.mark.parametrize("kind", ["standardised", "centred", "divided"])
def test_rescaling_keeps_the_start_and_the_lowest_cost(kind):
    hours, passed = scaling.students()
    assert_allclose(render(scaling.SCENE, {"scaling": kind})["lowest"], oracle(hours, passed)[1])
    raw, rescaled = (scaling.valley(k).J.cost(scaling.path(k, 1)[0]) for k in ("raw", kind))
    assert_allclose(raw, rescaled)


def test_the_steps_needed_are_those_of_a_plain_loop():
    hours, passed = scaling.students()
    frame = render(scaling.SCENE)
    for side, mean, spread in ("raw", 0, 1), ("standardised", hours.mean(), hours.std()):
        X = np.column_stack([np.ones(len(hours)), (hours - mean) / spread])
        for alpha, need in zip([0.03, 0.3, 3], frame["needs"][side], strict=True):
            theta, count = np.array([0.5 - 0.4 * mean, -0.4 * spread]), 0
            while np.linalg.norm(slope := gradient(theta, X, passed)) >= 1e-4 and count < 10_000:
                theta, count = theta - alpha * slope, count + 1
            assert need == ("bounces" if count == 10_000 else count)
    assert frame["needs"]["raw"][1] > 30 * frame["needs"]["standardised"][2]


@pytest.mark.parametrize("side", scaling.NAMES)
def test_the_bottom_holds_descent_only_below_the_stated_limit(side):
    valley = scaling.valley(side)
    for share, stays in (0.97, True), (1.03, False):
        theta = valley.best + 1e-4
        for _ in range(300):
            theta = theta - share * valley.alpha_limit * valley.J.gradient(theta)
        assert (np.linalg.norm(theta - valley.best) < 2e-4) == stays


@pytest.mark.parametrize("problem", race.TRACKS)
def test_the_race_has_one_start_one_finish_and_the_true_optimum(problem):
    frame = render(race.SCENE, {"problem": problem, "across": 1, "up": 0.5})
    X = X1 if problem == "tumours" else np.column_stack([np.ones(len(Y)), RADIUS])
    assert_allclose(frame["lowest"], 0 if problem == "bowl" else oracle(X[:, 1:], Y)[1], atol=1e-13)
    assert tuple(frame["field"]) == solvers.OPTIMISERS
    for racer in frame["field"].values():
        slopes = [2 * (t - 5) if problem == "bowl" else gradient(t, X) for t in racer.path]
        flat = np.linalg.norm(slopes, axis=1) < 1e-7
        assert racer.path[0].tolist() == [1, 0.5]
        assert not flat[:-1].any() and flat[-1] == (racer.status == "converged")
        costs = race.valley(problem).J.costs(racer.path)
        assert_allclose(racer.gaps, costs - frame["lowest"], atol=1e-15)


def test_the_table_counts_what_scipy_and_descent_really_evaluate():
    field, J = render(race.SCENE)["field"], race.valley("tumours").J
    bfgs, descent = field["bfgs"], field["gradient-descent"]
    options = {"gtol": 0, "maxiter": bfgs.steps}
    result = minimize(J.cost, bfgs.path[0], jac=J.gradient, method="BFGS", options=options)
    assert bfgs.spent == (result.nfev, result.njev, 0)
    assert descent.spent == (0, descent.steps, 0)


def test_an_optimiser_that_gives_up_is_shown_as_stopped_early(monkeypatch):
    J = race.valley("tumours").J
    # A cost with few digits defeats a line search before the gradient is flat.
    coarse = replace(J, cost=lambda theta: round(J.cost(theta), 3))
    racers = solvers.race(coarse, np.array([-5.0, 1.0]), 8, race.MOST_STEPS)
    monkeypatch.setattr(race, "racer", lambda problem, start, name, alpha: racers[name])
    frame = render(race.SCENE, {"count": "evaluations"})
    early = [key for key, racer in racers.items() if racer.run.gave_up]
    assert early and "Stopped early" in said(frame)
    assert early == [k for k, racer in frame["field"].items() if racer.status == "stopped_early"]
    assert frame.panels["gaps"].marks[-1]["x"].tolist() == [sum(racers[k].total) for k in early]


@pytest.mark.parametrize("problem", ["tumours", "raw"])
def test_the_ten_lines_on_show_run_and_end_where_the_races_bfgs_does(problem):
    frame = render(race.SCENE, {"problem": problem, "beside": "code"})
    [[code]] = frame.panels["code"].rows
    X = X1 if problem == "tumours" else np.column_stack([np.ones(len(Y)), RADIUS])
    names = {"np": np, "sigmoid": expit, "Vector": None, "Pair": None}
    exec(f"def fit(X, y, start):\n{indent(code, '    ')}", names)
    assert len(code.splitlines()) == 10
    assert_allclose(names["fit"](X, Y, frame["field"]["bfgs"].path[0]), frame["found"], atol=0.005)


def test_without_scipy_the_tour_of_the_race_replays_its_own_starts(monkeypatch):
    scene = race.SCENE
    solved = [scene.starts[n] | dict(step.solution) for n, step in enumerate(scene.tour, 1)]
    states = [*scene.starts, *solved]
    expected = [render(scene, state)["found"] for state in states]
    monkeypatch.setattr(recorded_runs, "lattice", lambda x, y: [])
    runs = msgspec.msgpack.decode(race.record_races(), type=recorded_runs._Runs)
    monkeypatch.setattr(recorded_runs, "_runs", lambda: runs)
    monkeypatch.setattr(recorded_runs, "HAS_SCIPY", False)
    monkeypatch.setattr(race, "racer", race.racer.__wrapped__)
    for name in ("scipy", "scipy.optimize"):
        monkeypatch.setitem(sys.modules, name, None)
    assert [render(scene, state)["found"] for state in states] == expected


def test_nothing_shows_the_endless_slope_while_further_steps_are_asked_about():
    [question] = [q for q in separable.SCENE.questions if q.id == "perfect-accuracy"]
    frame = without(render(separable.SCENE, question.before), question.conceals.split())
    assert not frame.panels["ray"].marks and "stop" not in [r.key for r in frame.readouts]


def test_on_separable_points_theta_grows_and_the_cost_falls_at_every_step():
    frames = [render(separable.SCENE, {"step": step}) for step in range(5, 201, 15)]
    assert {(f["accuracy"], f["stop"], f.verdict.kind) for f in frames} == {
        (1, "no_minimum", "perfect")
    }
    assert (np.diff([f["length"] for f in frames]) > 0).all()
    assert (np.diff([f["cost"] for f in frames]) < 0).all()


@pytest.mark.parametrize(("points", "lam"), [(APART, 0.001), (APART, 1), (APART, 100), (MIXED, 0)])
def test_a_penalty_or_an_overlap_gives_scikit_learns_minimum(points, lam):
    frame, table = render(separable.SCENE, {"points": points, "lambda": lam}), np.array(points)
    best = oracle(table[:, :2], table[:, 2], lam)[0]
    assert f"‖θ‖ = {np.linalg.norm(best):.2f}" in said(frame)
    assert ("converges" in said(frame)) == np.allclose(frame["theta"], best, atol=0.01)


def test_no_penalty_gives_one_class_a_minimum():
    frame = render(separable.SCENE, {"points": ((0, 1, 1), (1, 0, 1)), "lambda": 1})
    assert (frame.verdict.kind, frame["stop"]) == ("one class", "no_minimum")
