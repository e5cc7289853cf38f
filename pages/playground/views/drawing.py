"""The frame: the main chart, and beside it the panels of the chosen view."""

from dataclasses import replace

import numpy as np

from board import Frame, Layout, Panel, State, Table, Verdict
from core import InputError, _

from ..controls import INPUTS
from ..model.fitted import USUAL_LAMBDA, FittedModel, fit, fitted_model
from ..model.fitting import DIRECT
from ..model.problem import InterpretedTable, interpret
from ..model.sources import FILE, Source, brief, find_source, source_key, source_options
from .picture import charted, main_chart, points_alone
from .pinning import comparison, pinned_state
from .preview import columns_table, first_rows
from .reports import mistake_panels, training_panels, weights_table
from .typed import Typed, prediction_panels, read_row
from .verdict import formulas, readouts, refusal, verdict

NEED_A_FIT = ("x", "y", "row", "pin", "predictions", "script", "step")
NEED_A_TABLE = ("label", "features", "positive")
WIDTHS = (1.2, 1)
HEIGHTS = {"table": (1.9, 1), "mistakes": (1, 1.9), "training": (1, 1.25)}


def draw(state: State) -> Frame:
    """Where there is no fit, the frame says why, and offers the controls that are the way out."""
    try:
        source = find_source(state)
        interpreted = interpret(source, state)
    except InputError as error:
        return replace(_without_table(state), verdict=refusal(error))
    frame = _with_menus(_without_table(state), interpreted)
    try:
        if isinstance(source, tuple) and not interpreted.classes:
            raise InputError(_("Add points of two classes or more: choose a +, then click."))
        fitted = fit(source, interpreted, state)
        # A table's numbers may be of any size, and the charts can show an infinity.
        with np.errstate(over="ignore"):
            return _with_fit(frame, fitted, state)
    except InputError as error:
        return _without_fit(replace(frame, verdict=refusal(error)), source, interpreted)


def _view(state: State) -> str:
    """Left to itself, the view follows what the learner is doing."""
    wishes = {
        "prediction": state["row"].strip(),
        "training": state["tune"] or state["optimiser"] != DIRECT,
        "comparison": state["pinned"],
        "table": source_key(state) == FILE,
    }
    return state["view"] or next((view for view, wish in wishes.items() if wish), "mistakes")


def _without_table(state: State) -> Frame:
    how = _("Under “Data”, open or paste a table, or choose a built-in one. Or drop a file here.")
    shown = {"data": source_key(state), "view": _view(state), "model": "logistic"}
    return Frame(
        panels={"main": Table(_("No table yet"), [], [], note=how)},
        verdict=Verdict("refused", "", "bad"),
        options={"data": source_options(state)},
        shown=shown | {"lambda": USUAL_LAMBDA},
        unused=(*NEED_A_FIT, *NEED_A_TABLE),
    )


def _with_menus(frame: Frame, interpreted: InterpretedTable) -> Frame:
    sheet, problem = interpreted.sheet, interpreted.problem
    columns = {name: brief(sheet.title(name), 40) for name in sheet.frame.columns}
    options = {
        "label": columns,
        "features": {name: title for name, title in columns.items() if name != problem.label},
        "positive": {name: brief(sheet.class_title(name), 40) for name in interpreted.classes},
    }
    shown = {key: getattr(problem, key) for key in (*NEED_A_TABLE, "model", "holdout")}
    idle = {
        "positive": problem.model != "logistic" or not interpreted.classes,
        "threshold": problem.model != "logistic",
        "balance": problem.model == "linear",
        "seed": not problem.holdout,
    }
    return replace(
        frame,
        options={**frame.options, **options},
        shown={**frame.shown, **shown, "header": sheet.frame.attrs.get("header")},
        unused=[key for key in idle if idle[key]],
    )


def _without_fit(frame: Frame, source: Source, interpreted: InterpretedTable) -> Frame:
    # Drawn points keep their chart, which holds the history for undo.
    main = points_alone(source) if isinstance(source, tuple) else first_rows(interpreted.sheet)
    return replace(
        frame,
        panels={"main": main, "table": columns_table(interpreted, None)},
        layout=Layout("main table", WIDTHS),
        unused=(*frame.unused, *NEED_A_FIT),
    )


def _pinned(state: State) -> FittedModel | InputError | None:
    try:
        return fitted_model(pinned_state(INPUTS, state)) if state["pinned"] else None
    except InputError as error:
        # Without its traceback, the error keeps no frames alive, and so no upload.
        return InputError(error.message)


def _side(
    view: str, fitted: FittedModel, typed: Typed, pinned: FittedModel | InputError | None
) -> list[Panel]:
    match view:
        case "table":
            return [
                columns_table(fitted.interpreted, fitted.rows),
                first_rows(fitted.interpreted.sheet),
            ]
        case "training":
            return training_panels(fitted)
        case "weights":
            return [weights_table(fitted)]
        case "prediction":
            return prediction_panels(fitted, typed)
        case "comparison":
            return [comparison(fitted, pinned)]
    return mistake_panels(fitted)


def _with_fit(frame: Frame, fitted: FittedModel, state: State) -> Frame:
    view, on, typed = _view(state), charted(fitted, state), read_row(fitted, state["row"])
    pinned = _pinned(state)
    main = main_chart(fitted, on, typed, pinned if isinstance(pinned, FittedModel) else None)
    side = dict(zip((view, f"{view}2"), _side(view, fitted, typed, pinned), strict=False))
    heights = HEIGHTS.get(view, ()) if len(side) > 1 else ()
    if view == "mistakes" and heights:
        heights = (len(fitted.rows.classes) + 2.4, 13.6 - len(fitted.rows.classes))

    names, label = fitted.rows.examples.names, fitted.cost_settings.problem.label
    axes = dict(zip(names, fitted.rows.titles, strict=True))
    others = {name: title for name, title in axes.items() if name != names[on.across]}
    shown = {
        "x": names[on.across],
        "y": label if on.up is None else names[on.up],
        "lambda": fitted.training_settings.lam,
        "step": fitted.step,
    }
    return replace(
        frame,
        panels={"main": main, **side},
        layout=Layout(" / ".join(f"main {key}" for key in side), WIDTHS, heights),
        verdict=verdict(fitted),
        readouts=readouts(fitted),
        formulas=formulas(fitted),
        options={**frame.options, "x": axes, "y": others | {label: fitted.label}},
        shown={**frame.shown, **shown},
        play_until=None if fitted.step is None else fitted.training.fit.steps,
        facts={"result": fitted, "typed": typed},
    )
