"""The bytes that each stage of a fit takes at its peak, from its shape alone.

tests/playground/test_memory.py holds each figure to what is measured.
"""

from dataclasses import dataclass

from board import Uploaded
from core import InputError, Message, _
from core.arrays import BLOCK
from core.engine.separation import LARGEST_HELD
from core.engine.steps import LARGEST_HESSIAN
from data import limits

from .sources import Sheet, Source

NUMBER = 8
# Arrays of a block's size, and Python's own objects.
SUNDRIES = 2_000_000
MOST_STEPS = 500


@dataclass(frozen=True)
class Shape:
    """m usable rows, of which some train; n columns of X, which make `terms`; K scores a row."""

    m: int
    train: int
    n: int
    terms: int
    K: int
    model: str

    @property
    def joint(self) -> int:
        """How many scores a row are fitted together."""
        return self.K if self.model == "softmax" else 1


def _bytes(numbers: float) -> int:
    return SUNDRIES + int(NUMBER * numbers)


def encoding(m: int, n: int) -> int:
    return _bytes(m * (n + 8) + 4 * min(m, 1000) * n)


def designing(shape: Shape) -> int:
    return _bytes((shape.m + shape.train) * shape.terms + shape.m)


def _newton(shape: Shape, rows: float, l1: bool, unpenalised: bool) -> float:
    d, K = shape.terms + 1, shape.joint
    size = K * d if K * d <= LARGEST_HESSIAN else d
    hessians = max(4.5 * size**2, 2 * size * (size + min(rows, 1024))) + 4 * K * d**2
    scores = rows * K * (8.2 if K > 1 else 11)
    if unpenalised and shape.model != "linear":
        # The test for separation may have to try every direction on every rival class.
        search = min(LARGEST_HELD, max(1, K - 1) ** 2 * d * rows) + 6 * rows * K
        scores = max(scores, search, rows * (d + 6 * K) * (K > 1))
    labels = rows * (10 + shape.K * (shape.model == "one-vs-all"))
    return rows * d * (1 + l1) + scores + labels + hessians


def fitting(shape: Shape, l1: bool, unpenalised: bool) -> int:
    return _bytes(_newton(shape, shape.train, l1, unpenalised))


def stepping(shape: Shape, paired: bool, unpenalised: bool) -> int:
    """For an optimiser whose steps are on show. A `paired` one keeps a Hessian."""
    rows, d, K = shape.train, shape.terms + 1, shape.joint
    held = rows * (d * (1 if K > 1 else 2) + K + 4) + 4 * MOST_STEPS * shape.K * d
    step = rows * (5 * K + 3) + paired * (rows * d * (K == 1) + 7 * (K * d) ** 2)
    overlap = unpenalised * (rows * d + _newton(shape, rows, l1=False, unpenalised=True))
    return _bytes(held + max(step, overlap))


def validating(shape: Shape, l1: bool) -> int:
    cells, fold = shape.train * shape.terms, 0.8 * shape.train
    most = max(2.7 * cells, cells + _newton(shape, fold, l1, unpenalised=False))
    return _bytes(6 * shape.train + max(most, _newton(shape, shape.train, l1, unpenalised=False)))


def judging(shape: Shape, curves: bool) -> int:
    judged = shape.m - shape.train or shape.m
    return _bytes(shape.m * (shape.K + 3) + curves * judged * (4 * shape.K + 12))


def writing(m: int, file_size: int) -> int:
    """A growing file takes an eighth more than it holds."""
    return _bytes(3 * m + 10 * BLOCK) + file_size * 9 // 8


def kept(source: Source, sheet: Sheet, shape: Shape) -> int:
    """The file and its table, X and the design, and the rows' numbers, labels and answers."""
    file = len(source.content) if isinstance(source, Uploaded) else 0
    return file + sheet.size + NUMBER * shape.m * (shape.n + shape.terms + 4)


def require_within_limit(
    source: Source, sheet: Sheet, shape: Shape, working: int, way_out: Message | None = None
) -> None:
    """Refuse what could not be done even on an empty server."""
    if (total := kept(source, sheet, shape) + working) > limits.MAX_MEMORY:
        raise InputError(
            _(
                "With its table, this would take about {size:,} MB of memory, and the limit is "
                "{limit} MB. {way_out}",
                size=-(-total // 10**6),
                limit=limits.MAX_MEMORY // 10**6,
                way_out=way_out or _smaller_model(shape),
            )
        )


def _smaller_model(shape: Shape) -> Message:
    if shape.joint > 2 and 3 * shape.joint > shape.terms:
        return _("Choose one-vs-all, which takes far less than softmax, or use fewer rows.")
    if shape.terms > shape.n:
        return _("Lower the degree, or use fewer features or rows.")
    return _("Use fewer features or rows.")
