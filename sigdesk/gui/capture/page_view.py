"""A whole page, with numbered boxes where its signatures may be."""

from collections.abc import Mapping
from typing import override

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen, QWheelEvent

from sigdesk.gui import theme
from sigdesk.gui.capture.crop import CropPicture
from sigdesk.gui.pictures import draw_picture

MOST_ZOOM = 6
_TAG = QSizeF(20, 17)


class PageView(CropPicture):
    """The wheel zooms about the pointer. A click in a box gives its index to `picked`."""

    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__("Page")
        self.allow_boxes(True)
        self._boxes: Mapping[int, QRectF] = {}
        self._current = -1
        self._zoom, self._shift = 1.0, QPointF()

    def mark(self, boxes: Mapping[int, QRectF], current: int) -> None:
        """The boxes, as fractions of the page, by their index in the list beside it."""
        self._boxes, self._current = boxes, current
        self.update()

    def fit(self) -> None:
        self._zoom, self._shift = 1.0, QPointF()
        self.update()

    @override
    def place(self) -> QRectF:
        whole = super().place()
        return QRectF(whole.topLeft() + self._shift, whole.size() * self._zoom)

    @override
    def wheelEvent(self, event: QWheelEvent) -> None:
        zoom = min(MOST_ZOOM, self._zoom * 1.002 ** event.angleDelta().y())
        if zoom <= 1:
            self.fit()
            return
        self._shift += (self.place().topLeft() - event.position()) * (zoom / self._zoom - 1)
        self._zoom = zoom
        self.update()

    @override
    def clicked(self, event: QMouseEvent) -> None:
        for index, box in self._boxes.items():
            if self._on_screen(box).contains(event.position()):
                self.picked.emit(index)
                return

    @override
    def draw(self, painter: QPainter) -> None:
        painter.fillRect(self.rect(), QColor(theme.colours().hover))
        if self.image.isNull():
            return
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
        )
        draw_picture(painter, self.image, self.place())
        for index, box in self._boxes.items():
            chosen, area = index == self._current, self._on_screen(box)
            colour = QColor(theme.LIGHT.accent if chosen else theme.LIGHT.muted)
            line = Qt.PenStyle.SolidLine if chosen else Qt.PenStyle.DashLine
            painter.setPen(QPen(colour, 2 if chosen else 1, line))
            painter.drawRect(area)
            tag = QRectF(area.topLeft() - QPointF(_TAG.width(), 0), _TAG)
            painter.fillRect(tag, colour)
            painter.setPen(QColor(theme.PAPER))
            painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, str(index + 1))

    def _on_screen(self, box: QRectF) -> QRectF:
        place = self.place()
        wide, high = place.width(), place.height()
        scaled = QRectF(box.x() * wide, box.y() * high, box.width() * wide, box.height() * high)
        return scaled.translated(place.topLeft())
