"""Every verdict of /cost, swept, against plain loops, SciPy and scikit-learn."""

from collections import Counter

import numpy as np
from pytest import approx
from scipy.optimize import minimize
from scipy.special import expit

from board import render
from pages.cost import convexity, example, landscape, likelihood, maps, profiles
from tests.oracles import logistic_regression
from tests.pages.sweep import sweep
from tests.pages.test_cost import (
    COSTS,
    DATA,
    dips,
    log_cost,
    of_one_weight,
    of_two_parameters,
    squared_cost,
)
from tests.pages.test_descent import said
from tests.pages.test_descent_verdicts import on_chart, readout, value

# Each loss's slope by the score, in the order of COSTS.
SLOPES = (
    lambda z, y: z - y,
    lambda z, y: (expit(z) - y) * expit(z) * expit(-z),
    lambda z, y: expit(z) - y,
)


def descent(slope, name, theta, rate):
    x, y = profiles.examples(name)
    path = [theta]
    while len(path) <= 100 and abs(path[-1]) < 1e9:
        path.append(path[-1] - rate * (slope(path[-1] * x, y) @ x) / len(x))
    return np.array(path)


def possible_endings(path, bottoms):
    """More than one where the path ends on the edge between two."""
    moves, misses = np.diff(path), abs(bottoms - path[-1])
    last, near = abs(moves[-25:]), misses.min() < 0.06
    turning = (moves[1:] * moves[:-1] < 0)[-26:].any() and last.max() > 1e-9
    lasting = turning and last[-1] > 0.999 * last[-2] > 1e-9 and moves[-1] * moves[-2] < 0
    reached = "only" if len(bottoms) == 1 else ("lowest", "stuck")[misses.argmin()]
    inside = -1.2 <= path[-1] <= 3.5
    claims = {
        "overshoots": turning,
        reached: near and not lasting,
        "moving": misses.min() > 0.04 and inside and not lasting,
        "thrown off": not inside and not lasting,
    }
    return {ending for ending, true in claims.items() if true}


def test_each_ending_on_convexity_is_that_of_a_plain_loop():
    bottoms = {name: [dips(of_one_weight(cost, name)) for cost in COSTS] for name in DATA}
    at_the_limit = sweep(convexity.SCENE, 60, alpha=lambda rng: rng.uniform(1.85, 2.15))
    seen = set()
    for state in [*sweep(convexity.SCENE, 160), *at_the_limit]:
        frame, name = render(convexity.SCENE, state), state["data"]
        line, middle, log = (
            possible_endings(
                descent(slope, name, state["theta1"], state["alpha"] / profile.sharpest), at
            )
            for slope, profile, at in zip(
                SLOPES, profiles.profiles(name), bottoms[name], strict=True
            )
        )
        line = line if state["line"] else log
        squared, convex = frame.verdict.kind.split(" / ")
        seen |= {squared, f"convex {convex}"}
        assert squared in middle, state
        assert convex in (line & log if convex == "only" else line | log), state
        assert len(said(frame)) <= 200
        if squared in ("stuck", "moving", "thrown off"):
            assert f"J = {readout(frame, 'cost')}" in said(frame)
        if convex == "overshoots":
            shorter = render(convexity.SCENE, state | {"alpha": 1})
            assert state["alpha"] > 1.9 and not shorter.verdict.kind.endswith("overshoots"), state
    assert seen == {"stuck", "lowest", "only", "moving", "thrown off", "overshoots"} | {
        f"convex {ending}" for ending in ("only", "moving", "overshoots")
    }


def test_one_example_is_judged_by_the_probability_of_its_true_label():
    on_the_edge = sweep(example.SCENE, 20, h=lambda rng: rng.choice([0.2, 0.8]), notes=False)
    seen = set()
    for state in [*sweep(example.SCENE), *on_the_edge]:
        frame, h, y = render(example.SCENE, state), state["h"], int(state["y"])
        confident, right = h < 0.2 or h > 0.8, (h > 0.5) == y
        kind = ("right" if right else "mistake") if confident else "unsure"
        seen.add(frame.verdict.kind)
        assert frame.verdict.kind == ("refuted" if state["notes"] else kind), state
        assert on_chart(frame.panels["slope"], frame.panels["slope"].marks[-1])
        if state["notes"]:
            assert f"{frame['claimed']:.4f}" != f"{(h - y) * state['x']:.4f}"
        elif kind == "mistake":
            assert f"{1 / (h * (1 - h)):.0f} times" in said(frame)
        if state["curves"]:
            assert frame.formulas[1].values["slope"] == readout(frame, "measured"), state
    assert seen == {"right", "mistake", "unsure", "refuted"}


def test_every_verdict_on_the_landscape_counts_truly():
    J, X = of_two_parameters(squared_cost), np.column_stack([np.ones(6), maps.X])
    stars = [minimize(J, at, tol=1e-9).x for at in ((0, 0), (1, 2))]
    only = minimize(of_two_parameters(log_cost), (0, 0)).x

    def arrivals(slope, alpha, starts, steps, bottoms):
        ends = np.array(starts, float)
        for _ in range(steps):
            ends -= alpha * slope(ends @ X.T, maps.Y) @ X / 6
        return [np.linalg.norm(ends - at, axis=1) < 0.1 for at in bottoms]

    seen = set()
    for state in [*sweep(landscape.SCENE, 150), *sweep(landscape.SCENE, 30, others=0, step=100)]:
        frame, step = render(landscape.SCENE, state), state["step"]
        starts = [(state["theta0"], state["theta1"]), *maps.OTHER_STARTS[: state["others"]]]
        now, later = (arrivals(SLOPES[1], 3, starts, count, stars) for count in (step, 300))
        (low, high), total = np.sum(now, axis=1), len(starts)
        home = arrivals(SLOPES[2], 0.6, starts, step, [only])[0].sum()
        kind, words = {
            low + high < total: (
                "some",
                f"{low} in the lowest minimum, {high} in the higher one, {total - low - high} ",
            ),
            low + high == total: (
                "split",
                f"{low} to the lowest minimum (J = {J(stars[0]):.3f}) and {high} to",
            ),
            low + high == 0: ("none", "no path"),
            low == total: ("lucky", "to the lowest"),
            high == total: ("stuck", "to the higher"),
        }[True]
        seen |= {*frame.verdict.kind.split(" / ")}
        assert frame.verdict.kind == f"{kind} / {'all' if home == total else 'moving'}", state
        assert words in said(frame) and (home == total or f"{home} of {total}" in said(frame))
        assert np.all(np.less_equal(now, later)), "a path that has arrived must stay"
    assert seen == {"none", "some", "split", "lucky", "stuck", "all", "moving"}


def test_maximum_likelihood_is_announced_just_within_its_stated_margin():
    x, y = likelihood.X, likelihood.Y
    fit = logistic_regression(0, tol=1e-10).fit(x[:, None], y)
    greatest = fit.predict_proba(x[:, None])[range(8), y].prod()
    near = {"theta0": lambda rng: rng.uniform(-0.2, 0.2), "theta1": lambda rng: rng.uniform(1, 1.4)}
    seen = Counter()
    for state in [
        *sweep(likelihood.SCENE),
        *sweep(likelihood.SCENE, 100, **near),
        *sweep(likelihood.SCENE, 5, theta1=0),
    ]:
        frame = render(likelihood.SCENE, state)
        chances = expit((2 * y - 1) * (state["theta0"] + state["theta1"] * x))
        L, kind = chances.prod(), frame.verdict.kind
        seen[kind] += 1
        assert kind == (
            "greatest" if 0.995 * greatest <= L else "less" if state["theta1"] else "flat"
        )
        assert frame.formulas[1].values["cost"] == readout(frame, "cost")
        assert all(
            on_chart(frame.panels[key], frame.panels[key].marks[-1])
            for key in ("likelihood", "cost")
        )
        if kind == "greatest":
            assert np.log(greatest / L) / 8 < 0.001
        else:
            assert f"the best curve gives {greatest:.3g}" in said(frame)
        if kind == "less":
            labels = [
                label.text for mark in frame.panels["main"].marks for label in mark.get("text", ())
            ]
            shortest = labels[chances[np.argsort(y, kind="stable")].argmin()]
            assert f"bar, {shortest}, " in said(frame)
        if L > 0.001:
            met = likelihood.SCENE.challenge.met(state, frame)
            assert met == (value(readout(frame, "likelihood")) >= 0.078)
            assert value(frame.formulas[0].values["L"]) == approx(L, rel=0.05)
    assert seen.keys() == {"greatest", "flat", "less"}
