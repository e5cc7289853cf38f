"""The training and held-out losses on show: as numbers, in the cost, and against the degree."""

from collections.abc import Sequence

import numpy as np

from board import Axis, Chart, Readout, fixed, guide, number
from core import Matrix, Vector, _

from ..common.training import loss_marks

DEGREES = range(1, 13)
DEGREE = Axis(_("Degree"), 0.5, 12.5, ticks={d: str(d) for d in (1, 3, 6, 9, 12)})
PENALISED = (
    r"\textcolor{cost}{J} = #label + \frac{\lambda}{2m} \sum_{j=1}^{n}"
    r" \textcolor{model}{\theta_j^2} = #loss + #penalty"
)
# On the whole board, the formula and the charts tell these.
TOUR_READOUTS = "training largest"


def degree_chart(curves: Matrix | None, degree: int, now: Sequence[float], y: Axis) -> Chart:
    """`curves` has a row for each of the two losses, or is None while it is being computed."""
    known = np.empty((2, 0)) if curves is None else curves
    marks = [
        guide([degree] * 2, y.span),
        *loss_marks("by_degree", DEGREES[: known.shape[1]], [*known], np.array([degree]), now),
    ]
    return Chart(_("Loss against degree"), DEGREE, y, marks, pending=curves is None)


def loss_readouts(theta: Vector, training: float, held_out: float) -> list[Readout]:
    largest = float(np.abs(theta[1:]).max())
    # Beside a held-out loss of 4.41, a learner reads 4.66×10⁻⁴ as about the same.
    text = fixed(training, 5) if 1e-5 <= training < 1e-3 else number(training)
    return [
        Readout("largest", _("Largest weight"), largest, number(largest), "model"),
        Readout("training", _("Training loss"), training, text, "cost"),
        Readout("held_out", _("Held-out loss"), held_out, number(held_out), "heldout"),
    ]
