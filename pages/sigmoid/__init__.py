"""How can a model answer yes or no, and say how sure it is?"""

from board import Page
from core import _

from . import curve, outlier, threshold

PAGE = Page(
    "sigmoid",
    _("Sigmoid"),
    question=_("How can a model answer yes or no, and say how sure it is?"),
    scenes=[outlier.SCENE, curve.SCENE, threshold.SCENE],
    opens=curve.SCENE,
    remember=[
        _(r"A straight line gives a score $z$, and the sigmoid turns it into a probability $h$."),
        _(r"The score is the log of the odds: a unit of $x$ multiplies them by $e^{\theta_1}$."),
        _("A far, rightly labelled point tilts a least-squares line, but not the sigmoid."),
        _("The threshold is your choice. Lower it when a miss is worse than a false alarm."),
    ],
)
