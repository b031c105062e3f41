"""Pen capture under each fault that tablets, drivers and window systems are known for."""

import json
import os
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QInputDevice, QPointingDevice
from PySide6.QtTest import QTest

from sigdesk.gui.capture.pad import Pad
from sigdesk.signature import HOVER, InputError

LEFT, RIGHT, NONE = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.MouseButton.NoButton
WAVE = [(20 + 8 * i, 60 + 30 * np.sin(i / 3), 0.3 + 0.02 * i) for i in range(24)]


@pytest.fixture
def pad(qtbot):
    widget = Pad()
    qtbot.addWidget(widget)
    widget.resize(400, 160)
    widget.show()
    qtbot.waitExposed(widget)
    return widget


@pytest.fixture
def stroke(pad, stylus):
    def write(times=None, *, pressure=None, down=0, start=0, **more):
        times = times or [start + 5 * i for i in range(len(WAVE))]
        for (x, y, force), ms in zip(WAVE, times, strict=True):
            stylus.send(pad, x, y + down, pressure or force, ms, **more)
        stylus.send(pad, x, y + down, 0, ms, **more)

    return write


@pytest.fixture(scope="module")
def screen(app):
    return QTest.createTouchDevice()


def drag(pad):
    QTest.mousePress(pad, LEFT, pos=QPoint(20, 60))
    for x, y, _ in WAVE[1:]:
        QTest.mouseMove(pad, QPoint(round(x), round(y)), 0)
    QTest.mouseRelease(pad, LEFT, pos=QPoint(round(x), round(y)))


def swipe(pad, screen, palm=None):
    def touch():
        sequence = QTest.touchEvent(pad, screen, False)
        return sequence if palm is None else sequence.move(palm, QPoint(350, 140))

    touch().press(0, QPoint(20, 60)).commit()
    for x, y, _ in WAVE[1:]:
        touch().move(0, QPoint(round(x), round(y))).commit()
    touch().release(0, QPoint(round(x), round(y))).commit()


def inked(pad, x, y):
    return pad.grab().toImage().pixelColor(round(x), round(y)).lightness() < 200


def test_a_stroke_is_recorded_with_every_channel_and_its_device(pad, stylus):
    for i, (x, y, pressure) in enumerate(WAVE):
        stylus.send(pad, x, y, pressure, 500 + 5 * i, tilt=(20 + i, 0))
    trace = pad.trace()
    assert np.allclose(np.column_stack([trace.x, trace.y, trace.pressure]), WAVE)
    assert np.allclose(trace.t, 0.005 * np.arange(len(WAVE)))
    assert np.allclose(trace.azimuth, 90)
    assert np.allclose(trace.altitude, 70 - np.arange(len(WAVE)))
    assert trace.device == "Test pen"


def test_events_are_accepted_and_never_merged(app, pad, stylus):
    assert not app.testAttribute(Qt.ApplicationAttribute.AA_CompressHighFrequencyEvents)
    assert not app.testAttribute(Qt.ApplicationAttribute.AA_CompressTabletEvents)
    assert stylus.send(pad, 5, 5, 0.4, 0).isAccepted()


@pytest.mark.parametrize("times", [[20 * (i // 4) for i in range(24)], [0] * 24])
def test_batched_or_zero_timestamps_give_finite_speeds(pad, stroke, times):
    stroke(times)
    trace = pad.trace()
    assert [point.stamp for point in pad.recording.strokes[0].ink] == [ms / 1000 for ms in times]
    assert np.diff(trace.t).min() > 0
    if any(times):
        assert np.allclose(np.diff(trace.t), 0.005)


@pytest.mark.parametrize("mouse_first", [True, False])
def test_a_stroke_that_also_arrives_as_a_mouse_is_one_stroke(pad, stylus, mouse_first):
    for i, (x, y, pressure) in enumerate(WAVE):
        at = QPoint(round(x), round(y))
        if mouse_first and i == 0:
            QTest.mousePress(pad, LEFT, pos=at)
        stylus.send(pad, x, y, pressure, 5 * i)
        if not mouse_first and i == 0:
            QTest.mousePress(pad, LEFT, pos=at)
        QTest.mouseMove(pad, at, 0)
    stylus.send(pad, x, y, 0, 5 * i)
    QTest.mouseRelease(pad, LEFT, pos=at)
    trace = pad.trace()
    assert len(trace.strokes()) == 1
    assert np.allclose(trace.pressure, [pressure for *_, pressure in WAVE])


def test_a_pen_without_a_sensor_has_no_pressure_and_says_why(pad, stroke, stylus):
    stylus.send(pad, 300, 20, 0.5, 0, buttons=NONE)
    assert pad.empty
    stroke(pressure=0.5)
    assert pad.trace().pressure is None
    assert "no sensor" in pad.advice()


def test_a_pen_that_is_a_mouse_has_no_pressure_and_says_why(pad):
    drag(pad)
    trace = pad.trace()
    assert (len(trace.x), trace.pressure, trace.device) == (len(WAVE), None, "mouse")
    assert "Windows Ink" in pad.advice()


def test_the_barrel_button_does_not_break_a_stroke(pad, stylus):
    for i, (x, y, pressure) in enumerate(WAVE):
        if i == 10:
            stylus.send(pad, x, y, pressure, 5 * i, buttons=NONE)
        stylus.send(pad, x, y, pressure, 5 * i, buttons=RIGHT if i >= 10 else LEFT)
    stylus.send(pad, x, y, 0, 5 * i, buttons=RIGHT)
    assert not pad.recording.down
    assert pad.trace().stroke.tolist() == [0] * len(WAVE)


def test_the_eraser_end_adds_no_ink(pad, stroke):
    kinds = QInputDevice.DeviceType.Stylus, QPointingDevice.PointerType.Eraser
    stroke(device=QPointingDevice("Eraser", 8, *kinds, QInputDevice.Capability.Position, 1, 3))
    assert pad.empty
    assert not inked(pad, *WAVE[5][:2])


def test_hover_between_strokes_is_recorded(pad, stylus, stroke):
    stylus.send(pad, 10, 10, 0, 0)
    stroke(start=10)
    for step in range(5):
        stylus.send(pad, 200 - 30 * step, 20, 0, 200 + 5 * step)
    stroke(start=300, down=40)
    trace = pad.trace()
    assert pad.hasTabletTracking()
    assert trace.stroke[0] == 0
    assert trace.x[trace.stroke == HOVER][-5:].tolist() == [200, 170, 140, 110, 80]
    assert not inked(pad, 140, 20)


SCALED = """
import json
from PySide6.QtWidgets import QApplication
from sigdesk.gui.capture.pad import Pad
from tests.gui.conftest import Stylus
app, pad, pen = QApplication(), Pad(), Stylus()
pad.resize(400, 160)
pad.show()
for i in range(20):
    pen.send(pad, 100 + 10 * i, 40, 0.9 + i / 200, 5 * i)
image, ratio = pad.grab().toImage(), pad.devicePixelRatioF()
dark = [y for y in range(image.height()) if image.pixelColor(int(200 * ratio), y).lightness() < 99]
print(json.dumps([ratio, (min(dark) + max(dark) + 1) / 2 / ratio, pad.trace().x.tolist()]))
"""


@pytest.mark.parametrize("factor", [1.5, 2])
def test_on_a_scaled_display_ink_lies_under_the_pen_and_the_trace_is_the_same(factor):
    scaled, root = os.environ | {"QT_SCALE_FACTOR": str(factor)}, Path(__file__).parents[2]
    output = subprocess.check_output([sys.executable, "-c", SCALED], env=scaled, cwd=root)
    assert json.loads(output) == [factor, pytest.approx(40, abs=0.5), list(range(100, 300, 10))]


def test_ink_widens_with_pressure(pad, stylus):
    for i in range(37):
        stylus.send(pad, 20 + 10 * i, 40, 0.05 + i / 40, 5 * i)
    image = pad.grab().toImage()
    light, heavy = (
        sum(255 - image.pixelColor(x, y).lightness() for y in range(30, 50)) for x in (35, 365)
    )
    assert heavy > 2 * light > 0


def test_a_finger_writes_beside_a_resting_palm(pad, screen):
    QTest.touchEvent(pad, screen, False).press(5, QPoint(350, 140)).commit()
    swipe(pad, screen, palm=5)
    assert not inked(pad, 350, 140)
    QTest.touchEvent(pad, screen, False).release(5, QPoint(350, 140)).commit()
    trace = pad.trace()
    assert (len(trace.strokes()), trace.device) == (1, "finger")
    assert trace.x.max() < 300


@pytest.mark.parametrize("palm_first", [True, False])
def test_a_palm_that_slides_adds_no_ink_to_a_pens(pad, screen, stroke, palm_first):
    if palm_first:
        swipe(pad, screen)
        assert not pad.empty
    stroke(down=50)
    swipe(pad, screen)
    assert len(pad.trace().strokes()) == 1
    assert not inked(pad, *WAVE[5][:2])


def test_undo_takes_back_a_stroke_and_the_time_that_it_took(pad, stroke):
    stroke()
    stroke(start=200, down=50)
    pad.undo_stroke()
    assert not inked(pad, WAVE[5][0], WAVE[5][1] + 50)
    stroke(start=9000, down=20)
    assert pad.trace().t[-1] == pytest.approx(0.315)
    pad.clear()
    with pytest.raises(InputError, match="nothing has been signed"):
        pad.trace()


def test_a_sample_repaints_only_its_own_piece_while_a_job_runs(app, workspace, stylus, qtbot):
    class Watched(Pad):
        def paintEvent(self, event):
            painted.append(event.rect())
            super().paintEvent(event)

    painted, pad, signed = [], Watched(), threading.Event()
    qtbot.addWidget(pad)
    pad.show()
    qtbot.wait(20)
    painted.clear()
    workspace.worker.start("Waiting", lambda _: signed.wait(60), id)
    for i in range(240):
        stylus.send(pad, i, 50 + 20 * np.sin(i / 9), 0.3 + i / 500, i * 1000 / 240)
        app.processEvents()
    assert workspace.worker.busy
    signed.set()
    assert len(pad.trace().x) == len(painted) == 240
    assert max(max(area.size().toTuple()) for area in painted[1:]) < 20
