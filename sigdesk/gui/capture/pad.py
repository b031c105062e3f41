"""The surface that people sign on, with a pen, a mouse or a finger."""

import time
from typing import cast, override

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QEventPoint,
    QImage,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPointerEvent,
    QPointingDevice,
    QTabletEvent,
    QTouchEvent,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from sigdesk.gui import theme
from sigdesk.gui.capture.recording import Point, Recording, Tool
from sigdesk.gui.pictures import draw_ink, draw_paper
from sigdesk.signature import Trace

NIB = 2.8
# For this long after the pen was seen, a mouse event is its echo and a touch is the hand.
PEN_NEAR_SECONDS = 0.5
PALM_PIXELS = 50
FINGER_MOVE_PIXELS = 4
TAP_SECONDS = 0.25
NO_SENSOR = 0.5

_TOUCH = (QEvent.Type.TouchBegin, QEvent.Type.TouchUpdate, QEvent.Type.TouchEnd)


class Pad(QWidget):
    """Records in device-independent pixels, so that display scaling changes nothing.

    `changed` comes when a stroke starts, ends or is taken back.
    """

    changed = Signal()

    def __init__(self, prompt: str = "Sign here") -> None:
        super().__init__(accessibleName="Signature pad")
        self.prompt = prompt
        self.recording = Recording()
        self._ink = QImage()
        self._pen_seen = -PEN_NEAR_SECONDS
        self._released_at: QPointF | None = None
        self._finger: int | None = None
        self._landed: dict[int, Point] = {}
        self.setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents)
        self.setTabletTracking(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setMinimumSize(240, 110)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    @property
    def empty(self) -> bool:
        return not self.recording.strokes

    def trace(self, source: str = "") -> Trace:
        return self.recording.trace(source)

    def advice(self) -> str:
        """Why the ink so far has no pressure, if it has none."""
        recording = self.recording
        if self.empty or recording.down or recording.has_pressure():
            return ""
        if recording.tool == Tool.PEN:
            return "No pressure: this pen reports a constant one, so it has no sensor or no driver"
        if recording.tool == Tool.MOUSE:
            return "No pressure from a mouse. If this is a pen, turn on Windows Ink or its driver"
        return "No pressure from a finger"

    def undo_stroke(self) -> None:
        self.recording.undo()
        if self.empty:
            self.recording = Recording()
        self._finger = None
        self._start_afresh()

    def clear(self) -> None:
        self.recording, self._finger = Recording(), None
        self._start_afresh()

    @override
    def tabletEvent(self, event: QTabletEvent) -> None:
        # Accepted, or Qt would send it again as a mouse event.
        event.accept()
        self._pen_seen = time.monotonic()
        point = _point(event, event.position(), event.pressure(), (event.xTilt(), event.yTilt()))
        pen_writes = self.recording.tool == Tool.PEN
        if self._touches(event):
            if not pen_writes:
                # What came before was this pen's echo as a mouse, or the hand coming to rest.
                self.clear()
            # A barrel button pressed in mid-stroke arrives as a release and a press in one spot.
            rejoin = not self.empty and self._released_at == event.position()
            self._released_at = None
            self._write(Tool.PEN, event, point, rejoin=rejoin)
        elif pen_writes:
            pressed = self.recording.down and event.pressure() > 0
            self._released_at = event.position() if pressed else None
            self._lift()
            self.recording.hover(_point(event, event.position(), 0, point.tilt))

    @override
    def mousePressEvent(self, event: QMouseEvent) -> None:
        # Windows repeats a touch, a palm's too, as a click of the mouse.
        echo = event.deviceType() == QPointingDevice.DeviceType.TouchScreen
        if event.button() == Qt.MouseButton.LeftButton and not echo and self._may_write(Tool.MOUSE):
            self._write(Tool.MOUSE, event, _point(event, event.position()))

    @override
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.recording.down and self.recording.tool == Tool.MOUSE:
            self._write(Tool.MOUSE, event, _point(event, event.position()))

    @override
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.recording.tool == Tool.MOUSE:
            self._lift()

    @override
    def event(self, event: QEvent) -> bool:
        if event.type() in _TOUCH:
            touch = cast(QTouchEvent, event)
            # A touchpad's fingers move the pointer; they are not on this surface.
            if touch.deviceType() == QPointingDevice.DeviceType.TouchPad:
                return False
            for contact in touch.points():
                self._contact(touch, contact)
        elif event.type() == QEvent.Type.TouchCancel:
            self._landed.clear()
            if self._finger is not None:
                self.undo_stroke()
        else:
            return super().event(event)
        event.accept()
        return True

    @override
    def paintEvent(self, event: QPaintEvent) -> None:
        area = QRectF(self.rect())
        with QPainter(self) as painter:
            draw_paper(painter, area)
            line, inset = round(area.height() * 0.72) + 0.5, area.width() * 0.07
            painter.setPen(QColor(theme.PAPER_GUIDE))
            painter.drawLine(QPointF(inset, line), QPointF(area.width() - inset, line))
            painter.setPen(QColor(theme.PAPER_TEXT))
            below = area.adjusted(inset, line + 4, -inset, 0)
            painter.drawText(below, Qt.AlignmentFlag.AlignHCenter, self.prompt)
            painter.drawImage(0, 0, self._layer())

    def _touches(self, event: QTabletEvent) -> bool:
        """Whether the writing tip is on the surface. Buttons alone do not tell."""
        if event.pointerType() == QPointingDevice.PointerType.Eraser:
            return False
        if event.buttons() & Qt.MouseButton.LeftButton:
            return True
        if event.type() == QEvent.Type.TabletRelease and not event.buttons():
            return False
        goes_on = self.recording.down or (event.buttons() and self._released_at == event.position())
        return event.pressure() > 0 and (event.pressure() != NO_SENSOR or bool(goes_on))

    def _contact(self, event: QTouchEvent, contact: QEventPoint) -> None:
        """A contact writes once it moves or taps. A palm is wide, or lies still."""
        who, point = contact.id(), _point(event, contact.position())
        released = contact.state() == QEventPoint.State.Released
        size = contact.ellipseDiameters()
        if contact.state() == QEventPoint.State.Pressed:
            self._landed[who] = point
        if max(size.width(), size.height()) > PALM_PIXELS or not self._may_write(Tool.FINGER):
            self._landed.pop(who, None)
            if who == self._finger:
                self.undo_stroke()
            return
        if self._finger is None and (start := self._landed.get(who)):
            moved = abs(point.x - start.x) + abs(point.y - start.y) >= FINGER_MOVE_PIXELS
            dot = released and not self.empty and point.stamp - start.stamp < TAP_SECONDS
            if moved or dot:
                self._finger = who
                # Whatever else rests on the surface now is the hand.
                self._landed.clear()
                self._write(Tool.FINGER, event, start)
        if who == self._finger:
            if contact.state() != QEventPoint.State.Stationary:
                self._write(Tool.FINGER, event, point)
            if released:
                self._finger = None
                self._lift()
        if released:
            self._landed.pop(who, None)

    def _may_write(self, tool: Tool) -> bool:
        pen_near = time.monotonic() - self._pen_seen < PEN_NEAR_SECONDS
        return not pen_near and self.recording.tool in (None, tool)

    def _write(
        self, tool: Tool, event: QPointerEvent, point: Point, *, rejoin: bool = False
    ) -> None:
        recording, layer = self.recording, self._layer()
        starts = not recording.down
        if recording.tool is None:
            recording.tool = tool
            recording.device = (tool == Tool.PEN and event.device().name()) or tool.value
        recording.touch(point, rejoin=rejoin)
        # Only the new piece is drawn, so that the cost of a sample does not grow with the ink.
        piece = recording.strokes[-1].ink[-2:]
        _draw(layer, [piece])
        first, reach = piece[0], 2 * NIB
        dirty = QRectF(QPointF(first.x, first.y), QPointF(point.x, point.y)).normalized()
        self.update(dirty.adjusted(-reach, -reach, reach, reach).toAlignedRect())
        if starts:
            self.changed.emit()

    def _lift(self) -> None:
        if self.recording.down:
            self.recording.lift()
            self.changed.emit()

    def _start_afresh(self) -> None:
        self._ink, self._released_at = QImage(), None
        self.update()
        self.changed.emit()

    def _layer(self) -> QImage:
        """The ink in device pixels, drawn again when the size or the scaling has changed."""
        ratio = self.devicePixelRatioF()
        if self._ink.size() != self.size() * ratio:
            self._ink = QImage(self.size() * ratio, QImage.Format.Format_ARGB32_Premultiplied)
            self._ink.setDevicePixelRatio(ratio)
            self._ink.fill(Qt.GlobalColor.transparent)
            _draw(self._ink, [stroke.ink for stroke in self.recording.strokes])
        return self._ink


def _point(
    event: QPointerEvent,
    at: QPointF,
    pressure: float | None = None,
    tilt: tuple[float, float] = (0, 0),
) -> Point:
    return Point(at.x(), at.y(), event.timestamp() / 1000, time.perf_counter(), pressure, tilt)


def _draw(layer: QImage, lines: list[list[Point]]) -> None:
    with QPainter(layer) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for line in lines:
            draw_ink(painter, [QPointF(p.x, p.y) for p in line], [p.pressure for p in line], NIB)
