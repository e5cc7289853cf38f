"""Log loss is the likelihood of the labels, seen through a logarithm."""

from functools import lru_cache
from itertools import count
from math import log, prod

import numpy as np

import core
import data
from board import (
    Answer,
    Axis,
    Button,
    Challenge,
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
    class_dots,
    dots,
    fixed,
    guide,
    labels,
    line,
    number,
)
from core import Vector, _

from ..kit.controls import theta_slider
from ..kit.curve import probability_axis, sigmoid_curve
from ..kit.readouts import cost_readout
from ..kit.sums import digits_for
from .profiles import TYPICAL_RADIUS

TUMOURS = data.tumours()
# Radii and labels to look for, a unit or so apart so that no two bars touch.
WANTED = ((10.3, 0), (11.4, 0), (12.5, 0), (13.5, 1), (14.5, 0), (15.5, 1), (16.6, 1), (17.7, 1))
ROWS = [np.where(TUMOURS.y == k, abs(TUMOURS.X[:, 0] - r), np.inf).argmin() for r, k in WANTED]
X, Y = TUMOURS.X[ROWS, 0] - TYPICAL_RADIUS, TUMOURS.y[ROWS]
J = core.logistic_objective(core.with_ones(X[:, None]), Y)
BEST = core.fit_logistic(X[:, None], Y)
FITTED = {"theta0": round(float(BEST.theta[0]), 4), "theta1": round(float(BEST.theta[1]), 4)}
GREATEST = float(np.exp(-len(Y) * BEST.cost))
NEAR_GREATEST = 0.995
GOAL = 0.078

RADIUS = Axis(_("x = mean radius − {radius}", radius=TYPICAL_RADIUS), -4.3, 4.3)
WEIGHT = Axis("θ₁", -1.2, 4.2)
WEIGHTS = np.linspace(*WEIGHT.span, 136)
LIKELIHOOD = Axis(
    "L", -0.08 * GREATEST, 1.15 * GREATEST, ticks={0: "0", 0.04: "0.04", 0.08: "0.08"}
)
COST = Axis("J", 0, 2.8, ticks={0: "0", 1: "1", 2: "2"})


@lru_cache(maxsize=8)
def _costs_along_weight(theta0: float) -> Vector:
    return J.costs(np.column_stack([np.full(len(WEIGHTS), theta0), WEIGHTS]))


def written(chance: float) -> str:
    """A bar's height. Never rounded to 0, which would make the product 0."""
    return fixed(chance) if chance >= 0.005 else number(chance, 1)


def _tumour_chart(theta: Vector, h: Vector, chances: Vector) -> Chart:
    marks = []
    for k in (0, 1):
        own, color = np.equal(Y, k), class_color(k)
        texts = [written(chance) for chance in chances[own].tolist()]
        marks += [
            bars(X[own], h[own], f"{color}/0.4", base=1 - k, thickness=0.45),
            labels(X[own], np.full(own.sum(), 1.06 - 1.12 * k), texts, color, side="middle center"),
        ]
    marks += [sigmoid_curve(theta, RADIUS), *class_dots(X, h, Y, TUMOURS.classes, size=13)]
    title = _("Each bar: the probability of the true label")
    return Chart(title, RADIUS, probability_axis(_("P(malignant)")), marks)


def _along_weight(
    title: Text, y: Axis, values: Vector, best: float, now: tuple[float, float], color: str
) -> Chart:
    marks = [guide([best, best], y.span), line(WEIGHTS, values, color), dots(*now, color, size=14)]
    return Chart(title, WEIGHT, y, marks)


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


def verdict(
    likelihood: float, greatest: float, cost: float, chances: Vector, flat: bool
) -> Verdict:
    if likelihood >= NEAR_GREATEST * greatest:
        text = _(
            "Maximum likelihood, to within 0.5%: L = {L}. The same θ is within 0.001 of the "
            "lowest cost: J = {cost:.3f}.",
            L=likelihood,
            cost=cost,
        )
        return Verdict("greatest", text, "good")
    if flat:
        text = _(
            "A flat curve ignores the radius. It gives the eight labels together a probability of "
            "{L}; the best curve gives {greatest}.",
            L=likelihood,
            greatest=greatest,
        )
        return Verdict("flat", text)
    text = _(
        "This curve gives the eight labels together a probability of {L}; the best curve gives "
        "{greatest}. The shortest bar, {least}, pulls the product down most.",
        L=likelihood,
        greatest=greatest,
        least=written(float(chances.min())),
    )
    return Verdict("less", text)


def draw(state: State) -> Frame:
    theta = np.array([state["theta0"], state["theta1"]])
    z = theta[0] + theta[1] * X
    chances = core.sigmoid(np.where(Y == 1, z, -z))
    likelihood, cost = float(chances.prod()), J.cost(theta)
    costs = _costs_along_weight(state["theta0"])
    best = float(WEIGHTS[costs.argmin()])
    if not state["curves"]:
        costs, best = np.full_like(costs, np.nan), np.nan
    return Frame(
        panels={
            "main": _tumour_chart(theta, core.sigmoid(z), chances),
            "likelihood": _along_weight(
                _("Their product L peaks…"),
                LIKELIHOOD,
                np.exp(-len(Y) * costs),
                best,
                (theta[1], likelihood),
                "model",
            ),
            "cost": _along_weight(
                _("…just where J is lowest"), COST, costs, best, (theta[1], cost), "cost"
            ),
        },
        verdict=verdict(likelihood, GREATEST, cost, chances, flat=theta[1] == 0),
        formulas=[
            Formula(
                r"\textcolor{model}{L} = #factors = #L",
                core.sigmoid,
                **_product(chances, likelihood),
            ),
            Formula(
                r"\textcolor{cost}{J} = -\tfrac{1}{m} \log \textcolor{model}{L}"
                r" = -\tfrac{1}{8} \log #L = #cost",
                core.mean_log_loss,
                L=number(likelihood, digits_for(lambda L: fixed(-log(L) / 8, 3), likelihood)),
                cost=fixed(cost, 3),
            ),
        ],
        readouts=[
            Readout("likelihood", _("Likelihood L"), likelihood, number(likelihood), "model"),
            cost_readout(cost),
        ],
        facts={"chances": chances},
    )


SCENE = Scene(
    id="likelihood",
    name=_("Likelihood"),
    title=_("The lowest log loss makes the labels most likely"),
    lead=_("Eight real tumours. Slide θ to make the product of their bars as large as you can."),
    controls=[
        theta_slider(0, -3, 3, default=0),
        theta_slider(1, -1, 4, default=0.5),
        Toggle("curves", _("Show L and J for every θ₁"), default=True),
        Button("fit", _("Fit"), lambda state: FITTED, tuple(FITTED)),
    ],
    draw=draw,
    layout=Layout("main likelihood / main cost", widths=(1.9, 1)),
    credit=TUMOURS.credit,
    tries=[
        Try(_("The likeliest curve"), FITTED),
        Try(_("Eight coin tosses"), {"theta1": 0}),
        Try(_("Too sure of itself"), {"theta1": 4}),
    ],
    explanation=[
        _(
            r"""Log loss is more than a convenient bowl. The model claims that a tumour is
            malignant with probability $h$ and benign with probability $1 - h$. So we can ask what
            probability it gave to the label that each tumour really has. These are the bars: up
            from 0 to the curve for a malignant tumour, and down from 1 for a benign one."""
        ),
        _(
            r"""If the tumours are independent, the probability of all their labels together is the
            product of the bars. This is the **likelihood** $L$. Choosing the $\theta$ that makes it
            largest is called **maximum likelihood**. One bar near 0 ruins the whole product, so
            the best curve stays unsure where the classes mix."""
        ),
        _(
            r"""Products of many probabilities get tiny: for all 569 tumours, even the best curve
            has $L \approx 10^{-72}$. A logarithm turns the product into a sum, and moves no peak.
            Change its sign and divide by $m$, and you have the cost $J$. The two small charts vary
            $\theta_1$ while $\theta_0$ stays where you put it."""
        ),
    ],
    derivation=[
        _("The model gives each label a probability. One formula covers $y = 1$ and $y = 0$."),
        r"P(y \mid x; \theta) = h^{y} (1 - h)^{1 - y}, \qquad h = g(\theta^T x)",
        _("Given their features, the labels are taken to be independent, so these multiply."),
        r"L(\theta) = \prod_{i=1}^{m} \bigl(h^{(i)}\bigr)^{y^{(i)}}"
        r" \bigl(1 - h^{(i)}\bigr)^{1 - y^{(i)}}",
        _("The logarithm turns the product into a sum, and brings the powers down."),
        r"\log L(\theta) = \sum_{i=1}^{m} \Bigl[y^{(i)} \log h^{(i)}"
        r" + \bigl(1 - y^{(i)}\bigr) \log \bigl(1 - h^{(i)}\bigr)\Bigr] = -m\,J(\theta)",
        _(
            r"The logarithm always rises, and the factor $-1/m$ turns the order round. So the "
            r"$\theta$ with the largest $L$ has the smallest $J$."
        ),
        r"J = -\frac{1}{m} \log L \quad\Rightarrow\quad"
        r" \arg\max_\theta L(\theta) = \arg\min_\theta J(\theta)",
        _("There the gradient is 0, which gives one equation for each parameter."),
        r"\sum_{i=1}^{m} \bigl(h^{(i)} - y^{(i)}\bigr)\,x_j^{(i)} = 0",
        _(
            r"""For the intercept, $x_0 = 1$: the fitted probabilities add up to the number of
            malignant tumours. No general formula solves these equations for $\theta$, so the next
            page walks downhill to it."""
        ),
    ],
    questions=[
        Question(
            id="steeper",
            prompt=_(
                "θ₁ will rise from 1.2 to 4, and six of the eight bars will grow. What will their "
                "product L do?"
            ),
            before={"theta1": 1.2, "curves": False},
            after={"theta1": 4, "curves": True},
            answers=[
                Answer(
                    _("Fall"),
                    _("The six were near 1 and gain little. The other two shrink to a third."),
                    right=True,
                ),
                Answer(
                    _("Rise"),
                    _("A product is no majority vote: two short bars outweigh six long ones."),
                ),
                Answer(
                    _("Stay the same"),
                    _("The accuracy stays, but L also counts how sure each prediction is."),
                ),
            ],
            confirm=lambda before, after: (
                (after["chances"] > before["chances"]).sum() == 6
                and after["likelihood"] < before["likelihood"] / 2
            ),
        )
    ],
    challenge=Challenge(
        prompt=_(
            "Come close to the maximum likelihood by hand: bring L to {goal} or more.", goal=GOAL
        ),
        start={"theta0": 2, "theta1": 0},
        free=["theta0", "theta1"],
        met=lambda state, frame: round(frame["likelihood"], 4) >= GOAL,
        solution=FITTED,
        hint=_("Slide θ₁ to the peak. Then move θ₀ to make the peak taller, and repeat."),
        praise=_("In raising L you lowered J. They are one goal, written in two ways."),
    ),
)
