"""Long work calls back between its costly operations, so that its caller can stop it."""

import numpy as np
import pytest

import core

COSTLY = ("solve", "lstsq", "eigh", "inv", "qr")


class Stretches:
    """The most factorisations that were done with no call back between them."""

    def __init__(self, monkeypatch):
        self.now = self.longest = self.total = 0
        for name in COSTLY:
            monkeypatch.setattr(np.linalg, name, self._counting(getattr(np.linalg, name)))

    def _counting(self, function):
        def counted(*args, **options):
            self.now, self.total = self.now + 1, self.total + 1
            self.longest = max(self.longest, self.now)
            return function(*args, **options)

        return counted

    def end(self):
        self.now = 0


@pytest.mark.parametrize("fit", [core.fit_softmax, core.fit_one_vs_all])
def test_an_l1_fit_calls_back_inside_its_inner_loop(fit, monkeypatch):
    rng, stretches = np.random.default_rng(0), Stretches(monkeypatch)
    X, y = rng.normal(size=(120, 40)), np.arange(120) % 4
    fit(X, y, 0.01, l1=True, on_step=stretches.end)
    assert stretches.total > 50 and stretches.longest == 1


def test_the_test_for_separation_calls_back(monkeypatch):
    stretches = Stretches(monkeypatch)
    for seed in range(40):
        rng = np.random.default_rng(seed)
        X = rng.integers(0, 2, size=(40, 12)) * (rng.random((40, 12)) < 0.4)
        core.fit_softmax(X, np.arange(40) % 4, on_step=stretches.end)
    assert stretches.longest <= 2
