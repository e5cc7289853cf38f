import pytest
from numpy.testing import assert_array_equal

import data
from core.messages import InputError


def table(header, rows):
    lines = [header, *(",".join(map(str, row)) for row in rows)]
    return data.read_table("\n".join(lines).encode(), "t.csv")


MIXED = table(
    "x,colour,note,y",
    [
        (1, "red", "", 10.0),
        (2, "blue", "", 2),
        ("inf", "red", "", 2),
        (4, "green", "ok", 1),
        (5, "", "", 1),
        ("", "", "", 1),
    ],
)


@pytest.mark.parametrize("header", ["hours,y,passed", "a,b,c", ""])
def test_two_numeric_columns_and_a_label_last_are_used_as_they_stand(header):
    frame = table(header, [(i + 1, i % 2, i % 3) for i in range(40)])
    a, b, label = frame.columns
    assert data.guess(frame) == data.Guess(label, (a, b), numeric_target=False)


@pytest.mark.parametrize("name", ["PassengerId", "编号", "user_id", "ID", "No.", "Unnamed: 0"])
def test_an_id_is_never_a_feature(name):
    frame = table(f"{name},x,y", [(i * 7, i / 3, i % 2) for i in range(10)])
    assert data.guess(frame).features == ("x",)


def test_a_sorted_feature_is_not_an_id_but_a_row_number_is():
    frame = table("n,age,acid,same,y", [(i, 20 + i, i * 2, 1, i % 2) for i in range(40)])
    kinds = [column.kind for column in data.describe(frame)]
    assert kinds == ["id", "number", "number", "constant", "number"]


def test_a_table_without_classes_gets_a_numeric_target():
    frame = table("size,price", [(i, i * 1.5) for i in range(10)])
    assert data.guess(frame) == data.Guess("price", ("size",), numeric_target=True)
    assert data.prepare(frame, ["size"], "price", numeric_target=True).y[1] == 1.5


@pytest.mark.parametrize(
    ("classes", "positive"),
    [("0 1", "1"), ("-1 1", "1"), ("1 2", "2"), ("否 是", "是"), ("Fraud not-fraud", "Fraud")],
)
def test_the_positive_class_is_the_one_that_means_yes(classes, positive):
    assert data.guess_positive(classes.split()) == positive


def test_text_becomes_indicators_and_only_chosen_columns_drop_rows():
    examples = data.prepare(MIXED, ["x", "colour"], "y")
    assert examples.names == ("x", "colour=green", "colour=red")
    assert examples.sources == ("x", "colour", "colour")
    assert_array_equal(examples.X, [[1, 0, 1], [2, 0, 0], [4, 1, 0]])
    assert (examples.classes, list(examples.y)) == (("1", "2", "10"), [2, 1, 0])
    assert list(examples.rows) == [0, 1, 3]
    assert examples.dropped == (data.Dropped("x", 1, 1), data.Dropped("colour", 1, 0))


def test_several_classes_can_be_positive():
    examples = data.prepare(MIXED, ["x"], "y", positive=[2.0, "10"])
    assert (examples.classes, list(examples.y)) == (("1", "2 / 10"), [1, 1, 0, 0])


def test_a_typo_among_numbers_is_named_and_not_encoded():
    frame = table("a,b,y", [("1O.5" if i == 4 else i / 2, i % 5, i % 2) for i in range(20)])
    with pytest.raises(InputError, match="“a” holds numbers, but also “1O"):
        data.prepare(frame, data.guess(frame).features, "y")


@pytest.mark.parametrize(
    ("features", "label", "options", "cause"),
    [
        (["x"], "same", {}, "no boundary"),
        (["x"], "name", {}, "at most 20 classes"),
        (["x", "blank"], "y", {}, "Leave out “blank”"),
        (["x", "name"], "y", {}, "600 columns.*Leave out “name”"),
        (["same"], "y", {}, "same in every row"),
        ([], "y", {}, "no feature"),
        (["y"], "y", {}, "is the label"),
        (["z"], "y", {}, "no column “z”"),
        (["x"], "y", {"positive": "7"}, "some, but not all"),
        (["x"], "name", {"numeric_target": True}, "holds text"),
    ],
)
def test_an_impossible_choice_gets_its_cause(features, label, options, cause):
    frame = table("x,name,same,blank,y", [(i, f"p{i}", "a", "", i % 2) for i in range(600)])
    with pytest.raises(InputError, match=cause):
        data.prepare(frame, features, label, **options)
