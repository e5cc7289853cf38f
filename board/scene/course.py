"""What a lesson is made of: pages hold scenes, and a scene turns a state into a frame."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, Required, TypedDict

from core.messages import InputError, Message, _

from .controls import Control, Options, State, Widget
from .formulas import Formula
from .language import Text
from .panels import Panel


@dataclass(frozen=True)
class Readout:
    """A number on show. `value` is published in full; `text` is how it reads on screen."""

    key: str
    label: Text
    value: Any
    text: Text | None = None
    color: str | None = None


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


@dataclass(frozen=True)
class Try:
    """A button that jumps to the defaults with these changes."""

    label: Message
    changes: State


@dataclass(frozen=True)
class Answer:
    text: Text
    why: Message
    right: bool = False


@dataclass(frozen=True, kw_only=True)
class Question:
    """Predict, then see. It is asked at `before`; the board then plays to `before | after`.

    `confirm(frame before, frame after)` holds only if the right answer is right: a test runs it.
    Answers are shown in a fixed, scrambled order. Progress is stored under `id`, so keep it.
    """

    id: str
    prompt: Message
    answers: Sequence[Answer]
    before: State = field(default_factory=dict)
    after: State
    confirm: Callable[[Frame, Frame], bool]


@dataclass(frozen=True, kw_only=True)
class Challenge:
    """A goal that the live state checks. Only the widgets in `free` work while it is open.

    A test holds that `start` does not meet it and `start | solution` does.
    """

    prompt: Message
    start: State = field(default_factory=dict)
    free: Sequence[str]
    met: Callable[[State, Frame], bool]
    solution: State
    hint: Message
    praise: Message


class Words(TypedDict, total=False):
    """What a scene says: the fields of `Scene` that its words file fills."""

    name: Required[Message]
    title: Required[Message]
    lead: Required[Message]
    explanation: Required[Sequence[Message]]
    derivation: Sequence[Text]
    tries: Sequence[Try]
    questions: Sequence[Question]
    challenge: Challenge


@dataclass(frozen=True, kw_only=True, eq=False)
class Scene:
    """One point, made on one screen.

    name:        one or two words, for its tab
    title:       states the point
    lead:        one line: what is on show, and what to do
    explanation: paragraphs of Markdown, with $inline LaTeX$
    derivation:  messages are prose, and plain strings are displayed LaTeX
    """

    id: str
    name: Message
    title: Message
    lead: Message
    controls: Sequence[Widget]
    draw: Callable[[State], Frame]
    layout: Layout = Layout()
    explanation: Sequence[Message]
    derivation: Sequence[Text] = ()
    tries: Sequence[Try] = ()
    questions: Sequence[Question] = ()
    challenge: Challenge | None = None
    credit: Text | None = None

    @cached_property
    def inputs(self) -> dict[str, Control]:
        return {c.key: c for c in self.controls if isinstance(c, Control)}

    def state(self, changes: State | None = None) -> dict[str, Any]:
        """The defaults with these changes, checked."""
        return checked(self.inputs, changes or {})


def checked(controls: Mapping[str, Control], changes: State) -> dict[str, Any]:
    for key in changes.keys() - controls.keys():
        raise InputError(_("This scene has no control called “{key}”.", key=key[:40]))
    return {key: c.check(changes.get(key, c.default)) for key, c in controls.items()}


def render(scene: Scene, changes: State | None = None) -> Frame:
    """The frame for a scene's defaults with these changes. One state always gives one frame."""
    others = dict(changes or {})
    upload = others.pop("upload", None)
    return scene.draw(scene.state(others) | {"upload": upload})


@dataclass(frozen=True, eq=False)
class Page:
    """A run of scenes that answers one question, or else an article.

    article:      its HTML, for a course and a language
    needs_server: the web edition says so in its place
    """

    path: str
    name: Message
    _: KW_ONLY
    question: Message | None = None
    scenes: Sequence[Scene] = ()
    remember: Sequence[Message] = ()
    article: Callable[["Course", str], str] | None = None
    needs_server: bool = False


@dataclass(frozen=True, eq=False)
class Course:
    """The pages in order. The first, with an empty path, is the home page.

    lectures:   the folder of ready-made lectures, as `<name>.<lang>.json`
    recordings: files that the web edition needs for what a browser cannot compute, and their makers
    """

    pages: Sequence[Page]
    lectures: Path
    recordings: Mapping[Path, Callable[[], bytes]] = field(default_factory=dict)

    def page(self, path: str) -> Page | None:
        return next((page for page in self.pages if page.path == path), None)

    @cached_property
    def scenes(self) -> dict[str, tuple[Page, Scene]]:
        """Every scene in order, under "page/scene"."""
        return {f"{p.path}/{s.id}": (p, s) for p in self.pages for s in p.scenes}
