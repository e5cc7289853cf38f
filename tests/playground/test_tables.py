"""From a learner's file to the numbers on screen."""

import codecs
import gc
import threading
import weakref
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import data
from board import progress, translate
from board.session.jobs import NotReady
from board.session.memory import Memory
from board.session.uploads import Uploads
from core import InputError
from pages.playground.controls import VIEWS
from pages.playground.model import fitting
from tests.board.client import eventually, new_hold
from tests.oracles import logistic_regression
from tests.outside import needs_shared
from tests.playground.using import (
    PLAIN,
    USER_FILES,
    cells,
    known_files,
    known_settings,
    people,
    said,
    show,
    upload,
)

TABLE = people()[["age", "pay", "label"]]


def user_file(name):
    return upload((USER_FILES / name).read_bytes(), name)


@needs_shared
@pytest.mark.parametrize(("name", "about"), known_files().items(), ids=known_files())
def test_a_user_file_fits_at_once_and_gives_its_known_fits(name, about):
    file = user_file(name)
    for view in VIEWS:
        assert show(file, view=view)["accuracy"] > 0.5
    title = translate(show(file).panels["table"].title, "en")
    assert title == f"{about['rows']} rows, {len(about['columns'])} columns"
    for fit in about["fits"]:
        frame = show(file, known_settings(about, fit))
        assert (frame["rows"], frame["accuracy"]) == (about["rows_usable"], fit["accuracy"])
        assert_allclose(frame["cost"], fit["J"], atol=1e-8, rtol=0)
        if "theta" in fit:
            assert_allclose(frame["theta"], fit["theta"], atol=1e-6, rtol=1e-5)


@needs_shared
def test_the_guess_keeps_714_passengers_and_leaves_out_the_melons_id():
    frame = show(user_file("titanic.csv"))
    assert frame["rows"] == 714
    assert "Left out 177 of 891 rows, for a gap in Age (177)." in said(frame)
    assert show(user_file("watermelon3_0_Ch.csv")).shown["features"] == ("密度", "含糖率")


def test_two_numbers_and_a_label_need_no_further_choice():
    frame = show(upload(TABLE), {"lambda": 0, "degree": 1, "holdout": 0})
    X, y = TABLE[["age", "pay"]], TABLE["label"]
    oracle = logistic_regression(0, solver="newton-cholesky", tol=1e-12).fit(X, y)
    assert (frame["rows"], frame["accuracy"]) == (len(y), oracle.score(X, y))
    assert_allclose(frame["theta"], [*oracle.intercept_, *oracle.coef_[0]], rtol=1e-6)


CSV = TABLE.to_csv(index=False, lineterminator="\n")
CHINESE = (
    CSV.replace("age,pay,label", "年龄,工资,是否购买").replace("yes", "是").replace("no", "否")
)
DISGUISES = {
    "semicolons": TABLE.to_csv(index=False, sep=";", decimal=","),
    "title and empty rows": "Survey of 2024\n\n" + CSV.replace("yes\n", "yes\n\n,,\n"),
    "padded, cased labels": CSV.replace("yes", " YES ", 5).replace("no", "No", 9),
    "byte-order mark": codecs.BOM_UTF8 + CSV.encode(),
    "GBK": CHINESE.encode("gbk"),
    "UTF-16": CHINESE.replace(",", "\t").encode("utf-16"),
    "old Mac line ends": CSV.replace("\n", "\r"),
    "Windows line ends": CSV.replace("\n", "\r\n"),
    "thousands": TABLE.assign(pay=TABLE["pay"].map("{:,.0f}".format)),
    "percent signs": TABLE.assign(age=TABLE["age"].map("{:.0%}".format)),
    "a constant column": TABLE.assign(year=2024)[["age", "pay", "year", "label"]],
    "rows with infinities": CSV + "inf,2000,yes\n30,-inf,no\n",
}


@pytest.mark.parametrize("name", DISGUISES)
def test_the_same_table_gives_the_same_fit_however_it_is_written(name):
    plain, frame = show(upload(CSV), PLAIN), show(upload(DISGUISES[name]), PLAIN)
    assert frame["rows"] == plain["rows"]
    assert_allclose(frame["theta"], plain["theta"], rtol=1e-9)


@pytest.mark.parametrize("extra", [lambda t: t["age"], lambda t: 7.0], ids=["repeated", "constant"])
@pytest.mark.parametrize("standardize", [False, True])
def test_a_chosen_column_that_adds_nothing_changes_no_cost(extra, standardize):
    file = upload(TABLE.assign(extra=extra))
    settings = PLAIN | {"label": "label", "standardize": standardize, "x": "extra"}
    frame = show(file, settings, features=["age", "pay", "extra"])
    assert frame["cost"] == pytest.approx(show(upload(CSV), PLAIN)["cost"], abs=1e-10)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no rows"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR" + bytes(range(256)) * 4, "CSV"),
        (TABLE.assign(label="yes"), "only one class"),
        (people()[["age", "pay", "spend"]].assign(kind="cat"), "only one class"),
        (TABLE[["age"]], "at least two"),
        ("a,b,label\n", "no rows"),
    ],
    ids=["empty", "picture", "one class", "one class of four columns", "one column", "only names"],
)
def test_a_file_that_no_choice_could_save_is_refused_on_arrival(content, cause):
    with pytest.raises(InputError, match=cause):
        upload(content)


@pytest.mark.parametrize("model", ["softmax", "one-vs-all"])
def test_a_class_of_one_row_is_trained_on_and_pointed_out(model):
    frame = show(upload(CSV + "33,2500,maybe\n"), model=model, tune=True)
    fitted = frame["result"]
    assert len(TABLE) in fitted.rows.train and np.shape(frame["theta"]) == (3, 3)
    assert "“maybe” has only one row" in said(show(upload(CSV + "33,2500,maybe\n"), model=model))


def test_a_choice_with_no_fit_leaves_the_menus_that_mend_it():
    file = upload(people().assign(name=lambda t: [f"n{i}" for i in t.index]))
    frame = show(file, label="name")
    assert "at most 20 classes" in said(frame) and not frame.readouts
    assert "label" in frame.options["label"] and "label" not in frame.unused


def test_every_guess_can_be_changed():
    file = upload(people())
    assert show(file).shown["label"] == "label"
    assert show(file, label="spend").shown["model"] == "linear"
    assert show(file, label="plan").shown["model"] == "softmax"
    assert show(file, label="plan", positive=["a", "C"]).shown["positive"] == ("a", "c")
    assert_allclose(show(file, positive=["no"])["theta"], np.negative(show(file)["theta"]))
    numbered = upload(
        "1,2,3\n" + TABLE.replace({"yes": "1", "no": "0"}).to_csv(header=False, index=False)
    )
    assert [show(numbered, header=h)["rows"] for h in (True, False)] == [120, 121]


def test_a_column_that_the_table_lacks_is_named_and_ignored():
    frame = show(upload(CSV), features=["age", "height"])
    assert frame.shown["features"] == ("age",) and "no “height”" in said(frame)


def test_the_preview_says_what_was_understood():
    text = "My survey\n" + TABLE.assign(pay=TABLE["pay"].mask(TABLE.index < 3)).to_csv(
        index=False, sep=";", decimal=","
    )
    table = show(upload(text)).panels["table"]
    assert cells(table) == [
        ["label", "text", "0", "label"],
        ["age", "number", "0", "feature"],
        ["pay", "number", "3", "feature"],
    ]
    note = translate(table.note, "en")
    for finding in ("a header", "semicolons", "decimal commas", "My survey", "a gap in pay (3)"):
        assert finding in note


def test_a_link_names_the_file_that_it_needs_and_shows_no_other_fit():
    frame = show(file="marks.csv", label="passed")
    assert "“marks.csv”" in said(frame) and not frame.readouts


def test_a_design_past_the_budget_is_refused_before_it_is_made(monkeypatch):
    monkeypatch.setattr("core.polynomial_features", None)
    assert "Lower the degree" in said(show(data="digits", degree=12))
    monkeypatch.setattr(fitting, "MAX_CELLS", 120 * 8)
    assert "8 is the most" in said(show(upload(CSV), degree=3))


def test_a_fit_uses_every_row_and_the_chart_says_that_it_samples():
    big = people(3000)[["age", "pay", "label"]]
    frame = show(upload(big), PLAIN)
    oracle = logistic_regression(0, solver="newton-cholesky", tol=1e-12)
    assert_allclose(frame["theta"][1:], oracle.fit(big[["age", "pay"]], big["label"]).coef_[0])
    assert "1,000 of 3,000 rows" in translate(frame.panels["main"].title, "en")


def test_nothing_of_a_file_outlives_its_release():
    store, file = Uploads(Memory()), upload(people())
    token = store.add(file["upload"])
    for view in VIEWS:
        frame = show(file, view=view, pinned="degree=2", tune=True, row="30, 2000")
    traces = [file["upload"], frame["result"].rows.examples.X, frame["result"].interpreted.sheet]
    traces = [weakref.ref(each) for each in traces]
    gc.disable()
    try:
        store.release(token)
        show(file, degree=3)  # as a job would that was still running
        del file, frame
        assert [trace() for trace in traces] == [None] * 3
    finally:
        gc.enable()


@pytest.mark.parametrize("m", [2, 3, 5])
@pytest.mark.parametrize("model", fitting.FITS)
def test_a_tiny_table_is_drawn_in_every_view(m, model):
    file = upload(pd.DataFrame({"a": [1.5, 2.5, 4, 3, 7], "b": 0.5, "y": [0, 1, 1, 0, 2]})[:m])
    for view in VIEWS:
        for holdout in (0, 0.9):
            assert show(file, view=view, model=model, holdout=holdout, label="y")["rows"] == m


@pytest.mark.parametrize("ending", [progress, data.read_table], ids=["dropped", "refused"])
def test_work_that_ends_early_does_not_keep_the_file_alive(ending, monkeypatch):
    started, left = threading.Event(), threading.Event()

    def fit(*_args, **_options):
        started.set()
        left.wait()
        progress() if ending is progress else ending(b"", "")

    monkeypatch.setitem(fitting.FITS, "logistic", fit)
    file, hold = upload(CSV), new_hold()
    trace = weakref.ref(file["upload"])
    gc.disable()
    try:
        with suppress(NotReady), hold.drawing():
            show(file, degree=2, penalty="l1")
        started.wait()
        hold.close()
        file["upload"].close()
        left.set()
        del file, hold
        eventually(lambda: trace() is None)
    finally:
        gc.enable()


def test_marks_out_of_twenty_are_a_quantity_unless_they_are_named_as_classes():
    file = upload(TABLE.assign(mark=TABLE.index % 20, digit=TABLE.index % 20))
    assert [show(file, label=name).shown["model"] for name in ("mark", "digit")] == [
        "linear",
        "softmax",
    ]
