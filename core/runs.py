"""Follow an optimiser, and say truthfully how it ended."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import isfinite

import numpy as np

from .arrays import Matrix, Stop, Vector
from .messages import InputError, _
from .objectives import Objective

TOLERANCE = 1e-7  # a gradient shorter than this is flat
ROUNDING = 1e-13  # and one shorter than this is only rounding error
TRIAL = 30  # steps for which a flat gradient must stay flat
WORSE = 10  # a run that ends this many times above its first cost has diverged
BLOW_UP = 1e9  # and one that gets this far above it is cut short


@dataclass(frozen=True)
class Run:
    path: Matrix  # (steps + 1, *θ.shape), the start first
    costs: Vector  # (steps + 1,)
    stop: Stop
    gave_up: bool = False  # the optimiser ended with steps left and the gradient not flat
    blew_up: bool = False  # the cost grew until the run was cut short

    @property
    def steps(self) -> int:
        return len(self.path) - 1

    @property
    def theta(self) -> Vector:
        return self.path[-1]

    @property
    def bouncing(self) -> bool:
        """Whether the run ends overshooting to and fro (α too large), not creeping downhill."""
        if self.stop is Stop.CONVERGED or self.blew_up or self.steps < 2:
            return False
        recent = self.costs[-max(3, self.steps // 4) :]
        if np.any(np.diff(recent) > 1e-9 * np.abs(recent[1:])):
            return True
        # A bounce can also keep one height, or settle from above, with no rise in J.
        before, last = np.diff(self.path[-3:], axis=0)
        return bool(np.vdot(before, last) < -0.999 * np.vdot(before, before))


def is_flat(gradient: Vector, tolerance: float = TOLERANCE) -> bool:
    """The stopping rule: ‖∇J‖ < tolerance."""
    return bool(np.vdot(gradient, gradient) < tolerance**2)


def _wobble_fades(thetas: list[Vector]) -> bool:
    """Whether the path's to and fro is dying down, however slight it is beside the drift."""
    # Each difference doubles a part that changes sign at every step, and all but cancels the rest.
    before, last = (np.linalg.norm(wobble) for wobble in np.diff(thetas[-6:], n=4, axis=0))
    return bool(last <= max(before, ROUNDING * np.linalg.norm(thetas[-1])))


def _follow(
    J: Objective, iterates: Iterator[Vector], max_steps: int, tolerance: float
) -> tuple[list[Vector], bool]:
    """The path, and whether it ends where the gradient is flat and stays so.

    With too large an α, a path can cross the bottom and be thrown out again. So a flat spot is put
    on trial: the optimiser goes on for a while. If it stays, those steps are left out of the path.
    """
    thetas: list[Vector] = []
    arrival = 0  # the step since which the gradient has been flat
    for step, theta in enumerate(iterates):
        thetas.append(theta)
        gradient = J.gradient(theta)
        if not is_flat(gradient, tolerance):
            arrival = step + 1
            if step >= max_steps or not isfinite(gradient.sum()):
                break
            continue
        stays = step >= arrival + TRIAL and _wobble_fades(thetas)
        if stays or is_flat(gradient, ROUNDING) or not J.has_minimum():
            break
        if step >= max_steps + TRIAL:
            return thetas[: max_steps + 1], False
    return thetas[: min(arrival, max_steps) + 1], arrival < len(thetas)


def run(
    J: Objective, iterates: Iterator[Vector], max_steps: int, tolerance: float = TOLERANCE
) -> Run:
    """Take steps until the gradient stays flat, the cost blows up, or the steps run out."""
    # Divergence is a result to show, so its overflows are expected.
    with np.errstate(all="ignore"):
        thetas, flat = _follow(J, iterates, max_steps, tolerance)
        path = np.array(thetas, dtype=float)
        overflowed = not isfinite(J.gradient(path[-1]).sum())
        costs = J.costs(path)

    finite = np.isfinite(costs) & np.isfinite(path).reshape(len(path), -1).all(axis=1)
    if not finite[0]:
        raise InputError(_("The cost at the start is not a finite number. Start nearer to 0."))
    wild = ~finite | (costs > BLOW_UP * max(abs(costs[0]), 1))
    if overflowed or wild.any():
        first = int(wild.argmax()) if wild.any() else len(path) - 1
        end = first + int(finite[first])
        return Run(path[:end], costs[:end], Stop.DIVERGED, blew_up=True)

    if not flat and costs[-2:].max() > costs[0] + (WORSE - 1) * abs(costs[0]):
        stop = Stop.DIVERGED
    elif not J.has_minimum():
        # On separable data the gradient fades although J can always be lowered.
        stop = Stop.NO_MINIMUM
    else:
        stop = Stop.CONVERGED if flat else Stop.OUT_OF_STEPS
    return Run(path, costs, stop, gave_up=not flat and len(path) <= max_steps)
