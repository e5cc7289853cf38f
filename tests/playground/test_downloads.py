"""The exported script gives the numbers on screen, and the learner's names stay text."""

import ast
import codecs
import csv
import io
import json
import runpy
import subprocess
import sys
from zipfile import ZipFile

import numpy as np
import pytest
from numpy.testing import assert_allclose

from board.session.wire import frame_parts
from pages.playground.fit import SCENE
from tests.playground.using import download, people, show, upload

LABELS = {"logistic": "label", "one-vs-all": "plan", "softmax": "plan", "linear": "spend"}
OPTIONS = {
    "usual": {},
    "plain": {"lambda": 0, "standardize": False, "holdout": 0},
    "curved": {"degree": 2, "balance": True, "threshold": 0.3, "lambda": 0.2, "seed": 4},
    "curved and raw": {"degree": 2, "standardize": False, "features": ["age", "pay"]},
    "lasso": {"penalty": "l1", "lambda": 4, "balance": True},
    "tuned": {"tune": True, "features": ["age"]},
    "descent": {"optimiser": "gradient-descent", "alpha": 0.3, "step": 7},
    "newton": {"optimiser": "newton", "step": 2},
    "conjugate gradient": {"optimiser": "conjugate-gradient", "step": 3},
    "bfgs": {"optimiser": "bfgs", "step": 4},
    "l-bfgs": {"optimiser": "l-bfgs"},
}
HOSTILE = ["<b>x</b>", "$a$", "=1+1", 'a"b', '"""\nraise SystemExit(1) # {x} \\', "@年龄"]


@pytest.fixture(scope="module")
def messy():
    table = people()
    table.loc[:4, "pay"] = None
    text = "Survey\n\n" + table.to_csv(index=False, sep=";", decimal=",")
    return upload(text.encode("utf-16")) | {"features": ["age", "pay", "town"]}


def unpack(settings, folder):
    with ZipFile(io.BytesIO(download("script", settings).content)) as archive:
        archive.extractall(folder)
    return folder / "fit.py"


def reports(printed):
    """For each method, its numbers under the keys of the readouts."""
    found = {}
    for line in printed.splitlines():
        name, _colon, value = line.strip().partition(": ")
        if value:
            found[next(reversed(found))][name.replace(" ", "_")] = json.loads(value)
        else:
            found[name] = {}
    return found["NumPy"], found["scikit-learn"]


def assert_same(report, frame):
    assert set(report) == {readout.key for readout in frame.readouts} - {"stop"}
    for key, value in report.items():
        slack = {"rtol": 1e-4, "atol": 1e-6} if key == "theta" else {"rtol": 1e-7}
        assert_allclose(value, frame[key], err_msg=key, **slack)


@pytest.mark.parametrize("option", OPTIONS)
@pytest.mark.parametrize("model", LABELS)
def test_the_script_prints_the_numbers_on_screen(messy, model, option, tmp_path, capsys):
    settings = messy | {"model": model, "label": LABELS[model]} | OPTIONS[option]
    runpy.run_path(str(unpack(settings, tmp_path)))
    by_hand, by_library = reports(capsys.readouterr().out)
    assert_same(by_hand, show(settings))
    assert_same(by_library, show(settings, optimiser="direct"))


@pytest.mark.parametrize("penalty", ["l2", "l1"])
def test_the_script_gives_two_class_softmax_its_own_lambda(messy, penalty, tmp_path, capsys):
    settings = messy | {"model": "softmax", "penalty": penalty, "lambda": 3}
    runpy.run_path(str(unpack(settings, tmp_path)))
    for report in reports(capsys.readouterr().out):
        assert_same(report, show(settings))


@pytest.fixture(scope="module")
def hostile():
    table = people()[["age", "pay", "town", "spend", "plan"]].assign(other=np.arange(120) % 7)
    table["plan"] = table["plan"].map(dict(zip("abc", HOSTILE[:3], strict=True)))
    table["town"] = table["town"].map({"Bath": "-cmd", "Leeds": "+1+1", "York": 'a"b'})
    names = dict(zip(["age", "pay", "plan", "spend", "town", "other"], HOSTILE, strict=True))
    features = [" ".join(name.split()) for name in HOSTILE if name != "=1+1"]
    file = upload(table.rename(columns=names)) | {"label": "=1+1"}
    known = [name for name in show(file).options["features"] if " ".join(name.split()) in features]
    assert len(known) == len(features)
    return file | {"features": known}


def test_names_stay_text_in_a_script_that_runs_on_its_own(hostile, tmp_path):
    script = unpack(hostile, tmp_path / "elsewhere")
    run = subprocess.run([sys.executable, "-I", script], capture_output=True, text=True, check=True)
    assert run.stderr == ""
    assert_same(reports(run.stdout)[0], show(hostile))
    literals = ast.walk(ast.parse(script.read_text(encoding="utf-8")))
    assert {node.value for node in literals if isinstance(node, ast.Constant)} >= set(HOSTILE[:4])


def test_names_stay_text_in_a_spreadsheet(hostile):
    content = download("predictions", hostile).content
    assert content.startswith(codecs.BOM_UTF8)
    table = list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))
    texts = {cell for row in table for cell in row}
    assert {"'=1+1", "'@年龄", "'-cmd", "'+1+1", 'a"b', "<b>x</b>", "$a$"} <= texts
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in texts)


def test_names_stay_text_in_a_chart(hostile):
    frame = show(hostile, x="<b>x</b>")
    parts = frame_parts(SCENE, SCENE.state(), frame, "en")
    assert b"&lt;b&gt;x&lt;/b&gt;" in parts["main:plot"] and b"<b>" not in parts["main:plot"]


@pytest.mark.parametrize("model", ["logistic", "softmax"])
def test_the_predictions_are_those_that_were_judged(messy, model):
    settings = messy | {"model": model, "label": LABELS[model], "threshold": 0.3}
    content = download("predictions", settings).content.decode("utf-8-sig")
    lines, frame = list(csv.DictReader(io.StringIO(content))), show(settings)
    assert [int(line["row"]) for line in lines] == list(range(6, 121))
    for part, key in (("training", "accuracy"), ("held-out", "held_out")):
        right = [row["predicted"] == row[LABELS[model]] for row in lines if row["set"] == part]
        assert np.mean(right) == frame[key]
    sums = [sum(float(row[name]) for name in row if name.startswith("P(")) for row in lines]
    assert_allclose(sums, 1)
