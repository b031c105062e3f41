"""SIFT keypoints, their matches, and the histogram of the transformations that those imply."""

from dataclasses import dataclass

import cv2
import numpy as np

from sigdesk.expert import Abstain
from sigdesk.scan.preprocessing import Prepared, prepared
from sigdesk.signature import Floats, Ints, Scan, feature

ROTATIONS = 8
# In widths or heights of the box. No edge is at 0, where most of a signer's matches lie.
SHIFT_EDGES = (-0.12, 0.12, 0.36)
BIN_SHAPE = (ROTATIONS, len(SHIFT_EDGES) + 1, len(SHIFT_EDGES) + 1)  # rotation, x, y
BINS = int(np.prod(BIN_SHAPE))

_SHRINK = 0.4  # SIFT doubles its input, and finer detail than this is the scanner's
_BORDER = 6
_MOST_KEYPOINTS = 300
_RATIO = 0.9  # a match is this much nearer than the second nearest


@dataclass(frozen=True, eq=False)
class Keypoints:
    """Positions and sizes are in pixels of `prepared`, angles in degrees from x toward y."""

    prepared: Prepared
    points: Floats
    sizes: Floats
    angles: Floats
    descriptors: Floats  # of unit length

    def __len__(self) -> int:
        return len(self.points)


@dataclass(frozen=True, eq=False)
class Matches:
    """Each row of `pairs` holds a keypoint of `questioned` and its like in `known`."""

    questioned: Keypoints
    known: Keypoints
    pairs: Ints
    bins: Ints  # the vote of each pair, as a flat index into BIN_SHAPE

    @property
    def histogram(self) -> Ints:
        return np.bincount(self.bins, minlength=BINS)

    @property
    def most_voted(self) -> int:
        return int(self.histogram.argmax())

    @property
    def vector(self) -> Floats:
        """The histogram for an SVM. Long signatures have more votes, so they are per keypoint."""
        return np.sqrt(self.histogram / len(self.questioned), dtype=np.float32)


@feature
def keypoints(scan: Scan) -> Keypoints:
    ready = prepared(scan)
    # Hairlines have too little contrast to give keypoints once they are shrunk.
    bold = cv2.dilate(ready.kept.view(np.uint8) * np.uint8(255), np.ones((3, 3), np.uint8))
    small = cv2.resize(bold, None, fx=_SHRINK, fy=_SHRINK, interpolation=cv2.INTER_AREA)
    detector = cv2.SIFT.create(_MOST_KEYPOINTS, contrastThreshold=0.01, edgeThreshold=20)
    found, descriptors = detector.detectAndCompute(np.pad(small, _BORDER), None)
    if len(found) < 2:
        raise Abstain("A signature has too few keypoints to match.")
    x, y, sizes, angles = np.array([(*each.pt, each.size, each.angle) for each in found]).T
    points = (np.column_stack([x, y]) - _BORDER + 0.5) / _SHRINK - 0.5
    roots = np.sqrt(descriptors / np.maximum(descriptors.sum(axis=1, keepdims=True), 1))
    return Keypoints(ready, points, sizes / _SHRINK, angles, roots)


def match(questioned: Keypoints, known: Keypoints) -> Matches:
    distances = np.maximum(1 - questioned.descriptors @ known.descriptors.T, 0)  # half the squares
    rows, nearest = np.arange(len(questioned)), distances.argmin(axis=1)
    best = distances[rows, nearest]
    distances[rows, nearest] = np.inf
    ours = np.flatnonzero(best < _RATIO**2 * distances.min(axis=1))
    theirs = nearest[ours]
    here = questioned.prepared.in_box(questioned.points[ours])
    there = known.prepared.in_box(known.points[theirs])
    bins = transformation_bins(questioned.angles[ours] - known.angles[theirs], here - there)
    return Matches(questioned, known, np.column_stack([ours, theirs]), bins)


def transformation_bins(degrees: Floats, shifts: Floats) -> Ints:
    rotations = np.rint(degrees * ROTATIONS / 360).astype(np.intp) % ROTATIONS
    return np.asarray(
        np.ravel_multi_index((rotations, *np.digitize(shifts, SHIFT_EDGES).T), BIN_SHAPE)
    )
