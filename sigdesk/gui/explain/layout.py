"""Where each panel goes, and which part of it shows."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetricsF

from sigdesk.gui.explain.figure import Axis, Panel, Split
from sigdesk.gui.explain.marks import Projection
from sigdesk.signature import Floats

GAP = 10
PAD = 6
MOST_ZOOM = 40


@dataclass(frozen=True)
class Zoom:
    """The centre is a fraction of each axis, so signatures of different sizes stay in step."""

    factor: float = 1
    x: float = 0.5
    y: float = 0.5


type Zooms = Mapping[str, Zoom]


@dataclass(frozen=True, eq=False)
class Placed:
    """A panel in its `cell`, of which titles and ticks leave `area` for the marks."""

    panel: Panel
    cell: QRectF
    area: QRectF
    zoom: Zoom

    @property
    def extent(self) -> Floats:
        """The pixels that each whole axis takes, negative where it runs up."""
        size = np.array([self.area.width(), -self.area.height()])
        if not self.panel.paper:
            return size * (self.zoom.factor, 1)
        spans = abs(self._spans)
        fit = (np.maximum(abs(size) - 2 * PAD, 1) / spans).min()
        return spans * (1, -1) * fit * self.zoom.factor

    @property
    def projection(self) -> Projection:
        middle = np.array([self.area.center().x(), self.area.center().y()])
        scale, lows = self.extent / self._spans, (self.panel.x.low, self.panel.y.low)
        return Projection(scale, middle - self.extent * (self.zoom.x, self.zoom.y) - scale * lows)

    def moved(self, by: Floats, factor: float = 1, about: Floats | None = None) -> Zoom:
        """The zoom after a drag of `by` pixels, or a magnification about a pixel."""
        wanted = min(max(self.zoom.factor * factor, 1), MOST_ZOOM)
        if about is not None:
            lever = about - (self.area.center().x(), self.area.center().y())
            by = by - lever * (1 - self.zoom.factor / wanted)
        centre = (self.zoom.x, self.zoom.y) - by / self.extent
        # Paper may slide further than a chart, as its panel is seldom of its own proportions.
        edge = 0.5 / wanted ** (3 if self.panel.paper else 1)
        x, y = centre.clip(edge, 1 - edge).tolist()
        return Zoom(wanted, x, y if self.panel.paper else 0.5)

    @property
    def _spans(self) -> Floats:
        return np.array([axis.high - axis.low or 1 for axis in (self.panel.x, self.panel.y)])


def place(
    layout: Panel | Split, room: QRectF, metrics: QFontMetricsF, zooms: Zooms
) -> list[Placed]:
    if isinstance(layout, Panel):
        return [Placed(layout, room, _area(layout, room, metrics), zooms.get(layout.link, Zoom()))]
    if (across := layout.across) is None:
        across = max(
            (True, False), key=lambda way: _paper_shown(_split(layout, way, room, metrics, {}))
        )
    return _split(layout, across, room, metrics, zooms)


def ticks(axis: Axis, low: float, high: float, count: float) -> Mapping[float, str]:
    """The axis' own ticks, or about `count` round ones, between two values."""
    low, high = sorted((low, high))
    if axis.ticks is not None:
        return {at: text for at, text in axis.ticks.items() if low <= at <= high}
    rough = (high - low or 1) / max(count, 2)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * multiple for multiple in (1, 2, 5, 10) if power * multiple >= rough)
    places = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    return {i * step: signed(f"{i * step:.6g}{axis.unit}") for i in places}


def signed(number: str) -> str:
    """With a true minus sign, which is as wide as a plus."""
    return number.replace("-", "−")


def _split(
    split: Split, across: bool, room: QRectF, metrics: QFontMetricsF, zooms: Zooms
) -> list[Placed]:
    gap = GAP if across else GAP / 2
    free = (room.width() if across else room.height()) - gap * (len(split.parts) - 1)
    placed, start = [], 0.0
    for part, share in zip(split.parts, split.shares, strict=True):
        length = free * share / sum(split.shares)
        if across:
            cell = QRectF(room.left() + start, room.top(), length, room.height())
        else:
            cell = QRectF(room.left(), room.top() + start, room.width(), length)
        placed += place(part, cell, metrics, zooms)
        start += length + gap
    return placed


def _paper_shown(placed: list[Placed]) -> float:
    return sum(abs(float(each.extent.prod())) for each in placed if each.panel.paper)


def _area(panel: Panel, cell: QRectF, metrics: QFontMetricsF) -> QRectF:
    line = metrics.height()
    area = cell.adjusted(0, line + 3 if panel.title else 0, 0, 0)
    if not panel.paper:
        below = line * ((panel.x.ticks != {}) + bool(panel.x.title)) + 2
        labels = ticks(panel.y, panel.y.low, panel.y.high, 8)
        left, right = (
            min(max(map(metrics.horizontalAdvance, texts.values())) + GAP, cell.width() * 0.45)
            if texts
            else 1
            for texts in (labels, panel.notes)
        )
        area.adjust(left, 0, -right, -below)
    return QRectF(area.left(), area.top(), max(area.width(), 1), max(area.height(), 1))
