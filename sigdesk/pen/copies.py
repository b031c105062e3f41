"""Recognises a replayed trace by its path, which no hand repeats as closely as a recording does.

Timing, pressure and hover are not used, so changing or removing them hides nothing.
"""

from functools import cache

import numpy as np

from sigdesk.pen.motion import Points
from sigdesk.signature import Floats, Trace, feature

# Stored fingerprints depend on these two and on `_outline`.
POINTS = 128
_STEPS_PER_SIZE = 1000
# These four are in units of the signature's size.
_CLEARLY_DIFFERENT = 0.5
_WORTH_FITTING = 0.01
_ALIKE = 0.003
_NOISE = 0.01
# One axis may be stretched to about twice the other.
_MOST_SQUASH = 0.4

_PLACES = np.arange(POINTS)
_KNOTS = np.linspace(0, POINTS - 1, 16)
_DRIFTS = np.maximum(1 - np.abs(_PLACES[:, None] - _KNOTS) / _KNOTS[1], 0)


def is_copy(a: Trace, b: Trace) -> bool:
    """Whether one is the other shifted, rescaled, rotated, resampled, retimed or jittered."""
    return _mismatch(_outline(a), _outline(b)) < _ALIKE


def fingerprint(trace: Trace) -> list[int]:
    """A blurred outline of the path, without timing or pressure, to store for `same`."""
    return np.round(_outline(trace).view(np.float64) * _STEPS_PER_SIZE).astype(int).tolist()


def same(a: list[int], b: list[int]) -> bool:
    """`is_copy` for two fingerprints."""
    first, second = ((np.array(f) / _STEPS_PER_SIZE).view(np.complex128) for f in (a, b))
    return _mismatch(first, second) < _ALIKE


@feature
def _outline(trace: Trace) -> Points:
    """Points at equal distances along the path, centred, with a root-mean-square length of 1."""
    ink = (trace.x + 1j * trace.y)[trace.down]
    # Jitter would lengthen the path, so blur before measuring along it.
    path = _blurred(ink - ink[0], np.arange(len(ink), dtype=float), 1024, width=3)
    travelled = np.append(0, np.cumsum(np.abs(np.diff(path))))
    outline = _blurred(path, travelled, 4 * POINTS, width=4)[2::4]
    outline = outline - outline.mean()
    return outline / (outline.std() or 1)


def _blurred(points: Points, along: Floats, count: int, width: int) -> Points:
    places, bell = _sampling(count, width)
    even = np.interp(places * along[-1], along, points)
    return np.convolve(even.real, bell, "valid") + 1j * np.convolve(even.imag, bell, "valid")


@cache
def _sampling(count: int, width: int) -> tuple[Floats, Floats]:
    """Even places from 0 to 1, with more beyond both ends for a bell of this width."""
    bell = np.exp(-0.5 * (np.arange(-3 * width, 3 * width + 1) / width) ** 2)
    return np.arange(-3 * width, count + 3 * width) / (count - 1), bell / bell.sum()


def _mismatch(a: Points, b: Points) -> float:
    """The median distance left after an affine map of `b` and a slow drift along its path.

    It is divided by the root of the path's length, as a hand repeats a short path more closely.
    """
    if 1 - abs(np.vdot(a, b) / POINTS) ** 2 > _CLEARLY_DIFFERENT**2:
        return np.inf
    tangent = np.concatenate([a[1:2] - a[:1], (a[2:] - a[:-2]) / 2, a[-1:] - a[-2:-1]])
    root_length = np.sqrt(np.abs(tangent).sum())
    if not _sideways(a, b, tangent) < _WORTH_FITTING * root_length:
        return np.inf
    drift, weights = np.zeros(POINTS), np.ones(POINTS)
    for _ in range(3):
        moved = np.interp(_PLACES + drift, _PLACES, b)
        affine = np.array([moved.real, moved.imag, np.ones(POINTS)])
        terms = np.concatenate([affine, 1j * affine, _DRIFTS.T * tangent])
        weighted = terms.conj() * weights
        normal = (weighted @ terms.T).real + 1e-6 * np.eye(len(terms))
        solution = np.linalg.solve(normal, (weighted @ a).real)
        gaps = np.abs(solution @ terms - a)
        drift += _DRIFTS @ solution[6:]
        # A slower device loses the tips of strokes, which must not pull the fit.
        weights = 1 / (gaps + _NOISE)
    return float(np.sort(gaps)[POINTS // 2] / root_length)


def _sideways(a: Points, b: Points, tangent: Points) -> float:
    """The median distance across the path after a linear map of `b`. Drift hardly changes it."""
    mirror = b.conj()
    mirror = mirror - b * (np.vdot(b, mirror) / POINTS)
    left = a - b * (np.vdot(b, a) / POINTS)
    squash = np.vdot(mirror, a) / (np.vdot(mirror, mirror) + 1e-9)
    # Squashed far enough, any signature is a straight line.
    if abs(squash) > _MOST_SQUASH:
        return np.inf
    left -= mirror * squash
    return float(np.sort(np.abs((left * np.sign(tangent).conj()).imag))[POINTS // 2])
