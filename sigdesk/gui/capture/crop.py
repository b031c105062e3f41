"""A picture on which a box can be dragged."""

from typing import override

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen

from sigdesk.gui import theme
from sigdesk.gui.pictures import Picture

# Anything smaller was a click.
SMALLEST_PIXELS = 12


class CropPicture(Picture):
    """`boxed` gives the box as fractions of the picture's width and height."""

    boxed = Signal(QRectF)

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._allowed = False
        self._start: QPointF | None = None
        self._box = QRectF()

    def allow_boxes(self, allowed: bool) -> None:
        self._allowed = allowed
        self.setCursor(Qt.CursorShape.CrossCursor if allowed else Qt.CursorShape.ArrowCursor)

    @override
    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._allowed and event.button() == Qt.MouseButton.LeftButton:
            self._start = event.position()

    @override
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._start is not None:
            self._box = QRectF(self._start, event.position()).normalized() & self.place()
            self.update()

    @override
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        box, place = self._box, self.place()
        self._start, self._box = None, QRectF()
        if min(box.width(), box.height()) >= SMALLEST_PIXELS:
            box.translate(-place.topLeft())
            wide, high = place.width(), place.height()
            self.boxed.emit(
                QRectF(box.x() / wide, box.y() / high, box.width() / wide, box.height() / high)
            )

    @override
    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._box.isEmpty():
            return
        outside = QPainterPath()
        outside.addRect(self.place())
        outside.addRect(self._box)
        with QPainter(self) as painter:
            painter.fillPath(outside, theme.tint(theme.INK, 0.3))
            painter.setPen(QPen(QColor(theme.LIGHT.accent), 2))
            painter.drawRect(self._box)
