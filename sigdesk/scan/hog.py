"""Histograms of oriented gradients along the contour, each turned to its zone's main direction."""

from dataclasses import dataclass

import cv2
import numpy as np

from sigdesk.scan.grids import Grid
from sigdesk.scan.preprocessing import Prepared
from sigdesk.signature import Floats, Ints

BINS = 9
# Orientations are counted in finer steps than the bins, so that a stroke which turns a little
# shifts its histogram a little, not by a whole bin.
_STEPS_PER_BIN = 4
STEPS = BINS * _STEPS_PER_BIN

_apart = abs(
    (np.subtract.outer(np.arange(STEPS), np.arange(STEPS)) + STEPS // 2) % STEPS - STEPS // 2
)
_SHARE = np.maximum(1 - _apart / _STEPS_PER_BIN, 0).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Hog:
    """Each zone's histogram, (zones, BINS), with the dominant orientation in the first bin."""

    counts: Floats
    dominant: Floats  # degrees from the x axis toward the y axis, 0 to 180

    @property
    def angles(self) -> Floats:
        """The gradient's orientation in each bin, (zones, BINS). Strokes run across it."""
        return (self.dominant[:, None] + np.arange(BINS) * 180 / BINS) % 180


def hog(prepared: Prepared, grid: Grid) -> Hog:
    pixels = np.flatnonzero(prepared.contour)
    cells = grid.cells(prepared.in_box(prepared.points(pixels)))
    return shifted(grid.count(cells, _orientations(prepared, pixels), STEPS))


def shifted(steps: Floats) -> Hog:
    """Bin each zone's counts per step, (zones, STEPS), starting at its dominant orientation."""
    binned = steps @ _SHARE
    dominant = binned.argmax(axis=1)
    centres = (dominant[:, None] + _STEPS_PER_BIN * np.arange(BINS)) % STEPS
    return Hog(np.take_along_axis(binned, centres, axis=1), dominant * 180 / STEPS)


def _orientations(prepared: Prepared, pixels: Ints) -> Ints:
    # A two-level edge has only eight directions until it is blurred.
    tone = cv2.GaussianBlur(prepared.kept.view(np.uint8) * np.uint8(255), (0, 0), 1)
    dx, dy = (slope.ravel()[pixels].astype(np.float32) for slope in cv2.spatialGradient(tone))
    return np.rint(np.arctan2(dy, dx) * (STEPS / np.pi)).astype(np.intp) % STEPS
