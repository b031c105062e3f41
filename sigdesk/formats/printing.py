"""Removes printed text from a picture of a signature, also where the two touch."""

import numpy as np

from sigdesk.formats.handwriting import crop_scale, handwriting
from sigdesk.formats.paper import FAINTEST_INK, MARK, Marks, bridged, full_ink, grown, marks, runs
from sigdesk.signature import Mask, Pixels

# It takes this many letters in a row, or dots of a dotted line, to suspect that there is print.
FEWEST_LETTERS, FEWEST_DOTS = 4, 15
# Ink with less than this probability of being handwriting is print. In a row of print, so is ink
# with less than the second.
SURELY_PRINT, LIKELY_PRINT = 0.12, 0.5
# The network reads letters of at least this height in pixels.
LETTER_HEIGHT = 10

# At this darkness black letters stand apart from each other and from a pale pen.
_SOLID = 100
_MOST_MARKS = 1500


def without_print(dark: Pixels, ruled: Pixels, dpi: float | None) -> Pixels:
    """The very same array if there is none. Most clean signatures never reach the network.

    `ruled` is the picture as it was before its rules were removed.
    """
    found = marks(dark > np.clip(full_ink(dark) // 2, MARK, _SOLID))
    compact = (found.areas > 0.2 * found.widths * found.heights) & (found.areas >= 4)
    letters = _in_rows(found, compact & (found.heights < 0.11 * max(dark.shape)))
    if not _is_type(found, letters):
        return dark
    height = float(np.percentile(found.heights[letters], 70))
    scale = crop_scale(dark, dpi)
    hand = handwriting(dark, float(np.clip(LETTER_HEIGHT / height, scale, 1.6 * scale)))
    printed = found.sums(hand) < SURELY_PRINT * found.areas
    letters &= printed
    if letters.sum() < FEWEST_LETTERS - 1 or found.areas[letters].sum() < 0.02 * found.areas.sum():
        return dark

    # Only rows that hold print are touched, which spares the rest from the network's mistakes.
    ink = (dark > MARK) & ~_level_strokes(dark, ruled, int(max(2.5 * height, 45)))
    sure = (ink & (hand < SURELY_PRINT)).sum(axis=1, keepdims=True)
    rows = grown(sure > 0.2 * sure.max(), 0, int(height / 2) + 1) > 0
    crumb = float(np.median(found.areas[letters]))
    # A main stroke is never taken whole.
    middling = (found.areas > crumb / 2) & (found.areas < 0.2 * found.areas[~letters].sum())
    whole = grown(found.mask(printed & middling), 1) > 0
    return _without(dark, ink & ((rows & (hand < LIKELY_PRINT)) | whole), crumb)


def _level_strokes(dark: Pixels, ruled: Pixels, length: int) -> Mask:
    """Headlines and underlines, which the network takes for rules.

    A real rule runs right across, or was mostly removed: it stays where it joined up letters.
    """
    lines = marks(runs(grown(ruled > MARK, 0, 1), 1, length))
    removed = lines.sums((ruled > MARK) & (dark <= MARK)) > 0.1 * lines.areas
    return lines.mask(~removed & (lines.widths < 0.9 * dark.shape[1])) > 0


def _without(dark: Pixels, gone: Mask, crumb: float) -> Pixels:
    """Clear these pixels, their fringe, and the pieces of up to `crumb` pixels left beside them."""
    beside = grown(gone, 2) > 0
    left = marks((dark > MARK) & ~gone)
    crumbs = (left.areas < crumb) & (left.sums(beside) > 0.3 * left.areas)
    strokes = bridged(left.mask(~crumbs), 3) & (dark > MARK)
    cleared = grown(gone | (left.mask(crumbs) > 0), 3) > 0
    result = dark * (~cleared | (strokes > 0) | ((grown(strokes, 1) > 0) & (dark <= MARK)))
    # Where the pen ran over darker print, the print would pass for the pen's own tone.
    pen = full_ink(result * ~cleared)
    if pen > FAINTEST_INK:
        result[cleared] = np.minimum(result[cleared], pen)
    return result


def _is_type(found: Marks, in_rows: Mask) -> bool:
    """A faint stroke also breaks into a row of dots, but not into equal ones."""
    tall = found.heights >= 6
    dots = found.areas[in_rows & ~tall]
    dotted = len(dots) >= FEWEST_DOTS and np.median(abs(dots / np.median(dots) - 1)) < 0.15
    return bool(dotted or (in_rows & tall).sum() >= FEWEST_LETTERS)


def _in_rows(found: Marks, chosen: Mask) -> Mask:
    """Which of the chosen marks stand near another of their size, on one baseline."""
    if len(index := np.flatnonzero(chosen)) < FEWEST_LETTERS:
        return np.zeros_like(chosen)
    index = index[np.argsort(-found.areas[index], kind="stable")[:_MOST_MARKS]]
    left, top, right, bottom = found.boxes[index].T
    height = bottom - top
    taller = np.maximum.outer(height, height)
    level = np.abs(np.subtract.outer(bottom, bottom)) <= 0.1 * taller + 1
    alike = np.minimum.outer(height, height) >= 0.5 * taller
    gap = np.subtract.outer(left, right)
    pairs = level & alike & (gap >= -1) & (gap <= 4 * taller + 6)
    np.fill_diagonal(pairs, False)
    result = np.zeros(len(chosen), bool)
    result[index] = pairs.any(axis=0) | pairs.any(axis=1)
    return result
