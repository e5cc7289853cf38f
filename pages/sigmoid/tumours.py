"""The tumours that every scene of this page draws, and the best curve through them."""

import numpy as np

import core
import data
from board import Axis
from core import Labels, _

from ..kit.curve import label_rows

TUMOURS = data.tumours().select(0)
BEST = core.fit_logistic(TUMOURS.X, TUMOURS.y)
SCORES = BEST.scores(TUMOURS.X)
RADIUS = Axis(_("Mean radius x of the cell nuclei"), 5, 30)
ROWS = label_rows(TUMOURS.X[:, 0], TUMOURS.y, TUMOURS.classes)


def calls_at(threshold: float) -> Labels:
    """What the best curve calls each tumour."""
    return (core.logit(threshold) <= SCORES).astype(np.intp)
