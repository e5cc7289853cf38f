"""A quartic through seven houses, with a penalty on some of its parameters."""

from dataclasses import dataclass
from functools import cache

import numpy as np

import core
from board import (
    Axis,
    Chart,
    Choice,
    Formula,
    Frame,
    Layout,
    Readout,
    Scene,
    State,
    Text,
    bars,
    dots,
    fixed,
    labels,
    line,
    named,
    number,
    subscript,
)
from core import Matrix, Vector, _

from ..common.controls import lambda_slider
from ..common.houses import GENERATED, PRICE, SIZE, SIZES, price_curve, spread_houses
from ..common.readouts import cost_readout
from ..common.sums import digits_for
from . import penalty_words as words

HOUSE_SIZES, PRICES = spread_houses(7, 12)
LAMBDA = lambda_slider(1000, low=1e-4, high=1e7)
# The first parameter that is penalised; so are all after it.
FIRST = {"high": 3, "weights": 1, "all": 0}
LIMITS: dict[str, Text] = {"high": _("best quadratic"), "weights": _("mean price"), "all": "h = 0"}
UNITS = {"hundreds": 1, "metres": 100}
SIZE_AXES = {
    "hundreds": SIZE,
    "metres": Axis(
        _("House size (m²)"), *SIZE.span, ticks={k / 2: str(50 * k) for k in range(1, 6)}
    ),
}
NAMES = Axis(None, -0.6, 4.6, ticks={j: f"θ{subscript(j)}" for j in range(5)})
MAGNITUDE = Axis(_("Size |θⱼ| (log scale)"), 1e-3, 1e4, log=True, gutter=66)


def powers(size: Vector, units: str) -> Matrix:
    return core.with_ones(core.polynomial_features(UNITS[units] * size[:, None], 4))


@dataclass(frozen=True)
class Setting:
    """The powers of the houses and of the chart's sizes; the curves at no, most and endless λ."""

    X1: Matrix
    along: Matrix
    free: Vector
    strongest: Vector
    limit: Vector


@cache
def setting(penalised: str, units: str) -> Setting:
    X1, along, first = powers(HOUSE_SIZES, units), powers(SIZES, units), FIRST[penalised]
    rest = core.normal_equation(X1[:, :first], PRICES) if first else np.empty(0)
    free, strongest = (
        along @ core.normal_equation(X1, PRICES, lam * (np.arange(5) >= first))
        for lam in (0.0, LAMBDA.high)
    )
    return Setting(X1, along, free, strongest, along[:, :first] @ rest)


def _parameters(theta: Vector, first: int, units: str) -> Chart:
    j, sizes = np.arange(5), np.abs(theta).clip(MAGNITUDE.low)
    # In m² a tiny weight still shapes the curve. One digit keeps its label off its neighbours.
    texts = [
        number(value, 2)
        if abs(value) >= MAGNITUDE.low
        else number(value, 1)
        if units == "metres"
        else "≈ 0"
        for value in theta.tolist()
    ]
    marks = [
        bars(j[:first], sizes[:first], "edge/0.45", base=MAGNITUDE.low, name=_("free")),
        *named(
            "charged",
            bars(j[first:], sizes[first:], "model", base=MAGNITUDE.low, name=_("penalised")),
        ),
        labels(j, sizes, texts, size=15),
    ]
    return Chart(_("The parameters"), NAMES, MAGNITUDE, marks)


def draw(state: State) -> Frame:
    penalised, lam = state["penalised"], state["lambda"]
    known, first = setting(penalised, state["units"]), FIRST[penalised]
    lams = lam * (np.arange(5) >= first)
    theta = core.normal_equation(known.X1, PRICES, lams)
    h, curve = known.X1 @ theta, known.along @ theta
    # θ₀ enters as one more weight, so that it can have a λ too.
    cost = core.linear_cost(np.append(0, theta), core.with_ones(known.X1), PRICES, lams)
    training, miss = core.linear_cost(theta, known.X1, PRICES), float(np.mean(PRICES - h))
    charge = float(lams @ theta**2) / (2 * len(PRICES))
    digits = digits_for(lambda *terms: fixed(sum(terms), 3), training, charge)
    marks = [
        *named("free", price_curve(known.free, "muted", width=2, dash="dot", name="λ = 0")),
        *named("curve", price_curve(curve, width=4)),
        line(SIZES, known.limit, "ink", width=2, dash="dash", name=LIMITS[penalised]),
        dots(HOUSE_SIZES, PRICES, "cost", size=13),
    ]
    main = Chart(_("The curve of degree 4"), SIZE_AXES[state["units"]], PRICE, marks)
    to_limit = float(np.abs(curve - known.limit).max())
    return Frame(
        panels={"main": main, "parameters": _parameters(theta, first, state["units"])},
        verdict=words.verdict(
            state,
            float(theta[0]),
            to_free=np.abs(curve - known.free).max(),
            to_limit=to_limit,
            miss=miss,
            at_most=np.abs(known.strongest - known.limit).max(),
        ),
        formulas=[
            Formula(
                r"\textcolor{cost}{J} = \tfrac{1}{2m} {\textstyle\sum_{i=1}^{m}}"
                r" (h^{(i)} - y^{(i)})^2 + \tfrac{\lambda}{2m}"
                r" {\textstyle\sum_{j=#first}^{4}} \textcolor{model}{\theta_j^2}"
                r" = #loss + #penalty",
                core.linear_cost,
                first=str(first),
                loss=number(training, digits),
                penalty=number(charge, digits),
            )
        ],
        readouts=[
            cost_readout(cost),
            Readout("training", _("Training loss"), training, number(training)),
            Readout("mean", _("Mean prediction"), float(h.mean()), fixed(float(h.mean())), "model"),
        ],
        facts={"theta": theta, "curve": curve, "miss": miss, "to_limit": to_limit},
    )


SCENE = Scene(
    id="penalty",
    controls=[
        LAMBDA,
        Choice(
            "penalised",
            _("Penalise"),
            {"high": "θ₃, θ₄", "weights": "θ₁…θ₄", "all": "θ₀…θ₄"},
            default="high",
        ),
        Choice(
            "units", _("Unit of size"), {"hundreds": "100 m²", "metres": "m²"}, default="hundreds"
        ),
    ],
    draw=draw,
    layout=Layout("main parameters", widths=(1.25, 1)),
    tour_only="mean",
    credit=GENERATED,
    **words.WORDS,
)
