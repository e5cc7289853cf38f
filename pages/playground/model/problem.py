"""From the controls to a choice of columns, model and rows. What is left unset is guessed."""

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

import core
import data
from board import State, Text, Uploaded, claim, slow
from board.session.jobs import Slow
from core import Indices, InputError, Vector, _

from . import footprint
from .sources import Sheet, Source, brief, guess, sheet

T = TypeVar("T")

MODELS: dict[str, Text] = {
    "logistic": _("Logistic"),
    "one-vs-all": _("One-vs-all"),
    "softmax": _("Softmax"),
    "linear": _("Linear"),
}
MOST_DRAWN = 1000
# A file below this size is small enough to work on while a frame is drawn.
SMALL_FILE = 100_000
# A share of fewer rows than this would judge nothing, so none is held out unless asked for.
FEWEST_TO_SPLIT = 40
USUAL_HOLDOUT = 0.25


def fetch(part: Slow[T], source: Source, *args: Hashable, heavy: bool = False) -> T:
    """Small work is done at once, so that it follows a drag; the rest shows its progress."""
    large = isinstance(source, Uploaded) and len(source.content) > SMALL_FILE
    return part.needed(source, *args) if heavy or large else part.promptly(source, *args)


@dataclass(frozen=True)
class Problem:
    """What to predict from what, and on which rows. `positive` is for logistic regression only."""

    header: bool | None
    label: str
    features: tuple[str, ...]
    model: str
    positive: tuple[str, ...] | None
    holdout: float
    seed: int


@dataclass(frozen=True)
class InterpretedTable:
    """`unknown` holds the names that were asked for, and that this table does not have."""

    sheet: Sheet
    problem: Problem
    classes: tuple[str, ...]
    unknown: tuple[str, ...]


@slow(size=32, per_upload=8)
def _classes(source: Source, header: bool | None, label: str) -> tuple[str, ...]:
    table = sheet(source, header)
    table.claim_a_pass()
    # `rows` reports a label with too many classes or too few, if the model needs classes.
    with suppress(InputError):
        return data.class_names(table.frame, label) if len(table.frame) else ()
    return ()


def interpret(source: Source, state: State) -> InterpretedTable:
    header = state["header"] if isinstance(source, Uploaded) else None
    table = fetch(sheet, source, header)
    drawn = isinstance(source, tuple)
    label, wanted = (None, None) if drawn else (state["label"], state["features"])
    names = set(table.frame.columns)
    unknown = [name for name in (label, *(wanted or ())) if name and name not in names]

    first = fetch(guess, source, header, label if label in names else None)
    label = str(first.label)
    features = tuple(name for name in wanted or () if name in names and name != label)
    if not features and wanted != ():
        features = tuple(map(str, first.features))

    classes = fetch(_classes, source, header, label)
    by_spelling = {name.casefold(): name for name in classes}
    asked = [name.casefold() for name in state["positive"] or ()]
    positive = tuple(by_spelling[name] for name in asked if name in by_spelling)
    several = len(classes) > 2 and not positive
    model = state["model"] or (
        "linear" if first.numeric_target else "softmax" if several else "logistic"
    )
    if model == "logistic" and classes:
        unknown += [name for name in state["positive"] or () if name.casefold() not in by_spelling]
        if not positive and state["positive"] != ():
            positive = (data.guess_positive(classes),)

    holdout = state["holdout"]
    if holdout is None:
        holdout = 0.0 if drawn or len(table.frame) < FEWEST_TO_SPLIT else USUAL_HOLDOUT
    sides = positive if model == "logistic" else None
    problem = Problem(header, label, features, model, sides, holdout, state["seed"])
    return InterpretedTable(table, problem, classes, tuple(unknown))


@dataclass(frozen=True, eq=False)
class Rows:
    """The usable rows, and what the charts need to know about them.

    titles:  one for each column of X
    typical: each number at its training mean, and each text feature at its commonest value
    sample:  the rows that a chart draws
    telling: the columns of X, those most worth charting first
    """

    examples: "data.Examples"
    train: Indices
    held_out: Indices
    titles: tuple[Text, ...]
    classes: tuple[Text, ...]
    typical: Vector
    lowest: Vector
    highest: Vector
    sample: Indices
    telling: tuple[int, ...]

    @property
    def judged(self) -> Indices:
        """The held-out rows, or the training rows where there are none."""
        return self.held_out if len(self.held_out) else self.train

    def columns_of(self, feature: object) -> list[int]:
        return [j for j, source in enumerate(self.examples.sources) if source == feature]


@slow(size=32)
def planned(source: Source, problem: Problem) -> "tuple[data.Plan, core.Split]":
    """Which rows are usable and which of those train. X is not yet made."""
    table, linear = sheet(source, problem.header), problem.model == "linear"
    table.claim_a_pass()
    plan = data.plan_examples(
        table.frame, problem.features, problem.label, problem.positive, linear
    )
    return plan, core.split(plan.y, problem.holdout, problem.seed, stratify=not linear)


@slow(size=32)
def rows(source: Source, problem: Problem) -> Rows:
    table, linear = sheet(source, problem.header), problem.model == "linear"
    plan, (train, held_out) = planned(source, problem)
    claim(footprint.encoding(*plan.shape))
    examples = data.encode(table.frame, plan)
    X, y = examples.X, examples.y
    titles = tuple(
        brief(table.title(str(source)), 32)
        if level is None
        else _(
            "{column} = {value}",
            column=brief(table.title(str(source)), 16),
            value=brief(table.class_title(level), 16),
        )
        for source, level in zip(examples.sources, examples.levels, strict=True)
    )
    classes = tuple(brief(table.class_title(name), 18) for name in examples.classes)
    typical = _typical(
        examples, X.mean(axis=0, where=np.isin(np.arange(len(y)), train, kind="table")[:, None])
    )
    sample = np.sort(np.random.default_rng(0).permutation(len(y))[:MOST_DRAWN])
    telling = _telling(X[sample], y[sample] > np.median(y) if linear else y[sample])
    low, high = X.min(axis=0), X.max(axis=0)
    return Rows(examples, train, held_out, titles, classes, typical, low, high, sample, telling)


def _typical(examples: "data.Examples", means: Vector) -> Vector:
    typical = means.copy()
    indicators = np.array([level is not None for level in examples.levels])
    sources = np.array(examples.sources)
    for source in set(sources[indicators]):
        own = sources == source
        # The first value has no column, and takes the share that the others leave.
        commonest = np.append(1 - means[own].sum(), means[own]).argmax()
        typical[own] = np.arange(1, own.sum() + 1) == commonest
    return typical


def _telling(X: core.Matrix, y: core.Labels) -> tuple[int, ...]:
    if X.shape[1] <= 2:
        return tuple(range(X.shape[1]))
    # On an axis with few values, the points would hide one another.
    spread = np.array([len(np.unique(column)) > 10 for column in X.T])
    return tuple(np.argsort(-(core.feature_scores(X, y) + spread), kind="stable").tolist())
