"""Finds a signature that superimposes on another more closely than anyone signs twice."""

from dataclasses import dataclass

import cv2
import numpy as np

from sigdesk.scan.ink import ink
from sigdesk.scan.registration import (
    SECTORS,
    Figure,
    Pose,
    covered,
    figure,
    likeness,
    refine,
    start,
)
from sigdesk.signature import Floats, Scan

COPY_OVERLAP = 0.9

# Distances are in spreads. An ordinary signature's is 5 mm.
_TOLERANCE = 0.06
_LOOSE = 0.12
# Stretching makes a simple signature fit its honest fellows, so it is charged against the overlap.
_STRETCH_COST = 0.5
_LEAST_LIKENESS = 0.8
_LEAST_ROUGH_OVERLAP = 0.7
_ROUGH, _FINE = (0.25, 0.15, 0.1), (0.1, 0.06, 0.04, 0.04)
_PATIENT = (0.4, 0.4, 0.3, 0.3, 0.2, 0.2, 0.15, 0.15, 0.1, 0.1, 0.1, 0.1)
_TILTS = np.arange(-SECTORS // 8, SECTORS // 8 + 1)


@dataclass(frozen=True, eq=False)
class Superposition:
    """`matrix`, 2x3, takes (x, y) in the questioned scan's pixels to the known scan's.

    `overlap` is the share of both signatures' strokes that then coincides.
    """

    matrix: Floats
    overlap: float
    is_copy: bool


def is_copy(first: Scan, second: Scan) -> bool:
    return _as_copy(figure(first), figure(second)) is not None


def superimpose(questioned: Scan, known: Scan) -> Superposition:
    """The best overlay. Only a copy is ever stretched or turned far, as its maker may have done."""
    moving, fixed = figure(questioned), figure(known)
    copy = _as_copy(moving, fixed)
    pose = copy or _upright(moving, fixed)
    corners = np.array([0, 100, 100j])
    here, there = (
        ink(scan).to_scan(np.column_stack([points.real, points.imag])).astype(np.float32)
        for scan, points in ((questioned, corners), (known, pose(corners)))
    )
    overlap = covered(moving, fixed, pose, _TOLERANCE)
    matrix = cv2.getAffineTransform(here, there).astype(float)
    return Superposition(matrix, overlap, copy is not None)


def _as_copy(moving: Figure, fixed: Figure) -> Pose | None:
    """The pose in which one is a copy of the other. Most pairs fail one of the two cheap tests."""
    alike = likeness(moving, fixed)
    if alike.max() < _LEAST_LIKENESS:
        return None
    pose = refine(moving, fixed, start(moving, fixed, int(alike.argmax())), _ROUGH, stretch=True)
    if covered(moving, fixed, pose, _TOLERANCE) < _LEAST_ROUGH_OVERLAP:
        return None
    pose = refine(moving, fixed, pose, _FINE, stretch=True)
    needed = COPY_OVERLAP + _STRETCH_COST * abs(pose.stretch / pose.turn)
    return pose if covered(moving, fixed, pose, _TOLERANCE) >= needed else None


def _upright(moving: Figure, fixed: Figure) -> Pose:
    likeliest = int(_TILTS[likeness(moving, fixed)[_TILTS].argmax()])
    starts = (start(moving, fixed, sector) for sector in (0, likeliest))
    poses = (refine(moving, fixed, pose, _PATIENT, stretch=False) for pose in starts)
    return max(poses, key=lambda pose: covered(moving, fixed, pose, _LOOSE))
