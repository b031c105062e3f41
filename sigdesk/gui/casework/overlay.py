"""The questioned signature laid over another item, aligned automatically or by hand."""

from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import override

from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtGui import QColor, QHideEvent, QPainter, QShowEvent, QTransform
from PySide6.QtWidgets import QGridLayout, QSlider

from sigdesk.casework.case import Exhibit, Role
from sigdesk.casework.copies import superimposes
from sigdesk.casework.examination import Bench
from sigdesk.casework.plates import KNOWN_INK, QUESTIONED_INK, aligned, coloured, plate
from sigdesk.gui import theme
from sigdesk.gui.casework.desk import Desk, Fetch, Tab
from sigdesk.gui.casework.fields import Picker
from sigdesk.gui.casework.viewer import Layer, Viewer, zoom_buttons
from sigdesk.gui.widgets import GAP, STRETCH, Button, card, column, label, row, set_tone
from sigdesk.progress import Progress
from sigdesk.scan.copies import Superposition

# Two changes a second, well below the rate that is a risk in photosensitive epilepsy.
FLICKER_MS = 500


class Mode(StrEnum):
    DIFFERENCE = "Colour difference"
    OPACITY = "Opacity"
    FLICKER = "Flicker"


@dataclass(frozen=True)
class Pair:
    """Each of the two as it is, and in its colour. The questioned one comes first."""

    labels: tuple[str, str]
    plain: tuple[Layer, Layer]
    tinted: tuple[Layer, Layer]
    pose: Superposition
    copy: bool


def _pair(bench: Bench, moving: Exhibit, fixed: Exhibit, _: Progress) -> Pair:
    signatures = [bench.piece(each).signature for each in (moving, fixed)]
    first, second = map(plate, signatures)
    return Pair(
        (moving.label, fixed.label),
        (Layer.of(first), Layer.of(second)),
        (
            Layer.of(first, coloured(first, QUESTIONED_INK)),
            Layer.of(second, coloured(second, KNOWN_INK)),
        ),
        aligned(first, second),
        superimposes(*signatures),
    )


class OverlayViewer(Viewer):
    """The left button and the arrow keys move the questioned signature, other buttons the view."""

    def __init__(self) -> None:
        super().__init__("Overlay")
        self.pair: Pair | None = None
        self.mode, self.opacity, self.on_top = Mode.DIFFERENCE, 1.0, True
        self.start, self.shift, self.degrees, self.factor = QTransform(), QPointF(), 0.0, 1.0
        self.setCursor(Qt.CursorShape.SizeAllCursor)

    def placement(self, pair: Pair) -> QTransform:
        """From the questioned plate to the other: `start`, and then the changes made by hand."""
        centre = self.start.map(pair.plain[0].box.center())
        moved = centre + self.shift
        by_hand = QTransform.fromTranslate(moved.x(), moved.y()).rotate(self.degrees)
        by_hand.scale(self.factor, self.factor).translate(-centre.x(), -centre.y())
        return self.start * by_hand

    @override
    def fitting(self, layer: Layer) -> float:
        # The questioned signature may reach past the other one.
        return 0.85 * super().fitting(layer)

    @override
    def draw(self, painter: QPainter, layer: Layer) -> None:
        if (pair := self.pair) is None:
            return
        view, flicker = self.transform(layer), self.mode is Mode.FLICKER
        moving, fixed = pair.tinted if self.mode is Mode.DIFFERENCE else pair.plain
        painter.save()
        if not (flicker and self.on_top):
            painter.setOpacity(1 - self.opacity if self.mode is Mode.OPACITY else 1)
            fixed.draw(painter, view)
        if self.on_top or not flicker:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Multiply)
            painter.setOpacity(1 if flicker else self.opacity)
            moving.draw(painter, self.placement(pair) * view)
        painter.restore()
        self._legend(painter, pair)

    @override
    def dragged(self, by: QPointF, buttons: Qt.MouseButton) -> None:
        if self.layer and buttons & Qt.MouseButton.LeftButton:
            self.shift += by / self.transform(self.layer).m11()
            self.update()
        else:
            super().dragged(by, buttons)

    @override
    def nudged(self, arrow: QPointF) -> None:
        self.dragged(arrow, Qt.MouseButton.LeftButton)

    def _legend(self, painter: QPainter, pair: Pair) -> None:
        if self.mode is Mode.DIFFERENCE:
            keys = [
                *zip(pair.labels, (QUESTIONED_INK, KNOWN_INK), strict=True),
                ("Both", (0, 50, 0)),
            ]
            for index, (name, colour) in enumerate(keys):
                painter.fillRect(16 + 76 * index, 20, 16, 4, QColor(*colour))
                painter.setPen(QColor(theme.PAPER_TEXT))
                painter.drawText(38 + 76 * index, 27, name)
        elif self.mode is Mode.FLICKER:
            painter.setPen(QColor(theme.PAPER_TEXT))
            painter.drawText(16, 27, pair.labels[not self.on_top])


def _slider(name: str, low: int, high: int, value: int) -> QSlider:
    slider = QSlider(Qt.Orientation.Horizontal)
    slider.setRange(low, high)
    slider.setValue(value)
    slider.setAccessibleName(name)
    return slider


class Overlay(Tab):
    """It opens on the item that the questioned signature is a copy of, if there is one."""

    roles = (Role.QUESTIONED,)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._fetch, self._offered = Fetch(desk, self), object()
        self._others: list[Exhibit] = []
        self.viewer, self.finding = OverlayViewer(), label(wrap=True)
        self.other, self.mode = Picker("Laid over", 8), Picker("Mode", 8, list(Mode))
        self.opacity = _slider("Opacity", 0, 100, 100)
        self.turn, self.scale = _slider("Turn", -900, 900, 0), _slider("Size", 500, 2000, 1000)
        self._readings = {each: label() for each in (self.opacity, self.turn, self.scale)}
        self.automatic = Button("Align automatically", partial(self._align, automatic=True))
        self.centred = Button("Only centre", partial(self._align, automatic=False))
        self.centred.setToolTip("No turning, and true sizes where both resolutions are known")
        self._timer = QTimer(self, interval=FLICKER_MS)
        self._arrange()
        self._timer.timeout.connect(self._flick)
        self.other.activated.connect(self._load)
        self.mode.currentTextChanged.connect(self._change_mode)
        for slider in self._readings:
            slider.valueChanged.connect(self._apply)
        self._apply()

    def refresh(self) -> None:
        case, moving = self.desk.case, self.chosen(Role.QUESTIONED)
        twins = case.results[moving.label].copy_of if case.results else ()
        others = [each for each in (*case.known, *case.questioned) if each is not moving]
        known, self._others = self.desk.chosen(Role.KNOWN), others
        offered = (
            case.id,
            moving.label,
            twins,
            known and known.label,
            [each.label for each in others],
        )
        if offered != self._offered:
            self._offered, wanted = offered, (*twins, known and known.label)[0]
            current = next((n for n, each in enumerate(others) if each.label == wanted), 0)
            self.other.offer([each.title for each in others], current)
        self._load()

    @override
    def showEvent(self, event: QShowEvent) -> None:
        self._timer.start()

    @override
    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()

    def _arrange(self) -> None:
        grid = QGridLayout()
        grid.setSpacing(9)
        for line, field in enumerate((self.other, self.mode)):
            grid.addWidget(label(field.accessibleName(), "muted"), line, 0)
            grid.addWidget(field, line, 1, 1, 2)
        for line, (slider, reading) in zip((2, 5, 6), self._readings.items(), strict=True):
            reading.setMinimumWidth(52)
            reading.setAlignment(Qt.AlignmentFlag.AlignRight)
            for place, part in enumerate(
                (label(slider.accessibleName(), "muted"), slider, reading)
            ):
                grid.addWidget(part, line, place)
        grid.addWidget(label("Alignment", "heading"), 3, 0, 1, 3)
        grid.addLayout(row(self.automatic, self.centred), 4, 0, 1, 3)
        hint = label(
            "Drag, or use the arrow keys, to move the questioned signature. Scroll to zoom, and "
            "drag with the right button to move the view.",
            "small",
            wrap=True,
        )
        zoom = row(label("Zoom", "muted"), STRETCH, *zoom_buttons(self.viewer.camera))
        controls = card(column(grid, self.finding, hint, STRETCH, zoom, gap=10))
        controls.setFixedWidth(310)
        self.setLayout(row(self.viewer, controls, gap=GAP))

    def _load(self) -> None:
        moving = self.chosen(Role.QUESTIONED)
        if not self._others:
            self._fetch.start(None, lambda _: None, self._show)
            return
        fixed = self._others[self.other.currentIndex()]
        key = [(each.label, each.content) for each in (moving, fixed)]
        if self._fetch.start(key, partial(_pair, self.desk.bench, moving, fixed), self._show):
            self._show(None)

    def _show(self, pair: Pair | None) -> None:
        self.viewer.pair = pair
        self.viewer.show_layer(pair.plain[1] if pair else None)
        self.viewer.camera.look()
        self._align(automatic=True)
        words = "" if self._others else "There is no other item to lay it over."
        if pair:
            words = f"At the best fit, {pair.pose.overlap:.0%} of the line coincides."
            words += " Nobody signs twice so alike: one is a copy or a tracing." * pair.copy
        self.finding.setText(words)
        set_tone(self.finding, "refer" if pair and pair.copy else "")

    def _align(self, *, automatic: bool) -> None:
        if (pair := self.viewer.pair) is None:
            return
        if automatic:
            self.viewer.start = QTransform(*pair.pose.matrix.T.ravel().tolist())
        else:
            here, there = (layer.box for layer in pair.plain)
            first, second = (
                (self.desk.case.exhibit(name).per_mm or 0) * layer.plate.scale
                for name, layer in zip(pair.labels, pair.plain, strict=True)
            )
            scale = second / first if first and second else there.width() / here.width()
            offset = there.center() - here.center() * scale
            self.viewer.start = QTransform(scale, 0, 0, scale, offset.x(), offset.y())
        self.viewer.shift = QPointF()
        self.turn.setValue(0)
        self.scale.setValue(1000)
        self.viewer.update()

    def _change_mode(self, mode: str) -> None:
        self.viewer.mode = Mode(mode)
        self.opacity.setEnabled(mode != Mode.FLICKER)
        self.opacity.setValue(50 if mode == Mode.OPACITY else 100)
        self.viewer.update()

    def _flick(self) -> None:
        if self.viewer.mode is Mode.FLICKER:
            self.viewer.on_top = not self.viewer.on_top
            self.viewer.update()

    def _apply(self) -> None:
        viewer = self.viewer
        viewer.opacity, viewer.factor = self.opacity.value() / 100, self.scale.value() / 1000
        viewer.degrees = self.turn.value() / 10
        texts = f"{viewer.opacity:.0%}", f"{viewer.degrees:+.1f}°", f"{viewer.factor:.1%}"
        for reading, text in zip(self._readings.values(), texts, strict=True):
            reading.setText(text)
        viewer.update()
