"""A viewer with a ruler, a protractor and notes."""

from typing import override

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen, QPolygonF

from sigdesk.casework.case import POINTS, Annotation, Exhibit, Tool
from sigdesk.casework.plates import ANNOTATION
from sigdesk.gui import theme
from sigdesk.gui.casework.viewer import Layer, Viewer

_DRAG = 5


class MeasuringViewer(Viewer):
    """With a `tool`, each click sets a point, and so does the end of a drag.

    `drawn` gives the finished Annotation. The right button gives up one that is half made.
    """

    drawn = Signal(object)

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.exhibit: Exhibit | None = None
        self.tool: Tool | None = None
        self.same_scale_as: MeasuringViewer | None = None
        self._points: list[tuple[float, float]] = []
        self._pointer = self._pressed = QPointF()
        self.setMouseTracking(True)

    def use(self, tool: Tool | None) -> None:
        self.tool, self._points = tool, []
        self.setCursor(Qt.CursorShape.CrossCursor if tool else Qt.CursorShape.OpenHandCursor)
        self.update()

    def on_screen(self, layer: Layer, point: tuple[float, float]) -> QPointF:
        return self.transform(layer).map(QPointF(*layer.plate.place(np.array(point))))

    @property
    def per_mm(self) -> float | None:
        """The plate's pixels in a millimetre."""
        if self.layer and self.exhibit and self.exhibit.per_mm:
            return self.exhibit.per_mm * self.layer.plate.scale
        return None

    @override
    def show_layer(self, layer: Layer | None) -> None:
        self._points = []
        super().show_layer(layer)

    @override
    def base_scale(self, layer: Layer) -> float:
        own, other = self.fitting(layer), self.same_scale_as
        if other and other.layer and other.per_mm and self.per_mm:
            return min(own, other.fitting(other.layer) * other.per_mm / self.per_mm)
        return own

    @override
    def draw(self, painter: QPainter, layer: Layer) -> None:
        super().draw(painter, layer)
        if self.exhibit is None:
            return
        for number, each in enumerate(self.exhibit.annotations, 1):
            # Only its number, which the list below explains: more would hide the ink.
            self._mark(painter, [self.on_screen(layer, p) for p in each.points], str(number))
        if self.tool and self._points:
            points = (*self._points, self._located(layer, self._pointer))
            scale = self.exhibit.per_mm, self.exhibit.unit
            whole = len(points) == POINTS[self.tool]
            words = Annotation(self.tool, points).reading(*scale) if whole else ""
            self._mark(painter, [self.on_screen(layer, point) for point in points], words)
        if self.per_mm:
            self._scale_bar(painter, self.per_mm * self.transform(layer).m11())

    @override
    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.tool and event.button() == Qt.MouseButton.LeftButton:
            self._pressed = self._pointer = event.position()
            self._set_point()
        else:
            if event.button() == Qt.MouseButton.RightButton:
                self.use(self.tool)
            super().mousePressEvent(event)

    @override
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        if self._points:
            self.update()
        super().mouseMoveEvent(event)

    @override
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        dragged = (self._pointer - self._pressed).manhattanLength() > _DRAG
        if self._points and dragged and event.button() == Qt.MouseButton.LeftButton:
            self._set_point()
        super().mouseReleaseEvent(event)

    def _set_point(self) -> None:
        if self.layer is None or self.tool is None:
            return
        point = self._located(self.layer, self._pointer)
        if point not in self._points:
            self._points.append(point)
        self.update()
        if len(self._points) == POINTS[self.tool]:
            points, self._points = tuple(self._points), []
            self.drawn.emit(Annotation(self.tool, points))

    def _located(self, layer: Layer, position: QPointF) -> tuple[float, float]:
        pixel = self.transform(layer).inverted()[0].map(position)
        x, y = layer.plate.locate(np.array([pixel.x(), pixel.y()])).tolist()
        return x, y

    def _mark(self, painter: QPainter, points: list[QPointF], words: str) -> None:
        colour = QColor(ANNOTATION)
        painter.setPen(QPen(colour, 1.5))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawPolyline(QPolygonF(points))
        for point in points:
            painter.drawEllipse(point, 3, 3)
        if not words:
            return
        metrics = painter.fontMetrics()
        tag = QRectF(0, 0, metrics.horizontalAdvance(words) + 9, metrics.height())
        tag.moveTopLeft(points[-1] + QPointF(5, 5))
        if self.rect().contains(points[-1].toPoint()):
            tag.moveRight(min(tag.right(), self.width() - 5))
            tag.moveBottom(min(tag.bottom(), self.height() - 5))
        painter.setBrush(colour)
        painter.drawRoundedRect(tag, 4, 4)
        painter.setPen(QColor(theme.PAPER))
        painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, words)

    def _scale_bar(self, painter: QPainter, per_mm: float) -> None:
        length = 10.0 ** np.floor(np.log10(self.width() / 3 / per_mm))
        left, right, y = 14, 14 + length * per_mm, self.height() - 14
        ends = [QPointF(left, y - 4), QPointF(left, y), QPointF(right, y), QPointF(right, y - 4)]
        painter.setPen(QPen(QColor(theme.PAPER_TEXT), 1))
        painter.drawPolyline(QPolygonF(ends))
        painter.drawText(QPointF(right + 6, y + 1), f"{length:g} mm")
