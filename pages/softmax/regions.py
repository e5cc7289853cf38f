"""Softmax regression, trained by gradient descent."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

import core
from board import (
    MORE,
    Axis,
    Chart,
    Formula,
    Frame,
    Layout,
    Pick,
    Readout,
    Scene,
    Slider,
    State,
    Text,
    Toggle,
    dots,
    fixed,
    line,
    named,
    number,
    subscript,
)
from core import Matrix, Stop, Vector, _

from ..common.classes import (
    CREDIT,
    MOST_DEGREE,
    PROBE,
    Classes,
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
from ..common.controls import alpha_slider, degree_slider, lambda_slider, step_slider
from ..common.readouts import accuracy_readout, cost_readout
from ..common.sums import digits_for, places_for
from ..common.training import cost_per_step
from . import regions_words as words

MOST_STEPS = 50
EDITS = ("intercept", "weight1", "weight2")
EDITING = _("Edit one class’s θ")
DATA, CLASSES = data_controls("iris", resets=(*EDITS, "class"))


@lru_cache(maxsize=32)
def _design(classes: Classes, degree: int) -> Matrix:
    return core.with_ones(features(classes, degree))


@lru_cache(maxsize=32)
def _descent(classes: Classes, degree: int, lam: float, alpha: float) -> core.Run:
    X1 = _design(classes, degree)
    # The optimum is fitted anyway and says whether one exists, so the run need not find out.
    J = replace(core.softmax_objective(X1, classes.rows.y, lam), has_minimum=lambda: True)
    zeros = np.zeros((len(classes.rows.classes), X1.shape[1]))
    return core.run(J, core.gradient_descent(J, zeros, alpha), MOST_STEPS)


def _edited(theta: Matrix, k: int, state: State) -> Matrix:
    theta = theta.copy()
    for j, key in enumerate(EDITS):
        if state[key] is not None:
            theta[k, j] = state[key]
    return theta


def _cost_axis(peak: float) -> Axis:
    """Up to 2, or to the next round number above a cost that overshoots."""
    decade = 10 ** int(np.log10(max(peak, 1)))
    top = next(k * decade for k in (2, 4, 10, 20) if 0.96 * k * decade >= peak)
    ticks: dict[float, Text] = {at: number(at) for at in (0, top / 2, top)}
    return Axis(_("Cost J"), 0, top, ticks=ticks, gutter=46 if top == 2 else 84)


def _costs_chart(
    costs: Vector, step: int, best: core.SoftmaxFit, star: float | None, by_hand: bool
) -> Chart:
    """star: the cost of the θ on show, if that is not one of the run's."""
    exists = best.stop is not Stop.NO_MINIMUM
    floor = _("lowest") if exists else _("limit")
    marks = [line([0, MOST_STEPS], [best.cost] * 2, "muted", width=2, dash="dash", name=floor)]
    if star is not None:
        name = _("your θ") if by_hand else _("best θ") if exists else _("stopped fit")
        marks.append(dots(step, star, "model", symbol="star", size=18, name=name))
    y = _cost_axis(max(costs.max(), star or 0))
    chart = cost_per_step(_("Gradient descent"), costs, step, MOST_STEPS, y)
    return replace(chart, marks=[*marks, *named("descent", *chart.marks)])


def _cost_formula(loss: float, penalty: float) -> Formula:
    """With the digits that it takes to add up to the readout."""

    def total(*terms: float) -> str:
        return fixed(sum(terms), 3)

    # From there on the readout is written with a power of ten.
    write, enough = (number, digits_for) if loss + penalty >= 1e5 else (fixed, places_for)
    digits = enough(total, loss, penalty, least=3)
    return Formula(
        r"\textcolor{cost}{J} = -\tfrac{1}{m} {\textstyle\sum_{i=1}^{m}} \log h_{y^{(i)}}(x^{(i)})"
        r" + #label = #loss + #penalty",
        core.softmax_cost,
        label=_("penalty"),
        loss=write(loss, digits),
        penalty=write(penalty, digits),
    )


def draw(state: State) -> Frame:
    classes, degree, lam = classes_of(state), state["degree"], state["lambda"]
    plane, y, names = classes.plane, classes.rows.y, classes.rows.classes
    options = {str(k): name for k, name in enumerate(names)}
    K, edited = len(names), int(state["class"]) if state["class"] in options else 1
    best = optimum(core.fit_softmax, classes, degree, lam)
    run = _descent(classes, degree, lam, state["alpha"])
    step = min(state["step"], run.steps)
    theta = _edited(best.theta if state["best"] else run.path[step], edited, state)
    X1 = _design(classes, degree)
    cost, loss = core.softmax_cost(theta, X1, y, lam), core.softmax_cost(theta, X1, y)
    by_hand = any(state[key] is not None for key in EDITS)
    probe = classes.probe(state)
    z = core.scores(theta, core.with_ones(classes.expand([probe.at], degree)))
    h, own_loss = core.softmax(z)[0], float(core.cross_entropy(z, np.array([1]))[0])
    Z = classes.scores(theta, degree)
    surest = core.softmax(np.moveaxis(Z, 0, -1)).max(axis=-1)
    main = plane.chart(
        _("The likeliest class"),
        [*named("borders", plane.borders(Z)), *classes.dots],
        field=plane.regions(Z, (K * surest - 1) / (K - 1)),
        handles=[probe],
    )
    star = cost if by_hand or state["best"] else None
    J = cost_readout(cost)
    if_second = Readout(
        "loss", _("Loss if it is {name}", name=names[1]), own_loss, fixed(own_loss), "cost"
    )
    return Frame(
        panels={
            "main": main,
            "bars": bars_with_sum(_("Probabilities at the probe"), h, classes.short_names, top=1),
            "costs": _costs_chart(run.costs, step, best, star, by_hand),
        },
        verdict=words.verdict(cost, best, run, None if state["best"] else step, by_hand),
        formulas=[
            Formula(
                r"\textcolor{model}{h_k} = e^{\theta_k^T x} / \,"
                r" {\textstyle\sum_{j=1}^{K}} e^{\theta_j^T x}",
                core.softmax,
            ),
            _cost_formula(loss, max(0, cost - loss)),
        ],
        readouts=[
            J,
            accuracy_readout(y, core.scores(theta, X1).argmax(axis=1)),
            if_second,
            *probe_readouts(h, names, summands(h)),
            sum_readout(h),
            also_on_phones(if_second),
            also_on_phones(J),
        ],
        options={"class": options},
        shown={
            "class": str(edited),
            **dict(zip(("x1", "x2"), probe.at, strict=True)),
            **dict(zip(EDITS, theta[edited].round(2).tolist(), strict=False)),
        },
        play_until=run.steps,
        facts={"h": h, "theta": theta, "best": best.cost, "at": probe.at},
    )


def _descending(state: State) -> bool:
    return not state["best"]


def _edit_slider(j: int) -> Slider:
    label = _("Weight θ{j}", j=subscript(j)) if j else _("Intercept θ₀")
    return Slider(EDITS[j], label, -10, 10, color="model", group=EDITING)


SCENE = Scene(
    id="regions",
    controls=[
        lambda_slider(1, low=0.01, high=100, resets=EDITS),
        degree_slider(1, MOST_DEGREE, resets=EDITS),
        alpha_slider(1, low=0.01, high=30, resets=EDITS, when=_descending),
        step_slider(MOST_STEPS, MOST_STEPS, play=8, resets=EDITS, when=_descending),
        DATA,
        replace(CLASSES, group=MORE),
        Toggle("best", _("Jump to the best θ"), resets=EDITS, group=MORE),
        Pick("class", _("Class"), resets=EDITS, group=EDITING),
        *map(_edit_slider, range(3)),
        *PROBE,
    ],
    draw=draw,
    layout=Layout("main bars / main costs", widths=(1, 1)),
    tour_only="loss loss_on_phones",
    credit=CREDIT,
    **words.WORDS,
)
