"""The legend, gathered from a figure's marks."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from sigdesk.gui import theme
from sigdesk.gui.explain.colours import SHADES, Graded, Ramp
from sigdesk.gui.explain.figure import Figure
from sigdesk.gui.explain.marks import Mark, Projection

_SAMPLE, _BAR, _SPACE, _APART = 24, 2 * SHADES, 5, 16


@dataclass(frozen=True)
class Key:
    """A sample of a mark that lies on paper is shown on paper, whatever the theme."""

    text: str
    symbol: Mark | Ramp
    paper: bool

    def width(self, metrics: QFontMetricsF) -> float:
        if isinstance(self.symbol, Ramp):
            words = sum(map(metrics.horizontalAdvance, (f"{self.text}:", *self.symbol.ends)))
            return words + _BAR + 3 * _SPACE
        return _SAMPLE + _SPACE + metrics.horizontalAdvance(self.text)


def keys(figure: Figure) -> list[Key]:
    found: dict[str, Key] = {}
    marks = [(mark, panel.paper) for panel in figure.panels for mark in panel.marks]
    for mark, paper in [*marks, *((bridge, True) for bridge in figure.bridges)]:
        if isinstance(mark.colour, Graded):
            found.setdefault(
                mark.colour.ramp.title, Key(mark.colour.ramp.title, mark.colour.ramp, paper)
            )
        elif mark.label:
            found.setdefault(mark.label, Key(mark.label, mark.sample(), paper))
    return list(found.values())


def flow(figure: Figure, width: float, metrics: QFontMetricsF) -> list[tuple[Key, QRectF]]:
    """Each key's place, in lines no wider than `width`, from the origin down."""
    placed, at, line = [], QPointF(), metrics.height() + 2
    for key in keys(figure):
        needed = key.width(metrics)
        if at.x() and at.x() + needed > width:
            at = QPointF(0, at.y() + line)
        placed.append((key, QRectF(at.x(), at.y(), needed, line)))
        at += QPointF(needed + _APART, 0)
    return placed


def paint_key(painter: QPainter, key: Key, area: QRectF) -> None:
    left, top = area.left(), area.center().y() - 7

    def write(text: str) -> None:
        nonlocal left
        width = QFontMetricsF(painter.font()).horizontalAdvance(text)
        painter.setPen(QColor(theme.colours().muted))
        place = QRectF(left, area.top(), width + _SPACE, area.height())
        painter.drawText(place, Qt.AlignmentFlag.AlignVCenter, text)
        left += width + _SPACE

    if isinstance(key.symbol, Ramp):
        write(f"{key.text}:")
        write(key.symbol.ends[0])
        for index, shade in enumerate(key.symbol.shades):
            # Each reaches to the bar's end, so that no seam shows between two.
            painter.fillRect(QRectF(left + 2 * index, top + 3, _BAR - 2 * index, 9), shade)
        left += _BAR + _SPACE
        write(key.symbol.ends[1])
        return
    if key.paper:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.PAPER))
        painter.drawRoundedRect(QRectF(left, top, _SAMPLE, 14), 3, 3)
    key.symbol.paint(painter, Projection(np.array([_SAMPLE - 8, 14.0]), np.array([left + 4, top])))
    left += _SAMPLE + _SPACE
    write(key.text)
