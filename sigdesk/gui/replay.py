"""Plays a pen signature back as it was written, in real time or slowed, with the pen's hover."""

from typing import override

import numpy as np
from PySide6.QtCore import QElapsedTimer, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QHideEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QCheckBox, QComboBox, QSizePolicy, QSlider, QWidget

from sigdesk.gui import theme
from sigdesk.gui.pictures import draw_ink, draw_paper
from sigdesk.gui.widgets import Button, column, label, row
from sigdesk.signature import Floats, Trace

SPEEDS = {"Real time": 1.0, "½ speed": 0.5, "¼ speed": 0.25, "⅒ speed": 0.1}
_FRAME_MS = 16
_MARGIN = 22
_UNTIMED_RATE = 100
# More points than a screen can tell apart would only make each frame slow.
_MOST_DRAWN = 1500
_HOVER = theme.SERIES[5]


def _times(trace: Trace) -> Floats:
    return np.arange(len(trace.x)) / _UNTIMED_RATE if trace.t is None else trace.t


class Stage(QWidget):
    """The first `shown` samples of a trace as ink, over a pale image of the whole."""

    def __init__(self) -> None:
        super().__init__(accessibleName="Replayed signature")
        self.trace: Trace | None = None
        self.shown = 0
        self.hover = True
        self.setMinimumSize(160, 90)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    @override
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_paper(painter, QRectF(self.rect()))
            if self.trace is not None:
                self._draw(painter, self.trace)

    def _draw(self, painter: QPainter, trace: Trace) -> None:
        points, nib = self._placed(trace)
        stride = len(points) // _MOST_DRAWN + 1
        runs = np.split(np.arange(len(points)), np.flatnonzero(np.diff(trace.stroke)) + 1)
        for whole in runs:
            run = np.append(whole[:-1:stride], whole[-1])
            written = run[run < self.shown]
            if trace.down[run[0]]:
                if len(written) < len(run):
                    painter.setPen(QPen(theme.tint(theme.PAPER_GUIDE, 0.6), 1))
                    painter.drawPolyline(QPolygonF([QPointF(*p) for p in points[run]]))
                force = [None if trace.pressure is None else trace.pressure[i] for i in written]
                draw_ink(painter, [QPointF(*p) for p in points[written]], force, nib)
            elif self.hover and len(written):
                joined = points[np.append(max(int(run[0]) - 1, 0), written)]
                painter.setPen(QPen(QColor(_HOVER), 1.3, Qt.PenStyle.DotLine))
                painter.drawPolyline(QPolygonF([QPointF(*p) for p in joined]))
        if 0 < self.shown < len(points) and (self.hover or trace.down[self.shown - 1]):
            # The pen's tip: a dot on the paper, a ring above it.
            painter.setPen(QPen(QColor(_HOVER), 2))
            painter.setBrush(QColor(_HOVER if trace.down[self.shown - 1] else theme.PAPER))
            painter.drawEllipse(QPointF(*points[self.shown - 1]), 4.5, 4.5)

    def _placed(self, trace: Trace) -> tuple[Floats, float]:
        """The samples in the widget, with the ink fitted to it, and the width of the line."""
        points = np.column_stack([trace.x, trace.y])
        low, high = points[trace.down].min(axis=0), points[trace.down].max(axis=0)
        size = np.array([self.width(), self.height()])
        scale = 1 / (((high - low) / (size - 2 * _MARGIN)).max() or 1)
        nib = float(np.clip((high - low).max() * scale / 190, 1.4, 4))
        return (points - (low + high) / 2) * scale + size / 2, nib


class Replay(QWidget):
    """Shows the finished signature until it is played. The slider counts milliseconds."""

    def __init__(self) -> None:
        super().__init__(accessibleName="Replay")
        self.stage = Stage()
        self.button = Button("Play", self.toggle)
        self.button.setMinimumWidth(70)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setSingleStep(10)
        self.slider.setPageStep(200)
        self.slider.setAccessibleName("Time")
        self.clock = label(role="muted")
        self.speed = QComboBox()
        self.speed.setAccessibleName("Speed")
        self.speed.addItems(list(SPEEDS))
        self.hover = QCheckBox("Hover")
        self.hover.setChecked(True)
        self._timer = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._since = QElapsedTimer()
        self._milliseconds = 0.0
        controls = row(self.button, self.slider, self.clock, self.speed, self.hover)
        self.setLayout(column(self.stage, controls))
        self._timer.timeout.connect(lambda: self.advance(self._since.restart()))
        self.slider.valueChanged.connect(self._show)
        self.slider.sliderPressed.connect(self.pause)
        self.hover.toggled.connect(self._show)
        self.set_trace(None)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    def set_trace(self, trace: Trace | None) -> None:
        self.pause()
        self.stage.trace = trace
        for control in (self.button, self.slider, self.speed):
            control.setEnabled(trace is not None)
        hovers = trace is not None and not trace.down.all()
        self.hover.setEnabled(hovers)
        self.hover.setToolTip(
            "Dot the pen's path above the paper" if hovers else "No hover was recorded"
        )
        self.slider.setMaximum(0 if trace is None else int(np.ceil(1000 * _times(trace)[-1])))
        self.slider.setValue(self.slider.maximum())
        self._show()

    def play(self) -> None:
        if self.slider.value() == self.slider.maximum():
            self.slider.setValue(0)
        self.button.setText("Pause")
        self._since.start()
        self._timer.start()

    def pause(self) -> None:
        self._timer.stop()
        self.button.setText("Play")

    def toggle(self) -> None:
        (self.pause if self.playing else self.play)()

    def seek(self, sample: int) -> None:
        """Stop at the moment of this sample."""
        self.pause()
        if self.stage.trace is not None:
            self.slider.setValue(int(np.ceil(1000 * _times(self.stage.trace)[sample])))

    def advance(self, milliseconds: float) -> None:
        """Move on by this much of the viewer's time."""
        self._milliseconds += milliseconds * SPEEDS[self.speed.currentText()]
        self.slider.setValue(int(self._milliseconds))
        if self.slider.value() == self.slider.maximum():
            self.pause()

    @override
    def hideEvent(self, event: QHideEvent) -> None:
        self.pause()

    def _show(self) -> None:
        now, trace = self.slider.value(), self.stage.trace
        if int(self._milliseconds) != now:
            self._milliseconds = now
        if trace is None:
            self.clock.clear()
        else:
            self.stage.shown = int(np.searchsorted(1000 * _times(trace), now, side="right"))
            timed = f"{now / 1000:.2f} of {self.slider.maximum() / 1000:.2f} s"
            self.clock.setText("No timing: order only" if trace.t is None else timed)
        self.stage.hover = self.hover.isChecked()
        self.stage.update()
