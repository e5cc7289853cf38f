import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import core
import solvers
from core import Stop

RNG = np.random.default_rng(0)
X1 = core.with_ones(RNG.normal(size=(60, 2)))
Y = (X1[:, 1] + RNG.logistic(size=60) > 0).astype(int)
ZERO = np.zeros(3)
BUILDERS = [
    (core.logistic_objective, (3,)),
    (core.linear_objective, (3,)),
    (core.sigmoid_squared_objective, (3,)),
    (core.softmax_objective, (2, 3)),
]


def differences(f, theta):
    nudges = 1e-6 * np.eye(theta.size).reshape(-1, *theta.shape)
    return np.array([np.ravel(f(theta + nudge) - f(theta - nudge)) / 2e-6 for nudge in nudges])


def descend(J, alpha, steps=200, start=ZERO):
    return core.run(J, core.gradient_descent(J, start, alpha), steps)


@pytest.mark.parametrize(("build", "shape"), BUILDERS)
@pytest.mark.parametrize("lam", [0, 2, [1, 5], [3, 0, 7]])
def test_derivatives_match_finite_differences(build, shape, lam):
    rng = np.random.default_rng(1)
    J, theta = build(X1, Y, lam, weights=rng.uniform(0, 2, 60)), rng.normal(size=shape)
    assert_allclose(J.gradient(theta).ravel(), differences(J.cost, theta).ravel(), atol=1e-8)
    assert_allclose(J.hessian(theta), differences(J.gradient, theta), atol=1e-8)


def test_cross_entropy_derivatives_match_finite_differences():
    Z, y = np.array([[0.3, -1.0, 2.0]]), np.array([1])
    slope, curvature = core.cross_entropy_slope, core.cross_entropy_curvature
    assert_allclose(slope(Z, y), differences(lambda Z: core.cross_entropy(Z, y), Z).T, atol=1e-8)
    assert_allclose(curvature(Z, y)[0], differences(lambda Z: slope(Z, y), Z), atol=1e-8)


@pytest.mark.parametrize(("build", "shape"), BUILDERS)
def test_costs_of_a_grid_are_the_cost_of_each_theta(build, shape):
    J, grid = build(X1, Y, 2), np.random.default_rng(1).normal(0, 300, (4, 5, *shape))
    assert_allclose(J.costs(grid), [[J.cost(theta) for theta in row] for row in grid])


def test_loops_matrices_and_the_shrink_factor_give_the_same_step():
    theta, J = np.array([0.5, -1, 2]), core.logistic_objective(X1, Y, 3)
    assert_allclose(core.gradient_by_loops(theta, X1, Y, 3), J.gradient(theta))
    assert_allclose(core.gradient_by_matrices(theta, X1, Y, 3), J.gradient(theta))
    shrunk = theta * np.append(1, [core.shrink_factor(0.1, 3, 60)] * 2)
    plain = 0.1 * core.gradient_by_loops(theta, X1, Y)
    assert_allclose(descend(J, 0.1, 1, theta).theta, shrunk - plain)


def test_a_sequential_update_uses_the_new_intercept():
    J = core.linear_objective([[1, 1]], [1])
    assert_allclose(core.run(J, core.sequential_descent(J, np.zeros(2), 0.5), 1).theta, [0.5, 0.25])


def test_replacing_the_intercept_by_its_step_penalises_it_with_lambda_m_over_alpha():
    J, alpha = core.linear_objective(X1, Y), 0.1
    lam = np.append(len(Y) / alpha, np.zeros(X1.shape[1] - 1))
    result = core.run(J, core.forgetful_descent(J, ZERO, alpha), 2000)
    assert_allclose(result.theta, core.normal_equation(X1, Y, lam))


def test_descent_agrees_with_the_normal_equation_even_when_it_is_singular():
    repeated = np.column_stack([X1, 2 * X1[:, 1]])
    for lam in (0, 5):
        result = descend(core.linear_objective(repeated, Y, lam), 0.2, 5000, np.zeros(4))
        assert result.stop is Stop.CONVERGED
        assert_allclose(result.theta, core.normal_equation(repeated, Y, lam), atol=1e-5)


def test_least_squares_is_stable_below_two_over_the_largest_curvature():
    J = core.linear_objective(X1, Y, 1)
    limit = 2 / core.largest_curvature(J, ZERO)
    assert descend(J, 0.95 * limit, 500).stop is Stop.CONVERGED
    assert descend(J, 1.05 * limit, 500).stop is Stop.DIVERGED


@pytest.mark.parametrize("alpha", [10, 1e6, 1e300])
def test_a_blow_up_leaves_a_finite_path(alpha):
    result = descend(core.linear_objective(X1, Y), alpha, 1000)
    assert (result.stop, result.blew_up, result.bouncing) == (Stop.DIVERGED, True, False)
    assert np.isfinite(result.path).all()
    assert np.isfinite(result.costs).all()


def test_log_loss_bounces_at_a_large_alpha_and_creeps_at_a_small_one():
    J = core.logistic_objective(X1, Y)
    for alpha in (20, 1000):
        assert descend(J, alpha).bouncing
        assert descend(J, alpha).steps == 200
    assert (descend(J, 0.01).stop, descend(J, 0.01).bouncing) == (Stop.OUT_OF_STEPS, False)
    assert descend(core.bowl_objective([5, 5, 5]), 1).bouncing


@pytest.mark.parametrize("build", [core.logistic_objective, core.sigmoid_squared_objective])
def test_a_flat_gradient_on_separable_data_is_not_convergence(build):
    parted, far = X1[:, 1] > 0, np.array([0, 1e5, 0])
    assert core.is_flat(build(X1, parted).gradient(far))
    assert descend(build(X1, parted), 1, start=far).stop is Stop.NO_MINIMUM
    assert descend(build(X1, parted, 1), 1, 5000).stop is Stop.CONVERGED


def test_one_class_has_no_minimum_unless_the_intercept_is_penalised():
    assert not core.logistic_objective(X1, np.ones(60), 1).has_minimum()
    assert core.logistic_objective(X1, np.ones(60), [1, 1, 1]).has_minimum()


@pytest.mark.parametrize("scale", [0, 10, 1000])
def test_newton_goes_downhill_from_any_start(scale):
    J = core.logistic_objective(X1, Y)
    result = core.run(J, core.newton(J, scale * np.array([1.0, -2, 1])), 100)
    assert result.stop is Stop.CONVERGED
    assert np.diff(result.costs).max() < 1e-12


@pytest.mark.parametrize(("build", "shape"), [BUILDERS[0], BUILDERS[3]])
def test_all_racers_share_a_start_a_stopping_rule_and_an_optimum(build, shape):
    J, start = build(X1, Y, 1), np.zeros(shape)
    best = (core.fit_logistic if len(shape) == 1 else core.fit_softmax)(X1[:, 1:], Y, 1)
    for racer in solvers.race(J, start, 1, 2000).values():
        assert racer.run.stop is Stop.CONVERGED
        assert_array_equal(racer.run.path[0], start)
        assert not core.is_flat(J.gradient(racer.run.path[-2]))
        assert_allclose(racer.run.theta, best.theta, atol=1e-5)
        assert_array_equal(racer.evaluations[[0, -1]], [(0, 0, 0), racer.total])


def test_evaluation_counts_are_scipys_own():
    from scipy.optimize import minimize

    J = core.logistic_objective(X1, Y, 1)
    racers = solvers.race(J, ZERO, 0.1, 4)
    oracle = minimize(J.cost, ZERO, jac=J.gradient, method="BFGS", options={"maxiter": 4})
    assert racers["bfgs"].total == (oracle.nfev, oracle.njev, 0)
    assert racers["gradient-descent"].total == (0, 4, 0)
    assert not racers["bfgs"].run.gave_up


@pytest.mark.parametrize("method", [solvers.bfgs, solvers.lbfgs, solvers.conjugate_gradient])
def test_an_optimiser_that_stops_early_is_said_to_have_given_up(method):
    J = core.logistic_objective(X1, Y, 1)
    result = core.run(J, method(J, ZERO, tolerance=0), 1000, tolerance=0)
    assert (result.stop, result.gave_up) == (Stop.OUT_OF_STEPS, True)
