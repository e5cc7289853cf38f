"""What the two scenes about local minima share: the costs' names, and their lowest points."""

from collections.abc import Iterable, Sequence

import numpy as np

import core
from board import Formula, fixed
from core import Matrix, Vector, _

SQUARED = _("Sigmoid + squared error")
LOG_LOSS = _("Sigmoid + log loss")
# A gentler slope than this moves θ by less than a pixel, so a path on show may end there.
LEVEL = 1e-4


def minima(J: core.Objective, guesses: Iterable[Sequence[float]]) -> Matrix:
    """The minimum nearest to each guess, the lowest first."""
    found = np.array([core.run(J, core.newton(J, np.array(at)), 50).theta for at in guesses])
    return found[np.argsort(J.costs(found))]


def descend(J: core.Objective, start: Sequence[float], alpha: float, steps: int) -> core.Run:
    return core.run(J, core.gradient_descent(J, np.array(start), alpha), steps, LEVEL)


def cost_formulas(squared: float, log: float) -> list[Formula]:
    return [
        Formula(
            r"#label \;\; J = \tfrac{1}{2m} {\textstyle\sum}\, (h - y)^2 = #cost",
            core.sigmoid_squared_cost,
            label=_("squared error:"),
            cost=fixed(squared, 3),
        ),
        Formula(
            r"#label \;\; J = -\tfrac{1}{m} {\textstyle\sum}\,"
            r" [y \log h + (1 - y) \log(1 - h)] = #cost",
            core.cost,
            label=_("log loss:"),
            cost=fixed(log, 3),
        ),
    ]


def reached(theta: Vector, bottoms: Matrix, within: float) -> int | None:
    """Which of the minima θ has come to, if any."""
    distances = np.linalg.norm(bottoms - theta, axis=1)
    return int(distances.argmin()) if distances.min() < within else None
