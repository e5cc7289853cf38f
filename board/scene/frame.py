"""What a scene shows for one state."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from .controls import Options, State
from .formulas import Formula
from .language import Text
from .panels import Panel


@dataclass(frozen=True)
class Readout:
    """A number on show. `value` is published in full; `text` is how it reads on screen.

    on_phones: it repeats a panel that a phone cannot show beside the finger, and shows only there
    """

    key: str
    label: Text
    value: Any
    text: Text | None = None
    color: str | None = None
    on_phones: bool = False


@dataclass(frozen=True)
class Layout:
    """Where the panels go: rows of panel keys such as "main a / main b", and their proportions."""

    rows: str = "main"
    widths: tuple[float, ...] = ()
    heights: tuple[float, ...] = ()


@dataclass(frozen=True)
class Verdict:
    """The sentence under the charts. Tests check its `kind`, so its words are free to change."""

    kind: str
    text: Text
    tone: Literal["plain", "good", "bad"] = "plain"


@dataclass(frozen=True, kw_only=True)
class Frame:
    """Everything on the board for one state. The principal panel's key is "main".

    layout:     replaces the scene's, where the panels depend on the state
    options:    for each `Pick` and `PickMany`
    shown:      the value that the scene chose for each control left at None
    unused:     widgets to hide, where that depends on the data and `when` cannot tell
    play_until: where playing stops, if before the end of its slider
    facts:      numbers for challenges, questions and tests; never sent to the browser
    """

    panels: Mapping[str, Panel]
    verdict: Verdict
    readouts: Sequence[Readout] = ()
    formulas: Sequence[Formula] = ()
    layout: Layout | None = None
    options: Mapping[str, Options] = field(default_factory=dict)
    shown: State = field(default_factory=dict)
    unused: Sequence[str] = ()
    play_until: float | None = None
    facts: Mapping[str, Any] = field(default_factory=dict)

    def __getitem__(self, key: str) -> Any:
        """A readout's value, or a fact."""
        return ({r.key: r.value for r in self.readouts} | dict(self.facts))[key]
