"""What a scene asks of the learner: things to try, questions and a challenge."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from core.messages import Message

from .controls import State
from .frame import Frame
from .language import Text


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
    `conceals` names the marks and readouts that would give it away while it is asked.
    `tab` is the panel that a phone shows for it, if not the first.
    """

    id: str
    prompt: Message
    answers: Sequence[Answer]
    before: State = field(default_factory=dict)
    after: State
    confirm: Callable[[Frame, Frame], bool]
    conceals: str = ""
    tab: str = ""


@dataclass(frozen=True, kw_only=True)
class Challenge:
    """A goal that the live state checks. Only the widgets in `free` work while it is open.

    A test holds that `start` does not meet it and `start | solution` does.
    `conceals` names the marks and readouts that would give it away until it is met.
    """

    prompt: Message
    start: State = field(default_factory=dict)
    free: Sequence[str]
    met: Callable[[State, Frame], bool]
    solution: State
    hint: Message
    praise: Message
    conceals: str = ""
