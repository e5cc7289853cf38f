"""Five optimisers from one start, under one stopping rule."""

import inspect
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, lru_cache
from math import ceil
from textwrap import dedent

import numpy as np

import core
import solvers
from board import (
    DASHES,
    Axis,
    Cell,
    Chart,
    Choice,
    Formula,
    Frame,
    Handle,
    Layout,
    Readout,
    Scene,
    Slider,
    State,
    Table,
    Text,
    Trace,
    dots,
    fixed,
    line,
    named,
    number,
)
from core import Vector, _
from solvers import OPTIMISERS, Racer
from solvers.scipy_methods import METHODS

from ..common.controls import alpha_slider, step_slider
from ..common.training import CostMap
from . import race_words as words
from . import recorded_runs
from .maps import (
    TUMOURS,
    Valley,
    holding,
    log_axis,
    logistic_valley,
    lowest_readout,
    theta_axes,
    tumour_valley,
)
from .standings import DESCENT, SMALLEST_GAP, Standing, standing

MOST_STEPS = 60
GAPS = [
    log_axis(_("Gap (log scale)"), SMALLEST_GAP / 10, 1000, (0, -5, -10, -15), gutter=76),
    log_axis(_("Gap (log scale)"), SMALLEST_GAP / 10, 1e17, (10, 0, -10), gutter=76),
]
COUNTS = {"steps": _("Steps"), "evaluations": _("Evaluations")}
COLORS = dict(zip(OPTIMISERS, ("model", "class0", "class1", "heldout", "ink"), strict=True))
DASH = dict(zip(OPTIMISERS, (DASHES[0], *DASHES[1:4], DASHES[0]), strict=True))
LAYOUTS = {key: Layout(f"main gaps {key}", (1.07, 0.83, 1.35)) for key in ("results", "code")}
MARKS = dict.fromkeys(METHODS, "library") | {DESCENT: "descent", "newton": "newton"}
# Short enough for a legend of five to keep to one line on a phone.
SHORT_NAMES: dict[str, Text] = {**words.NAMES, DESCENT: _("Descent"), "conjugate-gradient": "CG"}
SYMBOLS = dict(
    zip(OPTIMISERS, ("circle", "square", "triangle-up", "diamond", "circle"), strict=True)
)


@dataclass(frozen=True)
class Track:
    """Where a race starts, gradient descent's α, and how many of each count its chart holds."""

    start: tuple[float, float]
    alpha: float
    room: dict[str, int]


TRACKS = {
    "tumours": Track((-5, 1), 8, {"steps": MOST_STEPS, "evaluations": 120}),
    "raw": Track((-2, 1), 0.03, {"steps": MOST_STEPS, "evaluations": 120}),
    "bowl": Track((0, 0), 0.2, {"steps": MOST_STEPS, "evaluations": MOST_STEPS}),
}


@cache
def valley(problem: str) -> Valley:
    if problem == "tumours":
        return tumour_valley("logistic")
    if problem == "raw":
        return logistic_valley(TUMOURS.X, TUMOURS.y, theta_axes((-22, 4), (-0.4, 1.7)), size=80)
    bottom = np.array([5.0, 5.0])
    return Valley(
        CostMap(core.bowl_objective(bottom), Axis("θ₁", -2, 10), Axis("θ₂", -1, 9)),
        bottom,
        quadratic=True,
    )


@lru_cache(maxsize=512)
def racer(problem: str, start: tuple[float, float], name: str, alpha: float) -> Racer:
    J = valley(problem).J
    if name in METHODS and not recorded_runs.HAS_SCIPY:
        return recorded_runs.replay(problem, start, name, J, MOST_STEPS)
    return solvers.race(J, np.array(start), alpha, MOST_STEPS, optimisers=[name])[name]


def record_races() -> bytes:
    """SciPy's runs for the web edition: from a lattice, and each start that the scene names."""
    tries = [attempt.changes for attempt in SCENE.tries]
    asked = [changes for q in SCENE.questions for changes in (q.before, {**q.before, **q.after})]
    solved = [
        {**start, **step.solution}
        for start, step in zip(SCENE.starts[1:], SCENE.tour, strict=False)
    ]
    states = [SCENE.state(changes) for changes in (*tries, *asked, *SCENE.starts, *solved)]
    runs = {}
    for problem, track in TRACKS.items():
        chosen = [_start(state) for state in states if state["problem"] == problem]
        lattice = recorded_runs.lattice(valley(problem).map.x, valley(problem).map.y)
        starts = dict.fromkeys([track.start, *chosen, *lattice])
        runs[problem] = {s: {n: racer(problem, s, n, 0) for n in METHODS} for s in starts}
    return recorded_runs.pack(runs)


def _trail(name: str, x: Vector, y: Vector) -> Trace:
    width = 5 if name == DESCENT else 2.5
    return line(x, y, COLORS[name], width=width, dash=DASH[name])


def _head(name: str, x: float, y: float) -> Trace:
    return dots(x, y, COLORS[name], symbol=SYMBOLS[name], name=SHORT_NAMES[name])


def _map_chart(problem: str, field: dict[str, Standing]) -> Chart:
    marks = []
    for name, now in field.items():
        x, y = now.path.T
        marks += named(MARKS[name], _trail(name, x, y), _head(name, x[-1], y[-1]))
    marks += named("newton", dots(*field["newton"].path[1:].T, size=8))
    marks.append(valley(problem).star())
    at = tuple(field[DESCENT].path[0])
    start = Handle(_("The start"), at, x="across", y="up", follows=True)
    return valley(problem).map.chart(
        _("The paths"), marks, handles=[start], equal=problem == "bowl"
    )


def _gap_axes(problem: str, count: str, racers: Collection[Racer]) -> tuple[Axis, Axis]:
    """Room for the whole race, so that playing it moves no axis."""
    room = TRACKS[problem].room[count]
    if count == "evaluations":
        room *= max(1, ceil(max(sum(entry.total) for entry in racers) / room))
    highest = max(entry.run.costs.max() for entry in racers)
    ticks: dict[float, Text] = {tick: str(tick) for tick in (0, room // 2, room)}
    return Axis(COUNTS[count], -0.02 * room, 1.02 * room, ticks=ticks), holding(highest, GAPS)


def _gap_chart(count: str, field: dict[str, Standing], axes: tuple[Axis, Axis]) -> Chart:
    marks, early = [], np.empty((0, 2))
    for name, now in field.items():
        x = np.asarray(now.evaluations if count == "evaluations" else range(now.steps + 1), float)
        # A last search that failed cost evaluations too.
        end = sum(now.spent) if count == "evaluations" else now.steps
        x, gaps = np.append(x, end), np.append(now.gaps, now.gaps[-1])
        marks += named(MARKS[name], _trail(name, x, gaps), _head(name, end, gaps[-1]))
        if now.status == "stopped_early":
            early = np.vstack([early, [end, gaps[-1]]])
    marks.append(dots(early[:, 0], early[:, 1], "bad", symbol="x", size=17))
    return Chart(_("The gap to the lowest J"), *axes, marks)


def _table(field: dict[str, Standing]) -> Table:
    rows = [
        [
            Cell(words.NAMES[name], COLORS[name]),
            Cell(str(now.steps)),
            Cell(str(sum(now.spent))),
            Cell(words.STATUSES[now.status], words.STATUS_COLORS.get(now.status, "bad")),
        ]
        for name, now in field.items()
    ]
    return Table(
        _("Steps, and calls of J or its slopes"), ["", COUNTS["steps"], _("Calls"), ""], rows
    )


@cache
def _ten_lines() -> Table:
    body = inspect.getsource(solvers.fit_with_scipy).rpartition('"""\n')[2]
    return Table(
        _("Ten lines that fit θ with SciPy’s BFGS"), [], [[dedent(body).strip()]], code=True
    )


def _readouts(ground: Valley, field: dict[str, Standing]) -> list[Readout]:
    def work(key: str, name: str) -> Readout:
        steps, calls = field[name].steps, sum(field[name].spent)
        text = _("steps {steps}, calls {calls}", steps=steps, calls=calls)
        return Readout(key, words.NAMES[name], calls, text, COLORS[name], on_phones=True)

    theta = field["bfgs"].path[-1].tolist()
    found = f"({', '.join(map(fixed, theta))})"
    return [
        lowest_readout(ground),
        Readout("found", _("θ from BFGS"), theta, found, COLORS["bfgs"]),
        work("descent_work", DESCENT),
        work("conjugate_work", "conjugate-gradient"),
    ]


def _within(axis: Axis, value: float | None, otherwise: float) -> float:
    return float(otherwise if value is None else min(max(value, axis.low), axis.high))


def _start(state: State) -> tuple[float, float]:
    chart, (across, up) = valley(state["problem"]).map, TRACKS[state["problem"]].start
    return _within(chart.x, state["across"], across), _within(chart.y, state["up"], up)


def draw(state: State) -> Frame:
    problem, count, beside = state["problem"], state["count"], state["beside"]
    track, ground = TRACKS[problem], valley(problem)
    alpha = state["alpha"] or track.alpha
    start = _start(state)
    if not recorded_runs.HAS_SCIPY:
        start = recorded_runs.nearest(problem, start, ground.map.x, ground.map.y)
    # The others ignore α, so a drag of it leaves their runs in the cache.
    racers = {n: racer(problem, start, n, alpha if n == DESCENT else 0) for n in OPTIMISERS}
    field = {
        name: standing(entry, ground, state["step"], alpha if name == DESCENT else None)
        for name, entry in racers.items()
    }
    return Frame(
        panels={
            "main": _map_chart(problem, field),
            "gaps": _gap_chart(count, field, _gap_axes(problem, count, racers.values())),
            beside: _table(field) if beside == "results" else _ten_lines(),
        },
        layout=LAYOUTS[beside],
        verdict=words.verdict(field),
        formulas=[
            Formula(
                r"#name \quad \theta := \theta - #alpha \, \nabla J",
                core.gradient_descent,
                name=words.NAMES[DESCENT],
                alpha=number(alpha),
            ),
            Formula(
                r"#name \quad \theta := \theta - H^{-1} \nabla J",
                core.newton,
                name=words.NAMES["newton"],
            ),
        ],
        readouts=_readouts(ground, field),
        shown={"alpha": alpha, "across": start[0], "up": start[1]},
        play_until=max(entry.run.steps for entry in racers.values()),
        facts={"field": field},
    )


SCENE = Scene(
    id="race",
    controls=[
        alpha_slider(None, 0.001, 100),
        step_slider(MOST_STEPS, MOST_STEPS, play=3),
        Choice(
            "problem",
            _("Cost"),
            {
                "tumours": _("tumours, rescaled"),
                "raw": _("tumours, raw radius"),
                "bowl": "(θ₁ − 5)² + (θ₂ − 5)²",
            },
            default="tumours",
            resets=("alpha", "across", "up"),
        ),
        Choice("count", _("Count"), COUNTS, default="steps"),
        Choice(
            "beside",
            _("Show"),
            {"results": _("results"), "code": _("SciPy code")},
            default="results",
        ),
        Slider("across", _("Start, across"), -22, 10, shown=False),
        Slider("up", _("Start, up"), -1.5, 9, shown=False),
    ],
    draw=draw,
    layout=LAYOUTS["results"],
    tour_only="found",
    credit=TUMOURS.credit,
    **words.WORDS,
)
