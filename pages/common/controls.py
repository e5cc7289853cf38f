"""Sliders that mean the same, and read the same, on every page."""

from typing import Any

from board import Axis, Handle, Slider, State, subscript
from core import _


def theta_slider(j: int, low: float, high: float, default: float | None, **more: Any) -> Slider:
    label = _("Weight θ{j}", j=subscript(j)) if j else _("Intercept θ₀")
    return Slider(f"theta{j}", label, low, high, default=default, color="model", **more)


def lambda_slider(default: float, low: float = 1e-6, high: float = 1e4, **more: Any) -> Slider:
    return Slider("lambda", _("Penalty λ"), low, high, default=default, log=True, zero=True, **more)


def alpha_slider(
    default: float | None, low: float = 1e-3, high: float = 100, **more: Any
) -> Slider:
    return Slider("alpha", _("Learning rate α"), low, high, default=default, log=True, **more)


def degree_slider(default: int, high: int = 12, **more: Any) -> Slider:
    return Slider("degree", _("Polynomial degree"), 1, high, default=default, integer=True, **more)


def step_slider(default: int, high: int, play: float = 12, **more: Any) -> Slider:
    return Slider("step", _("Step"), 0, high, default=default, integer=True, play=play, **more)


def threshold_slider(default: float = 0.5, **more: Any) -> Slider:
    return Slider("threshold", _("Threshold"), 0, 1, default=default, **more)


def seed_slider(default: int = 1, **more: Any) -> Slider:
    return Slider("seed", _("Random draw"), 1, 50, default=default, integer=True, **more)


def probe_sliders(x: Axis, y: Axis, at: tuple[float, float]) -> tuple[Slider, Slider]:
    """The probe's place, `x1` and `x2`, which `probe_handle` moves."""
    return (
        Slider("x1", _("Probe x₁"), x.low, x.high, default=at[0], shown=False),
        Slider("x2", _("Probe x₂"), y.low, y.high, default=at[1], shown=False),
    )


def probe_handle(state: State) -> Handle:
    return Handle(_("The probe"), (state["x1"], state["x2"]), x="x1", y="x2", follows=True)
