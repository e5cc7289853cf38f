"""Seeded states over the whole range of a scene's controls, found from their declarations."""

import math
import random

from board import Choice, Slider, Toggle
from tests.pages.corners import extremes


def _slid(slider, rng):
    """Mostly where the hand can put it, and sometimes anywhere that a link can."""
    low, high = slider.track if slider.track and rng.random() < 0.8 else (slider.low, slider.high)
    if slider.log:
        value = math.exp(rng.uniform(math.log(low), math.log(high)))
    else:
        value = rng.randint(int(low), int(high)) if slider.integer else rng.uniform(low, high)
    tidy = round(value) if slider.integer else float(f"{value:.{rng.choice([2, 3, 3, 6])}g}")
    return min(max(tidy, slider.low), slider.high)


def _value(control, rng):
    luck = rng.random()
    if isinstance(control, Choice | Toggle):
        return control.default if luck < 0.2 else rng.choice(extremes(control))
    if not isinstance(control, Slider) or luck < 0.2:
        return control.default
    return rng.choice(extremes(control)) if luck < 0.3 else _slid(control, rng)


def sweep(scene, count=200, **given):
    """Whole states. `given` fixes a control, or draws it with a function of the generator."""
    rng = random.Random(scene.id)
    for _ in range(count):
        state = {key: _value(control, rng) for key, control in scene.inputs.items()}
        yield scene.state(state | {k: v(rng) if callable(v) else v for k, v in given.items()})
