"""Links: `/<page>?scene=<id>&<control>=<value>…`, read and written from the declared controls."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, urlencode

from core.messages import InputError, Message, _

from ..scene.controls import Choice, Control, PickMany, Slider, State, Toggle
from ..scene.course import Course, Page, Scene, checked
from ..scene.language import LANGUAGES

# What any link may add, whatever its scene.
SETTINGS: dict[str, Control] = {
    control.key: control
    for control in (
        Choice("lang", "", LANGUAGES),
        Slider("tour", "", 0, 99, default=0, integer=True),
        Toggle("present", ""),
        Toggle("embed", ""),
        PickMany("lock", "", default=()),
        PickMany("hide", "", default=()),
    )
}
_USUAL_SETTINGS = checked(SETTINGS, {})
MOST_NOTICES = 4
# Mail programs and chat apps add these to the links that they pass on.
_TRACKING = ("utm_", "fbclid", "gclid", "from", "embed_options")


@dataclass(frozen=True)
class View:
    """A place in the course: what a link stands for."""

    page: Page
    scene: Scene | None
    state: State
    settings: State

    @property
    def query(self) -> str:
        """Only what differs from the defaults, or from the start of the tour's step."""
        pairs = [("scene", self.scene.id)] if self.scene else []
        values = {**self.state, **self.settings}
        usual = _usual(self.scene, self.settings["tour"])
        for key, control in _controls(self.scene).items():
            if values[key] != usual[key]:
                # Empty: a control that a step has set is left to the scene again.
                pairs.append((key, "" if values[key] is None else control.format(values[key])))
        return urlencode(pairs, safe=",;")

    @property
    def link(self) -> str:
        """Relative to the app's root."""
        return f"{self.page.path}?{self.query}".removesuffix("?")


def _controls(scene: Scene | None) -> dict[str, Control]:
    return (scene.inputs if scene else {}) | SETTINGS


def _usual(scene: Scene | None, step: int) -> dict[str, Any]:
    return (scene.starts[step] if scene else {}) | _USUAL_SETTINGS


def steps_of(scene: Scene | None) -> int:
    """How many its tour has, with the question."""
    return len(scene.starts) - 1 if scene else 0


def _step(scene: Scene | None, text: str, notices: list[Message]) -> int:
    if text in map(str, range(steps_of(scene) + 1)):
        return int(text)
    notices.append(_("There is no step “{step}” here, so no tour is shown.", step=text[:40]))
    return 0


def find_scene(page: Page, scene_id: str | None) -> Scene | None:
    """The scene that a link names, or else the one that the page opens with."""
    first = page.opens or next(iter(page.scenes), None)
    return next((scene for scene in page.scenes if scene.id == scene_id), first)


def read_link(course: Course, link: str) -> tuple[View, list[Message]]:
    """The view that a link stands for, and a notice for each part that had to be replaced."""
    path, _mark, query = link.partition("#")[0].partition("?")
    texts = dict(parse_qsl(query, keep_blank_values=True))
    notices = []
    page = course.page(path.strip("/"))
    if page is None:
        page, texts = course.pages[0], {k: v for k, v in texts.items() if k in SETTINGS}
        notices.append(_("There is no page “{path}”, so this is the home page.", path=path[:40]))
    scene_id = texts.pop("scene", None)
    scene = find_scene(page, scene_id)
    if scene and scene_id not in (None, scene.id):
        notices.append(
            _(
                "This page has no scene “{scene}”, so its main one is shown. It has: {scenes}.",
                scene=str(scene_id)[:40],
                scenes=tuple(s.id for s in page.scenes),
            )
        )
    controls = _controls(scene)
    step = _step(scene, texts.pop("tour", "0"), notices)
    values = _usual(scene, step) | {"tour": step}
    for key, text in texts.items():
        if key in controls and step and not text and controls[key].default is None:
            values[key] = None
        elif key in controls:
            try:
                values[key] = controls[key].parse(text)
            except InputError as error:
                notices.append(
                    _(
                        "{cause} The default replaces the link’s “{key}”.",
                        cause=error.message,
                        key=key,
                    )
                )
        elif not key.startswith(_TRACKING) and (scene or not page.needs_server):
            notices.append(
                _("The link's “{key}” is no control here, and is ignored.", key=key[:40])
            )
    settings = {key: values.pop(key) for key in SETTINGS}
    return View(page, scene, values, settings), notices[:MOST_NOTICES]
