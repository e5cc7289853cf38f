"""Eight real tumours, few enough to multiply their probabilities by hand, and their best fit."""

import numpy as np

import core
import data

from .profiles import TYPICAL_RADIUS

TUMOURS = data.tumours()
# Radii and labels to look for, a unit or so apart so that no two bars touch.
WANTED = ((10.3, 0), (11.4, 0), (12.5, 0), (13.5, 1), (14.5, 0), (15.5, 1), (16.6, 1), (17.7, 1))
ROWS = [np.where(TUMOURS.y == k, abs(TUMOURS.X[:, 0] - r), np.inf).argmin() for r, k in WANTED]
X, Y = TUMOURS.X[ROWS, 0] - TYPICAL_RADIUS, TUMOURS.y[ROWS]
J = core.logistic_objective(core.with_ones(X[:, None]), Y)
BEST = core.fit_logistic(X[:, None], Y)
FITTED = {"theta0": round(float(BEST.theta[0]), 4), "theta1": round(float(BEST.theta[1]), 4)}
GREATEST = float(np.exp(-len(Y) * BEST.cost))
