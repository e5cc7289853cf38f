"""Each verdict of the overfitting page against a plain computation, with its advice followed."""

import re
from functools import cache

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import linprog
from scipy.special import expit
from sklearn.preprocessing import PolynomialFeatures

import data
from board import render, translate
from pages.common.training import Validation
from pages.overfitting import classification, regression, remedies, resample
from pages.overfitting.diagnosis import diagnose
from tests.pages.by_hand import figures, rounds_to, value
from tests.pages.sweep import sweep

CHARTED = [float(f"{lam:.2g}") for lam in np.logspace(-6, 4, 41)]


def says(frame):
    return translate(frame.verdict.text, "en")


def shown(frame, key):
    return next(readout.text for readout in frame.readouts if readout.key == key)


def advice(frame):
    """The λ that the sentence sends the learner to, and the held-out loss that it promises."""
    found = re.search(r"(Raising|Lowering) λ to (\S+) .* down to (\S+)\.$", says(frame))
    return found and (found[1], value(found[2]), found[3])


def followed(scene, state, frame):
    way, lam, promised = advice(frame)
    assert (lam > state["lambda"]) == (way == "Raising")
    after = render(scene, state | {"lambda": lam})
    assert shown(after, "held_out") == promised
    assert after["held_out"] < frame["held_out"]
    assert after.verdict.kind == "best"
    return state | {"lambda": lam}


def expected_kind(lam, here, path, near, clear):
    """`here` is (training, held-out) loss, and `path` holds those for each charted λ."""
    (training, held_out), star = here, path[:, 1].argmin()
    times = held_out / path[star, 1]
    if times <= near:
        return "best" if 1 / 4 <= lam / CHARTED[star] <= 4 else "level"
    if lam > CHARTED[star]:
        lost = (training - path[0, 0]) / (path[-1, 0] - path[0, 0])
        return "under" if times > clear or lost > 0.3 else "unsure"
    return "unsure" if times <= clear else "over" if held_out > training else "easier"


def ridge_losses(seed, degree, lams):
    """(λs, 3): on the training, held-out and test houses, by the SVD."""
    sets = regression.sample(seed, degree)
    X = [np.vander(rows.size - 1.5, degree + 1, increasing=True)[:, 1:] for rows in sets]
    centre, mean = X[0].mean(axis=0), sets[0].price.mean()
    U, s, Vt = np.linalg.svd(X[0] - centre, full_matrices=False)
    W = s / (s**2 + np.array(lams)[:, None]) * (U.T @ (sets[0].price - mean)) @ Vt
    errors = [W @ (x - centre).T + mean - rows.price for x, rows in zip(X, sets, strict=True)]
    return np.transpose([np.mean(each**2, axis=1) / 2 for each in errors])


def price_verdict(seed, degree, lam):
    return render(regression.SCENE, {"seed": seed, "degree": degree, "lambda": lam})


def test_a_wild_curve_is_not_called_underfitting():
    assert ridge_losses(31, 12, [1e-4, 0.3])[:, 2].argmin() == 1
    frame = price_verdict(31, 12, 1e-4)
    assert "Underfitting" not in says(frame) and not advice(frame)


def test_no_penalty_is_not_called_the_best_beside_a_star_at_one():
    frame = price_verdict(34, 12, 0)
    assert frame["curve"].best_lam == approx(1)
    assert "best λ" not in says(frame)


def test_a_straight_line_never_has_too_little_penalty():
    for seed in range(1, 51):
        assert not advice(price_verdict(seed, 1, 0)), seed


def test_every_verdict_on_the_prices_agrees_with_ridge_and_its_advice_helps():
    seen = set()
    for state in sweep(regression.SCENE, 250, test=False):
        seed, degree, lam = state["seed"], state["degree"], state["lambda"]
        frame = render(regression.SCENE, state)
        here, *path = ridge_losses(seed, degree, [lam, *CHARTED])
        kind = expected_kind(lam, here[:2], np.array(path), near=1.1, clear=3.5)
        assert frame.verdict.kind == kind, state
        assert shown(frame, "held_out") in says(frame)
        assert bool(advice(frame)) == (kind in ("over", "under"))
        if advice(frame):
            after = followed(regression.SCENE, state, frame)
            assert render(regression.SCENE, after | {"test": True})["test"] < here[2], state
        opened = render(regression.SCENE, state | {"test": True})
        held_out, test = (value(shown(opened, key)) for key in ("held_out", "test"))
        assert test == approx(here[2], rel=0.01)
        order = "hopeful" if test > held_out else "gloomy" if test < held_out else "matched"
        assert opened.verdict.kind == order
        seen |= {kind, order}
    assert seen >= {"best", "level", "unsure", "over", "under", "hopeful", "gloomy"}


def test_the_test_set_bears_out_the_advice_in_every_draw_at_every_degree():
    """The test above ties the scene to `expected_kind`, which is quick enough to try everywhere."""
    lams = [0, *np.logspace(-6, 4, 121)]
    for seed, degree in np.ndindex(50, 12):
        path, losses = (ridge_losses(seed + 1, degree + 1, each) for each in (CHARTED, lams))
        advised = path[path[:, 1].argmin(), 2]
        for lam, here in zip(lams, losses, strict=True):
            if here[2] <= advised:
                assert expected_kind(lam, here[:2], path, 1.1, 3.5) not in ("over", "under")


def test_a_test_loss_that_reads_the_same_is_neither_hopeful_nor_gloomy():
    lams = np.geomspace(0.01, 100, 20_000)
    losses = ridge_losses(36, 12, lams)
    lam = float(lams[np.abs(losses[:, 1] - losses[:, 2]).argmin()])
    frame = render(regression.SCENE, {"lambda": lam, "test": True})
    assert shown(frame, "held_out") == shown(frame, "test")
    assert frame.verdict.kind == "matched"


def newton(X, y, lam, theta):
    """Damped, for the mean log loss with an L2 penalty. X has its column of ones."""
    ridge = lam * (np.arange(len(theta)) > 0)

    def J(theta):
        return np.sum(np.logaddexp(0, X @ theta) - y * (X @ theta)) + ridge @ theta**2 / 2

    for _ in range(100):
        h = expit(X @ theta)
        gradient = X.T @ (h - y) + ridge * theta
        step = np.linalg.solve(X.T * (h * (1 - h)) @ X + np.diag(ridge), gradient)
        if gradient @ step < 1e-13:
            break
        while J(theta - step) > J(theta):
            step /= 2
        theta = theta - step
    return theta


@cache
def boundary_problem(shape, seed, points, degree):
    """The training rows, a function from θ to both losses, and the losses along the chart."""
    X, y, held_X, held_y = classification.sample(shape, seed)
    if points is not None:
        X, y = np.array(points)[:, :2], np.array(points)[:, 2]
    X, held_X = map(PolynomialFeatures(degree).fit_transform, (X, held_X))

    def losses(theta):
        pairs = ((X @ theta, y), (held_X @ theta, held_y))
        return [np.mean(np.logaddexp(0, z) - labels * z) for z, labels in pairs]

    thetas = [np.zeros(X.shape[1])]
    for lam in CHARTED[::-1]:
        thetas.append(newton(X, y, lam, thetas[-1]))
    return X, y, losses, np.array([losses(theta) for theta in thetas[:0:-1]])


def separable(X, y):
    """Whether some θ has no point on its wrong side, and at least one on its right side."""
    signed = np.linalg.svd(X * (2 * y - 1)[:, None], full_matrices=False)[0]
    return -linprog(-signed.sum(axis=0), -signed, np.zeros(len(y)), bounds=(-1, 1)).fun > 1e-6


def training_sets():
    """The scene's own points, and some as a learner might leave them: fewer, moved, relabelled."""
    rng = np.random.default_rng(0)
    for degree in (1, 2):
        yield {"data": "circles", "seed": 1, "degree": degree, "points": None}
    for k, state in enumerate(sweep(classification.SCENE, 24)):
        X, y = classification.sample(state["data"], state["seed"])[:2]
        kept = rng.choice(80, rng.choice([8, 30, 80]), replace=False)
        X = (X + rng.normal(0, rng.choice([0, 0.1]), X.shape)).clip(-1.4, 1.4).round(2)
        y = y ^ (rng.random(80) < rng.choice([0, 0.1, 0.9]))
        points = tuple((*X[i].tolist(), int(y[i])) for i in kept)
        yield {key: state[key] for key in ("data", "seed", "degree")} | {
            "points": points if k % 2 else None
        }


def test_every_verdict_on_the_boundary_agrees_with_newtons_method_and_its_advice_helps():
    scene, seen = classification.SCENE, set()
    states = sweep(scene, 1000)
    for given in training_sets():
        X, y, losses, path = boundary_problem(
            *(given[k] for k in ("data", "seed", "points")), given["degree"]
        )
        for _ in range(8):
            state = next(states) | given
            frame, lam = render(scene, state), state["lambda"]
            if lam == 0 and separable(X, y):
                kind = "endless"
            elif path[:, 0].min() > 0.55:
                kind = "stiff"
            elif path[:, 1].min() > 0.68:
                kind = "unlike"
            else:
                here = losses(newton(X, y, lam, np.zeros(X.shape[1])))
                kind = expected_kind(lam, here, path, near=1.05, clear=1.05)
            assert frame.verdict.kind == kind, state
            assert bool(advice(frame)) == (kind in ("over", "under"))
            if advice(frame):
                followed(scene, state, frame)
            chart = frame.panels["losses"]
            assert chart.y.low < path[:, 1].min() * 1.5 < chart.y.high
            seen.add(kind)
    assert seen == {"endless", "stiff", "unlike", "best", "level", "over", "under"}


def test_overfitting_is_not_claimed_where_new_points_score_better():
    """None of the swept points come to this, but dragged ones might."""
    curve = Validation(np.array([0.01, 1]), np.array([0.5, 0.52]), np.array([0.48, 0.4]))
    assert diagnose(0.01, 0.5, 0.48, curve, near=1.05, clear=1.05).kind == "easier"


def test_the_loss_and_the_penalty_add_up_to_the_cost_on_screen():
    for state in sweep(classification.SCENE, 100, seed=1, degree=3):
        frame = render(classification.SCENE, state)
        written = "{loss} + {penalty}".format(**figures(frame))
        assert rounds_to(value(written), shown(frame, "cost")), state


def test_a_frame_that_waits_for_the_other_lambdas_only_gives_the_losses(monkeypatch):
    monkeypatch.setattr(classification.validation, "soon", lambda *args: None)
    frame = render(classification.SCENE)
    assert frame.verdict.kind == "waiting" and shown(frame, "held_out") in says(frame)


def test_every_verdict_on_twenty_fits_agrees_with_their_bias_and_variance(monkeypatch):
    # The verdict does not read the learning curve, which takes six times as many fits.
    monkeypatch.setattr(resample.learning_curve, "soon", lambda *args: None)
    nodes, seen = resample.PLANE.grid.nodes, set()
    p = data.wave_probability(nodes)
    rare = [{"m": 320, "degree": 8, "lambda": 0}, {"m": 44, "degree": 5, "lambda": 0.1}]
    for state in [*sweep(resample.SCENE, 100), *map(resample.SCENE.state, rare)]:
        frame = render(resample.SCENE, state)
        H = expit(frame["fits"].thetas @ PolynomialFeatures(state["degree"]).fit_transform(nodes).T)
        bias, variance = np.mean((H.mean(axis=0) - p) ** 2), H.var(axis=0).mean()
        if bias + variance < 0.3 * np.mean(p * (1 - p)):
            kind = "good"
        elif round(bias, 3) == round(variance, 3):
            kind = "even"
        else:
            kind = (
                "bias" if bias > variance else "variance" if state["m"] <= 160 else "still variance"
            )
        assert frame.verdict.kind == kind, state
        if "Raise m" in says(frame):
            assert state["m"] < 320
            assert render(resample.SCENE, state | {"m": 320})["fits"].variance < variance, state
        assert ("Raise m" in says(frame)) == (kind == "variance")
        parts = figures(frame)
        total = value("{bias} + {variance} + {noise}".format(**parts))
        assert rounds_to(total, shown(frame, "error")), state
        if kind != "good":
            assert parts["bias"] in says(frame) and parts["variance"] in says(frame)
        assert max(bias, variance) < frame.panels["parts"].x.high
        seen.add(kind)
    assert seen == {"good", "even", "bias", "variance", "still variance"}


def test_every_verdict_on_the_remedies_works_out_from_the_chart():
    seen = set()
    lams = [0, 0.001, 0.1, 1, 3, 10, 40, 200, 1000]
    for state in sweep(
        remedies.SCENE, 200, curves=False, **{"lambda": lambda rng: rng.choice(lams)}
    ):
        frame = render(remedies.SCENE, state)
        written = " ".join(
            text.written("en") + ";"
            for mark in frame.panels["main"].marks
            for text in mark.get("text", ())
        )
        rows = re.findall(r"([A-Z][\w ]+): ([\d.]+)% ± ([\d.]+)", written)
        errors = {
            row[0]: trial.errors for row, trial in zip(rows, frame.facts.values(), strict=True)
        }
        (first, low, spread), (second, high, _) = sorted(
            rows, key=lambda row: errors[row[0]].mean()
        )[:2]
        gap = round(float(high) - float(low), 1)
        kind = "tie" if gap == 0 else "clear" if gap > float(spread) else "narrow"
        assert says(frame).index(first) < says(frame).index(second)
        if gap:
            assert f"by {gap:.1f} points" in says(frame), state
            assert f"in {np.sum(errors[first] < errors[second])} of 20" in says(frame)
            assert says(frame).endswith(f" {spread}.")
        assert frame.verdict.kind == kind, state
        assert max(each.max() for each in errors.values()) < remedies.MISTAKES.high
        seen.add(kind)
    assert seen == {"tie", "narrow", "clear"}


@pytest.mark.parametrize(
    ("scene", "kinds"),
    [
        (classification.SCENE, ["over", "endless", "best", "under"]),
        (regression.SCENE, ["over", "best", "hopeful", "under"]),
        (resample.SCENE, ["variance", "bias", "variance", "good"]),
    ],
)
def test_the_opening_view_and_each_try_show_what_they_promise(scene, kinds):
    states = [{}, *(attempt.changes for attempt in scene.tries)]
    assert [render(scene, state).verdict.kind for state in states] == kinds
