"""What a panel is drawn with. Points are (x, y) in the panel's units, and sizes are in pixels.

A mark with a `label` or a ramp has an entry in the legend, so the two cannot disagree.
"""

import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from itertools import starmap
from typing import Literal, Self, override

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPainter, QPen, QPolygonF, QTransform, qGray

from sigdesk.gui import theme
from sigdesk.gui.explain.colours import FAINT_INK, Paint, by_colour
from sigdesk.signature import Floats, Ints, Mask

_ACROSS = np.array([[0, 0.5], [1, 0.5]])


@dataclass(frozen=True, eq=False)
class Projection:
    """From a panel's units to pixels."""

    scale: Floats
    offset: Floats

    def __call__(self, points: Floats) -> Floats:
        return points * self.scale + self.offset

    def back(self, pixel: QPointF) -> Floats:
        return (np.array([pixel.x(), pixel.y()]) - self.offset) / self.scale


def polygon(points: Floats) -> QPolygonF:
    return QPolygonF(list(starmap(QPointF, points.tolist())))


def box(x0: float, y0: float, x1: float, y1: float) -> Floats:
    """A rectangle's corners, the first one again at the end."""
    return np.array([[x0, y0], [x1, y0], [x1, y1], [x0, y1], [x0, y0]], float)


def _pen(colour: QColor | str, width: float) -> QPen:
    pen = QPen(QColor(colour), width)
    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    return pen


@dataclass(frozen=True, eq=False)
class Mark:
    _: KW_ONLY
    colour: Paint = theme.INK
    label: str = ""

    def paint(self, painter: QPainter, to: Projection) -> None:
        raise NotImplementedError

    def sample(self) -> Mark:
        """The like of this mark within the unit square, for the legend."""
        return Shapes([box(0.1, 0.15, 0.9, 0.85)], colour=self.colour)


@dataclass(frozen=True, eq=False)
class Lines(Mark):
    """Separate segments, (n, 2, 2). Qt draws these far faster than one long, wide polyline."""

    segments: Floats
    width: float = 1.5

    @override
    def paint(self, painter: QPainter, to: Projection) -> None:
        ends = to(self.segments).reshape(-1, 4)
        for colour, items in by_colour(self.colour, len(ends)):
            pen = _pen(colour, self.width)
            # Round ends are several times slower, and show only on a wide line of few segments.
            if self.width <= 2 or len(ends) > 1000:
                pen.setCapStyle(Qt.PenCapStyle.SquareCap)
            painter.setPen(pen)
            painter.drawLines(list(starmap(QLineF, ends[items].tolist())))

    @override
    def sample(self) -> Self:
        return replace(self, segments=_ACROSS[None], width=min(self.width, 6))


@dataclass(frozen=True, eq=False)
class Curves(Mark):
    paths: Sequence[Floats]
    width: float = 1.0
    dashed: bool = False

    @override
    def paint(self, painter: QPainter, to: Projection) -> None:
        for colour, items in by_colour(self.colour, len(self.paths)):
            pen = _pen(colour, self.width)
            if self.dashed:
                pen.setDashPattern([3, 4])
            painter.setPen(pen)
            for item in items:
                painter.drawPolyline(polygon(to(self.paths[item])))

    @override
    def sample(self) -> Self:
        return replace(self, paths=[_ACROSS], width=min(self.width, 6))


@dataclass(frozen=True, eq=False)
class Shapes(Mark):
    polygons: Sequence[Floats]

    @override
    def paint(self, painter: QPainter, to: Projection) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        for colour, items in by_colour(self.colour, len(self.polygons)):
            painter.setBrush(colour)
            for item in items:
                painter.drawPolygon(polygon(to(self.polygons[item])))


@dataclass(frozen=True, eq=False)
class Dots(Mark):
    """`size` is the diameter. A diamond always stands for the questioned signature."""

    points: Floats
    size: float = 6
    shape: Literal["disc", "ring", "diamond"] = "disc"

    @override
    def paint(self, painter: QPainter, to: Projection) -> None:
        centres, reach = to(self.points), self.size / 2
        for colour, items in by_colour(self.colour, len(centres)):
            if self.shape == "disc":
                painter.setPen(_pen(colour, self.size))
                painter.drawPoints(polygon(centres[items]))
            elif self.shape == "ring":
                painter.setPen(_pen(colour, 1.3))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                for x, y in centres[items].tolist():
                    painter.drawEllipse(QPointF(x, y), reach, reach)
            else:
                painter.setPen(_pen(theme.colours().surface, 1))
                painter.setBrush(colour)
                corners = reach * np.array([[0, -1], [0.8, 0], [0, 1], [-0.8, 0]])
                for centre in centres[items]:
                    painter.drawPolygon(polygon(centre + corners))

    @override
    def sample(self) -> Self:
        return replace(self, points=np.array([[0.5, 0.5]]), size=min(self.size, 12))


@dataclass(frozen=True, eq=False)
class Words(Mark):
    """Short texts, centred on their points. As a `badge`, each is on a disc."""

    points: Floats
    texts: Sequence[str]
    badge: bool = False

    @override
    def paint(self, painter: QPainter, to: Projection) -> None:
        centres, reach = to(self.points), painter.fontMetrics().height() / 2
        for colour, items in by_colour(self.colour, len(centres)):
            for item in items:
                x, y = centres[item].tolist()
                if self.badge:
                    painter.setPen(_pen(theme.PAPER, 1))
                    painter.setBrush(colour)
                    painter.drawEllipse(QPointF(x, y), reach, reach)
                on_disc = theme.PAPER if qGray(colour.rgb()) < 140 else "#000000"
                painter.setPen(QColor(on_disc) if self.badge else colour)
                area = QRectF(x - 200, y - reach, 400, 2 * reach)
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter, self.texts[item])


@dataclass(frozen=True, eq=False)
class Raster(Mark):
    """The true pixels of a mask, which `matrix` (2x3) moves. A ramp has a value for each."""

    mask: Mask
    matrix: Floats = field(default_factory=lambda: np.eye(2, 3))

    @cached_property
    def image(self) -> QImage:
        pixels, places = np.zeros(self.mask.shape, np.uint32), np.flatnonzero(self.mask)
        for colour, items in by_colour(self.colour, len(places)):
            pixels.ravel()[places[items]] = colour.rgba()
        rows, columns = self.mask.shape
        image = QImage(pixels.data, columns, rows, QImage.Format.Format_ARGB32)
        # The conversion also copies, so that the picture outlives the array.
        return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)

    @override
    def paint(self, painter: QPainter, to: Projection) -> None:
        a, b, x, c, d, y = (self.matrix * to.scale[:, None]).ravel().tolist()
        painter.save()
        painter.setTransform(QTransform(a, c, b, d, x + to.offset[0], y + to.offset[1]), True)
        area = QRectF(self.image.rect()).translated(-0.5, -0.5)
        _draw_image(painter, self.image, area, math.sqrt(abs(a * d - b * c)))
        painter.restore()


@dataclass(frozen=True, eq=False)
class Photo(Mark):
    """A picture between two corners, (2, 2)."""

    image: QImage
    corners: Floats

    @override
    def paint(self, painter: QPainter, to: Projection) -> None:
        area = QRectF(*starmap(QPointF, to(self.corners).tolist()))
        _draw_image(painter, self.image, area, area.width() / self.image.width())


@dataclass(frozen=True, eq=False)
class Glyphs(Mark):
    """Squares of cells, one unit of x wide at most: 1 is dark, 0 grey and -1 blank."""

    points: Floats
    squares: Sequence[Ints]
    largest: float = 28

    @override
    def paint(self, painter: QPainter, to: Projection) -> None:
        side = min(abs(float(to.scale[0])) * 0.86, self.largest)
        tones = np.array([QColor(c).rgba() for c in (FAINT_INK, theme.INK, theme.PAPER)])
        for (x, y), square in zip(to(self.points).tolist(), self.squares, strict=True):
            cells = tones[square].astype(np.uint32).repeat(12, axis=0).repeat(12, axis=1)
            image = QImage(cells.data, len(cells), len(cells), QImage.Format.Format_RGB32)
            area = QRectF(x - side / 2, y - side / 2, side, side)
            _draw_image(painter, image, area, side / len(cells))
            painter.setPen(_pen(theme.PAPER_GUIDE, 1))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(area)


def _draw_image(painter: QPainter, image: QImage, area: QRectF, zoom: float) -> None:
    zoom *= painter.device().devicePixelRatioF()
    if zoom < 1 and painter.paintEngine().type() == QPaintEngine.Type.Raster:
        # A painter shrinks without averaging, and so breaks up thin strokes.
        size = (image.size() * zoom).expandedTo(QSize(1, 1))
        image = image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
    # From close by, pixels are squares: they are what the experts counted.
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, zoom < 3)
    painter.drawImage(area, image)
