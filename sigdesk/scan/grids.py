"""Overlapping zones, coarse to fine, in Cartesian and in log-polar coordinates.

Zones are blocks of one fine lattice, so each pixel is counted once however many zones hold it.
Points are fractions of the signature's box.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sigdesk.signature import Floats, Ints

ROWS, COLUMNS = 12, 24
_GROWTH = 4.0  # the outermost ring is about this many times as wide as the innermost
_NEARLY_EMPTY = 0.1  # of the mean zone's count
_TINY = 1e-9
_SIDE_POINTS = 25


@dataclass(frozen=True)
class Cartesian:
    """Lattice rows run down the box, and columns across it."""

    name: str = "box"
    wraps = False

    def to_lattice(self, points: Floats) -> tuple[Floats, Floats]:
        return points[:, 1] * ROWS, points[:, 0] * COLUMNS

    def from_lattice(self, rows: Floats, columns: Floats) -> Floats:
        return np.column_stack([columns / COLUMNS, rows / ROWS])


@dataclass(frozen=True)
class LogPolar:
    """Lattice rows are rings round (x, y). Columns divide the angle under which the box is seen."""

    name: str
    x: float
    y: float

    @property
    def wraps(self) -> bool:
        return 0 < self.x < 1

    def to_lattice(self, points: Floats) -> tuple[Floats, Floats]:
        reach, sweep, (flip_x, flip_y) = self._view
        x, y = (points[:, 0] - self.x) * flip_x, (points[:, 1] - self.y) * flip_y
        rings = np.log1p(np.sqrt(x * x + y * y) * (_GROWTH / reach)) / float(np.log1p(_GROWTH))
        angles = np.arctan2(y, x) / sweep
        return rings * ROWS, (angles + (angles < 0) if self.wraps else angles) * COLUMNS

    def from_lattice(self, rows: Floats, columns: Floats) -> Floats:
        reach, sweep, flips = self._view
        radii = np.expm1(rows / ROWS * np.log1p(_GROWTH)) * reach / _GROWTH
        offsets = radii * np.exp(1j * sweep * columns / COLUMNS)
        return np.column_stack([offsets.real, offsets.imag]) * flips + (self.x, self.y)

    @property
    def _view(self) -> tuple[float, float, tuple[int, int]]:
        """The largest radius, the angle swept, and the signs that turn a corner into the first."""
        flips = (-1 if self.x == 1 else 1, -1 if self.y == 1 else 1)
        return (0.5**0.5, 2 * np.pi, flips) if self.wraps else (2**0.5, np.pi / 2, flips)


@dataclass(frozen=True)
class Zone:
    """A block of lattice cells. Level 0 is the coarsest."""

    origin: Cartesian | LogPolar
    level: int
    rows: range
    columns: range

    @property
    def outline(self) -> Floats:
        """A closed polygon round the zone. `Prepared.from_box` brings it to pixels."""
        top, bottom = self.rows.start, self.rows.stop
        left, right = self.columns.start, self.columns.stop
        corners = np.array([[top, left], [top, right], [bottom, right], [bottom, left]])
        # Straight sides need many points too, or clipping one end to the box would turn them.
        sides = np.linspace(corners, np.roll(corners, -1, axis=0), _SIDE_POINTS, axis=1)
        return self.origin.from_lattice(*sides.reshape(-1, 2).T).clip(0, 1)

    @property
    def centre(self) -> Floats:
        middle = (np.array([(span.start + span.stop) / 2]) for span in (self.rows, self.columns))
        return self.origin.from_lattice(*middle)[0].clip(0, 1)


@dataclass(frozen=True, eq=False)
class Grid:
    zones: tuple[Zone, ...]

    @cached_property
    def origins(self) -> tuple[Cartesian | LogPolar, ...]:
        return tuple(dict.fromkeys(zone.origin for zone in self.zones))

    @cached_property
    def layers(self) -> Ints:
        """For each zone, a number that it shares with the zones of its origin and level."""
        keys = [(zone.origin, zone.level) for zone in self.zones]
        return np.unique([keys.index(key) for key in keys], return_inverse=True)[1]

    def cells(self, points: Floats) -> Ints:
        """The lattice cell of each point, (origins, points). Outside points join the nearest."""
        cells = np.empty((len(self.origins), len(points)), np.intp)
        for index, origin in enumerate(self.origins):
            rows, columns = origin.to_lattice(points)
            cells[index] = (index * ROWS + rows.clip(0, ROWS - 1).astype(np.int32)) * COLUMNS
            cells[index] += columns.clip(0, COLUMNS - 1).astype(np.int32)
        return cells

    def count(self, cells: Ints, codes: Ints, bins: int) -> Floats:
        """The histogram of the points' codes in each zone, (zones, bins)."""
        size = self._members.shape[1] * bins
        per_cell = np.bincount((cells * bins + codes).ravel(), minlength=size)
        return self._members @ per_cell.reshape(-1, bins).astype(np.float32)

    def normalise(self, counts: Floats) -> Floats:
        """Square roots of frequencies, so that Euclidean distance compares histograms well.

        Zones weigh alike unless they are nearly empty, and each layer has unit length.
        """
        totals = counts.sum(axis=1)
        shares = counts / (totals + _NEARLY_EMPTY * totals.mean() + _TINY)[:, None]
        layers = np.bincount(self.layers, shares.sum(axis=1)).astype(np.float32)
        return np.sqrt(shares / (layers[self.layers, None] + _TINY))

    @cached_property
    def _members(self) -> Floats:
        members = np.zeros((len(self.zones), len(self.origins), ROWS, COLUMNS), np.float32)
        for cells, zone in zip(members, self.zones, strict=True):
            block = np.ix_(zone.rows, np.mod(zone.columns, COLUMNS))
            cells[self.origins.index(zone.origin)][block] = 1
        return members.reshape(len(self.zones), -1)


def hierarchy(origin: Cartesian | LogPolar, *levels: tuple[int, int]) -> Iterator[Zone]:
    """For each level's (rows, columns), that many zones, each half over its neighbours."""
    for level, (down, across) in enumerate(levels):
        for rows in _halves(ROWS, down, wraps=False):
            for columns in _halves(COLUMNS, across, origin.wraps):
                yield Zone(origin, level, rows, columns)


def _halves(length: int, count: int, wraps: bool) -> list[range]:
    step = length // (count if wraps else count + 1)
    return [range(index * step, (index + 2) * step) for index in range(count)]


_CORNERS = (
    LogPolar("top left", 0, 0),
    LogPolar("top right", 1, 0),
    LogPolar("bottom left", 0, 1),
    LogPolar("bottom right", 1, 1),
)

WHOLE = Grid(tuple(hierarchy(Cartesian(), (1, 1))))
CARTESIAN = Grid(tuple(hierarchy(Cartesian(), (1, 1), (2, 3), (3, 7))))
POLAR = Grid(
    (
        *hierarchy(LogPolar("centre", 0.5, 0.5), (2, 4), (3, 8)),
        *(zone for corner in _CORNERS for zone in hierarchy(corner, (2, 2), (5, 3))),
    )
)
