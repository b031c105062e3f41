"""Preprocessing: a trace at an even rate, with one bandwidth and one size for every device."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sigdesk.signature import Floats, InputError, Ints, Trace, feature

type Points = NDArray[np.complexfloating[Any, Any]]

RATE = 100
# Seconds. Wide enough to hide the steps of a 60 Hz touch screen that rounds to pixels.
SMOOTHING = 0.014
# Seconds. A shorter lift is a pen that skips, or a tablet that misreports its button.
SHORTEST_LIFT = 0.037
SHORTEST_SECONDS = 0.1
LONGEST_SECONDS = 120.0
_FINE_RATE = 200


@dataclass(frozen=True)
class Motion:
    """The pen's movement on the paper. Points and vectors are complex, x + iy, with y down.

    `position` is measured from `centre` in units of `size`, the ink's radius of gyration, and its
    derivatives are per second. `t` is the trace's own time, so lifts show as gaps.
    """

    rate: int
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
    if trace.t is None:
        raise InputError(trace.source, "this trace has no timing")
    down = trace.down
    t, ink = trace.t[down], trace.x[down] + 1j * trace.y[down]
    if not len(ink) or (ink == ink[0]).all():
        raise InputError(trace.source, "this is a single dot, not a signature")
    stroke = trace.stroke[down]
    lifts = np.flatnonzero((stroke[1:] != stroke[:-1]) & (np.diff(t) > SHORTEST_LIFT))
    starts, ends = t[np.append(0, lifts + 1)], t[np.append(lifts, -1)]
    seconds = (ends - starts).sum()
    if seconds < SHORTEST_SECONDS or len(t) - len(starts) < 4:
        raise InputError(trace.source, "this trace is too short to be a signature")
    if seconds > LONGEST_SECONDS:
        raise InputError(trace.source, f"the writing takes more than {LONGEST_SECONDS:.0f} seconds")

    kernels = _kernels(seconds / (len(t) - len(starts)))
    grid = _Grid(starts, ends, rate, reach=len(kernels) // 2)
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
        rate=rate,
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

    def __init__(self, starts: Floats, ends: Floats, rate: int, reach: int) -> None:
        step = _FINE_RATE // rate
        counts = ((ends - starts) * rate + 1e-6).astype(int) + 1
        padded = (counts - 1) * step + 1 + 2 * reach
        first = np.cumsum(padded) - padded
        owner = np.repeat(np.arange(len(starts)), padded)
        start, end = starts[owner], ends[owner]
        fine = start + (np.arange(len(owner)) - first[owner] - reach) / _FINE_RATE
        self._inside = np.minimum(np.maximum(fine, start), end)
        self._mirrored = np.minimum(np.maximum(2 * self._inside - fine, start), end)
        self.stroke: Ints = np.repeat(np.arange(len(starts)), counts)
        within = np.arange(len(self.stroke)) - (np.cumsum(counts) - counts)[self.stroke]
        self.t: Floats = starts[self.stroke] + within / rate
        self._taps = (first[self.stroke] + within * step)[:, None] + np.arange(2 * reach + 1)

    def windows(self, t: Floats, values: NDArray[Any]) -> NDArray[Any]:
        # Reflecting a stroke through its end points carries its speed to the very end.
        fine = 2 * np.interp(self._inside, t, values) - np.interp(self._mirrored, t, values)
        return fine[self._taps]


def _kernels(step: float) -> Floats:
    """Weights, (taps, 4), that give a window's smoothed value and first three derivatives."""
    # Joining samples by straight lines has already smoothed a slow device by this much.
    width = np.sqrt(max(SMOOTHING**2 - step**2 / 6, (SMOOTHING / 2) ** 2))
    reach = round(3.5 * SMOOTHING * _FINE_RATE)
    offsets = np.arange(-reach, reach + 1) / _FINE_RATE
    u = offsets / width
    bell = np.exp(-0.5 * u * u)
    bell /= bell.sum()
    second, fourth = bell @ u**2, bell @ u**4
    kernels = bell[:, None] * np.array([u**0, u, u * u - second, u**3 - u * fourth / second]).T
    powers = offsets[:, None] ** np.arange(4) / [1, 1, 2, 6]
    return kernels / (kernels * powers).sum(axis=0)
