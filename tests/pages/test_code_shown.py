"""The function behind “Show the code” ran for the frame on show, and holds the arithmetic."""

import ast
import gc
import inspect
import sys

import pytest

from board import render
from board.session.jobs import Slow
from pages.course import COURSE

MORE_STATES = {
    "playground/fit": [
        {"model": model, "penalty": penalty, "balance": balance}
        for model in ("logistic", "one-vs-all", "softmax")
        for penalty, balance in (("l2", False), ("l1", True))
    ]
    + [{"model": "linear", "label": "body mass (g)", "penalty": p} for p in ("l1", "l2")]
}
REDUCTIONS = {"mean", "sum", "argmax", "prod", "std"}


@pytest.fixture(scope="module")
def caches():
    found = [o for o in gc.get_objects() if type(o).__name__ == "_lru_cache_wrapper"]
    clearers = [o.cache_clear for o in found if o.__module__.startswith("pages")]
    return clearers + [o._shared.clear for o in gc.get_objects() if type(o) is Slow]


def traced(scene, changes):
    ran = set()
    sys.setprofile(lambda frame, _event, _arg: ran.add(frame.f_code))
    try:
        return render(scene, changes), ran
    finally:
        sys.setprofile(None)


def holds_arithmetic(function):
    """It computes something, and does not hand the work on to a private helper."""
    [definition] = ast.parse(inspect.cleandoc("\n" + inspect.getsource(function))).body
    nodes = [node for statement in definition.body for node in ast.walk(statement)]
    calls = [ast.unparse(node.func).rpartition(".")[2] for node in nodes if type(node) is ast.Call]
    computes = any(isinstance(node, ast.BinOp | ast.Compare) for node in nodes)
    return (computes or REDUCTIONS & {*calls}) and not any(c.startswith("_") for c in calls)


@pytest.mark.parametrize("key", COURSE.scenes)
def test_every_function_shown_ran_and_holds_the_arithmetic(caches, key):
    scene, faults = COURSE.scenes[key][1], set()
    choices = [c for c in scene.inputs.values() if type(c).__name__ == "Choice"]
    options = [{c.key: option} for c in choices for option in c.options if key not in MORE_STATES]
    for changes in [{}, *(t.changes for t in scene.tries), *options, *MORE_STATES.get(key, [])]:
        for clear in caches:
            clear()
        frame, ran = traced(scene, changes)
        for function in (formula.code for formula in frame.formulas):
            if function.__code__ not in ran:
                faults.add(f"{function.__qualname__} did not run")
            if not holds_arithmetic(function):
                faults.add(f"{function.__qualname__} is a wrapper")
    assert faults == set()
