"""Newton's method with a search along each step."""

from typing import NamedTuple

from ..arrays import EPSILON, Matrix
from ..checkpoints import checkpoint
from .lasso import Lasso
from .losses import Local
from .steps import Ridge

MAX_STEPS = 1000
PRECISION = 1e-12  # stop when a step promises less than this share of the cost
ROUNDING = 1e-9  # a promise below this share may fail through rounding alone
STALLED = 1e-5  # sixteen steps that gain less than this share are getting nowhere
MANY_SCORES = 1_000_000  # above this, memory is too dear to hold two trial points at once

Problem = Ridge | Lasso


class Point(NamedTuple):
    U: Matrix
    Z: Matrix
    local: Local
    cost: float


class Descent(NamedTuple):
    end: Point
    costs: list[float]
    settled: bool


def point(problem: Problem, U: Matrix, Z: Matrix | None = None) -> Point:
    checkpoint()
    scores = U @ problem.A if Z is None else Z
    local = problem.loss.at(scores)
    return Point(U, scores, local, local.total + problem.penalty(U))


def descend(
    problem: Problem,
    here: Point,
    negligible: float,
    max_steps: int = MAX_STEPS,
    until_stalled: bool = False,
) -> Descent:
    """Step until the cost is within `negligible`, plus a share of itself, of its lowest value."""
    costs = [here.cost]
    for _step in range(max_steps):
        step, promise = problem.step(here.U, here.local)
        enough = PRECISION * here.cost + negligible
        # The slopes and curvatures are several times the size of the scores, so let them go.
        U, Z, cost = here.U, here.Z, here.cost
        del here
        if abs(promise) <= enough:
            # Too small a step to see in the cost still doubles the correct digits of θ.
            here = point(problem, U + step, Z + step @ problem.A)
            if here.cost <= cost + enough:
                return Descent(here, [*costs, here.cost], True)
            del here
            return Descent(point(problem, U, Z), costs, True)
        better = _search(problem, U, Z, cost, step, promise)
        if better is None:
            settled = abs(promise) <= ROUNDING * cost + 100 * negligible
            return Descent(point(problem, U, Z), costs, settled)
        here, better = better, None
        del Z
        costs.append(here.cost)
        if until_stalled and len(costs) > 16 and costs[-17] - here.cost < STALLED * here.cost:
            break
    return Descent(here, costs, False)


def _search(
    problem: Problem, U: Matrix, Z: Matrix, cost: float, step: Matrix, promise: float
) -> Point | None:
    change = step @ problem.A

    def along(length: float) -> Point:
        return point(problem, U + length * step, Z + length * change)

    best = point(problem, U + step, Z + change)
    # A parabola falls by half the promise. More means an exponential tail: go further.
    if isinstance(problem, Ridge) and cost - best.cost > 0.58 * promise > 0:
        for length in (2.0, 4.0) if Z.size <= MANY_SCORES else ():
            further = along(length)
            if not further.cost < best.cost:
                break
            best = further
        return best

    length = 1.0
    while not best.cost < cost - 1e-4 * length * max(promise, 0):
        length *= 0.4
        if not length * abs(promise) > EPSILON * cost or length < 1e-30:
            return None
        del best
        best = along(length)
    return best
