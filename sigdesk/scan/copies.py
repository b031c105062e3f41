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

COPY_OVERLAP = 0.85

# Distances are in spreads. An ordinary signature's is 5 mm.
_TOLERANCE = 0.03
_LOOSE = 0.1
_LEAST_LIKENESS = 0.85
_LEAST_ROUGH_OVERLAP = 0.5
_ROUGH, _FINE = (0.2, 0.1, 0.06), (0.06, 0.04, 0.03, 0.03)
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
    return Superposition(cv2.getAffineTransform(here, there), overlap, copy is not None)


def _as_copy(moving: Figure, fixed: Figure) -> Pose | None:
    """The pose in which one is a copy of the other. Most pairs fail one of the two cheap tests."""
    alike = likeness(moving, fixed)
    if alike.max() < _LEAST_LIKENESS:
        return None
    pose = refine(moving, fixed, start(moving, fixed, int(alike.argmax())), _ROUGH, stretch=True)
    if covered(moving, fixed, pose, _TOLERANCE) < _LEAST_ROUGH_OVERLAP:
        return None
    pose = refine(moving, fixed, pose, _FINE, stretch=True)
    return pose if covered(moving, fixed, pose, _TOLERANCE) >= COPY_OVERLAP else None


def _upright(moving: Figure, fixed: Figure) -> Pose:
    likeliest = int(_TILTS[likeness(moving, fixed)[_TILTS].argmax()])
    starts = (start(moving, fixed, sector) for sector in (0, likeliest))
    poses = (refine(moving, fixed, pose, _PATIENT, stretch=False) for pose in starts)
    return max(poses, key=lambda pose: covered(moving, fixed, pose, _LOOSE))
