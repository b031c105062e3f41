"""The line that the pen's tip followed. Unlike the ink, it is much the same for every pen."""

from dataclasses import dataclass

import cv2
import numpy as np

from sigdesk.scan.ink import ink
from sigdesk.signature import Floats, Mask, Scan, feature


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


@feature
def centreline(scan: Scan) -> Centreline:
    return thin(ink(scan).mask)


def thin(mask: Mask) -> Centreline:
    """The centreline of a two-level image."""
    from skimage.morphology import skeletonize

    skeleton = skeletonize(mask)
    walks, _ = cv2.findContours(skeleton.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    return Centreline(skeleton, tuple(smoothed(walk[:, 0].astype(np.float32), 1) for walk in walks))


def smoothed(path: Floats, sigma: float) -> Floats:
    """A closed path, blurred along its length."""
    reach = int(3 * sigma)
    wrapped = path.take(np.arange(-reach, len(path) + reach), axis=0, mode="wrap")
    return cv2.GaussianBlur(wrapped, (1, 2 * reach + 1), 0, sigmaY=sigma)[reach:-reach]
