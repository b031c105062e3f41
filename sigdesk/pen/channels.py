"""What the warping experts compare, sample by sample, in units that no device or size changes."""

from dataclasses import dataclass

import numpy as np

from sigdesk.pen.motion import Motion, flow
from sigdesk.signature import HOVER, Floats, Trace, feature

MOVEMENT = (
    "Horizontal shape",
    "Vertical shape",
    "Horizontal speed",
    "Vertical speed",
    "Speed",
    "Horizontal acceleration",
    "Vertical acceleration",
    "Speeding up",
    "Turning",
    "Acceleration",
    "Horizontal jerk",
    "Vertical jerk",
    "Tempo",
    "Vertical position",
)
PRESSURE = ("Pressure", "Change of pressure")

# The shape of a letter is the path less its own average over about a quarter of a second.
_LETTER = np.exp(-0.5 * (np.arange(-18, 19) / 6) ** 2)
_LETTER /= _LETTER.sum()


@dataclass(frozen=True, eq=False)
class Channels:
    """Each array has a row per sample of `motion`, and columns that vary by about 1.

    `guide` is what the warping follows. It has position and heading, which differ much from day to
    day but tell one loop from the next. `length` is that of the path, in units of its size.
    `tempo` and `crispness` are the logarithms of mean acceleration over mean speed, and of mean
    jerk over mean acceleration.
    """

    motion: Motion
    movement: Floats
    heading: Floats
    guide: Floats
    pressure: Floats | None
    length: float
    tempo: float
    crispness: float


@feature
def channels(trace: Trace) -> Channels:
    pen = flow(trace)
    # Averages leave out the jumps between strokes, whose speed is made up.
    share = (pen.stroke != HOVER) + 1e-3
    share /= share.sum()

    def standard(*columns: Floats) -> Floats:
        rows = np.array(columns)
        rows -= (rows @ share)[:, None]
        return rows / np.sqrt((rows * rows) @ share + 1e-6)[:, None]

    at, v, a, jerk = pen.position, pen.velocity, pen.acceleration, pen.jerk
    speed, force = np.abs(v), np.abs(a)
    usual_speed, usual_force = share @ speed + 1e-3, share @ force + 1e-3
    heading = v / (speed + 0.1 * usual_speed)
    along = a * np.conj(heading) / usual_force
    edge = np.ones(len(_LETTER) // 2)
    shape = at - np.convolve(np.concatenate([at[0] * edge, at, at[-1] * edge]), _LETTER, "valid")
    shape /= share @ np.abs(shape) + 1e-3
    # The inverse hyperbolic sine keeps one violent stroke from outweighing the rest.
    rates = np.arcsinh(standard(v.real, v.imag, speed, a.real, a.imag, jerk.real, jerk.imag))
    place = standard(at.real, at.imag)
    movement = [
        shape.real,
        shape.imag,
        *rates[:5],
        np.arcsinh(along.real) / 0.7,
        np.arcsinh(along.imag) / 0.7,
        np.log(force / usual_force + 0.2) / 0.6,
        *rates[5:],
        np.log((force + 0.2 * usual_force) / (speed + 0.3 * usual_speed) / 15) / 0.55,
        place[1],
    ]
    guide = [*place, heading.real, heading.imag, *rates[:5], np.arcsinh(along.imag)]
    pressure = None
    if pen.pressure is not None and pen.pressure_rate is not None:
        pressure = _table(np.arcsinh(standard(pen.pressure, pen.pressure_rate)))
    return Channels(
        motion=pen,
        movement=_table(movement),
        heading=_table([heading.real, heading.imag]),
        guide=np.column_stack(guide),
        pressure=pressure,
        length=float(speed.sum() / pen.rate),
        tempo=float(np.log(usual_force / usual_speed)),
        crispness=float(np.log((share @ np.abs(jerk) + 1e-3) / usual_force)),
    )


def _table(columns: list[Floats] | Floats) -> Floats:
    return np.ascontiguousarray(np.transpose(columns), np.float32)
