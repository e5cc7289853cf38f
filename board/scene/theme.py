"""Every colour of the product, light and dark.

Charts, formulas and style sheets name a colour ("class1", or "class1/0.3" with an opacity), and
the browser looks it up here, so one frame serves both themes.
"""

# Okabe-Ito hues, darkened or lightened until each passes WCAG AA as text on its paper.
_BLUE = ("#0069a6", "#56b4e9")
_VERMILION = ("#b84a00", "#ff9552")
_GREEN = ("#007556", "#3ccb9f")
_PURPLE = ("#9c3f7f", "#e6a0cb")
_OCHRE = ("#856400", "#e9cf4a")
_SLATE = ("#4f5b8c", "#aab4e8")
_HUES = (_BLUE, _VERMILION, _GREEN, _PURPLE, _OCHRE, _SLATE)

COLORS: dict[str, tuple[str, str]] = {
    "paper": ("#fdfcfa", "#15181d"),
    "panel": ("#f3f1ec", "#20242b"),
    "ink": ("#1d2128", "#eceae5"),
    "muted": ("#595f69", "#a7adb7"),
    "edge": ("#82878f", "#79808b"),
    "grid": ("#e4e1da", "#30353e"),
    "accent": _BLUE,
    "good": _GREEN,
    "bad": ("#b3261e", "#ff8f87"),
    "model": _PURPLE,  # the hypothesis h, and the parameters θ that make it
    "cost": _GREEN,  # J, on training rows
    "heldout": _OCHRE,  # anything scored on rows that the fit never saw
    "rival": _SLATE,  # the method being compared against, such as least squares
    **{f"class{k}": hue for k, hue in enumerate(_HUES)},
}

SYMBOLS = ("circle", "triangle-up", "square", "diamond", "cross", "x", "star")
DASHES = ("solid", "dash", "dot", "dashdot", "longdash", "longdashdot")


def class_color(k: int) -> str:
    return f"class{k % len(_HUES)}"


def class_symbol(k: int) -> str:
    """Seven shapes against six hues keep 42 classes distinct."""
    return SYMBOLS[k % len(SYMBOLS)]


def style_sheet() -> str:
    """The colours as CSS variables, chosen by the root element's `data-theme`."""
    return "".join(
        f"{selector}{{color-scheme:{scheme};"
        + "".join(f"--{name}:{pair[index]};" for name, pair in COLORS.items())
        + "}\n"
        for index, (selector, scheme) in enumerate(
            [(":root", "light"), (':root[data-theme="dark"]', "dark")]
        )
    )
