"""Conjugate gradient, BFGS and L-BFGS from `scipy.optimize.minimize`, as iterators of θ."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from core import TOLERANCE, Objective, Vector, is_flat

MAX_STEPS = 1000

# SciPy's own stopping rules are turned off, so that one rule judges every optimiser.
METHODS: dict[str, tuple[str, dict[str, float]]] = {
    "conjugate-gradient": ("CG", {"gtol": 0}),
    "bfgs": ("BFGS", {"gtol": 0}),
    "l-bfgs": ("L-BFGS-B", {"gtol": 0, "ftol": 0, "maxfun": 10**9}),
}


def minimise(
    name: str, J: Objective, theta: Vector, max_steps: int, arrived: Callable[[Vector], bool]
) -> None:
    """Show `arrived` the start and each step, until it says True or SciPy gives up."""
    # SciPy is slow to import, and most scenes never need it.
    from scipy import optimize

    start = np.array(theta, dtype=float)
    if arrived(start) or max_steps == 0:
        return

    def after_step(x: Vector) -> None:
        if arrived(x.reshape(start.shape).copy()):
            raise StopIteration

    method, options = METHODS[name]
    minimize: Any = optimize.minimize  # its stubs want the method as a literal
    with np.errstate(all="ignore"):
        minimize(
            lambda x: J.cost(x.reshape(start.shape)),
            start.flatten(),
            jac=lambda x: J.gradient(x.reshape(start.shape)).ravel(),
            method=method,
            callback=after_step,
            options={**options, "maxiter": max_steps},
        )


def _iterates(
    name: str, J: Objective, theta: Vector, max_steps: int, tolerance: float
) -> Iterator[Vector]:
    """SciPy cannot be paused, so it runs to the end and its steps are replayed."""
    path: list[Vector] = []

    def arrived(here: Vector) -> bool:
        path.append(here)
        return is_flat(J.gradient(here), tolerance)

    minimise(name, J, theta, max_steps, arrived)
    yield from path


def conjugate_gradient(
    J: Objective, theta: Vector, max_steps: int = MAX_STEPS, tolerance: float = TOLERANCE
) -> Iterator[Vector]:
    """Search along the gradient, bent by the last direction."""
    return _iterates("conjugate-gradient", J, theta, max_steps, tolerance)


def bfgs(
    J: Objective, theta: Vector, max_steps: int = MAX_STEPS, tolerance: float = TOLERANCE
) -> Iterator[Vector]:
    """Newton's method with a Hessian learnt from the gradients seen so far."""
    return _iterates("bfgs", J, theta, max_steps, tolerance)


def lbfgs(
    J: Objective, theta: Vector, max_steps: int = MAX_STEPS, tolerance: float = TOLERANCE
) -> Iterator[Vector]:
    """BFGS that remembers only its last ten steps."""
    return _iterates("l-bfgs", J, theta, max_steps, tolerance)
