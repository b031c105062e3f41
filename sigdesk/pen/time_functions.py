"""The 14 time functions of the pen paper."""

from dataclasses import dataclass

import numpy as np

from sigdesk.pen.motion import Motion, motion, standardised
from sigdesk.signature import Floats, Trace, feature

_BASIC = (
    "Horizontal position",
    "Vertical position",
    "Pressure",
    "Direction",
    "Speed",
    "Log radius of curvature",
    "Acceleration",
)
NAMES = (*_BASIC, *(f"Change of {name.lower()}" for name in _BASIC))
_WITHOUT_PRESSURE = [i for i, name in enumerate(NAMES) if "pressure" not in name.lower()]


@dataclass(frozen=True)
class TimeFunctions:
    """`values` has a row per sample of `motion` and a standardised column per name."""

    motion: Motion
    names: tuple[str, ...]
    values: Floats


@feature
def time_functions(trace: Trace, with_pressure: bool = True) -> TimeFunctions:
    """All 14 functions, or 12 when pressure is unwanted or absent."""
    pen = motion(trace)
    upright = np.exp(-1j * mean_tangent(pen))
    position, velocity = pen.position * upright, pen.velocity * upright
    speed = np.abs(velocity)
    floor = 0.05 * speed.mean()
    turning = (pen.acceleration * np.conj(pen.velocity)).imag / (speed**2 + floor**2)
    basic = np.column_stack(
        [
            position.real,
            position.imag,
            np.zeros_like(speed) if pen.pressure is None else pen.pressure,
            np.angle(velocity),
            speed,
            np.log((speed + floor) / (np.abs(turning) + 0.5)),
            np.abs(pen.acceleration),
        ]
    )
    index = np.arange(len(speed))
    same_stroke = pen.stroke[1:] == pen.stroke[:-1]
    before, after = index - np.append(False, same_stroke), index + np.append(same_stroke, False)
    changes = (basic[after] - basic[before]) / np.maximum(after - before, 1)[:, None]
    # Differences of the angle itself would jump by a full turn at due left.
    changes[:, _BASIC.index("Direction")] = turning
    values = standardised(np.hstack([basic, changes]))
    if with_pressure and pen.pressure is not None:
        return TimeFunctions(pen, NAMES, values)
    names = tuple(NAMES[i] for i in _WITHOUT_PRESSURE)
    return TimeFunctions(pen, names, values[:, _WITHOUT_PRESSURE])


def mean_tangent(pen: Motion) -> float:
    """The average angle of the path's tangent, in radians: the direction of the mean velocity.

    A signature that ends where it began has no such direction, so it fades out for those.
    """
    mean = pen.velocity.mean()
    return float(np.arctan2(mean.imag, abs(mean.real) + np.abs(pen.velocity).mean()))
