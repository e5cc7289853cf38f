"""Two ways to turn K probabilities into labels: the largest, or every one above a threshold."""

from collections.abc import Sequence
from dataclasses import replace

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
    State,
    Text,
    Toggle,
    bars,
    class_color,
    fixed,
    labels,
    line,
    named,
)
from core import Labels, Vector, _

from ..common.classes import (
    CREDIT,
    PROBE,
    also_on_phones,
    classes_of,
    data_controls,
    features,
    probe_readouts,
)
from ..common.controls import threshold_slider
from ..common.judging import probability_bars
from ..common.readouts import percent
from ..common.sums import places_for, trimmed
from . import thresholds_words as words
from .claims import Labelled, Mask, claims_field, one_label_each, region_name, weather

HOW_MANY = Axis(None, -0.6, 2.6, ticks={0: _("no label"), 1: _("one label"), 2: _("several")})


def _map(labelled: Labelled, state: State) -> Chart:
    classes, H, threshold = labelled.classes, labelled.H, state["threshold"]
    plane = classes.plane
    if state["largest"]:
        Z = classes.scores(labelled.fit.theta, 1)
        title, field, marks = (
            _("The largest h wins"),
            plane.regions(Z),
            named("claims", plane.borders(Z)),
        )
        marks += labelled.dots
    else:
        claimed = np.greater_equal(H, threshold)
        count = claimed.sum(axis=0)
        title, field = _("Who claims each place"), claims_field(plane.grid, claimed)
        marks = [
            *named(
                "claims", *(plane.boundary(h - threshold, class_color(k)) for k, h in enumerate(H))
            ),
            *labelled.dots,
            *named(
                "names",
                region_name(plane.grid, count == 0, _("no label")),
                region_name(plane.grid, count > 1, _("several")),
            ),
        ]
    return plane.chart(title, marks, field=field, handles=[classes.probe(state)])


def _comparable(h: Vector, threshold: float) -> tuple[list[str], str]:
    """Each h and the threshold, with the digits that it takes to see which h reach it."""
    places = places_for(lambda t: (h >= t).tolist(), threshold)
    level = round(threshold, places)
    written = [fixed(p, places_for(lambda value: value >= level, p)) for p in h.tolist()]
    return written, trimmed(fixed(level, places))


def _probe_chart(h: Vector, written: list[str], names: Sequence[Text], state: State) -> Chart:
    title = _("Each classifier’s h at the probe")
    chart = probability_bars(title, h, names, written=() if state["largest"] else written)
    if state["largest"]:
        return chart
    level = line(chart.x.span, [state["threshold"]] * 2, dash="dash", width=2, name=_("threshold"))
    return replace(chart, marks=[level, *chart.marks])


def _tally(Y: Mask) -> Labels:
    """How many rows have no label, one, and several."""
    return np.bincount(Y.sum(axis=1).clip(0, 2), minlength=3)


def _tally_chart(given: Labels, true: Labels) -> Chart:
    at = np.arange(3)
    marks = [
        bars(at - 0.2, true, "edge/0.5", thickness=0.36, name=_("in the data")),
        bars(at + 0.2, given, "model", thickness=0.36, name=_("predicted")),
        labels(at - 0.2, true, [str(count) for count in true], "muted"),
        labels(at + 0.2, given, [str(count) for count in given], "model"),
    ]
    y = Axis(_("Points"), 0, 1.25 * true.sum(), ticks={}, gutter=58)
    return Chart(_("Labels per point"), HOW_MANY, y, marks)


def draw(state: State) -> Frame:
    labelled = weather() if state["data"] == "weather" else one_label_each(classes_of(state))
    classes, fit, Y = labelled.classes, labelled.fit, labelled.Y == 1
    names, at = classes.rows.classes, classes.probe(state).at
    # The probe rides along as the last row.
    rows = np.vstack([features(classes, 1), classes.expand([at], 1)])
    h = fit.probabilities(rows[-1:])[0]
    if state["largest"]:
        chosen = core.one_hot(core.OneVsAllFit(**vars(fit)).predict(rows), len(names)) == 1
    else:
        chosen = fit.predict(rows, state["threshold"]) == 1
    given, true = _tally(chosen[:-1]), _tally(Y)
    written, level = _comparable(h, state["threshold"])
    said: Text = _("{names}", names=tuple(names[k] for k in np.flatnonzero(chosen[-1])))
    if state["largest"]:
        rule = Formula(
            r"\hat y = \text{arg}\,\max_k \, \textcolor{model}{h_k} = #names",
            core.OneVsAllFit.predict,
            names=said,
        )
    else:
        rule = Formula(
            r"\hat y = \{\, k \mid \textcolor{model}{h_k} \ge #threshold \,\} = #names",
            core.MultilabelFit.predict,
            threshold=level,
            names=said if chosen[-1].any() else _("no label"),
        )
    right = float((chosen[:-1] == Y).all(axis=1).mean())
    accuracy = Readout("accuracy", _("All labels right"), right, percent(right))
    return Frame(
        panels={
            "main": _map(labelled, state),
            "bars": _probe_chart(h, written, classes.short_names, state),
            "tally": _tally_chart(given, true),
        },
        verdict=words.verdict(state["largest"], given, true),
        formulas=[rule],
        readouts=[accuracy, *probe_readouts(h, names, written), also_on_phones(accuracy)],
        shown=dict(zip(("x1", "x2"), at, strict=True)),
        facts={"given": given, "true": true, "h": h, "at": at, "chosen": chosen[-1]},
    )


SCENE = Scene(
    id="thresholds",
    controls=[
        Toggle("largest", _("The largest h wins")),
        threshold_slider(when=lambda state: not state["largest"]),
        *data_controls("weather", {"weather": _("weather")}),
        *PROBE,
    ],
    draw=draw,
    layout=Layout("main bars / main tally", widths=(1.1, 1)),
    credit=CREDIT,
    **words.WORDS,
)
