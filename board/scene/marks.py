"""The marks of a chart, as Plotly traces in plain dicts.

All 2-D marks are scatter traces, which Plotly can move without redrawing the chart. That holds
while only their arrays and texts change, so keep a chart's list of marks the same from frame to
frame, and give a mark no points in place of leaving it out. A `name` puts it in the legend.
"""

import html
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .language import Text, translate
from .theme import class_color, class_symbol

Trace = dict[str, Any]

# How much to scale a shape for it to weigh as much as a circle.
_LOOKS_AS_LARGE = {"triangle-up": 1.2, "square": 0.9}


class Caption:
    """Text inside a plot. Plotly reads tags there, so they are escaped."""

    __slots__ = ("text",)

    def __init__(self, text: Text) -> None:
        self.text = text

    def written(self, lang: str) -> str:
        # Plotly removes an empty label, and could not bring it back without a redraw.
        text = translate(self.text, lang) or " "
        return html.escape(text, quote=False).replace("\n", "<br>")


def _scatter(x: ArrayLike, y: ArrayLike, mode: str, name: Text | None, **style: Any) -> Trace:
    trace = {"type": "scatter", "mode": mode, "x": x, "y": y, **style}
    return trace | ({"showlegend": False} if name is None else {"name": Caption(name)})


def line(
    x: ArrayLike,
    y: ArrayLike,
    color: str = "ink",
    *,
    width: float = 3,
    dash: str = "solid",
    name: Text | None = None,
) -> Trace:
    """NaN lifts the pen."""
    # Plotly's simplifying shows as corners on a thick curve.
    stroke = {"color": color, "width": width, "dash": dash, "simplify": False}
    return _scatter(x, y, "lines", name, line=stroke)


def guide(x: ArrayLike, y: ArrayLike, color: str = "muted") -> Trace:
    """A thin dotted line that helps to read the others."""
    return line(x, y, color, width=2, dash="dot")


def _between(*corners: ArrayLike) -> NDArray[np.float64]:
    """One coordinate of many separate strokes, each visiting its corners in turn."""
    return np.stack(np.broadcast_arrays(*corners, np.nan), axis=-1).ravel()


def segments(
    x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, color: str = "ink", **style: Any
) -> Trace:
    """Separate strokes from (x0, y0) to (x1, y1), styled like `line`."""
    x0, y0, x1, y1 = np.broadcast_arrays(x0, y0, x1, y1)
    return line(_between(x0, x1), _between(y0, y1), color, **style)


def area(x: ArrayLike, y: ArrayLike, color: str, *, name: Text | None = None) -> Trace:
    """A filled outline. Give the colour an opacity: "cost/0.2"."""
    return _scatter(x, y, "lines", name, fill="toself", fillcolor=color, line={"width": 0})


def bars(
    at: ArrayLike,
    values: ArrayLike,
    color: str,
    *,
    base: ArrayLike = 0.0,
    thickness: float = 0.7,
    horizontal: bool = False,
    name: Text | None = None,
) -> Trace:
    """Bars centred on `at`, from `base` to `values`; `thickness` is in the units of `at`."""
    at, values, base = np.broadcast_arrays(at, values, base)
    low, high = at - thickness / 2, at + thickness / 2
    across, along = _between(low, low, high, high), _between(base, values, values, base)
    return area(*((along, across) if horizontal else (across, along)), color, name=name)


def dots(
    x: ArrayLike,
    y: ArrayLike,
    color: str = "ink",
    *,
    symbol: str = "circle",
    size: float = 11,
    hollow: bool = False,
    name: Text | None = None,
) -> Trace:
    size *= _LOOKS_AS_LARGE.get(symbol, 1)
    marker = {"color": color, "size": size, "symbol": f"{symbol}-open" if hollow else symbol}
    outline = {"width": 2} if hollow else {"width": 0 if "/" in color else 1, "color": "paper"}
    return _scatter(x, y, "markers", name, marker=marker | {"line": outline})


def class_dots(
    x: ArrayLike,
    y: ArrayLike,
    classes: ArrayLike,
    names: Sequence[Text | None],
    *,
    opacity: float = 1,
    **style: Any,
) -> list[Trace]:
    """One mark a class, in its colour and shape. A name of None stays out of the legend."""
    x, y, classes = np.asarray(x), np.asarray(y), np.asarray(classes)
    fade = "" if opacity == 1 else f"/{opacity}"
    return [
        dots(
            x[classes == k],
            y[classes == k],
            class_color(k) + fade,
            symbol=class_symbol(k),
            name=name,
            **style,
        )
        for k, name in enumerate(names)
    ]


def rings(x: ArrayLike, y: ArrayLike, color: str = "ink", *, name: Text | None = None) -> Trace:
    """Circles around points, such as the mistakes."""
    return dots(x, y, color, size=21, hollow=True, name=name)


def labels(
    x: ArrayLike,
    y: ArrayLike,
    texts: Text | Sequence[Text],
    color: str = "ink",
    *,
    side: str | Sequence[str] = "top center",
    size: float = 16,
) -> Trace:
    """Words on the figure. `side` is where they sit from their point, such as "bottom right"."""
    texts = [texts] if isinstance(texts, Text) else texts
    return _scatter(
        x,
        y,
        "text",
        None,
        text=[Caption(text) for text in texts] or [" "],
        textposition=[side] * max(1, len(texts)) if isinstance(side, str) else list(side),
        textfont={"color": color, "size": size},
    )


def arrow(
    x: ArrayLike, y: ArrayLike, color: str = "ink", *, width: float = 3, name: Text | None = None
) -> Trace:
    """A line through the points, with a head on the last."""
    sizes = [0] * (np.size(x) - 1) + [16]
    head = {"symbol": "arrow", "angleref": "previous", "size": sizes, "color": color, "opacity": 1}
    stroke = {"color": color, "width": width}
    return _scatter(x, y, "lines+markers", name, line=stroke, marker=head | {"line": {"width": 0}})


def surface(
    x: ArrayLike, y: ArrayLike, Z: ArrayLike, colors: Sequence[str], *, opacity: float = 1
) -> Trace:
    """A sheet for a 3-D chart, shaded from the bottom of the z axis to its top."""
    return {
        "type": "surface",
        "x": x,
        "y": y,
        "z": Z,
        "colorscale": [[i / (len(colors) - 1), color] for i, color in enumerate(colors)],
        "showscale": False,
        "opacity": opacity,
        "contours": {axis: {"highlight": False} for axis in "xyz"},
        "lighting": {"ambient": 0.85, "diffuse": 0.3, "specular": 0},
    }


def lifted(mark: Trace, z: ArrayLike) -> Trace:
    """A line, dots or labels, given heights for a 3-D chart."""
    trace: Trace = mark | {"type": "scatter3d", "z": z}
    if "marker" in mark:
        # WebGL has no triangle, and draws its markers twice as large and its lines half as thick.
        symbol = mark["marker"]["symbol"].replace("triangle-up", "diamond")
        trace["marker"] = mark["marker"] | {"symbol": symbol, "size": mark["marker"]["size"] / 2}
    if "line" in mark:
        trace["line"] = mark["line"] | {"width": mark["line"]["width"] * 2}
        trace["line"].pop("simplify", None)
    return trace
