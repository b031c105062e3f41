"""Signatures as Qt pictures. `preview` touches no widget, so it runs on a worker."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import override

import cv2
import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from sigdesk.gui import theme
from sigdesk.gui.widgets import counted
from sigdesk.signature import Scan, Signature, Trace

LARGE = 1600
THUMBNAIL = 480
MARGIN = 10


@dataclass(frozen=True)
class Preview:
    """A picture of a signature, and a line on what was recorded."""

    image: QImage
    facts: str


def preview(signature: Signature, longest: int = LARGE) -> Preview:
    if isinstance(signature, Scan):
        return Preview(_scan_image(signature, longest), _scan_facts(signature))
    return Preview(_trace_image(signature, longest), _trace_facts(signature))


def draw_ink(
    painter: QPainter, points: Sequence[QPointF], pressures: Sequence[float | None], nib: float
) -> None:
    """Join the points. The line is `nib` wide at half pressure, and where there is none."""
    pen = QPen(QColor(theme.INK))
    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    segments = pairwise([*points[:1], *points])
    for (start, end), pressure in zip(segments, pressures, strict=True):
        pen.setWidthF(nib if pressure is None else nib * (0.3 + 1.4 * pressure))
        painter.setPen(pen)
        if start == end:
            painter.drawPoint(end)
        else:
            painter.drawLine(start, end)


def draw_paper(painter: QPainter, area: QRectF, edge: str = "", width: float = 1) -> None:
    painter.setRenderHints(
        QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
    )
    painter.setPen(QPen(QColor(edge or theme.colours().border), width))
    painter.setBrush(QColor(theme.PAPER))
    painter.drawRoundedRect(area.adjusted(width / 2, width / 2, -width / 2, -width / 2), 8, 8)


def fitted(image: QImage, area: QRectF) -> QRectF:
    """The largest place for the picture in the middle of `area`."""
    place = QRectF(
        QPointF(), image.size().toSizeF().scaled(area.size(), Qt.AspectRatioMode.KeepAspectRatio)
    )
    place.moveCenter(area.center())
    return place


def draw_picture(painter: QPainter, image: QImage, place: QRectF) -> None:
    # Scaled first, because a painter shrinks without averaging and so breaks up thin strokes.
    size = (place.size() * painter.device().devicePixelRatioF()).toSize()
    painter.drawImage(place, _scaled(image, size) if size.width() < image.width() else image)


class Picture(QWidget):
    """One signature on paper, as large as there is room for."""

    def __init__(self, name: str) -> None:
        super().__init__(accessibleName=name)
        self.image = QImage()
        self.setMinimumSize(160, 60)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_image(self, image: QImage) -> None:
        self.image = image
        self.update()

    def place(self) -> QRectF:
        """Where in the widget the picture lies."""
        return fitted(self.image, QRectF(self.rect()).adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN))

    def draw(self, painter: QPainter) -> None:
        draw_paper(painter, QRectF(self.rect()))
        if not self.image.isNull():
            draw_picture(painter, self.image, self.place())

    @override
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.draw(painter)


def _scaled(image: QImage, size: QSize) -> QImage:
    return image.scaled(
        size, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    )


def _scan_image(scan: Scan, longest: int) -> QImage:
    # OpenCV lets other threads run meanwhile, and Qt's scaling would halt the window.
    pixels = scan.pixels
    if (shrink := longest / max(pixels.shape[:2])) < 1:
        size = [max(1, round(side * shrink)) for side in pixels.shape[1::-1]]
        pixels = np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA), np.uint8)
    image = QImage(pixels.shape[1], pixels.shape[0], QImage.Format.Format_RGB32)
    memory = np.frombuffer(image.bits(), np.uint8).reshape(*pixels.shape[:2], 4)
    cv2.cvtColor(pixels, cv2.COLOR_RGB2BGRA if pixels.ndim == 3 else cv2.COLOR_GRAY2BGRA, memory)
    return image


def _trace_image(trace: Trace, longest: int) -> QImage:
    points = np.column_stack([trace.x, trace.y])
    low, extent = points[trace.down].min(axis=0), np.ptp(points[trace.down], axis=0)
    margin, scale = 0.03 * longest, 0.94 * longest / extent.max()
    points = (points - low) * scale + margin
    width, height = extent * scale + 2 * margin
    image = QImage(round(width), round(height), QImage.Format.Format_RGB32)
    image.fill(QColor(theme.PAPER))
    # Bolder in proportion for a small picture, where a true line would fade.
    nib = longest**0.5 / 4.5
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for stroke in trace.strokes():
            pressures = (
                [None] * len(stroke) if trace.pressure is None else trace.pressure[stroke].tolist()
            )
            draw_ink(painter, [QPointF(x, y) for x, y in points[stroke]], pressures, nib)
    return image


def _scan_facts(scan: Scan) -> str:
    rows, columns = scan.pixels.shape[:2]
    return f"{columns} × {rows} px" + (f" at {scan.dpi:.0f} dpi" if scan.dpi else "")


def _trace_facts(trace: Trace) -> str:
    timing = "no timing" if trace.t is None else f"{trace.t[-1]:.1f} s"
    pressure = "no pressure" if trace.pressure is None else "with pressure"
    return f"{counted(len(trace.strokes()), 'stroke')}, {timing}, {pressure}"
