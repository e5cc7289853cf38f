"""What the scene “classifiers” says."""

import numpy as np

from board import Answer, Challenge, Question, Term, Text, Try, Verdict, Words, fixed
from core import Matrix, Stop, Vector, _


def verdict(
    names: tuple[Text, ...],
    stops: tuple[Stop, ...],
    lost: list[int],
    h: Vector,
    winner: int,
    totals: Matrix,
) -> Verdict:
    """h: the probabilities at the probe. totals: their sum all over the map."""
    if unbounded := [k for k, stop in enumerate(stops) if stop is Stop.NO_MINIMUM]:
        text = _(
            "With no penalty there is no best θ for {names}: points can be split off perfectly, "
            "so the weights grow without end. The map shows where the fit was stopped.",
            names=tuple(names[k] for k in unbounded),
        )
        return Verdict("unbounded", text, "bad")
    if lost:
        text = _(
            "One-vs-all has lost {names}: on every point of that kind, some other classifier "
            "gives a higher probability.",
            names=tuple(names[k] for k in lost),
        )
        return Verdict("lost", text, "bad")
    if len(h) == 2:
        text = _(
            "With two classes, each classifier is the other’s mirror image, so the probabilities "
            "do add up to 1. One classifier would be enough."
        )
        return Verdict("mirrored", text)
    if fixed(h.sum()) != "1.00":
        text = _(
            "At the probe the {K} probabilities add up to {total:.2f}, not 1, since each "
            "classifier was fitted alone. The largest wins: {name}.",
            K=len(h),
            total=float(h.sum()),
            name=names[winner],
        )
        return Verdict("other", text)
    if np.all(totals.round(2) == 1):
        text = _(
            "The penalty holds each h near its class’s share of the points, so all over this map "
            "they add up to about 1. Lower λ, then move the probe."
        )
        return Verdict("one everywhere", text)
    text = _(
        "At the probe the probabilities happen to add up to about 1, and {name} wins. "
        "Nothing makes them do so: move the probe.",
        name=names[winner],
    )
    return Verdict("one", text)


WORDS: Words = {
    "name": _("One per class"),
    "title": _("Ask one yes-or-no question per class; the surest yes wins"),
    "lead": _(
        "Each small picture is a logistic regression of its own, on standardised features. Drag "
        "the probe (the ring), and slide λ."
    ),
    "terms": [
        Term(
            _(
                "One-vs-all: one yes-or-no classifier for each class, trained against all the "
                "others."
            )
        ),
        Term(_("Classifier: a model that predicts a class.")),
    ],
    "tries": [
        Try(_("No line cuts off the middle iris"), {"data": "iris"}),
        Try(_("A curve can: degree 2"), {"data": "iris", "degree": 2, "lambda": 0.1}),
        Try(_("Six classes, six classifiers"), {"data": "blobs", "classes": 6}),
    ],
    "explanation": [
        _(
            r"""Logistic regression answers yes or no, but these penguins come in three species. So
            ask three questions: is it an Adélie, is it a Chinstrap, is it a Gentoo? For each one,
            label that class 1 and all the rest 0, and fit an ordinary logistic regression. This is
            **one-vs-all**, also called one-vs-rest. With $K$ classes it makes $K$ **classifiers**,
            and classifier $k$ has its own parameters $\theta_k$ and its own cost. From here on,
            $\theta_k$ is a whole list of parameters, and $\theta_{kj}$ is one of them."""
        ),
        _(
            r"""Each small picture shows one classifier: its class in colour, the rest in grey,
            and the line where its probability $h_k$ is 0.5. To label a new point, ask all $K$ and
            take the class with the largest $h_k$. The large map shows who wins where, in a deeper
            shade where the winner is surer."""
        ),
        _(
            r"""The classifiers never see each other's answers. Two may both say 0.9, or all may
            say 0.2, so **the $K$ probabilities need not add up to 1**."""
        ),
        _(
            r"""The other data are three species of iris flower, and made-up blobs. Both features
            are standardised before their powers are taken, so $\lambda$ and $\theta$ refer to those
            units. The axes keep the original ones."""
        ),
    ],
    "derivation": [
        _(r"For class $k$, give each example a new label."),
        r"y_k^{(i)} = \begin{cases} 1 & y^{(i)} = k \\ 0 & y^{(i)} \ne k \end{cases}",
        _(r"Classifier $k$ minimises the usual cost on those labels."),
        r"h_k = g(\theta_k^T x)",
        r"J_k = -\frac{1}{m} \sum_{i=1}^{m} \Bigl[ y_k^{(i)} \log h_k^{(i)}"
        r" + \bigl(1 - y_k^{(i)}\bigr) \log\bigl(1 - h_k^{(i)}\bigr) \Bigr]"
        r" + \frac{\lambda}{2m} \sum_{j \ge 1} \theta_{kj}^2",
        _(
            r"No other classifier appears in $J_k$, so nothing ties their sum at a given point. "
            r"The sigmoid only rises, so the largest probability belongs to the largest score. The "
            r"prediction is written $\hat y$, and $\arg\max_k$ means the $k$ that gives the "
            r"largest value."
        ),
        r"\hat y = \arg\max_k \, g(\theta_k^T x) = \arg\max_k \, \theta_k^T x",
        _(
            r"Classes $k$ and $l$ therefore meet where their scores are equal. At degree 1 that "
            r"is a straight line, though in general not either classifier's own."
        ),
        r"(\theta_k - \theta_l)^T x = 0",
        _(
            r"The sum is 1 only on average. At the best $\theta_k$ the slope of $J_k$ along its "
            r"intercept is 0, so the mean of $h_k$ is the share of class $k$ in the training set."
        ),
        r"\frac{1}{m} \sum_i \bigl(h_k^{(i)} - y_k^{(i)}\bigr) = 0 \quad\Rightarrow\quad"
        r" \frac{1}{m} \sum_i \sum_k h_k^{(i)} = 1",
    ],
    "questions": [
        Question(
            id="sum",
            prompt=_(
                "The probe will move from among the Adélies to the gap between all three species. "
                "What will the three probabilities add up to there?"
            ),
            before={"x1": 36, "x2": 17.5},
            after={"x1": 45, "x2": 17.3},
            answers=[
                Answer(
                    _("Well under 1"),
                    _("All three classifiers lean towards no there, and nothing links them."),
                    right=True,
                ),
                Answer(
                    _("Exactly 1, as always"),
                    _("Each h adds up to 1 only with its own 1 − h. The three were fitted apart."),
                ),
                Answer(
                    _("Well over 1"),
                    _("That happens where two classifiers both say yes. In the gap, none does."),
                ),
            ],
            confirm=lambda before, after: after["h"].sum() < 0.7 and after["h"].max() < 0.5,
        )
    ],
    "challenge": Challenge(
        prompt=_("Make one-vs-all lose a whole species, while its accuracy stays above 75%."),
        free=["lambda"],
        met=lambda state, frame: bool(frame["lost"]) and frame["accuracy"] > 0.75,
        solution={"lambda": 400},
        hint=_(
            "A strong penalty flattens each h towards its class’s share of the points. Which "
            "species is rarest?"
        ),
        praise=_("Every Chinstrap is now called something else, and the accuracy hides it."),
    ),
}
