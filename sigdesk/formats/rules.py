"""Finds ruled lines and the sides of boxes.

A rule is told from an underline or a headline by being straighter than any hand can draw.
"""

import numpy as np

from sigdesk.formats.mending import Rule, erased, straightened
from sigdesk.formats.paper import FAINTEST_INK, MARK, Box, grown, marks
from sigdesk.signature import Floats, Ints, Pixels

STEEPEST = 0.06
SHORTEST = 110  # pixels
SLENDER = 50  # times as long as thick
# The least length of a rule, as a share of all the ink's extent that way. Many letters have a
# straight stem, so more is asked of an upright rule.
LEVEL_SHARE, UPRIGHT_SHARE = 0.4, 0.6
# A rule's middle strays from a straight line by no more than this, in pixels and per pixel.
STRAY, STRAY_PER_PIXEL = 0.2, 0.0007
MOST_RULES = 40

_BORDER = 0.07
_PROBES = 48
_VOTES = 0.55  # of the probes along a rule; strokes hide it from the rest
_FALSE_LEADS = 2
_STRETCHES = 12


def without_rules(dark: Pixels, ink: Box) -> Pixels:
    """The very same array if there are none. `ink` bounds the marks."""
    x0, y0, x1, y1 = ink
    upright = _rules(dark.T, y0, y1, UPRIGHT_SHARE, boxed=False)
    level = _rules(dark, x0, x1, LEVEL_SHARE, boxed=len(upright) > 1)
    if not level:
        # On its own, an upright is a rule only if it runs through the whole picture.
        upright = [rule for rule in upright if len(rule.columns) > 0.97 * len(dark)]
    if not (level or upright):
        return _without_frame(dark, framed=False)
    return _without_frame(erased(dark, level, upright), framed=True)


def _without_frame(dark: Pixels, framed: bool) -> Pixels:
    """Clear the bent or cut-off sides of a box that lie along the picture's edges, on their own."""
    rows, columns = dark.shape
    if (zone := int(_BORDER * min(rows, columns))) < 8:
        return dark
    ink = dark > FAINTEST_INK
    inner = ink[zone:-zone, zone:-zone]
    reached = sum(side.any() for side in (inner[0], inner[-1], inner[:, 0], inner[:, -1]))
    # In a tight crop, what lies along the edge is the signature's own.
    if np.count_nonzero(ink) == np.count_nonzero(inner) or (reached > 1 and not framed):
        return dark
    found = marks(ink)
    outside = np.bincount(
        found.labels[zone:-zone, zone:-zone][inner], minlength=len(found.areas) + 1
    )
    length = np.maximum(found.widths, found.heights)
    cut = (found.boxes == (0, 0, columns, rows)).any(axis=1)
    sliver = (cut | framed) & (length > 12 * found.areas / length) & (length > 20)
    across = (found.widths > 0.85 * columns) | (found.heights > 0.85 * rows)
    sides = (outside[1:] == 0) & (sliver | across)
    if not sides.any():
        return dark
    return dark * (ink & (found.mask(sides) == 0) | (grown(found.mask(sides), 2) == 0))


def _rules(dark: Pixels, start: int, end: int, share: float, boxed: bool) -> list[Rule]:
    """Thin marks in a few columns vote for lines, and the lines with most votes are followed."""
    extent = end - start
    if extent < (shortest := max(SHORTEST, share * extent)):
        return []
    thickest = int(6 + max(dark.shape) / 130)
    x, y = _thin_marks(dark, start, end, thickest)
    reach = STEEPEST * extent / 2
    slopes = np.linspace(-STEEPEST, STEEPEST, 2 * int(min(reach, 60)) + 1)
    depth = len(dark) + 2 * int(reach) + 4
    cells = (y + (reach + 1) - slopes[:, None] * (x - (start + end) / 2)).astype(int)
    cells += depth * np.arange(len(slopes))[:, None]
    rules: list[Rule] = []
    for tried in range(MOST_RULES):
        votes = np.bincount(cells.ravel(), minlength=depth * len(slopes))
        votes = votes[1:] + votes[:-1]
        best = int(votes.argmax())
        if votes[best] < _VOTES * _PROBES * shortest / extent or tried - len(rules) > _FALSE_LEADS:
            break
        slope = slopes[best // depth]
        voters = np.abs(cells[best // depth] - best - 0.5) < 1
        row = (y - slope * x)[voters].mean()
        middle = row + slope * np.arange(dark.shape[1])
        # Strokes that line up by chance have paper between them.
        between = np.arange(*x[voters][[0, -1]])
        along = dark[middle[between].round().astype(int).clip(0, len(dark) - 1), between]
        unbroken = np.count_nonzero(along > FAINTEST_INK) > 0.8 * len(between)
        if unbroken and (rule := _followed(dark, middle, thickest, shortest, extent, boxed)):
            rules.append(rule)
        others = np.abs(y - middle[x]) > 2.5
        x, y, cells = x[others], y[others], cells[:, others]
    return rules


def _thin_marks(dark: Pixels, start: int, end: int, thickest: int) -> tuple[Ints, Floats]:
    """The middle of each short run of ink down some evenly spaced columns, from left to right."""
    probes = start + np.arange(_PROBES) * (end - 1 - start) // (_PROBES - 1)
    inked = np.zeros((_PROBES, len(dark) + 2), bool)
    inked[:, 1:-1] = dark[:, probes].T > MARK
    probe, edges = np.divmod(np.flatnonzero(inked[:, 1:] != inked[:, :-1]), len(dark) + 1)
    thin = edges[1::2] - edges[::2] <= thickest
    return probes[probe[::2][thin]], (edges[::2] + edges[1::2] - 1)[thin] / 2


def _followed(
    dark: Pixels, middle: Floats, thickest: int, shortest: float, extent: int, boxed: bool
) -> Rule | None:
    """The rule along this line, if it is long, slender and straight. A box's may be bent."""
    columns = np.arange(dark.shape[1])
    inked = np.flatnonzero(straightened(dark, columns, middle, 1)[0].max(axis=0) > FAINTEST_INK)
    ends = np.concatenate([[0], np.flatnonzero(np.diff(inked) > thickest) + 1, [len(inked)]])
    longest = np.diff(ends).argmax()
    if len(run := inked[ends[longest] : ends[longest + 1]]) < shortest:
        return None
    strip, rows = straightened(dark, run, middle[run], thickest // 2 + 2)
    bare = (strip[0] <= MARK) & (strip[-1] <= MARK)
    if np.count_nonzero(bare) < 0.3 * len(run):
        return None
    mass = strip.sum(axis=0)
    usual = _quantile(mass[bare], 0.35)
    bare &= mass < 1.4 * usual
    thickness = usual / _quantile(strip.max(axis=0)[bare], 0.5)

    allowed = STRAY + STRAY_PER_PIXEL * len(run)
    at_border = not 0.04 * len(dark) < middle[run[len(run) // 2]] < 0.96 * len(dark)
    slender = len(run) / thickness
    if run[-1] - run[0] >= len(columns) - 3 and slender > SLENDER / 2:
        # Few sign from one edge of a picture to the other, so this may be a little bent.
        allowed *= 2.5 if slender > SLENDER else 1
    elif len(run) < 0.9 * extent and not at_border:
        # A line that stops short of the ink's ends is most often the writer's own.
        allowed *= 0.4 * (slender > 2 * SLENDER)
    elif slender < SLENDER:
        return None
    elif boxed:
        allowed *= 3
    elif abs(middle[1] - middle[0]) > STEEPEST / 4 and not at_border:
        allowed *= 0.4
    if not allowed or np.count_nonzero(bare) < 0.4 * shortest:
        return None
    line, stray = _fitted(run[bare], ((strip * rows).sum(axis=0) / mass)[bare])
    columns = columns[max(run[0] - 2, 0) : run[-1] + 3]
    return Rule(columns, line[0] * columns + line[1], thickness) if stray < allowed else None


def _fitted(x: Ints, y: Floats) -> tuple[Floats, float]:
    """The line through the points, and how far the second worst of a dozen stretches strays."""
    stretches = (np.arange(_STRETCHES * 15) * len(x) // (_STRETCHES * 15)).reshape(_STRETCHES, -1)
    line = np.polyfit(x, y, 1)
    line = np.polyfit(x, y, 1, w=1 / (0.3 + np.abs(y - line[0] * x - line[1])))
    errors = np.sort((y - line[0] * x - line[1])[stretches], axis=1)[:, 7]
    return line, float(np.sort(np.abs(errors))[-2])


def _quantile(values: np.ndarray, share: float) -> float:
    """Ten times as quick as NumPy's on a few hundred values."""
    return float(np.sort(values)[int(share * len(values))])
