"""The explanation, derivation and questions of the scene in `regions`."""

import numpy as np

from board import Answer, Question, Text
from core import _

EXPLANATION = [
    _(
        r"""One-vs-all fits its classifiers apart, and their answers need not agree. **Softmax
        regression** is one model for all $K$ classes. Each class still has its own parameters
        $\theta_k$ and its own score $z_k = \theta_k^T x$. The **softmax** function raises $e$ to
        each score, which makes it positive, and divides by the total. The results $h_k$ add up to
        1, so one class can gain only what the others lose."""
    ),
    _(
        r"""The cost asks one thing of each example: how much probability did its true class $y$
        get? The loss is $-\log h_y$, called the **cross-entropy**. Unlike the two-class cost, it
        has no $\log(1 - h)$ terms for the wrong classes. It needs none, since raising $h_y$
        already lowers the rest."""
    ),
    _(
        r"""Gradient descent starts with every $\theta_k$ at 0 and moves all of them at once. Press
        play to watch the regions form, or jump to the best $\theta$. Then edit one class by hand:
        its intercept swells its region, and its weights on $x_1$ and $x_2$ turn the borders. Both
        features are standardised before their powers are taken, so $\lambda$ and $\theta$ refer
        to those units."""
    ),
]

DERIVATION: list[Text] = [
    _(r"Each class has a score, and softmax turns the scores into probabilities."),
    r"z_k = \theta_k^T x, \qquad h_k = P(y = k \mid x) = \frac{e^{z_k}}{\sum_l e^{z_l}}",
    _(
        r"The likelihood of the training set is the product of every example's $h_y$. The cost is "
        r"its negative mean logarithm, plus a penalty on all weights but the intercepts."
    ),
    r"J = -\frac{1}{m} \sum_{i=1}^{m} \log h_{y^{(i)}}\bigl(x^{(i)}\bigr)"
    r" + \frac{\lambda}{2m} \sum_k \sum_{j \ge 1} \theta_{kj}^2",
    _(r"Take one example. The logarithm of a quotient is a difference."),
    r"\ell = -\log h_y = \log \sum_l e^{z_l} - z_y",
    _(
        r"Differentiate by one score $z_k$. The first term gives $h_k$ itself. The second gives "
        r"$[y = k]$, which stands for 1 if $k$ is the true class and for 0 if not."
    ),
    r"\frac{\partial \ell}{\partial z_k} = \frac{e^{z_k}}{\sum_l e^{z_l}} - [y = k]"
    r" = h_k - [y = k]",
    _(
        r"The weight $\theta_{kj}$ enters only $z_k$, multiplied by $x_j$. Apply the chain rule, "
        r"average over the examples, and add the penalty's slope, which the intercepts lack."
    ),
    r"\frac{\partial J}{\partial \theta_{kj}} = \frac{1}{m} \sum_{i=1}^{m}"
    r" \Bigl( h_k^{(i)} - [y^{(i)} = k] \Bigr) x_j^{(i)}"
    r" + \frac{\lambda}{m} \theta_{kj} \, [j \ge 1]",
    _(r"It is error times feature, just as with two classes. Update every $k$ and $j$ at once."),
    r"\theta_{kj} := \theta_{kj} - \alpha \, \frac{\partial J}{\partial \theta_{kj}}",
    _(
        r"Move the scores along any direction $v$. The loss's second derivative is the variance "
        r"of $v$ under the probabilities $h$, which is never negative. So $J$ is convex."
    ),
    r"\frac{\partial^2 \ell}{\partial z_k \partial z_l} = h_k \bigl([k = l] - h_l\bigr)",
    r"\sum_{k, l} v_k \frac{\partial^2 \ell}{\partial z_k \partial z_l} v_l"
    r" = \sum_k h_k v_k^2 - \Bigl( \sum_k h_k v_k \Bigr)^2 \ge 0",
]

QUESTIONS = [
    Question(
        id="cost",
        prompt=_(
            "We will rewind to the start, where each of the three classes gets probability ⅓ "
            "everywhere. What will the cost be?"
        ),
        after={"step": 0},
        answers=[
            Answer(
                "−log ⅓ = 1.10",
                _("Only the probability of the true class enters the cost, and that is ⅓."),
                right=True,
            ),
            Answer(
                "−log ⅓ − 2 log ⅔ = 1.91",
                _(
                    "That adds the two-class cost over the classes, as one-vs-all would. Softmax "
                    "has no log(1 − h) terms."
                ),
            ),
            Answer(
                "−log ½ = 0.69",
                _("That is where two classes start. Here the true class gets only ⅓."),
            ),
        ],
        confirm=lambda before, after: bool(np.isclose(after["cost"], np.log(3))),
    ),
    Question(
        id="compete",
        prompt=_(
            "Versicolor’s intercept will rise, and no other θ will change. What will happen to "
            "Virginica’s probability at the probe?"
        ),
        before={"intercept": 1.5, "x1": 5.5, "x2": 2},
        after={"intercept": 6},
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
]
