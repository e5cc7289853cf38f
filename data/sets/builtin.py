"""The real data that ships with the app. files/CREDITS.md gives sources and licences."""

from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from core.messages import _

from .dataset import Dataset

Name = Literal["tumours", "iris", "penguins", "digits"]


def csv_bytes(name: Name) -> bytes:
    """A built-in set as a CSV file with a header, the label last, and "\\n" after each row."""
    return (Path(__file__).parent / "files" / f"{name}.csv").read_text("utf-8").encode()


def _load(name: Name) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
    """The features, and the labels numbered in alphabetical order."""
    rows = [line.split(",") for line in csv_bytes(name).decode().splitlines()[1:]]
    X = np.array([row[:-1] for row in rows], dtype=np.float64)
    y = np.unique_inverse([row[-1] for row in rows]).inverse_indices
    return X, y


@cache
def tumours() -> Dataset:
    """569 tumours, 30 features of their cell nuclei (mean radius first); malignant is 1."""
    measures = (
        _("radius"),
        _("texture"),
        _("perimeter"),
        _("area"),
        _("smoothness"),
        _("compactness"),
        _("concavity"),
        _("concave points"),
        _("symmetry"),
        _("fractal dimension"),
    )
    features = (
        *(_("Mean {measure}", measure=measure) for measure in measures),
        *(_("Standard error of {measure}", measure=measure) for measure in measures),
        *(_("Worst {measure}", measure=measure) for measure in measures),
    )
    credit = _("Wisconsin breast tumours: Wolberg, Street and Mangasarian, UCI (CC BY 4.0)")
    return Dataset(*_load("tumours"), features, (_("Benign"), _("Malignant")), credit)


@cache
def iris() -> Dataset:
    """150 flowers of three species."""
    features = (
        _("Sepal length (cm)"),
        _("Sepal width (cm)"),
        _("Petal length (cm)"),
        _("Petal width (cm)"),
    )
    classes = (_("Setosa"), _("Versicolor"), _("Virginica"))
    return Dataset(*_load("iris"), features, classes, _("Iris: Fisher, UCI (CC BY 4.0)"))


@cache
def penguins() -> Dataset:
    """The 342 penguins, of three species, that have all four measurements."""
    features = (
        _("Bill length (mm)"),
        _("Bill depth (mm)"),
        _("Flipper length (mm)"),
        _("Body mass (g)"),
    )
    classes = (_("Adélie"), _("Chinstrap"), _("Gentoo"))
    credit = _("Palmer penguins: Horst, Hill and Gorman, Palmer Station LTER (CC0)")
    return Dataset(*_load("penguins"), features, classes, credit)


@cache
def digits() -> Dataset:
    """1,797 handwritten digits of 8 × 8 pixels, row by row, from 0 (paper) to 1 (ink)."""
    X, y = _load("digits")
    features = tuple(_("Pixel {row}, {column}", row=r, column=c) for r, c in np.ndindex(8, 8))
    classes = tuple(_("{digit}", digit=digit) for digit in range(10))
    credit = _("Handwritten digits: Alpaydin and Kaynak, UCI (CC BY 4.0)")
    return Dataset(X / 16, y, features, classes, credit)
