"""Built-in data sets, generators, and the way from a learner's file to a model's input."""

from .builtin import csv_bytes, digits, iris, penguins, tumours
from .dataset import Dataset
from .generators import blobs, circles, moons, noisy_curve, spirals, xor

__all__ = [
    "Dataset",
    "blobs",
    "circles",
    "csv_bytes",
    "digits",
    "iris",
    "moons",
    "noisy_curve",
    "penguins",
    "spirals",
    "tumours",
    "xor",
]
