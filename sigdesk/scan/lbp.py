"""Local binary patterns of the two-level ink, and the choice of the telling ones."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from sigdesk.scan.grids import CARTESIAN
from sigdesk.scan.preprocessing import Prepared
from sigdesk.signature import Floats, Ints, Pixels

CODES = 256
CHOSEN = 32
SELECTIONS = ("best", "n32", "min")
# Rarer patterns have the smallest differences only because they hardly ever occur.
_RAREST = 1e-4


@dataclass(frozen=True)
class NeighbourGroup:
    """Eight evenly spaced pixels of the square ring at a Chebyshev distance."""

    distance: int
    phase: int

    @property
    def name(self) -> str:
        side = 2 * self.distance + 1
        return f"{side}x{side}" + ("abc"[self.phase] if self.distance > 1 else "")

    @cached_property
    def offsets(self) -> Ints:
        """The (x, y) of each bit's pixel, lowest bit first, clockwise from the top left."""
        reach = self.distance
        top = np.arange(-reach, reach) - 1j * reach
        ring = np.outer([1, 1j, -1, -1j], top).ravel()[self.phase :: reach]
        return np.column_stack([ring.real, ring.imag]).astype(int)

    def glyph(self, code: int) -> Ints:
        """A pattern as a square: 1 for ink, 0 for paper, -1 for pixels outside the group."""
        return self._square(int(code) >> np.arange(8) & 1, -1)

    def codes(self, mask: Pixels) -> Pixels:
        """The pattern round each pixel of an image of 0 and 1: a bit is set where there is ink."""
        weights = self._square(1 << np.arange(8), 0).astype(np.float32)
        return np.asarray(cv2.filter2D(mask, -1, weights, borderType=cv2.BORDER_CONSTANT))

    def _square(self, values: Ints, elsewhere: int) -> Ints:
        square = np.full((2 * self.distance + 1,) * 2, elsewhere)
        x, y = (self.offsets + self.distance).T
        square[y, x] = values
        return square


GROUPS = tuple(NeighbourGroup(reach, phase) for reach in (1, 2, 3) for phase in range(reach))


@dataclass(frozen=True, eq=False)
class Lbp:
    """The patterns near the ink. Code 0, bare paper, says nothing and is not counted."""

    shape: tuple[int, ...]
    pixels: Ints  # flat indices into an image of `shape`
    codes: Pixels  # (groups, pixels)
    counts: Floats  # (groups, Cartesian zones, CODES); the first zone is the whole signature

    def code_map(self, group: int) -> Pixels:
        """The code at every pixel, for an index into GROUPS."""
        image = np.zeros(self.shape, np.uint8)
        image.ravel()[self.pixels] = self.codes[group]
        return image

    @property
    def frequencies(self) -> Floats:
        """Each pattern's term frequency in the whole signature, (groups, CODES)."""
        whole = self.counts[:, 0]
        return whole / whole.sum(axis=1, keepdims=True)


def lbp(prepared: Prepared) -> Lbp:
    mask = prepared.kept.view(np.uint8)
    window = np.ones((2 * GROUPS[-1].distance + 1,) * 2, np.uint8)
    pixels = np.flatnonzero(cv2.dilate(mask, window).view(np.bool_)).astype(np.int32)
    codes = np.stack([group.codes(mask).take(pixels) for group in GROUPS])
    cells = CARTESIAN.cells(prepared.in_box(prepared.points(pixels)))
    counts = np.stack([CARTESIAN.count(cells, row, CODES) for row in codes])
    counts[..., 0] = 0
    return Lbp(mask.shape, pixels, codes, counts)


def halves(counts: Floats) -> Floats:
    """LBP-1: fold (zones, CODES) into 16 patterns of the 4-neighbours and 16 of the diagonals."""
    bits = counts.reshape(-1, *[2] * 8)  # the highest bit comes first, and odd bits share a side
    sides, diagonals = bits.sum(axis=(2, 4, 6, 8)), bits.sum(axis=(1, 3, 5, 7))
    return np.hstack([sides.reshape(-1, 16), diagonals.reshape(-1, 16)])


@dataclass(frozen=True, eq=False)
class Patterns:
    """Term frequencies in the training signatures, (groups, CODES), and what they select."""

    genuine: Floats
    forged: Floats

    @property
    def difference(self) -> Floats:
        return self.genuine - self.forged

    def chosen(self, group: int, selection: str) -> Ints:
        """The codes of a selection, in order of falling absolute difference."""
        ranked = self._ranked[group]
        start = {"best": 0, "n32": CHOSEN, "min": len(ranked) - CHOSEN}[selection]
        return ranked[start : start + CHOSEN]

    @cached_property
    def _ranked(self) -> list[Ints]:
        ranked = []
        for frequency, gap in zip((self.genuine + self.forged) / 2, self.difference, strict=True):
            enough = max(np.count_nonzero(frequency >= _RAREST), len(SELECTIONS) * CHOSEN)
            common = np.argsort(-frequency, kind="stable")[:enough]
            ranked.append(common[np.argsort(-abs(gap[common]), kind="stable")])
        return ranked
