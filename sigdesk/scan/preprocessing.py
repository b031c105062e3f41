"""Readies the ink for the zone features: one pen width, no far strokes, a contour and a frame."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from sigdesk.scan.centreline import centreline
from sigdesk.scan.ink import ink
from sigdesk.signature import Floats, Ints, Mask, Scan, feature

# Ink is far beyond this many standard deviations from the centroid, in x or in y.
FAR = 3.0
# The box reaches this many. Unlike the bounding box, it hardly moves with one stroke's end.
BOX = 2.0
# Pixels of ink for each pixel of the centreline, once the pen has been evened out.
PEN = 5.5
_MOST_GROWTH = 5.0  # pixels; the mask's margin is wider

type Box = tuple[float, float, float, float]


@dataclass(frozen=True, eq=False)
class Prepared:
    """The steps of preprocessing. All lie on the pixels of `ink(scan).mask`."""

    kept: Mask
    removed: Mask
    box: Box  # grids are laid over it; ink outside counts in the nearest zones

    @property
    def ink(self) -> Mask:
        return self.kept | self.removed

    @cached_property
    def contour(self) -> Mask:
        """The ink that touches paper: both edges of each stroke."""
        cross = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
        return self.kept & ~cv2.erode(self.kept.view(np.uint8), cross).view(np.bool_)

    def points(self, pixels: Ints) -> Floats:
        """The (x, y) of pixels given by flat index."""
        rows, columns = np.divmod(pixels.astype(np.int32), self.kept.shape[1])
        return np.stack([columns, rows]).astype(np.float32).T

    def in_box(self, points: Floats) -> Floats:
        """Points as fractions of the box's width and height."""
        x0, y0, x1, y1 = self.box
        x, y = points.T
        return np.stack([(x + (0.5 - x0)) / (x1 - x0), (y + (0.5 - y0)) / (y1 - y0)]).T

    def from_box(self, fractions: Floats) -> Floats:
        """The inverse of `in_box`."""
        x0, y0, x1, y1 = self.box
        return fractions * (x1 - x0, y1 - y0) + (x0 - 0.5, y0 - 0.5)


@feature
def prepared(scan: Scan) -> Prepared:
    return prepare(one_pen(ink(scan).mask, centreline(scan).skeleton))


def one_pen(mask: Mask, skeleton: Mask) -> Mask:
    """Move every edge of the ink in or out by one amount, until strokes are PEN wide on average.

    Patterns of ink would otherwise tell pens apart, not writers. Swelling and tapering remain.
    """
    outside, inside = (
        cv2.distanceTransform(side.view(np.uint8), cv2.DIST_L2, 3) for side in (~mask, mask)
    )
    from_edge = cv2.GaussianBlur(outside - inside + (mask - np.float32(0.5)), (5, 5), 0.8)
    near = from_edge[from_edge < _MOST_GROWTH]
    area = min(int(PEN * np.count_nonzero(skeleton)), len(near) - 1)
    hairlines = cv2.dilate(skeleton.view(np.uint8), np.ones((2, 2), np.uint8)).view(np.bool_)
    return (from_edge < np.partition(near, area)[area]) | hairlines


def prepare(mask: Mask) -> Prepared:
    """Cut off the far ink, so that the length of a flourish does not move every zone."""
    (x, reach_x), (y, reach_y) = (_extent(mask, axis, FAR) for axis in (0, 1))
    rows, columns = np.ogrid[: mask.shape[0], : mask.shape[1]]
    near = (abs(columns + 0.5 - x) <= reach_x) & (abs(rows + 0.5 - y) <= reach_y)
    kept = mask & near
    (x, reach_x), (y, reach_y) = (_extent(kept, axis, BOX) for axis in (0, 1))
    return Prepared(kept, mask & ~near, (x - reach_x, y - reach_y, x + reach_x, y + reach_y))


def _extent(mask: Mask, axis: int, deviations: float) -> tuple[float, float]:
    """The ink's centre in x (axis 0) or y (axis 1), and so many standard deviations."""
    ink = mask.sum(axis, dtype=np.int32)
    position = np.arange(len(ink)) + 0.5
    centre = np.average(position, weights=ink)
    variance = np.average((position - centre) ** 2, weights=ink)
    return float(centre), deviations * max(float(variance) ** 0.5, 1.0)
