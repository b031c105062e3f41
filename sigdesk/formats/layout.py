"""Whether a picture is a page or one signature, and where on a page the signatures lie."""

from dataclasses import dataclass

import cv2
import numpy as np

from sigdesk.formats.handwriting import DPI, LONGEST, handwriting
from sigdesk.formats.paper import MARK, Box, darkness, evened, grey, grown, marks, runs, scaled
from sigdesk.signature import Floats, Ints, Pixels, Scan

# A letter at 72 dpi is a little larger than this, in pixels.
SMALLEST_PAGE = (480, 700)
PAGE_INCHES = 11
MOST_PER_PAGE = 60
LEAST_SCORE = 0.05

_GLANCE = 1100
_MANY_MARKS = 200
# Lengths below are in pixels at the network's resolution.
_SPECK = 25
_WORD_GAP, _WIDEST_GAP = 32, 60
# Two names may stand further apart, if together they are no longer than a signature.
_NAME_GAP, _LONGEST_NAME = 120, 460
_WALL = 180
_MARGIN = 7
_MOST_PIECES = 400


@dataclass(frozen=True)
class Proposal:
    """`look` says from 0 to 1 how much it looks like a signature; `score` adds where it lies."""

    box: Box
    look: float
    score: float


def is_page(scan: Scan) -> bool:
    """Whether the ink falls apart into separate things, or is small print, whatever the size."""
    short, long = sorted(scan.pixels.shape[:2])
    if short < SMALLEST_PAGE[0] or long < SMALLEST_PAGE[1]:
        return False
    ink = (_darkness(scan, min(1, _GLANCE / long)) > MARK).view(np.uint8)
    # A table or a frame would join everything into one thing.
    length = max(ink.shape) // 8
    ink &= 1 - grown(runs(ink, 1, length) | runs(ink, length, 1), 1)
    found = marks(ink)
    solid = found.areas >= 8
    if not 0 < solid.sum() < _MANY_MARKS:
        return bool(solid.any())
    height = int(
        np.quantile(found.heights, 0.6, weights=found.areas * solid, method="inverted_cdf")
    )
    if solid.sum() > _MANY_MARKS / 3 and height < max(ink.shape) / 30:
        return True
    # At a quarter of the size, marks join across one and a half times their height.
    ink = scaled(255 * found.mask(solid), 0.25)
    things = marks(grown(ink > 0, 3 * height // 8 + 3, height // 12 + 2)).sums(ink)
    return bool(things.max() < 0.75 * things.sum())


def proposals(page: Scan) -> list[Proposal]:
    """The handwriting on a page, in pieces that could each be a signature, most likely first."""
    rows, columns = page.pixels.shape[:2]
    long = max(rows, columns)
    scale = min(DPI / (page.dpi or long / PAGE_INCHES), LONGEST / long, 2)
    dark = _darkness(page, scale)
    ink = (dark > MARK).view(np.uint8)
    walls = runs(ink, _WALL, 1)
    hand = handwriting(dark) * (ink > grown(walls | runs(ink, 1, 2 * _WALL), 1))
    found = []
    for (x0, y0, x1, y1), look in _groups(hand, walls):
        # Notes, dates and script logos gather at the top of a page; signatures seldom do.
        depth = (y0 + y1) / 2 / len(dark)
        score = look * float(np.interp(depth, (0.1, 0.3), (0.6, 1)))
        edges = np.array([x0 - _MARGIN, y0 - _MARGIN, x1 + _MARGIN, y1 + _MARGIN]) / scale
        left, top, right, bottom = edges.round().clip(0, (columns, rows) * 2).astype(int).tolist()
        if score >= LEAST_SCORE:
            found.append(Proposal((left, top, right, bottom), look, score))
    return sorted(found, key=lambda each: -each.score)[:MOST_PER_PAGE]


def _darkness(page: Scan, scale: float) -> Pixels:
    return darkness(evened(scaled(grey(page.pixels), scale)))


def _groups(hand: Floats, walls: Pixels) -> list[tuple[Box, float]]:
    """Handwritten pixels joined into words and words into lines, with the look of each."""
    written = hand > 0.5
    # Doubtful ink counts where it continues a stroke.
    pieces = marks(grown(hand > 0.25, 2))
    areas = pieces.sums(written)
    sure = pieces.sums(written * hand) / areas.clip(1)
    order = np.argsort(-areas, kind="stable")[:_MOST_PIECES]
    order = order[(areas[order] >= _SPECK) & (sure[order] > 0.68)]
    boxes = pieces.boxes[order] + (2, 2, -2, -2)
    groups = []
    for members in _joined(boxes, walls):
        x0, y0 = boxes[members, :2].min(axis=0).tolist()
        x1, y1 = boxes[members, 2:].max(axis=0).tolist()
        part = np.s_[y0:y1, x0:x1]
        own = written[part].astype(np.uint8)
        # Half the outline is the length of the strokes, whatever the pen's width.
        length = np.count_nonzero(own - cv2.erode(own, np.ones((2, 2), np.uint8), borderValue=0))
        certainty = np.average(sure[order][members], weights=areas[order][members])
        size = (1 - np.exp(-((length / 400) ** 1.5))) * min(1, min(x1 - x0, y1 - y0) / 25)
        groups.append(((x0, y0, x1, y1), float(size * certainty**3)))
    return groups


def _joined(boxes: Ints, walls: Pixels) -> list[list[int]]:
    """Which boxes belong together. Each group takes in its neighbours until none is left."""
    waiting = np.ones(len(boxes), bool)
    wordlike = (boxes[:, 2:] - boxes[:, :2]).min(axis=1) > 15
    groups = []
    for seed in range(len(boxes)):
        members, new = [], [seed] * bool(waiting[seed])
        while new:
            members += new
            waiting[new] = False
            start, end = boxes[members, :2].min(axis=0), boxes[members, 2:].max(axis=0)
            # Left to infer these types, mypy takes minutes over the comparisons below.
            apart: Ints = np.maximum(boxes[:, :2], start) - np.minimum(boxes[:, 2:], end)
            across, down = apart.T
            lower: Ints = np.minimum(boxes[:, 3] - boxes[:, 1], end[1] - start[1])
            beside = (-down > 0.4 * lower) & (across < np.clip(lower, _WORD_GAP, _WIDEST_GAP))
            higher: Ints = np.maximum(boxes[:, 3] - boxes[:, 1], end[1] - start[1])
            length: Ints = np.maximum(boxes[:, 2], end[0]) - np.minimum(boxes[:, 0], start[0])
            abreast = (-down > 0.5 * lower) & (lower > 0.3 * higher) & wordlike
            beside |= abreast & (across < _NAME_GAP) & (length < _LONGEST_NAME)
            # Dots, accents and underlines sit just above or below.
            upon = (across < 0) & (down < 8) & (lower < 0.45 * (end[1] - start[1]))
            within = (across < 0) & (-down > 0.25 * lower)
            near = np.flatnonzero(waiting & (beside | upon | within)).tolist()
            # The side of a table's cell parts two signatures, however close they are.
            row = walls[(start[1] + end[1]) // 2]
            gaps = np.minimum(boxes[:, 2], end[0]), np.maximum(boxes[:, 0], start[0])
            new = [each for each in near if not row[gaps[0][each] : gaps[1][each]].any()]
        if members:
            groups.append(members)
    return groups
