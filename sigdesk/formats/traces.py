"""Raw pen samples, from a file or a live pen, made into a valid Trace."""

import numpy as np
from numpy.typing import ArrayLike

from sigdesk.formats.limits import MOST_COORDINATE, MOST_SAMPLES, MOST_SECONDS
from sigdesk.signature import HOVER, Floats, InputError, Ints, Mask, Trace

FEWEST_PLACES = 4
SMALLEST_MM = 1.0
# Clocks stutter now and then. More than this share of backward steps means rows out of order.
MOST_BACKWARD = 0.25
TICK = 1e-6


def build_trace(
    x: ArrayLike,
    y: ArrayLike,
    stroke: ArrayLike,
    *,
    t: ArrayLike | None = None,
    pressure: ArrayLike | None = None,
    azimuth: ArrayLike | None = None,
    altitude: ArrayLike | None = None,
    units_per_mm: float | None = None,
    source: str = "",
    device: str = "",
) -> Trace:
    """Check raw samples and bring them to the conventions of `Trace`.

    `y` runs down. `stroke` is negative off the paper, and a change of its value starts a stroke.
    `t` is in seconds from any origin, and may repeat or step back. `pressure` has any scale. A
    clock, pressure or tilt that never changes counts as absent.
    """
    labels = np.asarray(stroke)
    if len(labels) > MOST_SAMPLES:
        raise InputError(
            source, f"{len(labels):,} points are too many; the limit is {MOST_SAMPLES:,}"
        )

    def channel(name: str, values: ArrayLike) -> Floats:
        array = np.array(values, dtype=np.float64)
        if array.shape != labels.shape:
            raise InputError(source, f"{name} has {array.size} values for {len(labels)} points")
        usable = np.abs(array) < MOST_COORDINATE
        if not usable.all():
            bad = int(usable.argmin())
            raise InputError(source, f"{name} of point {bad + 1} is {array[bad]}, which is no use")
        return array

    xs, ys, down = channel("x", x), channel("y", y), labels >= 0
    if units_per_mm is not None and not 0 < units_per_mm < MOST_COORDINATE:
        raise InputError(source, f"a scale of {units_per_mm} units per mm is impossible")
    _check_extent(xs[down], ys[down], units_per_mm, source)

    force = None if pressure is None else _unit_pressure(channel("pressure", pressure), down)
    turn = None if azimuth is None else channel("azimuth", azimuth)
    lean = None if altitude is None else channel("altitude", altitude)
    if not any(angle is not None and np.ptp(angle) > 0 for angle in (turn, lean)):
        turn = lean = None
    return Trace(
        xs,
        ys,
        _numbered(labels),
        t=None if t is None else _time_base(channel("time", t), source),
        pressure=force,
        azimuth=turn,
        altitude=lean,
        units_per_mm=units_per_mm,
        source=source,
        device=device,
    )


def contact(down: Mask) -> Ints:
    """Stroke labels for `build_trace`, from which samples touch the paper."""
    return np.where(down, 0, HOVER)


def tilt_angles(tilt_x: ArrayLike, tilt_y: ArrayLike) -> tuple[Floats, Floats]:
    """Azimuth (clockwise from the top of the page) and altitude of a pen, all in degrees.

    `tilt_x` leans the top of the pen to the right and `tilt_y` toward the writer.
    """
    right, near = (np.tan(np.radians(np.clip(tilt, -90, 90))) for tilt in (tilt_x, tilt_y))
    azimuth = np.degrees(np.arctan2(right, -near)) % 360
    return azimuth, np.degrees(np.arctan2(1, np.hypot(right, near)))


def _check_extent(x: Floats, y: Floats, units_per_mm: float | None, source: str) -> None:
    if not len(x):
        raise InputError(source, "the pen never touches the paper")
    places = 1 + np.count_nonzero((x[1:] != x[:-1]) | (y[1:] != y[:-1]))
    tiny = units_per_mm is not None and max(np.ptp(x), np.ptp(y)) < SMALLEST_MM * units_per_mm
    if places < FEWEST_PLACES or tiny:
        raise InputError(source, "this is a dot or a tick, too little to be a signature")


def _numbered(labels: Ints) -> Ints:
    starts = labels >= 0
    starts[1:] &= labels[1:] != labels[:-1]
    return np.where(labels >= 0, np.cumsum(starts) - 1, HOVER)


def _unit_pressure(raw: Floats, down: Mask) -> Floats | None:
    pressure = np.maximum(raw, 0)
    if np.ptp(pressure[down]) == 0:
        return None
    # Sensors count to a power of two, and the one above the peak is the best guess at which.
    return pressure / 2 ** np.ceil(np.log2(pressure.max())).clip(0)


def _time_base(raw: Floats, source: str) -> Floats | None:
    t = raw - raw[0]
    if (span := np.ptp(t)) > MOST_SECONDS:
        raise InputError(
            source, f"the recording lasts {span:,.0f} s; the limit is {MOST_SECONDS} s"
        )
    steps = np.diff(t)
    if steps.min() > TICK:
        return t
    if np.mean(steps < 0) > MOST_BACKWARD:
        raise InputError(source, "time runs backward; the points are not in writing order")
    # A sample that sets a new latest time keeps it. Those after it follow at the usual pace, or
    # faster where they must fit in before the next.
    fresh = np.r_[True, t[1:] > np.maximum.accumulate(t)[:-1] + TICK]
    anchors = np.flatnonzero(fresh)
    if len(anchors) < 2:
        return None
    room = np.diff(t[anchors]) / np.diff(anchors)
    pace = np.minimum(np.r_[room, np.inf], np.median(room))
    owner = np.cumsum(fresh) - 1
    return t[anchors[owner]] + (np.arange(len(t)) - anchors[owner]) * pace[owner]
