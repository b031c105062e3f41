"""The quantities that the 100 global features are built from. Here y runs up, as in the paper.

A quantity that a signature does not have, such as the start of a second stroke, is NaN.
"""

import numpy as np

from sigdesk.pen.motion import Points, motion
from sigdesk.signature import Floats, Ints, Trace

# A speed below this share of the mean speed counts as rest, and has no sign.
_REST = 0.03
# In units of the signature's size. Keeps ratios finite for a perfectly straight line.
_THINNEST = 0.01
# A curve is tight when its radius is below this share of the signature's size.
_TIGHT_RADIUS = 0.1


def rms(values: Floats) -> float:
    return float(np.sqrt(values @ values / len(values)))


def nth(values: Floats | Points, index: int) -> complex:
    return values[index] if index < len(values) else np.nan


def angle(vector: complex) -> float:
    return float(np.arctan2(vector.imag, vector.real))


class Axis:
    """Movement along x or along y. `delta` is the paper's Δ: the strokes' extents, summed."""

    def __init__(self, series: Floats, firsts: Ints, stroke: Ints, rest: float) -> None:
        self.at, self.v, self.a, self.j = series
        self.j = np.abs(self.j)
        self.first, self.last = self.at[0], self.at[-1]
        highs, lows = np.maximum.reduceat(self.at, firsts), np.minimum.reduceat(self.at, firsts)
        self.high, self.low = highs.max(), lows.min()
        self.extent = max(self.high - self.low, _THINNEST)
        self.delta = max((highs - lows).sum(), _THINNEST)
        self.fastest = max(self.v.max(), rest)
        self.sign = np.sign(self.v) * (np.abs(self.v) > rest)
        moving = np.flatnonzero(self.sign)
        before, after = moving[:-1], moving[1:]
        turned = (self.sign[before] != self.sign[after]) & (stroke[before] == stroke[after])
        self.turns = int(turned.sum())
        self.peaks = ((before + after) // 2)[turned & (self.sign[before] > 0)]
        self.stops = int((turned | (after - before > 1)).sum())

    def peak_offset(self, index: int) -> float:
        """How far a local maximum lies from the first pen-down, over Δ."""
        return (nth(self.at[self.peaks], index).real - self.first) / self.delta

    def peak_time(self, index: int) -> float:
        """When a local maximum is reached, as a share of the pen-down time."""
        return nth(self.peaks / len(self.at), index).real


class Kinematics:
    def __init__(self, trace: Trace) -> None:
        pen = motion(trace)
        series = np.conj([pen.position, pen.velocity, pen.acceleration, pen.jerk])
        self.position, self.velocity = series[:2]
        self.speed, self.acceleration, self.jerk = np.abs(series[1:])
        self.samples = len(pen.t)
        firsts = np.flatnonzero(np.diff(pen.stroke, prepend=-1))
        lasts = np.append(firsts[1:], self.samples) - 1
        self.downs, self.ups = self.position[firsts], self.position[lasts]
        self.down_times = pen.t[firsts] - pen.t[0]
        self.lift_seconds = pen.t[firsts[1:]] - pen.t[lasts[:-1]]
        self.total_seconds = pen.t[-1] - pen.t[0]
        self.down_seconds = max(self.total_seconds - self.lift_seconds.sum(), 1 / pen.rate)
        self.mean_speed, self.top_speed = self.speed.mean(), self.speed.max()
        self.top_acceleration = self.acceleration.max() + 1e-6
        self.millimetres = pen.size / trace.units_per_mm if trace.units_per_mm else np.nan

        rest = _REST * self.mean_speed
        self.x = Axis(series.real, firsts, pen.stroke, rest)
        self.y = Axis(series.imag, firsts, pen.stroke, rest)
        along_path = series[2] * np.conj(self.velocity) / (self.speed + 1e-9)
        self.tangential, self.centripetal = along_path.real, np.abs(along_path.imag)
        self.tight = self.centripetal * _TIGHT_RADIUS > self.speed**2
        self.slopes = self.x.sign * self.y.sign
        self.directions = _sectors(self.velocity, 8)
        self.quadrants = _sectors(self.position, 4)
        turns = np.abs(np.angle(self.velocity[1:] * np.conj(self.velocity[:-1])))
        sharpness = np.searchsorted(np.radians([5, 15, 45]), turns[np.diff(pen.stroke) == 0])
        self.turning = np.bincount(sharpness, minlength=4) / max(len(sharpness), 1)
        self.air = _air_seconds(trace) / self.down_seconds

    def share(self, holds: np.ndarray) -> float:
        """The share of the pen-down time in which something holds."""
        return np.count_nonzero(holds) / self.samples

    def when(self, values: Floats) -> float:
        """When a series is largest, as a share of the pen-down time."""
        return int(values.argmax()) / self.samples

    def odds(self, signs: Floats) -> float:
        """Time with a positive sign over time with a negative one, a sample added to each."""
        return (np.count_nonzero(signs > 0) + 1) / (np.count_nonzero(signs < 0) + 1)

    def diameter(self) -> float:
        """The largest distance between two points, from the extents in 32 directions."""
        shadows = (self.position[:, None] * _DIRECTIONS).real
        return float((shadows.max(axis=0) - shadows.min(axis=0)).max())


_DIRECTIONS = np.exp(1j * np.pi * np.arange(32) / 32)


def _sectors(vectors: Points, count: int) -> Floats:
    """The share of vectors in each of `count` sectors, anticlockwise from the right."""
    sector = np.floor(np.angle(vectors) * count / (2 * np.pi) + 1e-9).astype(int) % count
    return np.bincount(sector, minlength=count) / len(vectors)


def _air_seconds(trace: Trace) -> Floats:
    """How long the hovering pen moved right, left, up and down between strokes."""
    on_paper = np.flatnonzero(trace.down)
    inside = slice(on_paper[0], on_paper[-1] + 1)
    hover = ~trace.down[inside]
    if trace.t is None or not hover.any():
        return np.full(4, np.nan)
    steps = hover[1:] | hover[:-1]
    dx, dy, dt = (np.diff(values[inside])[steps] for values in (trace.x, -trace.y, trace.t))
    return np.array([dx > 0, dx < 0, dy > 0, dy < 0]) @ dt
