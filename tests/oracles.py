"""scikit-learn as an oracle, in this project's terms, on every version that the tests run with."""

import warnings

import numpy as np
from sklearn.linear_model import LogisticRegression


def logistic_regression(lam, **options):
    """Its penalty is λ itself from version 1.10 on, and C = 1/λ before."""
    if "alpha" in LogisticRegression().get_params():
        return LogisticRegression(alpha=lam, **options)
    warnings.filterwarnings("ignore", "Setting penalty=None")  # 1.8 says so of any infinite C
    return LogisticRegression(C=1 / lam if lam else np.inf, **options)
