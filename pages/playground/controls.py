"""The playground's controls. One whose default is None is guessed from the table."""

from dataclasses import replace

from board import (
    Button,
    Choice,
    Download,
    Pick,
    PickMany,
    Points,
    Slider,
    State,
    TextBox,
    Toggle,
    Upload,
)
from board.scene.controls import Control, Widget
from core import _
from data.limits import MAX_BYTES

from ..common.controls import (
    alpha_slider,
    degree_slider,
    lambda_slider,
    seed_slider,
    step_slider,
    threshold_slider,
)
from .export.downloads import predictions_file, script_file
from .model.fitting import DIRECT, OPTIMISERS
from .model.footprint import MOST_STEPS
from .model.problem import MODELS
from .model.sources import DRAWN, DRAWN_CLASSES, FILE, receive, source_key
from .views.picture import SQUARE
from .views.pinning import Pinned, pinned_text

VIEWS = {
    "table": _("The table"),
    "mistakes": _("Mistakes"),
    "training": _("Training and λ"),
    "weights": _("Weights"),
    "prediction": _("Your row"),
    "comparison": _("Pinned fit"),
}
DATA, MODEL, TRAINING, USE = _("Data"), _("Shape of the model"), _("Training"), _("Use the fit")
ABOUT_COLUMNS = ("label", "features", "positive", "x", "y", "row", "pinned")
ABOUT_TABLE = (*ABOUT_COLUMNS, "header", "view")


def _drawing(state: State) -> bool:
    return source_key(state) == DRAWN


def _tabular(state: State) -> bool:
    return not _drawing(state)


def _stepping(state: State) -> bool:
    return state["penalty"] == "l2" and state["optimiser"] != DIRECT


def _pin(state: State) -> State:
    return {"pinned": pinned_text(INPUTS, state), "view": "comparison"}


CONTROLS: list[Widget] = [
    Choice("view", _("Show"), VIEWS),
    Choice("model", _("Model"), MODELS, resets=("step",)),
    replace(lambda_slider(1, resets=("tune",)), default=None),
    Upload(
        "file",
        _("Open a file"),
        read=receive,
        accept=".csv,.tsv,.txt,.dat,.data,.xlsx",
        most_bytes=MAX_BYTES,
        in_use=lambda state: source_key(state) == FILE,
        resets=("data", "points"),
        forgets=ABOUT_TABLE,
        group=DATA,
    ),
    Pick("data", _("Table"), resets=(*ABOUT_TABLE, "model"), group=DATA),
    Points(
        "points",
        _("Points"),
        classes=DRAWN_CLASSES,
        reach=SQUARE.x.high,
        when=_drawing,
        group=DATA,
    ),
    Pick("label", _("Label"), resets=("positive",), when=_tabular, group=DATA),
    PickMany("features", _("Features"), when=_tabular, group=DATA),
    PickMany("positive", _("Positive class"), group=DATA),
    Toggle(
        "header",
        _("The first row holds names"),
        default=None,
        resets=ABOUT_COLUMNS,
        when=lambda state: source_key(state) == FILE,
        group=DATA,
    ),
    degree_slider(1, group=MODEL),
    Choice("penalty", _("Penalty"), {"l2": "L2", "l1": "L1"}, default="l2", group=MODEL),
    Toggle("tune", _("Choose λ by cross-validation"), resets=("lambda", "view"), group=MODEL),
    Toggle("standardize", _("Standardise the features"), default=True, group=MODEL),
    Toggle("balance", _("Give each class equal weight"), group=MODEL),
    threshold_slider(group=MODEL),
    Slider("holdout", _("Held-out share"), 0, 0.9, group=TRAINING),
    seed_slider(group=TRAINING),
    Choice(
        "optimiser",
        _("Optimiser"),
        OPTIMISERS,
        default=DIRECT,
        resets=("step", "view"),
        when=lambda state: state["penalty"] == "l2",
        group=TRAINING,
    ),
    alpha_slider(
        1,
        low=1e-8,
        when=lambda state: _stepping(state) and state["optimiser"] == "gradient-descent",
        group=TRAINING,
    ),
    replace(step_slider(0, MOST_STEPS, when=_stepping, group=TRAINING), default=None),
    Pick("x", _("Chart across"), when=_tabular, group=USE),
    Pick("y", _("Chart up"), when=_tabular, group=USE),
    TextBox("row", _("Predict for a row of values"), default="", resets=("view",), group=USE),
    Pinned("pinned", _("Pinned fit"), default=""),
    Button("pin", _("Pin this fit"), _pin, ("pinned", "view"), group=USE),
    Button(
        "unpin",
        _("Unpin"),
        lambda state: {"pinned": "", "view": None},
        ("pinned", "view"),
        when=lambda state: bool(state["pinned"]),
        group=USE,
    ),
    Download("predictions", _("Predictions (CSV)"), predictions_file, group=USE),
    Download("script", _("Python script and data"), script_file, group=USE),
]
INPUTS = {widget.key: widget for widget in CONTROLS if isinstance(widget, Control)}
