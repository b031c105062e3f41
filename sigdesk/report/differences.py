"""Where two signatures differ, read from the experts' explanations."""

from dataclasses import dataclass

import cv2
import numpy as np

from sigdesk.casework.plates import Plate, plate
from sigdesk.engine.verdict import Verdict
from sigdesk.pen.motion import Motion
from sigdesk.pen.warping import WarpingExplanation
from sigdesk.scan.ink import ink
from sigdesk.scan.matching import MatchExplanation, Side
from sigdesk.signature import HOVER, Floats, Ints, Pixels, Signature

# From how many times the usual variation a place is marked, and in which colour.
MARKS = ((1.5, (255, 232, 150)), (2.0, (255, 160, 110)))
_MARKER = 0.024  # of the signature's diagonal


@dataclass(frozen=True)
class Marked:
    """Pieces of line, (n, 2, 2), in the signature's coordinates, and how much each differs."""

    signature: Signature
    segments: Floats
    levels: Floats

    def highlighted(self) -> Pixels:
        """The plate's pixels, with a marker pen run over what differs."""
        picture = plate(self.signature)
        pixels = picture.scan.pixels
        pixels = pixels if pixels.ndim == 3 else np.dstack([pixels] * 3)
        marker = np.full_like(pixels, 255)
        for level, colour in MARKS:
            lines = picture.place(self.segments[self.levels >= level]).round().astype(np.int32)
            cv2.polylines(marker, list(lines), False, colour, _width(picture))
        return cv2.multiply(pixels, cv2.blur(marker, (3, 3)), scale=1 / 255)


@dataclass(frozen=True)
class Differences:
    """By the expert named, against `verdict.known[nearest]`."""

    expert: str
    nearest: int
    questioned: Marked
    known: Marked


def differences(verdict: Verdict) -> Differences | None:
    """From the weightiest expert that says where it saw a difference, if any does."""
    weights = verdict.scale.fusion.weights
    # Their maps show the ink's weight, and a reader takes marks on a signature to be about shape.
    names = verdict.explanations.keys() - {"ink-flow", "line-network"}
    for name in sorted(names, key=lambda name: (-weights.get(name, 0), name)):
        match found := verdict.explanations[name]:
            case MatchExplanation(nearest=nearest):
                both = found.matches[nearest]
                first = _on_paper(verdict.questioned, both.questioned, found.usual)
                second = _on_paper(verdict.known[nearest], both.known, found.usual)
            case WarpingExplanation(nearest=nearest):
                path = found.paths[nearest]
                levels = found.deviation[path.questioned]
                first = _by_pen(verdict.questioned, found.questioned, path.questioned, levels)
                second = _by_pen(verdict.known[nearest], found.known[nearest], path.known, levels)
            case _:
                continue
        return Differences(name, nearest, first, second)
    return None


def _on_paper(scan: Signature, side: Side, usual: float) -> Marked:
    points = ink(scan).to_scan(side.points)  # type: ignore[arg-type]
    return Marked(scan, np.stack([points, points], axis=1), side.difference / usual)


def _by_pen(trace: Signature, pen: Motion, samples: Ints, levels: Floats) -> Marked:
    here, there = samples[:-1], samples[1:]
    inked = (pen.stroke[here] == pen.stroke[there]) & (pen.stroke[here] != HOVER)
    segments = np.stack([pen.points[here], pen.points[there]], axis=1)
    return Marked(trace, segments[inked], levels[1:][inked])


def _width(picture: Plate) -> int:
    return max(3, round(_MARKER * float(np.hypot(*np.ptp(picture.box, axis=0)))))
