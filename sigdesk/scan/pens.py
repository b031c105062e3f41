"""Keeps the width of the pen from counting as evidence about the writer."""

from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np

from sigdesk.expert import Abstain, Expert, Opinion, Template
from sigdesk.models import Models
from sigdesk.scan.ink import MARGIN, Redrawn, ink
from sigdesk.signature import Scan, feature

# One pen's line varies by less than this, with paper and pressure.
_OTHER_PEN = 1.5


class SamePen:
    """Lets an expert see both sides under one pen.

    A broad pen closes loops and merges strokes, which cannot be undone. So the side with the
    finer pen is redrawn with the broad one.
    """

    def __init__(self, known: Sequence[Scan], models: Models, expert: Expert) -> None:
        self._known, self._models, self._expert = known, models, expert
        self._pen = pen_width(known)
        self._templates: dict[int, Template] = {0: expert.enroll(known, models)}

    def compare(self, questioned: Scan) -> Opinion[Any]:
        own = ink(questioned).stroke_width
        if (grown := _growth(self._pen, own)) not in self._templates:
            known = [_broadened(scan, grown) for scan in self._known]
            self._templates[grown] = self._expert.enroll(known, self._models)
        if more := _growth(own, self._pen):
            questioned = _broadened(questioned, more)
        return self._templates[grown].compare(questioned)


def pen_width(scans: Sequence[Scan]) -> float:
    return float(np.median([ink(scan).stroke_width for scan in scans]))


def require_like_pens(questioned: Scan, width: float) -> None:
    """For the experts that read the ink itself, which no redrawing can make comparable."""
    own = ink(questioned).stroke_width
    if _growth(own, width) or _growth(width, own):
        raise Abstain("the pens differ too much in width for their ink to be compared")


def _growth(width: float, wanted: float) -> int:
    """The working pixels to add to each side of a line; 0 unless `wanted` is a broader pen."""
    return min(round((wanted - width) / 2), MARGIN - 1) if wanted > _OTHER_PEN * width else 0


@feature
def _broadened(scan: Scan, pixels: int) -> Redrawn:
    distance = cv2.distanceTransform((~ink(scan).mask).view(np.uint8), cv2.DIST_L2, 5)
    tone = cv2.GaussianBlur(np.uint8(255) * (distance > pixels + 0.3), (0, 0), 0.8)
    return Redrawn(tone, source=scan.source)
