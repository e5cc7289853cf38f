"""The main chart: the model over two features, or its curve over one."""

from dataclasses import dataclass, replace

import numpy as np

import core
from board import (
    DASHES,
    Axis,
    Chart,
    Editable,
    Field,
    State,
    Text,
    Trace,
    class_color,
    class_symbol,
    diverging,
    dots,
    guide,
    line,
    number,
    rings,
)
from core import Matrix, Vector, _
from pages.common.curve import probability_axis
from pages.common.plane import Drawn, Plane, points

from ..model.fitted import FittedModel
from ..model.sources import DRAWN_CLASSES, MADE_UP, brief
from .typed import Typed

SQUARE = Plane.square(1.5)
CURVE_POINTS = 240
# With more points than this, rings round the mistakes would hide the rest.
MOST_RINGED = 360
FEW_CLASSES = 6
PINNED = _("pinned")


@dataclass(frozen=True)
class Charted:
    """The columns of X on the axes. With `up` None, the label is on the upright axis."""

    across: int
    up: int | None

    @property
    def columns(self) -> list[int]:
        return [self.across] if self.up is None else [self.across, self.up]


def charted(fitted: FittedModel, state: State) -> Charted:
    if isinstance(fitted.source, tuple):
        return Charted(0, 1)
    names, telling = fitted.rows.examples.names, fitted.rows.telling
    x, y = (names.index(state[key]) if state[key] in names else None for key in "xy")
    across = x if x is not None else next((j for j in telling if j != y), telling[0])
    if y is not None and y != across:
        return Charted(across, y)
    if fitted.model == "linear" or state["y"] == fitted.cost_settings.problem.label:
        return Charted(across, None)
    return Charted(across, next((j for j in telling if j != across), None))


def padded_axis(title: Text, low: float, high: float) -> Axis:
    margin = 0.07 * (high - low) if high - low > 1e-9 * abs(high) else max(1, abs(high) / 10)
    return Axis(title, float(low - margin), float(high + margin))


def _axis(fitted: FittedModel, j: int, typed: Typed) -> Axis:
    rows = fitted.rows
    low, high = min(rows.lowest[j], typed.x[j]), max(rows.highest[j], typed.x[j])
    axis = padded_axis(rows.titles[j], low, high)
    if rows.examples.levels[j] is None:
        return axis
    return Axis(axis.title, -0.25, 1.25, ticks={0: _("no"), 1: _("yes")})


def _slice(fitted: FittedModel, on: Charted, typed: Typed, nodes: Matrix) -> Matrix:
    """A row of X for each node, with the features that are off the chart held fixed."""
    X = np.tile(typed.x, (len(nodes), 1))
    for j in on.columns:
        # A text feature has one value at a time, so its other indicators are 0.
        X[:, fitted.rows.columns_of(fitted.rows.examples.sources[j])] = 0
    X[:, on.columns] = nodes
    return X


def _pinned_scores(fitted: FittedModel, pinned: FittedModel, X: Matrix) -> Matrix:
    """The pinned fit on the same slice. Features that only it has are typical."""
    theirs, names = np.tile(pinned.rows.typical, (len(X), 1)), fitted.rows.examples.names
    for j, name in enumerate(pinned.rows.examples.names):
        if name in names:
            theirs[:, j] = X[:, names.index(name)]
    return pinned.scores(theirs)


def _title(fitted: FittedModel, on: Charted, typed: Typed) -> Text:
    rows = fitted.rows
    title: Text = _("The fitted curve") if on.up is None else _("The fitted boundary")
    if fitted.model == "linear" and on.up is not None:
        title = _("Lines of equal prediction")
    shown = {rows.examples.sources[j] for j in on.columns}
    others = set(rows.examples.sources) - shown
    if others & set(typed.given):
        title = _("{title}, other features as in your row", title=title)
    elif any(level for j, level in enumerate(rows.examples.levels) if j not in on.columns):
        title = _("{title}, other features at their mean or commonest value", title=title)
    elif others:
        title = _("{title}, other features at their mean", title=title)
    if len(rows.sample) < len(fitted.y):
        return _(
            "{title} ({drawn:,} of {count:,} rows drawn)",
            title=title,
            drawn=len(rows.sample),
            count=len(fitted.y),
        )
    return title


def _examples(
    fitted: FittedModel, x: Vector, y: Vector, groups: core.Labels, legend: dict[int, Text]
) -> list[Trace]:
    """The sampled rows, with a mark for each hue in the legend. Held-out rows are hollow."""
    held = np.isin(fitted.rows.sample, fitted.rows.held_out)
    size = 10 if len(x) <= 120 else 8 if len(x) <= MOST_RINGED else 7
    marks = []
    for hue, name in legend.items():
        for hollow in (True, False):
            mine = (groups == hue) & (held == hollow)
            named = None if hollow else name
            color, symbol = class_color(hue), class_symbol(hue)
            mark = dots(
                x[mine], y[mine], color, symbol=symbol, size=size, hollow=hollow, name=named
            )
            if hollow:
                mark["marker"] |= {"size": size - 2, "line": {"width": 1.3}}
            elif size < 10:
                mark["marker"]["line"]["width"] = 0.5
            marks.append(mark)
    if held.any():
        marks.append(
            dots([], [], "muted", symbol="square", hollow=True, name=_("hollow: held out"))
        )
    return marks


def _class_names(fitted: FittedModel) -> list[Text]:
    """A bare 0 or 1 says nothing without its column, and many names have to be short."""
    names = fitted.rows.classes
    if len(names) > FEW_CLASSES:
        return [brief(name, 9) for name in names]
    if len(names) <= 3 and all(isinstance(name, str) and name.isdigit() for name in names):
        return [_("{column} = {value}", column=brief(fitted.label, 12), value=n) for n in names]
    return list(names)


def _classes(fitted: FittedModel) -> tuple[core.Labels, dict[int, Text]]:
    """Each sampled row's hue, and the hues' names."""
    y = fitted.y[fitted.rows.sample]
    if fitted.model != "linear":
        return np.array(fitted.hues)[y], dict(zip(fitted.hues, _class_names(fitted), strict=True))
    middle = float(np.median(y))
    names = [f"≤ {number(middle)}", f"> {number(middle)}"]
    titles = [_("{label} {range}", label=fitted.label, range=name) for name in names]
    return (y > middle).astype(np.intp), dict(enumerate(titles))


def _outline(plane: Plane, fitted: FittedModel, Z: Matrix, color: str, **style: object) -> Trace:
    if fitted.model == "linear":
        levels = np.unique(np.quantile(fitted.y[fitted.rows.sample], [0.1, 0.3, 0.5, 0.7, 0.9]))
        x, y = plane.grid.contours(Z, levels.tolist())
        return line(x, y, color, width=2, **style)  # type: ignore[arg-type]
    if Z.ndim == 1:
        return plane.boundary(Z - np.clip(fitted.cut, -1e300, 1e300), color, **style)
    return plane.borders(Z.T.reshape(-1, plane.size, plane.size), color, **style)


def _field(plane: Plane, fitted: FittedModel, Z: Matrix) -> Field:
    if fitted.model == "linear":
        values = np.sort(fitted.y[fitted.rows.sample])
        return diverging(plane.grid, np.interp(Z, values, np.linspace(0, 1, len(values))))
    colors = [class_color(hue) for hue in fitted.hues]
    if Z.ndim == 1:
        return plane.field(plane.grid.square(Z), *colors)
    K, H = Z.shape[1], fitted.probabilities(Z)
    if fitted.model == "softmax":
        sure = (H.max(axis=1) - 1 / K) / (1 - 1 / K)
    else:
        # These need not add up to 1, so the winner is only as sure as its lead.
        second, first = np.partition(H, -2, axis=1)[:, -2:].T
        sure = first - second
    field = plane.regions(Z.T.reshape(K, plane.size, plane.size), plane.grid.square(sure))
    ramps = tuple((color, *ramp[1:]) for color, ramp in zip(colors, field.ramps, strict=True))
    return replace(field, ramps=ramps)


def _star(x: float, y: float) -> Trace:
    return dots(x, y, symbol="star", size=20, name=_("your row"))


def _editable(drawn: Drawn) -> Editable:
    names = [_("Class {number}", number=k) for k in range(DRAWN_CLASSES)]
    return Editable("points", np.reshape(drawn, (-1, 3)), names)


def _plane_chart(
    fitted: FittedModel, on: Charted, typed: Typed, pinned: FittedModel | None
) -> Chart:
    source, sample = fitted.source, fitted.rows.sample
    plane = SQUARE
    if not isinstance(source, tuple):
        across, up = (_axis(fitted, j, typed) for j in on.columns)
        plane = Plane(across, up, equal=source in MADE_UP)
    X = _slice(fitted, on, typed, plane.grid.nodes)
    Z = fitted.scores(X)
    x, y = fitted.rows.examples.X[sample][:, on.columns].T
    marks = [*_examples(fitted, x, y, *_classes(fitted)), _outline(plane, fitted, Z, "model")]
    if pinned:
        earlier = _pinned_scores(fitted, pinned, X)
        marks.append(_outline(plane, pinned, earlier, "ink", dash="dot", name=PINNED))
    if fitted.model != "linear" and len(sample) <= MOST_RINGED:
        wrong = (fitted.predicted != fitted.y)[sample]
        marks.append(rings(x[wrong], y[wrong], "ink/0.6", name=_("mistake")))
        marks[-1]["marker"] |= {"size": 17, "line": {"width": 1.3}}
    if typed.given:
        marks.append(_star(*typed.x[on.columns]))
    editable = _editable(source) if isinstance(source, tuple) else None
    title = _title(fitted, on, typed)
    return plane.chart(title, marks, field=_field(plane, fitted, Z), editable=editable)


def _heights(fitted: FittedModel, Z: Matrix) -> Matrix:
    """A row for each curve."""
    if fitted.model == "linear":
        return Z[None]
    return fitted.probabilities(Z).T[1 if fitted.model == "logistic" else 0 :]


def _curve_chart(
    fitted: FittedModel, on: Charted, typed: Typed, pinned: FittedModel | None
) -> Chart:
    across, sample = _axis(fitted, on.across, typed), fitted.rows.sample
    along = np.linspace(*across.span, CURVE_POINTS)
    X = _slice(fitted, on, typed, along[:, None])
    x, y = fitted.rows.examples.X[sample, on.across], fitted.y[sample]
    curves = _heights(fitted, fitted.scores(X))
    scatter = np.random.default_rng(0).random(len(y))
    if fitted.model == "linear":
        up = padded_axis(fitted.label, fitted.y.min(), fitted.y.max())
        marks = _examples(fitted, x, y, np.zeros(len(y), dtype=np.intp), {0: _("training")})
    elif fitted.model == "logistic":
        up = probability_axis(_("Probability of {name}", name=_class_names(fitted)[1]))
        marks = _examples(fitted, x, y + (2 * y - 1) * 0.11 * scatter, *_classes(fitted))
        marks.append(guide(across.span, [fitted.threshold] * 2))
    else:
        # Each class has a lane of its own under the curves.
        up = replace(probability_axis(_("Probability")), low=-0.35, high=1.05)
        lanes = -0.04 - 0.29 * (y + 0.7 * scatter) / len(curves)
        marks = _examples(fitted, x, lanes, *_classes(fitted))
    if len(curves) == 1:
        marks.append(line(along, curves[0], "model", width=4))
    else:
        for hue, curve in zip(fitted.hues, curves, strict=True):
            marks.append(line(along, curve, class_color(hue), dash=DASHES[hue % len(DASHES)]))
    if pinned:
        earlier = _heights(pinned, _pinned_scores(fitted, pinned, X))
        gapped = np.tile(np.append(along, np.nan), len(earlier))
        heights = np.column_stack([earlier, earlier[:, -1]]).ravel()
        marks.append(line(gapped, heights, width=2, dash="dot", name=PINNED))
    if typed.given:
        here = _heights(fitted, fitted.scores(typed.x[None])).max()
        marks.append(_star(typed.x[on.across], here))
    return Chart(_title(fitted, on, typed), across, up, marks)


def main_chart(fitted: FittedModel, on: Charted, typed: Typed, pinned: FittedModel | None) -> Chart:
    if pinned and not comparable(fitted, pinned):
        pinned = None
    return (_curve_chart if on.up is None else _plane_chart)(fitted, on, typed, pinned)


def comparable(fitted: FittedModel, pinned: FittedModel) -> bool:
    """Whether both predict the same kind of thing about the same label."""
    same_label = fitted.cost_settings.problem.label == pinned.cost_settings.problem.label
    return same_label and (fitted.model == "linear") == (pinned.model == "linear")


def points_alone(drawn: Drawn) -> Chart:
    """The drawn points, while they allow no fit."""
    table = np.reshape(drawn, (-1, 3))
    marks = points(table[:, :2], table[:, 2].astype(np.intp), [None] * DRAWN_CLASSES)
    return SQUARE.chart(_("Your points"), marks, editable=_editable(drawn))
