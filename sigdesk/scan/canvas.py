"""Redraws a centreline with one pen on a canvas of fixed size: all that the network sees.

Paper, pen, resolution, margins and file format leave no trace on the canvas, so the network
cannot learn from them.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from sigdesk.scan.centreline import centreline
from sigdesk.signature import Floats, Ints, Pixels, Scan, feature

type Shape = tuple[int, int]

# Rows and columns, all of about one area. A signer gets the one nearest their proportions.
SHAPES: tuple[Shape, ...] = ((80, 320), (112, 224), (144, 176))
CELL = 8  # canvas pixels per side of one local feature

# The canvas edge, in standard deviations of the ink. Ascenders give y the longer tails.
_REACH = np.array([2.2, 2.6], np.float32)
_SUBPIXEL_BITS = 4


def tilt(points: Floats) -> float:
    """The main axis' angle in radians for a long signature, fading for a round one: it has none."""
    centred = points - points.mean(axis=0)
    (xx, xy), (_, yy) = centred.T @ centred
    return float(xy / (xx + yy + 1e-6))


def levelled(points: Floats) -> Floats:
    """The points, centred and turned towards a level baseline."""
    angle = tilt(points)
    cos, sin = np.cos(angle), np.sin(angle)
    return (points - points.mean(axis=0)) @ np.array([[cos, -sin], [sin, cos]], np.float32)


def aspect(points: Floats) -> float:
    """The logarithm of width over height."""
    across, down = levelled(points).std(axis=0) + 1
    return float(np.log(across / down))


def shape_for(log_aspect: float) -> Shape:
    def fit(shape: Shape) -> float:
        return abs(float(np.log(shape[1] / shape[0] * _REACH[1] / _REACH[0])) - log_aspect)

    return min(SHAPES, key=fit)


def shape_of(known: Sequence[Scan]) -> Shape:
    return shape_for(float(np.median([aspect(centreline(scan).points) for scan in known])))


@feature
def placed(scan: Scan, shape: Shape) -> Floats:
    return place(centreline(scan).points, shape)


def place(points: Floats, shape: Shape) -> Floats:
    """Where each point falls on the canvas. Far strokes are squeezed in, never cropped."""
    level = levelled(points)
    spread = level.std(axis=0)
    unit = level / (np.maximum(spread, 0.06 * spread.max() + 1e-3) * _REACH)
    unit /= np.sqrt(np.sqrt(1 + np.square(unit * unit)))
    half = np.array(shape[::-1], np.float32) / 2
    return unit * half + half - 0.5


def draw(placed: Floats, lengths: Ints, shape: Shape) -> Pixels:
    """White closed paths on black. `lengths` says how many of the points each path has."""
    canvas = np.zeros(shape, np.uint8)
    fixed = np.rint(placed * 2**_SUBPIXEL_BITS).astype(np.int32)
    paths = np.split(fixed, np.cumsum(lengths)[:-1])
    cv2.polylines(canvas, paths, True, 255, 1, cv2.LINE_AA, _SUBPIXEL_BITS)
    return canvas
