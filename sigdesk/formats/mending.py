"""Takes ruled lines out of a picture, and mends the strokes that crossed them."""

from dataclasses import dataclass

import cv2
import numpy as np

from sigdesk.formats.paper import FAINTEST_INK, MARK, full_ink, grown
from sigdesk.signature import Floats, Ints, Mask, Pixels


@dataclass(frozen=True, eq=False)
class Rule:
    """The row of its middle in each of its columns, and how thick it is."""

    columns: Ints
    middle: Floats
    thickness: float


def erased(dark: Pixels, level: list[Rule], upright: list[Rule]) -> Pixels:
    """Upright rules are given as they lie in the transposed picture."""
    result = dark.copy()
    bands = np.zeros(dark.shape, np.uint8)
    for view, band, rules in ((result, bands, level), (result.T, bands.T, upright)):
        for rule in rules:
            _erase(view, band, rule)
    return _without_stubs(result, bands)


def straightened(dark: Pixels, columns: Ints, middle: Floats, reach: int) -> tuple[Pixels, Ints]:
    """The rows within `reach` of a line, straightened, and the row that each value came from."""
    rows = np.round(middle).astype(int) + np.arange(-reach, reach + 1)[:, None]
    inside = rows.clip(0, len(dark) - 1)
    return dark[inside, columns] * (inside == rows), rows


def _erase(dark: Pixels, bands: Pixels, rule: Rule) -> None:
    """Take the rule out of `dark`, and mark where it was in `bands`."""
    reach = int(rule.thickness / 2) + 5
    strip, rows = straightened(dark, rule.columns, rule.middle, reach)
    # The band has the rows that the rule darkens for a good part of its length.
    bare = (strip[0] <= MARK) & (strip[-1] <= MARK)
    if not bare.any():
        return
    profile = np.percentile(strip[:, bare], 80, axis=1)
    dim = np.flatnonzero(profile < max(MARK, 0.2 * profile.max()))
    top = max(dim[dim < reach], default=1) + 1
    end = min(dim[dim > reach], default=2 * reach - 1)
    hidden = _hidden(strip[top - 1], strip[end], int(end - top))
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
    count, pieces = cv2.connectedComponents((dark > FAINTEST_INK).view(np.uint8))
    labels = np.asarray(pieces, np.int32)
    away = dark * ~near
    leaves = np.zeros(count, bool)
    leaves[labels[away > FAINTEST_INK]] = True
    pen = full_ink(away)
    dark[near] = np.minimum(dark[near], pen) * leaves[labels[near]]
    return dark
