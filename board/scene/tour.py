"""A scene's tour, which builds its board up one idea at a time."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from core.messages import Message

from .controls import State
from .frame import Frame, Layout
from .marks import Trace
from .panels import Chart, Panel

Names = Callable[[str], bool]

# Among a step's marks, this stands for the shading under its charts.
FIELD = "field"
# The widths of a tour's two places for panels.
SIDE_BY_SIDE = (1.3, 1.0)


@dataclass(frozen=True, kw_only=True)
class Step:
    """Words beside the figure, and one thing to do. Lists of names have spaces between them.

    say:      two or three short sentences of Markdown. A term in **bold** is brought in here.
              [Words](key) point to a panel of the step, and on a phone open its tab
    do:       the task; `then` takes its place for as long as `done` holds
    panels:   one or two; a panel that stays from the last step keeps its place
    tab:      the panel that a phone shows first, if not the one that has just arrived
    marks:    the `named` marks that arrive. They stay until a later step `hides` them
    controls, readouts: all that are in view; `formulas` too, counted from 1
    titles:   plainer ones, from this step on, for a "panel" or an axis such as "panel.y"
    start:    values that the step needs. All others stay as the learner left them
    solution: values that do the task. A learner who skips it gets those of controls that leave
    claim:    holds, for the frames before and after the solution, only if the words are true
    """

    say: Message
    do: Message
    then: Message
    panels: str = "main"
    tab: str = ""
    marks: str = ""
    hides: str = ""
    controls: str = ""
    readouts: str = ""
    formulas: tuple[int, ...] = ()
    titles: Mapping[str, Message | None] = field(default_factory=dict)
    start: State = field(default_factory=dict)
    done: Callable[[State, Frame], bool]
    solution: State
    claim: Callable[[Frame, Frame], bool]


@dataclass(frozen=True)
class Term:
    """An entry of the glossary: a name, a colon, and its meaning. A step must bring it in."""

    entry: Message
    symbol: str = ""


def named(name: str, *marks: Trace) -> list[Trace]:
    """Marks that a tour can bring in, a task conceal, and a symbol light."""
    return [mark | {"meta": name} for mark in marks]


def starts(steps: Sequence[Step]) -> list[State]:
    """Each step's changes to the defaults, for a learner who has only turned the steps."""
    found: list[State] = []
    for last, step in zip([None, *steps], steps, strict=False):
        solved = last.solution.items() if last else ()
        skipped = {key: value for key, value in solved if key not in step.controls.split()}
        found.append({**(found[-1] if found else {}), **skipped, **step.start})
    return found


def at_step(frame: Frame, steps: Sequence[Step], number: int, controls: Collection[str]) -> Frame:
    """What is in view at a step, counted from 1. The question after the last keeps its view."""
    so_far = steps[:number]
    step, marks, titles = so_far[-1], set[str](), dict[str, Message | None]()
    for each in so_far:
        marks = marks - {*each.hides.split()} | {*each.marks.split()}
        titles |= each.titles
    panels = {
        key: _narrowed(frame.panels[key], marks.__contains__, controls.__contains__)
        for key in step.panels.split()
        if key in frame.panels
    }
    # The second place is kept from the start, so that no mark moves when it fills.
    places = max(len(each.panels.split()) for each in steps)
    return replace(
        frame,
        panels={key: _retitled(panel, key, titles) for key, panel in panels.items()},
        layout=Layout(" ".join([*panels, ".", "."][:places]), SIDE_BY_SIDE),
        readouts=[r for r in frame.readouts if r.key in step.readouts.split()],
        formulas=[f for place, f in enumerate(frame.formulas, 1) if place in step.formulas],
    )


def without(frame: Frame, names: Collection[str]) -> Frame:
    """Less these marks, panels, readouts, and controls' handles."""
    panels = {
        key: _narrowed(panel, lambda name: name not in names, lambda key: key not in names)
        for key, panel in frame.panels.items()
        if key not in names
    }
    return replace(frame, panels=panels, readouts=[r for r in frame.readouts if r.key not in names])


def _narrowed(panel: Panel, has_mark: Names, has_control: Names) -> Panel:
    if not isinstance(panel, Chart):
        return panel
    return replace(
        panel,
        marks=[mark for mark in panel.marks if "meta" not in mark or has_mark(mark["meta"])],
        field=panel.field if has_mark(FIELD) else None,
        handles=[h for h in panel.handles if any(key and has_control(key) for key in (h.x, h.y))],
        editable=panel.editable if panel.editable and has_control(panel.editable.key) else None,
    )


def _retitled(panel: Panel, key: str, titles: Mapping[str, Message | None]) -> Panel:
    """A title of None is the panel's own again."""
    panel = replace(panel, title=titles.get(key) or panel.title)
    if not isinstance(panel, Chart):
        return panel
    x = replace(panel.x, title=titles.get(f"{key}.x") or panel.x.title)
    return replace(panel, x=x, y=replace(panel.y, title=titles.get(f"{key}.y") or panel.y.title))
