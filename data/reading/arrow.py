"""PyArrow, which works on whole columns without holding the GIL. It ships no usable types."""

from importlib import import_module
from typing import Any, TypeAlias

from core.checkpoints import checkpoint

pa: Any = import_module("pyarrow")
pc: Any = import_module("pyarrow.compute")
pa_csv: Any = import_module("pyarrow.csv")

# An Arrow array of strings: one column as it was written.
Cells: TypeAlias = Any


def matches(cells: Cells, pattern: str) -> Any:
    """For each cell, whether all of it matches."""
    checkpoint()
    return pc.match_substring_regex(cells, f"^(?:{pattern})$")


def without(cells: Cells, words: frozenset[str]) -> Cells:
    """The cells, with these words turned into nulls."""
    checkpoint()
    found = pc.is_in(cells, pa.array(sorted(words)))
    return pc.if_else(found, None, cells) if found.true_count else cells
