"""The 100 global features of Fierrez-Aguilar et al. (2005), numbered as in their table 1.

Lengths are in units of the signature's size, so that the tablet's unit does not matter.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from sigdesk.pen.kinematics import Kinematics, angle, nth, rms
from sigdesk.signature import Floats, Trace, feature


class Scale(Enum):
    """How two values of a feature are compared."""

    LINEAR = auto()
    RATIO = auto()
    COUNT = auto()
    ANGLE = auto()


LINEAR, RATIO, COUNT, ANGLE = Scale


@dataclass(frozen=True)
class GlobalFeature:
    number: int
    name: str
    scale: Scale
    measure: Callable[[Kinematics], float]

    @property
    def reconstructed(self) -> bool:
        """Whether the definition is ours, because the table is illegible or only cites another."""
        return self.number in _RECONSTRUCTED


_ILLEGIBLE = {7, 15, 16, 30, 31, 32, 33, 37, 41, 42, 44, 47, 50, 80, 83, 85, *range(86, 99), 100}
_UNDEFINED = {34, 36, 38, 39, 51, 55, 56, 57, 61, 63, 65, 66, 67, 70, 73, 75}
_RECONSTRUCTED = _ILLEGIBLE | _UNDEFINED

# fmt: off
_TABLE: tuple[tuple[str, Scale, Callable[[Kinematics], float]], ...] = (
    # 1
    ("Total duration", RATIO, lambda k: k.total_seconds),
    ("Pen lifts", COUNT, lambda k: len(k.ups)),
    ("Reversals of direction", COUNT, lambda k: k.x.turns + k.y.turns),
    ("Mean jerk", RATIO, lambda k: k.jerk.mean()),
    ("Spread of vertical acceleration", RATIO, lambda k: k.y.a.std()),
    ("Spread of vertical speed", RATIO, lambda k: k.y.v.std()),
    ("Vertical spread of the ink", RATIO, lambda k: k.y.at.std() / k.y.delta),
    ("Turns from right to left", COUNT, lambda k: len(k.x.peaks)),
    ("Spread of horizontal acceleration", RATIO, lambda k: k.x.a.std()),
    ("Spread of horizontal speed", RATIO, lambda k: k.x.v.std()),
    # 11
    ("Root-mean-square jerk", RATIO, lambda k: rms(k.jerk)),
    ("Turns from up to down", COUNT, lambda k: len(k.y.peaks)),
    ("Time of the second stroke", LINEAR, lambda k: nth(k.down_times, 1).real / k.total_seconds),
    ("Mean over top rightward speed", RATIO, lambda k: k.mean_speed / k.x.fastest),
    ("Area over the strokes' extents", RATIO,
     lambda k: k.x.extent * k.y.extent / (k.x.delta * k.y.delta)),
    ("End, from the right edge", LINEAR, lambda k: (k.x.last - k.x.high) / k.x.delta),
    ("Start, from the left edge", LINEAR, lambda k: (k.x.first - k.x.low) / k.x.delta),
    ("End, from the bottom", LINEAR, lambda k: (k.y.last - k.y.low) / k.y.delta),
    ("Start, from the bottom", LINEAR, lambda k: (k.y.first - k.y.low) / k.y.delta),
    ("Path length over height", RATIO, lambda k: k.down_seconds * k.mean_speed / k.y.extent),
    # 21
    ("Path length over width", RATIO, lambda k: k.down_seconds * k.mean_speed / k.x.extent),
    ("Share of time on the paper", LINEAR, lambda k: k.down_seconds / k.total_seconds),
    ("Mean over top upward speed", RATIO, lambda k: k.mean_speed / k.y.fastest),
    ("End, from the top", LINEAR, lambda k: (k.y.last - k.y.high) / k.y.delta),
    ("Time on rising over falling slopes", RATIO, lambda k: k.odds(k.slopes)),
    ("Mean over top speed", RATIO, lambda k: k.mean_speed / k.top_speed),
    ("Start, from the top", LINEAR, lambda k: (k.y.first - k.y.high) / k.y.delta),
    ("End, from the left edge", LINEAR, lambda k: (k.x.last - k.x.low) / k.x.delta),
    ("Root-mean-square over top speed", RATIO, lambda k: rms(k.speed) / k.top_speed),
    ("Proportions against the strokes'", RATIO,
     lambda k: k.x.extent * k.y.delta / (k.y.extent * k.x.delta)),
    # 31
    ("Slant of the movement", LINEAR, lambda k: k.x.v @ k.y.v / k.samples / k.top_speed**2),
    ("Time hovering upward", LINEAR, lambda k: k.air[2]),
    ("Horizontal stops", COUNT, lambda k: k.x.stops),
    ("Time heading 0° to 45°", LINEAR, lambda k: k.directions[0]),
    ("Height of the second peak", LINEAR, lambda k: k.y.peak_offset(1)),
    ("Width in millimetres", RATIO, lambda k: k.x.extent * k.millimetres),
    ("Start, from the right edge", LINEAR, lambda k: (k.x.first - k.x.high) / k.x.delta),
    ("Time in tight curves", LINEAR, lambda k: k.share(k.tight)),
    ("Summed centripetal acceleration", RATIO,
     lambda k: k.centripetal.mean() * k.down_seconds / k.top_acceleration),
    ("Time moving right", LINEAR, lambda k: k.share(k.x.sign > 0)),
    # 41
    ("Time hovering left", LINEAR, lambda k: k.air[1]),
    ("Time hovering right", LINEAR, lambda k: k.air[0]),
    ("Place of the third turn to the left", LINEAR, lambda k: k.x.peak_offset(2)),
    ("Vertical stops", COUNT, lambda k: k.y.stops),
    ("Typical over top acceleration", RATIO, lambda k: rms(k.acceleration) / k.top_acceleration),
    ("Horizontal spread of the ink", RATIO, lambda k: k.x.at.std() / k.x.delta),
    ("Time on rising over falling diagonals", RATIO, lambda k: k.odds(k.x.v * k.y.v)),
    ("Tangential over top acceleration", RATIO, lambda k: rms(k.tangential) / k.top_acceleration),
    ("Place of the second turn to the left", LINEAR, lambda k: k.x.peak_offset(1)),
    ("Time hovering downward", LINEAR, lambda k: k.air[3]),
    # 51
    ("Time heading 45° to 90°", LINEAR, lambda k: k.directions[1]),
    ("Time of the third stroke", LINEAR, lambda k: nth(k.down_times, 2).real / k.total_seconds),
    ("Longest span over area", RATIO, lambda k: k.diameter() / (k.x.extent * k.y.extent)),
    ("Height of the third peak", LINEAR, lambda k: k.y.peak_offset(2)),
    ("Centre, from the left edge", LINEAR, lambda k: (k.x.at.mean() - k.x.low) / k.x.extent),
    ("Time heading 180° to 225°", LINEAR, lambda k: k.directions[4]),
    ("Time heading 90° to 135°", LINEAR, lambda k: k.directions[2]),
    ("Time moving left", LINEAR, lambda k: k.share(k.x.sign < 0)),
    ("Time moving up", LINEAR, lambda k: k.share(k.y.sign > 0)),
    ("Time moving down", LINEAR, lambda k: k.share(k.y.sign < 0)),
    # 61
    ("Time heading 315° to 360°", LINEAR, lambda k: k.directions[7]),
    ("Moment of top leftward speed", LINEAR, lambda k: k.when(-k.x.v)),
    ("Time heading 225° to 270°", LINEAR, lambda k: k.directions[5]),
    ("Length of the first lift", RATIO, lambda k: nth(k.lift_seconds, 0).real / k.down_seconds),
    ("Time in the lower right", LINEAR, lambda k: k.quadrants[3]),
    ("Time heading 135° to 180°", LINEAR, lambda k: k.directions[3]),
    ("Height in millimetres", RATIO, lambda k: k.y.extent * k.millimetres),
    ("Moment of top rightward speed", LINEAR, lambda k: k.when(k.x.v)),
    ("Centripetal over top acceleration", RATIO, lambda k: rms(k.centripetal) / k.top_acceleration),
    ("Time in the upper right", LINEAR, lambda k: k.quadrants[0]),
    # 71
    ("Bearing of the second stroke's start", ANGLE, lambda k: angle(nth(k.downs, 1) - k.downs[0])),
    ("Bearing of the second stroke's end", ANGLE, lambda k: angle(nth(k.ups, 1) - k.downs[0])),
    ("Time heading 270° to 315°", LINEAR, lambda k: k.directions[6]),
    ("Moment of top horizontal jerk", LINEAR, lambda k: k.when(k.x.j)),
    ("Time in the upper left", LINEAR, lambda k: k.quadrants[1]),
    ("Top horizontal jerk", RATIO, lambda k: k.x.j.max()),
    ("Bearing of the end", ANGLE, lambda k: angle(k.ups[-1] - k.downs[0])),
    ("Bearing of the first stroke's end", ANGLE, lambda k: angle(k.ups[0] - k.downs[0])),
    ("Moment of the first turn to the left", LINEAR, lambda k: k.x.peak_time(0)),
    ("Mean horizontal jerk", RATIO, lambda k: k.x.j.mean()),
    # 81
    ("Length of the second lift", RATIO, lambda k: nth(k.lift_seconds, 1).real / k.down_seconds),
    ("Moment of top speed", LINEAR, lambda k: k.when(k.speed)),
    ("Top vertical jerk", RATIO, lambda k: k.y.j.max()),
    ("Course of the second stroke", ANGLE, lambda k: angle(nth(k.ups, 1) - nth(k.downs, 1))),
    ("Top jerk", RATIO, lambda k: k.jerk.max()),
    ("Time in the lower left", LINEAR, lambda k: k.quadrants[2]),
    ("Moment of top downward speed", LINEAR, lambda k: k.when(-k.y.v)),
    ("Moment of the second turn to the left", LINEAR, lambda k: k.x.peak_time(1)),
    ("Moment of the third turn to the left", LINEAR, lambda k: k.x.peak_time(2)),
    ("Moment of top upward speed", LINEAR, lambda k: k.when(k.y.v)),
    # 91
    ("Moment of top jerk", LINEAR, lambda k: k.when(k.jerk)),
    ("Moment of top vertical jerk", LINEAR, lambda k: k.when(k.y.j)),
    ("Time turning gently", LINEAR, lambda k: k.turning[1]),
    ("Moment of the third peak", LINEAR, lambda k: k.y.peak_time(2)),
    ("Time turning abruptly", LINEAR, lambda k: k.turning[3]),
    ("Mean vertical jerk", RATIO, lambda k: k.y.j.mean()),
    ("Time turning sharply", LINEAR, lambda k: k.turning[2]),
    ("Direction at the start", ANGLE, lambda k: angle(k.velocity[:5].sum())),
    ("Direction at the end", ANGLE, lambda k: angle(k.velocity[-5:].sum())),
    ("Moment of the second peak", LINEAR, lambda k: k.y.peak_time(1)),
)
# fmt: on

FEATURES = tuple(GlobalFeature(number, *row) for number, row in enumerate(_TABLE, start=1))
_RATIOS, _COUNTS, _ANGLES = (
    np.array([entry.scale is scale for entry in FEATURES]) for scale in (RATIO, COUNT, ANGLE)
)
_OFFSETS = 1e-3 * _RATIOS + 1.0 * _COUNTS


@feature
def global_features(trace: Trace) -> Floats:
    """The value of each of FEATURES, NaN where this trace does not have it."""
    kinematics = Kinematics(trace)
    return np.array([entry.measure(kinematics) for entry in FEATURES])


def comparable(values: Floats) -> Floats:
    """Feature vectors, (..., 100), with ratios and counts on a logarithmic scale."""
    return np.log(values + _OFFSETS, out=values.copy(), where=_RATIOS | _COUNTS)


def difference(a: Floats, b: Floats) -> Floats:
    """a - b for comparable vectors, the short way round for angles."""
    gap = a - b
    return gap - 2 * np.pi * np.round(gap / (2 * np.pi)) * _ANGLES


def separability(writers: Sequence[Floats]) -> Floats:
    """Equation 3 of the paper, for each feature, from each writer's (signatures, features).

    The sum over pairs of writers is divided by their number, so that a feature which only some
    devices record is not ranked down for that.
    """
    everyone = np.ma.masked_invalid(np.vstack(writers))
    means = np.ma.array([np.ma.masked_invalid(values).mean(axis=0) for values in writers])
    distances = np.abs(means - everyone.mean(axis=0)) / everyone.std(axis=0)
    return np.abs(distances[:, None] - distances).mean(axis=(0, 1)).filled(0)
