"""What holds for every tour. A new one is covered without being listed."""

import json
import random
import re
from html import unescape

import pytest

from board import Button, Chart, Choice, Slider, Toggle, render, translate
from board.scene.language import LANGUAGES
from board.scene.markup import sentences
from board.scene.tour import FIELD
from board.session.links import read_link
from board.session.prose import prose
from board.session.wire import frame_parts
from pages.course import COURSE, LESSONS

SCENES = {key: scene for key, (page, scene) in COURSE.scenes.items() if page in LESSONS}
every_tour = pytest.mark.parametrize("key", SCENES)
WALKS, TRIES = 3, 8
ON_SCREEN = {"title", "text", "name", "label", "header", "rows", "note", "ticktext"}


def parts_at(scene, number, changes=None, lang="en"):
    state = scene.starts[number] | dict(changes or {})
    parts = frame_parts(scene, state, render(scene, state), lang, number)
    return {name: json.loads(part) for name, part in parts.items()}


def test_the_course_has_the_order_of_its_plan():
    order = [f"({s.id})" if s.optional else s.id for s in SCENES.values()]
    assert " ".join(order) == (
        "outlier curve threshold line curved (surface) example likelihood convexity (landscape) "
        "steps scaling race (separable) regression classification remedies (resample) "
        "penalty shrink normal-equation (lasso) classifiers thresholds "
        "scores regions two-classes (versus) digits"
    )
    opened = [read_link(COURSE, page.path)[0].scene.id for page in LESSONS]
    assert (
        " ".join(opened) == "curve line convexity steps classification penalty classifiers regions"
    )


@every_tour
def test_a_tour_is_short_and_starts_with_one_chart_and_at_most_one_control(key):
    scene = SCENES[key]
    assert scene.hook and 2 <= len(scene.tour) <= 5
    assert list(parts_at(scene, 1)["grid"]["kinds"].values()) in (["Chart"], ["Chart3D"])
    assert len(scene.controls_at(1)) <= 1
    for step in scene.tour:
        assert len(re.findall(r"[.?!](?:\s|$)", translate(step.say, "en"))) <= 3, step.say
        assert len(step.panels.split()) <= 2 and len(step.controls.split()) <= 3


@every_tour
def test_each_step_brings_something_and_names_only_what_exists(key):
    scene, last = SCENES[key], None
    for number, step in enumerate(scene.tour, 1):
        frame, parts = render(scene, scene.starts[number]), parts_at(scene, number)
        assert set(step.panels.split()) == set(parts["grid"]["kinds"]), number
        assert set(step.controls.split()) <= {widget.key for widget in scene.controls}, number
        assert set(step.readouts.split()) == {r["key"] for r in parts["readouts"]}, number
        assert len(step.formulas) == len(parts["formulas"]), number
        shown = [frame.panels[panel] for panel in step.panels.split()]
        marks = {m.get("meta") for panel in shown for m in getattr(panel, "marks", ())}
        assert set(step.marks.split()) <= marks | {FIELD}, number
        for lang in LANGUAGES:
            words = "".join(sentences(text, lang) for text in (step.say, step.do, step.then))
            pointed = {*re.findall(r'data-panel="(.*?)"', words), *step.tab.split()}
            assert pointed <= {*step.panels.split()}, number
        if last:
            pairs = [
                (getattr(step, n), getattr(last, n)) for n in ("panels", "controls", "readouts")
            ]
            new = any({*now.split()} - {*before.split()} for now, before in pairs)
            assert new or step.marks or {*step.formulas} - {*last.formulas}, number
            for place, panel in enumerate(step.panels.split()):
                assert panel not in last.panels.split() or last.panels.split()[place] == panel
        last = step


def any_value(control, rng, otherwise):
    if isinstance(control, Toggle):
        return rng.random() < 0.5
    if isinstance(control, Choice):
        return rng.choice(list(control.options))
    if not isinstance(control, Slider):
        return otherwise
    low, high = control.track or (control.low, control.high)
    if rng.random() < 0.15:
        return rng.choice([0 if control.zero else control.low, control.high])
    value = low * (high / low) ** rng.random() if control.log else rng.uniform(low, high)
    return round(value) if control.integer else value


def settable(scene, step):
    widgets = [widget for widget in scene.controls if widget.key in step.controls.split()]
    return [key for w in widgets for key in (w.sets if isinstance(w, Button) else [w.key])]


@every_tour
def test_each_task_is_open_at_its_start_and_its_solution_bears_out_its_words(key):
    scene = SCENES[key]
    for number, step in enumerate(scene.tour, 1):
        start = scene.starts[number]
        solved = scene.state({**start, **step.solution})
        assert set(step.solution) <= set(settable(scene, step)), number
        assert (parts_at(scene, number)["done"], parts_at(scene, number, solved)["done"]) == (
            0,
            number,
        )
        assert step.claim(render(scene, start), render(scene, solved)), number


@every_tour
def test_however_the_tasks_are_done_each_claim_holds_and_the_next_task_can_be_done(key):
    """As in visit.js, values stay from a step that was done, unless the next one needs its own."""
    scene, rng = SCENES[key], random.Random(0)
    for _walk in range(WALKS):
        state = scene.starts[1]
        for number, step in enumerate(scene.tour, 1):
            start = scene.state({**state, **step.start})
            solved = scene.state({**start, **step.solution})
            free = [k for k in step.controls.split() if k in scene.inputs]
            tried = [
                scene.state(solved | {k: any_value(scene.inputs[k], rng, solved[k]) for k in some})
                for some in (
                    rng.sample(free, rng.randint(1, len(free))) for _ in range(TRIES * bool(free))
                )
            ]
            frames = [(each, render(scene, each)) for each in [solved, *tried]]
            done = [(each, frame) for each, frame in frames if step.done(each, frame)]
            assert done and done[0][0] is solved, (number, start)
            before = render(scene, start)
            for each, frame in done:
                assert step.claim(before, frame), (number, start, each)
            state = rng.choice(done)[0]


@every_tour
def test_a_step_is_a_link_that_keeps_any_value(key):
    page, scene = COURSE.scenes[key]
    for number, start in list(enumerate(scene.starts))[1:]:
        link = f"{page.path}?scene={scene.id}&tour={number}"
        view, notices = read_link(COURSE, link)
        assert (view.link, view.state, notices) == (link, start, [])
        changed = type(view)(page, scene, scene.state(), view.settings)
        assert read_link(COURSE, changed.link) == (changed, [])
    view, [notice] = read_link(COURSE, f"{page.path}?scene={scene.id}&tour={len(scene.starts)}")
    assert view.settings["tour"] == 0 and "no step" in str(notice)


@every_tour
def test_symbols_tabs_and_concealed_names_lead_somewhere(key):
    scene = SCENES[key]
    frames = [render(scene, s) for s in [*scene.starts, *(t.changes for t in scene.tries)]]
    charts = [panel for f in frames for panel in f.panels.values() if isinstance(panel, Chart)]
    names = {mark.get("meta") for chart in charts for mark in chart.marks} | {FIELD}
    names |= {r.key for f in frames for r in f.readouts} | {w.key for w in scene.controls}
    tasks = [*scene.questions, *filter(None, [scene.challenge])]
    assert scene.symbols
    assert set(" ".join([*scene.symbols.values(), *(t.conceals for t in tasks)]).split()) <= names
    assert all(set(f.panels) <= set(scene.tabs) for f in frames if len(f.panels) > 1)


@every_tour
def test_the_whole_tour_reads_as_one_page_with_no_markup_left_over(key):
    page, scene = COURSE.scenes[key]
    for lang in LANGUAGES:
        html = json.loads(prose(COURSE, page, scene, lang))
        assert all(html.count(sentences(step.say, lang)) == 1 for step in scene.tour)
        assert not re.findall(r".{0,20}(?:\*\*|\$|\\[a-zA-Z]).{0,20}", html)


def plain(html):
    return unescape(re.sub(r"<[^>]*>", " ", html))


def texts_in(value, wanted=False):
    if isinstance(value, dict):
        return [t for k, v in value.items() for t in texts_in(v, k in ON_SCREEN)]
    if isinstance(value, list):
        return [text for member in value for text in texts_in(member, wanted)]
    return [value] if wanted and isinstance(value, str) else []


def on_screen(scene, number):
    """All the English of a step, before and after its task."""
    step = scene.tour[number - 1] if number <= len(scene.tour) else None
    question = scene.questions[0]
    if step:
        said = [scene.hook, step.say, step.do, step.then]
    else:
        said = [question.prompt, *(text for a in question.answers for text in (a.text, a.why))]
    texts = [plain(sentences(text, "en")) for text in said]
    for widget in scene.controls:
        if widget.key in scene.controls_at(number) and getattr(widget, "shown", True):
            options = getattr(widget, "options", {}).values()
            texts += [translate(text, "en") for text in (widget.label, *options)]
    for changes in ({}, step.solution if step else question.after):
        parts = parts_at(scene, number, changes)
        texts += [plain(formula["math"]) for formula in parts.pop("formulas")]
        texts += [text for numbers in parts["numbers"] for text in numbers.values()]
        hidden = ("verdict", "grid", "options")
        texts += texts_in([v for k, v in parts.items() if k not in hidden and ":handles" not in k])
    return " | ".join(texts)


def pattern(term):
    name = translate(term.entry, "en").partition(":")[0]
    stem = re.escape(re.sub(r"(?<=\w{4})(ing|ence|ation|ed|e|s)$|(?<=\wfit)ting$", "", name))
    word = rf"(?i:(?<![\w-]){stem}(e|e?s|e?d|ing|ted|ting|ence|ation)?\b)"
    return word, word + (rf"|(?<![A-Za-z’'-]){term.symbol}(?![A-Za-z-])" if term.symbol else "")


TERMS = {term: pattern(term) for scene in SCENES.values() for term in scene.terms}


def brought_in_by(step):
    said = translate(step.say, "en") + translate(step.then, "en")
    bold = " | ".join(re.findall(r"\*\*(.*?)\*\*", " ".join(said.split())))
    return {term for term, (word, _any) in TERMS.items() if re.search(word, bold)}


@every_tour
def test_no_term_or_symbol_is_used_before_the_step_that_brings_it_in(key):
    scene = SCENES[key]
    earlier = list(SCENES.values())[: list(SCENES).index(key)]
    known = {term for other in earlier if not other.optional for term in other.terms}
    early = []
    for number in range(1, len(scene.starts)):
        if number <= len(scene.tour):
            brought = brought_in_by(scene.tour[number - 1])
            # Off the main path, a tour may explain a later term for itself.
            known |= brought if scene.optional else brought & set(scene.terms)
        text = on_screen(scene, number)
        found = [re.search(forms, text) for term, (_w, forms) in TERMS.items() if term not in known]
        early += [f"step {number}: {text[max(0, m.start() - 25) : m.end()]}" for m in found if m]
    assert early == []
    assert [str(term.entry) for term in scene.terms if term not in known] == []
