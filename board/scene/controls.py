"""Controls, declared once. A declaration draws the widget, reads and writes the link, and checks
every live message."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, TypeGuard

from core.messages import InputError, _

from .language import Text
from .uploaded import Uploaded

State = Mapping[str, Any]
Options = Mapping[str, Text]

LONGEST_TEXT = 2000
MOST_PICKS = 500
# The `group` for what few learners need. It starts folded.
MORE = _("More")


@dataclass(frozen=True, eq=False)
class Widget:
    """Anything in the control column.

    when:   shows it only in some states
    group:  puts it under a heading that folds
    resets: controls that go back to their defaults when the learner changes this one
    """

    key: str
    label: Text
    _: KW_ONLY
    when: Callable[[State], bool] | None = None
    group: Text | None = None
    resets: tuple[str, ...] = ()

    def describe(self) -> dict[str, Any]:
        """What the browser needs to draw it: every field that is not a function."""
        fields = {name: value for name, value in vars(self).items() if not callable(value)}
        return fields | {"kind": type(self).__name__}


@dataclass(frozen=True, eq=False)
class Button(Widget):
    """Sets the controls that `action(state)` returns. It is off while one of `sets` is locked."""

    action: Callable[[State], State]
    sets: tuple[str, ...]


@dataclass(frozen=True)
class File:
    name: str
    content: bytes
    media_type: str = "text/plain"


@dataclass(frozen=True, eq=False)
class Download(Widget):
    """Saves the file that `make(state)` returns. `state["lang"]` is the learner's language."""

    make: Callable[[State], File]


@dataclass(frozen=True, eq=False, kw_only=True)
class Control(Widget):
    """A widget that holds part of the state.

    A default of None leaves the value to the scene, which reports it in `Frame.shown`.
    """

    default: Any = None

    def check(self, value: object) -> Any:
        """The value as scenes get it (always hashable), or InputError."""
        if value is None and self.default is None:
            return None
        try:
            return self._accept(value)
        except (ValueError, TypeError, OverflowError):
            raise self._refusal(value) from None

    def parse(self, text: str) -> Any:
        try:
            return self._accept(self._decode(text))
        except (ValueError, TypeError, OverflowError, RecursionError):
            raise self._refusal(text) from None

    def format(self, value: Any) -> str:
        return str(value)

    def _decode(self, text: str) -> object:
        return text

    def _accept(self, value: object) -> Any:
        if not isinstance(value, str) or len(value) > LONGEST_TEXT:
            raise ValueError
        value.encode()  # JSON can spell half a character, which no reply could carry
        return value

    def _rule(self) -> Text:
        return _("text of at most {count} characters", count=LONGEST_TEXT)

    def _refusal(self, value: object) -> InputError:
        return InputError(
            _(
                "{label} cannot be “{value}”: it must be {rule}.",
                label=self.label or self.key,
                value=str(value)[:40],
                rule=self._rule(),
            )
        )


def _is_number(value: object) -> TypeGuard[float]:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _shortest(value: float) -> str:
    return repr(value + 0.0).removesuffix(".0")


@dataclass(frozen=True, eq=False)
class Slider(Control):
    """A number from `low` to `high`, with a box for an exact value.

    track: the part of that range which the slider covers; boxes, links and buttons reach it all
    zero:  a logarithmic slider also has a true 0 at its left end
    play:  steps a second; adds play, step and rewind
    shown: False for a number that only a handle on a chart moves
    """

    low: float
    high: float
    _: KW_ONLY
    track: tuple[float, float] | None = None
    log: bool = False
    zero: bool = False
    integer: bool = False
    play: float = 0
    color: str | None = None
    shown: bool = True

    def describe(self) -> dict[str, Any]:
        return super().describe() | {"rule": self._rule()}

    def format(self, value: float) -> str:
        return _shortest(value)

    def _decode(self, text: str) -> float:
        return float(text.replace("−", "-"))

    def _accept(self, value: object) -> float:
        if not _is_number(value):
            raise TypeError
        if not (self.low <= value <= self.high or (self.zero and value == 0)):
            raise ValueError
        if self.integer and value != int(value):
            raise ValueError
        return int(value) if self.integer else float(value)

    def _rule(self) -> Text:
        low, high = float(self.low), float(self.high)
        if self.integer:
            return _("a whole number from {low} to {high}", low=low, high=high)
        if self.zero:
            return _("0, or a number from {low} to {high}", low=low, high=high)
        return _("a number from {low} to {high}", low=low, high=high)


@dataclass(frozen=True, eq=False, kw_only=True)
class Toggle(Control):
    default: bool | None = False

    def format(self, value: bool) -> str:
        return str(int(value))

    def _decode(self, text: str) -> bool | None:
        return {"1": True, "true": True, "0": False, "false": False}.get(text.lower())

    def _accept(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise TypeError
        return value

    def _rule(self) -> Text:
        return _("0 or 1")


@dataclass(frozen=True, eq=False)
class Choice(Control):
    """One of a fixed set of options: buttons where they are few and short, else a menu."""

    options: Options

    def describe(self) -> dict[str, Any]:
        return super().describe() | {"options": list(self.options.items())}

    def _accept(self, value: object) -> str:
        if not isinstance(value, str) or value not in self.options:
            raise ValueError
        return value

    def _rule(self) -> Text:
        return _("one of {options}", options=tuple(self.options))


@dataclass(frozen=True, eq=False)
class TextBox(Control):
    """A line of the learner's own text."""


@dataclass(frozen=True, eq=False)
class Pick(Control):
    """One of the options that the frame lists, such as a table's columns.

    A link may name one that is not there, so the scene has to say what it does then.
    """


@dataclass(frozen=True, eq=False)
class PickMany(Control):
    """Several of the options that the frame lists, as a tuple.

    A link joins them with commas, or holds a JSON list where that would be ambiguous.
    """

    def format(self, value: tuple[str, ...]) -> str:
        plain = all(name and "," not in name and name[0] != "[" for name in value)
        return ",".join(value) if plain else json.dumps(value, ensure_ascii=False)

    def _decode(self, text: str) -> object:
        return json.loads(text) if text.startswith("[") else [s for s in text.split(",") if s]

    def _accept(self, value: object) -> tuple[str, ...]:
        if not isinstance(value, list | tuple) or len(value) > MOST_PICKS:
            raise TypeError
        return tuple(dict.fromkeys(Control._accept(self, name) for name in value))

    def _rule(self) -> Text:
        return _("a list of names with commas between them")


@dataclass(frozen=True, eq=False, kw_only=True)
class Points(Control):
    """Points to drag, add and erase, as a tuple of (x, y, class); None until one is edited.

    The chart that shows them carries an `Editable`.
    """

    classes: int = 2
    reach: float = 100.0
    most: int = 200

    def format(self, value: tuple[tuple[float, float, int], ...]) -> str:
        return ";".join(",".join(map(_shortest, point)) for point in value)

    def _decode(self, text: str) -> object:
        return [[float(n) for n in point.split(",")] for point in text.split(";") if point]

    def _accept(self, value: object) -> tuple[tuple[float, float, int], ...]:
        if not isinstance(value, list | tuple) or len(value) > self.most:
            raise TypeError
        for x, y, k in value:
            inside = abs(x) <= self.reach and abs(y) <= self.reach
            if not (inside and _is_number(k) and k in range(self.classes)):
                raise ValueError
        return tuple((float(x), float(y), int(k)) for x, y, k in value)

    def _rule(self) -> Text:
        return _(
            "at most {most} points written x,y,class;x,y,class with x and y within ±{reach} "
            "and a class from 0 to {last}",
            most=self.most,
            reach=self.reach,
            last=self.classes - 1,
        )


@dataclass(frozen=True, eq=False, kw_only=True)
class Sketch(Control):
    """A small square picture to draw on: one character a pixel, row by row, 0–9 then a–g for 0–16.

    `int(character, 17)` is a pixel's level.
    """

    size: int = 8

    def _accept(self, value: object) -> str:
        if not isinstance(value, str) or not re.fullmatch(f"[0-9a-g]{{{self.size**2}}}", value):
            raise ValueError
        return value

    def _rule(self) -> Text:
        return _("{count} characters, each 0–9 or a–g", count=self.size**2)


@dataclass(frozen=True, eq=False, kw_only=True)
class Upload(Control):
    """A file to choose or drop, or a table to paste. The link holds only its name.

    The scene finds the file in `state["upload"]`, or None where this tab has not sent one.
    `read` runs on arrival: it raises InputError to refuse the file.

    in_use:  whether a state shows the file that it names, and not some other data
    forgets: controls about one table, such as its columns. Another file resets them, but for
             values that came in the link, which wait for the first file
    """

    read: Callable[[Uploaded], None]
    accept: str
    most_bytes: int
    in_use: Callable[[State], bool] = lambda _state: True
    forgets: tuple[str, ...] = ()
