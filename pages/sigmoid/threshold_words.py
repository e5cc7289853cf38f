"""What the scene `sigmoid/threshold` says."""

import core
from board import Answer, Challenge, Question, Step, Term, Try, Verdict, Words
from core import _

from ..common.readouts import percent
from .tumours import TUMOURS, calls_at


def _mistakes(threshold: float) -> tuple[int, int]:
    """The missed cancers, and the false alarms."""
    (_cleared, alarms), (missed, _caught) = core.confusion_matrix(TUMOURS.y, calls_at(threshold))
    return int(missed), int(alarms)


def _harm(missed: int, alarms: int) -> int:
    return 9 * missed + alarms


USUAL_MISSED, USUAL_ALARMS = _mistakes(0.5)


def verdict(threshold: float, missed: int, alarms: int, called: int) -> Verdict:
    if called == len(TUMOURS.y):
        return Verdict(
            "all",
            _(
                "Every tumour is called malignant. No cancer is missed, but all {alarms} benign "
                "tumours raise a false alarm: perfect recall alone proves nothing.",
                alarms=alarms,
            ),
            "bad",
        )
    if called == 0:
        return Verdict(
            "none",
            _(
                "No tumour is called malignant, so all {missed} cancers are missed. The accuracy "
                "is still {accuracy}, because most tumours are benign.",
                missed=missed,
                accuracy=percent(core.majority_share(TUMOURS.y)),
            ),
            "bad",
        )
    if missed < USUAL_MISSED or alarms > USUAL_ALARMS:
        return Verdict(
            "lower",
            _(
                "Compared with a threshold of 0.5, missed cancers are down by {gain} and false "
                "alarms up by {price}. The curve is the same: only the decision has changed.",
                gain=USUAL_MISSED - missed,
                price=alarms - USUAL_ALARMS,
            ),
        )
    if missed > USUAL_MISSED or alarms < USUAL_ALARMS:
        return Verdict(
            "higher",
            _(
                "Compared with a threshold of 0.5, false alarms are down by {gain} and missed "
                "cancers up by {price}. The curve is the same: only the decision has changed.",
                gain=USUAL_ALARMS - alarms,
                price=missed - USUAL_MISSED,
            ),
        )
    if threshold != 0.5:
        return Verdict(
            "same",
            _(
                "This threshold makes the same calls as 0.5. It misses {missed} cancers and raises "
                "{alarms} false alarms.",
                missed=missed,
                alarms=alarms,
            ),
        )
    return Verdict(
        "usual",
        _(
            "A threshold of 0.5 treats both mistakes as equally bad. It misses {missed} cancers "
            "and raises {alarms} false alarms. Would a patient choose that?",
            missed=missed,
            alarms=alarms,
        ),
    )


TOUR = [
    Step(
        say=_(
            "The curve gives a probability, but a doctor has to act. So we pick a **threshold**, "
            "and raise the alarm wherever $h$ reaches it. That can go wrong in two ways, both "
            "shaded red."
        ),
        do=_("Lower the threshold until fewer than 20 cancers are missed."),
        then=_(
            "Fewer cancers are missed, at the price of more false alarms. The curve never moved."
        ),
        marks="curve cut mistakes",
        controls="threshold",
        start={"threshold": 0.5},
        done=lambda state, frame: frame["missed"] < 20,
        solution={"threshold": 0.1},
        claim=lambda before, after: after["alarms"] > before["alarms"],
    ),
    Step(
        say=_(
            "The **confusion matrix** counts both kinds of mistake, beside both ways of being "
            "right. **Accuracy** is the share of all the tumours that are called rightly."
        ),
        do=_("Raise the threshold to 1, so that no alarm is ever raised."),
        then=_("Every cancer is missed, yet the accuracy is 62.7%. Accuracy alone can mislead."),
        panels="main counts",
        controls="threshold",
        readouts="accuracy",
        done=lambda state, frame: frame["recall"] == 0,
        solution={"threshold": 1},
        claim=lambda before, after: (after["missed"], percent(after["accuracy"])) == (212, "62.7%"),
    ),
    Step(
        say=_(
            "Two better measures pull against each other. **Recall** is the share of the cancers "
            "that are caught. **Precision** is the share of the alarms that are real."
        ),
        do=_("Bring the recall up to 95% or more, and watch the precision."),
        then=_("Nearly every cancer is caught, but over a third of the alarms are false."),
        panels="main counts",
        tab="main",
        controls="threshold",
        readouts="recall precision",
        formulas=(1, 2),
        start={"threshold": 0.8},
        done=lambda state, frame: frame["recall"] >= 0.95,
        solution={"threshold": 0.1},
        claim=lambda before, after: after["precision"] < 2 / 3,
    ),
    Step(
        say=_(
            "The **ROC curve** shows every threshold at once. It plots recall against the **false "
            "alarm rate**, the share of benign tumours that raise an alarm. The dot is yours."
        ),
        do=_("Move the dot near the top left corner: recall over 80%, false alarm rate under 15%."),
        then=_("A threshold only slides you along this curve. It takes a better model to lift it."),
        panels="main roc",
        controls="threshold",
        readouts="recall alarm_rate",
        done=lambda state, frame: frame["recall"] > 0.8 and frame["alarm_rate"] < 0.15,
        solution={"threshold": 0.4},
        claim=lambda before, after: after["on_curve"],
    ),
]

WORDS: Words = {
    "name": _("The threshold"),
    "title": _("The threshold trades missed cancers for false alarms"),
    "lead": _("The curve is fitted and stays still. You choose how likely is likely enough."),
    "hook": _("How likely is likely enough to raise the alarm?"),
    "tour": TOUR,
    "symbols": {"h": "curve"},
    "tabs": {"main": _("The tumours"), "counts": _("The counts"), "roc": _("ROC curve")},
    "terms": [
        Term(_("Accuracy: the share of the examples that are classified rightly.")),
        Term(_("Threshold: the probability from which the model answers yes.")),
        Term(
            _(
                "Confusion matrix: a table that counts the examples by true class and predicted "
                "class."
            )
        ),
        Term(_("Precision: of the examples called positive, the share that really are.")),
        Term(_("Recall: of the examples that really are positive, the share that is found.")),
        Term(
            _(
                "False alarm rate: of the examples that really are negative, the share called "
                "positive."
            )
        ),
        Term(_("ROC curve: recall against the false alarm rate, over all thresholds.")),
    ],
    "tries": [
        Try(_("The usual 0.5"), {"threshold": 0.5}),
        Try(_("Miss no cancer"), {"threshold": 0.019}),
        Try(_("Raise no false alarm"), {"threshold": 0.97}),
    ],
    "explanation": [
        _(
            """A missed cancer is also called a false negative, and a false alarm a false positive.
            Doctors call recall sensitivity, and one minus the false alarm rate specificity. On the
            ROC curve, guessing at random gives the diagonal."""
        ),
    ],
    "derivation": [
        _(
            r"Say that a missed cancer does $k$ times the harm of a false alarm, and that a tumour "
            r"is malignant with probability $h$. Keeping quiet then does harm $k h$ on average, "
            r"and raising the alarm $1 - h$. Raise it when that is no worse."
        ),
        r"1 - h \le k h \quad\Leftrightarrow\quad h \ge t = \frac{1}{1 + k}",
        _(
            r"So equal harms give the threshold $t = 0.5$, and $k = 9$ gives $t = 0.1$. The "
            r"sigmoid always rises, so a threshold on $h$ is also one on the score."
        ),
        r"h \ge t \quad\Leftrightarrow\quad \theta_0 + \theta_1 x \ge \log \frac{t}{1 - t}",
        _(r"With $\theta_1 > 0$, that is a cut on the radius. No new fit is needed."),
        r"x \ge \frac{1}{\theta_1} \left( \log \frac{t}{1 - t} - \theta_0 \right)",
    ],
    "questions": [
        Question(
            id="only-half",
            prompt=_(
                "Suppose that a missed cancer does nine times the harm of a false alarm. Which of "
                "these thresholds does the least harm?"
            ),
            before={"threshold": 0.5},
            after={"threshold": 0.1},
            answers=[
                Answer(
                    "0.1",
                    _("Its harm is 9 × 9 + 145 = 226. At 0.5 it was 9 × 45 + 24 = 429."),
                    right=True,
                ),
                Answer(
                    _("0.5, as always"),
                    _("0.5 suits equal harms. Here one cancer caught is worth nine false alarms."),
                ),
                Answer(
                    "0.9", _("A higher threshold raises fewer alarms, and misses more cancers.")
                ),
            ],
            tab="main",
            confirm=lambda before, after: (
                [_harm(f["missed"], f["alarms"]) for f in (after, before)] == [226, 429]
                and all(
                    _harm(after["missed"], after["alarms"]) < _harm(*_mistakes(other))
                    for other in (0.5, 0.9)
                )
            ),
        ),
        Question(
            id="precision",
            prompt=_("The threshold will rise from 0.5 to 0.9. Which will rise with it?"),
            before={"threshold": 0.5},
            after={"threshold": 0.9},
            answers=[
                Answer(
                    _("Precision"),
                    _("Only the surest alarms are left, and nearly all of those are real."),
                    right=True,
                ),
                Answer(_("Recall"), _("Fewer alarms can never catch more cancers.")),
                Answer(
                    _("Accuracy"),
                    _("Being stricter loses more cancers here than it saves false alarms."),
                ),
            ],
            confirm=lambda before, after: (
                after["precision"] > before["precision"]
                and after["recall"] < before["recall"]
                and after["accuracy"] < before["accuracy"]
            ),
        ),
    ],
    "challenge": Challenge(
        prompt=_("Design a screening test: recall at least 95%, and precision at least 55%."),
        start={"threshold": 0.5},
        free=["threshold"],
        met=lambda state, frame: frame["recall"] >= 0.95 and frame["precision"] >= 0.55,
        solution={"threshold": 0.1},
        hint=_("Lower the threshold only as far as recall needs."),
        praise=_("The accuracy fell, and the test became more useful."),
    ),
}
