"""The L1 penalty, and its proximal Newton step, which sets weights to exactly 0."""

import numpy as np

from ..arrays import Matrix, Vector
from ..checkpoints import checkpoint
from .losses import Local, Loss, gram
from .steps import LARGEST_HESSIAN

DAMPING = 1e-13


class Lasso:
    """The penalty Σₖⱼ strengthsⱼ |uₖⱼ|."""

    def __init__(self, A: Matrix, loss: Loss, strengths: Vector) -> None:
        self.A, self.loss, self.strengths = A, loss, strengths

    def penalty(self, U: Matrix) -> float:
        return float(np.sum(np.abs(U) @ self.strengths))

    def step(self, U: Matrix, local: Local) -> tuple[Matrix, float]:
        """To the minimum of the penalty plus the loss's parabola; and the fall that it promises."""
        gradient = local.slope @ self.A.T
        # A feature at 0 whose slope is weaker than its penalty stays there for this step.
        live = np.any((U != 0) | (np.abs(gradient) >= self.strengths), axis=0)
        A = self.A if live.all() else self.A[live]
        start, slope, strengths = U[:, live], gradient[:, live], self.strengths[live]
        goal = U.copy()
        if start.size <= LARGEST_HESSIAN:
            H, every = self.loss.hessian(A, local), np.tile(strengths, len(U))
            goal[:, live] = minimise(H, slope.ravel(), start.ravel(), every).reshape(start.shape)
        else:
            # The whole Hessian would not fit in memory, so each class moves by its own.
            for k, curvature in enumerate(local.curvature):
                goal[k, live] = minimise(gram(A, curvature), slope[k], start[k], strengths)
        step = goal - U
        saved = np.sum((np.abs(U) - np.abs(goal)) @ self.strengths)
        return step, float(saved - np.vdot(gradient, step))


def minimise(H: Matrix, gradient: Vector, start: Vector, strengths: Vector) -> Vector:
    """The u that minimises gᵀδ + δᵀHδ/2 + Σ strengths·|u|, where δ = u − start.

    With the signs of u fixed this is a linear system. Solve it; if a weight would change sign,
    stop where it is 0 and drop it; then let in the weights whose slope beats their penalty.
    """
    H = H + DAMPING * H.diagonal().max() * np.eye(len(H))
    u, free = start.copy(), strengths == 0
    settled = False
    for _round in range(20 * len(u) + 20):
        slope = gradient + H @ (u - start)
        signs, active = np.sign(u), free | (u != 0)
        if settled:
            excess = np.where(active, 0, np.abs(slope) - strengths * (1 + 1e-9))
            if excess.max() <= 0:
                break
            entering = excess >= excess.max() / 2
            signs[entering], active = -np.sign(slope[entering]), active | entering

        while True:
            checkpoint()
            at = np.flatnonzero(active)
            move = -np.linalg.solve(H[at][:, at], (slope + strengths * signs)[at])
            shrinking = (move * signs[at] < 0) & ~free[at]
            backwards = shrinking & (u[at] == 0)
            if not backwards.any():
                break
            active[at[backwards]] = False
        if settled and not np.any((u[at] == 0) & ~free[at]):
            break

        reach = np.where(shrinking, -u[at] / np.where(shrinking, move, 1), np.inf)
        length = reach.min(initial=1.0)
        u[at] += length * move
        u[at[reach <= length]] = 0
        settled = length == 1
    return u
