"""Gives a signature a broader pen, so that two signatures can be compared under the same one."""

from collections.abc import Sequence

import cv2
import numpy as np

from sigdesk.expert import Abstain
from sigdesk.scan.ink import MARGIN, ink
from sigdesk.signature import Scan, feature

# One pen's line varies by less than this, with paper and pressure.
_OTHER_PEN = 1.5


def pen_width(scans: Sequence[Scan]) -> float:
    return float(np.median([ink(scan).stroke_width for scan in scans]))


def require_like_pens(questioned: Scan, width: float) -> None:
    """For the experts that read the ink itself, which no redrawing can make comparable."""
    own = ink(questioned).stroke_width
    if growth(own, width) or growth(width, own):
        raise Abstain("the pens differ too much in width for their ink to be compared")


def growth(width: float, wanted: float) -> int:
    """The working pixels to add to each side of a line; 0 unless `wanted` is a broader pen."""
    return min(round((wanted - width) / 2), MARGIN - 1) if wanted > _OTHER_PEN * width else 0


def broadened(scan: Scan, pixels: int) -> Scan:
    """With any growth, the result's pixels are those of `ink(scan).mask`."""
    return _broadened(scan, pixels) if pixels else scan


@feature
def _broadened(scan: Scan, pixels: int) -> Scan:
    distance = cv2.distanceTransform((~ink(scan).mask).view(np.uint8), cv2.DIST_L2, 5)
    return Scan((255 * (distance - pixels).clip(0, 1)).astype(np.uint8), source=scan.source)
