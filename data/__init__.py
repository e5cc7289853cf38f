"""Built-in data sets, generators, and the way from a learner's file to a model's input."""

from importlib import import_module
from typing import TYPE_CHECKING

from .sets.builtin import csv_bytes, digits, iris, penguins, tumours
from .sets.dataset import Dataset
from .sets.generators import (
    blobs,
    circles,
    moons,
    noisy_curve,
    spirals,
    wave,
    wave_probability,
    xor,
)

if TYPE_CHECKING:
    from .preparing.columns import Column, Guess, describe, guess, guess_positive
    from .preparing.examples import (
        Dropped,
        Examples,
        Plan,
        class_names,
        encode,
        plan_examples,
        prepare,
    )
    from .reading.reader import read_table
    from .writer import write_parts, write_table

__all__ = [
    "Column",
    "Dataset",
    "Dropped",
    "Examples",
    "Guess",
    "Plan",
    "blobs",
    "circles",
    "class_names",
    "csv_bytes",
    "describe",
    "digits",
    "encode",
    "guess",
    "guess_positive",
    "iris",
    "moons",
    "noisy_curve",
    "penguins",
    "plan_examples",
    "prepare",
    "read_table",
    "spirals",
    "tumours",
    "wave",
    "wave_probability",
    "write_parts",
    "write_table",
    "xor",
]

# These need pandas, which the lessons do not, so they load on first use.
_LAZY = {
    "preparing.columns": ("Column", "Guess", "describe", "guess", "guess_positive"),
    "preparing.examples": (
        "Dropped",
        "Examples",
        "Plan",
        "class_names",
        "encode",
        "plan_examples",
        "prepare",
    ),
    "reading.reader": ("read_table",),
    "writer": ("write_parts", "write_table"),
}

if not TYPE_CHECKING:  # or a misspelt name would pass the type check

    def __getattr__(name: str) -> object:
        for module, names in _LAZY.items():
            if name in names:
                return getattr(import_module(f".{module}", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
