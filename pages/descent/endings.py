"""How a descent ends: one judgement, for the sentence, the readout and the race's table."""

from functools import lru_cache

import numpy as np

import core
from core import Run, Stop

from .maps import Valley


def _resting_place(valley: Valley, rate: float) -> core.Vector:
    """Replacing θ₀ by its step is descent on J + θ₀² / 2α, so it heads for that cost's bottom."""
    J, pull = valley.J, np.array([1 / rate, 0])
    pulled = core.Objective(
        lambda theta: J.cost(theta) + float(pull @ theta**2) / 2,
        lambda theta: J.gradient(theta) + pull * theta,
        lambda theta: J.hessian(theta) + np.diag(pull),
    )
    return core.run(pulled, core.newton(pulled, valley.best), 50).theta


@lru_cache(maxsize=256)
def growth(valley: Valley, rate: float, update: str = "simultaneous") -> float:
    """What each step multiplies a small miss by, in the long run. θ can rest only below 1."""
    H = valley.J.hessian(_resting_place(valley, rate) if update == "replace" else valley.best)
    if update == "sequential":
        step = np.eye(2) - np.linalg.solve(np.eye(2) / rate + np.tril(H, -1), H)
    else:
        step = np.diag([update != "replace", 1]) - rate * H
    return float(np.abs(np.linalg.eigvals(step)).max())


def ending(run: Run, valley: Valley, rate: float, update: str = "simultaneous") -> str:
    """A key of `ending_readout`. It is `out_of_steps` only if more steps would arrive."""
    if run.stop is Stop.CONVERGED:
        return "converged"
    factor = growth(valley, rate, update)
    # Log loss has a bounded slope, so however high it bounces, it cannot blow up.
    if valley.quadratic and factor > 1:
        return "diverged"
    if update == "replace" and factor < 1:
        return "off_target"
    return "bouncing" if factor >= 1 or run.bouncing else "out_of_steps"
