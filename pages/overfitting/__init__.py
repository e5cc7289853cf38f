"""Why can a better fit be a worse model?"""

from board import Page
from core import _

from . import classification, regression, remedies, resample

PAGE = Page(
    "overfitting",
    _("Overfitting"),
    question=_("Why can a better fit be a worse model?"),
    scenes=[regression.SCENE, classification.SCENE, remedies.SCENE, resample.SCENE],
    opens=classification.SCENE,
    remember=[
        _("A flexible model can learn the noise. Only rows that it never saw can show this."),
        _(
            "Fit θ on the training rows, choose λ on held-out rows, and report the loss on a test "
            "set that took no part in either."
        ),
        _("Underfitting is bias, and overfitting is variance. More data lowers the variance."),
        _("Short of more data: keep fewer features, combine them, or penalise the weights."),
    ],
)
