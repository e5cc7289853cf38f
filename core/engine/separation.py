"""Whether an unpenalised classifier has no best θ.

That is so exactly when some direction raises a margin and lowers none. Such a direction cannot
move an example that is still in doubt once Newton's method has settled, or there would be cost
left to gain. Ordinarily the doubtful examples pin down every direction, and that ends the test.
"""

import numpy as np

from ..arrays import Mask, Matrix, Vector, blocks
from ..checkpoints import checkpoint
from .losses import ClassLoss, CrossEntropy, gram
from .newton import Point
from .steps import LARGEST_HESSIAN, conjugate_gradient

TIE = 1e-9  # a margin this small, beside the largest, is 0
LOOSE = 1e-10  # an eigenvalue this small, beside the largest, pins nothing down
LARGEST_SEARCH = 5e7  # margins to work out
LARGEST_HELD = 2e7  # margins to hold at once
QUICK_EIGENVALUES = 1200  # parameters; above this they take long, and cannot be interrupted


def separates(A: Matrix, loss: ClassLoss, end: Point, settled: bool) -> bool:
    rivals = np.ones(end.Z.shape, dtype=bool)
    if isinstance(loss, CrossEntropy):
        rivals.put(loss.own, False)
    if loss.margins(end.Z)[rivals].min() > 1e-3:
        return True

    unit = 1 if loss.weights is None else loss.weights.mean()
    doubt = min(1e-6 * unit + 1e-7 * end.cost, 1e-3 * unit) if settled else np.inf
    doubtful = rivals & (np.abs(end.local.slope) > doubt)
    if _pinned_by_a_sample(A, np.all(doubtful == rivals, axis=0)):
        return False

    if end.U.size > QUICK_EIGENVALUES:
        if _is_witness(loss.margins(_drift(A, loss, end.U, doubtful) @ A), end.Z):
            return True
        if end.U.size > LARGEST_HESSIAN:
            return False
    pinning = _pinning(A, loss, doubtful)
    if _is_stiff(pinning):
        return False
    checkpoint()
    stiffness, directions = np.linalg.eigh(pinning)
    loose = directions[:, stiffness <= LOOSE * max(stiffness[-1], 1e-3)].T
    if len(loose) == 0:
        return False
    # The fit has been running away along the separating direction, if there is one.
    drift = (loose @ end.U.ravel() @ loose).reshape(end.U.shape)
    if _is_witness(loss.margins(drift @ A), end.Z):
        return True
    if len(loose) * rivals.size > LARGEST_SEARCH:
        return False
    loose = _moving_no_doubt(A, loss, loose.reshape(-1, *end.U.shape), doubtful)
    certain = rivals & ~doubtful
    if len(loose) * certain.sum() > LARGEST_HELD:
        return False
    B = np.empty((len(loose), certain.sum()))
    for margins, V in zip(B, loose, strict=True):
        checkpoint()
        margins[:] = loss.margins(V @ A)[certain]
    return _has_witness(B.T)


def _is_stiff(G: Matrix) -> bool:
    """Whether no eigenvalue can be loose: the trace is at least the largest of them."""
    try:
        np.linalg.cholesky(G - LOOSE * max(np.trace(G), 1e-3) * np.eye(len(G)))
    except np.linalg.LinAlgError:
        return False
    return True


def _is_witness(margins: Matrix, Z: Matrix) -> bool:
    top = margins.max()
    return bool(top > 1e-6 * np.abs(Z).max() and margins.min() >= -1e-3 * TIE * top)


def _pinned_by_a_sample(A: Matrix, open_examples: Mask) -> bool:
    """Whether some examples in which every class is still possible span all the features."""
    rows = np.flatnonzero(open_examples)
    if len(rows) < len(A):
        return False
    sample = A[:, rows[:: max(1, len(rows) // (40 * len(A)))]]
    stiffness = np.linalg.eigvalsh(sample @ sample.T)
    return bool(stiffness[0] > LOOSE * max(stiffness[-1], 1e-3))


def _pinning(A: Matrix, loss: ClassLoss, doubtful: Mask) -> Matrix:
    """The quadratic form Σ margin² over the doubtful margins."""
    K, d = loss.outputs, len(A)
    if K == 1:
        return gram(A, doubtful[0].astype(float))
    # A shift common to all classes moves no margin, so it is pinned by hand.
    G = np.kron(np.full((K, K), 1 / K), np.eye(d)).reshape(K, d, K, d)
    for own in range(K):
        members = loss.y == own
        examples, in_doubt = A[:, members], doubtful[:, members]
        for rival in np.flatnonzero(in_doubt.any(axis=1)):
            part = gram(examples, in_doubt[rival].astype(float))
            G[own, :, own] += part
            G[rival, :, rival] += part
            G[own, :, rival] -= part
            G[rival, :, own] -= part
    return G.reshape(K * d, K * d)


def _drift(A: Matrix, loss: ClassLoss, U: Matrix, doubtful: Mask) -> Matrix:
    """The part of U that moves no doubtful margin, found without forming `_pinning`."""

    def times(V: Matrix) -> Matrix:
        pull = doubtful * loss.margins(V @ A)
        if not isinstance(loss, CrossEntropy):
            return loss.margins(pull) @ A.T
        pull.put(loss.own, -pull.sum(axis=0))
        return -pull @ A.T

    return U - conjugate_gradient(times, lambda V: V, times(U), 1e-28, 2000)[0]


def _moving_no_doubt(A: Matrix, loss: ClassLoss, loose: Matrix, doubtful: Mask) -> Matrix:
    """The mixtures of the loose directions that leave every doubtful margin exactly as it is."""
    if not doubtful.any():
        return loose
    R = np.empty((0, len(loose)))
    for some in blocks(A.shape[1], len(loose) * loss.outputs, least=len(loose) // loss.outputs + 1):
        part = loss.take(some)
        margins = [part.margins(V @ A[:, some])[doubtful[:, some]] for V in loose]
        R = np.asarray(np.linalg.qr(np.vstack([R, np.transpose(margins)]), mode="r"))
    checkpoint()
    svd = np.linalg.svd(R)
    return np.tensordot(svd.Vh[np.count_nonzero(svd.S > 1e-2 * TIE) :], loose, axes=1)


def _has_witness(B: Matrix) -> bool:
    """Whether some v has Bv ≥ 0 and Bv ≠ 0. B's rows are rescaled in place."""
    lengths = np.sqrt(np.einsum("ij,ij->i", B, B))
    moving = lengths > TIE
    if not moving.any():
        return False
    B /= np.where(moving, lengths, np.inf)[:, None]
    margins = B @ _least_imbalance(B)
    return bool(margins.max() > 1e-7 and margins.min() >= -1e-6 * margins.max())


def _least_imbalance(B: Matrix) -> Vector:
    """The shortest Bᵀr with every r ≥ 1, by Lawson and Hanson's active-set method.

    By Stiemke's lemma it is 0 if the classes overlap. Otherwise it is a separating direction.
    """
    v = base = B.sum(axis=0)
    rows, extra = np.empty(0, dtype=np.intp), np.empty(0)
    for _round in range(30 * B.shape[1] + 30):
        margins = B @ v
        margins[rows] = 0
        worst = margins.argmin()
        if margins[worst] >= -TIE * np.linalg.norm(v) or np.linalg.norm(v) < TIE:
            break
        rows, extra = np.append(rows, worst), np.append(extra, 0.0)
        checkpoint()
        while (goal := np.linalg.lstsq(B[rows].T, -base, rcond=None)[0]).min(initial=1) <= 0:
            checkpoint()
            reach = np.where(goal <= 0, extra / np.maximum(extra + np.abs(goal), 1e-300), np.inf)
            extra = extra + reach.min() * (goal - extra)
            rows, extra = np.delete(rows, reach.argmin()), np.delete(extra, reach.argmin())
        extra = goal
        v = base + extra @ B[rows]
    return v
