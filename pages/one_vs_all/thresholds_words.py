"""What the scene “thresholds” says."""

from board import Answer, Question, Step, Term, Try, Verdict, Words
from core import Labels, _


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


TOUR = [
    Step(
        say=_(
            "Each point is a day, marked with what someone took along. A day can call for several "
            "things, or for none. Such data is **multi-label**."
        ),
        do=_("Drag the probe to the days that need both a coat and an umbrella."),
        then=_("Cold, cloudy days have two labels, and both are right."),
        controls="x1",
        titles={"main": _("Taken along")},
        start={"x1": 27, "x2": 6.5},
        done=lambda state, frame: frame["chosen"][0] and frame["chosen"][2],
        solution={"x1": 6},
        claim=lambda before, after: after["at"][0] < 16 and after["at"][1] > 5,
    ),
    Step(
        say=_(
            r"So let each classifier decide alone. The prediction $\hat y$ is now the set of all "
            r"labels $k$ whose $h_k$ reaches the threshold. Stripes show where several do."
        ),
        do=_("Drag the probe to a day that gets no label."),
        then=_("No h reaches 0.5, so the advice is to take nothing."),
        panels="main bars",
        tab="main",
        marks="claims names field",
        controls="x1 x2",
        readouts="h0 h1 h2",
        formulas=(1,),
        titles={"main": None},
        done=lambda state, frame: not frame["chosen"].any(),
        solution={"x1": 21, "x2": 4.2},
        claim=lambda before, after: after["h"].max() < 0.5,
    ),
    Step(
        say=_(
            "The threshold says how sure a classifier must be before it claims a place. As with "
            "the tumours, that choice is yours."
        ),
        do=_("Raise the threshold to 0.8 or more, and watch the stripes."),
        then=_("Every claim shrinks. [Fewer days](tally) get several labels, and more get none."),
        panels="main tally",
        tab="main",
        controls="threshold",
        start={"threshold": 0.5},
        done=lambda state, frame: state["threshold"] >= 0.8,
        solution={"threshold": 0.85},
        claim=lambda before, after: (
            after["given"][0] > before["given"][0] and after["given"][2] < before["given"][2]
        ),
    ),
    Step(
        say=_(
            "A penguin has exactly one species: these are **exclusive classes**. A threshold "
            "leaves stripes and gaps, and here every one of them is a mistake."
        ),
        do=_("Switch to the rule that the largest h wins."),
        then=_("Each penguin gets exactly one species, and more of them are right."),
        panels="main tally",
        tab="main",
        controls="largest",
        readouts="accuracy",
        start={"data": "penguins", "threshold": 0.5},
        done=lambda state, frame: state["largest"],
        solution={"largest": True},
        claim=lambda before, after: (
            after["given"][1] == after["given"].sum() and after["accuracy"] > before["accuracy"]
        ),
    ),
]

WORDS: Words = {
    "name": _("Several labels"),
    "title": _("With a threshold, a point can get several labels, or none"),
    "lead": _(
        "What should you take along today? Each label claims the places where its h reaches the "
        "threshold. Stripes mark several claims."
    ),
    "hook": _("What if a day needs a coat and an umbrella?"),
    "tour": TOUR,
    "symbols": {"h": "claims h0 h1 h2", "K": "classes"},
    "tabs": {"main": _("The map"), "bars": _("h at the probe"), "tally": _("Labels per point")},
    "terms": [
        Term(_("Exclusive classes: classes of which each example has exactly one.")),
        Term(_("Multi-label: of data in which an example can have several labels, or none.")),
    ],
    "tries": [
        Try(_("Force one label on each day"), {"largest": True}),
        Try(_("Species: gaps and overlaps"), {"data": "iris"}),
        Try(_("Species: the largest wins"), {"data": "iris", "largest": True}),
    ],
    "explanation": [
        _(
            r"""For exclusive classes a gap or an overlap is never the right answer, though it can
            be a useful "I am not sure". For multi-label data it often is right, and this is where
            one-vs-all is at its best. The days are made up. All fits here use $\lambda = 1$, on
            standardised features."""
        ),
    ],
    "derivation": [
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
    "questions": [
        Question(
            id="together",
            prompt=_(
                "Back to the weather. If the largest h wins here too, will more days get all "
                "their labels right, or fewer?"
            ),
            after={"largest": True},
            tab="main",
            answers=[
                Answer(
                    _("Fewer"),
                    _("One winner a day cannot say “both”, or “neither”."),
                    right=True,
                ),
                Answer(
                    _("More of them"),
                    _("It does remove the overlaps, but on these days the overlaps were right."),
                ),
                Answer(
                    _("Just as many"),
                    _("The probabilities stay the same, but now only one of them counts."),
                ),
            ],
            confirm=lambda before, after: after["accuracy"] < before["accuracy"] - 0.2,
        ),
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
    ],
}
