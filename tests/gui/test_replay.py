from dataclasses import replace

import numpy as np
import pytest

from sigdesk.gui.replay import Replay
from tests.casework.helpers import pen


@pytest.fixture
def replay(qtbot):
    widget = Replay()
    qtbot.addWidget(widget)
    widget.set_trace(pen(0).signature)
    widget.resize(500, 260)
    widget.show()
    yield widget
    widget.close()


def pixels(replay):
    """How many are ink, and how many the orange of hover."""
    image = replay.stage.grab().toImage()
    blue, _, red, _ = np.array(image.constBits()).reshape(-1, 4).astype(int).T
    return (red < 90).sum(), (red - blue > 60).sum()


def test_it_writes_in_real_time_and_slowed(replay):
    trace, whole = pen(0).signature, pixels(replay)[0]
    replay.play()
    replay.advance(400)
    assert replay.stage.shown == pytest.approx((trace.t <= 0.4).sum(), abs=1)
    replay.speed.setCurrentText("¼ speed")
    for _ in range(400):
        replay.advance(1)
    assert replay.clock.text().startswith("0.50 of")
    assert 0 < pixels(replay)[0] < whole


def test_it_plays_to_the_end_by_itself(replay, qtbot):
    replay.slider.setValue(replay.slider.maximum() - 50)
    replay.button.click()
    assert replay.playing
    qtbot.waitUntil(lambda: not replay.playing)
    assert replay.stage.shown == len(pen(0).signature.x)


def test_hover_can_be_hidden(replay):
    assert pixels(replay)[1] > 0
    replay.hover.setChecked(False)
    assert pixels(replay)[1] == 0


def test_a_trace_without_timing_says_so(replay):
    replay.set_trace(replace(pen(0).signature, t=None, pressure=None))
    assert "No timing" in replay.clock.text()
    assert pixels(replay)[0] > 0
    replay.set_trace(None)
    assert not replay.button.isEnabled()
