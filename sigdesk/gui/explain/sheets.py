"""Panels that show a signature on paper, and the lines that pictures draw along it."""

from collections.abc import Sequence
from typing import cast

import numpy as np

from sigdesk.engine.verdict import Verdict
from sigdesk.gui.explain.colours import FAINT_INK, Graded, Ramp
from sigdesk.gui.explain.figure import Axis, Panel, Spot, known_title
from sigdesk.gui.explain.marks import Lines, Mark, Raster
from sigdesk.scan.ink import ink
from sigdesk.signature import HOVER, Floats, Ints, Mask, Pixels, Scan

SIGNATURES = "signatures"
# A centreline has a point for each pixel, which is finer than a line of colour can show.
_EVERY = 3


def titles(verdict: Verdict, known: int) -> tuple[str, str]:
    return "Questioned", known_title(verdict, known)


def scans(verdict: Verdict, known: int) -> tuple[Scan, Scan]:
    return cast(tuple[Scan, Scan], (verdict.questioned, verdict.known[known]))


def ink_sheet(title: str, scan: Scan, *marks: Mark) -> Panel:
    """A scan's ink, faint if there are marks to lie over it."""
    mask = ink(scan).mask
    under = Raster(mask, colour=FAINT_INK) if marks else Raster(mask, label="Ink")
    return sheet(title, corners_of(mask), [under, *marks])


def sheet(title: str, corners: Floats, marks: Sequence[Mark], spots: Sequence[Spot] = ()) -> Panel:
    """A panel that has room for all of the points in `corners`."""
    (left, top), (right, bottom) = corners.min(axis=0).tolist(), corners.max(axis=0).tolist()
    x, y = Axis(left, right), Axis(bottom, top)
    return Panel(title, x, y, marks, SIGNATURES, paper=True, spots=spots)


def corners_of(image: Mask | Pixels) -> Floats:
    return np.array([(0, 0), image.shape[1::-1]]) - 0.5


def segments(points: Floats, joined: Mask | None = None) -> Floats:
    """From each point to the next, where `joined`, which has one element less, allows."""
    pairs = np.stack([points[:-1], points[1:]], axis=1)
    return pairs if joined is None else pairs[joined]


def within_strokes(stroke: Ints) -> Mask:
    """Which samples have the next one in their own stroke, on the paper."""
    return (stroke[1:] == stroke[:-1]) & (stroke[1:] != HOVER)


def graded_line(points: Floats, joined: Mask, ramp: Ramp, values: Floats, width: float) -> Lines:
    """Each segment has the colour of its first point's value."""
    return Lines(segments(points, joined), width, colour=Graded(ramp, values[:-1][joined]))


def graded_centreline(points: Floats, ramp: Ramp, values: Floats) -> Lines:
    """Along the walks of a centreline, one after another. NaN leaves a gap."""
    walk = np.cumsum(np.hypot(*np.diff(points, axis=0, prepend=points[:1]).T) > 2)
    points, values = points[::_EVERY], values[::_EVERY]
    joined = within_strokes(walk[::_EVERY]) & np.isfinite(values[:-1])
    return graded_line(points, joined, ramp, values, 3.5)


def runs(points: Floats, chosen: Mask) -> list[Floats]:
    """Each unbroken run of chosen points, with the points before and after it."""
    edges = np.flatnonzero(np.diff(chosen, prepend=False, append=False)).reshape(-1, 2)
    return [points[max(start - 1, 0) : stop + 1] for start, stop in edges]
