"""Twenty training sets from one source, and the twenty boundaries that they teach."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache

import numpy as np

import core
import data
from board import (
    Axis,
    Button,
    Chart,
    Formula,
    Frame,
    Layout,
    Readout,
    Scene,
    Slider,
    State,
    Trace,
    bars,
    diverging,
    fixed,
    labels,
    line,
    named,
    progress,
    slow,
)
from core import Matrix, Vector, _

from ..common.controls import degree_slider, lambda_slider, seed_slider
from ..common.plane import Plane, points
from ..common.sums import places_for
from ..common.training import loss_marks
from . import resample_words as words

SETS = 20
SIZES = (10, 20, 40, 80, 160, 320)
PLANE = Plane.square(1, size=36)
SEED = seed_slider()
EXAMPLES = Axis(
    _("Training examples m (log scale)"), 9, 360, log=True, ticks={m: str(m) for m in SIZES}
)
ERROR = Axis(_("Error"), 0, 0.32, ticks={0: "0", 0.1: "0.1", 0.2: "0.2", 0.3: "0.3"}, gutter=58)
PARTS = Axis(None, -0.6, 2.6, ticks={2: _("bias²"), 1: _("variance"), 0: _("noise")}, gutter=76)


@dataclass(frozen=True)
class Fits:
    """Twenty θ, and their mean (h − y)²: on their own points, and in parts on new ones."""

    thetas: Matrix
    training: float
    bias: float
    variance: float
    noise: float

    @property
    def error(self) -> float:
        return self.bias + self.variance + self.noise


@lru_cache(maxsize=8)
def training_sets(seed: int) -> list[data.Dataset]:
    """At their largest. Each smaller m takes the first rows."""
    return [data.wave(SIZES[-1], SETS * seed + k) for k in range(SETS)]


@cache
def _truth() -> tuple[Vector, Trace]:
    p = data.wave_probability(PLANE.grid.nodes)
    return p, PLANE.boundary(p - 0.5, "ink", dash="dash", name=_("true boundary"))


@slow(size=512)
def fit_all(seed: int, m: int, degree: int, lam: float) -> Fits:
    thetas, errors = [], []
    for rows in training_sets(seed):
        X, y = core.polynomial_features(rows.X[:m], degree), rows.y[:m]
        fit = core.fit_logistic(X, y, lam, on_step=progress)
        thetas.append(fit.theta)
        errors.append(np.mean((fit.probabilities(X) - y) ** 2))
    H = core.sigmoid(PLANE.scores(np.array(thetas), degree)).reshape(SETS, -1)
    return Fits(np.array(thetas), float(np.mean(errors)), *core.bias_variance(H, _truth()[0]))


@slow()
def learning_curve(seed: int, degree: int, lam: float) -> list[Fits]:
    curve = []
    for done, m in enumerate(SIZES):
        progress(done / len(SIZES))
        curve.append(fit_all(seed, m, degree, lam))
    return curve


def _boundaries(fits: Fits, first: data.Dataset, m: int, degree: int) -> Chart:
    Z = PLANE.scores(fits.thetas, degree)
    boundaries = [PLANE.grid.contours(z) for z in Z]
    x, y = np.concatenate(boundaries, axis=1)
    marks = [
        *points(first.X[:m], first.y[:m], (None, None), size=7, opacity=0.6),
        *named("twenty", line(x, y, "model/0.55", width=2)),
        *named("first", line(*boundaries[0], "model")),
        _truth()[1],
    ]
    field = diverging(PLANE.grid, core.sigmoid(Z).mean(axis=0))
    return PLANE.chart(_("Twenty fitted boundaries"), marks, field=field)


def _learning_chart(curve: list[Fits] | None, now: Fits, m: int) -> Chart:
    known = curve or []
    sizes = SIZES[: len(known)]
    curves = [each.training for each in known], [each.error for each in known]
    marks = [
        line(EXAMPLES.span, [now.noise] * 2, "muted", width=2, dash="dot", name=_("noise")),
        *loss_marks(
            "by_m", sizes, curves, np.array([m]), (now.training, now.error), _("new points")
        ),
    ]
    y = (
        ERROR
        if max(each.error for each in [now, *known]) < ERROR.high
        else Axis(_("Error"), 0, 0.6, gutter=58)
    )
    return Chart(_("Learning curve"), EXAMPLES, y, marks, pending=curve is None)


def _parts_chart(fits: Fits, places: int) -> Chart:
    parts = [fits.noise, fits.variance, fits.bias]
    marks = [
        *(
            bars(k, parts[k], color, horizontal=True)
            for k, color in enumerate(("edge", "model", "rival"))
        ),
        labels(parts, range(3), [" " + fixed(part, places) for part in parts], side="middle right"),
    ]
    x = Axis(None, 0, 0.26, ticks={})
    return Chart(_("The error on new points, in three parts"), x, PARTS, marks)


def draw(state: State) -> Frame:
    seed, m, degree, lam = state["seed"], state["m"], state["degree"], state["lambda"]
    # With no penalty, separable sets take far more steps: too many to wait for.
    fits = fit_all(seed, m, degree, lam) if lam else fit_all.needed(seed, m, degree, lam)
    curve = learning_curve.soon(seed, degree, lam)
    parts = fits.bias, fits.variance, fits.noise
    places = places_for(lambda *terms: fixed(sum(terms), 3), *parts, least=3)
    shares = [
        Readout("bias", _("Bias²"), fits.bias, fixed(fits.bias, 3), "rival"),
        Readout("variance", _("Variance"), fits.variance, fixed(fits.variance, 3), "model"),
    ]
    return Frame(
        panels={
            "main": _boundaries(fits, training_sets(seed)[0], m, degree),
            "curve": _learning_chart(curve, fits, m),
            "parts": _parts_chart(fits, places),
        },
        verdict=words.verdict(*parts, places, can_grow=2 * m <= SIZES[-1]),
        formulas=[
            Formula(
                r"#label \; (h - y)^2 = \textcolor{rival}{#a} + \textcolor{model}{#b} + #c"
                r" = \textcolor{rival}{#bias} + \textcolor{model}{#variance} + #noise",
                core.bias_variance,
                label=_("mean"),
                a=_("bias²"),
                b=_("variance"),
                c=_("noise"),
                bias=fixed(fits.bias, places),
                variance=fixed(fits.variance, places),
                noise=fixed(fits.noise, places),
            )
        ],
        readouts=[
            Readout("error", _("Error on new points"), fits.error, fixed(fits.error, 3), "heldout"),
            *shares,
            *(replace(share, key=f"{share.key}_on_phones", on_phones=True) for share in shares),
        ],
        facts={"fits": fits, "curve": curve},
    )


SCENE = Scene(
    id="resample",
    controls=[
        Slider("m", _("Training examples m"), 10, SIZES[-1], default=30, integer=True, log=True),
        degree_slider(5, high=8),
        lambda_slider(0.01, low=1e-4, high=100),
        SEED,
        Button(
            "again",
            _("Draw twenty more"),
            lambda state: {"seed": state["seed"] % SEED.high + 1},
            ("seed",),
        ),
    ],
    draw=draw,
    layout=Layout("main curve / main parts", widths=(1, 1.05), heights=(1.9, 1)),
    credit=_("The points are generated, so their true probabilities are known."),
    tour_only="first bias variance",
    optional=True,
    **words.WORDS,
)
