"""A handle that has left its chart can be neither seen nor dragged back."""

import pytest

from board import Chart, render
from pages.course import COURSE
from tests.pages.corners import corners
from tests.pages.sweep import sweep


def handles(frame):
    charts = [panel for panel in frame.panels.values() if isinstance(panel, Chart)]
    return [(chart, handle) for chart in charts for handle in chart.handles]


@pytest.mark.parametrize("key", COURSE.scenes)
def test_every_handle_lies_on_its_chart(key):
    scene = COURSE.scenes[key][1]
    states = [{}, *(attempt.changes for attempt in scene.tries)]
    if any(handles(render(scene, state)) for state in states):
        states += [*corners(scene), *sweep(scene, 100)]
    astray = [
        (handle.at, state)
        for state in states
        for chart, handle in handles(render(scene, state))
        for at, axis in zip(handle.at, (chart.x, chart.y), strict=True)
        if not min(axis.span) <= at <= max(axis.span)
    ]
    assert astray[:3] == []
