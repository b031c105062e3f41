"""The stroke matcher: describes places along the centreline by the strokes round them."""

import cv2
import numpy as np

from sigdesk.scan import canvas
from sigdesk.scan.centreline import centreline
from sigdesk.scan.matching import Match, Matcher, Parts, match
from sigdesk.signature import Floats, Ints, Scan, feature, pair_feature

_DIRECTIONS = 6
_GRAIN = 2  # canvas pixels per pixel of the direction maps
_SPACING = 3  # pixels of the maps between two parts
_RINGS = ((0, 1, 1.2), (3.5, 6, 1.5), (8, 8, 2.6))  # radius, places on it, blur
_PULL = 0.6


class StrokeMatcher(Matcher):
    prior = 0.27

    def match(self, questioned: Scan, known: Scan) -> Match:
        return matched(questioned, known, self._shape)


@pair_feature
def matched(questioned: Scan, known: Scan, shape: canvas.Shape) -> Match:
    return match(parts(questioned, shape), parts(known, shape))


@feature
def parts(scan: Scan, shape: canvas.Shape) -> Parts:
    line = centreline(scan)
    placed = canvas.placed(scan, shape) / _GRAIN
    size = np.array(shape[::-1]) // _GRAIN
    maps = _direction_maps(placed, line.lengths, size)

    cell = (placed // _SPACING).astype(np.int64) @ (1, size[0])
    _, owner, counts = np.unique(cell, return_inverse=True, return_counts=True)
    centres = np.stack([np.bincount(owner, axis) for axis in placed.T], 1) / counts[:, None]
    rings = []
    for radius, places, blur in _RINGS:
        turn = np.exp(2j * np.pi * np.arange(places) / places) * radius
        x, y = ((centres[:, [0]] + turn.real), (centres[:, [1]] + turn.imag))
        around = np.stack([x, y], 2).astype(np.float32)
        blurred = cv2.GaussianBlur(maps, (0, 0), blur, borderType=cv2.BORDER_CONSTANT)
        rings.append(cv2.remap(blurred, around, None, cv2.INTER_LINEAR).reshape(len(x), -1))
    vectors = np.hstack(rings)
    vectors = np.sqrt(vectors / (vectors.sum(1, keepdims=True) + 1e-6))
    where = ((centres / size * 2 - 1) * _PULL).astype(np.float32)
    weights = np.minimum(counts, np.median(counts))
    return Parts(np.hstack([vectors, where]), weights / weights.sum(), line.points, owner)


def _direction_maps(placed: Floats, lengths: Ints, size: Ints) -> Floats:
    """How much line runs in each direction at each place, as (rows, columns, direction)."""
    paths = np.split(placed, np.cumsum(lengths)[:-1])
    step = np.concatenate([np.roll(path, -2, 0) - np.roll(path, 2, 0) for path in paths])
    angle = np.arctan2(step[:, 1], step[:, 0]) / np.pi * _DIRECTIONS
    below, share = np.divmod(angle, 1)
    length = np.hypot(*step.T)
    x, y = np.clip(np.rint(placed), 0, size - 1).astype(np.int64).T
    pixel = (y * size[0] + x) * _DIRECTIONS
    maps = sum(
        np.bincount(pixel + bins.astype(int) % _DIRECTIONS, weight, size.prod() * _DIRECTIONS)
        for bins, weight in ((below, length * (1 - share)), (below + 1, length * share))
    )
    return np.reshape(maps, (size[1], size[0], _DIRECTIONS)).astype(np.float32)
