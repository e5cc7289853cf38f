"""The playground's verdict on the built-in tables, with its advice followed."""

from functools import cache

import numpy as np
from scipy.special import expit, softmax
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.utils.class_weight import compute_sample_weight

from pages.playground.fit import SCENE
from tests.pages.many_classes import separable
from tests.pages.sweep import sweep
from tests.playground.using import said, show

TABLES = ["penguins", "tumours", "iris", "moons", "circles", "xor", "spirals", "houses", "drawn"]
USUAL = {
    "data": lambda rng: rng.choice(TABLES),
    "model": lambda rng: rng.choice([None, None, None, "logistic", "one-vs-all", "softmax"]),
    "degree": lambda rng: rng.choice([1, 1, 2, 3]),
    "penalty": lambda rng: rng.choice(["l2"] * 5 + ["l1"]),
    "step": lambda rng: rng.choice([None] * 5 + [0, 3]),
    "tune": False,
    "view": "weights",
}
DESCENT = {"optimiser": "gradient-descent", "penalty": "l2", "step": None}
LEAST_ALPHA = SCENE.inputs["alpha"].low


@cache
def frames():
    states = [
        *sweep(SCENE, 90, **USUAL),
        *sweep(SCENE, 40, **USUAL | DESCENT | {"alpha": lambda rng: 10 ** rng.uniform(-2, 2)}),
        *sweep(SCENE, 20, **USUAL | {"lambda": 0, "optimiser": "direct"}),
        *sweep(SCENE, 3, **USUAL | {"data": "iris", "label": "colour"}),
        SCENE.state({"data": "digits"}),
        SCENE.state({"data": "digits", "degree": 3}),
    ]
    return [(state, show(state)) for state in states]


class ByHand:
    """The state's cost, from the table's rows alone. θ has a row for each score."""

    def __init__(self, state, fitted):
        self.model, self.lam, train = fitted.model, fitted.training_settings.lam, fitted.rows.train
        powers = PolynomialFeatures(state["degree"]).fit_transform(fitted.rows.examples.X)
        if state["standardize"]:
            powers[:, 1:] = StandardScaler().fit(powers[train, 1:]).transform(powers[:, 1:])
        self.every_row, self.X1, self.y = powers, powers[train], fitted.y[train]
        several = self.model in ("softmax", "one-vs-all")
        self.Y = np.eye(self.y.max() + 1)[self.y] if several else self.y[:, None]
        balanced = state["balance"] and self.model != "linear"
        self.weights = compute_sample_weight("balanced" if balanced else None, self.y)[:, None]
        self.penalised = np.arange(powers.shape[1]) > 0

    def gradient(self, theta):
        Z = self.X1 @ theta.T
        H = Z if self.model == "linear" else softmax(Z, 1) if self.model == "softmax" else expit(Z)
        errors = self.weights * (H - self.Y)
        return (errors.T @ self.X1 + self.lam * theta * self.penalised) / len(Z)

    def has_no_best(self):
        if self.lam or self.model == "linear":
            return False
        X1 = self.X1 / np.abs(self.X1).max(axis=0).clip(1e-9)
        targets = self.Y.T if self.model == "one-vs-all" else [self.y]
        return any(separable(X1, target) for target in targets)

    def turns_back(self, alpha):
        """For each step of a plain descent, whether it goes back on the one before."""
        theta, turns = np.zeros((self.Y.shape[1], self.X1.shape[1])), []
        before = self.gradient(theta)
        while len(turns) < 500 and np.abs(theta).max() < 1e50:
            theta = theta - alpha * before
            slope = self.gradient(theta)
            along = np.sum(slope * before, axis=1 if self.model == "one-vs-all" else None)
            turns.append(np.any(along < -1e-16))
            before = slope
        return turns


def beats_the_baseline(state, fitted, by_hand):
    judged = fitted.rows.held_out if len(fitted.rows.held_out) else fitted.rows.train
    y, Z = fitted.y[judged], by_hand.every_row[judged] @ fitted.evaluation.scaled_theta.T
    if fitted.model == "linear":
        return np.sum((Z - y) ** 2) < np.sum((by_hand.y.mean() - y) ** 2)
    threshold = state["threshold"]
    predicted = Z.argmax(axis=1) if Z.ndim == 2 else (expit(Z) >= threshold) & (threshold < 1)
    return np.sum(predicted == y) > np.sum(y == np.bincount(by_hand.y).argmax())


def possible_kinds(state, fitted):
    """One kind, or two where the slope is on the edge of flat or a wobble is dying down."""
    if state["label"]:
        return {"unknown name"}
    by_hand = ByHand(state, fitted)
    merit = "better" if beats_the_baseline(state, fitted, by_hand) else "no better"
    if fitted.step is not None and fitted.step < fitted.training.fit.steps:
        return {merit}
    descends = state["optimiser"] == "gradient-descent" and state["penalty"] == "l2"
    turns = by_hand.turns_back(state["alpha"])[-125:] if descends else [False]
    if by_hand.has_no_best():
        return {"unbounded", "overshot"} if any(turns) else {"unbounded"}
    if state["penalty"] == "l1":
        return {merit, "unfinished"} if not state["standardize"] else {merit}
    slope = np.linalg.norm(by_hand.gradient(np.atleast_2d(fitted.evaluation.scaled_theta)))
    if slope < 1e-6:
        return {merit} if slope < 1e-7 else {merit, "unfinished"}
    return {"overshot"} if any(turns) else {"unfinished"}


def test_the_kind_of_verdict_agrees_with_a_plain_computation():
    wrong = []
    for state, frame in frames():
        kinds = possible_kinds(state, frame["result"]) if frame.facts else {"refused"}
        if frame.verdict.kind not in kinds:
            wrong.append((frame.verdict.kind, kinds, state))
        assert (frame.verdict.tone == "bad") == (frame.verdict.kind != "better")
    assert wrong == []
    assert len({frame.verdict.kind for _state, frame in frames()}) == 7


def advised(words):
    found = [(state, frame) for state, frame in frames() if words in said(frame)]
    assert found
    return found


def test_raising_lambda_gives_a_best_theta():
    for state, _frame in advised("Raise λ"):
        assert state["lambda"] == 0
        assert show(state, {"lambda": 1}).verdict.kind != "unbounded", state


def test_lowering_alpha_ends_the_overshooting():
    for state, _frame in advised("Lower α"):
        assert state["alpha"] > LEAST_ALPHA, state
        assert show(state, alpha=LEAST_ALPHA).verdict.kind != "overshot", state


def test_standardising_and_then_lowering_alpha_ends_the_overshooting():
    for state, _frame in advised("Standardise, and lower α if"):
        assert not state["standardize"]
        followed = show(state, standardize=True)
        if followed.verdict.kind == "overshot":
            followed = show(state, standardize=True, alpha=min(state["alpha"] / 10, 0.001))
        assert followed.verdict.kind != "overshot", state


def test_lowering_alpha_is_not_the_first_advice_where_it_is_at_its_lowest():
    raw = DESCENT | {"data": "penguins", "degree": 4, "standardize": False, "alpha": LEAST_ALPHA}
    assert show(raw).verdict.kind == "overshot"
    assert "overshoot. Standardise" in said(show(raw))
    assert show(raw, standardize=True).verdict.kind != "overshot"


def test_standardising_takes_an_unfinished_fit_further():
    for state, frame in advised("Standardising may help"):
        followed = show(state, standardize=True)
        lower = np.sum(followed["cost"]) < np.sum(frame["cost"])
        assert followed["stop"] == "converged" or lower, state
