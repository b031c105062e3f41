"""Preprocessing: a trace at an even rate, with one bandwidth and one size for every device."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sigdesk.signature import HOVER, Floats, InputError, Ints, Trace, feature

type Points = NDArray[np.complexfloating[Any, Any]]

RATE = 100
# Seconds. Wide enough to hide the steps of a 60 Hz touch screen that rounds to pixels.
SMOOTHING = 0.014
# Seconds. A shorter lift is a pen that skips, or a tablet that misreports its button.
SHORTEST_LIFT = 0.037
SHORTEST_SECONDS = 0.1
LONGEST_SECONDS = 120.0
FLOW_RATE = 50
# Samples. Warping takes time in proportion to the square of this.
LONGEST_FLOW = 600
# Seconds that the longest lift takes in a flow.
BRIDGE = 0.06
_FINE_RATE = 200
_REACH = round(3.5 * SMOOTHING * _FINE_RATE)


@dataclass(frozen=True)
class Motion:
    """The pen's movement on the paper. Points and vectors are complex, x + iy, with y down.

    `position` is measured from `centre` in units of `size`, the ink's radius of gyration, and its
    derivatives are per second. `t` is the trace's own time, so lifts show as gaps.
    """

    rate: float
    t: Floats
    stroke: Ints
    position: Points
    velocity: Points
    acceleration: Points
    jerk: Points
    pressure: Floats | None
    pressure_rate: Floats | None
    centre: complex
    size: float

    @property
    def points(self) -> Floats:
        """Where each sample lies in the trace's own coordinates, (n, 2)."""
        on_trace = self.position * self.size + self.centre
        return np.column_stack([on_trace.real, on_trace.imag])


@feature
def motion(trace: Trace, rate: int = RATE) -> Motion:
    """Resample stroke by stroke, at a rate that divides 200. Hover is left out.

    Raises InputError for a dot, and for a trace without timing, too short or too long.
    """
    t, lifts = _timing(trace)
    starts, ends = t[np.append(0, lifts + 1)], t[np.append(lifts, -1)]
    return _sampled(trace, t, lifts, _Grid(starts, ends, _FINE_RATE // rate))


@feature
def flow(trace: Trace) -> Motion:
    """One unbroken movement at 50 Hz, or slower where that would exceed LONGEST_FLOW samples.

    Each lift is crossed in a straight line and a few samples, whose `stroke` is HOVER. Strokes that
    are joined on one day and parted on another then look alike, with or without recorded hover.
    """
    t, lifts = _timing(trace)
    gaps = np.diff(t)
    gaps[lifts] = BRIDGE * np.tanh(gaps[lifts] / BRIDGE)
    clock = np.append(0, np.cumsum(gaps))
    step = max(_FINE_RATE // FLOW_RATE, int(clock[-1] * _FINE_RATE / LONGEST_FLOW) + 1)
    pen = _sampled(trace, clock, lifts, _Grid(clock[:1], clock[-1:], step))
    edges = np.searchsorted(clock[lifts[:, None] + [0, 1]].ravel(), pen.t)
    return replace(pen, t=np.interp(pen.t, clock, t), stroke=np.where(edges % 2, HOVER, edges // 2))


def _timing(trace: Trace) -> tuple[Floats, Ints]:
    """The times of the samples on the paper, and after which of them the pen is lifted."""
    if trace.t is None:
        raise InputError(trace.source, "this trace has no timing")
    down = trace.down
    t, stroke = trace.t[down], trace.stroke[down]
    if not len(t) or not (np.ptp(trace.x[down]) or np.ptp(trace.y[down])):
        raise InputError(trace.source, "this is a single dot, not a signature")
    gaps = np.diff(t)
    lifted = (stroke[1:] != stroke[:-1]) & (gaps > SHORTEST_LIFT)
    written = gaps[~lifted]
    if written.sum() < SHORTEST_SECONDS or len(written) < 4:
        raise InputError(trace.source, "this trace is too short to be a signature")
    if written.sum() > LONGEST_SECONDS:
        raise InputError(trace.source, f"the writing takes more than {LONGEST_SECONDS:.0f} seconds")
    return t, np.flatnonzero(lifted)


def _sampled(trace: Trace, t: Floats, lifts: Ints, grid: _Grid) -> Motion:
    down = trace.down
    ink = trace.x[down] + 1j * trace.y[down]
    kernels = _kernels(round(float(np.delete(np.diff(t), lifts).mean()), 4))
    position, velocity, acceleration, jerk = (grid.windows(t, ink - ink[0]) @ kernels).T
    # Weighing by path length keeps a pause from pulling the centre toward itself.
    speed = np.abs(velocity)
    if speed.max() < 1e-6 * np.abs(position).max():
        raise InputError(trace.source, "these are single dots, not a signature")
    weights = speed / speed.sum()
    centre = weights @ position
    size = float(np.sqrt(weights @ np.abs(position - centre) ** 2))
    if size <= 1e-9 * np.abs(ink - ink[0]).max():
        raise InputError(trace.source, "these are single dots, not a signature")
    pressure = pressure_rate = None
    if trace.pressure is not None and np.ptp(force := trace.pressure[down]) > 0:
        pressure, pressure_rate = (grid.windows(t, force) @ kernels[:, :2]).T
    return Motion(
        rate=_FINE_RATE / grid.step,
        t=grid.t,
        stroke=grid.stroke,
        position=(position - centre) / size,
        velocity=velocity / size,
        acceleration=acceleration / size,
        jerk=jerk / size,
        pressure=pressure,
        pressure_rate=pressure_rate,
        centre=complex(centre + ink[0]),
        size=size,
    )


def standardised(columns: Floats) -> Floats:
    """Each column with zero mean and unit deviation. A constant column becomes zero."""
    centred = columns - columns.mean(axis=0)
    return centred / np.sqrt((centred * centred).mean(axis=0) + 1e-12)


class _Grid:
    """Even sample times inside each stroke, and around each a window of finer steps."""

    def __init__(self, starts: Floats, ends: Floats, step: int) -> None:
        self.step = step
        rate = _FINE_RATE / step
        counts = ((ends - starts) * rate + 1e-6).astype(int) + 1
        padded = (counts - 1) * step + 1 + 2 * _REACH
        first = np.cumsum(padded) - padded
        owner = np.repeat(np.arange(len(starts)), padded)
        start, end = starts[owner], ends[owner]
        fine = start + (np.arange(len(owner)) - first[owner] - _REACH) / _FINE_RATE
        self._inside = np.minimum(np.maximum(fine, start), end)
        self._mirrored = np.minimum(np.maximum(2 * self._inside - fine, start), end)
        self.stroke: Ints = np.repeat(np.arange(len(starts)), counts)
        within = np.arange(len(self.stroke)) - (np.cumsum(counts) - counts)[self.stroke]
        self.t: Floats = starts[self.stroke] + within / rate
        self._taps = (first[self.stroke] + within * step)[:, None] + np.arange(2 * _REACH + 1)

    def windows(self, t: Floats, values: NDArray[Any]) -> NDArray[Any]:
        # Reflecting a stroke through its end points carries its speed to the very end.
        fine = 2 * np.interp(self._inside, t, values) - np.interp(self._mirrored, t, values)
        return fine.take(self._taps)


@lru_cache(256)
def _kernels(step: float) -> Floats:
    """Weights, (taps, 4), that give a window's smoothed value and first three derivatives."""
    # Joining samples by straight lines has already smoothed a slow device by this much.
    width = np.sqrt(max(SMOOTHING**2 - step**2 / 6, (SMOOTHING / 2) ** 2))
    offsets = np.arange(-_REACH, _REACH + 1) / _FINE_RATE
    u = offsets / width
    bell = np.exp(-0.5 * u * u)
    bell /= bell.sum()
    second, fourth = bell @ u**2, bell @ u**4
    kernels = bell[:, None] * np.array([u**0, u, u * u - second, u**3 - u * fourth / second]).T
    powers = offsets[:, None] ** np.arange(4) / [1, 1, 2, 6]
    return kernels / (kernels * powers).sum(axis=0)
