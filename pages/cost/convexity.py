"""Squared error through a sigmoid is not convex, and descent can stick in it."""

import core
import data
from board import Choice, Formula, Frame, Layout, Readout, Scene, Slider, State, fixed, number
from core import _

from ..common.controls import alpha_slider
from ..common.readouts import cost_readout
from . import convexity_words as words
from .profiles import HIGH, LOW, Profile, profiles
from .valleys import reached

ARRIVED = 0.05


def _ending(profile: Profile, run: core.Run, alpha: float) -> str:
    bottom = reached(run.theta, profile.minima, ARRIVED)
    # Past a minimum's limit on α, a path can be near it, but only in passing.
    passing = bottom is not None and alpha * profile.curvature(run.theta[0]) > 2 * profile.sharpest
    if run.blew_up or run.bouncing or (passing and run.stop is not core.Stop.CONVERGED):
        return "overshoots"
    if bottom is not None:
        return "stuck" if bottom else "lowest" if len(profile.minima) > 1 else "only"
    return "moving" if profile.axes[0].low <= run.theta[0] <= HIGH else "thrown off"


def _rise_above_chord(profile: Profile, a: float, b: float) -> float:
    _thetas, costs, chord = profile.chord(a, b)
    return round(float((costs - chord).max()), 3)


def draw(state: State) -> Frame:
    start, a, b = state["theta1"], state["a"], state["b"]
    _linear, squared, log = three = profiles(state["data"])
    runs = [profile.descend(start, state["alpha"]) for profile in three]
    endings = [_ending(*pair, state["alpha"]) for pair in zip(three, runs, strict=True)]
    rise = _rise_above_chord(squared, a, b)
    return Frame(
        panels={
            key: profile.chart(run, a, b, principal=key == "main")
            for key, profile, run in zip(("line", "main", "log"), three, runs, strict=True)
        },
        verdict=words.verdict(endings, squared, runs[1]),
        formulas=[
            Formula(
                r"#label \;\; J″ = \tfrac{1}{m} {\textstyle\sum}\, x^2 h (1 - h)"
                r" (2h - 3h^2 - y + 2hy) = #value",
                core.sigmoid_squared_error_curvature,
                label=_("squared error:"),
                value=number(squared.curvature(start), 2),
            ),
            Formula(
                r"#label \;\; J″ = \tfrac{1}{m} {\textstyle\sum}\, x^2 h (1 - h) = #value \ge 0",
                core.log_loss_curvature,
                label=_("log loss:"),
                value=number(log.curvature(start), 2),
            ),
        ],
        readouts=[
            cost_readout(runs[1].costs[-1]),
            Readout("rise", _("Above chord"), rise, fixed(rise, 3), "bad" if rise else None),
        ],
        facts={"runs": runs, "minima": squared.minima[:, 0]},
    )


SCENE = Scene(
    id="convexity",
    controls=[
        Slider("theta1", _("Start θ₁"), LOW, HIGH, default=-0.8, color="model"),
        alpha_slider(0.7, low=0.05, high=20),
        Slider("a", _("Chord from"), LOW, HIGH, default=0.1, color="ink"),
        Slider("b", _("Chord to"), LOW, HIGH, default=1.1, color="ink"),
        Choice(
            "data",
            _("Data"),
            {
                "outlier": _("with an outlier"),
                "plain": _("no outlier"),
                "tumours": _("real tumours"),
            },
            default="outlier",
        ),
    ],
    draw=draw,
    layout=Layout("line main log", widths=(1, 1.5, 1)),
    credit=data.tumours().credit,
    **words.WORDS,
)
