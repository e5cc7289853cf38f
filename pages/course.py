"""The pages in the order of the course."""

from pathlib import Path

from board import Course

from . import (
    articles,
    boundary,
    cost,
    descent,
    one_vs_all,
    overfitting,
    playground,
    regularization,
    sigmoid,
    softmax,
)
from .descent.race import record_races
from .descent.recorded_runs import RECORDING

LESSONS = [
    module.PAGE
    for module in (
        sigmoid,
        boundary,
        cost,
        descent,
        overfitting,
        regularization,
        one_vs_all,
        softmax,
    )
]
COURSE = Course(
    [articles.HOME, *LESSONS, playground.PAGE, *articles.REFERENCE],
    lectures=Path(__file__).parent / "lectures",
    recordings={RECORDING: record_races},
)
