"""The fit, its steps and its cross-validation. Each stage is cached by what it depends on."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

import core
import solvers
from board import Text, claim, progress, slow
from core import InputError, Matrix, Stop, Vector, _
from core.arrays import blocks
from data.limits import MAX_CELLS, MAX_CLASSES, MAX_COLUMNS
from pages.common.judging import thinned
from pages.common.training import Validation

from . import footprint
from .footprint import MOST_STEPS, Shape
from .problem import Problem, planned, rows
from .sources import Source, sheet

Fit = core.LinearFit | core.LogisticFit | core.SoftmaxFit | core.OneVsAllFit

FITS: dict[str, Callable[..., Fit]] = {
    "logistic": core.fit_logistic,
    "one-vs-all": core.fit_one_vs_all,
    "softmax": core.fit_softmax,
    "linear": core.fit_linear,
}
LOSSES: dict[str, Callable[..., Vector]] = {
    "logistic": core.log_loss,
    "one-vs-all": core.log_loss,
    "softmax": core.cross_entropy,
    "linear": core.squared_error,
}
DIRECT = "direct"
OPTIMISERS: dict[str, Text] = {
    DIRECT: _("Automatic"),
    "gradient-descent": _("Gradient descent"),
    "conjugate-gradient": _("Conjugate gradient"),
    "bfgs": "BFGS",
    "l-bfgs": "L-BFGS",
    "newton": _("Newton's method"),
}
# Newton's method and BFGS keep a number for every pair of parameters.
PAIRED = ("newton", "bfgs")
MOST_PAIRED = 700
# Rows × columns × classes above which a warm start pays.
COSTLY_WORK = 4_000_000
FOLDS = 5
LAMS = np.array([float(f"{lam:.1g}") for lam in np.logspace(-4, 4, 17)])
MOST_ROC_CURVES = 6


@dataclass(frozen=True)
class CostSettings:
    """Everything that shapes the cost J, but λ."""

    problem: Problem
    degree: int
    standardize: bool
    balance: bool
    l1: bool

    @property
    def formula(self) -> Callable[[Vector, Vector, Vector, float], float]:
        return core.l1_cost if self.l1 else core.l2_cost


@dataclass(frozen=True)
class TrainingSettings:
    """The cost, and how to go down it."""

    cost_settings: CostSettings
    lam: float
    optimiser: str
    alpha: float | None


@dataclass(frozen=True, eq=False)
class Design:
    """The columns that the model sees. The scaler has learnt from the training rows only."""

    train: Matrix
    held_out: Matrix
    scaler: core.Standardizer | None


def shape_of(source: Source, problem: Problem, degree: int) -> Shape:
    """The size of a model, or the refusal of one with too many columns. No column is made."""
    plan, split = planned(source, problem)
    (m, n), model = plan.shape, problem.model
    terms, most = core.polynomial_count(n, degree), min(MAX_COLUMNS, MAX_CELLS // m)
    if terms > most:
        raise InputError(
            _(
                "Degree {degree} turns {n} features into {terms:,} columns, and {most} is the "
                "most for this table. Lower the degree, or choose fewer features.",
                degree=degree,
                n=n,
                terms=terms,
                most=most,
            )
        )
    K = len(plan.classes) if model in ("softmax", "one-vs-all") else 1
    return Shape(m, len(split.train), n, terms, K, model)


def _sized(source: Source, cost_settings: CostSettings, working: Callable[[Shape], int]) -> int:
    """The bytes of some work on the design, once it is known that all of it can fit."""
    shape = shape_of(source, cost_settings.problem, cost_settings.degree)
    size = max(working(shape), _judging_size(shape))
    # Making the design takes a copy of its training rows, which is then freed.
    passing = max(size, footprint.NUMBER * shape.train * shape.terms)
    footprint.require_within_limit(
        source, sheet(source, cost_settings.problem.header), shape, passing
    )
    return size


def _judging_size(shape: Shape) -> int:
    return footprint.judging(shape, shape.model != "linear" and shape.K <= MOST_ROC_CURVES)


@slow(size=8, per_upload=1)
def design(source: Source, problem: Problem, degree: int, standardize: bool) -> Design:
    shape, usable = shape_of(source, problem, degree), rows(source, problem)
    claim(footprint.designing(shape))
    parts = []
    for some in (usable.train, usable.held_out):
        parts.append(core.polynomial_features(usable.examples.X[some], degree))
        progress()
    train, held_out = parts
    if not standardize:
        return Design(train, held_out, None)
    scaler = core.fit_standardizer(train)
    for part in parts:
        progress()
        part -= scaler.mean
        part /= scaler.scale
    return Design(train, held_out, scaler)


def _training_data(
    source: Source, cost_settings: CostSettings
) -> tuple[Design, NDArray[Any], Vector | None]:
    """The design, with the training rows' labels and weights."""
    usable = rows(source, cost_settings.problem)
    y = usable.examples.y[usable.train]
    weights = core.balanced_weights(y) if cost_settings.balance else None
    return (
        design(source, cost_settings.problem, cost_settings.degree, cost_settings.standardize),
        y,
        weights,
    )


@dataclass(frozen=True, eq=False)
class TrainingRun:
    """The last fit, and θ at each step on the way to it, where those are on show."""

    fit: Fit
    path: Matrix | None = None
    bouncing: bool = False


@slow(size=8)
def _anchor(source: Source, cost_settings: CostSettings) -> Matrix:
    """θ at a fixed λ. With many rows it is near every other θ, and no history decides the start."""
    size = _sized(source, cost_settings, lambda shape: footprint.fitting(shape, False, False))
    columns, y, weights = _training_data(source, cost_settings)
    claim(size)
    fit = FITS[cost_settings.problem.model]
    return fit(columns.train, y, 1.0, weights=weights).theta


def _training_size(training_settings: TrainingSettings, shape: Shape) -> int:
    if training_settings.optimiser == DIRECT:
        return footprint.fitting(
            shape, training_settings.cost_settings.l1, training_settings.lam == 0
        )
    parameters = shape.joint * (shape.terms + 1)
    if training_settings.optimiser in PAIRED and parameters > MOST_PAIRED:
        raise InputError(
            _(
                "This optimiser keeps a number for every pair of the {count:,} parameters, which "
                "is too many. Choose L-BFGS, or fewer features.",
                count=parameters,
            )
        )
    return footprint.stepping(
        shape, training_settings.optimiser in PAIRED, training_settings.lam == 0
    )


@slow(size=32, per_upload=3)
def training(source: Source, training_settings: TrainingSettings) -> TrainingRun:
    cost_settings, model = (
        training_settings.cost_settings,
        training_settings.cost_settings.problem.model,
    )
    size = _sized(source, cost_settings, partial(_training_size, training_settings))
    columns, y, weights = _training_data(source, cost_settings)
    if training_settings.optimiser == DIRECT:
        options: core.Options = {"weights": weights, "l1": cost_settings.l1}
        costly = columns.train.size * len(rows(source, cost_settings.problem).classes) > COSTLY_WORK
        if costly and training_settings.lam > 0 and not cost_settings.l1:
            options["start"] = _anchor(source, cost_settings)
        claim(size)
        return TrainingRun(FITS[model](columns.train, y, training_settings.lam, **options))

    claim(size)
    X1 = core.with_ones(columns.train)
    start = np.zeros((y.max() + 1, X1.shape[1]) if model == "softmax" else X1.shape[1])
    objective: Callable[..., core.Objective] = core.logistic_objective
    if model in ("softmax", "linear"):
        objective = core.softmax_objective if model == "softmax" else core.linear_objective
    targets = [y == k for k in range(y.max() + 1)] if model == "one-vs-all" else [y]
    runs = []
    for k, target in enumerate(targets):
        J = _reporting(
            objective(X1, target, training_settings.lam, weights=weights), k, len(targets)
        )
        runs.append(core.run(J, _steps(J, start, training_settings), MOST_STEPS))
        del J  # it holds a copy of X1
    return _gathered(model, runs)


def _reporting(J: core.Objective, done: int, runs: int) -> core.Objective:
    calls = count()

    def gradient(theta: Vector) -> Vector:
        progress((done + min(1, next(calls) / (2 * MOST_STEPS))) / runs)
        return J.gradient(theta)

    def cost(theta: Vector) -> float:
        progress()
        return J.cost(theta)

    return replace(J, cost=cost, gradient=gradient)


def _steps(
    J: core.Objective, start: Vector, training_settings: TrainingSettings
) -> Iterator[Vector]:
    if training_settings.alpha is not None:
        return core.gradient_descent(J, start, training_settings.alpha)
    if training_settings.optimiser == "newton":
        return core.newton(J, start)
    scipy = {"conjugate-gradient": solvers.conjugate_gradient, "bfgs": solvers.bfgs}
    return scipy.get(training_settings.optimiser, solvers.lbfgs)(J, start, MOST_STEPS)


def _gathered(model: str, runs: list[core.Run]) -> TrainingRun:
    bouncing = any(run.bouncing for run in runs)
    if model != "one-vs-all":
        (run,) = runs
        kind = {"logistic": core.LogisticFit, "softmax": core.SoftmaxFit}.get(model, core.LinearFit)
        return TrainingRun(kind(run.theta, run.costs, run.stop), run.path, bouncing)  # type: ignore[arg-type]
    # A classifier that finishes early stays where it is.
    steps = np.arange(max(run.steps for run in runs) + 1)
    path = np.stack([run.path[np.minimum(steps, run.steps)] for run in runs], axis=1)
    costs = np.column_stack([run.costs[np.minimum(steps, run.steps)] for run in runs])
    stops = tuple(run.stop for run in runs)
    worst = Stop.DIVERGED if Stop.DIVERGED in stops else max(stops, key=list(Stop).index)
    return TrainingRun(core.OneVsAllFit(path[-1], costs, worst, stops), path, bouncing)


@dataclass(frozen=True, eq=False)
class Evaluation:
    """The model at one step.

    fit:          over the polynomial features in the table's own units
    scaled_theta: θ over the columns that the optimiser saw
    answers:      for each usable row, its score; or its class, where each class has a score
    cost:         J with its penalty; for one-vs-all, each classifier's
    rocs:         on the judged rows: a curve and its area under each class that has one
    """

    fit: Fit
    scaled_theta: Vector
    answers: NDArray[Any]
    cost: float | Vector
    training_loss: float
    held_out_loss: float | None
    rocs: dict[int, tuple[core.Roc, float]]


@slow(size=32, per_upload=3)
def evaluation(source: Source, training_settings: TrainingSettings, step: int | None) -> Evaluation:
    trained, usable = (
        training(source, training_settings),
        rows(source, training_settings.cost_settings.problem),
    )
    columns, y, weights = _training_data(source, training_settings.cost_settings)
    fit = trained.fit
    if step is not None and trained.path is not None:
        fit = replace(fit, theta=trained.path[step], costs=fit.costs[: step + 1])

    claim(
        _judging_size(
            shape_of(
                source,
                training_settings.cost_settings.problem,
                training_settings.cost_settings.degree,
            )
        )
    )
    Z = np.empty((len(usable.examples.y), *fit.theta.shape[:-1]))
    for part, X in ((usable.train, columns.train), (usable.held_out, columns.held_out)):
        for some in _runs_of_rows(X):
            Z[part[some]] = core.scores(fit.theta, core.with_ones(X[some]))
    cost, training_loss = _cost(fit.theta, Z, usable.train, y, weights, training_settings)
    held_y = usable.examples.y[usable.held_out]
    raw = columns.scaler.raw_theta(fit.theta) if columns.scaler else fit.theta.copy()
    if isinstance(fit, core.SoftmaxFit):
        # A shift that all classes share changes nothing, so their intercepts add up to 0.
        raw[:, 0] -= raw[:, 0].mean()
    return Evaluation(
        replace(fit, theta=raw),
        fit.theta,
        Z if Z.ndim == 1 else Z.argmax(axis=1),
        cost,
        training_loss,
        _loss(fit, columns.held_out, held_y) if len(held_y) else None,
        _rocs(fit, Z, usable.examples.y, usable.judged),
    )


def _cost(
    theta: Vector,
    Z: Matrix,
    train: core.Indices,
    y: NDArray[Any],
    weights: Vector | None,
    training_settings: TrainingSettings,
) -> tuple[float | Vector, float]:
    """J and the plain mean loss, from the scores Z that all usable rows already have."""
    cost_settings, lam = training_settings.cost_settings, training_settings.lam
    model, formula = cost_settings.problem.model, cost_settings.formula
    loss = LOSSES[model]
    w = np.broadcast_to(1.0, len(y)) if weights is None else weights
    losses = np.empty(len(y))

    def of(theta: Vector, Z: Matrix, y: NDArray[Any]) -> tuple[float, float]:
        for some in blocks(len(y), Z[0].size):
            losses[some] = loss(Z[train[some]], y[some])
        return formula(losses, w, theta, lam), float(losses.mean())

    if model != "one-vs-all":
        return of(theta, Z, y)
    costs, means = np.transpose([of(row, Z[:, k], y == k) for k, row in enumerate(theta)])
    return costs, float(means.mean())


def _runs_of_rows(X: Matrix) -> Iterator[slice]:
    return blocks(len(X), max(X.shape[1], MAX_CLASSES))


def _loss(fit: Fit, X: Matrix, y: NDArray[Any]) -> float:
    """`fit.loss`, some rows at a time: all at once it takes many copies of their scores."""
    return sum(fit.loss(X[some], y[some]) * (len(y[some]) / len(y)) for some in _runs_of_rows(X))


def _rocs(
    fit: Fit, Z: Matrix, y: core.Labels, judged: core.Indices
) -> dict[int, tuple[core.Roc, float]]:
    if isinstance(fit, core.LinearFit) or (Z.ndim == 2 and Z.shape[1] > MOST_ROC_CURVES):
        return {}
    Z, y = Z[judged], y[judged]
    if Z.ndim == 1:
        scores = {1: Z}
    elif Z.shape[1] == 2:
        scores = {1: Z[:, 1] - Z[:, 0]}
    else:
        scores = dict(enumerate((core.softmax(Z) if isinstance(fit, core.SoftmaxFit) else Z).T))
    curves = {}
    for k, z in scores.items():
        progress()
        if 0 < np.count_nonzero(y == k) < len(y):
            curves[k] = thinned(core.roc_curve(y == k, z)), core.auc(y == k, z)
    return curves


@slow(size=64, per_upload=8)
def validation(source: Source, cost_settings: CostSettings) -> Validation:
    """Cross-validation within the training rows: the held-out rows have no say in λ."""
    size = _sized(
        source, cost_settings, lambda shape: footprint.validating(shape, cost_settings.l1)
    )
    columns, y, weights = _training_data(source, cost_settings)
    claim(size)
    model = cost_settings.problem.model
    splits = core.folds(y, FOLDS, cost_settings.problem.seed, stratify=model != "linear")
    done = count()

    def fit(*args: Any, **options: Any) -> Fit:
        progress(next(done) / (len(LAMS) * (len(splits) + 1)))
        return FITS[model](*args, **options)

    options: core.Options = {"weights": weights, "l1": cost_settings.l1}
    X = columns.train
    # Each fold standardises again by its own rows, which undoes the scaling by all of them.
    losses = core.cross_validate(
        fit, X, y, LAMS, splits, standardize=cost_settings.standardize, **options
    )
    seen = [_loss(each, X, y) for each in core.lambda_path(fit, X, y, LAMS, **options)]
    return Validation(LAMS, np.array(seen), losses.mean(axis=0))
