"""Time core's fits beside each scikit-learn solver, at the same accuracy in J.

Run `python -m benchmarks.fits`. Each solver gets the loosest tolerance that brings J within
ACCURACY of the optimum; core always runs to its own, much tighter, tolerance.
"""

import argparse
import warnings
from collections.abc import Callable
from functools import partial
from statistics import median
from time import perf_counter

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

import core
from core import Labels, Matrix

ACCURACY = 1e-8
LAM = 1.0
FEATURES = 20
SOLVERS = ("lbfgs", "newton-cholesky", "newton-cg", "liblinear", "sag", "saga")
TOLERANCES = [10 ** (-half / 2) for half in range(2, 21)]
PATIENCE = 3.0  # seconds for one fit, after which a solver is out of the running


def examples(m: int, K: int, correlation: float) -> tuple[Matrix, Labels]:
    """Standard normal features, with labels drawn from a softmax model."""
    rng = np.random.default_rng(0)
    X = (1 - correlation) ** 0.5 * rng.normal(size=(m, FEATURES))
    X += correlation**0.5 * rng.normal(size=(m, 1))
    scores = X @ rng.normal(0, 0.3, (FEATURES, K))
    return X, (scores + rng.gumbel(size=(m, K))).argmax(axis=1)


def milliseconds(work: Callable[[], object]) -> float:
    """The median of three runs or more, over about half a second."""
    times: list[float] = []
    while len(times) < 3 or sum(times) < 0.5:
        began = perf_counter()
        work()
        times.append(perf_counter() - began)
    return 1000 * median(times)


def rival_time(solver: str, X: Matrix, y: Labels, gap: Callable[[Matrix], float]) -> float | None:
    if solver == "liblinear" and y.max() > 1:
        return None
    for tol in TOLERANCES:
        model = LogisticRegression(C=1 / LAM, solver=solver, tol=tol, max_iter=1000, random_state=0)
        if solver == "liblinear":
            # It penalises the intercept, unless the column of ones is made large.
            model.set_params(intercept_scaling=1000)
        began = perf_counter()
        model.fit(X, y)
        took = perf_counter() - began
        if gap(np.column_stack([model.intercept_, model.coef_]).squeeze()) <= ACCURACY:
            return milliseconds(partial(model.fit, X, y))
        if took > PATIENCE:
            break
    return None


def row(m: int, K: int, correlation: float) -> list[str]:
    X, y = examples(m, K, correlation)
    if K == 2:
        name, J = "logistic", core.logistic_objective(core.with_ones(X), y, LAM)
    else:
        name, J = f"softmax, {K} classes", core.softmax_objective(core.with_ones(X), y, LAM)
    fit = partial(core.fit_logistic if K == 2 else core.fit_softmax, X, y, LAM)
    best = J.cost(fit().theta)
    ours = milliseconds(fit)
    # A rival far below `best` would show that core had missed the optimum, so it is no match.
    rivals = [rival_time(s, X, y, lambda theta: abs(J.cost(theta) - best)) for s in SOLVERS]
    fastest = min((time for time in rivals if time is not None), default=np.nan)
    cells = ["–" if time is None else f"{time:.2f}" for time in (ours, *rivals)]
    return [name, f"{m:,}", *cells, f"{fastest / ours:.1f}×"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=[100, 1000, 10_000, 100_000])
    parser.add_argument("--correlation", type=float, default=0.3, help="between any two features")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", ConvergenceWarning)

    print(f"Milliseconds; {FEATURES} features, correlation {arguments.correlation}, λ = {LAM:g}.")
    print(f"A dash: unsupported, or not within {ACCURACY:g} of the best J in {PATIENCE:g} s.\n")
    header = ["Model", "Rows", "core", *SOLVERS, "Fastest rival ÷ core"]
    print("| " + " | ".join(header) + " |\n|---" + "|--:" * (len(header) - 1) + "|")
    with threadpool_limits(1):
        for K in (2, 5):
            for m in arguments.rows:
                print("| " + " | ".join(row(m, K, arguments.correlation)) + " |", flush=True)


if __name__ == "__main__":
    main()
