"""The sigma-lognormal model of handwriting (Plamondon's kinematic theory).

A movement is a sum of arcs that overlap in time, each travelled with a lognormal speed profile.
Points are complex numbers, x + iy.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sigdesk.signature import Floats, Mask

type Points = NDArray[np.complex128]

# The log response time, which sets how skewed each speed profile is.
SIGMA = 0.25

_Z = np.linspace(-5, 5, 1001)
_NORMAL = np.array([(1 + math.erf(z / math.sqrt(2))) / 2 for z in _Z])


@dataclass(frozen=True)
class Plan:
    """Where a hand means to go. Arc i leads from target i to target i + 1.

    `bends` are in radians and `beats` in seconds. `overlap` is the standard deviation of an arc's
    speed profile as a share of its beat: more of it rounds the corners.
    """

    targets: Points
    bends: Floats
    beats: Floats
    airborne: Mask
    overlap: float

    @property
    def edges(self) -> Floats:
        """The times at which one arc hands over to the next, from 0 to the end."""
        return np.r_[0, np.cumsum(self.beats)]


def completion(beats: Floats, overlap: float, t: Floats) -> Floats:
    """How far each arc has got, 0 to 1, at each time: an array (arcs, times)."""
    halfway = (np.cumsum(beats) - beats / 2)[:, None]
    delay = (overlap * beats / SIGMA)[:, None]
    since_command = np.maximum(t - halfway + delay, 1e-9)
    return np.interp(np.log(since_command / delay) / SIGMA, _Z, _NORMAL)


def perform(plan: Plan, t: Floats) -> Points:
    """The pen's position at each time."""
    done = completion(plan.beats, plan.overlap, t)
    half = plan.bends[:, None] / 2
    # The chord of a part of an arc, against the whole chord; sinc keeps straight arcs finite.
    length = done * np.sinc(half * done / np.pi) / np.sinc(half / np.pi)
    chords = np.diff(plan.targets)[:, None] * length * np.exp(1j * half * (done - 1))
    return plan.targets[0] + chords.sum(axis=0)


def wander(rng: np.random.Generator, count: int, every: float) -> Floats:
    """Smooth noise of about unit size, which turns once in `every` samples."""
    knots = rng.normal(size=int(count / every) + 2)
    whole, part = np.divmod(np.arange(count) / every, 1)
    index = whole.astype(int)
    ease = part * part * (3 - 2 * part)
    return knots[index] * (1 - ease) + knots[index + 1] * ease
