"""How the line was laid down: a slow imitation gets the shape right and the line wrong."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from sigdesk.expert import Abstain, Opinion
from sigdesk.models import Models
from sigdesk.scan.centreline import centreline, smoothed
from sigdesk.scan.ink import ink
from sigdesk.scan.measures import Gauge, Measure, judge, remarks
from sigdesk.scan.pens import pen_width, require_like_pens
from sigdesk.signature import Floats, Mask, Pixels, Scan, feature

_SHORTEST_PATH = 40
_CLEARANCE = 6  # pixels from an end or a crossing, within which the skeleton is not the pen's path
_SHARPEST_BEND = 0.9  # radians over twice the clearance
_TIP, _BODY = 2, 14  # steps in from an end
_HEAVY = 1.45  # times the usual amount of ink
_TREMOR_SCALE = 4

_GAUGES = (
    Gauge("Tremor (logarithm)", 0.09, "The line shakes more", "The line is smoother"),
    Gauge("Blunt starts and stops", 0.08, "Strokes end more bluntly", "Strokes taper more"),
    Gauge("Patching", 0.08, "More of the line is heavy or retouched", "The ink is more even"),
)


@dataclass(frozen=True, eq=False)
class Line:
    """What was seen along the centreline. Places are (x, y) in the ink mask.

    `tremor` has, for each of `points`, how far the line strays from a smooth course, in pixels
    of the mask; NaN at corners, ends and crossings. `bluntness` has, for each of `ends`, the ink
    at the tip as a share of that further in: near 1 where the pen stood still, and less where it
    flew in or out. `patches` are places where a lone stroke is far heavier than elsewhere.
    """

    points: Floats
    tremor: Floats
    ends: Floats
    bluntness: Floats
    patches: Floats


@dataclass(frozen=True, eq=False)
class LineExplanation:
    measures: tuple[Measure, ...]
    questioned: Line
    known: tuple[Line, ...]


class LineQuality:
    """A deviation counts either way: in the corpora, imitations are as often smoother."""

    def __init__(self, known: Sequence[Scan], models: Models) -> None:
        self._pen = pen_width(known)
        self._lines = tuple(map(line, known))
        numbers = np.array([_numbers(each) for each in self._lines])
        self._known = numbers[np.isfinite(numbers).all(axis=1)]

    def compare(self, questioned: Scan) -> Opinion[LineExplanation]:
        require_like_pens(questioned, self._pen)
        numbers = _numbers(found := line(questioned))
        if not (np.isfinite(numbers).all() and len(self._known)):
            raise Abstain("too little of the line runs free of crossings")
        measures = judge(_GAUGES, numbers, self._known)
        score = sum(measure.contribution for measure in measures)
        explanation = LineExplanation(measures, found, self._lines)
        return Opinion(score, explanation, (*remarks(_GAUGES, measures),))


def _numbers(found: Line) -> Floats:
    free = found.tremor[~np.isnan(found.tremor)]
    if not len(free):
        return np.full(len(_GAUGES), np.nan)
    # One more end, of middling bluntness, steadies a signature that has few or none.
    bluntness = (np.minimum(found.bluntness, 1.1).sum() + 0.85) / (len(found.ends) + 1)
    patching = np.sqrt(len(found.patches) / len(found.points))
    return np.array([np.log(free.mean() + 1e-3), bluntness, patching])


@feature
def line(scan: Scan) -> Line:
    found, skeleton = ink(scan), centreline(scan).skeleton
    neighbours = cv2.boxFilter(skeleton.view(np.uint8), -1, (3, 3), normalize=False) * skeleton
    tips, crossings = neighbours == 2, neighbours > 3
    crowded = _near(crossings, _CLEARANCE + found.stroke_width / 2)
    unclear = crowded | _near(tips, _CLEARANCE)

    paths = [path for path in centreline(scan).paths if len(path) >= _SHORTEST_PATH]
    paths = paths or [max(centreline(scan).paths, key=len)]
    points = np.concatenate(paths)
    at = tuple(np.rint(points[:, ::-1]).astype(int).T)
    tremor = np.concatenate([_tremor(path) for path in paths])
    tremor[unclear[at]] = np.nan
    weight = heaviness(scan, points)
    weight /= np.median(weight)

    ends = np.flatnonzero(_near(tips, 1)[at] & ~crowded[at])
    ends = ends[np.diff(ends, prepend=-_BODY) >= _CLEARANCE]
    inward = np.where(ends + _BODY < len(points), 1, -1)
    tip, body = (weight.take(ends + inward * steps, mode="wrap") for steps in (_TIP, _BODY))
    patches = points[(weight > _HEAVY) & ~np.isnan(tremor)]
    return Line(points, tremor, points[ends], tip / body, patches)


def heaviness(scan: Scan, points: Floats) -> Floats:
    """The amount of ink across the line at these points, which grows with width and darkness."""
    return _amount(scan)[*np.rint(points[:, ::-1]).astype(int).T] + np.float32(1)


@feature
def _amount(scan: Scan) -> Pixels:
    found = ink(scan)
    return cv2.GaussianBlur(found.tone, (0, 0), max(found.stroke_width * 0.6, 1))


def _near(marks: Mask, reach: float) -> Mask:
    side = 2 * round(reach) + 1
    return cv2.dilate(marks.view(np.uint8), np.ones((side, side), np.uint8)).view(np.bool_)


def unsteadiness(path: Floats) -> tuple[Floats, Floats]:
    """A path's smooth course, and each point's (x, y) stray from it."""
    course = smoothed(path, _TREMOR_SCALE)
    # Smoothing cuts every curve short. What the residual has in common nearby is that, not tremor.
    residual = path - course
    return course, residual - smoothed(residual, _TREMOR_SCALE)


def _tremor(path: Floats) -> Floats:
    course, residual = unsteadiness(path)
    heading = (np.roll(course, -1, 0) - np.roll(course, 1, 0)) @ np.array([1, 1j])
    across = (residual @ np.array([1, 1j]) * heading.conj()).imag / (abs(heading) + 1e-6)
    bend = np.angle(np.roll(heading, -_CLEARANCE) * np.roll(heading, _CLEARANCE).conj())
    return np.where(abs(bend) < _SHARPEST_BEND, abs(across), np.nan)
