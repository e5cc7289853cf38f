"""What the learner takes away: the predictions, and a script with its data."""

from collections.abc import Callable, Iterator
from io import BytesIO
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
from numpy.typing import ArrayLike

import data
from board import File, State, Text, Uploaded, claim, translate
from core import Indices, _
from core.arrays import blocks

from ..model import footprint
from ..model.fitted import FittedModel, fitted_model
from ..model.fitting import shape_of
from .script import script

Columns = list[tuple[str, ArrayLike]]
# Writes a whole file, given its rows in runs.
Writer = Callable[[Iterator[Indices], IO[bytes]], None]

SAMPLED_ROWS = 500
FEWER = _("Open a file with fewer rows or columns.")


def _held_out(fitted: FittedModel) -> np.ndarray:
    return np.isin(np.arange(len(fitted.y)), fitted.rows.held_out, kind="table")


def _written(fitted: FittedModel, write: Writer, width: int) -> bytes:
    """The file. Its size is first told from a sample of its rows, which are `width` cells wide."""
    source, every = fitted.source, np.arange(len(fitted.y))
    sample = np.random.default_rng(0).choice(every, min(len(every), SAMPLED_ROWS), replace=False)
    write(iter([sample]), file := BytesIO())
    # A few long cells can escape the sample, but they are no longer than the uploaded file.
    unseen = len(source.content) if isinstance(source, Uploaded) else 0
    size = footprint.writing(len(every), file.tell() * len(every) // len(sample) + unseen)
    shape = shape_of(source, fitted.cost_settings.problem, fitted.cost_settings.degree)
    footprint.require_within_limit(source, fitted.interpreted.sheet, shape, size, FEWER)
    claim(size)
    write((every[some] for some in blocks(len(every), width)), file := BytesIO())
    return file.getvalue()


def predictions_file(state: State) -> File:
    """Each usable row with all its columns, and what the model says about it."""
    fitted = fitted_model(state)
    examples, frame, held = fitted.rows.examples, fitted.interpreted.sheet.frame, _held_out(fitted)
    parts = np.array([translate(name, state["lang"]) for name in (_("training"), _("held-out"))])

    def columns_of(some: Indices) -> Columns:
        cells, predicted = frame.iloc[examples.rows[some]], fitted.predicted[some]
        columns: list[tuple[Text, ArrayLike]] = [(_("row"), examples.rows[some] + 1)]
        columns += [(name, cells[name]) for name in frame.columns]
        columns.append((_("set"), parts[held[some].astype(int)]))
        if fitted.model == "linear":
            columns.append((_("predicted"), predicted))
        else:
            columns.append((_("predicted"), np.array(examples.classes, object)[predicted]))
            h = fitted.probabilities(fitted.scores(examples.X[some]))
            columns += [(f"P({name})", h[:, k]) for k, name in enumerate(examples.classes)]
        return [(translate(name, state["lang"]), values) for name, values in columns]

    def write(runs: Iterator[Indices], file: IO[bytes]) -> None:
        data.write_parts(map(columns_of, runs), file)

    width = len(frame.columns) + fitted.evaluation.fit.theta.shape[-1] + len(examples.classes)
    return File("predictions.csv", _written(fitted, write, width), "text/csv")


def script_file(state: State) -> File:
    """The script reads the table as it was understood, so it needs none of the reader's rules."""
    fitted = fitted_model(state)
    examples, held = fitted.rows.examples, _held_out(fitted)
    names = [" ".join(name.split()) for name in (*examples.names, "y", "held_out")]

    def columns_of(some: Indices) -> Columns:
        values = [*examples.X[some].T, examples.y[some], held[some].astype(int)]
        return list(zip(names, values, strict=True))

    def write(runs: Iterator[Indices], file: IO[bytes]) -> None:
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as files:
            files.writestr("fit.py", script(fitted))
            with files.open("data.csv", "w") as table:
                data.write_parts(map(columns_of, runs), table)

    return File("fit.zip", _written(fitted, write, len(names)), "application/zip")
