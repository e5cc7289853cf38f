"""Coordinates in which the features are of one size and far from parallel."""

from typing import NamedTuple

import numpy as np

from ..arrays import EPSILON, Matrix, Vector, blocks

# Bounds on the smallest eigenvalue of the features' correlation matrix, penalty included.
ROUND = 1e-3  # above this, the features serve as they are
SOLVABLE = 1e-9  # above this, products of features keep enough digits


class Basis(NamedTuple):
    """θ = U @ to_theta gives the scores U @ A. A's first row is the intercept's."""

    A: Matrix  # (d, m)
    to_theta: Matrix  # (d, n + 1)
    from_theta: Matrix  # (n + 1, d)


def scaled_basis(X: Matrix, lam: Vector) -> Basis:
    """Centre each feature and give it unit length, counting its penalty as part of it."""
    m, n = X.shape
    A = np.empty((n + 1, m))
    A[0], features = m**-0.5, A[1:]
    # Measured from the first row, a constant column is exactly 0.
    for rows in blocks(m, n, least=64):
        np.subtract(X[rows].T, X[0][:, None], out=features[:, rows])
    shift = features.sum(axis=1) / m
    features -= shift[:, None]
    mean, squares = X[0] + shift, np.einsum("jm,jm->j", features, features)
    varies = squares > m * (2 * EPSILON * mean) ** 2
    length = np.where(varies, np.sqrt(squares + lam), 1.0)
    features *= (varies / length)[:, None]

    from_theta = np.diag(np.concatenate([[m**0.5], length * varies]))
    to_theta = np.diag(np.concatenate([[m**-0.5], 1 / length]))
    from_theta[1:, 0], to_theta[1:, 0] = mean * m**0.5, -mean / length
    if varies.all():
        return Basis(A, to_theta, from_theta)
    keep = np.append(True, varies)
    # In place, since A may be the largest array in memory.
    for row, kept in enumerate(np.flatnonzero(keep)):
        A[row] = A[kept]
    return Basis(A[: keep.sum()], to_theta[keep], from_theta[:, keep])


def is_round(A: Matrix) -> bool:
    return bool(np.linalg.eigvalsh(A @ A.T)[0] > SOLVABLE)


def round_basis(X: Matrix, lam: Vector) -> Basis:
    """`scaled_basis`, with near-parallel features turned apart and dependent ones merged."""
    basis = scaled_basis(X, lam)
    A, to_theta, from_theta = basis
    features, ridge = A[1:], to_theta[1:, 1:] ** 2 @ lam
    if len(features) < 2 or ridge.min() > SOLVABLE:
        return basis

    squares, directions = np.linalg.eigh(features @ features.T + np.diag(ridge))
    if squares[0] > ROUND:
        return basis
    if squares[0] > SOLVABLE * squares[-1]:
        lengths = np.sqrt(squares)
    else:
        lengths, directions = _independent_directions(features, ridge, to_theta[1:, 0])

    turn, back = np.zeros((2, len(lengths) + 1, len(A)))
    turn[0, 0] = back[0, 0] = 1
    turn[1:, 1:], back[1:, 1:] = (directions / lengths).T, (directions * lengths).T
    for some in blocks(A.shape[1], len(A), least=1024):
        A[: len(turn), some] = turn @ A[:, some]
    return Basis(A[: len(turn)], turn @ to_theta, from_theta @ back.T)


def _independent_directions(
    features: Matrix, ridge: Vector, offsets: Vector
) -> tuple[Vector, Matrix]:
    """Singular values and vectors from the features themselves: their products lose too much."""
    n, m = features.shape
    R = np.diag(np.sqrt(ridge))[ridge > 0]
    for some in blocks(m, n, least=8 * n):
        R = np.vstack([R, features[:, some].T])
        if len(R) > 2 * n:
            R = np.asarray(np.linalg.qr(R, mode="r"))
    svd = np.linalg.svd(R, full_matrices=False)
    # A feature far from 0 was rounded at its full size, before it was centred.
    rounding = EPSILON * m**0.5 * (svd.S[0] + 2 * np.linalg.norm(svd.Vh * offsets, axis=1))
    real = np.greater(svd.S, rounding + 8 * EPSILON)
    return svd.S[real], svd.Vh[real].T
