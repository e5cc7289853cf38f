"""Where the table comes from: a built-in set, points drawn by hand, or the learner's file."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TYPE_CHECKING

import numpy as np

import data
from board import State, Text, Uploaded, claim, slow
from core import InputError, _
from data.sets.builtin import Name as BuiltInName
from pages.common.plane import Drawn

if TYPE_CHECKING:
    import pandas as pd

Source = Uploaded | str | Drawn

FILE, DRAWN = "file", "drawn"
REAL: dict[BuiltInName, Text] = {
    "penguins": _("Penguins"),
    "tumours": _("Tumours"),
    "iris": _("Iris flowers"),
    "digits": _("Handwritten digits"),
}
MADE_UP: dict[str, tuple[Text, Callable[[], data.Dataset]]] = {
    "moons": (_("Moons"), partial(data.moons, 200, noise=0.2)),
    "circles": (_("Circles"), partial(data.circles, 200)),
    "xor": (_("XOR"), partial(data.xor, 200)),
    "spirals": (_("Spirals"), partial(data.spirals, 240)),
    "houses": (_("House prices"), partial(data.noisy_curve, 60)),
}
# Two features can be charted whole, so these sets open with two.
FIRST_FEATURES = {"penguins": (0, 2), "tumours": (0, 1), "iris": (2, 3)}
DRAWN_CLASSES = 6
# Bytes for each row while one column at a time is looked into.
ROW_BYTES = 100


@dataclass(frozen=True, eq=False)
class Sheet:
    """A table whose columns are named by strings, and how those names read on screen."""

    frame: "pd.DataFrame"
    columns: "tuple[data.Column, ...]"
    titles: Mapping[str, Text] = field(default_factory=dict)
    class_titles: Mapping[str, Text] = field(default_factory=dict)
    first_choice: "data.Guess | None" = None
    credit: Text | None = None

    @cached_property
    def size(self) -> int:
        """The table's bytes."""
        return int(self.frame.memory_usage(deep=True).sum())

    def claim_a_pass(self) -> None:
        """Claim the memory to look through the columns. Text is copied to tell its values apart."""
        text = self.size - 8 * len(self.frame) * sum(column.numeric for column in self.columns)
        claim(ROW_BYTES * len(self.frame) + 3 * text)

    def title(self, name: str) -> Text:
        return self.titles.get(name, name)

    def class_title(self, name: str) -> Text:
        return self.class_titles.get(name, name)


def brief(text: Text, most: int = 24) -> Text:
    """A name from the learner's file, on one line and short enough for a chart or a sentence."""
    if not isinstance(text, str):
        return text
    line = " ".join(text.split())
    return line if len(line) <= most else line[: most - 1] + "…"


def source_options(state: State) -> dict[str, Text]:
    own = {FILE: brief(state["file"], 40)} if state["file"] else {}
    made_up = {key: name for key, (name, _generate) in MADE_UP.items()}
    return {**own, **dict[str, Text](REAL.items()), **made_up, DRAWN: _("Draw your own")}


def source_key(state: State) -> str:
    if state["data"] in source_options(state):
        return state["data"]
    return FILE if state["file"] else "penguins" if state["points"] is None else DRAWN


def find_source(state: State) -> Source:
    key = source_key(state)
    if key == DRAWN:
        return _first_points() if state["points"] is None else state["points"]
    if key != FILE:
        return key
    if state["upload"] is None:
        raise InputError(
            _(
                "This view needs the file “{name}”. A link never carries a file: choose or "
                "paste it again, and the other settings will apply.",
                name=brief(state["file"], 60),
            )
        )
    return state["upload"]


def _first_points() -> Drawn:
    blobs = data.blobs(18, 3, seed=2)
    return tuple(
        (x, y, k) for (x, y), k in zip(blobs.X.round(2).tolist(), blobs.y.tolist(), strict=True)
    )


@slow(size=24, per_upload=1)
def sheet(source: Source, header: bool | None) -> Sheet:
    if isinstance(source, Uploaded):
        return _from_file(source, header)
    if isinstance(source, tuple):
        table = np.reshape(source, (-1, 3))
        drawn = data.blobs(0, DRAWN_CLASSES)
        points = data.Dataset(table[:, :2], table[:, 2].astype(int), drawn.features, drawn.classes)
        return _from_set(points, ["x1", "x2", "class"])
    for name in REAL:
        if name == source:
            names = data.csv_bytes(name).partition(b"\n")[0].decode().split(",")
            return _from_set(getattr(data, name)(), names, FIRST_FEATURES.get(name), worded=True)
    made = MADE_UP[source][1]()
    return _from_set(made, ["x1", "x2", "class"] if made.classes else ["size", "price"])


def _from_file(file: Uploaded, header: bool | None) -> Sheet:
    # Whatever was computed from the file rests on its other reading.
    file.forget(but=sheet)
    frame = data.read_table(file.content, file.name, header, claim=claim)
    names: list[str] = []
    titles: dict[str, Text] = {}
    for column in frame.columns.tolist():
        # A column that is known by its position may meet one that is named by that number.
        clashes = isinstance(column, int) and str(column) in frame.columns
        names.append(f"#{column}" if clashes else str(column))
        if isinstance(column, int):
            titles[names[-1]] = _("column {number}", number=column)
    frame.columns = names
    return Sheet(frame, data.describe(frame), titles)


def _from_set(
    rows: data.Dataset, names: list[str], first: tuple[int, ...] | None = None, worded: bool = False
) -> Sheet:
    import pandas as pd  # slow to import, and the lessons never need it

    *features, label = names
    keys = [str(name) if worded else str(k) for k, name in enumerate(rows.classes)]
    columns = dict(zip(features, rows.X.T, strict=True))
    frame = pd.DataFrame(columns | {label: np.array(keys)[rows.y] if worded else rows.y})
    labels = {"species": _("Species"), "diagnosis": _("Diagnosis"), "digit": _("Digit")}
    labels |= {"class": _("Class"), "price": _("Price")}
    titles: dict[str, Text] = dict(zip(names, [*rows.features, labels[label]], strict=True))
    titles |= {"x1": "x₁", "x2": "x₂"}
    chosen = tuple(features[j] for j in first or range(len(features)))
    return Sheet(
        frame,
        data.describe(frame),
        titles,
        dict(zip(keys, rows.classes, strict=True)),
        data.Guess(label, chosen, numeric_target=not rows.classes),
        rows.credit,
    )


@slow(size=32, per_upload=8)
def guess(source: Source, header: bool | None, label: str | None) -> "data.Guess":
    table = sheet(source, header)
    first = table.first_choice
    if first and label in (None, first.label):
        return first
    table.claim_a_pass()
    return data.guess(table.frame, label)


def receive(file: Uploaded) -> None:
    """Read a file as it arrives, or refuse it."""
    _require_something_to_learn(sheet(file, None), guess(file, None, None))


def _require_something_to_learn(table: Sheet, first: "data.Guess") -> None:
    """A table that no choice of columns could save must not replace the learner's work."""
    label = next(column for column in table.columns if column.name == first.label)
    last = table.columns[-1]
    if first.numeric_target and last.distinct == 1 and not last.numeric:
        label = last
    others = [c for c in table.columns if c.kind != "id" and c is not label and c.distinct > 1]
    few = min(data.limits.MAX_CLASSES, len(table.frame) / 4)
    if label.distinct == 1 and not any(column.distinct <= few for column in others):
        raise InputError(
            _(
                "Every row has the same value in “{column}”, so there is only one class and no "
                "boundary to learn. Add rows of a second class, or delete that column.",
                column=brief(table.title(str(label.name))),
            )
        )
    if len(table.columns) < 2:
        raise InputError(
            _(
                "Only one column was found, and a fit needs a label and a feature. Put commas, "
                "semicolons or tabs between the columns."
            )
        )
