"""Recognises a replayed trace by its path, which no hand repeats as closely as a recording does.

Timing, pressure and hover are not used, so changing or removing them hides nothing.
"""

import numpy as np

from sigdesk.pen.motion import Points
from sigdesk.signature import Floats, Trace, feature

# Stored fingerprints depend on these two and on `_outline`.
POINTS = 128
_STEPS_PER_SIZE = 1000
# These three are in units of the signature's size.
_CLEARLY_DIFFERENT = 0.5
_ALIKE = 0.004
_NOISE = 0.01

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
    even = np.interp(np.linspace(0, along[-1], count), along, points)
    bell = np.exp(-0.5 * (np.arange(-3 * width, 3 * width + 1) / width) ** 2)
    ends = np.ones(3 * width)
    padded = np.concatenate([even[0] * ends, even, even[-1] * ends])
    return np.convolve(padded, bell / bell.sum(), "valid")


def _mismatch(a: Points, b: Points) -> float:
    """The median distance left after an affine map of `b` and a slow drift along its path.

    It is divided by the root of the path's length, as a hand repeats a short path more closely.
    """
    if 1 - abs(np.vdot(a, b) / POINTS) ** 2 > _CLEARLY_DIFFERENT**2:
        return np.inf
    tangent = np.gradient(a)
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
    return float(np.sort(gaps)[POINTS // 2] / np.sqrt(np.abs(tangent).sum()))
