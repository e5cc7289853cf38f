"""Every verdict of /descent, swept, against plain loops, SciPy and scikit-learn."""

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import linprog
from scipy.special import expit, log_expit

from board import render, translate
from pages.descent import race, scaling, separable, steps
from pages.descent.separable_points import APART, MIXED
from tests.pages.sweep import sweep
from tests.pages.test_descent import RADIUS, X1, Y, gradient, oracle, said

LINKS = {"logistic": expit, "linear": np.asarray}
READS = {
    "converges": ("converged", "converged"),
    "blows up": ("diverged", "diverged"),
    "misses": ("off_target", "off target"),
    "bounces": ("bouncing", "bouncing"),
    "quivers": ("bouncing", "bouncing"),
    "creeps": ("out_of_steps", "out of steps"),
    "settles late": ("out_of_steps", "out of steps"),
}


def readout(frame, key):
    return next(translate(shown.text, "en") for shown in frame.readouts if shown.key == key)


def value(text):
    return float(text.replace("−", "-"))


def log_cost(theta, X=X1, y=Y):
    return -np.mean(log_expit((2 * y - 1) * (X @ theta)))


def on_chart(chart, mark):
    x, y = (np.asarray(mark[key], float) for key in "xy")
    return bool(np.all((chart.x.low <= x) & (x <= chart.x.high) & (y <= chart.y.high)))


def walk(state, count):
    """The scene's update rule, written out. It ends early if θ runs away."""
    update, g = state["update"], LINKS[state["model"]]
    rate = state["alpha"] * (len(Y) if update == "sum" else 1)
    path = [np.array([state["theta0"], state["theta1"]], float)]
    while len(path) <= count and abs(path[-1]).max() < 1e30:
        slope = gradient(path[-1], g=g)
        theta0 = (0 if update == "replace" else path[-1][0]) - rate * slope[0]
        if update == "sequential":
            slope = gradient(np.array([theta0, path[-1][1]]), g=g)
        path.append(np.array([theta0, path[-1][1] - rate * slope[1]]))
    return np.array(path)


def test_each_ending_is_what_a_longer_plain_loop_does():
    best = {"logistic": oracle(X1[:, 1:], Y)[0], "linear": np.linalg.lstsq(X1, Y)[0]}
    near_the_limits = [
        *sweep(steps.SCENE, 40, model="logistic", alpha=lambda rng: rng.uniform(17, 45)),
        *sweep(steps.SCENE, 40, model="linear", alpha=lambda rng: rng.uniform(0.9, 1.4)),
    ]
    seen = set()
    for state in [*sweep(steps.SCENE, 140), *near_the_limits]:
        frame, path = render(steps.SCENE, state), walk(state, 300)
        kind, g = frame.verdict.kind, LINKS[state["model"]]
        slopes = np.linalg.norm([gradient(theta, g=g) for theta in path[:120]], axis=1)
        moves, misses = np.diff(path, axis=0), np.linalg.norm(path - best[state["model"]], axis=1)
        lengths, turns = np.linalg.norm(moves, axis=1), (moves[1:] * moves[:-1]).sum(axis=1) < 0
        closing = misses[-1] < max(misses[60:70].max(initial=0), 1e-9)
        seen.add(kind)
        assert (frame["stop"], readout(frame, "stop")) == READS[kind], state
        assert len(said(frame)) <= 200
        assert on_chart(frame.panels["costs"], frame.panels["costs"].marks[-3]), state
        assert (kind == "converges") == (len(path) > 300 and slopes[60:].max() < 1e-4 and closing)
        if kind == "converges":
            assert f"step {np.flatnonzero(slopes >= 1e-4).max(initial=-1) + 1}:" in said(frame)
        elif kind == "blows up":
            assert state["model"] == "linear" and lengths[-1] > lengths[-2], state
        elif kind == "misses":
            assert misses[-1] > 0.1 and lengths[-1] <= max(lengths[60], 1e-9), state
        elif kind in ("bounces", "quivers"):
            assert turns[30:].any() and misses.max() < 1e8, state
            gap = log_cost(path[60]) - log_cost(best["logistic"])
            assert state["model"] == "linear" or (gap < 0.001) == (kind == "quivers"), state
        elif kind == "settles late":
            assert closing and turns.any(), state
        else:
            assert closing and not turns[50:59].any(), state
            larger = render(steps.SCENE, state | {"alpha": 1.3 * state["alpha"]})
            assert larger["stop"] == "converged" or larger["run"].costs[-1] < frame["run"].costs[-1]
    assert seen == READS.keys()


@pytest.mark.parametrize(
    ("changes", "kind"),
    [
        ({"alpha": 37}, "bounces"),
        ({"alpha": 31.7}, "bounces"),
        ({"update": "sum"}, "bounces"),
        ({"model": "linear", "alpha": 1.17}, "blows up"),
        ({"alpha": 200}, "bounces"),
        ({"update": "replace"}, "misses"),
    ],
)
def test_the_ending_readout_says_what_the_sentence_says(changes, kind):
    frame = render(steps.SCENE, changes | {"step": 60})
    assert (frame["stop"], readout(frame, "stop")) == READS[kind]
    assert (frame.verdict.kind, frame.verdict.tone) == (kind, "bad")


def test_no_alpha_past_the_stability_limit_wins_the_challenge():
    h = expit(X1 @ oracle(X1[:, 1:], Y)[0])
    limit = 2 / np.linalg.eigvalsh(X1.T * h * (1 - h) @ X1 / len(Y)).max()
    for alpha in np.arange(limit + 0.01, 45, 0.1).tolist():
        state = steps.SCENE.state({"alpha": alpha})
        assert not steps.SCENE.challenge.met(state, render(steps.SCENE, state)), alpha


def test_the_gaps_and_limits_of_scaling_are_those_of_a_plain_loop():
    hours, passed = scaling.students()
    lowest, sides = oracle(hours, passed)[1], {}
    for side in scaling.NAMES:
        mean = hours.mean() * (side in ("standardised", "centred"))
        spread = hours.std() if side in ("standardised", "divided") else 1
        X = np.column_stack([np.ones(len(hours)), (hours - mean) / spread])
        h = expit(X @ oracle(X[:, 1:], passed)[0])
        limit = 2 / np.linalg.eigvalsh(X.T * h * (1 - h) @ X / len(X)).max()
        sides[side] = X, np.array([0.5 - 0.4 * mean, -0.4 * spread]), limit
    # The table's long runs are remembered, so a dozen rates keep the sweep quick.
    rates = np.geomspace(0.1, 10, 12).round(2).tolist()
    for state in sweep(scaling.SCENE, 100, alpha=lambda rng: rng.choice(rates)):
        frame, alpha = render(scaling.SCENE, state), state["alpha"]
        assert frame.verdict.kind == "gaps and limits" and len(said(frame)) <= 200
        for side, gap in zip(("raw", state["scaling"]), frame["gaps"], strict=True):
            X, theta, limit = sides[side]
            for _ in range(state["step"]):
                theta = theta - alpha * gradient(theta, X, passed)
            assert gap == approx(log_cost(theta, X, passed) - lowest, rel=1e-3, abs=1e-9), state
            assert f" {gap:z.3f} " in said(frame) and f" {limit:.3g} on the" in said(frame)
            bounces = [need == "bounces" for need in frame["needs"][side]]
            assert bounces == [factor * alpha > limit for factor in (0.1, 1, 10)], state


def test_the_race_names_its_leaders_and_says_how_descent_ends():
    names = {key: translate(name, "en") for key, name in race.words.NAMES.items()}
    tables = {"tumours": X1, "raw": np.column_stack([np.ones(len(Y)), RADIUS])}
    limits, seen = {"bowl": 1}, set()
    for problem, X in tables.items():
        h = expit(X @ oracle(X[:, 1:], Y)[0])
        limits[problem] = 2 / np.linalg.eigvalsh(X.T * h * (1 - h) @ X / len(Y)).max()
    early = sweep(race.SCENE, 30, step=lambda rng: rng.randint(0, 6))
    for state in [
        *sweep(race.SCENE, 100),
        *early,
        *sweep(race.SCENE, 5, problem="bowl", across=5, up=5),
    ]:
        frame, X = render(race.SCENE, state), tables.get(state["problem"])
        field, kind = frame["field"], frame.verdict.kind
        ends = {key: racer.path[-1] for key, racer in field.items()}
        slopes = {k: 2 * (t - 5) if X is None else gradient(t, X) for k, t in ends.items()}
        costs = {k: np.sum((t - 5) ** 2) if X is None else log_cost(t, X) for k, t in ends.items()}
        too_long = frame.shown["alpha"] >= limits[state["problem"]] and slopes[race.DESCENT].any()
        home = [
            k
            for k in field
            if np.linalg.norm(slopes[k]) < 1e-7 and not (too_long and k == race.DESCENT)
        ]
        moved, status = any(racer.steps for racer in field.values()), field[race.DESCENT].status
        seen |= {kind, status}
        assert home == [key for key in field if field[key].status == "converged"], state
        assert kind == (
            ("leaders" if home else "none home") if moved else "no race" if home else "ready"
        )
        assert all(on_chart(frame.panels["gaps"], mark) for mark in frame.panels["gaps"].marks)
        if status != "running":
            moves = np.diff(field[race.DESCENT].path[-17:], axis=0)
            turns = ((moves[1:] * moves[:-1]).sum(axis=1) < 0).any()
            assert too_long or turns if status in ("bouncing", "diverged") else not too_long, state
            assert (status == "diverged") == (X is None and too_long and frame.shown["alpha"] > 1)
        if kind == "none home":
            nearest = [key for key in field if costs[key] < min(costs.values()) + 1e-14]
            assert any(f". {names[key]} is nearest" in said(frame) for key in nearest), state
        if kind == "leaders":
            assert f"{len(home)} of 5" in said(frame)
            for part, count in zip(
                said(frame).split(";"), (lambda r: r.steps, lambda r: sum(r.spent)), strict=True
            ):
                least = min(count(field[key]) for key in home)
                assert f"({least})" in part
                assert all(names[key] in part for key in home if count(field[key]) == least)
    assert seen >= {
        "leaders",
        "none home",
        "no race",
        "ready",
        "converged",
        "bouncing",
        "diverged",
        "out_of_steps",
    }


def can_be_split(X, y):
    """Whether some θ has no negative margin and a positive one: a linear programme."""
    A = np.column_stack([np.ones(len(y)), X]) * (2 * y[:, None] - 1)
    return linprog(-A.sum(axis=0), -A, np.zeros(len(A)), bounds=(-1, 1)).fun < -1e-7


def dragged(rng):
    def point(k, reach=3):
        return round(rng.uniform(-reach, reach), 2), round(rng.uniform(-reach, reach), 2), k

    return rng.choice(
        [
            (*APART[:-1], point(1)),
            (*MIXED[:-2], point(0), point(1)),
            tuple(point(rng.randrange(2)) for _ in range(rng.randint(0, 8))),
            tuple(point(k % 2, 0.2) for k in range(6)),
        ]
    )


def test_no_minimum_is_claimed_just_when_a_line_can_split_unpenalised_points():
    tied, one_spot = ((-1, 0, 0), (0, 0, 0), (0, 0, 1), (1, 0, 1)), ((1, 1, 0), (1, 1, 1))
    states = [
        *sweep(separable.SCENE, 100, points=dragged),
        *sweep(separable.SCENE, 60, points=dragged, **{"lambda": 0}),
        *(separable.SCENE.state({"points": points}) for points in (tied, one_spot, (), APART[:3])),
    ]
    seen = set()
    for state in states:
        frame, table, lam = (
            render(separable.SCENE, state),
            np.array(state["points"]),
            state["lambda"],
        )
        kind = frame.verdict.kind
        seen.add(kind)
        terms = frame.formulas[0].values
        assert value(terms["loss"]) + value(terms["penalty"]) == approx(
            value(readout(frame, "cost")), abs=5.0001e-4
        )
        for key in ("length", "ray"):
            assert on_chart(frame.panels[key], frame.panels[key].marks[-1]), state
        if not len(table):
            assert (kind, frame["stop"]) == ("empty", None)
            continue
        X, y, theta = table[:, :2], table[:, 2], frame["theta"]
        if len(set(y)) == 1:
            assert (kind, frame["stop"]) == ("one class", "no_minimum")
            both = (*state["points"], (*X[0].tolist(), 1 - int(y[0])))
            assert render(separable.SCENE, state | {"points": both}).verdict.kind != kind
        elif not lam and can_be_split(X, y):
            perfect = np.all((2 * y - 1) * (theta[0] + X @ theta[1:]) > 1e-9)
            assert (kind, frame["stop"]) == ("perfect" if perfect else "separated", "no_minimum")
        else:
            best = oracle(X, y, lam)[0] if state["points"] != one_spot else np.zeros(3)
            last = render(separable.SCENE, state | {"step": 200})
            slope = gradient(last["theta"], np.column_stack([np.ones(len(y)), X]), y)
            arrives = np.linalg.norm(slope + lam / len(y) * last["theta"] * [0, 1, 1]) < 1e-6
            assert kind == ("penalised" if lam else "mixed") + ("" if arrives else ", slow"), state
            assert frame["stop"] == ("converged" if arrives else "out_of_steps")
            assert frame["best"] == approx(best, abs=1e-3), state
            assert not arrives or f"‖θ‖ = {readout(last, 'length')}." in said(frame)
            assert on_chart(frame.panels["length"], frame.panels["length"].marks[1]), state
    assert seen == {
        "empty",
        "one class",
        "perfect",
        "separated",
        "mixed",
        "mixed, slow",
        "penalised",
        "penalised, slow",
    }
