"""Follow an optimiser, and say truthfully how it ended."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from math import isfinite

import numpy as np

from .arrays import Matrix, Stop, Vector
from .messages import InputError, _
from .objectives import Objective

TOLERANCE = 1e-7  # a gradient shorter than this is flat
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


def run(
    J: Objective, iterates: Iterator[Vector], max_steps: int, tolerance: float = TOLERANCE
) -> Run:
    """Take steps until the gradient is flat, the cost blows up, or the steps run out."""
    thetas, flat, overflowed = [], False, False
    # Divergence is a result to show, so its overflows are expected.
    with np.errstate(all="ignore"):
        for theta in islice(iterates, max_steps + 1):
            thetas.append(theta)
            gradient = J.gradient(theta)
            flat, overflowed = is_flat(gradient, tolerance), not isfinite(gradient.sum())
            if flat or overflowed:
                break
        path = np.array(thetas, dtype=float)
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
