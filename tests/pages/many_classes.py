"""Plain fits for any number of classes, and numbers as a learner reads them off the screen."""

import re
from decimal import Decimal
from functools import cache

import numpy as np
from scipy.optimize import linprog
from scipy.special import log_softmax, softmax
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from board import translate
from pages.common.classes import classes_of

_PLAIN = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−", "-0123456789-")


def cost(theta, X1, y, lam):
    loss = -log_softmax(X1 @ theta.T, axis=1)[np.arange(len(y)), y].mean()
    return loss + lam * np.sum(theta[:, 1:] ** 2) / (2 * len(y))


def gradient(theta, X1, y, lam):
    error = softmax(X1 @ theta.T, axis=1) - np.eye(len(theta))[y]
    return (error.T @ X1 + lam * theta * (np.arange(X1.shape[1]) > 0)) / len(y)


def best_softmax(X1, y, lam):
    """Newton's method, halving any step that does not lower the cost."""
    (m, n), K = X1.shape, y.max() + 1
    theta = np.zeros((K, n))
    for _step in range(60):
        H, slope = softmax(X1 @ theta.T, axis=1), gradient(theta, X1, y, lam)
        spread = (H[:, :, None] * X1[:, None]).reshape(m, -1)
        bend = np.diag(np.tile(lam * (np.arange(n) > 0), K) + 1e-9) - spread.T @ spread
        for own in np.arange(K * n).reshape(K, n):
            bend[np.ix_(own, own)] += spread[:, own].T @ X1
        step = np.linalg.solve(bend / m, slope.ravel()).reshape(K, n)
        if np.vdot(step, slope) < 1e-14:
            return theta - step
        while cost(theta - step, X1, y, lam) > cost(theta, X1, y, lam):
            step /= 2
        theta = theta - step
    return theta


def best_logistic(X1, y, lam):
    """Two-class softmax at 2λ is logistic regression at λ."""
    no, yes = best_softmax(X1, y.astype(int), 2 * lam)
    return yes - no


def separable(X1, y):
    """Whether some direction widens a margin and narrows none, so that no best θ exists."""
    y = y.astype(int)
    one = np.eye(y.max() + 1)
    margins = np.vstack(
        [((one[y] - row)[:, :, None] * X1[:, None]).reshape(len(y), -1) for row in one]
    )
    widest = linprog(-margins.sum(axis=0), -margins, np.zeros(len(margins)), bounds=(-1, 1))
    return -widest.fun > 1e-6


def expanded(rows, points, degree=1):
    return PolynomialFeatures(degree).fit_transform(StandardScaler().fit(rows.X).transform(points))


@cache
def _design(classes, degree):
    return expanded(classes.rows, classes.rows.X, degree), classes.rows.y


def design(state):
    return _design(classes_of(state), state.get("degree", 1))


def said(frame):
    return translate(frame.verdict.text, "en")


def read(text):
    """A number on screen, exactly and with its digits."""
    text = re.sub(r"(?:([\d.]+)×)?10(?=[⁻⁰¹²³⁴-⁹])", lambda m: f"{m[1] or 1}e", text)
    return Decimal(text.translate(_PLAIN))


def rounds_to(value, text):
    written = read(text)
    return abs(Decimal(value) - written) <= Decimal("0.5001").scaleb(written.as_tuple().exponent)


def written_on(chart):
    """The texts of each of a chart's marks that has any."""
    return [[text.written("en") for text in mark["text"]] for mark in chart.marks if "text" in mark]


def readout_text(frame, key):
    return next(readout.text for readout in frame.readouts if readout.key == key)


def holds(chart, mark):
    y = np.array(mark["y"], dtype=float, ndmin=1)
    return not np.any((y < chart.y.low) | (y > chart.y.high))
