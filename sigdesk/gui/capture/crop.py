"""A picture on which a box can be dragged."""

import math
from typing import override

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen

from sigdesk.gui import theme
from sigdesk.gui.pictures import Picture
from sigdesk.signature import Scan

# Anything smaller was a click.
SMALLEST_PIXELS = 12


def in_pixels(box: QRectF, scan: Scan, left: int = 0, top: int = 0) -> list[int]:
    """A box in fractions of a scan as a recipe's crop, where the scan starts at (left, top)."""
    rows, columns = scan.pixels.shape[:2]
    return [
        left + math.floor(box.left() * columns),
        top + math.floor(box.top() * rows),
        left + min(columns, math.ceil(box.right() * columns)),
        top + min(rows, math.ceil(box.bottom() * rows)),
    ]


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
        else:
            self.clicked(event)

    def clicked(self, event: QMouseEvent) -> None:
        """What a click does that drew no box."""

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
