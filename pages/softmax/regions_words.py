"""What the scene “regions” says."""

import numpy as np

import core
from board import Answer, Challenge, Question, Step, Term, Try, Verdict, Words, fixed
from core import Stop, _

from ..common.sums import places_for

NEAR_BEST = 0.01
ROUNDING = 1e-9  # a smaller rise in J is no overshoot


def _is_near(cost: float, lowest: float) -> bool:
    return round(cost - lowest, 12) <= NEAR_BEST


def verdict(
    cost: float, best: core.SoftmaxFit, run: core.Run, step: int | None, by_hand: bool
) -> Verdict:
    """`step` is None where the best θ is on show."""
    places = places_for(_is_near, cost, best.cost, least=3)
    now, lowest = fixed(cost, places), fixed(best.cost, places)
    if by_hand:
        text = _(
            "With your θ the cost is {cost}; fitting reaches {best}. Whatever one class gains, "
            "the others lose: the probabilities still add up to 1.",
            cost=now,
            best=lowest,
        )
        return Verdict("edited", text)
    if step == 0:
        text = _(
            "At the start every θ is 0, so each of the {K} classes gets 1/{K} everywhere, and "
            "J = log {K} = {cost:.3f}. Press play.",
            K=len(best.theta),
            cost=cost,
        )
        return Verdict("start", text)
    if run.blew_up and step == run.steps:
        text = _(
            "α is too large for this λ: the weights blew up, and descent was stopped at step "
            "{step}. Lower either one.",
            step=step,
        )
        return Verdict("blew up", text, "bad")
    so_far = run.costs[: (step or 0) + 1]
    rose, near = np.diff(so_far) > ROUNDING, _is_near(cost, best.cost)
    # A bounce goes down on every other step, so one fall does not end it.
    if not near and (rose[-2:].any() or cost > so_far.min() + ROUNDING):
        text = _(
            "Some steps overshot and raised the cost. It is now {cost}; fitting reaches {best}. "
            "Lower α until every step goes downhill.",
            cost=now,
            best=lowest,
        )
        return Verdict("overshot", text, "bad")
    if best.stop is Stop.NO_MINIMUM:
        text = _(
            "With no penalty there is no best θ: points can be split off perfectly, so the cost "
            "can always be lowered further. Here it is {cost:.3f}.",
            cost=cost,
        )
        return Verdict("unbounded", text, "bad")
    if near:
        text = _(
            "The cost is {cost}; the lowest possible is {best}. The colour pales where "
            "classes share the probability, which adds up to 1 everywhere.",
            cost=now,
            best=lowest,
        )
        return Verdict("best", text, "good")
    if rose.any():
        text = _(
            "The cost rose earlier in this run, but the last steps went downhill. It is now "
            "{cost}; the lowest possible is {best}.",
            cost=now,
            best=lowest,
        )
        return Verdict("recovered", text)
    text = _(
        "By step {step} the cost has fallen to {cost}; the lowest possible is {best}. At every "
        "step, and at every point, the probabilities add up to 1.",
        step=step,
        cost=now,
        best=lowest,
    )
    return Verdict("falling", text)


TOUR = [
    Step(
        say=_(
            r"**Softmax regression** gives each kind of iris its own score, $z_k = \theta_k^T x$, "
            r"and passes all three through softmax. The map shows the likeliest kind, in a deeper "
            r"colour where it is surer."
        ),
        do=_("Drag the probe to a pale place between two colours."),
        then=_("Pale means unsure: the classes share the probability, and none reaches 0.65."),
        marks="borders field",
        controls="x1",
        readouts="h0 h1 h2",
        start={"x1": 6.8, "x2": 1.8},
        done=lambda state, frame: frame["h"].max() < 0.65,
        solution={"x1": 4.6},
        claim=lambda before, after: np.sort(after["h"])[-2] > 0.17 and before["h"].max() > 0.7,
    ),
    Step(
        say=_(
            "In one-vs-all the probabilities did not add up to 1. Here each class’s exponential "
            "is divided by the same total, in which $j$ runs through all $K$ classes."
        ),
        do=_("Try to break the sum: drag the probe to the empty top left corner."),
        then=_("Even far from every flower, the three add up to exactly 1."),
        panels="main bars",
        tab="main",
        marks="shares sum",
        controls="x1 x2",
        readouts="h0 h1 h2 total",
        formulas=(1,),
        start={"x1": 4.6, "x2": 1.8},
        done=lambda state, frame: frame["at"][0] < 3 and frame["at"][1] > 1.7,
        solution={"x1": 1.5, "x2": 2.4},
        claim=lambda before, after: bool(np.isclose(after["total"], 1)),
    ),
    Step(
        say=_(
            r"Training needs a loss. Take the probability $h_y$ of the true class $y$: the loss is "
            r"$-\log h_y$, called the **cross-entropy**. Suppose that the probe is truly a "
            r"Versicolor."
        ),
        do=_("Drag the probe to where its loss is below 0.4."),
        then=_("Versicolor gets over two thirds here. The more it gets, the smaller the loss."),
        panels="main bars",
        tab="main",
        controls="x1 x2",
        readouts="loss h1 loss_on_phones",
        start={"x1": 1.5, "x2": 2.4},
        done=lambda state, frame: frame["loss"] < 0.4,
        solution={"x1": 4.4, "x2": 1},
        claim=lambda before, after: after["h"][1] > 2 / 3,
    ),
    Step(
        say=_(
            "$J$ is the mean of that loss over $m$ flowers, plus a penalty; $(i)$ marks the "
            r"$i$-th. Descent moves every $\theta_k$ at once, from 0."
        ),
        do=_("Press play, or slide the step, until J is below 0.3."),
        then=_("The three regions formed together, from one cost."),
        panels="main bars",
        tab="main",
        controls="step x1 x2",
        readouts="cost h1 h2 cost_on_phones",
        formulas=(2,),
        start={"step": 0},
        done=lambda state, frame: frame["cost"] < 0.3,
        solution={"step": 50},
        claim=lambda before, after: after["accuracy"] > 0.9 and before["accuracy"] < 0.4,
    ),
]

WORDS: Words = {
    "name": _("One model"),
    "title": _("Softmax shares one unit of probability among the classes"),
    "lead": _(
        "All classes are trained together, on standardised features. The deeper the colour, the "
        "surer the model. Drag the probe (the ring)."
    ),
    "hook": _("Can one model learn all the classes at once?"),
    "tour": TOUR,
    "symbols": {
        "h": "shares h0 h1 h2",
        "θ": "borders",
        "J": "descent cost cost_on_phones",
        "K": "classes",
        "α": "alpha",
        "λ": "lambda",
    },
    "tabs": {"main": _("The map"), "bars": _("h at the probe"), "costs": _("The cost")},
    "terms": [
        Term(_("Softmax regression: one model with a score for each class, then softmax.")),
        Term(_("Cross-entropy: log loss for any number of classes.")),
    ],
    "tries": [
        Try(_("Before training"), {"step": 0}),
        Try(_("Favour one class by hand"), {"intercept": 3.5}),
        Try(
            _("Five classes, curved borders"),
            {"data": "blobs", "classes": 5, "degree": 3, "lambda": 0.1, "best": True},
        ),
    ],
    "explanation": [
        _(
            r"""Unlike the two-class cost, this one has no $\log(1 - h)$ terms for the wrong
            classes. It needs none, since raising $h_y$ already lowers the rest."""
        ),
        _(
            r"""On the whole board you can edit one class by hand: its intercept swells its region,
            and its weights turn the borders. Both features are standardised before their powers are
            taken, so $\lambda$ and $\theta$ refer to those units."""
        ),
    ],
    "derivation": [
        _(r"Each class has a score, and softmax turns the scores into probabilities."),
        r"z_k = \theta_k^T x, \qquad h_k = P(y = k \mid x) = \frac{e^{z_k}}{\sum_l e^{z_l}}",
        _(
            r"The likelihood of the training set is the product of every example's $h_y$. The cost "
            r"is its negative mean logarithm, plus a penalty on all weights but the intercepts."
        ),
        r"J = -\frac{1}{m} \sum_{i=1}^{m} \log h_{y^{(i)}}\bigl(x^{(i)}\bigr)"
        r" + \frac{\lambda}{2m} \sum_k \sum_{j \ge 1} \theta_{kj}^2",
        _(r"Take one example. The logarithm of a quotient is a difference."),
        r"\ell = -\log h_y = \log \sum_l e^{z_l} - z_y",
        _(
            r"Differentiate by one score $z_k$. The first term gives $h_k$ itself. The second "
            r"gives $[y = k]$, which stands for 1 if $k$ is the true class and for 0 if not."
        ),
        r"\frac{\partial \ell}{\partial z_k} = \frac{e^{z_k}}{\sum_l e^{z_l}} - [y = k]"
        r" = h_k - [y = k]",
        _(
            r"The weight $\theta_{kj}$ enters only $z_k$, multiplied by $x_j$. Apply the chain "
            r"rule, average over the examples, and add the penalty's slope, which the intercepts "
            r"lack."
        ),
        r"\frac{\partial J}{\partial \theta_{kj}} = \frac{1}{m} \sum_{i=1}^{m}"
        r" \Bigl( h_k^{(i)} - [y^{(i)} = k] \Bigr) x_j^{(i)}"
        r" + \frac{\lambda}{m} \theta_{kj} \, [j \ge 1]",
        _(
            r"It is error times feature, just as with two classes. Update every $k$ and $j$ at "
            r"once."
        ),
        r"\theta_{kj} := \theta_{kj} - \alpha \, \frac{\partial J}{\partial \theta_{kj}}",
        _(
            r"Move the scores along any direction $v$. The loss's second derivative is the "
            r"variance of $v$ under the probabilities $h$, which is never negative. So $J$ is "
            r"convex."
        ),
        r"\frac{\partial^2 \ell}{\partial z_k \partial z_l} = h_k \bigl([k = l] - h_l\bigr)",
        r"\sum_{k, l} v_k \frac{\partial^2 \ell}{\partial z_k \partial z_l} v_l"
        r" = \sum_k h_k v_k^2 - \Bigl( \sum_k h_k v_k \Bigr)^2 \ge 0",
    ],
    "questions": [
        Question(
            id="compete",
            prompt=_(
                "Versicolor’s intercept will rise, and no other θ will change. What will happen to "
                "Virginica’s probability at the probe?"
            ),
            before={"intercept": 1.5, "x1": 5.5, "x2": 2},
            after={"intercept": 6},
            tab="main",
            answers=[
                Answer(
                    _("It will fall"),
                    _("Its score stays, but the total that divides it grows."),
                    right=True,
                ),
                Answer(
                    _("It will stay the same"),
                    _("In one-vs-all it would. In softmax every score is in every denominator."),
                ),
                Answer(
                    _("It will rise"),
                    _("The probabilities add up to 1, so what Versicolor gains, the others lose."),
                ),
            ],
            confirm=lambda before, after: (
                after["h"][2] < before["h"][2] - 0.5
                and np.array_equal(after["theta"][2], before["theta"][2])
            ),
        ),
        Question(
            id="cost",
            prompt=_(
                "We will rewind to the start, where each of the three classes gets probability ⅓ "
                "everywhere. What will the cost be?"
            ),
            after={"step": 0},
            conceals="descent",
            answers=[
                Answer(
                    "−log ⅓ = 1.10",
                    _("Only the probability of the true class enters the cost, and that is ⅓."),
                    right=True,
                ),
                Answer(
                    "−log ⅓ − 2 log ⅔ = 1.91",
                    _(
                        "That adds the two-class cost over the classes, as one-vs-all would. "
                        "Softmax has no log(1 − h) terms."
                    ),
                ),
                Answer(
                    "−log ½ = 0.69",
                    _("That is where two classes start. Here the true class gets only ⅓."),
                ),
            ],
            confirm=lambda before, after: bool(np.isclose(after["cost"], np.log(3))),
        ),
    ],
    "challenge": Challenge(
        prompt=_("Choose α so that 20 steps bring the cost within 0.01 of its lowest."),
        start={"step": 20, "alpha": 0.1},
        free=["alpha"],
        met=lambda state, frame: _is_near(frame["cost"], frame["best"]),
        solution={"alpha": 5},
        hint=_("Raise α until the cost starts to bounce, then back off a little."),
        praise=_("The same trade as with two classes: short steps crawl, and long ones bounce."),
    ),
}
