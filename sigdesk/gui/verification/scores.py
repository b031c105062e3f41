"""Each expert's score, and the fused one, against the ranges of genuine and forged signatures."""

from dataclasses import dataclass
from typing import cast, override

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QScrollArea, QToolTip, QWidget

from sigdesk.engine.profiles import expert
from sigdesk.engine.verdict import Verdict
from sigdesk.fusion.scale import FUSED
from sigdesk.gui import theme
from sigdesk.gui.widgets import tooltip

BAND = (0.05, 0.95)
_LEFT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignLeft
_RIGHT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight
_VALUE_WIDTH = 64

type Band = tuple[float, float]


@dataclass(frozen=True)
class Row:
    title: str
    about: str
    score: float
    genuine: Band
    forged: Band

    def place(self, value: float) -> float:
        """From 0 to 1 along the row. The bands fill its middle, and a far score stops at its end."""
        low, high = min(*self.genuine, *self.forged), max(*self.genuine, *self.forged)
        return float(np.clip(0.08 + 0.84 * (value - low) / (high - low or 1), 0, 1))


def rows_of(verdict: Verdict) -> list[Row]:
    def made(name: str, title: str, about: str, score: float) -> Row:
        ranges = verdict.scale.ranges[name]
        genuine, forged = (tuple(np.quantile(s, BAND)) for s in (ranges.genuine, ranges.forged))
        return Row(title, about, score, genuine, forged)

    return [
        made(FUSED, "Fused score", "The experts' scores, weighted and joined.", verdict.score),
        *(made(n, expert(n).title, expert(n).about, score) for n, score in verdict.experts.items()),
    ]


class ScoresView(QScrollArea):
    def __init__(self) -> None:
        super().__init__(widgetResizable=True, accessibleName="Scores")
        self.chart = ScoreChart()
        self.setWidget(self.chart)

    def show_verdict(self, verdict: Verdict) -> None:
        self.chart.show_rows(rows_of(verdict))


class ScoreChart(QWidget):
    """Genuine is the upper band and forged the lower, so they differ by more than colour."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Row] = []

    def show_rows(self, rows: list[Row]) -> None:
        self.rows = rows
        self.setMinimumHeight((len(rows) + 1) * (self.fontMetrics().height() + 2))
        self.setAccessibleDescription("; ".join(f"{row.title}: {row.score:.2f}" for row in rows))
        self.update()

    def track(self, index: int) -> QRectF:
        """Where a row's bands and marker are drawn. The legend takes the line above the first."""
        step = min(self.height() / (len(self.rows) + 1), 44)
        widest = max(self.fontMetrics().horizontalAdvance(row.title) for row in self.rows)
        left = min(widest + 30, self.width() * 0.4)
        return QRectF(left, (index + 1) * step, self.width() - left - _VALUE_WIDTH, step)

    @override
    def event(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ToolTip:
            return super().event(event)
        at = cast(QHelpEvent, event)
        for index, row in enumerate(self.rows):
            if self.track(index).top() <= at.y() < self.track(index).bottom():
                QToolTip.showText(at.globalPos(), tooltip(row.about), self)
        return True

    @override
    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.rows:
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, row in enumerate(self.rows):
                self._draw_row(painter, row, self.track(index), fused=index == 0)
            self._draw_legend(painter, self.track(-1))

    def _draw_row(self, painter: QPainter, row: Row, track: QRectF, *, fused: bool) -> None:
        colours, font, middle = theme.colours(), self.font(), track.center().y()
        whole = QRectF(0, track.top(), self.width(), track.height())

        def x(value: float) -> float:
            return track.left() + track.width() * row.place(value)

        if fused:
            _pill(painter, whole, colours.window, 6)
        painter.setPen(QColor(colours.border))
        painter.drawLine(QPointF(track.left(), middle), QPointF(track.right(), middle))
        thick = min(7, track.height() * 0.24)
        for (low, high), colour, top in (
            (row.genuine, colours.genuine, middle - thick - 0.5),
            (row.forged, colours.forged, middle + 0.5),
        ):
            _pill(painter, QRectF(x(low), top, x(high) - x(low), thick), colour, thick / 2)
        _marker(painter, QPointF(x(row.score), middle), min(10, track.height() * 0.42))
        font.setBold(fused)
        painter.setFont(font)
        painter.setPen(QColor(colours.text))
        room = int(track.left()) - 16
        title = painter.fontMetrics().elidedText(row.title, Qt.TextElideMode.ElideRight, room)
        painter.drawText(whole.adjusted(8, 0, 0, 0), _LEFT, title)
        painter.drawText(whole.adjusted(0, 0, -8, 0), _RIGHT, f"{row.score:.2f}".replace("-", "−"))

    def _draw_legend(self, painter: QPainter, line: QRectF) -> None:
        colours, font, middle = theme.colours(), self.font(), line.center().y()
        font.setPointSizeF(font.pointSizeF() * 0.9)
        painter.setFont(font)
        line.setRight(self.width())
        share = f"{BAND[1] - BAND[0]:.0%}"
        for colour, text in (
            (colours.forged, f"{share} of skilled forgeries"),
            (colours.genuine, f"{share} of genuine signatures"),
            ("", "This one"),
        ):
            if colour:
                _pill(painter, QRectF(line.left(), middle - 3, 16, 6), colour, 3)
            else:
                _marker(painter, QPointF(line.left() + 10, middle), 7)
            painter.setPen(QColor(colours.muted))
            painter.drawText(line.adjusted(22, 0, 0, 0), _LEFT, text)
            line.setLeft(line.left() + painter.fontMetrics().horizontalAdvance(text) + 38)


def _pill(painter: QPainter, area: QRectF, colour: str, radius: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(area, radius, radius)


def _marker(painter: QPainter, at: QPointF, size: float) -> None:
    colours = theme.colours()
    painter.setPen(QPen(QColor(colours.surface), 1.5))
    painter.setBrush(QColor(colours.text))
    corners = ((0, -1), (0.8, 0), (0, 1), (-0.8, 0))
    painter.drawPolygon([at + QPointF(dx, dy) * size for dx, dy in corners])
