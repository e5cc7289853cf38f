"""Turn messages and numbers into the learner's text, from the gettext catalogues in `locales/`."""

import inspect
import math
import os
import re
from functools import cache
from pathlib import Path

from core.messages import Message

LANGUAGES = {"en": "English", "zh": "中文"}
LOCALES = Path(__file__).parents[2] / "locales"
# The environment variable that `logitlab --lang` sets.
DEFAULT_LANGUAGE = "LOGITLAB_LANG"

# A plain string is shown as it is, in every language: a symbol, a number, or a user's own text.
Text = Message | str

# Read on first use. The web edition brings them ready-made, and does without Babel.
CATALOGUES: dict[str, dict[str, str]] = {}

_CODE_PAGES = {"cp1250": "bs cs hr hu pl ro sk sl sq", "cp1251": "be bg kk mk ru sr uk"}
_LIST_SEPARATORS = {"en": ", ", "zh": "、"}
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def choose_language(asked: str | None, locale: str | None) -> str:
    """The link's language if it names one, else the server's, else the browser's, else English."""
    browser = (locale or "").partition("-")[0].lower()
    wishes = (asked, os.environ.get(DEFAULT_LANGUAGE), browser)
    return next((code for code in wishes if code in LANGUAGES), None) or "en"


def encodings(locale: str) -> list[str]:
    """What a file may be saved in: Unicode, or the code pages of Windows where its owner lives."""
    language = locale.partition("-")[0].lower()
    chinese = "big5" if re.search("-(TW|HK|MO|Hant)", locale) else "gb18030"
    own = next((page for page, users in _CODE_PAGES.items() if language in users.split()), "cp1252")
    return ["utf_8", "utf_16", "utf_16_be", "utf_16_le", chinese, own]


def superscript(n: int) -> str:
    return str(n).translate(_SUPERSCRIPTS)


def subscript(n: int) -> str:
    return str(n).translate(_SUBSCRIPTS)


def number(value: float, digits: int = 3) -> str:
    """Significant digits, a true minus sign, and a power of ten for the very large or small."""
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    rounded = float(f"{value:.{digits}g}") + 0.0
    if rounded == 0 or 1e-3 <= abs(rounded) < 1e5:
        text = f"{value:.0f}" if abs(rounded) >= 10**digits else f"{rounded:.{digits}g}"
    else:
        mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
        text = f"{float(mantissa):.{digits}g}×10{superscript(int(exponent))}"
        text = text.replace("1×", "") if abs(float(mantissa)) == 1 else text
    return text.replace("-", "−")


def fixed(value: float, places: int = 2) -> str:
    """A set number of decimals, so that a changing value holds still."""
    if abs(value) >= 1e5:
        return number(value)
    return f"{round(value, places) + 0.0:.{places}f}".replace("-", "−")


def signed(value: float, places: int = 2) -> str:
    """A later term of a sum: "+ 1.03" or "− 1.03"."""
    return f"{'−' if round(value, places) < 0 else '+'} {fixed(abs(value), places)}"


class _Number(float):
    def __format__(self, spec: str) -> str:
        return super().__format__(spec).replace("-", "−") if spec else number(float(self))


def catalogue(lang: str) -> dict[str, str]:
    if lang not in CATALOGUES:
        CATALOGUES[lang] = _read_catalogue(lang)
    return CATALOGUES[lang]


def _read_catalogue(lang: str) -> dict[str, str]:
    from babel.messages.pofile import read_po

    entries: dict[str, str] = {}
    # On a USB stick or in a zip file, macOS puts a binary `._name` beside each file.
    for path in sorted((LOCALES / lang).glob("[!.]*.po")):
        with path.open("rb") as file:
            entries |= {str(m.id): str(m.string) for m in read_po(file) if m.id and m.string}
    return entries


@cache
def _template(source: str, lang: str) -> str:
    key = inspect.cleandoc(source)
    return catalogue(lang).get(key, key)


def translate(text: object, lang: str) -> str:
    """A message in `lang`. Without values its braces are literal, so it may hold LaTeX."""
    if isinstance(text, Message):
        template = _template(text.template, lang)
        if not text.values:
            return template
        return template.format_map({name: _value(value, lang) for name, value in text.values})
    if isinstance(text, tuple):
        return _LIST_SEPARATORS[lang].join(translate(item, lang) for item in text)
    return number(text) if isinstance(text, float) else str(text)


def _value(value: object, lang: str) -> object:
    if isinstance(value, Message | tuple):
        return translate(value, lang)
    return _Number(value) if isinstance(value, float) else value
