"""For trying the counter: a pen that signs by itself, as a practice signer or as their forger."""

import zlib
from collections import deque
from itertools import count

import numpy as np
from PySide6.QtCore import QElapsedTimer, QEvent, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QInputDevice, QPointingDevice, QTabletEvent
from PySide6.QtWidgets import QApplication, QFrame, QWidget

from sigdesk.gui import practice
from sigdesk.gui.counter.surface import CustomerSurface
from sigdesk.gui.counter.visit import Visit
from sigdesk.gui.widgets import STRETCH, Button, label, row
from sigdesk.signature import Trace
from sigdesk.synthesis import practice_signer

PASSPHRASE = "practice"


class PracticePen(QTimer):
    """Plays a timed trace to a widget as tablet events, each when it is due."""

    finished = Signal()

    def __init__(self, parent: QWidget, target: QWidget) -> None:
        super().__init__(parent, interval=4, timerType=Qt.TimerType.PreciseTimer)
        self._target = target
        self.clock = QElapsedTimer()
        self.due: deque[tuple[float, ...]] = deque()
        self._down = False
        abilities = QInputDevice.Capability.Position | QInputDevice.Capability.Pressure
        kinds = QInputDevice.DeviceType.Stylus, QPointingDevice.PointerType.Pen
        self._device = QPointingDevice("Practice pen", 1, *kinds, abilities, 1, 1)
        self.timeout.connect(self._advance)

    def write(self, trace: Trace) -> None:
        assert trace.t is not None and trace.pressure is not None
        points = np.column_stack([trace.x, trace.y])
        room = np.array([self._target.width(), self._target.height()])
        points -= (points.max(axis=0) + points.min(axis=0)) / 2
        points = points * 0.6 * (room / np.ptp(points, axis=0)).min() + room * (0.5, 0.48)
        pressure = np.where(trace.down, np.maximum(trace.pressure, 0.01), 0)
        self.due = deque(np.column_stack([1000 * trace.t, points, pressure]).tolist())
        self.due.append((*self.due[-1][:3], 0))
        self._down = False
        self.clock.start()
        self.start()

    def _advance(self) -> None:
        while self.due and self.due[0][0] <= self.clock.elapsed():
            self.send(*self.due.popleft())
        if not self.due:
            self.stop()
            self.finished.emit()

    def send(self, ms: float, x: float, y: float, pressure: float) -> None:
        left, none = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
        before, self._down = self._down, pressure > 0
        edge = QEvent.Type.TabletPress if self._down else QEvent.Type.TabletRelease
        kind, button = (QEvent.Type.TabletMove, none) if before == self._down else (edge, left)
        at, keys, held = QPointF(x, y), Qt.KeyboardModifier.NoModifier, left if self._down else none
        place = self._device, at, self._target.mapToGlobal(at)
        event = QTabletEvent(kind, *place, pressure, 0, 0, 0, 0, 0, keys, button, held)
        event.setTimestamp(round(ms))
        QApplication.sendEvent(self._target, event)


class PracticeBar(QFrame):
    def __init__(self, visit: Visit, surface: CustomerSurface) -> None:
        super().__init__()
        self.setObjectName("practice")
        self._visit, self._surface = visit, surface
        self._indices = count(practice.KNOWN)
        self.pen = PracticePen(self, surface.pad)
        self.pen.finished.connect(surface.done.click)
        self._last: Trace | None = None
        self.genuine = Button("As the customer", self._sign)
        self.forged = Button("As a forger", lambda: self._sign(forged=True))
        self.replay = Button("Replay the last one", self._play)
        text = label(f"Practice. The supervisor's passphrase is “{PASSPHRASE}”.")
        layout = row(text, STRETCH, label("Sign for me:"), self.genuine, self.forged, self.replay)
        layout.setContentsMargins(18, 8, 18, 8)
        self.setLayout(layout)
        surface.turn.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self.pen.stop()
        for button in (self.genuine, self.forged):
            button.setEnabled(self._surface.signing)
        self.replay.setEnabled(self._surface.signing and self._last is not None)

    def _sign(self, *, forged: bool = False) -> None:
        if who := self._visit.person or self._visit.enrolment:
            # A customer who was enrolled in practice has a hand that follows from their name.
            number = practice.number(self._visit.person) or zlib.crc32(who.name.encode())
            hand = practice_signer(number)
            self._last = (hand.forged_trace if forged else hand.trace)(next(self._indices))
            self._play()

    def _play(self) -> None:
        if self._last:
            self._surface.pad.clear()
            self.pen.write(self._last)
