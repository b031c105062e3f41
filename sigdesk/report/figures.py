"""The report's pictures: signatures, and small charts."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.platypus import Flowable

from sigdesk.casework.case import Annotation
from sigdesk.casework.plates import ANNOTATION, KNOWN_INK, QUESTIONED_INK, Plate
from sigdesk.engine.verdict import Verdict
from sigdesk.fusion.calibration import as_odds
from sigdesk.fusion.scale import Ranges
from sigdesk.pen.motion import motion
from sigdesk.report.layout import TONES
from sigdesk.report.text import INK, MUTED, RULE, Style, write
from sigdesk.signature import HOVER, Floats, Pixels, Trace

GENUINE, FORGED = "#0072b2", "#d55e00"
WASHES = {"accept": "#d9eee9", "refer": "#f8f0d8", "reject": "#f9e2d8"}
_SMALL = Style(7.2, colour=MUTED)
_PRINT_DPI = 400
_PADDING = 5


class Drawing(Flowable):
    """As wide as its place."""

    def __init__(self, height: float) -> None:
        super().__init__()
        self.height = height

    def wrap(self, width: float, _height: float) -> tuple[float, float]:
        self.width = width
        return width, self.height

    def stroke(self, points: Any, colour: Any, width: float = 0.6) -> None:
        path = self.canv.beginPath()
        path.moveTo(*points[0])
        for point in points[1:]:
            path.lineTo(*point)
        self.canv.setStrokeColor(colour)
        self.canv.setLineWidth(width)
        self.canv.setLineJoin(1)
        self.canv.drawPath(path)

    def bar(self, left: float, right: float, y: float, height: float, colour: str) -> None:
        self.canv.setFillColor(colour)
        self.canv.rect(left, y, right - left, height, stroke=0, fill=1)


class Picture(Drawing):
    """Pixels in a frame. With `per_mm`, pixels per millimetre, it has a scale bar."""

    def __init__(self, pixels: Pixels, height: float, per_mm: float | None = None) -> None:
        super().__init__(height)
        self._pixels, self._per_mm = pixels, per_mm

    def draw(self) -> None:
        self.canv.setStrokeColor(RULE)
        self.canv.setLineWidth(0.5)
        self.canv.rect(0, 0, self.width, self.height)
        size = np.array(self._pixels.shape[1::-1])
        foot = 8 if self._per_mm else 0
        room = np.array([self.width, self.height - foot])
        self._zoom = ((room - 2 * _PADDING) / size).min()
        shown = size * self._zoom
        left, bottom = (room - shown) / 2 + (0, foot)
        self._corner = left, bottom + shown[1]
        image = Image.fromarray(self._pixels)
        image.thumbnail(tuple(np.ceil(shown * _PRINT_DPI / 72)), Image.Resampling.LANCZOS)
        self.canv.drawImage(ImageReader(image), left, bottom, *shown)
        if self._per_mm:
            unit = self._per_mm * self._zoom
            length = 10.0 ** np.floor(np.log10(self.width / 3 / unit))
            end = _PADDING + length * unit
            self.stroke([(_PADDING, 8), (_PADDING, 5), (end, 5), (end, 8)], MUTED)
            write(self.canv, end + 3, 4, f"{length:g} mm", _SMALL)

    def at(self, pixels: Floats) -> Floats:
        """Where these pixels were drawn."""
        return self._corner + (pixels + 0.5) * self._zoom * (1, -1)


class Annotated(Picture):
    """A plate with the examiner's annotations, numbered from 1."""

    def __init__(
        self, plate: Plate, annotations: Sequence[Annotation], height: float, per_mm: float | None
    ) -> None:
        marks = [plate.place(np.array(each.points)) for each in annotations]
        pixels, corner = _cut(plate.scan.pixels, np.vstack([plate.box, *marks]))
        super().__init__(pixels, height, per_mm and per_mm * plate.scale)
        self._marks = [each - corner for each in marks]

    def draw(self) -> None:
        super().draw()
        for number, mark in enumerate(self._marks, 1):
            points = np.clip(self.at(mark), 0, (self.width, self.height))
            self.stroke(points, ANNOTATION, 0.9)
            self.canv.setFillColor(ANNOTATION)
            for x, y in points:
                self.canv.circle(x, y, 1.4, stroke=0, fill=1)
            x, y = np.clip(points[0] + (-7, 7), 7, (self.width - 7, self.height - 7))
            self.canv.circle(x, y, 5.5, stroke=0, fill=1)
            write(self.canv, x, y - 2.5, str(number), Style(7, True, "#ffffff"), 0.5)


def cropped(
    plate: Plate, height: float, per_mm: float | None, pixels: Pixels | None = None
) -> Picture:
    """The plate, or these pixels in its place, without its empty margins."""
    ink, _ = _cut(plate.scan.pixels if pixels is None else pixels, plate.box)
    return Picture(ink, height, per_mm and per_mm * plate.scale)


def _cut(pixels: Pixels, points: Floats) -> tuple[Pixels, Floats]:
    """The part of the picture that holds the points, and its top left corner."""
    inside = np.clip(points, 0, pixels.shape[1::-1]).astype(int)
    (left, top), (right, bottom) = inside.min(axis=0), inside.max(axis=0)
    return pixels[top : bottom + 1, left : right + 1], inside.min(axis=0)


class Gauge(Drawing):
    """The likelihood ratio between its bounds, over the three decisions."""

    def __init__(self, verdict: Verdict) -> None:
        super().__init__(40)
        self._verdict = verdict

    def draw(self) -> None:
        line, policy = self._verdict.scale.calibration, self._verdict.policy
        ends = min(line.lower, policy.reject - 0.5), max(line.upper, policy.accept + 0.5)

        def x(log10_lr: float) -> float:
            return float(np.interp(log10_lr, ends, (0, self.width)))

        edges = ends[0], policy.reject, policy.accept, ends[1]
        for index, decision in enumerate(("reject", "refer", "accept")):
            left, right = x(edges[index]), x(edges[index + 1])
            self.bar(left, right, 13, 14, WASHES[decision])
            write(
                self.canv,
                (left + right) / 2,
                17.4,
                decision,
                Style(7.5, colour=TONES[decision]),
                0.5,
            )
        for value, align in zip(edges, (0, 0.5, 0.5, 1), strict=True):
            if align == 0.5 or value in (line.lower, line.upper):
                write(self.canv, x(value), 3, as_odds(value), _SMALL, align)
        here = min(max(x(self._verdict.log10_lr), 4), self.width - 4)
        marker = self.canv.beginPath()
        marker.moveTo(here, 26)
        marker.lineTo(here - 4, 35)
        marker.lineTo(here + 4, 35)
        self.canv.setFillColor(INK)
        self.canv.drawPath(marker, stroke=0, fill=1)


class Spread(Drawing):
    """One score over the middle 90% of forgeries' scores and of genuine signatures'."""

    def __init__(self, score: float, ranges: Ranges) -> None:
        super().__init__(12)
        self._score, self._ranges = score, ranges

    def draw(self) -> None:
        spans = np.quantile([self._ranges.forged, self._ranges.genuine], [0.05, 0.95], axis=1).T
        slack = 0.12 * np.ptp(spans)
        ends, places = (spans.min() - slack, spans.max() + slack), (1, self.width - 1)
        for span, y, colour in zip(spans, (2.5, 6.5), (FORGED, GENUINE), strict=True):
            left, right = np.interp(span, ends, places)
            self.bar(left, right, y, 3, colour)
        x = np.interp(self._score, ends, places)
        self.stroke([(x, 0), (x, 12)], INK, 1.5)


class Speeds(Drawing):
    """The pen's speed over time, questioned over known, each relative to its own size."""

    def __init__(self, questioned: Trace, known: Trace, height: float) -> None:
        super().__init__(height)
        self._pens = (motion(known), KNOWN_INK), (motion(questioned), QUESTIONED_INK)

    def draw(self) -> None:
        longest = max(float(np.ptp(pen.t)) for pen, _ in self._pens)
        fastest = max(np.abs(pen.velocity[pen.stroke != HOVER]).max() for pen, _ in self._pens)
        left, bottom, across, up = 2, 12, self.width - 10, self.height - 14
        self.stroke([(left, bottom + up), (left, bottom), (left + across, bottom)], RULE)
        for second in range(0, int(longest) + 1, int(longest // 8) + 1):
            x = left + across * second / longest
            self.stroke([(x, bottom), (x, bottom - 2)], MUTED)
            write(self.canv, x, 2, f"{second} s", _SMALL, 0.5 if second else 0)
        for pen, colour in self._pens:
            x = left + across * (pen.t - pen.t[0]) / longest
            points = np.c_[x, bottom + up * np.abs(pen.velocity) / fastest]
            for stroke in set(pen.stroke.tolist()) - {HOVER}:
                self.stroke(points[pen.stroke == stroke], [each / 255 for each in colour], 0.8)
