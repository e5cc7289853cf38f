"""An earlier fit to compare with. Its settings are the state, so it travels in the link."""

from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlencode

from board import Cell, State, Table, Text, fixed, number
from board.scene.controls import Control
from core import InputError, _
from pages.common.readouts import percent

from ..model.fitted import FittedModel
from ..model.fitting import OPTIMISERS
from ..model.problem import MODELS

SETTINGS = (
    *("points", "label", "features", "positive", "model", "degree", "lambda", "tune", "penalty"),
    *("standardize", "balance", "threshold", "holdout", "seed", "optimiser", "alpha", "step"),
)
LONGEST = 16_000


@dataclass(frozen=True, eq=False)
class Pinned(Control):
    """Settings written as in a link. It has no widget."""

    def _accept(self, value: object) -> str:
        if not isinstance(value, str) or len(value) > LONGEST:
            raise ValueError
        return value

    def _rule(self) -> Text:
        return _("text of at most {count} characters", count=LONGEST)


def pinned_text(controls: Mapping[str, Control], state: State) -> str:
    changed = [key for key in SETTINGS if state[key] != controls[key].default]
    # The degree is always written, so that the defaults too leave something in the link.
    pairs = {key: controls[key].format(state[key]) for key in ("degree", *changed)}
    return urlencode(pairs, safe=",;")


def pinned_state(controls: Mapping[str, Control], state: State) -> State:
    texts = dict(parse_qsl(state["pinned"], keep_blank_values=True))
    settings = {
        key: controls[key].parse(texts[key]) if key in texts else controls[key].default
        for key in SETTINGS
    }
    return {**state, **settings}


def _summary(fitted: FittedModel) -> dict[Text, Text]:
    linear, rows, loss = fitted.model == "linear", fitted.rows, fitted.evaluation.held_out_loss

    def merit(value: float | None) -> str:
        return "–" if value is None else fixed(value, 3) if linear else percent(value)

    penalty = (
        f"{'L1' if fitted.cost_settings.l1 else 'L2'}, λ = {number(fitted.training_settings.lam)}"
    )
    return {
        _("Model"): MODELS[fitted.model],
        _("Label"): fitted.label,
        _("Features"): str(len(fitted.cost_settings.problem.features)),
        _("Polynomial degree"): str(fitted.cost_settings.degree),
        _("Penalty"): penalty,
        _("Optimiser"): "–"
        if fitted.step is None
        else OPTIMISERS[fitted.training_settings.optimiser],
        _("Rows"): f"{len(fitted.y):,}",
        _("Training score"): merit(fitted.merit(rows.train)),
        _("Held-out score"): merit(fitted.merit(rows.held_out)),
        _("Training loss"): number(fitted.evaluation.training_loss),
        _("Held-out loss"): "–" if loss is None else number(loss),
    }


def comparison(fitted: FittedModel, pinned: FittedModel | InputError | None) -> Table:
    title = _("Now and pinned")
    if isinstance(pinned, InputError):
        why = _("The pinned settings give no fit here. {cause}", cause=pinned.message)
        return Table(title, [], [], note=why)
    if pinned is None:
        how = _("Under “Use the fit”, press “Pin this fit”. Then change anything, and compare.")
        return Table(title, [], [], note=how)
    now, then = _summary(fitted), _summary(pinned)
    lines: list[list[Cell | Text | float]] = [
        [name, then[name], Cell(value, strong=value != then[name])] for name, value in now.items()
    ]
    note = _("The score is the accuracy, or R² for a number.")
    if fitted.model != pinned.model:
        note = _("The score is the accuracy, or R². Different models' losses do not compare.")
    return Table(title, ["", _("pinned"), _("now")], lines, note=note, scrolls=True)
