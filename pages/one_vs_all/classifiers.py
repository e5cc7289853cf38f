"""K yes-or-no classifiers, and the map that they make together."""

import numpy as np

import core
from board import Choice, Formula, Frame, Layout, Scene, State, named
from core import _

from ..common.classes import (
    CREDIT,
    MOST_DEGREE,
    PROBE,
    also_on_phones,
    bars_with_sum,
    classes_of,
    data_controls,
    features,
    optimum,
    probe_readouts,
    sum_readout,
    summands,
)
from ..common.controls import degree_slider, lambda_slider
from ..common.readouts import accuracy_readout, cost_readout
from . import classifiers_words as words
from .each import each_chart, one_chart, own_lines

PANELS = "each main / bars main"
PENGUINS = classes_of({"data": "penguins"})
SPECIES = {str(k): name for k, name in enumerate(PENGUINS.rows.classes)}


def draw(state: State) -> Frame:
    classes, degree = classes_of(state), state["degree"]
    plane, y, names = classes.plane, classes.rows.y, classes.rows.classes
    fit = optimum(core.fit_one_vs_all, classes, degree, state["lambda"])
    predicted = fit.predict(features(classes, degree))
    lost = np.flatnonzero(np.bincount(y[predicted == y], minlength=len(names)) == 0).tolist()
    probe = classes.probe(state)
    z = fit.scores(classes.expand([probe.at], degree))[0]
    h, winner = core.sigmoid(z), int(z.argmax())
    Z = classes.scores(fit.theta, degree)
    H = core.sigmoid(Z)
    main = plane.chart(
        _("The largest h wins"),
        [*named("borders", plane.borders(Z)), *named("lines", *own_lines(PENGUINS)), *classes.dots],
        field=plane.regions(Z, 0.15 + 0.85 * H.max(axis=0)),
        handles=[probe],
    )
    accuracy = accuracy_readout(y, predicted)
    return Frame(
        panels={
            "main": main,
            "one": one_chart(PENGUINS, int(state["asked"])),
            "each": each_chart(classes, Z, probe.at),
            "bars": bars_with_sum(
                _("Each classifier’s h at the probe"), h, classes.short_names, top=2
            ),
        },
        layout=Layout(PANELS, widths=(1.05, 1), heights=(1.1 if len(names) <= 3 else 1.8, 1)),
        verdict=words.verdict(names, fit.stops, lost, h, winner, H.sum(axis=0)),
        formulas=[
            Formula(r"\textcolor{model}{h_k} = g(\theta_k^T x)", core.sigmoid),
            Formula(
                r"\hat y = \text{arg}\,\max_k \, \textcolor{model}{h_k} = #name",
                core.OneVsAllFit.predict,
                name=names[winner],
            ),
        ],
        readouts=[
            cost_readout(fit.cost),
            accuracy,
            *probe_readouts(h, names, summands(h)),
            sum_readout(h),
            also_on_phones(accuracy),
        ],
        shown=dict(zip(("x1", "x2"), probe.at, strict=True)),
        facts={
            "h": h,
            "lost": lost,
            "theta": fit.theta,
            "at": probe.at,
            "asked": int(state["asked"]),
            "winner": winner,
        },
    )


SCENE = Scene(
    id="classifiers",
    controls=[
        lambda_slider(1, low=0.01, high=1000),
        degree_slider(1, MOST_DEGREE),
        *data_controls("penguins"),
        Choice("asked", _("Is it…"), SPECIES, default="0"),
        *PROBE,
    ],
    draw=draw,
    layout=Layout(PANELS),
    tour_only="one asked lines",
    credit=CREDIT,
    **words.WORDS,
)
