"""A small class between two large ones: one-vs-all loses it, and softmax keeps it."""

from functools import lru_cache
from statistics import NormalDist

import numpy as np

import core
from board import (
    Axis,
    Chart,
    Formula,
    Frame,
    Layout,
    Readout,
    Scene,
    Slider,
    State,
    Text,
    Trace,
    bars,
    class_color,
    fixed,
    line,
    named,
    segments,
)
from core import Labels, Matrix, Stop, Vector, _

from ..common.classes import summands
from ..common.controls import lambda_slider
from . import versus_words as words

Model = core.OneVsAllFit | core.SoftmaxFit

NAMES = (_("left class"), _("middle class"), _("right class"))
DASH = ("dash", "solid", "dot")
LARGE, MIDDLE_SPREAD = 60, 0.1
WIDEST_GAP, LEAST_LAMBDA = 3, 0.01
FEATURE = Axis(_("Feature x"), -5, 5)
ALONG = np.linspace(*FEATURE.span, 201)
FINE = np.linspace(*FEATURE.span, 2001)
BAND, RUG = 1.14, -0.12
HEIGHT = Axis(
    None,
    -0.22,
    1.24,
    ticks={RUG: _("data"), 0: "0", 0.5: "0.5", 1: "1", BAND: _("winner")},
    gutter=58,
)


@lru_cache(maxsize=64)
def _bell(count: int) -> Vector:
    """Evenly spaced quantiles of a normal distribution: a sample with no luck in it."""
    return np.array([NormalDist().inv_cdf((i + 0.5) / count) for i in range(count)])


def sample(gap: float, size: int) -> tuple[Matrix, Labels]:
    x = np.concatenate([_bell(LARGE) - gap, MIDDLE_SPREAD * _bell(size), _bell(LARGE) + gap])
    return x.round(3)[:, None], np.repeat([0, 1, 2], [LARGE, size, LARGE])


def _chart(title: Text, fit: Model, rug: list[Trace]) -> Chart:
    H, winner = fit.probabilities(ALONG[:, None]), fit.predict(FINE[:, None])
    marks = [*rug]
    for k, name in enumerate(NAMES):
        # With straight scores, each class wins one stretch at most.
        won = FINE[winner == k]
        marks += named(
            "winner",
            bars(
                [BAND] * bool(len(won)),
                won[-1:],
                class_color(k),
                base=won[:1],
                thickness=0.16 if k == 1 else 0.07,
                horizontal=True,
            ),
        )
        curve = line(
            ALONG, H[:, k], class_color(k), width=4 if k == 1 else 3, dash=DASH[k], name=name
        )
        marks += named("middle" if k == 1 else "outer", curve)
    return Chart(title, FEATURE, HEIGHT, marks)


def _found(fit: Model, X: Matrix, y: Labels) -> int:
    return int(np.sum(fit.predict(X[y == 1]) == 1))


@lru_cache(maxsize=64)
def _softmax_keeps(gap: float, size: int, lam: float) -> bool:
    X, y = sample(gap, size)
    return _found(core.fit_softmax(X, y, lam), X, y) > 0


def draw(state: State) -> Frame:
    gap, size, lam = state["gap"], state["size"], state["lambda"]
    X, y = sample(gap, size)
    apart, together = core.fit_one_vs_all(X, y, lam), core.fit_softmax(X, y, lam)
    found = [_found(fit, X, y) for fit in (apart, together)]
    helps = (
        not any(found) and lam > LEAST_LAMBDA and _softmax_keeps(gap, size, LEAST_LAMBDA),
        not any(found) and _softmax_keeps(WIDEST_GAP, size, lam),
    )
    unbounded = Stop.NO_MINIMUM in (apart.stop, together.stop)
    rug = [
        segments(X[y == k, 0], RUG - 0.05, X[y == k, 0], RUG + 0.05, class_color(k), width=1.5)
        for k in range(3)
    ]
    centre = [fit.probabilities([[0.0]])[0] for fit in (apart, together)]
    return Frame(
        panels={
            "main": _chart(_("One-vs-all"), apart, rug),
            "softmax": _chart(_("Softmax"), together, rug),
        },
        verdict=words.verdict(found[0], found[1], size, unbounded, helps),
        formulas=[
            Formula(
                r"#label \quad h(0) = (\textcolor{class0}{#left}, \, \textcolor{class1}{#middle},"
                r" \, \textcolor{class2}{#right})",
                code,
                label=label,
                left=h[0],
                middle=h[1],
                right=h[2],
            )
            for label, code, h in (
                (_("One-vs-all"), core.sigmoid, [fixed(h) for h in centre[0]]),
                (_("Softmax"), core.softmax, summands(centre[1])),
            )
        ],
        readouts=[
            Readout(
                "one_vs_all", _("One-vs-all finds"), found[0], f"{found[0]} / {size}", "class1"
            ),
            Readout("softmax", _("Softmax finds"), found[1], f"{found[1]} / {size}", "class1"),
        ],
        facts={"centre": centre, "share": size / len(y)},
    )


SCENE = Scene(
    id="versus",
    controls=[
        Slider("gap", _("Gap between centres"), 1, WIDEST_GAP, default=2),
        Slider("size", _("Middle points"), 5, LARGE, default=15, integer=True),
        lambda_slider(1, low=LEAST_LAMBDA, high=100),
    ],
    draw=draw,
    layout=Layout("main softmax"),
    optional=True,
    **words.WORDS,
)
