"""SciPy's optimisers behind core's interface, and a fair race among all five."""

from .racing import OPTIMISERS, Evaluations, Racer, race
from .scipy_methods import bfgs, conjugate_gradient, lbfgs
from .ten_lines import fit_with_scipy

__all__ = [
    "OPTIMISERS",
    "Evaluations",
    "Racer",
    "bfgs",
    "conjugate_gradient",
    "fit_with_scipy",
    "lbfgs",
    "race",
]
