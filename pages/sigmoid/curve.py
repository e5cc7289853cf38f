"""The sigmoid over 569 real tumours."""

import numpy as np

import core
from board import (
    Axis,
    Button,
    Chart,
    Formula,
    Frame,
    Handle,
    Layout,
    Scene,
    Slider,
    State,
    fixed,
    guide,
    labels,
    named,
    number,
    signed,
)
from core import Vector, _

from ..common.controls import theta_slider
from ..common.curve import probability_axis, reading, sigmoid_curve
from ..common.readouts import accuracy_readout, cost_readout
from ..common.sums import places_for, scores_by_hand, trimmed
from . import curve_words as words
from .tumours import FITTED, RADIUS, ROWS, TUMOURS

X1 = core.with_ones(TUMOURS.X)

REACH = 8
SCORE = Axis(_("Score z"), -REACH - 0.5, REACH + 0.5)


def _tumour_chart(theta: Vector, x: float, h: float, boundary: list[float]) -> Chart:
    half = [0.5] * len(boundary)
    marks = [
        *named("tumours", *ROWS),
        *named(
            "middle",
            guide(np.repeat(boundary, 2), [0, 1] * len(boundary)),
            labels(boundary, half, ["\u2003h = 0.5"] * len(boundary), side="middle right"),
        ),
        *named("place", guide([x, x], [-1, 2], "ink")),
        *named("curve", sigmoid_curve(theta, RADIUS, name="h(x)")),
    ]
    return Chart(
        _("The larger the nuclei, the likelier a cancer"),
        RADIUS,
        probability_axis(_("P(malignant)")),
        marks,
        handles=[Handle(_("The probe"), (x, h), x="x", follows=True)],
    )


def _score_chart(z: float, h: float) -> Chart:
    marks = [
        *named("g", sigmoid_curve(np.array([0.0, 1.0]), SCORE)),
        *named("score", guide([z, z, SCORE.low], [-1, h, h]), *reading("z", z, h, REACH)),
    ]
    return Chart(_("g squeezes any score into 0…1"), SCORE, probability_axis("g(z)"), marks)


def _boundary(theta0: float, theta1: float) -> list[float]:
    """The radius at which h = 0.5, if that is on the chart."""
    crossing = -theta0 / theta1 if theta1 else np.inf
    return [crossing] if RADIUS.low < crossing < RADIUS.high else []


def _from_score(z: float) -> dict[str, str]:
    return {"h": fixed(float(core.sigmoid(z)), 3), "odds": number(float(core.odds(z)))}


def _formulas(theta0: float, theta1: float, x: float, z: float) -> list[Formula]:
    z_places = places_for(_from_score, z)

    def shown(theta0: float, theta1: float, x: float) -> list[str]:
        radii = [fixed(radius, 1) for radius in _boundary(theta0, theta1)]
        return [fixed(theta0 + theta1 * x, z_places), *radii]

    places = places_for(shown, theta0, theta1, x)
    return [
        Formula(
            r"z = \theta_0 + \theta_1 x = #theta0 \; #theta1 \times #x = #z",
            core.scores,
            theta0=trimmed(fixed(theta0, places)),
            theta1=trimmed(signed(theta1, places)),
            x=trimmed(fixed(x, places), 1),
            z=fixed(z, z_places),
        ),
        Formula(
            r"\textcolor{model}{h_\theta(x)} = g(z) = \frac{1}{1 + e^{-z}} = #h",
            core.sigmoid,
            h=_from_score(z)["h"],
        ),
        Formula(
            r"#label = h / (1 - h) = e^{#z} = #odds",
            core.odds,
            label=_("odds"),
            z=fixed(z, z_places),
            odds=_from_score(z)["odds"],
        ),
    ]


def draw(state: State) -> Frame:
    theta0, theta1, x = state["theta0"], state["theta1"], state["x"]
    theta, boundary = np.array([theta0, theta1]), _boundary(theta0, theta1)
    z = float(core.scores(theta, np.array([1.0, x])))
    h, cost = float(core.sigmoid(z)), core.cost(theta, X1, TUMOURS.y)
    return Frame(
        panels={"main": _tumour_chart(theta, x, h, boundary), "score": _score_chart(z, h)},
        verdict=words.verdict(theta, cost, boundary),
        formulas=_formulas(theta0, theta1, x, z),
        readouts=[cost_readout(cost), accuracy_readout(TUMOURS.y, scores_by_hand(X1, theta) >= 0)],
        facts={"h": h, "odds": float(core.odds(z)), "boundary": boundary, "x": x, "theta": theta},
    )


SCENE = Scene(
    id="curve",
    controls=[
        theta_slider(0, -100, 100, default=-8, track=(-20, 2)),
        theta_slider(1, -10, 10, default=0.5, track=(-0.2, 2)),
        Slider("x", _("Probe: radius x"), RADIUS.low, RADIUS.high, default=19),
        Button("fit", _("Fit"), lambda state: FITTED, tuple(FITTED)),
    ],
    draw=draw,
    layout=Layout("main score", widths=(2.1, 1)),
    tour_only="place",
    credit=TUMOURS.credit,
    **words.WORDS,
)
