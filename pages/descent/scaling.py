"""The same three learning rates on a raw feature and on a standardised one."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import islice

import numpy as np

import core
from board import (
    Cell,
    Chart,
    Choice,
    Formula,
    Frame,
    Layout,
    Readout,
    Scene,
    State,
    Table,
    Text,
    dots,
    labels,
    line,
    named,
    number,
    progress,
    slow,
)
from core import Labels, Matrix, Stop, Vector, _

from ..common.controls import alpha_slider, step_slider
from ..common.sums import digits_for
from . import scaling_words as words
from .maps import TOLERANCE, Valley, logistic_valley, lowest_readout, theta_axes

STUDENTS = 40
MOST_STEPS, PATIENCE = 40, 10_000
# One curve, in raw units. Each map starts from its own θ for that curve.
START = np.array([0.5, -0.4])
FACTORS = (0.1, 1, 10)
COLORS, SYMBOLS = ("class1", "model", "rival"), ("circle", "square", "diamond")
# The paths run along one another, so their widths differ.
WIDTHS = (7, 3, 1.5)
MARKS = ("others", "path", "others")
NAMES = {
    "raw": _("Raw hours"),
    "standardised": _("Standardised"),
    "centred": _("Only centred"),
    "divided": _("Only divided"),
}
# A count of steps, or why there is none: "bounces" or "slow".
Need = int | str


@cache
def students() -> tuple[Matrix, Labels]:
    """Hours of study, and who passed."""
    hours = np.linspace(0.25, 10, STUDENTS)
    passed = np.random.default_rng(1).random(STUDENTS) < core.sigmoid(0.6 * (hours - 5))
    return hours[:, None], passed.astype(np.intp)


@cache
def scaler(scaling: str) -> core.Standardizer:
    full = core.fit_standardizer(students()[0])
    return core.Standardizer(
        full.mean if scaling in ("standardised", "centred") else np.zeros(1),
        full.scale if scaling in ("standardised", "divided") else np.ones(1),
    )


@cache
def valley(scaling: str) -> Valley:
    """Every map is as many units wide and high, so that their shapes can be compared."""
    hours, passed = students()
    X = scaler(scaling).transform(hours)
    across, up = (scaler(scaling).standard_theta(START) + core.fit_logistic(X, passed).theta) / 2
    axes = theta_axes((across - 3.1, across + 3.1), (up - 2.1, up + 2.1))
    return logistic_valley(X, passed, axes, size=110)


def _iterates(scaling: str, alpha: float) -> Iterator[Vector]:
    return core.gradient_descent(valley(scaling).J, scaler(scaling).standard_theta(START), alpha)


@lru_cache(maxsize=256)
def path(scaling: str, alpha: float) -> Matrix:
    return np.array(list(islice(_iterates(scaling, alpha), MOST_STEPS + 1)))


def _droppable(iterates: Iterator[Vector]) -> Iterator[Vector]:
    for theta in iterates:
        progress()
        yield theta


@lru_cache(maxsize=256)
def _need(scaling: str, alpha: float) -> Need:
    if alpha > valley(scaling).alpha_limit:
        return "bounces"
    run = core.run(valley(scaling).J, _droppable(_iterates(scaling, alpha)), PATIENCE, TOLERANCE)
    return run.steps if run.stop is Stop.CONVERGED else "bounces" if run.bouncing else "slow"


@slow()
def needs(scaling: str, alphas: tuple[float, ...]) -> dict[str, list[Need]]:
    return {side: [_need(side, alpha) for alpha in alphas] for side in ("raw", scaling)}


def _map_chart(scaling: str, alphas: tuple[float, ...], step: int) -> Chart:
    paths = [path(scaling, alpha)[: step + 1] for alpha in alphas]
    trails = [line(p[:, 0], p[:, 1], COLORS[k], width=WIDTHS[k]) for k, p in enumerate(paths)]
    ends = [
        dots(p[-1, 0], p[-1, 1], color, symbol=symbol, size=13)
        for p, color, symbol in zip(paths, COLORS, SYMBOLS, strict=True)
    ]
    x, y = paths[0][0]
    start = [dots(x, y, hollow=True), labels(x + 0.3, y, _("start"), side="middle right")]
    # The trails are stacked out of order, so empty lines name them in order.
    key = [
        line([], [], color, width=width, name=name)
        for name, color, width in zip(("α/10", "α", "10α"), COLORS, WIDTHS, strict=True)
    ]
    marks = [
        *named("alone", line([], [], "model", name=_("path of descent"))),
        *named("others", *key),
        # The largest α can scribble over the whole map, so it goes underneath.
        *(mark for k in (2, 0, 1) for mark in named(MARKS[k], trails[k], ends[k])),
        *start,
        valley(scaling).star(_("lowest J")),
    ]
    return valley(scaling).map.chart(NAMES[scaling], marks, equal=True)


def _cell(need: Need) -> Cell:
    if need == "bounces":
        return Cell(_("bounces"), "bad")
    if need == "slow":
        return Cell(_("over {count:,}", count=PATIENCE))
    return Cell(f"{need:,}", strong=True)


def _table(scaling: str, alphas: tuple[float, ...], found: dict[str, list[Need]] | None) -> Table:
    rates: list[Cell | Text] = ["α"]
    rates += [
        Cell(f"{sign} {number(alpha)}", color, strong=True)
        for sign, alpha, color in zip("●■◆", alphas, COLORS, strict=True)
    ]
    rows = [
        [Cell(NAMES[side]), *(map(_cell, found[side]) if found else [Cell("…")] * len(alphas))]
        for side in ("raw", scaling)
    ]
    return Table(_("Steps needed to converge"), [], [rates, *rows], pending=found is None)


def draw(state: State) -> Frame:
    scaling, alpha, step = state["scaling"], state["alpha"], state["step"]
    alphas = tuple(factor * alpha for factor in FACTORS)
    found = needs.soon(scaling, alphas)
    raw, scaled = valley("raw"), valley(scaling)
    limits = raw.alpha_limit, scaled.alpha_limit
    curvature = 2 / scaled.alpha_limit
    gaps = [valley(s).J.cost(path(s, alpha)[step]) - valley(s).lowest for s in ("raw", scaling)]
    needed = (
        _(
            "{raw} → {rescaled}",
            raw=_cell(found["raw"][1]).text,
            rescaled=_cell(found[scaling][1]).text,
        )
        if found
        else "…"
    )
    return Frame(
        panels={
            "main": _map_chart("raw", alphas, step),
            "scaled": _map_chart(scaling, alphas, step),
            "needs": _table(scaling, alphas, found),
        },
        verdict=words.verdict(step, alpha, gaps, limits),
        formulas=[
            Formula(
                r"x = \frac{#hours - \mu}{\sigma} = \frac{#hours \, - \, #mean}{#scale}",
                core.Standardizer.transform,
                hours=_("hours"),
                mean=number(float(scaler(scaling).mean[0])),
                scale=number(float(scaler(scaling).scale[0])),
            ),
            Formula(
                r"\alpha < \frac{2}{#label} = \frac{2}{#curvature} = #limit",
                core.alpha_limit,
                label=_("largest curvature"),
                curvature=number(curvature, digits_for(lambda c: number(2 / c), curvature)),
                limit=number(scaled.alpha_limit),
            ),
        ],
        readouts=[
            lowest_readout(scaled),
            Readout("needed", _("Steps at α: raw, rescaled"), None, needed, on_phones=True),
            replace(lowest_readout(scaled), key="bottom", on_phones=True),
        ],
        facts={"needs": found, "gaps": gaps, "limits": limits},
    )


SCENE = Scene(
    id="scaling",
    controls=[
        alpha_slider(0.3, 0.03, 10),
        step_slider(MOST_STEPS, MOST_STEPS, play=8),
        Choice(
            "scaling",
            _("Rescaling"),
            {key: name for key, name in NAMES.items() if key != "raw"},
            default="standardised",
        ),
    ],
    draw=draw,
    layout=Layout("main scaled / needs needs", heights=(2.2, 1)),
    tour_only="alone",
    credit=_("The students are made up."),
    **words.WORDS,
)
