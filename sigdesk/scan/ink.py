"""Tells ink from paper, whatever the pen, paper, margins and resolution."""

from dataclasses import dataclass

import cv2
import numpy as np

from sigdesk.signature import Floats, InputError, Mask, Pixels, Scan, feature

# At working scale, the geometric mean of the ink's standard deviations in x and y is this many
# pixels: about the size of an ordinary signature at 300 dpi.
SPREAD = 64.0
LONGEST = 1400
MARGIN = 8

_LARGEST_SIDE = 2400
_FAINTEST_INK = 20  # grey levels below the paper
_DARKEST_GRAIN = 80
_SMALLEST_SIGNATURE = 16  # pixels across


@dataclass(frozen=True, eq=False)
class Ink:
    """The signature in two levels, cropped, at working scale."""

    mask: Mask
    tone: Pixels  # how much darker than the paper, on the pixels of the mask
    scale: float  # working pixels per pixel of the scan
    origin: tuple[float, float]  # where the mask's corner lies in the scan
    stroke_width: float  # in working pixels

    def to_scan(self, points: Floats) -> Floats:
        """The scan's pixel coordinates of (x, y) points in the mask."""
        return (np.asarray(points) + 0.5) / self.scale - 0.5 + self.origin


@dataclass(frozen=True, eq=False)
class Redrawn(Scan):
    """Black ink on the pixels of another scan's mask, so that places in the two agree."""


@feature
def ink(scan: Scan) -> Ink:
    """The ink of a scan. Raises InputError when there is no signature to judge."""
    if isinstance(scan, Redrawn):
        drawn = scan.pixels < 128
        return Ink(drawn, ~scan.pixels, 1.0, (0, 0), _stroke_width(drawn.view(np.uint8)))
    grey = scan.pixels if scan.pixels.ndim == 2 else cv2.cvtColor(scan.pixels, cv2.COLOR_RGB2GRAY)
    shrink = min(1.0, _LARGEST_SIDE / max(grey.shape))
    darkness = _darkness(_resized(grey, shrink))
    floor = _floor(darkness, scan.source)
    writing = _writing(darkness, floor)
    x, y, width, height = cv2.boundingRect(writing)
    if max(width, height) < _SMALLEST_SIGNATURE:
        raise InputError(scan.source, "only a dot was found, not a signature")

    window = np.s_[max(y - 2, 0) : y + height + 2, max(x - 2, 0) : x + width + 2]
    writing = writing[window]
    stroke_width = _stroke_width(writing)
    if writing.sum() < 8 * stroke_width**2:
        raise InputError(scan.source, "only a dot or a blot was found, not a signature")
    moments = cv2.moments(writing, binaryImage=True)
    spread = (moments["mu20"] * moments["mu02"]) ** 0.25 / moments["m00"] ** 0.5
    scale = min(SPREAD / max(spread, 1.0), LONGEST / max(width, height))

    # Thresholding after resampling keeps edges smooth, and the same at any resolution.
    near = cv2.dilate(writing, np.ones((3, 3), np.uint8))
    tone = cv2.GaussianBlur(_resized(darkness[window] * near, scale), (0, 0), 0.7)
    reach = 2 * int(max(stroke_width * scale * 0.6, 2)) + 1
    # Half the darkness nearby is the stroke's edge, in faint strokes as in black ones.
    edge = cv2.dilate(tone, np.ones((reach, reach), np.uint8)) // 2
    mask = np.pad((tone > edge) & (tone > 0.7 * floor), MARGIN)
    if not mask.any():
        raise InputError(scan.source, "the ink is too faint to be read")
    left, top = (np.array([window[1].start, window[0].start]) - MARGIN / scale) / shrink
    pen = _stroke_width(mask.view(np.uint8))
    return Ink(mask, np.pad(tone, MARGIN), scale * shrink, (left, top), pen)


def _resized(image: Pixels, scale: float) -> Pixels:
    if scale == 1:
        return image
    if min(image.shape) * scale < 1:
        return np.zeros((1, 1), np.uint8)
    method = cv2.INTER_AREA if scale < 0.7 else cv2.INTER_LINEAR
    return cv2.resize(image, None, fx=scale, fy=scale, interpolation=method)


def _darkness(grey: Pixels) -> Pixels:
    """How much darker than the paper around it each pixel is, which cancels tone and shadows."""
    side = max(41, max(grey.shape) // 24) | 1
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((side, side), np.uint8))
    return cv2.divide(cv2.subtract(paper, grey), paper, scale=255)


def _floor(darkness: Pixels, source: str) -> float:
    """The darkness below which a pixel is paper: above the grain, and a fraction of the ink's."""
    counts = cv2.calcHist([darkness], [0], None, [256], [0, 256]).ravel()
    # In a tight crop of a broad pen, most pixels are ink, so what is plainly ink is left out.
    paper = np.cumsum(counts[:_DARKEST_GRAIN])
    low, middle = np.searchsorted(paper, np.array([0.16, 0.5]) * paper[-1])
    grain = int(middle + 4 * (middle - low))
    marks = max(grain, middle + _FAINTEST_INK)
    if not counts[marks:].any():
        raise InputError(source, "the image is blank: no ink was found")
    # Weighing by darkness lets the strokes, not a mottled paper, set the level of the ink.
    weight = np.cumsum(counts[marks:] * np.arange(marks, 256) ** 2)
    level = marks + np.searchsorted(weight, 0.7 * weight[-1])
    return float(max(grain, middle + 0.16 * (level - middle)))


def _writing(darkness: Pixels, floor: float) -> Pixels:
    """1 on the marks that belong to the signature, 0 on paper, dust and distant specks."""
    marks = (darkness > floor).view(np.uint8)
    count, labels, stats, centres = cv2.connectedComponentsWithStats(marks)
    pixels = np.flatnonzero(marks)
    owner = labels.ravel()[pixels]
    darkest = np.zeros(count, np.uint8)
    np.maximum.at(darkest, owner, darkness.ravel()[pixels])
    area = np.where(darkest > min(1.8 * floor, darkest.max() - 1.0), stats[:, cv2.CC_STAT_AREA], 0)
    area[0] = 0
    large = area >= min(0.015 * area.sum(), area.max())
    corners = stats[large, :2]
    start, end = corners.min(axis=0), (corners + stats[large, 2:4]).max(axis=0)
    slack = 0.25 * np.sqrt(np.prod(end - start, dtype=float))
    near = ((centres >= start - slack) & (centres <= end + slack)).all(axis=1)
    keep = large | (near & (area > 0.0007 * area.sum()))
    writing = np.zeros(marks.shape, np.uint8)
    writing.ravel()[pixels[keep[owner]]] = 1
    return writing


def _stroke_width(mask: Pixels) -> float:
    """Twice the area over the length of the outline, which for a long stroke is its width."""
    inner = cv2.erode(mask, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)), borderValue=0)
    area = cv2.countNonZero(mask)
    return 2 * area / max(area - cv2.countNonZero(inner), 1) / 1.1
