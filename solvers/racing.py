"""One start, one stopping rule, and every evaluation counted when it happens."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np

from core import TOLERANCE, Indices, Objective, Run, Vector, gradient_descent, is_flat, newton, run

from .scipy_methods import METHODS, minimise

OPTIMISERS = ("gradient-descent", *METHODS, "newton")

Value = TypeVar("Value")


class Evaluations(NamedTuple):
    cost: int
    gradient: int
    hessian: int


@dataclass(frozen=True)
class Racer:
    run: Run
    evaluations: Indices  # (steps + 1, 3): costs, gradients and Hessians used to reach each θ
    total: Evaluations  # includes a last search that failed


def race(
    J: Objective,
    theta: Vector,
    alpha: float,
    max_steps: int,
    tolerance: float = TOLERANCE,
    optimisers: Sequence[str] = OPTIMISERS,
) -> dict[str, Racer]:
    """Run each optimiser from θ. Only gradient descent uses α. The referee's checks are free."""
    return {name: _enter(name, J, theta, alpha, max_steps, tolerance) for name in optimisers}


def _enter(
    name: str, J: Objective, theta: Vector, alpha: float, max_steps: int, tolerance: float
) -> Racer:
    calls: Counter[str] = Counter()
    tallies: list[Evaluations] = []
    path: list[Vector] = []

    def counted(kind: str, function: Callable[[Vector], Value]) -> Callable[[Vector], Value]:
        def call(here: Vector) -> Value:
            calls[kind] += 1
            return function(here)

        return call

    def tally() -> Evaluations:
        return Evaluations(calls["cost"], calls["gradient"], calls["hessian"])

    def tallied(iterates: Iterator[Vector]) -> Iterator[Vector]:
        for here in iterates:
            tallies.append(tally())
            yield here

    def arrived(here: Vector) -> bool:
        path.append(here)
        tallies.append(tally())
        return is_flat(J.gradient(here), tolerance)

    watched = Objective(
        counted("cost", J.cost), counted("gradient", J.gradient), counted("hessian", J.hessian)
    )
    if name == "gradient-descent":
        iterates = tallied(gradient_descent(watched, theta, alpha))
    elif name == "newton":
        iterates = tallied(newton(watched, theta))
    else:
        minimise(name, watched, theta, max_steps, arrived)
        iterates = iter(path)
    result = run(J, iterates, max_steps, tolerance)
    total = tally() if result.gave_up else tallies[result.steps]
    return Racer(result, np.array(tallies[: result.steps + 1]), total)
