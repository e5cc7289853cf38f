"""The frame: the main chart, and beside it the panels of the chosen view."""

from dataclasses import replace

import numpy as np

from board import Frame, Layout, Panel, State, Table, Verdict
from core import InputError, _

from .choices import Choices, choose
from .controls import INPUTS
from .fitting import DIRECT
from .picture import charted, main_chart, points_alone
from .pinning import comparison, pinned_state
from .preview import columns_table, first_rows
from .reports import mistake_panels, training_panels, weights_table
from .result import USUAL_LAMBDA, Result, fit, result_of
from .sources import FILE, Source, brief, find_source, source_key, source_options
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
        choices = choose(source, state)
    except InputError as error:
        return replace(_without_table(state), verdict=refusal(error))
    frame = _with_menus(_without_table(state), choices)
    try:
        if isinstance(source, tuple) and not choices.classes:
            raise InputError(_("Add points of two classes or more: choose a +, then click."))
        result = fit(source, choices, state)
        # A table's numbers may be of any size, and the charts can show an infinity.
        with np.errstate(over="ignore"):
            return _with_fit(frame, result, state)
    except InputError as error:
        return _without_fit(replace(frame, verdict=refusal(error)), source, choices)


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


def _with_menus(frame: Frame, choices: Choices) -> Frame:
    sheet, selection = choices.sheet, choices.selection
    columns = {name: brief(sheet.title(name), 40) for name in sheet.frame.columns}
    options = {
        "label": columns,
        "features": {name: title for name, title in columns.items() if name != selection.label},
        "positive": {name: brief(sheet.class_title(name), 40) for name in choices.classes},
    }
    shown = {key: getattr(selection, key) for key in (*NEED_A_TABLE, "model", "holdout")}
    idle = {
        "positive": selection.model != "logistic" or not choices.classes,
        "threshold": selection.model != "logistic",
        "balance": selection.model == "linear",
        "seed": not selection.holdout,
    }
    return replace(
        frame,
        options={**frame.options, **options},
        shown={**frame.shown, **shown, "header": sheet.frame.attrs.get("header")},
        unused=[key for key in idle if idle[key]],
    )


def _without_fit(frame: Frame, source: Source, choices: Choices) -> Frame:
    # Drawn points keep their chart, which holds the history for undo.
    main = points_alone(source) if isinstance(source, tuple) else first_rows(choices.sheet)
    return replace(
        frame,
        panels={"main": main, "table": columns_table(choices, None)},
        layout=Layout("main table", WIDTHS),
        unused=(*frame.unused, *NEED_A_FIT),
    )


def _pinned(state: State) -> Result | InputError | None:
    try:
        return result_of(pinned_state(INPUTS, state)) if state["pinned"] else None
    except InputError as error:
        # Without its traceback, the error keeps no frames alive, and so no upload.
        return InputError(error.message)


def _side(
    view: str, result: Result, typed: Typed, pinned: Result | InputError | None
) -> list[Panel]:
    match view:
        case "table":
            return [columns_table(result.choices, result.rows), first_rows(result.choices.sheet)]
        case "training":
            return training_panels(result)
        case "weights":
            return [weights_table(result)]
        case "prediction":
            return prediction_panels(result, typed)
        case "comparison":
            return [comparison(result, pinned)]
    return mistake_panels(result)


def _with_fit(frame: Frame, result: Result, state: State) -> Frame:
    view, on, typed = _view(state), charted(result, state), read_row(result, state["row"])
    pinned = _pinned(state)
    main = main_chart(result, on, typed, pinned if isinstance(pinned, Result) else None)
    side = dict(zip((view, f"{view}2"), _side(view, result, typed, pinned), strict=False))
    heights = HEIGHTS.get(view, ()) if len(side) > 1 else ()
    if view == "mistakes" and heights:
        heights = (len(result.rows.classes) + 2.4, 13.6 - len(result.rows.classes))

    names, label = result.rows.examples.names, result.setup.selection.label
    axes = dict(zip(names, result.rows.titles, strict=True))
    others = {name: title for name, title in axes.items() if name != names[on.across]}
    shown = {
        "x": names[on.across],
        "y": label if on.up is None else names[on.up],
        "lambda": result.recipe.lam,
        "step": result.step,
    }
    return replace(
        frame,
        panels={"main": main, **side},
        layout=Layout(" / ".join(f"main {key}" for key in side), WIDTHS, heights),
        verdict=verdict(result),
        readouts=readouts(result),
        formulas=formulas(result),
        options={**frame.options, "x": axes, "y": others | {label: result.label}},
        shown={**frame.shown, **shown},
        play_until=None if result.step is None else result.training.fit.steps,
        facts={"result": result, "typed": typed},
    )
