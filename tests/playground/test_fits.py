"""The playground's numbers, charts and sentences, against scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn import metrics
from sklearn.linear_model import Ridge
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import core
from board import translate
from board.session.wire import frame_parts
from pages.playground.controls import VIEWS
from pages.playground.fit import SCENE
from pages.playground.model.fitting import LAMS, OPTIMISERS, evaluation, validation
from tests.oracles import logistic_regression
from tests.pages.corners import corners
from tests.pages.test_code_shown import traced
from tests.pages.test_every_scene import NOT_A_NUMBER
from tests.playground.using import WIDGETS, cells, people, said, show, upload

PEOPLE = people()
FEATURES = {"features": ["age", "pay", "town"]}
X = pd.get_dummies(PEOPLE[FEATURES["features"]], drop_first=True).to_numpy(float)
YES = (PEOPLE["label"] == "yes").to_numpy()


@pytest.fixture(scope="module")
def file():
    return upload(PEOPLE) | FEATURES


def pipeline(lam=1.0, degree=1, **options):
    model = logistic_regression(lam, solver="newton-cholesky", tol=1e-12, **options)
    return make_pipeline(PolynomialFeatures(degree, include_bias=False), StandardScaler(), model)


def mark_named(chart, name):
    return next(m for m in chart.marks if "name" in m and str(m["name"].text) == name)


def boundary(chart):
    mark = next(m for m in chart.marks if m.get("line", {}).get("color") == "model")
    points = np.column_stack([mark["x"], mark["y"]])
    return points[np.isfinite(points[:, 0])]


def test_the_fit_and_its_judgement_are_those_of_a_pipeline_on_the_training_rows(file):
    frame = show(file, degree=2, balance=True, threshold=0.3, view="mistakes")
    train, held = frame["result"].rows.train, frame["result"].rows.held_out
    h = pipeline(1, 2, class_weight="balanced").fit(X[train], YES[train]).predict_proba(X)[:, 1]
    raw = core.with_ones(PolynomialFeatures(2, include_bias=False).fit_transform(X))
    assert_allclose(core.sigmoid(raw @ frame["theta"]), h, atol=1e-7)
    right = (h >= 0.3) == YES
    assert (frame["accuracy"], frame["held_out"]) == (right[train].mean(), right[held].mean())
    counts = metrics.confusion_matrix(YES[held], h[held] >= 0.3)
    assert [row[1:] for row in cells(frame.panels["mistakes"])] == counts.astype(str).tolist()
    area = metrics.roc_auc_score(YES[held], h[held])
    assert f"{area:.3f}" in translate(frame.panels["mistakes2"].title, "en")
    assert f"Right on {right[held].mean():.1%} of the held-out rows" in said(frame)
    assert f"“no” gets {1 - YES[held].mean():.1%}" in said(frame)


@pytest.mark.parametrize("model", ["logistic", "one-vs-all", "softmax", "linear"])
@pytest.mark.parametrize(("penalty", "balance"), [("l2", False), ("l2", True), ("l1", True)])
def test_the_code_on_show_ran_and_gives_the_cost_that_was_minimised(model, penalty, balance):
    label = "body mass (g)" if model == "linear" else "species"
    changes = {"lambda": 3.5, "model": model, "label": label, "penalty": penalty}
    evaluation._shared.clear()
    frame, ran = traced(SCENE, changes | {"balance": balance})
    assert {formula.code.__code__ for formula in frame.formulas} <= ran
    assert_allclose(frame["cost"], frame["result"].training.fit.cost, rtol=1e-9)


def test_a_numeric_label_gets_ridge_regression_and_its_r2(file):
    frame = show(file, {"label": "spend", "lambda": 5})
    train, held = frame["result"].rows.train, frame["result"].rows.held_out
    y = PEOPLE["spend"].to_numpy()
    oracle = make_pipeline(StandardScaler(), Ridge(5)).fit(X[train], y[train])
    assert frame["held_out"] == pytest.approx(oracle.score(X[held], y[held]))
    error = metrics.root_mean_squared_error(y[held], oracle.predict(X[held]))
    assert f"off by {error:.3g} on the held-out" in said(frame)


def test_cross_validation_scales_within_each_fold_and_ignores_the_held_out_rows(file):
    frame = show(file, degree=2, tune=True)
    fitted = frame["result"]
    seen, y = X[fitted.rows.train], YES[fitted.rows.train]
    folds = [tuple(fold) for fold in core.folds(y, 5, seed=1)]
    losses = [
        -cross_val_score(pipeline(lam, 2), seen, y, cv=folds, scoring="neg_log_loss").mean()
        for lam in LAMS[6:]
    ]
    assert_allclose(validation(fitted.source, fitted.cost_settings).held_out[6:], losses, rtol=1e-6)
    assert frame.shown["lambda"] == LAMS[6:][np.argmin(losses)]
    assert frame["cost"] == show(file, {"degree": 2, "lambda": frame.shown["lambda"]})["cost"]


@pytest.mark.parametrize("optimiser", list(OPTIMISERS)[1:])
@pytest.mark.parametrize("model", ["logistic", "one-vs-all", "softmax", "linear"])
def test_every_optimiser_starts_at_zero_and_reaches_the_optimum(file, model, optimiser):
    settings = file | {"model": model, "label": "spend" if model == "linear" else "plan"}
    assert_allclose(show(settings, optimiser=optimiser)["cost"], show(settings)["cost"], rtol=1e-8)
    assert not np.any(show(settings, optimiser=optimiser, step=0)["theta"])


@pytest.mark.parametrize(
    ("changes", "stop", "advice"),
    [
        ({"label": "spend", "optimiser": "gradient-descent", "alpha": 9}, "diverged", "Lower α"),
        ({"optimiser": "gradient-descent", "alpha": 1e-3}, "out_of_steps", "after 500 steps"),
        ({"lambda": 0, "degree": 5}, "no_minimum", "Raise λ"),
    ],
)
def test_a_fit_that_does_not_converge_says_why(file, changes, stop, advice):
    frame = show(file, changes)
    assert (frame["stop"], frame.verdict.tone) == (stop, "bad") and advice in said(frame)


def test_the_boundary_is_where_h_meets_the_threshold_with_the_others_held_as_it_says(file):
    for row, town, words in (("", [1, 0], "commonest"), ("town=york", [0, 1], "your row")):
        frame = show(file, x="pay", y="age", threshold=0.7, holdout=0, row=row)
        pay, age = boundary(frame.panels["main"]).T
        on_it = np.column_stack([age, pay, np.tile(town, (len(age), 1))])
        assert_allclose(pipeline().fit(X, YES).predict_proba(on_it)[:, 1], 0.7, atol=1e-6)
        assert words in translate(frame.panels["main"].title, "en")


def test_one_feature_draws_the_curve(file):
    age, h = boundary(show(file, features=["age"], holdout=0).panels["main"]).T
    assert_allclose(h, pipeline().fit(X[:, :1], YES).predict_proba(age[:, None])[:, 1], atol=1e-7)


def test_an_odds_ratio_is_what_one_more_unit_does_to_the_odds(file):
    listed = cells(show(file, view="weights", holdout=0).panels["weights"])
    h = pipeline().fit(X, YES).predict_proba([[30, 2000, 0, 0], [31, 2000, 0, 0]])
    odds = h[:, 1] / h[:, 0]
    assert (listed[1][0], listed[1][-1]) == ("age", f"{odds[1] / odds[0]:.4g}")


@pytest.mark.parametrize(
    "text", ["31.5, 2000, York", "31,5;2000;york", "town=York,pay=2e3,age=31.5"]
)
def test_a_typed_row_gets_the_models_probabilities(file, text):
    chart = show(file, row=text, holdout=0).panels["prediction2"]
    h = pipeline().fit(X, YES).predict_proba([[31.5, 2000, 0, 1]])[0]
    assert_allclose(chart.marks[-1]["y"], h, atol=1e-7)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("old", "needs a number"), ("nan", "needs a number"), (",,Rome", "Bath"), ("1,2,3,4", "more")],
)
def test_a_mistyped_row_is_explained_and_leaves_the_fit(file, text, cause):
    frame = show(file, row=text)
    assert cause in translate(frame.panels["prediction"].note, "en")
    assert frame["cost"] == show(file)["cost"]


def test_a_pinned_fit_stays_while_the_settings_move(file):
    first = {"features": ["age", "pay"], "lambda": 0.1, "degree": 2}
    pinned = WIDGETS["pin"].action(SCENE.state(first))
    before, after = show(file, first), show(file, pinned, {"lambda": 50})
    line = mark_named(after.panels["main"], "pinned")
    drawn = np.column_stack([line["x"], line["y"]])
    shown = show(file, first, x=after.shown["x"], y=after.shown["y"])
    assert_allclose(drawn[np.isfinite(drawn[:, 0])], boundary(shown.panels["main"]))
    scores = [f"{frame['held_out']:.1%}" for frame in (before, after)]
    assert ["Held-out score", *scores] in cells(after.panels["comparison"])


def test_drawn_classes_keep_their_colours_when_others_are_absent():
    points = [(-1, -1, 1), (-1, -0.8, 1), (1, 1, 3), (1, 0.8, 3), (1, -1, 5)]
    for some, hues in ((points, {1, 3, 5}), (points[:4], {1, 3})):
        frame = show(points=some)
        assert frame["accuracy"] == 1
        assert {ramp[0] for ramp in frame.panels["main"].field.ramps} == {f"class{k}" for k in hues}
    assert show(points=points[:2]).panels["main"].editable


@pytest.mark.parametrize("source", ["penguins", "houses", "drawn"])
def test_every_corner_gives_a_finite_picture_and_a_verdict(source):
    for changes in [*corners(SCENE), *({"view": v, "pinned": "degree=3"} for v in VIEWS)]:
        changes = {"data": source, **changes}
        parts = frame_parts(SCENE, SCENE.state(changes), show(changes), "en")
        words = [v for k, v in parts.items() if k in ("verdict", "readouts") or ":table" in k]
        assert not NOT_A_NUMBER.search(b"".join(words).decode()), changes
        assert not any(b"null" in v for k, v in parts.items() if k.endswith(":plot")), changes


def test_a_warm_start_changes_no_result(file, monkeypatch):
    settings = {"label": "plan", "lambda": 2, "balance": True, **FEATURES}
    cold = show(file, settings)
    monkeypatch.setattr("pages.playground.model.fitting.COSTLY_WORK", 0)
    warm = show(upload(PEOPLE), settings)
    assert warm["result"].evaluation.fit.costs[0] != cold["result"].evaluation.fit.costs[0]
    assert_allclose(warm["theta"], cold["theta"], rtol=1e-7)
