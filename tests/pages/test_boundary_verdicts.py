"""Every sentence of the boundary page, swept over its controls and checked from outside."""

import math
import re
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from scipy.optimize import linprog, minimize
from scipy.special import expit, logit

from board import render
from pages.boundary import curved, line, surface
from pages.boundary.samples import CLOUDS, OVAL, RING, SEPARABLE, XOR
from tests.pages.by_hand import figures, rounds_to, value
from tests.pages.corners import extremes
from tests.pages.sweep import sweep
from tests.pages.test_boundary import oracle, path, quadratic, said, sliders

SAMPLES = {"ring": RING, "oval": OVAL, "xor": XOR}
CORNERS = np.array([[-1, -0.5], [-1, 3.75], [4.5, -0.5], [4.5, 3.75]])


def theta_in(state, count):
    return np.array([state[f"theta{j}"] for j in range(count)])


def exact(values):
    """As typed, so that a point on the boundary scores just 0."""
    return np.vectorize(lambda v: Fraction(str(v)), otypes=[object])(np.asarray(values, float))


def line_scores(X, theta):
    return (exact(X) @ exact(theta[1:]) + exact(theta)[0]).astype(float)


def mean_loss(z, y):
    return np.mean(np.logaddexp(0, np.where(y, -z, z)))


def sample_of(points):
    table = np.column_stack(CLOUDS) if points is None else np.reshape(points, (-1, 3))
    return table[:, :2], table[:, 2]


@cache
def lowest_cost(points):
    """None where some direction lowers a loss and raises none, so that no θ is the best."""
    X, y = sample_of(points)
    X1 = np.column_stack([np.ones(len(y)), X])
    margins = (2 * y - 1)[:, None] * X1
    if linprog(-margins.sum(axis=0), -margins, np.zeros(len(y)), bounds=(-1, 1)).fun < -1e-9:
        return None
    return minimize(
        lambda t: mean_loss(X1 @ t, y),
        np.zeros(3),
        jac=lambda t: X1.T @ (expit(X1 @ t) - y) / len(y),
        tol=1e-10,
    ).fun


def dragged(rng):
    if rng.random() < 0.25:
        return rng.choice([SEPARABLE, *extremes(line.SCENE.inputs["points"])])
    return tuple(
        (round(rng.uniform(-1, 4.5), 1), round(rng.uniform(-0.5, 3.75), 1), k % 2)
        for k in range(rng.randint(2, 12))
    )


@cache
def line_states():
    drawn = list(sweep(line.SCENE, 100, points=dragged))
    both = [s for s in drawn[:50] if len(set(sample_of(s["points"])[1])) == 2]
    fitted = [state | line.fit(state) for state in (line.SCENE.state(), *both)]
    nudged = [state | {"theta0": 0.99 * state["theta0"]} for state in fitted]
    flat = sweep(line.SCENE, 10, theta1=0, theta2=0)
    return [*sweep(line.SCENE, 200), *drawn, *fitted, *nudged, *flat]


def line_kind(state):
    (X, y), theta = sample_of(state["points"]), theta_in(state, 3)
    if len(set(y)) < 2:
        return "one class"
    if not theta[1:].any():
        return "flat"
    z, corners = line_scores(X, theta), line_scores(CORNERS, theta)
    if np.all((z >= 0) == y):
        return "separated"
    lowest = lowest_cost(state["points"])
    if lowest is not None and (gap := mean_loss(state["scale"] * z, y) - lowest) < 0.001:
        return "best" if gap < 1e-10 else "near"
    if not corners.min() < 0 < corners.max():
        return "out of view"
    return "plain" if state["scale"] == 1 else "scaled"


def test_every_verdict_on_the_line():
    seen = set()
    for state in line_states():
        frame, kind, theta = render(line.SCENE, state), line_kind(state), theta_in(state, 3)
        assert frame.verdict.kind == kind, state
        seen.add(kind)
        (X, y), c, words = sample_of(state["points"]), state["scale"], said(frame)
        z = line_scores(X, theta)
        if kind == "one class":
            added = (*state["points"], (0, 0, 0), (1, 1, 1))
            assert render(line.SCENE, state | {"points": added}).verdict.kind != kind
        elif kind == "flat":
            assert f"probability {expit(c * theta[0]):.3f}" in words
        elif kind == "separated":
            assert frame["accuracy"] == 1 and mean_loss(2 * c * z, y) < mean_loss(c * z, y)
        else:
            assert f"gets {np.sum((z >= 0) != y)} " in words, state
        if kind == "scaled":
            assert f"from {mean_loss(z, y):.3f} to {frame.readouts[0].text}" in words
        if kind == "out of view":
            assert f"y = {int(line_scores(CORNERS, theta).sum() > 0)} all over" in words
    rare = {"one class", "flat", "separated", "best", "near", "out of view"}
    assert seen == {"plain", "scaled", *rare}


def test_the_probe_s_call_and_the_line_s_equation_follow_from_the_digits_on_screen():
    on_the_line = [{"x1": x1 / 10, "x2": (30 - x1) / 10} for x1 in range(30)]
    for state in [*line_states(), *on_the_line, {"x1": 1, "x2": 1.999}]:
        frame = render(line.SCENE, state)
        shown = figures(frame)
        assert shown["call"] == f"y = {int(value(shown['z']) >= 0)}", state
        assert state not in on_the_line or shown["call"] == "y = 1"
        theta = [value(shown[f"theta{j}"]) for j in range(3)]
        if equation := re.search(r"line [^=]*x[₁₂] = (\S*[^\s,.])", said(frame)):
            assert rounds_to(-theta[0] / max(theta[1:], key=abs), equation[1]), state


def test_the_arrow_and_the_probe_stay_on_their_charts():
    clipping = [sliders(-8, 1, 1), sliders(8, -1, -1), sliders(-3.7, 0, 1), sliders(-0.9, -1, 0)]
    for state in [*line_states(), *map(line.SCENE.state, clipping)]:
        main, section = render(line.SCENE, state).panels.values()
        theta = theta_in(state, 3)
        if (corners := line_scores(CORNERS, theta)).min() < 0 < corners.max():
            ends = path(next(mark for mark in main.marks if mark["mode"] == "lines+markers"))
            assert np.all((CORNERS[0] - 1e-9 <= ends) & (ends <= CORNERS[-1] + 1e-9)), state
            assert ends[1] - ends[0] == pytest.approx(0.8 * theta[1:] / math.hypot(*theta[1:]))
        if theta[1:].any():
            dot = [mark for mark in section.marks if mark["mode"] == "markers"][-1]
            assert section.x.low < path(dot)[0, 0] < section.x.high, state


def test_no_line_with_a_weight_of_0_or_more_on_x1_meets_the_challenge():
    X, y = sample_of(SEPARABLE)
    margins = (2 * y - 1)[:, None] * np.column_stack([np.ones(len(y)), X])
    free = (None, None)
    assert linprog([0] * 3, -margins, -np.ones(len(y)), bounds=[free, (0, None), free]).status == 2


def conic(theta):
    """Named from the signs of the eigenvalues of its matrix, and of that of its squares."""
    f, d, e, a, b, c = theta
    M = np.array([[a, b / 2, d / 2], [b / 2, c, e / 2], [d / 2, e / 2, f]])
    whole, squares = (np.sign(np.linalg.eigvalsh(m).round(11)) for m in (M, M[:2, :2]))
    if not whole.min() < 0 < whole.max():
        return "none"
    if not squares.any():
        return "line"
    if not whole.all():
        return "two lines"
    closed = "circle" if a == c and not b else "ellipse"
    return {1: closed, 0: "parabola", -1: "hyperbola"}[squares.prod()]


def curved_states():
    def whole(rng):
        return rng.choice([-2, -1, 0, 0, 0, 1, 2])

    yield from sweep(curved.SCENE, 200)
    yield from sweep(curved.SCENE, 150, **sliders(*[whole] * 6))
    yield from sweep(curved.SCENE, 50, theta3=0, theta4=0, theta5=0)
    yield curved.SCENE.state({"theta4": 0.004})


def test_every_verdict_on_a_curved_boundary():
    seen, ticks = set(), np.linspace(-2.3, 2.3, 72)
    over_chart = quadratic(np.dstack(np.meshgrid(ticks, ticks)).reshape(-1, 2))
    by_line = {name: np.sum(oracle(X, y).predict(X) != y) for name, (X, y) in SAMPLES.items()}
    for state in curved_states():
        frame, theta = render(curved.SCENE, state), theta_in(state, 6)
        (X, y), shape, Z = SAMPLES[state["data"]], conic(theta), over_chart @ theta
        wrong = np.sum(((quadratic(X) @ theta).round(12) >= 0) != y)
        if shape == "none":
            kind, words = "none", "no boundary"
        elif not Z.min() < 0 < Z.max():
            kind, words = "out of view", "too far out or too small"
        elif shape == "line":
            kind, words = "line", f"gets {wrong} of the {len(y)}"
        else:
            kind = "curved"
            words = f"{wrong} of the 60 points wrong. A fit to x₁ and x₂ alone gets "
            words += f"{by_line[state['data']]} wrong"
        assert (frame.verdict.kind, frame["shape"]) == (kind, shape) and words in said(frame), state
        assert conic([value(figures(frame)[f"theta{j}"]) for j in range(6)]) == shape, state
        seen |= {kind, shape}
    shapes = {"circle", "ellipse", "parabola", "hyperbola", "two lines"}
    assert seen == {"none", "out of view", "line", "curved", *shapes}


def test_each_weight_that_is_said_to_bend_the_line_does():
    straight = sweep(curved.SCENE, 100, theta3=0, theta4=0, theta5=0)
    followed = set()
    for state in [curved.SCENE.state(curved.SCENE.tries[0].changes), *straight]:
        for index in re.findall("θ([₃₄₅])", said(render(curved.SCENE, state))):
            key = f"theta{'₀₁₂₃₄₅'.index(index)}"
            for weight in (-1, 0.3):
                assert conic(theta_in(state | {key: weight}, 6)) in ("parabola", "hyperbola"), state
            followed.add(key)
    assert len(followed) > 1


def test_only_an_ellipse_earns_the_praise_for_one():
    challenge, rng = curved.SCENE.challenge, np.random.default_rng(0)
    thetas = rng.uniform(-10, 10, (100_000, 6)) * [1, 0, 0, 1, 1, 1]
    accuracy = np.mean((thetas @ quadratic(OVAL[0]).T >= 0) == OVAL[1], axis=1)
    assert challenge.start["data"] == "oval"
    assert {conic(theta) for theta in thetas[accuracy >= 0.95]} == {"ellipse"}


def test_every_verdict_on_the_sheet():
    seen = set()
    edges = [0.5001, 0.9999999, 1.23e-7, 1e-300]
    rare = sweep(surface.SCENE, 20, threshold=lambda rng: rng.choice(edges))
    for state in [*sweep(surface.SCENE, 300), *rare]:
        frame, c, t = render(surface.SCENE, state), state["scale"], state["threshold"]
        round_ = state["shape"] == "circle"
        # The least and the most that the score's term reaches, on the grid of the chart.
        offset, low, high = (1, 2 * (2.3 / 47) ** 2, 2 * 2.3**2) if round_ else (3, -1.5, 8.25)
        if t == 1:
            kind = "above"
        elif t <= (expit(-c) if round_ else 0):
            kind = "below"
        elif not expit(c * (low - offset)) < t < expit(c * (high - offset)):
            kind = "out of view"
        else:
            kind = "half" if t == 0.5 else "moved"
        assert frame.verdict.kind == kind, state
        seen.add(kind)
        other = render(surface.SCENE, state | {"scale": 6 if c < 6 else 3})["place"]
        if kind == "half":
            assert other == frame["place"] == offset
        if kind in ("moved", "out of view"):
            shown, place = figures(frame), re.search(r"along \D* = (\S*\d)", said(frame))[1]
            assert rounds_to(offset + logit(t) / c, place)
            assert rounds_to(offset + value(shown["level"]) / value(shown["scale"]), place), state
            assert f"h = {shown['t']} " in said(frame) and value(shown["t"]) not in (0, 0.5, 1)
            assert value(shown["t"]) + value(shown["rest"]) == pytest.approx(1, abs=1e-12)
            assert (abs(other - offset) < abs(frame["place"] - offset)) == (c < 6)
    assert seen == {"above", "below", "out of view", "half", "moved"}
