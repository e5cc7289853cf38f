"""Two ways to turn K probabilities into labels: the largest, or every one above a threshold."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

import core
from board import (
    Answer,
    Axis,
    Chart,
    Formula,
    Frame,
    Layout,
    Question,
    Readout,
    Scene,
    State,
    Text,
    Toggle,
    Try,
    Verdict,
    bars,
    class_color,
    fixed,
    labels,
    line,
)
from core import Labels, Vector, _

from ..kit.classes import CREDIT, PROBE, classes_of, data_controls, features
from ..kit.controls import threshold_slider
from ..kit.judging import probability_bars
from ..kit.readouts import percent
from ..kit.sums import places_for, trimmed
from .claims import Labelled, Mask, claims_field, one_label_each, region_name, weather

HOW_MANY = Axis(None, -0.6, 2.6, ticks={0: _("no label"), 1: _("one label"), 2: _("several")})


def _map(labelled: Labelled, state: State) -> Chart:
    classes, H, threshold = labelled.classes, labelled.H, state["threshold"]
    plane = classes.plane
    if state["largest"]:
        Z = classes.scores(labelled.fit.theta, 1)
        title, field, marks = _("The largest h wins"), plane.regions(Z), [plane.borders(Z)]
        marks += labelled.dots
    else:
        claimed = np.greater_equal(H, threshold)
        count = claimed.sum(axis=0)
        title, field = _("Who claims each place"), claims_field(plane.grid, claimed)
        marks = [
            *(plane.boundary(h - threshold, class_color(k)) for k, h in enumerate(H)),
            *labelled.dots,
            region_name(plane.grid, count == 0, _("no label")),
            region_name(plane.grid, count > 1, _("several")),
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


def verdict(largest: bool, given: Labels, true: Labels) -> Verdict:
    """given, true: how many points have no label, one and several, as predicted and in the data."""
    exclusive = true[1] == true.sum()
    if largest and exclusive:
        text = _(
            "Largest-wins gives every point exactly one label, with no gaps and no overlaps. "
            "That suits these classes, which exclude each other."
        )
        return Verdict("largest suits", text)
    if largest:
        text = _(
            "Largest-wins gives every day exactly one label. That must be wrong on the {several} "
            "days that have several, and on the {none} that have none.",
            several=int(true[2]),
            none=int(true[0]),
        )
        return Verdict("largest fails", text)
    if not exclusive:
        text = _(
            "Days given several labels: {several}. Given none: {none}. Here either can be right, "
            "since a day may call for two things, or for nothing.",
            several=int(given[2]),
            none=int(given[0]),
        )
        return Verdict("threshold suits", text)
    if given[1] == given.sum():
        text = _("At this threshold every one of these points is claimed by exactly one class.")
        return Verdict("one each", text)
    text = _(
        "Points claimed by several classes: {several}. Claimed by none: {none}. Each point truly "
        "has just one class, so largest-wins suits this data better.",
        several=int(given[2]),
        none=int(given[0]),
    )
    return Verdict("gaps or overlaps", text)


def draw(state: State) -> Frame:
    labelled = weather() if state["data"] == "weather" else one_label_each(classes_of(state))
    classes, fit, Y = labelled.classes, labelled.fit, labelled.Y == 1
    names, at = classes.rows.classes, classes.probe(state).at
    # The probe rides along as the last row.
    rows = np.vstack([features(classes, 1), classes.expand([at], 1)])
    h = fit.probabilities(rows[-1:])[0]
    if state["largest"]:
        chosen = core.one_hot(fit.scores(rows).argmax(axis=1), len(names)) == 1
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
    return Frame(
        panels={
            "main": _map(labelled, state),
            "bars": _probe_chart(h, written, classes.short_names, state),
            "tally": _tally_chart(given, true),
        },
        verdict=verdict(state["largest"], given, true),
        formulas=[rule],
        readouts=[Readout("accuracy", _("All labels right"), right, percent(right))],
        shown=dict(zip(("x1", "x2"), at, strict=True)),
        facts={"given": given, "true": true, "h": h},
    )


SCENE = Scene(
    id="thresholds",
    name=_("Several labels"),
    title=_("With a threshold, a point can get several labels, or none"),
    lead=_(
        "What should you take along today? Each label claims the places where its h reaches the "
        "threshold. Stripes mark several claims."
    ),
    controls=[
        Toggle("largest", _("The largest h wins")),
        threshold_slider(when=lambda state: not state["largest"]),
        *data_controls("weather", {"weather": _("weather")}),
        *PROBE,
    ],
    draw=draw,
    layout=Layout("main bars / main tally", widths=(1.1, 1)),
    credit=CREDIT,
    tries=[
        Try(_("Force one label on each day"), {"largest": True}),
        Try(_("Species: gaps and overlaps"), {"data": "iris"}),
        Try(_("Species: the largest wins"), {"data": "iris", "largest": True}),
    ],
    explanation=[
        _(
            r"""The same $K$ classifiers can be read in two ways. A penguin has exactly one
            species: the classes are **exclusive**, and the largest $h_k$ should win. But a cold,
            cloudy day calls for a coat and an umbrella, and a mild one for neither. Such data is
            **multi-label**."""
        ),
        _(
            r"""There we let each classifier decide alone: a point gets every label whose $h_k$
            reaches the threshold. Where the claims overlap it gets several, and where no claim
            reaches it gets none. Raising the threshold shrinks every claim, which trades overlaps
            for gaps."""
        ),
        _(
            r"""For exclusive classes a gap or an overlap is never the right answer, though it can
            be a useful "I am not sure". For multi-label data it often is right, and this is where
            one-vs-all is at its best. The days are made up. All fits here use $\lambda = 1$, on
            standardised features."""
        ),
    ],
    derivation=[
        _(
            r"Classifier $k$ claims a point when its probability reaches the threshold $t$. "
            r"Solve that for the score."
        ),
        r"\frac{1}{1 + e^{-\theta_k^T x}} \ge t \quad\Leftrightarrow\quad"
        r" e^{-\theta_k^T x} \le \frac{1 - t}{t} \quad\Leftrightarrow\quad"
        r" \theta_k^T x \ge \log \frac{t}{1 - t}",
        _(
            r"So each claim is one side of a line, and $t$ slides that line without turning it. "
            r"Nothing makes $K$ such half-planes fit together."
        ),
        _(
            r"Why fit the labels apart? Suppose that, given $x$, they are independent. The "
            r"probability of a whole set of labels $y_1, \dots, y_K$ is then a product."
        ),
        r"P(y_1, \dots, y_K \mid x) = \prod_{k=1}^{K} h_k^{\,y_k} (1 - h_k)^{1 - y_k}",
        _(
            r"Its negative logarithm is a sum of $K$ log losses, each with only its own "
            r"$\theta_k$. Minimising them one by one minimises the sum."
        ),
        r"-\log P = \sum_{k=1}^{K} -\bigl[ y_k \log h_k + (1 - y_k) \log(1 - h_k) \bigr]",
    ],
    questions=[
        Question(
            id="raise",
            prompt=_("The threshold will rise from 0.1 to 0.9. What will happen on the map?"),
            before={"threshold": 0.1},
            after={"threshold": 0.9},
            answers=[
                Answer(
                    _("Overlaps shrink, a gap opens"),
                    _("Each classifier must be surer to claim a place, so every claim retreats."),
                    right=True,
                ),
                Answer(
                    _("Overlaps grow, gaps close"),
                    _("That is what a lower threshold does. A higher one is harder to reach."),
                ),
                Answer(
                    _("One class takes over from the others"),
                    _("The classifiers do not compete here. All face the same, higher bar."),
                ),
            ],
            confirm=lambda before, after: (
                after["given"][0] > before["given"][0] and after["given"][2] < before["given"][2]
            ),
        ),
        Question(
            id="together",
            prompt=_(
                "Some of these days need both a coat and an umbrella. We will switch to "
                "largest-wins. Will more days get all their labels right, or fewer?"
            ),
            after={"largest": True},
            answers=[
                Answer(
                    _("Fewer"),
                    _("One winner a day cannot say “both”, or “neither”."),
                    right=True,
                ),
                Answer(
                    _("More"),
                    _("It does remove the overlaps, but on these days the overlaps were right."),
                ),
                Answer(
                    _("Just as many"),
                    _("The probabilities stay the same, but now only one of them counts."),
                ),
            ],
            confirm=lambda before, after: after["accuracy"] < before["accuracy"] - 0.2,
        ),
    ],
)
