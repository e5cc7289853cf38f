"""The readouts whose keys are public: `cost`, `accuracy`, `stop` and `theta`."""

import numpy as np
from numpy.typing import ArrayLike

import core
from board import Readout, Text, fixed
from core import Stop, _

_ENDINGS: dict[str, Text] = {
    Stop.CONVERGED: _("converged"),
    Stop.NO_MINIMUM: _("no minimum"),
    Stop.DIVERGED: _("diverged"),
    Stop.OUT_OF_STEPS: _("out of steps"),
    "bouncing": _("bouncing"),
    "off_target": _("off target"),
}


def percent(share: float) -> str:
    """Never rounded to 0% or 100% unless it is just that."""
    if share in (0, 1):
        return f"{share:.0%}"
    return f"{min(max(share, 0.001), 0.999):.1%}"


def cost_readout(cost: ArrayLike) -> Readout:
    """J with its penalty: one number, or one for each classifier."""
    values = np.asarray(cost)
    text = " · ".join(fixed(J, 2 if values.ndim else 3) for J in values.ravel().tolist())
    return Readout("cost", _("Cost J"), values.tolist(), text, color="cost")


def accuracy_readout(y: ArrayLike, predicted: ArrayLike) -> Readout:
    """The share of the training rows that are classified rightly."""
    if not np.size(y):
        return Readout("accuracy", _("Accuracy"), None, "–")
    share = float(core.accuracy(np.asarray(y), np.asarray(predicted)))
    return Readout("accuracy", _("Accuracy"), share, percent(share))


def ending_readout(ending: str | None) -> Readout:
    """The published value and the word on screen name the same ending. None: nothing to run."""
    if ending is None:
        return Readout("stop", _("Ending"), None, "–")
    color = None if ending == Stop.CONVERGED else "bad"
    return Readout("stop", _("Ending"), str(ending), _ENDINGS[ending], color=color)


def stop_readout(stop: Stop, *, bouncing: bool = False) -> Readout:
    return ending_readout("bouncing" if bouncing and stop is Stop.OUT_OF_STEPS else stop)


def theta_readout(theta: ArrayLike) -> Readout:
    """A short θ reads in full, and a long one as its weights' length. All of it is published."""
    values = np.asarray(theta)
    if values.ndim == 1 and len(values) <= 3:
        text = ", ".join(fixed(value) for value in values.tolist())
        return Readout("theta", "θ", values.tolist(), f"({text})", color="model")
    length = fixed(float(np.linalg.norm(values[..., 1:])), 1)
    return Readout("theta", _("Weights ‖θ‖"), values.tolist(), length, color="model")
