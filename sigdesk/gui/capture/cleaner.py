"""One signature before and after cleaning, with an eraser and a threshold."""

import math
from functools import partial
from typing import Any, override

from PySide6.QtCore import QEvent, QLineF, QPointF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter
from PySide6.QtWidgets import QCheckBox, QGridLayout, QSlider, QWidget

from sigdesk.formats.limits import refusing
from sigdesk.formats.recipe import Plan
from sigdesk.gui import theme
from sigdesk.gui.pictures import Picture, preview
from sigdesk.gui.widgets import Button, column, label, named, row, scrolled
from sigdesk.gui.worker import Latest, Worker
from sigdesk.library.items import Recipe
from sigdesk.signature import Scan

WHITE = 255
DARKEST_THRESHOLD = 60


def box_of(recipe: Recipe, page: Scan) -> list[int]:
    rows, columns = page.pixels.shape[:2]
    return list(recipe.get("crop") or (0, 0, columns, rows))


class EraserPicture(Picture):
    """`rubbed` gives a drag's dabs, each (x, y, radius) as a share of the picture's width."""

    rubbed = Signal(list)

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setMouseTracking(True)
        self.radius = 0
        self._pointer: QPointF | None = None
        self._drag: list[QPointF] = []
        self._pending: list[QPointF] = []

    def set_radius(self, radius: int) -> None:
        self.radius = radius

    @override
    def show_image(self, image: QImage) -> None:
        self._pending = []
        super().show_image(image)

    @override
    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and not self.image.isNull():
            self._drag = [event.position()]
            self.update()

    @override
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        if self._drag:
            way = QLineF(self._drag[-1], self._pointer)
            # Close enough to overlap, however fast the pointer moves.
            count = int(2 * way.length() / self.radius)
            self._drag += [way.pointAt((step + 1) / count) for step in range(count)]
        self.update()

    @override
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        drag, self._drag, place = self._drag, [], self.place()
        self._pending += drag
        if drag and not place.isEmpty():
            shares = [(at - place.topLeft()) / place.width() for at in drag]
            self.rubbed.emit([(at.x(), at.y(), self.radius / place.width()) for at in shares])

    @override
    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.update()

    @override
    def draw(self, painter: QPainter) -> None:
        super().draw(painter)
        painter.setClipRect(self.rect().adjusted(2, 2, -2, -2))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.PAPER))
        for at in (*self._pending, *self._drag):
            painter.drawEllipse(at, self.radius, self.radius)
        if self._pointer is not None:
            painter.setPen(QColor(theme.LIGHT.accent))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(self._pointer, self.radius, self.radius)


class Cleaner(QWidget):
    """Edits a recipe. `edited` gives each new one, and `rendered` the picture that it makes."""

    edited = Signal(object)
    rendered = Signal(QImage)

    def __init__(self, reader: Worker) -> None:
        super().__init__(accessibleName="Cleaning")
        self.recipe: Recipe = {}
        self._reader, self._rendering = reader, Latest(self)
        self._page: Scan | None = None
        self._earlier: list[tuple[str, Recipe]] = []

        self.before, self.after = Picture("Before cleaning"), EraserPicture("After cleaning")
        self.clean = QCheckBox("Remove lines, print, stamps and shadows")
        self.threshold = _slider("Threshold", DARKEST_THRESHOLD, WHITE, WHITE)
        self.threshold.setInvertedAppearance(True)
        self.threshold.setInvertedControls(True)
        self.threshold.setToolTip("Everything lighter than this grey becomes white")
        self._level, self.steps = label(role="small"), label(role="small", wrap=True)
        self.steps.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._level.setMinimumWidth(28)
        eraser = _slider("Eraser size", 2, 30, 8)
        self.undo_button = Button("Undo", self.undo, icon="undo", role="quiet")
        sliders = QGridLayout()
        sliders.addWidget(label("Threshold"), 0, 0)
        sliders.addWidget(self.threshold, 0, 1)
        sliders.addWidget(self._level, 0, 2)
        sliders.addWidget(label("Eraser size"), 1, 0)
        sliders.addWidget(eraser, 1, 1)
        after = row(
            label("After", "heading"), label("Drag over it to erase", "small"), self.undo_button
        )
        after.setStretch(1, 1)
        steps = scrolled(self.steps)
        steps.setFixedHeight(4 * self.steps.fontMetrics().height())
        steps.setAccessibleName("What was done")
        before = label("Before", "heading")
        self.setLayout(column(before, self.before, after, self.after, self.clean, sliders, steps))

        self.after.set_radius(eraser.value())
        eraser.valueChanged.connect(self.after.set_radius)
        self.after.rubbed.connect(self._erase)
        self.clean.clicked.connect(lambda on: self._edit("clean", None if on else False))
        self.threshold.valueChanged.connect(
            lambda grey: self._edit("threshold", None if grey == WHITE else grey)
        )
        self.show_recipe(None, {})

    def show_recipe(self, page: Scan | None, recipe: Recipe) -> None:
        """Start on another signature, or with no `page` on none."""
        self._page, self._earlier = page, []
        self.setEnabled(page is not None)
        self._show(QImage(), QImage(), ())
        self._follow(recipe)

    def undo(self) -> None:
        if self._earlier:
            self._follow(self._earlier.pop()[1])
            self.edited.emit(self.recipe)

    def _erase(self, dabs: list[tuple[float, float, float]]) -> None:
        if self._page:
            left, top, right, _ = box_of(self.recipe, self._page)
            wide = right - left
            more = [
                [round(left + x * wide), round(top + y * wide), math.ceil(radius * wide)]
                for x, y, radius in dabs
            ]
            self._edit("erase", [*self.recipe.get("erase", ()), *more])

    def _edit(self, step: str, how: Any) -> None:
        # All the way that a slider goes is one step to undo.
        if not (step == "threshold" and self._earlier and self._earlier[-1][0] == step):
            self._earlier.append((step, self.recipe))
        recipe = {**self.recipe, step: how}
        self._follow({name: value for name, value in recipe.items() if value is not None})
        self.edited.emit(self.recipe)

    def _follow(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self.clean.setChecked(recipe.get("clean", True))
        self.threshold.blockSignals(True)
        self.threshold.setValue(recipe.get("threshold", WHITE))
        self.threshold.blockSignals(False)
        self._level.setText(str(recipe.get("threshold", "Off")))
        self.undo_button.setEnabled(bool(self._earlier))
        self._rendering.replace()
        if self._page:
            work = partial(_render, self._page, recipe)
            self._rendering.replace(self._reader.start("Cleaning", work, self._rendered))

    def _rendered(self, result: tuple[QImage, QImage, tuple[str, ...]]) -> None:
        self._show(*result)
        self.rendered.emit(self.after.image)

    def _show(self, before: QImage, after: QImage, steps: tuple[str, ...]) -> None:
        self.before.show_image(before)
        self.after.show_image(after)
        self.steps.setText(" ".join(steps) or ("" if after.isNull() else "Nothing was changed."))


def _slider(name: str, least: int, most: int, value: int) -> QSlider:
    slider = named(QSlider(Qt.Orientation.Horizontal), name)
    slider.setRange(least, most)
    slider.setValue(value)
    return slider


def _render(page: Scan, recipe: Recipe, _: object) -> tuple[QImage, QImage, tuple[str, ...]]:
    with refusing(page.source):
        plan = Plan.of(recipe)
        before, after = Plan(plan.page, plan.crop, clean=False).apply(page), plan.apply(page)
    return preview(before).image, preview(after).image, after.steps
