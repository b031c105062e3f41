"""Removes ruled lines and the sides of boxes, and mends the strokes that cross them.

A rule is told from an underline or a headline by being straighter than any hand can draw.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from sigdesk.formats.paper import FAINTEST_INK, MARK, Box, full_ink, grown
from sigdesk.signature import Floats, Ints, Mask, Pixels

STEEPEST = 0.06
SHORTEST = 110  # pixels
SLENDER = 50  # times as long as thick
# The least length of a rule, as a share of all the ink's extent that way. Many letters have a
# straight stem, so more is asked of an upright rule.
LEVEL_SHARE, UPRIGHT_SHARE = 0.4, 0.6
# A rule's middle strays from a straight line by no more than this, in pixels and per pixel.
STRAY, STRAY_PER_PIXEL = 0.2, 0.0007
MOST_RULES = 40

_PROBES = 48
_PIECES = 12


@dataclass(frozen=True, eq=False)
class _Rule:
    """The row of its middle in each of its columns, and how thick it is."""

    columns: Ints
    middle: Floats
    thickness: float


def without_rules(dark: Pixels, ink: Box) -> Pixels:
    """The very same array if there are none. `ink` bounds the marks."""
    x0, y0, x1, y1 = ink
    level = _rules(dark, x0, x1, LEVEL_SHARE)
    upright = _rules(dark.T, y0, y1, UPRIGHT_SHARE)
    if not level:
        # On its own, an upright is a rule only if it runs through the whole picture.
        upright = [rule for rule in upright if len(rule.columns) > 0.97 * len(dark)]
    if not (level or upright):
        return dark
    result = dark.copy()
    bands = np.zeros(dark.shape, np.uint8)
    for view, band, rules in ((result, bands, level), (result.T, bands.T, upright)):
        for rule in rules:
            _erase(view, band, rule)
    return _without_stubs(result, bands)


def _rules(dark: Pixels, start: int, end: int, share: float) -> list[_Rule]:
    """Thin marks in a few columns vote for lines, and each line with enough votes is followed."""
    shortest = max(SHORTEST, share * (end - start))
    if end - start < shortest:
        return []
    probes = np.linspace(start, end - 1, _PROBES).astype(int)
    thickest = int(6 + max(dark.shape) / 130)
    inked = np.zeros((_PROBES, len(dark) + 2), bool)
    inked[:, 1:-1] = dark[:, probes].T > MARK
    probe, edges = np.divmod(np.flatnonzero(inked[:, 1:] != inked[:, :-1]), len(dark) + 1)
    thin = edges[1::2] - edges[::2] <= thickest
    x, y = probes[probe[::2][thin]], (edges[::2] + edges[1::2] - 1)[thin] / 2
    centre, reach = (start + end) / 2, STEEPEST * (end - start) / 2
    slopes = np.linspace(-STEEPEST, STEEPEST, 2 * int(min(reach, 60)) + 1)
    depth = len(dark) + 2 * int(reach) + 4
    cells = (y + reach + 1 - slopes[:, None] * (x - centre)).astype(int)
    cells += depth * np.arange(len(slopes))[:, None]
    needed = 0.55 * _PROBES * shortest / (end - start)
    rules: list[_Rule] = []
    for _ in range(MOST_RULES):
        votes = np.bincount(cells.ravel(), minlength=depth * len(slopes))
        votes = votes[1:] + votes[:-1]
        if votes[best := int(votes.argmax())] < needed:
            break
        slope = slopes[best // depth]
        voters = np.abs(cells[best // depth] - best - 0.5) < 1
        row = float(np.mean(y[voters] - slope * x[voters]))
        if rule := _followed(dark, row, slope, thickest, shortest, end - start):
            rules.append(rule)
        others = np.abs(y - row - slope * x) > 2.5
        x, y, cells = x[others], y[others], cells[:, others]
    return rules


def _strip(dark: Pixels, columns: Ints, middle: Floats, reach: int) -> tuple[Pixels, Ints]:
    """The rows within `reach` of a line, straightened, and the row that each value came from."""
    rows = np.round(middle).astype(int) + np.arange(-reach, reach + 1)[:, None]
    inside = rows.clip(0, len(dark) - 1)
    return dark[inside, columns] * (inside == rows), rows


def _followed(
    dark: Pixels, row: float, slope: float, thickest: int, shortest: float, extent: int
) -> _Rule | None:
    """The rule along this line, if it is unbroken, of one thickness and straight."""
    columns = np.arange(dark.shape[1])
    reach = thickest // 2 + 2
    strip, rows = _strip(dark, columns, row + slope * columns, reach)
    present = strip[reach - 1 : reach + 2].max(axis=0) > FAINTEST_INK
    inked = np.flatnonzero(present)
    gaps = np.flatnonzero(np.diff(inked) > thickest)
    run = max(np.split(inked, gaps + 1), key=len)
    if len(run) < shortest:
        return None
    strip, rows = strip[:, run].astype(np.float32), rows[:, run]
    mass = strip.sum(axis=0)
    bare = (strip[0] <= MARK) & (strip[-1] <= MARK)
    if bare.mean() < 0.3:
        return None
    usual = float(np.percentile(mass[bare], 35))
    bare &= mass < 1.4 * usual
    x, y = run[bare], ((strip * rows).sum(axis=0) / mass)[bare]
    if len(x) < 0.5 * shortest:
        return None
    pieces = np.linspace(0, len(x) - 1, _PIECES * 15).astype(int).reshape(_PIECES, -1)
    line = np.polyfit(x, y, 1)
    line = np.polyfit(x, y, 1, w=1 / (0.3 + np.abs(y - np.polyval(line, x))))
    stray = np.sort(np.abs(np.median((y - np.polyval(line, x))[pieces], axis=1)))[-2]
    thickness = usual / float(np.median(strip.max(axis=0)[bare]))
    allowed = STRAY + STRAY_PER_PIXEL * len(run)
    at_border = not 0.04 * len(dark) < np.median(y) < 0.96 * len(dark)
    if run[-1] - run[0] >= len(columns) - 3:
        # Nobody signs from one edge of a picture to the other, so this may be a little bent.
        allowed *= 2.5
    elif len(run) < SLENDER * thickness:
        return None
    elif len(run) < 0.9 * extent and not at_border:
        # A line that stops short of the ink's ends is most often the writer's own.
        allowed *= 0.4 * (len(run) > 2 * SLENDER * thickness)
    if stray >= allowed:
        return None
    columns = columns[max(run[0] - 2, 0) : run[-1] + 3]
    return _Rule(columns, np.polyval(line, columns), thickness)


def _erase(dark: Pixels, bands: Pixels, rule: _Rule) -> None:
    """Take the rule out of `dark`, and mark where it was in `bands`."""
    reach = int(rule.thickness / 2) + 5
    strip, rows = _strip(dark, rule.columns, rule.middle, reach)
    # The band has the rows that the rule darkens for a good part of its length.
    bare = (strip[0] <= MARK) & (strip[-1] <= MARK)
    if not bare.any():
        return
    profile = np.percentile(strip[:, bare], 80, axis=1)
    dim = np.flatnonzero(profile < max(MARK, 0.2 * profile.max()))
    top = max(dim[dim < reach], default=1) + 1
    end = min(dim[dim > reach], default=2 * reach - 1)
    hidden = _hidden(strip[top - 1], strip[end], end - top)
    band = strip[top:end]
    # What is darker than the rule ever is by itself must be the pen's.
    own = band > 1.15 * profile[top:end].max() + FAINTEST_INK
    strip[top:end] = np.where(own, band, np.minimum(band, hidden))
    for fringe in (top - 1, end):
        strip[fringe, strip[fringe] <= min(MARK, 2 * profile[fringe])] = 0
    inside = (rows >= 0) & (rows < len(dark))
    columns = np.broadcast_to(rule.columns, rows.shape)[inside]
    dark[rows[inside], columns] = strip[inside]
    bands[rows[inside], columns] = 1


def _hidden(above: Pixels, below: Pixels, depth: int) -> Pixels:
    """A guess at the strokes under a rule, from the rows of ink on either side of it."""
    edges = np.array([above, below])
    edges[edges <= MARK] = 0
    hidden = np.zeros((depth, len(above)), np.uint8)
    loose = edges > 0
    if not loose.any():
        return hidden
    place = np.arange(1, depth + 1) / (depth + 1)
    # Steep crossings come first, so that two strokes side by side are not joined crosswise.
    for step in range(3 * depth + 4):
        if step > depth // 2 and not loose.any(axis=1).all():
            break
        for shift in {step, -step}:
            joined = np.minimum(edges[0], np.roll(edges[1], -shift))
            if step > depth // 2:
                joined *= loose[0] & np.roll(loose[1], -shift)
            if not joined.any():
                continue
            for row, share in enumerate(place):
                np.maximum(hidden[row], np.roll(joined, round(shift * share)), out=hidden[row])
            if step >= depth // 2:
                loose[0] &= joined == 0
                loose[1] &= np.roll(joined, shift) == 0
    # A stroke that touches one side only turns, or ends, about halfway under the rule.
    half = (depth + 1) // 2
    for edge, free, part in zip(edges, loose, (hidden[:half], hidden[-half:]), strict=True):
        np.maximum(part, _bridged(edge * free, 2 * depth + 3), out=part)
    return hidden


def _bridged(row: Pixels, gap: int) -> Pixels:
    return cv2.morphologyEx(row[None], cv2.MORPH_CLOSE, np.ones((1, gap), np.uint8))


def _without_stubs(dark: Pixels, bands: Pixels) -> Pixels:
    """Clear what is left of corners and ragged edges, and give crossings the pen's tone."""
    near: Mask = grown(bands, 1) > 0
    count, labels = cv2.connectedComponents((dark > FAINTEST_INK).view(np.uint8))
    away = dark * ~near
    leaves = np.zeros(count, bool)
    leaves[labels[away > FAINTEST_INK]] = True
    pen = full_ink(away)
    dark[near] = np.minimum(dark[near], pen) * leaves[labels[near]]
    return dark
