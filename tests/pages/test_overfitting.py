import itertools
import json

import numpy as np
import pytest
from numpy.testing import assert_allclose
from pytest import approx
from scipy.special import expit
from sklearn.decomposition import PCA
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import Ridge
from sklearn.metrics import log_loss, mean_squared_error
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import data
from board import render, translate
from board.session.wire import frame_parts
from pages.overfitting import classification, regression, remedies, resample, trials
from tests.oracles import logistic_regression


def logistic(lam):
    return logistic_regression(lam, solver="newton-cholesky", tol=1e-10)


def polynomial(degree, model):
    return make_pipeline(PolynomialFeatures(degree, include_bias=False), model)


def says(frame):
    return translate(frame.verdict.text, "en")


def is_u_shaped(losses, rise):
    return min(losses[0], losses[-1]) > rise * losses.min()


@pytest.mark.parametrize("shape", classification.SHAPES)
def test_held_out_log_loss_is_u_shaped_for_most_seeds_and_training_loss_only_rises(shape):
    curves = [classification.validation(shape, seed, None, 6) for seed in range(1, 21)]
    assert sum(is_u_shaped(curve.held_out, 1.2) for curve in curves) >= 18
    assert all((np.diff(curve.training) > -1e-9).all() for curve in curves)


def log_losses(shape, degree, lam):
    X, y, held_X, held_y = classification.sample(shape, 1)
    model = polynomial(degree, logistic(lam)).fit(X, y)
    scores = model.decision_function(held_X)
    held_out = np.mean(np.logaddexp(0, scores) - held_y * scores)
    return log_loss(y, model.predict_proba(X)), held_out


@pytest.mark.parametrize(("lam", "kind"), [(1e-4, "over"), (0.2, "best"), (100, "under")])
def test_the_boundarys_verdict_agrees_with_scikit_learn(lam, kind):
    frame = render(classification.SCENE, {"lambda": lam})
    training, held_out = log_losses("circles", 6, lam)
    assert (frame["training"], frame["held_out"]) == approx((training, held_out), rel=1e-5)
    assert frame.verdict.kind == kind
    lower, higher = (log_losses("circles", 6, lam * factor)[1] for factor in (0.03, 30))
    assert (higher < held_out, lower < held_out) == (kind == "over", kind == "under")


def test_a_line_cannot_follow_circles_and_degree_twelve_memorises_them():
    assert "cannot follow" in says(render(classification.SCENE, {"degree": 1}))
    assert log_losses("circles", 1, 0)[0] > 0.65
    wild = render(classification.SCENE, {"degree": 12, "lambda": 0})
    assert "without end" in says(wild)
    assert wild["accuracy"] == 1 and wild["held_out"] > 10


def test_one_class_is_called_that():
    assert render(classification.SCENE, {"points": ((0.1, 0.2, 1),)}).verdict.kind == "one class"


def price_losses(seed, degree, lam):
    sets = regression.sample(seed, degree)
    model = polynomial(degree, Ridge(lam, solver="svd"))
    model.fit(sets[0].size[:, None] - 1.5, sets[0].price)
    return [mean_squared_error(s.price, model.predict(s.size[:, None] - 1.5)) / 2 for s in sets]


@pytest.mark.parametrize(("lam", "kind"), [(1e-6, "over"), (0.3, "best"), (100, "under")])
def test_the_curves_verdict_and_losses_agree_with_scikit_learn(lam, kind):
    frame = render(regression.SCENE, {"lambda": lam})
    losses = price_losses(36, 12, lam)
    tested = render(regression.SCENE, {"lambda": lam, "test": True})
    assert [frame["training"], frame["held_out"], tested["test"]] == approx(losses, rel=1e-6)
    assert frame.verdict.kind == kind
    lower, higher = (price_losses(36, 12, lam * factor)[1] for factor in (0.01, 100))
    assert (higher < losses[1], lower < losses[1]) == (kind == "over", kind == "under")
    assert ("hopeful" in says(tested)) == (losses[2] > losses[1])


def test_the_three_examples_deserve_their_titles_in_every_draw():
    for seed in range(1, 51):
        stiff, right, wild = (price_losses(seed, d, 0) for d, _ in regression.EXAMPLES.values())
        assert stiff[0] > right[0] > wild[0]
        assert right[2] < min(stiff[2], wild[2])


def test_the_best_held_out_loss_is_too_hopeful_on_average_but_not_always():
    curves = {seed: regression.validation(seed, 12) for seed in range(1, 51)}
    gaps = np.array([price_losses(s, 12, c.best_lam)[2] - c.best_loss for s, c in curves.items()])
    assert gaps.mean() > 0 and 25 < np.sum(gaps > 0) < 50
    assert sum(is_u_shaped(curve.held_out, 1.1) for curve in curves.values()) >= 35
    unlucky = int(gaps.argmin()) + 1
    state = {"seed": unlucky, "lambda": curves[unlucky].best_lam, "test": True}
    assert "gloomy" in says(render(regression.SCENE, state))


def test_the_test_set_is_hidden_until_opened_and_shares_no_house():
    assert render(regression.SCENE)["test"] is None
    for one, other in itertools.combinations(regression.sample(36, 1), 2):
        assert not set(one.size) & set(other.size)


@pytest.mark.parametrize(
    ("m", "degree", "kind"), [(30, 5, "variance"), (160, 1, "bias"), (320, 5, "good")]
)
def test_bias_and_variance_agree_with_twenty_fits_scored_on_fresh_points(m, degree, kind):
    fresh = data.wave(20_000, seed=99_999)
    features = PolynomialFeatures(degree, include_bias=False).fit_transform
    models = [logistic(0.01).fit(features(s.X[:m]), s.y[:m]) for s in resample.training_sets(1)]
    X = features(fresh.X)
    H = np.array([model.predict_proba(X)[:, 1] for model in models])
    bias = np.mean((H.mean(axis=0) - data.wave_probability(fresh.X)) ** 2)
    variance, error = H.var(axis=0).mean(), np.mean((H - fresh.y) ** 2)

    frame = render(resample.SCENE, {"m": m, "degree": degree})
    fits = frame["fits"]
    assert (fits.bias, fits.variance, fits.error) == approx((bias, variance, error), abs=0.004)
    assert frame.verdict.kind == kind
    claims = {"variance": variance > bias, "bias": bias > variance}
    assert (claims | {"good": bias + variance < error / 4})[kind]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_more_data_cures_variance_and_not_bias(seed):
    stiff, flexible = (resample.learning_curve(seed, degree, 0.01) for degree in (1, 5))
    assert flexible[-1].variance < flexible[0].variance / 5
    assert flexible[-1].error < 1.3 * flexible[-1].noise
    assert stiff[-1].error > 1.5 * stiff[-1].noise
    assert stiff[-1].training == approx(stiff[-1].error, abs=0.01)


def pipeline_errors(*steps):
    """A pipeline fits every step on the training rows alone."""
    X, y = trials.TUMOURS.X, trials.TUMOURS.y
    model = make_pipeline(StandardScaler(), *steps)
    return [
        1 - model.fit(X[train], y[train]).score(X[held_out], y[held_out])
        for (train, held_out), _prepared in trials.draws()
    ]


@pytest.mark.parametrize(
    ("method", "keep", "step"),
    [("best", 3, SelectKBest(k=3)), ("pca", 3, PCA(3)), ("best", 30, "passthrough")],
)
def test_scaling_feature_choice_and_pca_see_only_the_training_rows(method, keep, step):
    # A little penalty gives both sides one answer to agree on.
    ours = trials.trial(method, keep, 0.1, False).errors
    assert_allclose(ours, pipeline_errors(step, logistic(0.1)), atol=1e-12)


def test_each_draw_has_forty_rows_that_can_be_separated():
    splits = [rows for rows, _prepared in trials.draws()]
    assert {(len(train), len(held_out)) for train, held_out in splits} == {(40, 529)}
    assert len({tuple(train) for train, _held_out in splits}) == 20
    for train, _held_out in splits:
        X, y = StandardScaler().fit_transform(trials.TUMOURS.X[train]), trials.TUMOURS.y[train]
        assert logistic(1e-4).fit(X, y).score(X, y) == 1


def test_every_remedy_beats_none_and_the_spread_can_exceed_their_gaps():
    frame = render(remedies.SCENE)
    assert all(frame[key].mean < frame["none"].mean / 2 for key in ("best", "pca", "penalty"))
    assert abs(frame["best"].mean - frame["pca"].mean) < np.std(frame["best"].errors, ddof=1)


def test_an_early_stop_is_fifty_steps_of_descent_and_a_remedy_too():
    early = render(remedies.SCENE, {"stopped": "early"})["early"]
    (train, held_out), _prepared = trials.draws()[0]
    X, y = trials.TUMOURS.X, trials.TUMOURS.y
    X1 = np.insert(StandardScaler().fit(X[train]).transform(X), 0, 1, axis=1)
    theta = np.zeros(31)
    for _ in range(50):
        theta -= trials.ALPHA * X1[train].T @ (expit(X1[train] @ theta) - y[train]) / 40
    assert early.errors[0] == approx(np.mean((X1[held_out] @ theta >= 0) != y[held_out]))
    assert early.mean < 0.07


def on_show(scene, changes, concealed):
    state = scene.state(changes)
    parts = frame_parts(scene, state, render(scene, state), "en", concealed=concealed.split())
    return {name: json.loads(part) for name, part in parts.items()}


@pytest.mark.parametrize(
    ("scene", "task", "panel"),
    [
        (classification.SCENE, 0, "degrees"),
        (classification.SCENE, 1, "losses"),
        (classification.SCENE, None, "losses"),
        (remedies.SCENE, 0, "kept"),
        (remedies.SCENE, None, "kept"),
        (remedies.SCENE, None, "penalty"),
        (resample.SCENE, 0, "curve"),
    ],
)
def test_an_open_task_hides_the_curve_that_answers_it(scene, task, panel):
    asked = scene.challenge if task is None else scene.questions[task]

    def longest_mark(concealed):
        parts = on_show(scene, asked.start if task is None else asked.before, concealed)
        return max(len(parts[f"{panel}:{i}"]["x"]) for i in range(parts[f"{panel}:plot"]["marks"]))

    assert longest_mark(asked.conceals) <= 2 < longest_mark("")


@pytest.mark.parametrize(
    ("scene", "answer"), [(classification.SCENE, "lowest at"), (regression.SCENE, "degree 3")]
)
def test_no_label_names_what_a_challenge_asks_to_find(scene, answer):
    challenge = scene.challenge
    assert answer in str(on_show(scene, challenge.start, ""))
    assert answer not in str(on_show(scene, challenge.start, challenge.conceals))


def test_the_losses_against_degree_are_scikit_learns_and_bear_out_the_three_names():
    training, held_out = (m["y"] for m in render(classification.SCENE).panels["degrees"].marks[1:3])
    stiff, right, wild = (log_losses("circles", d, 1e-4) for d in classification.EXAMPLES)
    assert_allclose(np.c_[training, held_out][[0, 1, 11]], [stiff, right, wild], rtol=1e-4)
    assert stiff[0] > right[0] > wild[0] and right[1] == approx(held_out.min(), rel=1e-4)


def test_a_line_through_the_circles_has_no_best_lambda():
    assert "lowest at" not in str(on_show(classification.SCENE, {"degree": 1}, ""))
