"""States at the ends of a scene's controls, found from their declarations."""

import itertools
import random

from board import Choice, Points, Sketch, Slider, Toggle

MOST_COMBINATIONS = 24


def _point_sets(control):
    K, far = control.classes, control.reach
    return [
        (),
        ((0.5, 0.5, 0),),
        ((0.1, 0.2, 1), (0.9, 0.4, 1), (0.3, 0.8, 1)),
        tuple((0.5, 0.5, k % K) for k in range(6)),
        ((-far, -far, 0), (far, far, K - 1)),
    ]


def extremes(control):
    if isinstance(control, Slider):
        zero = control.zero or control.low < 0 < control.high
        return [control.low, control.high, *[0] * zero]
    if isinstance(control, Toggle):
        return [False, True]
    if isinstance(control, Choice):
        return list(control.options)
    if isinstance(control, Points):
        return _point_sets(control)
    if isinstance(control, Sketch):
        return ["0" * control.size**2, "g" * control.size**2]
    return []


def corners(scene):
    """Each extreme alone, then all their combinations, or a seeded sample where they are many."""
    values = {key: ends for key, control in scene.inputs.items() if (ends := extremes(control))}
    yield {}
    yield from ({key: value} for key, ends in values.items() for value in ends)
    for key, control in scene.inputs.items():
        if isinstance(control, Points):
            values[key] = [control.default] * 3 + values[key]
    every = list(itertools.islice(itertools.product(*values.values()), MOST_COMBINATIONS + 1))
    if len(every) > MOST_COMBINATIONS:
        pick = random.Random(0).choice
        every = [[pick(ends) for ends in values.values()] for _ in range(MOST_COMBINATIONS)]
    yield from (dict(zip(values, combination, strict=True)) for combination in every)
