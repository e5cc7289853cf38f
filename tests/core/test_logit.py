"""The inverse of the sigmoid."""

from numpy.testing import assert_allclose
from scipy import special

import core


def test_logit_agrees_with_scipy_out_to_both_infinite_ends():
    h = [0, 1e-300, 0.1, 0.5, 0.9, 1 - 1e-12, 1]
    assert_allclose(core.logit(h), special.logit(h))
