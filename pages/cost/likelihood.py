"""Log loss is the likelihood of the labels, seen through a logarithm."""

from functools import lru_cache
from itertools import count
from math import log, prod

import numpy as np

import core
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
    Text,
    Toggle,
    Trace,
    bars,
    class_color,
    class_dots,
    dots,
    fixed,
    guide,
    labels,
    line,
    named,
    number,
)
from core import Vector, _

from ..common.controls import theta_slider
from ..common.curve import probability_axis, sigmoid_curve
from ..common.readouts import cost_readout
from ..common.sums import digits_for
from . import likelihood_words as words
from .eight_tumours import FITTED, GREATEST, TUMOURS, J, X, Y
from .profiles import TYPICAL_RADIUS

RADIUS = Axis(_("x = mean radius − {radius}", radius=TYPICAL_RADIUS), -4.3, 4.3)
PROBABILITY = probability_axis(_("P(malignant)"))
WEIGHT = Axis("θ₁", -1.2, 4.2)
WEIGHTS = np.linspace(*WEIGHT.span, 136)
LIKELIHOOD = Axis(
    "L", -0.08 * GREATEST, 1.15 * GREATEST, ticks={0: "0", 0.04: "0.04", 0.08: "0.08"}
)
COST = Axis("J", 0, 2.8, ticks={0: "0", 1: "1", 2: "2"})
X1, LABELS = core.with_ones(X[:, None]), Y.astype(float)
INTERCEPT = Axis("θ₀", -3.2, 3.2)
INTERCEPTS = np.linspace(*INTERCEPT.span, 65)
NUMBERS = np.arange(1, len(Y) + 1)
NUMBER = Axis(_("Example number i"), 0.4, len(Y) + 0.6, ticks={i: str(i) for i in NUMBERS.tolist()})
LOSS = Axis(_("Loss ℓ"), 0, 3.8)


@lru_cache(maxsize=8)
def _costs_along_weight(theta0: float) -> Vector:
    return J.costs(np.column_stack([np.full(len(WEIGHTS), theta0), WEIGHTS]))


def _band(at: float, y: Axis, thickness: float) -> list[Trace]:
    return named("picked", bars([at], [y.high], "ink/0.12", base=y.low, thickness=thickness))


def _tumour_chart(theta: Vector, h: Vector, chances: Vector, i: int) -> Chart:
    marks = _band(X[i - 1], PROBABILITY, 0.9)
    for k in (0, 1):
        own, color = np.equal(Y, k), class_color(k)
        texts = [words.written(chance) for chance in chances[own].tolist()]
        marks += named(
            "bars",
            bars(X[own], h[own], f"{color}/0.4", base=1 - k, thickness=0.45),
            labels(X[own], np.full(own.sum(), 1.06 - 1.12 * k), texts, color, side="middle center"),
        )
    marks += [
        *named("curve", sigmoid_curve(theta, RADIUS)),
        *class_dots(X, h, Y, TUMOURS.classes, size=13),
    ]
    title = _("Each bar: the probability of the true label")
    return Chart(title, RADIUS, PROBABILITY, marks)


def _along_weight(
    title: Text, y: Axis, values: Vector, best: float, now: tuple[float, float], color: str
) -> Chart:
    sweep = named("sweep", guide([best, best], y.span), line(WEIGHTS, values, color))
    return Chart(title, WEIGHT, y, [*sweep, dots(*now, color, size=14)])


def _losses_chart(losses: Vector, cost: float, i: int) -> Chart:
    own = [bars(NUMBERS[k == Y], losses[k == Y], f"{class_color(k)}/0.6") for k in (0, 1)]
    marks = [
        *_band(i, LOSS, 1),
        *named("losses", *own),
        *named(
            "mean",
            line(NUMBER.span, [cost, cost], "cost"),
            labels(NUMBER.high, cost, _("mean J"), "cost", side="top left"),
        ),
    ]
    return Chart(_("Each example’s loss"), NUMBER, LOSS, marks)


def _peak_chart(theta: Vector, likelihood: float) -> Chart:
    costs = J.costs(np.column_stack([INTERCEPTS, np.full(len(INTERCEPTS), theta[1])]))
    marks = [
        line(INTERCEPTS, np.exp(-len(Y) * costs), "model"),
        dots(theta[0], likelihood, "model", size=14),
    ]
    return Chart(_("L for every θ₀"), INTERCEPT, LIKELIHOOD, named("peak", *marks))


def _product(chances: Vector, likelihood: float) -> dict[str, str]:
    """Eight long factors would not fit on a line, so their product gives up a digit first."""
    digits, kept = next(
        (digits, kept)
        for digits in count(3)
        for kept in (3, 2)
        if number(prod(float(f"{p:.{digits}g}") for p in chances), kept) == number(likelihood, kept)
    )
    factors = "\u2009·\u2009".join(number(p, digits) for p in chances.tolist())
    return {"factors": factors, "L": number(likelihood, kept)}


def draw(state: State) -> Frame:
    theta = np.array([state["theta0"], state["theta1"]])
    z, i = core.scores(theta, X1), state["i"]
    chances = core.sigmoid(np.where(Y == 1, z, -z))
    likelihood, cost = core.likelihood(theta, X1, LABELS), core.cost(theta, X1, LABELS)
    losses = -np.log(chances)
    costs = _costs_along_weight(state["theta0"])
    best = float(WEIGHTS[costs.argmin()])
    if not state["curves"]:
        costs, best = np.full_like(costs, np.nan), np.nan
    return Frame(
        panels={
            "main": _tumour_chart(theta, core.sigmoid(z), chances, i),
            "losses": _losses_chart(losses, cost, i),
            "peak": _peak_chart(theta, likelihood),
            "likelihood": _along_weight(
                _("Their product L"),
                LIKELIHOOD,
                np.exp(-len(Y) * costs),
                best,
                (theta[1], likelihood),
                "model",
            ),
            "cost": _along_weight(
                _("The mean loss J"), COST, costs, best, (theta[1], cost), "cost"
            ),
        },
        verdict=words.verdict(likelihood, cost, chances, flat=theta[1] == 0),
        formulas=[
            Formula(
                r"\textcolor{model}{L} = #factors = #L",
                core.likelihood,
                **_product(chances, likelihood),
            ),
            Formula(
                r"\textcolor{cost}{J} = -\tfrac{1}{m} \log \textcolor{model}{L}"
                r" = -\tfrac{1}{8} \log #L = #cost",
                core.cost,
                L=number(likelihood, digits_for(lambda L: fixed(-log(L) / 8, 3), likelihood)),
                cost=fixed(cost, 3),
            ),
            Formula(
                r"\textcolor{cost}{J(\theta)} = \tfrac{1}{m} {\textstyle\sum_{i=1}^{m}} \ell^{(i)}"
                r" = #cost",
                core.cost,
                cost=fixed(cost, 3),
            ),
        ],
        readouts=[
            Readout("likelihood", _("Likelihood L"), likelihood, number(likelihood), "model"),
            cost_readout(cost),
            Readout("loss", _("Loss of example {i}", i=i), losses[i - 1], fixed(losses[i - 1])),
        ],
        facts={"chances": chances, "losses": losses},
    )


SCENE = Scene(
    id="likelihood",
    controls=[
        theta_slider(0, -3, 3, default=0),
        theta_slider(1, -1, 4, default=0.5),
        Toggle("curves", _("Show L and J for every θ₁"), default=True),
        Slider("i", _("Example number i"), 1, len(Y), default=1, integer=True),
        Button("fit", _("Fit"), lambda state: FITTED, tuple(FITTED)),
    ],
    draw=draw,
    layout=Layout("main likelihood / main cost", widths=(1.9, 1)),
    tour_only="i picked losses peak loss",
    credit=TUMOURS.credit,
    **words.WORDS,
)
