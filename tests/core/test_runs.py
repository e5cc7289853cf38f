"""`converged` means that the optimiser comes to rest, and not only that it passes a flat spot."""

from itertools import islice

import numpy as np
import pytest

import core
import data
from core import Stop

TUMOURS = data.tumours()
X1 = core.with_ones((TUMOURS.X[:, :1] - 13) / 3)
# J = (θ₀² + 10 θ₁²) / 2, so both kinds of descent are stable just when α < 0.2.
VALLEY = core.linear_objective(np.diag(np.sqrt([2, 20])), [0, 0])


@pytest.mark.parametrize("alpha", [31.7, 37])
def test_a_path_that_brushes_the_stopping_rule_and_leaves_is_bouncing(alpha):
    J = core.logistic_objective(X1, TUMOURS.y)
    result = core.run(J, core.gradient_descent(J, np.array([2, 4.5]), alpha), 60, 1e-4)
    assert (result.stop, result.steps, result.bouncing) == (Stop.OUT_OF_STEPS, 60, True)
    assert min(np.linalg.norm(J.gradient(theta)) for theta in result.path) < 1e-4


@pytest.mark.parametrize("optimiser", [core.gradient_descent, core.sequential_descent])
@pytest.mark.parametrize("alpha", [0.1, 0.19, 0.1999, 0.2001, 0.21, 0.5, 1, 1e300])
@pytest.mark.parametrize("start", [(1, 1e-9), (1e-5, 1e-8), (0, 1e-11)])
def test_a_run_converges_only_below_the_stability_limit(optimiser, alpha, start):
    result = core.run(VALLEY, optimiser(VALLEY, np.array(start, float), alpha), 100, 1e-4)
    assert (result.stop is Stop.CONVERGED) == (alpha < 0.2)
    assert result.steps <= 100 and not result.gave_up


def test_a_flat_spot_at_the_last_step_is_tested_too():
    start = np.array([1, 1e-9])
    for alpha, stop in (0.1, Stop.CONVERGED), (0.21, Stop.OUT_OF_STEPS):
        first = int(np.ceil(np.log(1e-4) / np.log(1 - alpha)))
        result = core.run(VALLEY, core.gradient_descent(VALLEY, start, alpha), first, 1e-4)
        assert (result.stop, result.steps) == (stop, first)


def test_any_optimiser_converges_at_the_step_from_which_it_stays():
    visits = np.array([[1.0, 1], [0, 1e-9], [1, 1], [1e-8, 0], [1e-9, 0]])
    result = core.run(VALLEY, iter(visits), 10)
    assert (result.stop, result.steps) == (Stop.CONVERGED, 3)


def test_newton_ends_by_itself_once_only_rounding_is_left():
    J = core.logistic_objective(core.with_ones(TUMOURS.X[:, :4] * 1000), TUMOURS.y)
    path = list(islice(core.newton(J, np.zeros(5)), 40))
    assert len(path) < 15
    assert core.is_flat(J.gradient(path[-1]))
