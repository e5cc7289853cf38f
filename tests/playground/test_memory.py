"""Memory is counted before it is taken, and the count is near what is measured."""

import gc
import subprocess
import sys
import tracemalloc
from contextlib import contextmanager
from io import BytesIO
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import data
from board import Uploaded
from board.session.jobs import working
from board.session.memory import BUDGET_BYTES, RESERVED_FOR_SMALL, Memory, NoRoom
from data import limits
from pages.playground.fit import SCENE
from pages.playground.model import footprint
from pages.playground.model.fitted import fitted_model
from pages.playground.model.footprint import Shape
from pages.playground.model.sources import receive
from tests.outside import ROOT
from tests.playground.using import download, said, show, upload

ALONE = SimpleNamespace(report=lambda share: None)
MB = 10**6


def table(m, n, classes=2, levels=0):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(m, n))
    y = (X @ rng.normal(0, 0.4, (n, classes)) + rng.gumbel(size=(m, classes))).argmax(axis=1)
    columns = {f"x{j}": X[:, j].round(4) for j in range(n)}
    if levels:
        columns["town"] = np.char.add("t", rng.integers(levels, size=m).astype(str))
    return data.write_table([*columns.items(), ("label", y)])


class Audit(Memory):
    """Records each claim beside the most that was allocated until the next."""

    def __init__(self, budget=BUDGET_BYTES):
        super().__init__(budget)
        self.entries, self._size, self._start = [], 0, 0

    def claim(self, worker, size):
        fits = super().claim(worker, size)
        self._size = size
        return fits

    def release(self, worker):
        super().release(worker)
        now, peak = tracemalloc.get_traced_memory()
        self.entries.append((self._size, peak - self._start))
        self._size, self._start = 0, now
        tracemalloc.reset_peak()


@contextmanager
def audited(budget=BUDGET_BYTES):
    audit = Audit(budget)
    tracemalloc.start()
    try:
        with working(ALONE, audit):
            yield audit
    finally:
        tracemalloc.stop()


def fit(file, settings):
    return fitted_model(SCENE.state({"file": file["file"]} | settings) | file)


@pytest.fixture(scope="module", autouse=True)
def _imports_done():
    file = upload(table(50, 2))
    download("script", file | {"optimiser": "bfgs"})


TOWN = {"features": ["x0", "town"]}
STEPS = {"optimiser": "l-bfgs"}
CASES = {
    "tall": ((150_000, 12), {}),
    "thin": ((300_000, 1), {"holdout": 0}),
    "linear": ((150_000, 12), {"label": "x0"}),
    "wide text": ((12_000, 1, 2, 300), TOWN),
    "high degree": ((30_000, 2), {"degree": 12}),
    "20 classes": ((40_000, 3, 20), {}),
    "20 classes, many rows": ((80_000, 2, 20), {"balance": True}),
    "20 classes, one-vs-all": ((60_000, 3, 20), {"model": "one-vs-all"}),
    "5 classes, with curves": ((100_000, 3, 5), {"holdout": 0}),
    "no penalty": ((60_000, 20, 3), {"lambda": 0}),
    "L1": ((60_000, 30), {"penalty": "l1", "lambda": 300}),
    "L1, many weights": ((1500, 50, 20), {"penalty": "l1", "lambda": 1}),
    "cross-validation": ((40_000, 25), {"tune": True}),
    "L-BFGS": ((60_000, 20), STEPS),
    "L-BFGS, 20 classes": ((20_000, 3, 20), STEPS),
    "Newton, no penalty": ((60_000, 20), {"optimiser": "newton", "lambda": 0}),
}


@pytest.mark.parametrize(("shape", "settings"), CASES.values(), ids=CASES)
def test_a_fit_takes_no_more_than_it_claims_and_not_far_less(shape, settings):
    file = upload(table(*shape))
    with audited() as audit:
        fit(file, settings)
        held = tracemalloc.get_traced_memory()[0]
    # Before its claim, a stage may gather the training rows' labels and weights.
    unclaimed = MB + 48 * shape[0]
    assert all(taken <= (claimed or unclaimed) for claimed, taken in audit.entries)
    claimed, taken = np.max(audit.entries, axis=0)
    # With no penalty, the claim allows for a search for separation that is seldom needed.
    assert claimed < (3.5 if settings.get("lambda") == 0 else 2) * taken
    assert audit.used == audit.kept == pytest.approx(held, rel=0.05, abs=MB)


@pytest.mark.parametrize("key", ["predictions", "script"])
@pytest.mark.parametrize("shape", [(60_000, 3, 20), (100_000, 20)], ids=["20 classes", "tall"])
def test_a_download_takes_little_more_than_its_own_size_and_claims_that_first(key, shape):
    file = upload(table(*shape))
    fit(file, {})
    with audited() as audit:
        size = len(download(key, file).content)
    claimed, taken = audit.entries[-1]
    assert size < taken < min(claimed, 1.2 * size + 8 * MB)
    assert claimed < 1.3 * (size + len(file["upload"].content)) + 12 * MB


def test_a_download_that_is_written_in_parts_has_every_row_once():
    file = upload(table(9000, 20))
    written = pd.read_csv(BytesIO(download("predictions", file).content))
    given = pd.read_csv(BytesIO(file["upload"].content))
    assert written["row"].tolist() == list(range(1, 9001))
    assert written[given.columns].equals(given)
    assert (written["predicted"] == (written["P(1)"] >= 0.5)).all()


# Arrow's memory is hidden from tracemalloc, so a process of its own reads the file.
READ = """
import sys, threading, psutil, data
content, process, claims, done = sys.stdin.buffer.read(), psutil.Process(), [], threading.Event()
data.describe(data.read_table(b"a,b\\n1,2\\n3,4\\n", ""))
sizes = [process.memory_info().rss]
def watch():
    while not done.wait(0.002):
        sizes.append(process.memory_info().rss)
threading.Thread(target=watch).start()
try:
    data.describe(data.read_table(content, "", claim=claims.append))
finally:
    done.set()
print(*claims, max(sizes) - sizes[0])
"""
FILES = {
    "decimals": lambda: table(60_000, 20),
    "digits": lambda: b"\n".join([b",".join([b"1", b"2"] * 100), b",".join([b"0"] * 200)] * 10_000),
    "Chinese": lambda: ("城市,人数,类\n" + "北京市,1,是\n上海,2,否\n" * 150_000).encode("gbk"),
}


@pytest.mark.parametrize("content", FILES.values(), ids=FILES)
def test_reading_takes_no_more_than_it_claims_and_not_far_less(content):
    command = [sys.executable, "-c", READ]
    done = subprocess.run(command, input=content(), cwd=ROOT, capture_output=True, check=True)
    claimed, taken = map(int, done.stdout.split())
    assert taken < claimed < 2.5 * taken


def test_a_file_with_no_room_to_be_read_is_refused_before_it_is_decoded(monkeypatch):
    monkeypatch.setattr("data.reading.delimited._decode", None)
    with pytest.raises(NoRoom), working(ALONE, Memory(MB)):
        upload(table(10_000, 5))


def test_sixty_students_each_fit_a_table_of_one_and_a_half_megabytes():
    content, memory, files = table(10_500, 20), Memory(), []
    assert len(content) > 1.5 * MB
    for _student in range(60):
        files.append(file := Uploaded("marks.csv", content))
        memory.keep(file, len(content))
        with working(ALONE, memory):
            receive(file)
            assert len(fit({"file": file.name, "upload": file}, {}).y) == 10_500
    assert memory.used < BUDGET_BYTES / 2


def test_a_fit_that_finds_no_room_keeps_none_of_its_columns():
    file = upload(table(12_000, 1, 2, 300))
    columns = 8 * 12_000 * 300
    with pytest.raises(NoRoom), audited(budget=2 * columns) as audit:
        fit(file, TOWN)
    gc.collect()
    assert any(taken > columns for _claimed, taken in audit.entries)
    assert audit.used < columns / 20


@pytest.mark.parametrize(
    ("shape", "settings", "way_out", "followed"),
    [
        ((30_000, 2, 20), {}, "Choose one-vs-all", {"model": "one-vs-all"}),
        ((30_000, 2), {"degree": 12}, "Lower the degree", {"degree": 3}),
        ((30_000, 1, 2, 90), TOWN, "Use fewer features", {"features": ["x0"]}),
    ],
)
def test_what_could_never_fit_is_refused_unmade_with_a_way_out_that_works(
    shape, settings, way_out, followed, monkeypatch
):
    monkeypatch.setattr(limits, "MAX_MEMORY", 25 * MB)
    file = upload(table(*shape))
    with audited() as audit:
        sentence = said(show(file, settings))
    assert way_out in sentence and "limit is 25 MB" in sentence
    assert max(taken for _claimed, taken in audit.entries) < 5 * MB
    assert show(file, settings | followed)["rows"] == 30_000


def total(m, n, K, model):
    """What the largest file of this shape is counted as."""
    shape = Shape(m, m * 3 // 4, n, n, K, model)
    file, sheet = Uploaded("", bytes(limits.MAX_BYTES)), SimpleNamespace(size=8 * m * (n + 1))
    return footprint.kept(file, sheet, shape) + footprint.fitting(shape, False, False)


@pytest.mark.parametrize(
    ("m", "n", "K", "model"),
    [
        (limits.MAX_ROWS, 39, 1, "logistic"),
        (limits.MAX_ROWS, 39, 1, "linear"),
        (limits.MAX_ROWS, 25, 20, "one-vs-all"),
        (30_000, 499, 20, "softmax"),
        (limits.MAX_ROWS, 10, 20, "softmax"),
        (350_000, 25, 20, "softmax"),
    ],
)
def test_the_largest_tables_that_the_docs_promise_are_within_the_limit(m, n, K, model):
    assert total(m, n, K, model) <= limits.MAX_MEMORY


def test_an_empty_server_has_room_for_the_limit_and_an_earlier_choice_of_columns():
    assert limits.MAX_MEMORY + 8 * limits.MAX_CELLS < BUDGET_BYTES * (1 - RESERVED_FOR_SMALL)


def test_a_table_of_too_many_cells_is_refused_before_it_is_parsed(monkeypatch):
    monkeypatch.setattr(limits, "MAX_CELLS", 1000)
    assert upload(table(200, 4))
    monkeypatch.setattr("data.reading.delimited.pa_csv", None)
    with pytest.raises(ValueError, match="more than 1,000 cells"):
        upload(table(400, 4))
