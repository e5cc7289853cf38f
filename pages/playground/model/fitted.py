"""A state's fit, with all that the charts, tables and downloads read from it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

import core
from board import State, Text
from core import Indices, Matrix

from .fitting import (
    DIRECT,
    CostSettings,
    Evaluation,
    TrainingRun,
    TrainingSettings,
    evaluation,
    shape_of,
    training,
    validation,
)
from .problem import InterpretedTable, Rows, fetch, interpret, planned, rows
from .sources import Source, brief, find_source

USUAL_LAMBDA = 1.0
# Rows × columns × classes that can be fitted while a frame is drawn.
LIGHT_WORK = 40_000


@dataclass(frozen=True, eq=False)
class FittedModel:
    """`step` is None where the fit went straight to the optimum."""

    source: Source
    interpreted: InterpretedTable
    rows: Rows
    training_settings: TrainingSettings
    training: TrainingRun
    step: int | None
    evaluation: Evaluation
    threshold: float
    tuned: bool

    @property
    def cost_settings(self) -> CostSettings:
        return self.training_settings.cost_settings

    @property
    def model(self) -> str:
        return self.cost_settings.problem.model

    @property
    def y(self) -> NDArray[Any]:
        return self.rows.examples.y

    @property
    def label(self) -> Text:
        return brief(self.interpreted.sheet.title(self.cost_settings.problem.label))

    @cached_property
    def cut(self) -> float:
        """The score at which h reaches the threshold."""
        with np.errstate(divide="ignore"):
            return float(np.log(self.threshold) - np.log(1 - self.threshold))

    @cached_property
    def predicted(self) -> NDArray[Any]:
        answers = self.evaluation.answers
        return (answers >= self.cut).astype(np.intp) if self.model == "logistic" else answers

    @cached_property
    def hues(self) -> list[int]:
        """Each class's colour and shape. Drawn points keep theirs when others are absent."""
        if isinstance(self.source, tuple) and self.model != "logistic":
            return [int(name) for name in self.interpreted.classes]
        if isinstance(self.source, tuple) and len(self.interpreted.classes) == 2:
            return [int(name) for name in self.rows.examples.classes]
        return list(range(len(self.rows.classes)))

    def scores(self, X: Matrix) -> Matrix:
        """For rows of the chosen features, in the table's own units."""
        return self.evaluation.fit.scores(core.polynomial_features(X, self.cost_settings.degree))

    def probabilities(self, Z: Matrix) -> Matrix:
        """A column for each class."""
        if self.model == "logistic":
            return core.sigmoid(np.column_stack([-Z, Z]))
        return core.softmax(Z) if self.model == "softmax" else core.sigmoid(Z)

    def merit(self, some: Indices) -> float | None:
        """Accuracy on these rows, or R² for a number. None where there is nothing to measure."""
        y, predicted = self.y[some], self.predicted[some]
        if not len(y):
            return None
        if self.model != "linear":
            return core.accuracy(y, predicted)
        if y.min() == y.max():
            return None
        spread = core.mean_squared_loss(np.full(len(y), y.mean()), y)
        return 1 - core.mean_squared_loss(predicted, y) / spread if spread else None


def fit(source: Source, interpreted: InterpretedTable, state: State) -> FittedModel:
    problem = interpreted.problem
    # X is first made within the fit's own job, so that a refused fit leaves none of it behind.
    plan, _split = fetch(planned, source, problem)
    degree = state["degree"]
    shape = shape_of(source, problem, degree)
    balance, l1 = state["balance"] and problem.model != "linear", state["penalty"] == "l1"
    cost_settings = CostSettings(problem, degree, state["standardize"], balance, l1)

    lam, tuned = state["lambda"], state["tune"] and state["lambda"] is None
    if lam is None:
        lam = validation.needed(source, cost_settings).best_lam if tuned else USUAL_LAMBDA
    # The L1 penalty has no slope at 0, so the optimisers that follow one cannot be used.
    optimiser = DIRECT if l1 else state["optimiser"]
    alpha = state["alpha"] if optimiser == "gradient-descent" else None
    training_settings = TrainingSettings(cost_settings, lam, optimiser, alpha)

    work = shape.m * shape.terms * max(1, len(plan.classes))
    heavy = work > LIGHT_WORK or optimiser != DIRECT or (l1 and degree > 1)
    trained = fetch(training, source, training_settings, heavy=heavy)
    step = None
    if trained.path is not None:
        step = trained.fit.steps if state["step"] is None else min(state["step"], trained.fit.steps)
    reached = fetch(evaluation, source, training_settings, step, heavy=work > LIGHT_WORK)
    usable = fetch(rows, source, problem, heavy=work > LIGHT_WORK)
    return FittedModel(
        source,
        interpreted,
        usable,
        training_settings,
        trained,
        step,
        reached,
        state["threshold"],
        tuned,
    )


def fitted_model(state: State) -> FittedModel:
    source = find_source(state)
    return fit(source, interpret(source, state), state)
