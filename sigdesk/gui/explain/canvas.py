"""The widget that shows a figure, and lets the user zoom, pan and pick in it."""

from dataclasses import dataclass
from functools import partial
from typing import cast, override

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QFont,
    QHelpEvent,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QSizePolicy, QToolTip, QWidget

from sigdesk.gui import theme
from sigdesk.gui.explain.figure import Figure, Spot
from sigdesk.gui.explain.layout import Placed, Zooms
from sigdesk.gui.explain.marks import polygon
from sigdesk.gui.explain.painting import Arranged, arrange, paint
from sigdesk.gui.widgets import tooltip
from sigdesk.gui.worker import Latest, Worker
from sigdesk.signature import Floats

_NOTCH = 1.25
_KEY = Qt.Key
_PANS = {
    _KEY.Key_Left: (1, 0),
    _KEY.Key_Right: (-1, 0),
    _KEY.Key_Up: (0, 1),
    _KEY.Key_Down: (0, -1),
}
_ZOOMS = {_KEY.Key_Plus: _NOTCH, _KEY.Key_Equal: _NOTCH, _KEY.Key_Minus: 1 / _NOTCH}


@dataclass(frozen=True)
class _Scene:
    """All that the pixels depend on."""

    figure: Figure
    size: QSize
    ratio: float
    font: QFont
    zooms: Zooms

    def render(self) -> QImage:
        image = QImage(self.size * self.ratio, QImage.Format.Format_ARGB32_Premultiplied)
        image.setDevicePixelRatio(self.ratio)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            paint(painter, self.arranged())
        return image

    def arranged(self) -> Arranged:
        return arrange(self.figure, QRectF(QPointF(), self.size.toSizeF()), self.font, self.zooms)


class Canvas(QWidget):
    """The figure is painted on `worker`, so a long trace never holds up the window.

    `picked` gives a clicked spot's choice and option, and `stepped` 1 or -1 for an arrow key.
    """

    picked = Signal(str, str)
    stepped = Signal(int)
    zoomed = Signal(bool)

    def __init__(self, name: str, worker: Worker) -> None:
        super().__init__(accessibleName=name, mouseTracking=True)
        self.figure: Figure | None = None
        self.zooms: Zooms = {}
        self._worker, self._rendering = worker, Latest(self)
        self._image = QImage()
        self._asked_for: _Scene | None = None
        self._shown: _Scene | None = None
        self._pressed: QPointF | None = None
        self._dragged: QPointF | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(200, 80)

    @property
    def ready(self) -> bool:
        """Whether the pixels have caught up with the figure, the size and the zoom."""
        return self._shown is not None and self._shown == self._scene()

    def show_figure(self, figure: Figure) -> None:
        self.figure = figure
        self.setAccessibleDescription(figure.description)
        self.update()

    def clear(self) -> None:
        self._rendering.replace()
        self.figure, self._asked_for, self._shown, self._image = None, None, None, QImage()
        self.fit()

    def arranged(self) -> Arranged | None:
        scene = self._scene()
        return scene.arranged() if scene else None

    def fit(self) -> None:
        self.zooms = {}
        self.zoomed.emit(False)
        self.update()

    @override
    def paintEvent(self, event: QPaintEvent) -> None:
        # One at a time: what a drag asks for meanwhile is skipped, not queued.
        if (scene := self._scene()) and scene != self._shown and self._asked_for is self._shown:
            self._asked_for = scene
            done = partial(self._rendered, scene)
            self._rendering.replace(self._worker.start("Painting", lambda _: scene.render(), done))
        by_keyboard = self.window().testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
        with QPainter(self) as painter:
            painter.drawImage(0, 0, self._image)
            if self.hasFocus() and by_keyboard:
                painter.setPen(theme.tint(theme.colours().accent, 0.6))
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))

    @override
    def event(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ToolTip:
            return super().event(event)
        at = cast(QHelpEvent, event)
        spot = self._spot_at(QPointF(at.pos()))
        QToolTip.showText(at.globalPos(), tooltip(spot.tip) if spot else "", self)
        return True

    @override
    def wheelEvent(self, event: QWheelEvent) -> None:
        at = event.position()
        if placed := self._panel_at(at):
            factor = _NOTCH ** (event.angleDelta().y() / 120)
            self._move(placed, np.zeros(2), factor, np.array([at.x(), at.y()]))

    @override
    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed, self._dragged = event.position(), None

    @override
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        if self._pressed is None:
            spot, shapes = self._spot_at(at), Qt.CursorShape
            self.setCursor(shapes.PointingHandCursor if spot and spot.pick else shapes.ArrowCursor)
            return
        step = at - (self._pressed if self._dragged is None else self._dragged)
        if self._dragged is not None or step.manhattanLength() >= QApplication.startDragDistance():
            self._dragged = at
            if placed := self._panel_at(self._pressed):
                self._move(placed, np.array([step.x(), step.y()]))

    @override
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        clicked = self._pressed is not None and self._dragged is None
        self._pressed = None
        if clicked and (spot := self._spot_at(event.position())) and spot.pick:
            self.picked.emit(*spot.pick)

    @override
    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, arranged = cast(Qt.Key, event.key()), self.arranged()
        shifted = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if arranged and key in _ZOOMS:
            self._move(arranged.panels[0], np.zeros(2), _ZOOMS[key])
        elif arranged and key in _PANS and shifted:
            self._move(arranged.panels[0], 40.0 * np.array(_PANS[key]))
        elif key in _PANS:
            self.stepped.emit(-sum(_PANS[key]))
        elif key == _KEY.Key_0:
            self.fit()
        else:
            super().keyPressEvent(event)

    def _scene(self) -> _Scene | None:
        if self.figure is None:
            return None
        return _Scene(self.figure, self.size(), self.devicePixelRatioF(), self.font(), self.zooms)

    def _rendered(self, scene: _Scene, image: QImage) -> None:
        self._shown, self._image = scene, image
        self.update()

    def _move(
        self, placed: Placed, by: Floats, factor: float = 1, about: Floats | None = None
    ) -> None:
        self.zooms = {**self.zooms, placed.panel.link: placed.moved(by, factor, about)}
        self.zoomed.emit(any(zoom.factor > 1 for zoom in self.zooms.values()))
        self.update()

    def _panel_at(self, at: QPointF) -> Placed | None:
        panels = arranged.panels if (arranged := self.arranged()) else []
        return next((each for each in panels if each.cell.contains(at)), None)

    def _spot_at(self, at: QPointF) -> Spot | None:
        if (placed := self._panel_at(at)) is None:
            return None
        # A chart's labels belong to their rows and columns.
        area = placed.area.adjusted(1, 1, -1, -1)
        x, y = np.clip((at.x(), at.y()), (area.left(), area.top()), (area.right(), area.bottom()))
        point = placed.projection.back(QPointF(x, y))
        return next(
            (
                spot
                for spot in placed.panel.spots
                if ((spot.area.min(axis=0) <= point) & (point <= spot.area.max(axis=0))).all()
                and polygon(spot.area).containsPoint(QPointF(*point), Qt.FillRule.OddEvenFill)
            ),
            None,
        )
