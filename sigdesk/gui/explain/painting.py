"""Paints a figure with its legend, on the screen or into a file."""

import math
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from sigdesk.gui import theme
from sigdesk.gui.explain import legend
from sigdesk.gui.explain.figure import Figure
from sigdesk.gui.explain.layout import GAP, PAD, Placed, Zooms, place, ticks
from sigdesk.gui.explain.marks import Lines, Projection
from sigdesk.gui.pictures import draw_paper
from sigdesk.signature import Floats, Mask

_ALIGN = Qt.AlignmentFlag


@dataclass(frozen=True, eq=False)
class Arranged:
    figure: Figure
    font: QFont
    panels: list[Placed]
    keys: list[tuple[legend.Key, QRectF]]


def arrange(figure: Figure, room: QRectF, font: QFont, zooms: Zooms) -> Arranged:
    font = QFont(font)
    font.setPointSizeF(font.pointSizeF() * 0.9)
    metrics = QFontMetricsF(font)
    keys = legend.flow(figure, room.width(), metrics)
    height = max((area.bottom() for _, area in keys), default=0)
    keys = [(key, area.translated(room.left(), room.bottom() - height)) for key, area in keys]
    panels = place(figure.layout, room.adjusted(0, 0, 0, -height - PAD), metrics, zooms)
    return Arranged(figure, font, panels, keys)


def paint(painter: QPainter, arranged: Arranged) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setFont(arranged.font)
    for placed in arranged.panels:
        _paint_panel(painter, placed)
    for bridge in arranged.figure.bridges:
        _paint_bridge(painter, bridge, *arranged.panels[:2])
    for key, area in arranged.keys:
        legend.paint_key(painter, key, area)


def _paint_panel(painter: QPainter, placed: Placed) -> None:
    panel, cell, area = placed.panel, placed.cell, placed.area
    # A title starts over the marks, unless it needs the room of the labels beside them.
    spare = cell.width() - painter.fontMetrics().horizontalAdvance(panel.title) - 2
    indent = max(min(area.left() - cell.left(), spare), 0)
    title = QRectF(cell.left() + indent, cell.top(), cell.width() - indent, _line(painter))
    _write(painter, title, _ALIGN.AlignLeft, panel.title, "text")
    if panel.paper:
        draw_paper(painter, area)
    else:
        _paint_axes(painter, placed)
    painter.save()
    painter.setClipRect(area.adjusted(2, 2, -2, -2) if panel.paper else area)
    projection = placed.projection
    for mark in panel.marks:
        mark.paint(painter, projection)
    painter.restore()


def _paint_axes(painter: QPainter, placed: Placed) -> None:
    panel, cell, area, to = placed.panel, placed.cell, placed.area, placed.projection
    (left, bottom), (right, top) = to.back(area.bottomLeft()), to.back(area.topRight())
    line, colours = _line(painter), theme.colours()

    def rule(segment: QLineF, colour: str) -> None:
        painter.setPen(QColor(colour))
        painter.drawLine(segment)

    written_to = -math.inf
    for at, text in ticks(panel.x, left, right, area.width() / 60).items():
        x = at * to.scale[0] + to.offset[0]
        rule(QLineF(x, area.top(), x, area.bottom()), colours.hover)
        width = painter.fontMetrics().horizontalAdvance(text) + 2
        start = min(max(x - width / 2, cell.left()), cell.right() - width)
        if start > written_to:
            written_to = start + width + 2
            below = QRectF(start, area.bottom() + 2, width, line)
            _write(painter, below, _ALIGN.AlignHCenter, text)
    under = QRectF(area.left(), cell.bottom() - line, area.width(), line)
    _write(painter, under, _ALIGN.AlignHCenter, panel.x.title)
    for at, text in ticks(panel.y, bottom, top, min(area.height() / 26, 8)).items():
        y = at * to.scale[1] + to.offset[1]
        rule(QLineF(area.left(), y, area.right(), y), colours.hover)
        beside = QRectF(cell.left(), y - line / 2, area.left() - cell.left() - GAP + 3, line)
        _write(painter, beside, _ALIGN.AlignRight, text, "text" if panel.y.ticks else "muted")
    for at, text in panel.notes.items():
        y = at * to.scale[1] + to.offset[1]
        beside = QRectF(area.right() + GAP - 3, y - line / 2, 0, line)
        beside.setRight(cell.right())
        _write(painter, beside, _ALIGN.AlignLeft, text)
    rule(QLineF(area.bottomLeft(), area.bottomRight()), colours.border)


def _paint_bridge(painter: QPainter, bridge: Lines, start: Placed, end: Placed) -> None:
    starts, ends = start.projection(bridge.segments[:, 0]), end.projection(bridge.segments[:, 1])
    shown = _inside(starts, start.area) & _inside(ends, end.area)
    in_pixels = replace(bridge, segments=np.stack([starts, ends], axis=1)[shown])
    in_pixels.paint(painter, Projection(np.ones(2), np.zeros(2)))


def _inside(points: Floats, area: QRectF) -> Mask:
    return ((points >= (area.left(), area.top())) & (points <= (area.right(), area.bottom()))).all(
        1
    )


def _line(painter: QPainter) -> float:
    return QFontMetricsF(painter.font()).height()


def _write(
    painter: QPainter, area: QRectF, side: Qt.AlignmentFlag, text: str, tone: str = "muted"
) -> None:
    if text:
        metrics = QFontMetricsF(painter.font())
        fits = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, area.width())
        painter.setPen(QColor(getattr(theme.colours(), tone)))
        painter.drawText(area, side | _ALIGN.AlignVCenter | _ALIGN.AlignAbsolute, fits)
