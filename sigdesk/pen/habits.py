"""Habits that show in a signature as a whole: its fluency, and how the pen is held and pressed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from sigdesk.pen.channels import channels
from sigdesk.signature import Trace, feature

# In the units of the warping distance, in which imitations lie about 0.6 from the signer.
TEMPO, CRISPNESS, GRIP = 0.2, 0.4, 0.08
# The differences that speak for neither side: a shift of the pen's top by this share of its length,
# and of the mean pressure by this logarithm.
_TILT, _FORCE = 0.1, 0.18


@dataclass(frozen=True)
class Habit:
    """`gap` is how far the questioned signature lies from the known ones, and `cost` what that
    adds to the distance: negative where it speaks for the signer."""

    name: str
    gap: float
    cost: float


def habits(questioned: Trace, known: Sequence[Trace]) -> Iterator[Habit]:
    ours, theirs = channels(questioned), [channels(trace) for trace in known]
    # Imitators are nearly always the slower, so haste earns little.
    for name, weight, gap in (
        ("Tempo", TEMPO, fmean(c.tempo for c in theirs) - ours.tempo),
        ("Crispness", CRISPNESS, fmean(c.crispness for c in theirs) - ours.crispness),
    ):
        yield Habit(name, gap, weight * min(max(gap, -0.08), 0.3))

    # Another tablet has another sensor and lies at another angle.
    for name, measure, neutral in (("Pen angle", _lean, _TILT), ("Force", _force, _FORCE)):
        if (value := measure(questioned)) is None:
            continue
        if alike := [trace for trace in known if _device(trace) == _device(questioned)]:
            values = np.array([measure(trace) for trace in alike])
            gap = float(abs(value - values.mean()) + np.abs(value - values).min()) / 2
            yield Habit(name, gap, GRIP * (gap**2 - neutral**2) / (gap**2 + neutral**2))


def remarks(questioned: Trace, known: Sequence[Trace], found: Sequence[Habit]) -> Iterator[str]:
    taken, usual = _seconds(questioned), [_seconds(trace) for trace in known]
    if taken > 1.4 * max(usual):
        yield f"It took {taken / max(usual):.1f} times as long as any known signature."
    elif taken < 0.7 * min(usual):
        yield f"It took only {taken / min(usual):.0%} of the time of the quickest known signature."
    lifts, usual_lifts = _lifts(questioned), [_lifts(trace) for trace in known]
    if lifts > 1.3 * max(usual_lifts) + 2:
        yield f"The pen was lifted {lifts} times, and in known ones at most {max(usual_lifts)}."
    gaps = {habit.name: habit.gap for habit in found}
    if gaps.get("Pen angle", 0) > 2 * _TILT:
        yield "The pen was held at another angle than in the known signatures."
    if gaps.get("Force", 0) > 3 * _FORCE:
        yield "The pen was pressed with a very different force than in the known signatures."


@feature
def _device(trace: Trace) -> tuple[str, float | None, int, bool, bool]:
    """All that a trace reveals of what recorded it: name, unit, rate and sensors."""
    assert trace.t is not None
    steps = np.diff(trace.t)
    rate = round(0.1 / np.partition(steps, len(steps) // 2)[len(steps) // 2])
    no_pressure = channels(trace).pressure is None
    return trace.device, trace.units_per_mm, rate, no_pressure, _lean(trace) is None


@feature
def _lean(trace: Trace) -> complex | None:
    """Where the top of the pen stands on average, seen from above its tip."""
    if trace.azimuth is None or trace.altitude is None:
        return None
    azimuth, altitude = np.radians([trace.azimuth, trace.altitude])[:, trace.down]
    return complex(np.mean(np.cos(altitude) * np.exp(1j * azimuth)))


@feature
def _force(trace: Trace) -> float | None:
    pressure = channels(trace).motion.pressure
    return None if pressure is None else float(np.log(max(float(pressure.mean()), 1e-6)))


def _seconds(trace: Trace) -> float:
    t = channels(trace).motion.t
    return float(t[-1] - t[0])


def _lifts(trace: Trace) -> int:
    return int(channels(trace).motion.stroke.max())
