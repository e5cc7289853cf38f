"""What a phone needs to add the site to its home screen."""

import json
from io import BytesIO

import numpy as np
from PIL import Image, ImageDraw

from board.scene.theme import COLORS

SIZES = (192, 512)
_DRAWN_AT = 2048
PAPER, ACCENT = COLORS["paper"][0], COLORS["accent"][0]


def icon_name(size: int) -> str:
    return f"icon-{size}.png"


def icons() -> dict[str, bytes]:
    """An S-curve, within the middle that a phone's mask leaves."""
    picture = Image.new("RGB", (_DRAWN_AT, _DRAWN_AT), ACCENT)
    pen, along = ImageDraw.Draw(picture), np.linspace(-1, 1, 400)
    for x, y in zip(0.5 + 0.27 * along, 0.5 - 0.19 * np.tanh(3.5 * along), strict=True):
        pen.circle((x * _DRAWN_AT, y * _DRAWN_AT), _DRAWN_AT / 26, PAPER)
    files = {}
    for size in SIZES:
        picture.resize((size, size), Image.Resampling.LANCZOS).save(png := BytesIO(), "PNG")
        files[icon_name(size)] = png.getvalue()
    return files


def manifest(folder: str) -> bytes:
    """It lies in the site's root, and the icons in `folder`."""
    listed = [
        {"src": f"{folder}/{icon_name(size)}", "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in SIZES
    ]
    looks = {"display": "standalone", "background_color": PAPER, "theme_color": PAPER}
    return json.dumps({"name": "Logit Lab", "start_url": "./", "icons": listed, **looks}).encode()
