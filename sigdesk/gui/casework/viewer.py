"""A signature on paper that can be zoomed and moved, alone or linked with another."""

from dataclasses import dataclass
from typing import Self, override

import numpy as np
from PySide6.QtCore import QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from sigdesk.casework.plates import Plate
from sigdesk.gui import theme
from sigdesk.gui.pictures import draw_paper, preview
from sigdesk.gui.widgets import Button
from sigdesk.signature import Pixels, Scan

ZOOMS = 0.25, 40.0
STEP = 1.4
_MARGIN = 24
_SMALLEST_LEVEL = 200
ARROWS = {
    Qt.Key.Key_Left: QPointF(-1, 0),
    Qt.Key.Key_Right: QPointF(1, 0),
    Qt.Key.Key_Up: QPointF(0, -1),
    Qt.Key.Key_Down: QPointF(0, 1),
}


@dataclass(frozen=True)
class Layer:
    """A plate as Qt pictures, each half the size of the last. It is made on a worker."""

    plate: Plate
    box: QRectF
    levels: tuple[QImage, ...]

    @classmethod
    def of(cls, plate: Plate, pixels: Pixels | None = None) -> Self:
        scan = plate.scan if pixels is None else Scan(pixels)
        levels = [preview(scan, max(scan.pixels.shape)).image]
        while levels[-1].width() > _SMALLEST_LEVEL:
            smooth = Qt.TransformationMode.SmoothTransformation
            levels.append(levels[-1].scaledToWidth(levels[-1].width() // 2, smooth))
        return cls(plate, QRectF(*(QPointF(*corner) for corner in plate.box)), tuple(levels))

    def draw(self, painter: QPainter, transform: QTransform) -> None:
        """A painter shrinks without averaging, which would break up thin strokes."""
        scale = abs(transform.determinant()) ** 0.5 * painter.device().devicePixelRatioF()
        level = int(np.clip(0.3 - np.log2(scale), 0, len(self.levels) - 1))
        painter.save()
        painter.setTransform(transform, True)
        whole = QRectF(QPointF(-0.5, -0.5), self.levels[0].size())
        painter.drawImage(whole, self.levels[level])
        painter.restore()


class Camera(QObject):
    """`zoom` is 1 where the ink fits, and `pan` is in the screen's pixels."""

    moved = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.zoom, self.pan = 1.0, QPointF()

    def look(self, zoom: float = 1.0, pan: QPointF | None = None) -> None:
        self.zoom, self.pan = zoom, pan or QPointF()
        self.moved.emit()

    def magnify(self, factor: float, about: QPointF | None = None) -> None:
        """`about`, measured from the middle of the view, stays where it is."""
        zoom, still = float(np.clip(self.zoom * factor, *ZOOMS)), about or QPointF()
        self.look(zoom, still + (self.pan - still) * (zoom / self.zoom))


def zoom_buttons(*cameras: Camera) -> list[QWidget]:
    def magnify(factor: float) -> None:
        # Each from where it was, as a linked camera has followed the first by then.
        for camera, zoom, pan in [(each, each.zoom, each.pan) for each in cameras]:
            camera.look(zoom, pan)
            camera.magnify(factor)

    def fit() -> None:
        for camera in cameras:
            camera.look()

    return [
        Button("−", lambda: magnify(1 / STEP), role="quiet", tip="Zoom out"),
        Button("+", lambda: magnify(STEP), role="quiet", tip="Zoom in"),
        Button("Fit", fit, role="quiet", tip="Show the whole signature"),
    ]


class Viewer(QWidget):
    """The wheel, + and − zoom; a drag and the arrow keys move. Subclasses draw over `layer`."""

    def __init__(self, name: str) -> None:
        super().__init__(accessibleName=name)
        self.camera = Camera(self)
        self.layer: Layer | None = None
        self._held: QPointF | None = None
        self.camera.moved.connect(self.update)
        self.setMinimumSize(200, 120)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.OpenHandCursor)

    def show_layer(self, layer: Layer | None) -> None:
        self.layer = layer
        self.update()

    def fitting(self, layer: Layer) -> float:
        """Screen pixels per pixel of the plate at which its ink fills the view."""
        across, down = self.width() - 2 * _MARGIN, self.height() - 2 * _MARGIN
        return min(across / layer.box.width(), down / layer.box.height())

    def base_scale(self, layer: Layer) -> float:
        return self.fitting(layer)

    def transform(self, layer: Layer) -> QTransform:
        """From the plate's pixels to the widget."""
        middle, centre = QRectF(self.rect()).center() + self.camera.pan, layer.box.center()
        scale = self.base_scale(layer) * self.camera.zoom
        view = QTransform.fromTranslate(middle.x(), middle.y()).scale(scale, scale)
        return view.translate(-centre.x(), -centre.y())

    def draw(self, painter: QPainter, layer: Layer) -> None:
        layer.draw(painter, self.transform(layer))

    def dragged(self, by: QPointF, buttons: Qt.MouseButton) -> None:
        self.camera.look(self.camera.zoom, self.camera.pan + by)

    @override
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_paper(painter, QRectF(self.rect()), theme.colours().accent * self.hasFocus())
            if self.layer:
                painter.setClipRect(self.rect().adjusted(3, 3, -3, -3))
                self.draw(painter, self.layer)

    @override
    def wheelEvent(self, event: QWheelEvent) -> None:
        about = event.position() - QRectF(self.rect()).center()
        self.camera.magnify(1.002 ** event.angleDelta().y(), about)

    @override
    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held = event.position()

    @override
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held is not None:
            self.dragged(event.position() - self._held, event.buttons())
            self._held = event.position()

    @override
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._held = None

    @override
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (arrow := ARROWS.get(Qt.Key(event.key()))) is not None:
            self.nudged(arrow)
        elif event.text() in ("+", "=", "-"):
            self.camera.magnify(1 / STEP if event.text() == "-" else STEP)
        else:
            super().keyPressEvent(event)

    def nudged(self, arrow: QPointF) -> None:
        self.camera.look(self.camera.zoom, self.camera.pan - arrow * 30)
