"""A trace drawn as ink on paper."""

from dataclasses import dataclass

import cv2
import numpy as np

from sigdesk.signature import Floats, InputError, Pixels, Scan, Trace

type Colour = tuple[int, int, int]

BLACK: Colour = (0, 0, 0)
WHITE: Colour = (255, 255, 255)
# A signature on paper at 300 dpi is about this long, in pixels, and a ballpoint's line this wide.
USUAL_SIZE = 600
USUAL_PEN = 4.0
MM_PER_INCH = 25.4

# Drawn this much finer and then averaged, as OpenCV's own smooth lines have whole-pixel widths.
_FINE = 4
_FRACTION_BITS = 4
_LIGHTEST, _HEAVIEST = 0.55, 1.25


@dataclass(frozen=True)
class Frame:
    """Where a trace lies in its picture. `shape` is (rows, columns)."""

    scale: float
    offset: tuple[float, float]
    shape: tuple[int, int]

    def to_pixels(self, points: Floats) -> Floats:
        """Points (n, 2) of the trace as (x, y) in the picture; whole numbers are pixel centres."""
        return points * self.scale + self.offset


def frame(trace: Trace, size: int = USUAL_SIZE, margin: int = 24) -> Frame:
    """The frame in which the ink's longer side is `size` pixels."""
    ink = np.c_[trace.x, trace.y][trace.down]
    if not len(ink) or not (extent := np.ptp(ink, axis=0)).any():
        raise InputError(trace.source, "there is no stroke to draw")
    scale = float(size / extent.max())
    left, top = margin - ink.min(axis=0) * scale
    columns, rows = np.round(extent * scale).astype(int) + 2 * margin + 1
    return Frame(scale, (float(left), float(top)), (int(rows), int(columns)))


def render(
    trace: Trace,
    within: Frame | None = None,
    *,
    pen_width: float = USUAL_PEN,
    follow_pressure: bool = True,
    ink: Colour = BLACK,
    paper: Colour = WHITE,
) -> Scan:
    """Smooth ink, `pen_width` pixels wide at the usual pressure. Hover leaves none.

    The picture is `within`, by default `frame(trace)`, which also maps points to its pixels. It is
    grey unless a colour is given.
    """
    within = within or frame(trace)
    cover = _coverage(trace, within, pen_width, follow_pressure)
    dpi = trace.units_per_mm and trace.units_per_mm * within.scale * MM_PER_INCH
    return Scan(
        tinted(cover, ink, paper), dpi, ("Drew the pen's path as ink.",), source=trace.source
    )


def tinted(cover: Pixels, ink: Colour, paper: Colour) -> Pixels:
    """The picture of ink that covers each pixel from 0 to 255; grey if both colours are."""
    tones = np.linspace(paper, ink, 256).round().astype(np.uint8)
    if len(set(ink)) == len(set(paper)) == 1:
        return tones[:, 0].take(cover)
    return tones.take(cover, axis=0)


def _coverage(trace: Trace, within: Frame, pen_width: float, follow_pressure: bool) -> Pixels:
    rows, columns = within.shape
    canvas = np.zeros((rows * _FINE, columns * _FINE), np.uint8)
    points = (within.to_pixels(np.c_[trace.x, trace.y]) + 0.5) * _FINE - 0.5
    widths = np.full(len(points), float(pen_width * _FINE))
    if follow_pressure and trace.pressure is not None:
        usual = np.median(trace.pressure[trace.down]) or trace.pressure.max()
        widths *= np.clip(0.45 + 0.55 * trace.pressure / usual, _LIGHTEST, _HEAVIEST)
    for stroke in trace.strokes():
        curve = _smooth(np.c_[points[stroke], widths[stroke]])
        path = np.round(curve[:, :2] * 2**_FRACTION_BITS).astype(np.int32)
        thickness = np.maximum(1, np.round(curve[:, 2] - 1)).astype(int)
        starts = np.flatnonzero(np.diff(thickness, prepend=0))
        for start, end in zip(starts, [*starts[1:], len(path)], strict=True):
            run = path[start : end + 1]
            # The first point is doubled so that a lone one still leaves a dot.
            line = [np.vstack([run[:1], run])]
            cv2.polylines(canvas, line, False, 255, int(thickness[start]), shift=_FRACTION_BITS)
    return cv2.resize(canvas, (columns, rows), interpolation=cv2.INTER_AREA)


def _smooth(samples: Floats) -> Floats:
    """Add points on a curve through the samples, as a fast pen leaves them far apart.

    Each round is the four-point subdivision scheme, with the bulge held to a share of the step so
    that uneven sampling makes no loops.
    """
    for _ in range(3):
        steps = np.hypot(*np.diff(samples[:, :2], axis=0).T)
        if len(samples) < 3 or steps.max() < 3 * _FINE:
            break
        padded = np.vstack([2 * samples[0] - samples[1], samples, 2 * samples[-1] - samples[-2]])
        middle = (samples[:-1] + samples[1:]) / 2
        bulge = (middle - (padded[:-3] + padded[3:]) / 2) / 8
        bulge *= np.minimum(1, 0.2 * steps / (np.hypot(*bulge[:, :2].T) + 1e-9))[:, None]
        samples = np.insert(samples, np.arange(1, len(samples)), middle + bulge, axis=0)
    return samples
