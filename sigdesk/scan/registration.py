"""Lays one signature's centreline over another's. Points are complex: x + iy in the ink mask."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from sigdesk.scan.centreline import centreline, smoothed
from sigdesk.scan.ink import ink
from sigdesk.signature import Floats, Ints, Mask, Scan, feature

type Points = NDArray[np.complexfloating[Any]]

SECTORS = 120
_RINGS = np.linspace(0.2, 1.8, 6)[:, None]  # in root-mean-square radii
_RING_WIDTH = 0.25
_HARMONICS = np.arange(1, 13)
_SAMPLES = 320
_FEW = 80  # of the samples are enough to steer by
_SIZES, _ENDS = np.tile(1.03 ** np.arange(-7, 8), 2), np.repeat([-1.6, 1.6], 15)
_ASTRAY = 0.15  # spreads
# Holds still whatever the strokes leave free, such as a slide along one straight line.
_DAMPING = 0.05


@dataclass(frozen=True, eq=False)
class Figure:
    """A centreline, ready to be compared many times."""

    mask: Mask
    points: Points
    normals: Points
    lookup: Ints  # for each pixel of the mask, the index of the nearest point
    samples: Ints  # indices of points that are evenly spaced along the line
    centre: complex
    axis: complex  # the direction in which it is longest
    radius: float  # root mean square, about the centre
    spread: float  # geometric mean of the principal deviations, which no rotation changes
    spectrum: Points  # of each ring's ink by angle, (rings, harmonics), of unit length

    def pixels(self, points: Points) -> Ints:
        """The flat index of the mask's pixel that is nearest to each point."""
        rows, columns = (points.imag + 0.5).astype(np.intp), (points.real + 0.5).astype(np.intp)
        return np.asarray(np.ravel_multi_index((rows, columns), self.mask.shape, mode="clip"))

    def nearest(self, points: Points) -> Ints:
        return self.lookup.take(self.pixels(points))


@dataclass(frozen=True)
class Pose:
    """The affine map z -> turn * z + stretch * conj(z) + shift. Without stretch it keeps shapes."""

    turn: complex
    stretch: complex
    shift: complex

    def __call__(self, points: Points) -> Points:
        return self.turn * points + self.stretch * points.conj() + self.shift

    @property
    def inverse(self) -> Pose:
        area = abs(self.turn) ** 2 - abs(self.stretch) ** 2
        turn, stretch = self.turn.conjugate() / area, -self.stretch / area
        return Pose(turn, stretch, -turn * self.shift - stretch * self.shift.conjugate())


@feature
def figure(scan: Scan) -> Figure:
    mask, paths = ink(scan).mask, centreline(scan).paths
    walks = [smoothed(path, 1.5) @ np.array([1, 1j]) for path in paths]
    points = np.concatenate(walks)
    steps = np.concatenate([np.roll(walk, -1) - walk for walk in walks])
    lengths = abs(steps) + 1e-3
    # Even spacing matters: a diagonal stroke has fewer pixels than a level one of its length.
    travelled = np.cumsum(lengths)
    golden = np.arange(_SAMPLES) * (5**0.5 - 1) / 2 % 1  # any first few of these spread evenly
    samples = np.searchsorted(travelled, golden * travelled[-1])

    centre = complex(np.average(points, weights=lengths))
    offsets = points - centre
    radius = float(np.average(abs(offsets) ** 2, weights=lengths) + 1) ** 0.5
    oblong = np.average(offsets**2, weights=lengths)
    spread = float((radius**4 - abs(oblong) ** 2) / 4) ** 0.25
    axis = complex(np.exp(0.5j * np.angle(oblong)))
    spectrum = _spectrum(offsets[::4] / radius, lengths[::4])
    lookup = _lookup(points, mask.shape)
    normals = 1j * steps / lengths
    return Figure(mask, points, normals, lookup, samples, centre, axis, radius, spread, spectrum)


def _spectrum(offsets: Points, weights: Floats) -> Points:
    rings = np.exp(-0.5 * ((abs(offsets) - _RINGS) / _RING_WIDTH) ** 2) * weights * abs(offsets)
    spectrum = rings @ np.exp(1j * np.angle(offsets))[:, None] ** _HARMONICS
    return spectrum / (np.linalg.norm(spectrum) + 1e-9)


def _lookup(points: Points, shape: tuple[int, ...]) -> Ints:
    pixels = np.rint(points.imag).astype(np.intp) * shape[1] + np.rint(points.real).astype(np.intp)
    # OpenCV numbers the zero pixels from 1, in reading order.
    zeros, owners = np.unique(pixels, return_index=True)
    paper = np.ones(shape, np.uint8)
    paper.ravel()[zeros] = 0
    _, labels = cv2.distanceTransformWithLabels(
        paper, cv2.DIST_L2, 5, labelType=cv2.DIST_LABEL_PIXEL
    )
    return (
        np.r_[0, owners].astype(np.min_scalar_type(len(points))).take(np.asarray(labels, np.int32))
    )


def likeness(moving: Figure, fixed: Figure) -> Floats:
    """How alike the ink is spread, up to 1, with `moving` turned by each of SECTORS angles."""
    product = np.vecdot(fixed.spectrum, moving.spectrum, axis=0)
    return np.fft.irfft(np.append(0, product), SECTORS) * (SECTORS / 2)


def start(moving: Figure, fixed: Figure, sector: int) -> Pose:
    """The pose that turns by so many sectors and makes centres and sizes agree.

    Ink that is missing from one end upsets both, so other sizes are tried about either end.
    """
    turn = complex(fixed.radius / moving.radius * np.exp(2j * np.pi * sector / SECTORS))
    turns = turn * _SIZES
    centres = fixed.centre + _ENDS * (1 - _SIZES) * fixed.radius * fixed.axis
    moved = np.outer(turns, moving.points[moving.samples[:_FEW]] - moving.centre) + centres[:, None]
    gaps = abs(fixed.points[fixed.nearest(moved)] - moved)
    best = np.minimum(gaps, _ASTRAY * fixed.spread).sum(axis=1).argmin()
    return Pose(complex(turns[best]), 0, complex(centres[best] - turns[best] * moving.centre))


def refine(
    moving: Figure, fixed: Figure, pose: Pose, reaches: Iterable[float], *, stretch: bool
) -> Pose:
    """Iterative closest points, from each line to the other, so that neither gains by shrinking.

    There is one round for each reach: the distance, in spreads, beyond which pairs count little.
    """
    ours, theirs = (each.samples[:_FEW] for each in (moving, fixed))
    for reach in reaches:
        sources = np.concatenate([ours, moving.nearest(pose.inverse(fixed.points[theirs]))])
        moved = pose(moving.points[sources])
        targets = np.concatenate([fixed.nearest(moved[: len(ours)]), theirs])
        gaps, normals = fixed.points[targets] - moved, fixed.normals[targets]
        parallel = (moving.normals[sources] * normals.conj() * pose.turn / abs(pose.turn)).real
        weights = abs(parallel) / (1 + (abs(gaps) / (reach * fixed.spread)) ** 2)
        # Only the gap across the stroke counts, so strokes can slide along each other.
        across, arms = weights * normals, (moved - fixed.centre) / fixed.radius
        terms = [across, across * arms.conj(), across * arms][: 2 + stretch]
        system = np.stack(terms, axis=1).view(float)
        step = np.linalg.solve(
            system.T @ system + _DAMPING * np.eye(system.shape[1]),
            system.T @ (gaps * across.conj()).real,
        )
        pose = _nudged(pose, fixed, *step.view(complex).tolist())
    return pose


def _nudged(pose: Pose, fixed: Figure, shift: complex, turn: complex, stretch: complex = 0) -> Pose:
    """`pose`, followed by a small move about the centre of `fixed`."""
    turn, stretch = 1 + turn / fixed.radius, stretch / fixed.radius
    arm = pose.shift - fixed.centre
    return Pose(
        turn * pose.turn + stretch * pose.stretch.conjugate(),
        turn * pose.stretch + stretch * pose.turn.conjugate(),
        turn * arm + stretch * arm.conjugate() + fixed.centre + shift,
    )


def covered(moving: Figure, fixed: Figure, pose: Pose, tolerance: float) -> float:
    """The share of both lines that runs in the other's ink, or within `tolerance` spreads of it."""
    shares = []
    for one, other, move in ((moving, fixed, pose), (fixed, moving, pose.inverse)):
        moved = move(one.points[one.samples])
        pixels = other.pixels(moved)
        near = abs(other.points[other.lookup.take(pixels)] - moved) < tolerance * other.spread
        shares.append(np.count_nonzero(near | other.mask.take(pixels)) / len(moved))
    return float(sum(shares) / 2)
