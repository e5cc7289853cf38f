"""Fourteen public files, against the answers recorded beside them."""

import json

import numpy as np
import pytest

import data
from tests.outside import SHARED, needs_shared

pytestmark = needs_shared

LABELS = {
    "diagnosis.data": 7,
    "heart.csv": "target",
    "heart.dat": "Class",
    "iris.csv": 4,
    "mtcars.txt": "am",
    "penguins.csv": "species",
    "penguins.xlsx": "species",
    "processed.cleveland.data": 13,
    "prostate.data": "svi",
    "seeds_dataset.txt": 7,
    "student-mat.csv": "romantic",
    "titanic.csv": "Survived",
    "watermelon3_0_Ch.csv": "好瓜",
    "watermelon_3.csv": "好瓜",
}


def read(name):
    return data.read_table((SHARED / "user-files" / name).read_bytes(), name)


def answers(name):
    return json.loads((SHARED / "user-files/expected.json").read_bytes())["files"][name]


@pytest.mark.parametrize("name", LABELS)
def test_a_file_has_its_known_rows_columns_and_gaps(name):
    frame, expected = read(name), answers(name)
    columns = data.describe(frame)
    assert len(frame) == expected["rows"]
    assert list(frame.columns) == expected["columns"]
    assert [c.name for c in columns if c.numeric] == expected["numeric_columns"]
    assert {str(c.name): c.gaps for c in columns if c.gaps} == expected["missing"]
    for key in ("header", "row_names", "separator"):
        assert frame.attrs[key] == expected[key]
    assert frame.attrs["decimal"] == (expected["decimal"] or ".")


@pytest.mark.parametrize("name", LABELS)
def test_a_file_has_its_known_usable_rows_classes_and_cost(name):
    frame, expected = read(name), answers(name)
    choice = frame, expected["features"], expected["label"]
    examples = data.prepare(*choice)
    assert len(examples.rows) == expected["rows_usable"]
    counts = list(zip(examples.classes, np.bincount(examples.y), strict=True))
    assert counts == list(expected["class_counts"].items())
    if positive := expected.get("positive_labels"):
        assert data.guess_positive(examples.classes) == str(positive[0])
        binary, fit = data.prepare(*choice, positive), expected["fits"][0]
        z = fit["theta"][0] + binary.X @ fit["theta"][1:]
        assert np.mean(np.logaddexp(0, z) - binary.y * z) == pytest.approx(fit["J"], abs=1e-10)


@pytest.mark.parametrize(("name", "label"), LABELS.items())
def test_the_guess_finds_a_label_and_no_id(name, label):
    frame = read(name)
    guess = data.guess(frame)
    assert guess.label == label
    assert not {"PassengerId", "编号", "Name", "Ticket", "Cabin"} & set(guess.features)
    assert data.prepare(frame, guess.features, label).X.shape[1] >= 2


def test_titanic_keeps_714_rows():
    frame = read("titanic.csv")
    examples = data.prepare(frame, data.guess(frame).features, "Survived")
    assert len(examples.y) == 714
    assert examples.dropped == (data.Dropped("Age", gaps=177, infinities=0),)
