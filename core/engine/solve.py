"""From a table and a loss to θ: choose coordinates, choose a start, descend, and judge."""

from typing import NamedTuple

import numpy as np

from ..arrays import Labels, Matrix, Stop, Vector
from .basis import is_round, round_basis, scaled_basis
from .lasso import Lasso
from .losses import ClassLoss, CrossEntropy, LogLoss, Loss
from .newton import Point, Problem, descend, point
from .separation import separates
from .steps import Ridge

NEGLIGIBLE = 1e-11  # of one example's loss: where to stop if the cost may fall for ever
SAMPLE_EVERY = 11  # a prime, so that labels in a repeating order are all sampled
TALL = 5000  # rows


class Solution(NamedTuple):
    theta: Matrix  # (outputs, n + 1)
    costs: Vector
    stop: Stop


def solve(
    X: Matrix, loss: Loss, lam: Vector, l1: bool = False, start: Matrix | None = None
) -> Solution:
    m, penalised = len(X), lam > 0
    if loss.weights is not None and not loss.weights.all():
        rows = np.flatnonzero(loss.weights)
        X, loss = X[rows], loss.take(rows)

    problem: Problem
    l1, unique = l1 and bool(penalised.any()), bool(penalised.all())
    if l1:
        # Turning the features would mix the weights that have to be exactly 0.
        A, to_theta, from_theta = scaled_basis(X, np.zeros_like(lam))
        problem = Lasso(A, loss, to_theta[:, 1:] @ lam)
        unique = unique and start is not None and is_round(A)
    else:
        A, to_theta, from_theta = round_basis(X, lam)
        problem = Ridge(A, loss, (to_theta[:, 1:] * lam) @ to_theta[:, 1:].T)

    negligible = loss.noise
    if isinstance(loss, ClassLoss) and not penalised.all():
        negligible = NEGLIGIBLE * (1 if loss.weights is None else loss.weights.mean())
    warm = start @ from_theta if unique and start is not None else None
    # Rounding can keep a runaway fit creeping, so judge it once it stalls, and resume if need be.
    plain = not penalised.any()
    end, costs, settled = descend(problem, _start(problem, warm), negligible, until_stalled=plain)

    runs_away = False
    if isinstance(loss, ClassLoss) and not penalised.all():
        if penalised.any():
            free = X[:, ~penalised]
            runs_away = solve(free, loss, lam[~penalised]).stop is Stop.NO_MINIMUM
        else:
            runs_away = separates(A, loss, end, settled)
    if plain and not (settled or runs_away):
        end, more, settled = descend(problem, end, negligible)
        costs += more[1:]
    stop = Stop.NO_MINIMUM if runs_away else Stop.CONVERGED if settled else Stop.OUT_OF_STEPS

    theta = end.U @ to_theta
    if loss.outputs > 1:
        # Softmax ignores a shift common to all classes, so take the one that is penalised least.
        shift = theta.mean(axis=0)
        if l1:
            median = np.sort(theta[:, 1:], axis=0)[(loss.outputs - 1) // 2]
            shift[1:] = np.where(penalised, median, shift[1:])
        theta = theta - shift
    return Solution(theta, np.array(costs) / m, stop)


def _start(problem: Problem, warm: Matrix | None) -> Point:
    """The better of the intercepts alone and a guess: the caller's, or a fit to a sample."""
    A, loss = problem.A, problem.loss
    U = np.zeros((loss.outputs, len(A)))
    U[:, 0] = loss.intercepts() / A[0, 0]
    if not isinstance(loss, ClassLoss):
        return point(problem, U if warm is None or isinstance(problem, Ridge) else warm)

    if warm is None and isinstance(problem, Ridge) and A.shape[1] > max(TALL, 200 * len(A)):
        some = slice(None, None, SAMPLE_EVERY)
        # A light penalty reins in features that are rare in the sample.
        P = problem.P / SAMPLE_EVERY + np.eye(len(A)) * 0.1 / A.shape[1]
        sample = Ridge(np.ascontiguousarray(A[:, some]), loss.take(some), P)
        warm = descend(sample, point(sample, U), 1.0, max_steps=10).end.U
    if warm is None:
        return point(problem, U)
    if loss.outputs > 1 and isinstance(problem, Ridge):
        warm = warm - warm.mean(axis=0)
    guess = point(problem, warm)
    return guess if guess.cost < loss.baseline() else point(problem, U)


def is_separated(X1: Matrix, y: Labels, K: int) -> bool:
    """Whether weights on just these columns can lower some example's loss and raise none."""
    constant = np.all(X1[0] == X1, axis=0)
    has_intercept = np.any(constant & (X1[0] != 0))
    if constant.all():
        return bool(has_intercept) and not np.bincount(y, minlength=K).all()
    loss = LogLoss(y, None) if K == 2 else CrossEntropy(y, None, K)
    if has_intercept:
        return solve(X1, loss, np.zeros(X1.shape[1])).stop is Stop.NO_MINIMUM

    lengths = np.linalg.norm(X1, axis=0)
    svd = np.linalg.svd(X1 / np.where(lengths > 0, lengths, 1), full_matrices=False)
    A = svd.U[:, 1e-13 * svd.S[0] < svd.S].T
    problem = Ridge(A, loss, np.zeros((len(A), len(A))))
    origin = point(problem, np.zeros((loss.outputs, len(A))))
    end, _costs, settled = descend(problem, origin, NEGLIGIBLE)
    return separates(A, loss, end, settled)
