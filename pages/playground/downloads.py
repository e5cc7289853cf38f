"""What the learner takes away: the predictions, and a script with its data."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
from numpy.typing import ArrayLike

import data
from board import File, State, Text, translate
from core import _

from .result import Result, result_of
from .script import script


def _held_out(result: Result) -> np.ndarray:
    return np.isin(np.arange(len(result.y)), result.rows.held_out).astype(int)


def predictions_file(state: State) -> File:
    """Each usable row with all its columns, and what the model says about it."""
    result = result_of(state)
    examples, frame = result.rows.examples, result.choices.sheet.frame
    parts = np.array([translate(name, state["lang"]) for name in (_("training"), _("held-out"))])
    columns: list[tuple[Text, ArrayLike]] = [(_("row"), examples.rows + 1)]
    columns += [(name, frame[name].iloc[examples.rows]) for name in frame.columns]
    columns.append((_("set"), parts[_held_out(result)]))
    if result.model == "linear":
        columns.append((_("predicted"), result.predicted))
    else:
        columns.append((_("predicted"), np.array(examples.classes)[result.predicted]))
        h = result.probabilities(result.scores(examples.X))
        columns += [(f"P({name})", h[:, k]) for k, name in enumerate(examples.classes)]
    named = [(translate(name, state["lang"]), values) for name, values in columns]
    return File("predictions.csv", data.write_table(named), "text/csv")


def script_file(state: State) -> File:
    """The script reads the table as it was understood, so it needs none of the reader's rules."""
    result = result_of(state)
    examples = result.rows.examples
    names = [" ".join(name.split()) for name in (*examples.names, "y", "held_out")]
    values = [*examples.X.T, examples.y, _held_out(result)]
    archive = BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED, compresslevel=1) as files:
        files.writestr("fit.py", script(result))
        files.writestr("data.csv", data.write_table(list(zip(names, values, strict=True))))
    return File("fit.zip", archive.getvalue(), "application/zip")
