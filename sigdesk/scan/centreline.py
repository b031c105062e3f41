"""The line that the pen's tip followed. Unlike the ink, it is much the same for every pen."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from sigdesk.scan.ink import ink
from sigdesk.signature import Floats, Ints, Mask, Scan, feature

_SPECK = 16  # steps of a walk too short to have a shape


@dataclass(frozen=True, eq=False)
class Centreline:
    """The skeleton of the ink mask, and walks along it in the mask's (x, y) coordinates.

    Each path is a closed walk round one side of the skeleton, so together they pass every
    stroke twice, once in each direction. They need no guess at how crossing strokes continue.
    """

    skeleton: Mask
    paths: tuple[Floats, ...]

    @property
    def points(self) -> Floats:
        return np.concatenate(self.paths)

    @property
    def lengths(self) -> Ints:
        """How many of the `points` each path has."""
        return np.array([len(path) for path in self.paths])


@feature
def centreline(scan: Scan) -> Centreline:
    return thin(ink(scan).mask)


def thin(mask: Mask) -> Centreline:
    """The centreline of a two-level image."""
    skeleton = _skeleton(mask)
    walks, _ = cv2.findContours(skeleton.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    return Centreline(skeleton, tuple(smoothed(walk[:, 0].astype(np.float32), 1) for walk in walks))


@feature
def turns(scan: Scan) -> float:
    """How many half turns the line makes, an end of a stroke counting as half of one."""
    total = 0.0
    for path in (path for path in centreline(scan).paths if len(path) > _SPECK):
        step = np.diff(smoothed(path, 4), axis=0) @ np.array([1, 1j])
        total += np.abs(np.angle(step[1:] * step[:-1].conj())).sum()
    return float(total / (2 * np.pi))


def smoothed(path: Floats, sigma: float) -> Floats:
    """A closed path, blurred along its length."""
    reach = int(3 * sigma)
    wrapped = path.take(np.arange(-reach, len(path) + reach), axis=0, mode="wrap")
    return cv2.GaussianBlur(wrapped, (1, 2 * reach + 1), 0, sigmaY=sigma)[reach:-reach]


def _skeleton(mask: Mask) -> Mask:
    """Guo and Hall's thinning (1989), visiting ink pixels only.

    scikit-image has it, but importing that takes a third of the time allowed for a cold start.
    """
    image = np.pad(mask, 1)
    flat, row = image.ravel(), image.shape[1]
    around = np.array([1, 1 - row, -row, -1 - row, -1, row - 1, row, row + 1])
    left, before = np.flatnonzero(flat), -1
    while len(left) != before:
        before = len(left)
        for removable in _removable():
            gone = removable[np.packbits(flat[left[:, None] + around].ravel())]
            flat[left[gone]] = False
            left = left[~gone]
    return image[1:-1, 1:-1].copy()


@cache
def _removable() -> tuple[Mask, Mask]:
    """For each of the two half-steps, the neighbourhoods whose centre can go.

    A neighbourhood is eight bits, from the east counter-clockwise.
    """
    bit = np.unpackbits(np.arange(256, dtype=np.uint8)[None], axis=0).astype(bool)
    side, corner, next_side = bit[::2], bit[1::2], np.roll(bit[::2], -1, axis=0)
    joins_nothing = (~side & (corner | next_side)).sum(axis=0) == 1
    neighbours = np.minimum((side | corner).sum(axis=0), (corner | next_side).sum(axis=0))
    spare = joins_nothing & (neighbours >= 2) & (neighbours <= 3)
    return (
        spare & ~((bit[1] | bit[2] | ~bit[7]) & bit[0]),
        spare & ~((bit[5] | bit[6] | ~bit[3]) & bit[4]),
    )
