"""The L2 penalty, and the Newton step that goes with it."""

from collections.abc import Callable

import numpy as np

from ..arrays import Matrix
from ..checkpoints import checkpoint
from .losses import Local, Loss, gram

CHEAP_HESSIAN = 2.5e6  # multiplications; above this, work without the whole Hessian
LARGEST_HESSIAN = 2500  # parameters
JITTER = 1e-15  # keeps a Hessian invertible when examples far from the boundary drop out of it


def conjugate_gradient(
    times: Callable[[Matrix], Matrix],
    precondition: Callable[[Matrix], Matrix],
    target: Matrix,
    accuracy: float,
    max_steps: int,
) -> tuple[Matrix, int]:
    """Solve times(x) = target, until the squared residual has fallen by `accuracy`."""
    x, residual = np.zeros_like(target), target
    direction = precondition(residual)
    size = first = np.vdot(residual, direction)
    for step in range(1, max_steps + 1):
        checkpoint()
        image = times(direction)
        curvature = np.vdot(direction, image)
        if not curvature > 0:
            return (x if step > 1 else direction), step
        x, residual = x + size / curvature * direction, residual - size / curvature * image
        corrected = precondition(residual)
        size, previous = np.vdot(residual, corrected), size
        if size <= accuracy * first:
            return x, step
        direction = corrected + size / previous * direction
    return x, max_steps


class Ridge:
    """The penalty Σₖ uₖᵀ P uₖ / 2."""

    def __init__(self, A: Matrix, loss: Loss, P: Matrix) -> None:
        self.A, self.loss, self.P = A, loss, P
        (d, m), K = A.shape, loss.outputs
        size = K * d
        hessian_work = size**2 * (m + size)
        self.direct = hessian_work < CHEAP_HESSIAN
        # Conjugate gradients get about as much work as the whole Hessian would take.
        affordable = size <= LARGEST_HESSIAN
        self.patience = max(10, hessian_work // (6 * size * m)) if affordable else 250
        self.may_go_direct = affordable and K > 1
        # A penalty keeps even the faintest curvature real, so the jitter must not swamp it.
        self.floor = 1e-15 if P.any() else 1.0
        self.inverses = np.empty((K, d, d))
        self.spent = np.inf  # products with the Hessian since `inverses` was made

    def penalty(self, U: Matrix) -> float:
        return float(np.vdot(U @ self.P, U)) / 2

    def step(self, U: Matrix, local: Local) -> tuple[Matrix, float]:
        """−H⁻¹g, and gᵀH⁻¹g, which is about twice the distance from the cost to its minimum."""
        downhill = -(local.slope @ self.A.T + U @ self.P)
        step = self._solve(local, downhill) if self.direct else self._iterate(local, downhill)
        return step, float(np.vdot(downhill, step))

    def _solve(self, local: Local, downhill: Matrix) -> Matrix:
        K, d = downhill.shape
        H = self.loss.hessian(self.A, local)
        if K == 1:
            H += self.P
        else:
            parts = H.reshape(K, d, K, d)
            np.einsum("kikj->kij", parts)[:] += self.P
            # A shift common to all classes changes nothing, so give it a curvature of its own.
            np.einsum("kili->kli", parts)[:] += np.einsum("kiki->i", parts) / K**2
        diagonal = H.reshape(-1)[:: len(H) + 1]
        diagonal += JITTER * len(H) ** 0.5 * (diagonal + self.floor * diagonal.sum() / len(H))
        checkpoint()
        try:
            step = np.linalg.solve(H, downhill.ravel())
        except np.linalg.LinAlgError:
            step = np.linalg.lstsq(H, downhill.ravel(), rcond=None)[0]
        return np.asarray(step, dtype=float).reshape(K, d)

    def _iterate(self, local: Local, downhill: Matrix) -> Matrix:
        """Solve with products alone, guided by each output's own Hessian from a recent step."""
        (K, d), A = downhill.shape, self.A
        fresh = self.spent > 1 + d / 8
        if fresh:
            own = np.array([gram(A, curvature) for curvature in local.curvature]) + self.P
            jitter = 1e-13 * np.einsum("kii->", own) / (K * d)
            self.inverses, self.spent = np.linalg.inv(own + jitter * np.eye(d)), 0

        def precondition(V: Matrix) -> Matrix:
            if K == 1:
                return V @ self.inverses[0]
            guess = (self.inverses @ (V - V.mean(axis=0))[:, :, None])[:, :, 0]
            return guess - guess.mean(axis=0)

        def times(V: Matrix) -> Matrix:
            return self.loss.bend(local, V @ A) @ A.T + V @ self.P

        guess = precondition(downhill)
        if fresh and K == 1:
            return guess
        # Far from the minimum a rough step does as well as an exact one.
        remaining = abs(float(np.vdot(guess, downhill))) / (local.total + 1e-300)
        accuracy = min(0.05, max(remaining**0.5, 1e-4))
        step, products = conjugate_gradient(times, precondition, downhill, accuracy, self.patience)
        self.spent += products
        self.direct = self.may_go_direct and products == self.patience
        return step
