"""The softmax page's sentences, over the whole range of its controls."""

import itertools
import re
from functools import cache

import numpy as np
import pytest
from scipy.special import softmax

import data
from board import render
from pages.softmax import digits, regions, scores, two_classes, versus
from tests.pages.many_classes import (
    best_logistic,
    best_softmax,
    cost,
    design,
    gradient,
    holds,
    read,
    readout_text,
    rounds_to,
    said,
    separable,
    written_on,
)
from tests.pages.sweep import sweep

UNEDITED = dict.fromkeys(("intercept", "weight1", "weight2"))
NUMBER = r"((?:[\d.]+×)?10[⁻⁰¹²³⁴-⁹]+|−?\d+(?:\.\d+)?)"


def numbers_in(sentence, pattern):
    return re.search(pattern.replace("#", NUMBER), sentence).groups()


@cache
def region_frames():
    wild = {"alpha": lambda rng: rng.uniform(3, 30), "best": False, **UNEDITED}
    states = [
        *sweep(regions.SCENE, 30),
        *sweep(regions.SCENE, 110, **UNEDITED),
        *sweep(regions.SCENE, 50, **wild),
        *sweep(regions.SCENE, 10, **wild, step=0),
    ]
    return [(state, render(regions.SCENE, state)) for state in states]


def descent(state):
    """J at each step, until it has grown a billionfold."""
    (X1, y), lam = design(state), state["lambda"]
    theta = np.zeros((y.max() + 1, X1.shape[1]))
    costs = [cost(theta, X1, y, lam)]
    while len(costs) <= state["step"] and costs[-1] <= 1e9 * max(costs[0], 1):
        theta = theta - state["alpha"] * gradient(theta, X1, y, lam)
        costs.append(cost(theta, X1, y, lam))
    return np.array(costs)


def expected_of_regions(state, lowest):
    if any(state[key] is not None for key in UNEDITED):
        return "edited"
    costs = np.array([lowest] * 2) if state["best"] else descent(state)
    near, rose = costs[-1] <= lowest + 0.01, np.diff(costs) > 1e-9
    if len(costs) == 1:
        return "start"
    if costs[-1] > 1e9 * max(costs[0], 1):
        return "blew up"
    if not near and (rose[-2:].any() or costs[-1] > costs.min() + 1e-9):
        return "overshot"
    if not state["lambda"] and separable(*design(state)):
        return "unbounded"
    return "best" if near else "recovered" if rose.any() else "falling"


def test_regions_verdicts_agree_with_a_plain_descent():
    kinds = set()
    for state, frame in region_frames():
        problem = *design(state), state["lambda"]
        lowest = cost(best_softmax(*problem), *problem)
        assert frame["best"] == pytest.approx(lowest, abs=1e-4), state
        assert frame.verdict.kind == expected_of_regions(state, lowest), state
        kinds.add(frame.verdict.kind)
    assert len(kinds) == 8


def test_lowering_alpha_or_lambda_does_what_the_verdict_promises():
    for state, frame in region_frames():
        if frame.verdict.kind in ("overshot", "blew up"):
            assert state["alpha"] > 0.01
            assert np.all(np.diff(descent(state | {"alpha": 0.01})) < 0), state
        if frame.verdict.kind == "blew up":
            for lowered in ({"alpha": 0.01}, {"lambda": 0.01}):
                assert render(regions.SCENE, state | lowered)["cost"] < frame["cost"] / 1e4


def test_the_cost_at_alpha_30_stays_on_its_chart():
    chart = render(regions.SCENE, {"alpha": 30}).panels["costs"]
    assert all(holds(chart, mark) for mark in chart.marks)


def test_the_cost_always_stays_on_its_chart_which_holds_still_during_play():
    for state, frame in region_frames():
        chart = frame.panels["costs"]
        assert all(holds(chart, mark) for mark in chart.marks), state
    played = [render(regions.SCENE, {"alpha": 30, "step": step}) for step in (0, 1, 50)]
    assert len({frame.panels["costs"].y.span for frame in played}) == 1


def test_nothing_is_called_lowest_or_best_where_no_best_theta_exists():
    marks = render(regions.SCENE, {"lambda": 0, "best": True}).panels["costs"].marks
    names = [mark["name"].written("en") for mark in marks if "name" in mark]
    assert names
    assert not re.search("lowest|best", " ".join(names))


def test_loss_and_penalty_add_up_to_the_cost_and_the_bars_to_1():
    for state, frame in region_frames():
        values, (bars, (total,)) = frame.formulas[1].values, written_on(frame.panels["bars"])
        added = read(values["loss"]) + read(values["penalty"])
        assert rounds_to(added, readout_text(frame, "cost")), state
        assert total == "1.00"
        assert rounds_to(sum(map(read, bars)), total), state


def test_the_challenge_is_met_just_when_its_numbers_say_so_and_by_following_its_hint():
    challenge, smooth = regions.SCENE.challenge, []
    for alpha in [*np.geomspace(0.5, 30, 60).tolist(), *np.arange(2.3, 3, 0.01).tolist()]:
        state = regions.SCENE.state({**challenge.start, "alpha": alpha})
        frame = render(regions.SCENE, state)
        now, lowest = map(read, re.findall(r"\d+\.\d{3,}", said(frame)))
        assert challenge.met(state, frame) == (now - lowest <= read("0.01")), alpha
        if np.all(np.diff(descent(state)) < 0):
            smooth.append((alpha, challenge.met(state, frame)))
    assert max(smooth)[1]


def test_the_try_favours_its_class():
    favoured = render(regions.SCENE, regions.SCENE.tries[1].changes)
    assert favoured["h"][1] > render(regions.SCENE)["h"][1] + 0.1


@cache
def score_frames():
    whole = dict.fromkeys(("z1", "z2", "z3"), lambda rng: rng.choice([-1, 2, 2, 2.001]))
    states = [{}, *sweep(scores.SCENE), *sweep(scores.SCENE, 100, shift=0)]
    states += sweep(scores.SCENE, 30, shift=0, **whole)
    return [(scores.SCENE.state(state), render(scores.SCENE, state)) for state in states]


def test_scores_verdicts_agree_with_arithmetic():
    kinds = set()
    for state, frame in score_frames():
        z, c, T = np.array([state[f"z{k}"] for k in "123"]), state["shift"], state["temperature"]
        _third, second, first = np.argsort(z)
        with np.errstate(over="ignore"):
            overflows = np.isinf(np.exp((z + c) / T)).any()
        kind = "overflow" if overflows else "shifted" if c else "ahead"
        kind = "tied" if kind == "ahead" and z[first] == z[second] else kind
        assert frame.verdict.kind == kind, state
        assert frame["h"] == pytest.approx(softmax(z / T))
        if kind == "shifted":
            assert rounds_to(read(str(c / T)).exp(), *numbers_in(said(frame), "by #")), state
        if kind == "ahead":
            assert said(frame).startswith(f"The {('cat', 'dog', 'bird')[first]}’s")
            (factor,) = numbers_in(said(frame), "is # times")
            assert rounds_to(np.exp((z[first] - z[second]) / T), factor), state
            assert read(factor) > 1
        kinds.add(kind)
    assert len(kinds) == 4


def test_each_stage_from_score_to_loss_works_out_from_the_one_before():
    for state, frame in score_frames():
        s, powers, h = (written_on(frame.panels[key])[0] for key in ("scores", "powers", "main"))
        values = frame.formulas[0].values
        assert all(map(rounds_to, [read(score).exp() for score in s], powers)), state
        assert rounds_to(read(values["power"]) / read(values["total"]), values["h"]), state
        assert rounds_to(-read(values["h"]).ln(), readout_text(frame, "loss")), state
        assert rounds_to(sum(map(read, h)), readout_text(frame, "sum")), state
        if frame.verdict.kind == "ahead":
            gap, factor = numbers_in(said(frame), "is # above .* is # times")
            _third, second, first = sorted(map(read, s))
            assert first - second == read(gap) > 0, state
            assert rounds_to(read(gap).exp(), factor), state


def test_two_classes_verdicts_agree_with_the_penalty_and_with_the_readouts():
    kinds = set()
    for state in sweep(two_classes.SCENE, 400):
        frame, first, second = render(two_classes.SCENE, state), state["theta1"], state["theta2"]
        squares = first**2 + second**2 - 2 * ((first - second) / 2) ** 2
        excess = state["lambda"] / (2 * len(two_classes.X)) * squares
        kind = "same cost" if excess < 1e-13 else "close" if excess < 0.001 else "dearer"
        kind = "tied" if first == second else "flipped" if state["flipped"] else kind
        assert frame.verdict.kind == kind, state
        softmax_J, logistic_J = (read(readout.text) for readout in frame.readouts[:2])
        if kind == "same cost":
            assert softmax_J == logistic_J
        if kind == "dearer":
            (saved,) = numbers_in(said(frame), "lower by #")
            star = {"theta1": (first - second) / 2, "theta2": (second - first) / 2}
            assert rounds_to(frame["cost"] - render(two_classes.SCENE, state | star)["cost"], saved)
            assert rounds_to(softmax_J - logistic_J, saved), state
        if kind not in ("tied", "flipped"):
            (weight,) = numbers_in(said(frame), "θ₂ = #")
            assert weight == frame.formulas[0].values["difference"]
            assert float(read(weight)) == pytest.approx(first - second, rel=1e-6)
        kinds.add(kind)
    assert len(kinds) == 5


def test_costs_that_differ_a_little_are_not_called_the_same():
    frame = render(two_classes.SCENE, {"theta1": 1.1, "theta2": -1})
    assert frame["cost"] > frame["logistic_cost"]
    assert "costs the same" not in said(frame)


ADVICE = {"smaller λ": {"lambda": 0.01}, "wider gap": {"gap": 3}, "more middle": {"size": 60}}


@cache
def versus_frames():
    small = {"size": lambda rng: rng.randint(5, 20)}
    states = [*sweep(versus.SCENE, 130), *sweep(versus.SCENE, 70, **small)]
    states += sweep(versus.SCENE, 20, **{"lambda": 0})
    return [(state, render(versus.SCENE, state)) for state in states]


def test_versus_verdicts_agree_with_plain_fits():
    kinds = set()
    for state, frame in versus_frames():
        (X, y), lam = versus.sample(state["gap"], state["size"]), state["lambda"]
        X1 = np.column_stack([np.ones(len(y)), X])
        unbounded = not lam and X[y == 0].max() <= X[y != 0].min()
        assert (frame.verdict.kind == "unbounded") == unbounded, state
        kinds.add(frame.verdict.kind)
        if unbounded:
            continue
        fits = (
            np.array([best_logistic(X1, y == k, lam) for k in range(3)]),
            best_softmax(X1, y, lam),
        )
        apart, together = (np.sum((X1[y == 1] @ theta.T).argmax(axis=1) == 1) for theta in fits)
        assert (frame["one_vs_all"], frame["softmax"]) == (apart, together), state
        expected = [["both lose", "softmax keeps"], ["one-vs-all keeps", "both keep"]]
        assert frame.verdict.kind == expected[int(apart > 0)][int(together > 0)], state
    assert kinds == {"both lose", "softmax keeps", "both keep", "unbounded"}


def test_each_way_out_that_is_advised_brings_the_middle_class_back_by_itself():
    given = set()
    for state, frame in versus_frames():
        advised = tuple(words for words in ADVICE if words in said(frame))
        assert bool(advised) == (frame.verdict.kind == "both lose")
        for words in ADVICE if advised else ():
            helps = render(versus.SCENE, state | ADVICE[words])["softmax"] > 0
            assert helps == (words in advised), (words, state)
        given.add(advised)
    assert len(given) == 5


def test_a_smaller_lambda_is_not_advised_at_lambda_0():
    assert "smaller λ" not in said(render(versus.SCENE, {"gap": 1, "size": 5, "lambda": 0}))


def test_softmaxs_three_probabilities_add_up_to_1_as_written():
    for state, frame in versus_frames():
        values = frame.formulas[1].values
        assert rounds_to(sum(read(values[k]) for k in ("left", "middle", "right")), "1.00"), state


def test_no_lambda_makes_softmax_sharper_than_its_try():
    sharpest = render(versus.SCENE, versus.SCENE.tries[1].changes)["centre"][1][1]
    assert sharpest >= render(versus.SCENE, {"lambda": 0})["centre"][1][1]


def drawing(rng):
    scribble = "".join(rng.choice("0000008g") for _pixel in range(64))
    return rng.choice([None, None, None, None, scribble, "0" * 64])


def is_as_said(h, words):
    if words in ("over 0.999", "under 0.001"):
        return h > 0.999 if "over" in words else h < 0.001
    return float(words) == pytest.approx(h, abs=0.00051) and 0 < float(words) < 1


@pytest.mark.parametrize(("each", "lam"), [(1, 0.01), (3, 1000), (20, 0.01), (120, 10)])
def test_digits_verdicts_agree_with_a_plain_fit(each, lam):
    rows, (training, held), kinds = data.digits(), digits.split(), set()
    seen = training[:each].ravel()
    theta = best_softmax(np.column_stack([np.ones(len(seen)), rows.X[seen]]), rows.y[seen], lam)
    for state in sweep(digits.SCENE, 150, each=each, drawing=drawing, **{"lambda": lam}):
        frame, row, drawn = (
            render(digits.SCENE, state),
            held[state["example"] - 1],
            state["drawing"],
        )
        pixels = [int(level, 17) / 16 for level in drawn] if drawn else rows.X[row]
        h = softmax(theta @ [1, *pixels])
        kind = "right" if h.argmax() == rows.y[row] else "wrong"
        kind = kind if not drawn else "drawn" if any(pixels) else "blank"
        assert frame.verdict.kind == kind, state
        assert re.search(rf" {h.argmax()}(,|\.$| rightly)", said(frame))
        quoted = re.findall(r"(?:over |under )?\d\.\d+", said(frame))
        meant = [h.max(), h[rows.y[row]]] if kind == "wrong" else [h.max()]
        assert all(itertools.starmap(is_as_said, zip(meant, quoted, strict=True))), state
        kinds.add(kind)
    assert len(kinds) == 4


def test_a_tiny_probability_is_not_rounded_up():
    frames = (render(digits.SCENE, {"each": 5, "lambda": 0, "example": n}) for n in range(1, 99))
    frame = next(frame for frame in frames if frame["h"][frame["truth"]] < 1e-5)
    assert "gets under 0.001" in said(frame)
    assert "no best θ" in said(frame)
