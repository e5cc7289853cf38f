"""A chart's marks as a small wordless picture, for the home page."""

from base64 import b64encode

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .marks import Trace
from .panels import Axis, Chart
from .theme import style_sheet

SIZE = 120
MOST_DOTS = 60


def _pixels(axis: Axis, values: ArrayLike) -> NDArray[np.float64]:
    scale = np.log if axis.log else np.positive
    low, high = scale(axis.span)
    shares = (scale(np.array(values, dtype=float, ndmin=1)) - low) / (high - low)
    return SIZE * shares.clip(-9, 9)


def _path(chart: Chart, mark: Trace) -> str:
    x, y = _pixels(chart.x, mark["x"]), SIZE - _pixels(chart.y, mark["y"])
    drawn = np.isfinite(x + y)
    if mark["mode"] == "markers":
        color, width = mark["marker"]["color"], 4.5
        few = slice(None, None, 1 + len(x) // MOST_DOTS)
        steps = [f"M{u:.0f} {v:.0f}h0" for u, v in zip(x[drawn][few], y[drawn][few], strict=True)]
    else:
        color, width = mark["line"]["color"], 0.7 * mark["line"]["width"]
        pens = np.where(np.append(False, drawn[:-1]), "L", "M")[drawn]
        steps = [f"{p}{u:.1f} {v:.1f}" for p, u, v in zip(pens, x[drawn], y[drawn], strict=True)]
    name, _slash, opacity = color.partition("/")
    style = f"stroke:var(--{name});stroke-width:{width:.1f};opacity:{opacity or 1}"
    return f'<path d="{"".join(steps)}" style="{style}"/>'


def _is_plain(mark: Trace) -> bool:
    hollow = mark.get("marker", {}).get("symbol", "").endswith("-open")
    return mark["mode"] != "text" and "fill" not in mark and not hollow


def thumbnail(chart: Chart) -> str:
    """The address of an SVG image that follows the page's light or dark scheme."""
    light, dark = style_sheet().replace('[data-theme="dark"]', "").splitlines()
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {SIZE} {SIZE}" fill="none" '
        'stroke-linecap="round" stroke-linejoin="round" style="background:var(--panel)">'
        f"<style>{light}@media(prefers-color-scheme:dark){{{dark}}}</style>"
        + "".join(_path(chart, mark) for mark in chart.marks if _is_plain(mark))
        + "</svg>"
    )
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
