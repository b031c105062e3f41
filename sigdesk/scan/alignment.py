"""The small scaling, rotation and shift that bring one signature's patterns nearest another's.

As in the paper, it serves to train the global SVMs. Verification does not align.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from sigdesk.scan.descriptors import Features
from sigdesk.scan.grids import CARTESIAN
from sigdesk.scan.lbp import CODES
from sigdesk.scan.preprocessing import Prepared
from sigdesk.signature import Floats

_SHIFTS = np.linspace(-10, 10, 5)
_RANGES = (np.linspace(0.8, 1.2, 9), np.linspace(-2.5, 2.5, 5), _SHIFTS, _SHIFTS)
_UNMOVED = (1.0, 0.0, 0.0, 0.0)
_GROUP = 1  # the 5x5 ring's first group, which the global SVM uses
_EVERY = 3  # neighbouring pixels fall in the same zones, so a sample of them is enough


@dataclass(frozen=True, eq=False)
class Alignment:
    """What was done to the questioned signature, about the centre of its box."""

    scale: float
    angle: float  # degrees, anticlockwise on the screen
    shift: tuple[float, float]  # working pixels
    before: Floats  # 2x3, from its mask to the known's, with the two boxes made to coincide
    after: Floats  # the same, once aligned
    aligned: Prepared  # redrawn under its unmoved box


def align(questioned: Features, known: Features) -> Alignment:
    """Minimise the distance between the two LBP descriptors, one parameter at a time."""
    source = questioned.prepared
    points = source.points(questioned.lbp.pixels[::_EVERY])
    codes = questioned.lbp.codes[_GROUP, ::_EVERY]
    target = CARTESIAN.normalise(known.lbp.counts[_GROUP])

    def distance(pose: tuple[float, ...]) -> float:
        # A move this small changes which zone holds a pattern far more than the pattern itself.
        moved = cv2.transform(points[None], _matrix(source, *pose))[0].astype(np.float32)
        counts = CARTESIAN.count(CARTESIAN.cells(source.in_box(moved)), codes, CODES)
        counts[:, 0] = 0
        return float(np.linalg.norm(CARTESIAN.normalise(counts) - target))

    pose: tuple[float, ...] = _UNMOVED
    for index, values in [*enumerate(_RANGES)] * 2:
        others = ((*pose[:index], float(value), *pose[index + 1 :]) for value in values)
        pose = min(dict.fromkeys([pose, *others]), key=distance)

    matrix = _matrix(source, *pose)
    corners = np.array([[0, 0], [1, 0], [0, 1]], float)
    before = cv2.getAffineTransform(
        *(each.from_box(corners).astype(np.float32) for each in (source, known.prepared))
    ).astype(float)
    after = before @ np.vstack([matrix, (0, 0, 1)])
    return Alignment(pose[0], pose[1], (pose[2], pose[3]), before, after, _redrawn(source, matrix))


def _matrix(prepared: Prepared, scale: float, angle: float, dx: float, dy: float) -> Floats:
    centre = prepared.from_box(np.array([0.5, 0.5]))
    return cv2.getRotationMatrix2D(centre.tolist(), angle, scale) + np.outer((dx, dy), (0, 0, 1))


def _redrawn(prepared: Prepared, matrix: Floats) -> Prepared:
    height, width = prepared.kept.shape
    corners = np.array([[0, 0, 1], [width, 0, 1], [0, height, 1], [width, height, 1]]) @ matrix.T
    x, y = np.floor(corners.min(axis=0)).tolist()
    size = np.ceil(corners.max(axis=0) - (x, y)).astype(int).tolist()
    tone = prepared.kept.view(np.uint8) * np.uint8(255)
    kept = cv2.warpAffine(tone, matrix - [[0, 0, x], [0, 0, y]], size) > 127
    x0, y0, x1, y1 = prepared.box
    return Prepared(kept, np.zeros_like(kept), (x0 - x, y0 - y, x1 - x, y1 - y))
