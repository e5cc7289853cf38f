"""SciPy's part in the race, recorded for the web edition, which has no SciPy.

Its optimisers choose their own steps, so a run depends on nothing but the cost and the start.
"""

from collections.abc import Mapping
from functools import cache
from importlib.util import find_spec
from itertools import product
from pathlib import Path

import msgspec
import numpy as np

import core
from board import Axis
from solvers import Evaluations, Racer

Start = tuple[float, float]

HAS_SCIPY = find_spec("scipy") is not None
RECORDING = Path(__file__).with_name("race.msgpack")
COLUMNS, ROWS = 14, 12


class _Recorded(msgspec.Struct, array_like=True):
    path: list[list[float]]
    evaluations: list[list[int]]
    total: Evaluations


_Runs = dict[str, dict[Start, dict[str, _Recorded]]]


def lattice(x: Axis, y: Axis) -> list[Start]:
    """The middles of a grid's cells."""

    def middles(axis: Axis, count: int) -> list[float]:
        return np.linspace(*axis.span, 2 * count + 1)[1::2].round(2).tolist()

    return list(product(middles(x, COLUMNS), middles(y, ROWS)))


def pack(runs: Mapping[str, Mapping[Start, Mapping[str, Racer]]]) -> bytes:
    def recorded(racer: Racer) -> _Recorded:
        return _Recorded(racer.run.path.tolist(), racer.evaluations.tolist(), racer.total)

    return msgspec.msgpack.encode(
        {
            problem: {
                start: {name: recorded(racer) for name, racer in field.items()}
                for start, field in starts.items()
            }
            for problem, starts in runs.items()
        }
    )


@cache
def _runs() -> _Runs:
    return msgspec.msgpack.decode(RECORDING.read_bytes(), type=_Runs)


def nearest(problem: str, start: Start, x: Axis, y: Axis) -> Start:
    """The recorded start that is closest on the chart."""
    starts = list(_runs()[problem])
    gaps = (np.array(starts) - start) / [x.high - x.low, y.high - y.low]
    return starts[np.hypot(*gaps.T).argmin()]


def replay(problem: str, start: Start, name: str, J: core.Objective, max_steps: int) -> Racer:
    """The recorded steps, judged here by the same rule as the other racers'."""
    recorded = _runs()[problem][start][name]
    run = core.run(J, iter(np.array(recorded.path)), max_steps)
    return Racer(run, np.array(recorded.evaluations)[: run.steps + 1], recorded.total)
