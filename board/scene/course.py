"""What a lesson is made of: pages hold scenes, and a scene turns a state into a frame."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Required, TypedDict

from core.messages import InputError, Message, _

from .controls import Control, State, Widget
from .frame import Frame, Layout
from .language import Text
from .tasks import Challenge, Question, Try
from .tour import Step, Term, starts


class Words(TypedDict, total=False):
    """What a scene says: the fields of `Scene` that its words file fills."""

    name: Required[Message]
    title: Required[Message]
    lead: Required[Message]
    hook: Message
    tour: Sequence[Step]
    terms: Sequence[Term]
    symbols: Mapping[str, str]
    tabs: Mapping[str, Message]
    explanation: Sequence[Message]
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
    hook:        the question that the tour answers, which is its title
    tour:        its steps. The first of the `questions` follows them
    tour_only:   names of marks, panels, readouts and controls that the whole board does without
    symbols:     for a symbol such as "θ₀", the names of the marks, controls and readouts it lights
    tabs:        a word or two for each panel, for a phone
    explanation: paragraphs of Markdown, with $inline LaTeX$, on what the tour leaves out
    optional:    the main path skips it
    derivation:  messages are prose, and plain strings are displayed LaTeX
    """

    id: str
    name: Message
    title: Message
    lead: Message
    controls: Sequence[Widget]
    draw: Callable[[State], Frame]
    layout: Layout = field(default_factory=Layout)
    hook: Message | None = None
    tour: Sequence[Step] = ()
    terms: Sequence[Term] = ()
    symbols: Mapping[str, str] = field(default_factory=dict)
    tabs: Mapping[str, Message] = field(default_factory=dict)
    explanation: Sequence[Message] = ()
    derivation: Sequence[Text] = ()
    tries: Sequence[Try] = ()
    questions: Sequence[Question] = ()
    challenge: Challenge | None = None
    credit: Text | None = None
    tour_only: str = ""
    optional: bool = False

    @cached_property
    def inputs(self) -> dict[str, Control]:
        return {c.key: c for c in self.controls if isinstance(c, Control)}

    def state(self, changes: State | None = None) -> dict[str, Any]:
        """The defaults with these changes, checked."""
        return checked(self.inputs, changes or {})

    @cached_property
    def starts(self) -> list[dict[str, Any]]:
        """The state that a link opens with: the whole board's, each step's, then the question's."""
        question = [self.questions[0].before] if self.tour else []
        return [self.state(changes) for changes in ({}, *starts(self.tour), *question)]

    def controls_at(self, number: int) -> list[str]:
        """Those in view at a step of the tour, counted from 1."""
        if number <= len(self.tour):
            return self.tour[number - 1].controls.split()
        return [*self.tour[-1].controls.split(), *self.questions[0].after]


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

    opens:        the scene of a link that names none, if not the first
    article:      its HTML, for a course and a language
    needs_server: the web edition says so in its place
    """

    path: str
    name: Message
    _: KW_ONLY
    question: Message | None = None
    scenes: Sequence[Scene] = ()
    opens: Scene | None = None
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
