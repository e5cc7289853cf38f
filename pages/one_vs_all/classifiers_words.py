"""What the scene “classifiers” says."""

import numpy as np

import core
from board import Answer, Challenge, Frame, Question, Step, Term, Text, Try, Verdict, Words, fixed
from core import Matrix, Stop, Vector, _

from ..common.classes import classes_of, features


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


def _line_sorts_most(frame: Frame) -> bool:
    """Whether the classifier that is asked about is right on over 85% of the penguins."""
    classes, k = classes_of({"data": "penguins"}), frame["asked"]
    z = core.scores(frame["theta"][k], core.with_ones(features(classes, 1)))
    return bool(np.mean((z >= 0) == (classes.rows.y == k)) > 0.85)


TOUR = [
    Step(
        say=_(
            "Logistic regression answers yes or no, but these penguins come in three species: a "
            "**multi-class** problem. We write $K$ for the number of classes, here 3, and $k$ for "
            "any one of them."
        ),
        do=_("Drag the probe (the ring) in among the orange Chinstraps."),
        then=_("A long, deep bill marks a Chinstrap. How can a model tell all three apart?"),
        controls="x1",
        titles={"main": _("Penguins")},
        start={"x1": 34, "x2": 19},
        done=lambda state, frame: frame["h"][1] > 0.4 and frame["winner"] == 1,
        solution={"x1": 51},
        claim=lambda before, after: after["at"][0] > 44 and after["at"][1] > 17,
    ),
    Step(
        say=_(
            "Ask about one species at a time. Label it 1 and all the rest 0, and fit an ordinary "
            "logistic regression. That gives a **classifier**, which says yes on the shaded side "
            "of its line."
        ),
        do=_("Ask about another species."),
        then=_("Same penguins, new labels, a new line. It gets most of them right."),
        panels="one",
        marks="field",
        controls="asked",
        done=lambda state, frame: state["asked"] != "0",
        solution={"asked": "2"},
        claim=lambda before, after: _line_sorts_most(after),
    ),
    Step(
        say=_(
            r"Fitting one for every class is called **one-vs-all**. Classifier $k$ has its own "
            r"line, probability $h_k$ and whole list of parameters $\theta_k$. [The bars](bars) "
            r"show each $h_k$ at the probe, and their sum."
        ),
        do=_("Drag the probe below the green line, among the Gentoos."),
        then=_("On this side of its line, Gentoo’s classifier says yes: its h is above 0.5."),
        panels="main bars",
        tab="main",
        marks="lines shares sum",
        hides="field",
        controls="x1 x2",
        readouts="h0 h1 h2",
        formulas=(1,),
        start={"x1": 51, "x2": 19},
        done=lambda state, frame: frame["h"][2] > 0.5,
        solution={"x1": 47, "x2": 14.5},
        claim=lambda before, after: after["h"][2] > 0.5 and after["at"][1] < 19,
    ),
    Step(
        say=_(
            "Each classifier was fitted alone, and never sees what the others answer. So nothing "
            "stops two of them from claiming the same penguin."
        ),
        do=_("Find a place where two h are above 0.5. Try the far right."),
        then=_("Two say yes, and the sum is over 1. These probabilities need not add up to 1."),
        panels="main bars",
        tab="main",
        controls="x1 x2",
        readouts="h0 h1 h2 total",
        start={"x1": 47, "x2": 14.5},
        done=lambda state, frame: np.sum(frame["h"] > 0.5) >= 2,
        solution={"x1": 57, "x2": 17},
        claim=lambda before, after: after["total"] > 1,
    ),
    Step(
        say=_(
            r"To settle it, let the surest yes win. The prediction $\hat y$ is the class $k$ with "
            r"the largest $h_k$, which is written $\arg\max$. The colours show who wins where."
        ),
        do=_("Drag the probe into the blue region."),
        then=_("Here Adélie’s h is the largest. Every place gets exactly one species."),
        panels="main bars",
        tab="main",
        marks="field",
        controls="x1 x2",
        readouts="h0 h1 h2 total",
        formulas=(2,),
        titles={"main": None},
        start={"x1": 57, "x2": 17},
        done=lambda state, frame: frame["winner"] == 0,
        solution={"x1": 36, "x2": 17.5},
        claim=lambda before, after: after["h"].argmax() == 0 and after["at"][0] < 48,
    ),
]

WORDS: Words = {
    "name": _("One per class"),
    "title": _("Ask one yes-or-no question per class; the surest yes wins"),
    "lead": _(
        "Each small picture is a logistic regression of its own, on standardised features. Drag "
        "the probe (the ring), and slide λ."
    ),
    "hook": _("How can yes-or-no answers name three species?"),
    "tour": TOUR,
    "symbols": {"h": "shares h0 h1 h2", "θ": "lines borders", "K": "classes", "λ": "lambda"},
    "tabs": {
        "main": _("The map"),
        "one": _("One class"),
        "each": _("Each class"),
        "bars": _("h at the probe"),
    },
    "terms": [
        Term(_("Multi-class: of a problem with more than two classes. K is their number."), "K"),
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
            r"""One-vs-all is also called one-vs-rest. Each classifier has a cost of its own, and
            $\theta_{kj}$ is parameter $j$ of classifier $k$. The map's shade is deeper where the
            winner is surer."""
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
                "The probe will move from among the Adélies to the triangle between the "
                "lines. What will the three probabilities add up to there?"
            ),
            before={"x1": 36, "x2": 17.5},
            after={"x1": 45, "x2": 17.3},
            tab="main",
            answers=[
                Answer(
                    _("Well under 1"),
                    _("The triangle is on each line’s no side, so every h is small."),
                    right=True,
                ),
                Answer(
                    _("Exactly 1, as always"),
                    _("Nothing links the three. There they all say no, so every h is small."),
                ),
                Answer(
                    _("Well over 1"),
                    _("That happens where two classifiers both say yes. Here, none does."),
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
