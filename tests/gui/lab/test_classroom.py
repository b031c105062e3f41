from dataclasses import replace

import pytest

from sigdesk.engine.profiles import expert
from sigdesk.fusion.decision import Decision
from sigdesk.fusion.scale import Comparison
from sigdesk.gui.explain.marks import Dots, Shapes
from sigdesk.gui.lab.altering import CHANGES
from sigdesk.gui.lab.classroom import leanings
from sigdesk.gui.lab.forging import catchers
from sigdesk.gui.lab.page import ALTER, FORGE
from sigdesk.signature import Kind
from sigdesk.synthesis import practice_signer

PATIENCE_MS = 120_000


@pytest.fixture
def opened(window, qtbot):
    """`opened(title)` gives an activity, and a function that waits for its work."""

    def show(title):
        activity = window.show_page("lab").activity(title)

        def wait():
            qtbot.waitUntil(lambda: not activity.worker.busy, timeout=PATIENCE_MS)

        wait()
        return activity, wait

    return show


def bars(opinions):
    """Each row's title and the end of its bar, as drawn."""
    panel = opinions.canvas.figure.panels[0]
    boxes = [box for mark in panel.marks if isinstance(mark, Shapes) for box in mark.polygons]
    return {panel.y.ticks[round(box[:4, 1].mean())]: box[1, 0] for box in boxes}


def by_title(verdict):
    return {expert(name).title: value for name, value in leanings(verdict).items()}


def test_a_forgery_is_judged_as_movement_and_as_ink(opened, stylus, settle):
    forging, wait = opened(FORGE)
    assert not forging.judge_button.isEnabled() and not forging.picture.image.isNull()
    forging.watch.choose(True)
    assert forging.replay.isVisible() and forging.replay.playing
    stylus.write(forging.pad, practice_signer(2).trace(0))
    forging.judge_button.click()
    wait()
    movement, ink = forging.movement.verdict, forging.ink.verdict
    assert (movement.comparison, ink.comparison) == (Comparison.PEN, Comparison.SHAPE)
    assert movement.decision is Decision.REJECT
    for side in (forging.movement, forging.ink):
        assert bars(side) == by_title(side.verdict)
        assert f"“{min(bars(side), key=bars(side).get)}”" in side.remark.text()
    content = replace(movement, experts=dict.fromkeys(movement.experts, 1e3))
    assert catchers(content) == "No expert caught you."

    forging.ink.explain.click()
    settle()
    assert forging.ink.comparison.verdict.as_json() == ink.as_json()
    forging.ink.comparison.results.views.classic_wanted.emit()
    settle()
    assert "sift-th" in forging.ink.comparison.verdict.explanations
    forging.ink.comparison.close()
    forging.signer.choose(2)
    assert forging.pad.empty and forging.movement.verdict is None


def test_a_dot_is_no_attempt(opened, stylus):
    forging, wait = opened(FORGE)
    stylus.send(forging.pad, 30, 30, 0.5, 1000)
    stylus.send(forging.pad, 30, 30, 0, 1010)
    forging.judge()
    wait()
    assert forging.movement.waiting.title.text() == "This cannot be judged"


def test_the_bars_follow_the_last_position_of_a_slider(opened):
    altering, wait = opened(ALTER)
    unchanged = altering.opinions.verdict
    for percent in range(110, 401, 10):
        altering.sliders["Time taken"].setValue(percent)
    wait()
    slowed = altering.opinions.verdict
    assert slowed.questioned.t[-1] == pytest.approx(4 * unchanged.questioned.t[-1])
    assert slowed.score < unchanged.score and bars(altering.opinions) == by_title(slowed)
    rings = next(m for m in altering.opinions.canvas.figure.panels[0].marks if isinstance(m, Dots))
    assert rings.points[:, 0].tolist() == list(leanings(unchanged).values())
    altering.plain_tablet.setChecked(True)
    wait()
    assert altering.opinions.verdict.questioned.pressure is None
    altering.reset.click()
    wait()
    assert altering.opinions.verdict.experts == unchanged.experts


@pytest.mark.parametrize("kind", Kind)
def test_each_slider_that_shows_changes_the_signature(opened, kind):
    altering, wait = opened(ALTER)
    altering.kind.choose(kind)
    wait()
    shown = [name for name, slider in altering.sliders.items() if slider.isVisible()]
    assert len(shown) == len(CHANGES) - 1
    unchanged = altering.picture.image, altering.facts.text()
    for name in shown:
        altering.reset.click()
        altering.sliders[name].setValue(CHANGES[name].most)
        wait()
        assert (altering.picture.image, altering.facts.text()) != unchanged
        assert altering.opinions.verdict.questioned.kind is kind
