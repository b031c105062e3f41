"""The device check: draw, and see what the device delivers."""

import time
from collections import deque
from typing import override

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QHideEvent, QMouseEvent, QShowEvent, QTabletEvent, QTouchEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from sigdesk.counter.device import SUBJECTS, Check, Reading, assess
from sigdesk.gui.capture.pad import NO_SENSOR, Pad
from sigdesk.gui.capture.recording import Tool
from sigdesk.gui.counter.surface import CustomerSurface
from sigdesk.gui.widgets import GAP, STRETCH, Button, Glyph, Line, column, label, panel, row

LIVE_MS = 150
KEPT = 2000
RESULTS_WIDTH = 440


class DeviceCheck(QWidget):
    """Watches its own pad and the customer's, since a tablet reaches only one of the displays."""

    def __init__(self, surface: CustomerSurface) -> None:
        super().__init__()
        self._surface = surface
        self._readings: deque[Reading] = deque(maxlen=KEPT)
        self._live = QTimer(self, interval=LIVE_MS, singleShot=True)
        self._live.timeout.connect(self._report)
        self.pad = Pad("Draw here, or on the customer's screen. Press lightly, then firmly")
        self.rows = {
            subject: (Glyph("info"), Line(role="heading"), label(role="muted", wrap=True))
            for subject in SUBJECTS
        }
        grid = QGridLayout()
        grid.setColumnStretch(2, 1)
        grid.setHorizontalSpacing(GAP)
        grid.setVerticalSpacing(2)
        for place, (subject, (glyph, value, advice)) in enumerate(self.rows.items()):
            grid.addWidget(glyph, 3 * place, 0)
            grid.addWidget(label(subject), 3 * place, 1)
            grid.addWidget(value, 3 * place, 2)
            grid.addWidget(advice, 3 * place + 1, 2)
            grid.setRowMinimumHeight(3 * place + 2, 16)
        results = panel(column(grid, STRETCH), "card", 18)
        results.setFixedWidth(RESULTS_WIDTH)
        self.again = Button("Start again", self._restart, icon="undo")
        heading = row(label("Device check", "title"), STRETCH, self.again)
        self.setLayout(column(heading, row(self.pad, results, gap=GAP), gap=GAP))
        self.setFocusProxy(self.again)

    @override
    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self._restart()
            for pad in (self.pad, self._surface.pad):
                pad.installEventFilter(self)

    @override
    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._surface.pad.removeEventFilter(self)
            self._surface.welcome()
            self.pad.clear()

    @override
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if reading := _reading(event):
            self._readings.append(reading)
            if not self._live.isActive():
                self._live.start()
        return False

    def _restart(self) -> None:
        self._readings.clear()
        self.pad.clear()
        self._surface.test()
        self._report()

    def _report(self) -> None:
        checks = assess(list(self._readings))
        for check in checks or [Check(subject, "Waiting for ink") for subject in SUBJECTS]:
            glyph, value, advice = self.rows[check.subject]
            judged = ("warning", "refer") if check.advice else ("accept", "accept")
            glyph.change(*(judged if checks else ("info", "disabled")))
            value.setText(check.value)
            value.setAccessibleName(f"{check.subject}: {check.value}")
            advice.setText(check.advice)
            advice.setVisible(bool(check.advice))


def _reading(event: QEvent) -> Reading | None:
    if not isinstance(event, QTabletEvent | QTouchEvent | QMouseEvent):
        return None
    when = event.timestamp() / 1000, time.perf_counter()
    if isinstance(event, QTouchEvent):
        return Reading(Tool.FINGER, "", *when, not event.isEndEvent())
    down = bool(event.buttons() & Qt.MouseButton.LeftButton)
    if isinstance(event, QMouseEvent):
        return Reading(Tool.MOUSE, "", *when, down)
    pressure, tilt = event.pressure(), (event.xTilt(), event.yTilt())
    down = down or pressure not in (0, NO_SENSOR)
    return Reading(Tool.PEN, event.device().name(), *when, down, pressure, tilt)
