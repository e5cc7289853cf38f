"""The tumours that every scene of this page draws, and the best curve through them."""

import numpy as np

import core
import data
from board import Axis
from core import Labels, _

from ..common.curve import label_rows

TUMOURS = data.tumours().select(0)
BEST = core.fit_logistic(TUMOURS.X, TUMOURS.y)
SCORES = BEST.scores(TUMOURS.X)
RADIUS = Axis(_("Mean radius x of the cell nuclei"), 5, 30)
ROWS = label_rows(TUMOURS.X[:, 0], TUMOURS.y, TUMOURS.classes)
FITTED = {"theta0": round(float(BEST.theta[0]), 6), "theta1": round(float(BEST.theta[1]), 6)}

# Ten real tumours from each class, evenly spread through it.
_SHARES = np.linspace(0.05, 0.95, 10)
RADII = np.concatenate(
    [np.quantile(TUMOURS.X[TUMOURS.y == k, 0], _SHARES, method="nearest") for k in (0, 1)]
)
LABELS = np.repeat([0, 1], len(_SHARES))
HOME = float(RADII[-1])


def calls_at(threshold: float) -> Labels:
    """What the best curve calls each tumour."""
    return (core.logit(threshold) <= SCORES).astype(np.intp)
