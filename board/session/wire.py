"""A frame as named parts of JSON, so that only the parts that changed need be sent and drawn."""

from base64 import b64encode
from collections.abc import Callable, Collection, Iterator
from functools import cache
from typing import Any

import msgspec
import numpy as np

from core.messages import Message, _

from ..scene.controls import State
from ..scene.course import Scene
from ..scene.formulas import listing, mathml
from ..scene.frame import Frame, Readout
from ..scene.language import Text, translate
from ..scene.marks import Caption, Trace
from ..scene.panels import Cell, Chart, Chart3D, Table
from ..scene.theme import class_color, class_symbol
from ..scene.tour import at_step, without

Parts = dict[str, bytes]


@cache
def encoder(lang: str) -> Callable[[Any], bytes]:
    """JSON with every message in `lang`."""

    def plain(value: Any) -> Any:
        if isinstance(value, Message):
            return translate(value, lang)
        if isinstance(value, Caption):
            return value.written(lang)
        return value.tolist()  # one of NumPy's arrays or numbers

    return msgspec.json.Encoder(enc_hook=plain).encode


def frame_parts(
    scene: Scene,
    state: State,
    frame: Frame,
    lang: str,
    step: int = 0,
    concealed: Collection[str] = (),
) -> Parts:
    """Of the whole board, or of what a `step` of the tour has in view."""
    is_task = 0 < step <= len(scene.tour)
    parts: dict[str, Any] = {
        "met": bool(scene.challenge and scene.challenge.met(state, frame)),
        "done": step if is_task and scene.tour[step - 1].done(state, frame) else 0,
    }
    if step:
        frame = at_step(frame, scene.tour, step, scene.controls_at(step))
    else:
        concealed = [*concealed, *scene.tour_only.split()]
    parts |= _parts(scene, without(frame, concealed) if concealed else frame, lang)
    encode = encoder(lang)
    return {name: encode(part) for name, part in parts.items()}


def _parts(scene: Scene, frame: Frame, lang: str) -> Iterator[tuple[str, Any]]:
    kinds = {key: type(panel).__name__ for key, panel in frame.panels.items()}
    yield "grid", vars(frame.layout or scene.layout) | {"kinds": kinds}
    yield "verdict", frame.verdict
    yield "readouts", [_readout(readout, lang) for readout in frame.readouts]
    yield "formulas", [{"math": mathml(f.latex)} | listing(f.code) for f in frame.formulas]
    yield "numbers", [{k: translate(v, lang) for k, v in f.values.items()} for f in frame.formulas]
    yield "options", {key: list(options.items()) for key, options in frame.options.items()}
    shown = {"values": dict(frame.shown), "playUntil": frame.play_until}
    yield "shown", shown | {"unused": list(frame.unused)}
    for key, panel in frame.panels.items():
        if isinstance(panel, Table):
            yield f"{key}:table", _table(panel, lang)
        else:
            yield from ((f"{key}:{name}", part) for name, part in _chart(panel))


def _readout(readout: Readout, lang: str) -> dict[str, Any]:
    text = readout.text
    if text is None:
        text = translate(tuple(np.ravel(readout.value).tolist()), lang)
    return vars(readout) | {"text": text}


def _table(table: Table, lang: str) -> dict[str, Any]:
    def cell(value: Cell | Text | float) -> dict[str, Any] | str:
        if isinstance(value, Cell):
            return vars(value) | {"text": translate(value.text, lang)}
        return translate(value, lang)

    return vars(table) | {"rows": [[cell(value) for value in row] for row in table.rows]}


def _legend_entry(mark: Trace) -> dict[str, Any]:
    style = mark.get("marker") if mark["mode"] == "markers" else mark["line"]
    filled = {"color": mark["fillcolor"], "symbol": "square"} if "fill" in mark else {}
    return {"name": mark["name"].text, **(style or {}), **filled}


def _summary(chart: Chart) -> Text:
    if isinstance(chart, Chart3D):
        over = (chart.x.title or "", chart.y.title or "")
        return _(
            "{title}: a 3-D chart of {z} over {xy}.", title=chart.title, z=chart.z.title, xy=over
        )
    if chart.x.title is None or chart.y.title is None:
        return chart.title
    return _(
        "{title}: a chart of {y} against {x}.", title=chart.title, y=chart.y.title, x=chart.x.title
    )


def _chart(chart: Chart) -> Iterator[tuple[str, Any]]:
    legend = [_legend_entry(mark) for mark in chart.marks if "name" in mark]
    yield (
        "head",
        {"title": chart.title, "legend": legend, "summary": chart.summary or _summary(chart)},
    )
    yield "plot", {"layout": chart.layout(), "equal": chart.equal, "marks": len(chart.marks)}
    yield "pending", chart.pending
    for index, mark in enumerate(chart.marks):
        yield str(index), chart.trace(mark)
    if chart.field:
        rows, columns = chart.field.shades.shape
        yield "ground", vars(chart.field) | {"shades": None, "rows": rows, "columns": columns}
        yield "shades", b64encode(chart.field.shades[::-1].tobytes()).decode()
    if chart.handles:
        yield "handles", list(chart.handles)
    if chart.editable:
        classes = [
            {"name": name, "color": class_color(k), "symbol": class_symbol(k)}
            for k, name in enumerate(chart.editable.classes)
        ]
        yield "editable", vars(chart.editable) | {"classes": classes}
