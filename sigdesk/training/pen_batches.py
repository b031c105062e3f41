"""Groups of signatures for the pen network, each changed until it is a new writer's."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from sigdesk.pen.network import INPUTS, inputs
from sigdesk.signature import HOVER, Floats, InputError, Trace
from sigdesk.synthesis import practice_signer
from sigdesk.synthesis.alter import change_device
from sigdesk.training.pen_data import Hand

# A group is these three kinds of signature, in this order.
KNOWN, GENUINE, FORGED = 2, 3, 4
DROPPED = 0.05
_PRACTICE_SIGNERS = range(1001, 1007)
_PRACTICE_SHARE = 0.3
_LONGEST_SECONDS = 3.5


class Groups:
    """Draws from the writers with forgeries, and now and then from the motor model's."""

    def __init__(self, hands: Sequence[Hand]) -> None:
        real = [hand for hand in hands if hand.forgeries]
        if not real:
            raise InputError("", "the pen network needs writers who have forgeries")
        practice = [
            Hand("", tuple(map(s.trace, range(8))), tuple(map(s.forged_trace, range(6))))
            for s in map(practice_signer, _PRACTICE_SIGNERS)
        ]
        self._hands = real + practice
        # Forgers who keep the signer's pace have most to teach.
        weights = [_pace(hand) ** 2 for hand in real]
        weights += [_PRACTICE_SHARE * np.mean(weights)] * len(practice)
        self._chances = np.array(weights) / sum(weights)

    def draw(self, rng: Generator) -> list[Floats]:
        """The network's inputs for one group."""
        hand = self._hands[rng.choice(len(self._hands), p=self._chances)]
        # The halves of a writer's files are often two days.
        half = len(hand.genuine) // 2
        sittings = [hand.genuine[:half], hand.genuine[half:]][:: rng.choice([-1, 1])]
        own = _some(sittings[0], KNOWN, rng) + _some(sittings[1], GENUINE, rng)
        usual = _seconds(own[0])
        forged = _some(hand.forgeries, FORGED, rng)
        # Hurrying the forgeries leaves the network more to learn than that they are slow.
        hurry = [min(1, 1.1 * usual / _seconds(trace)) ** rng.random() for trace in forged]

        turn = rng.normal(0, 0.6)
        shape = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
        shape *= rng.choice([-1, 1], 2) * np.exp([rng.normal(0, 0.3), 0])
        pace = rng.lognormal(0, 0.15) * min(1, _LONGEST_SECONDS / usual)
        backward, kept = rng.random() < 0.5, rng.random(INPUTS) >= DROPPED
        return [
            kept * inputs(_changed(trace, shape, max(pace * factor, 0.3), backward, rng))
            for trace, factor in zip(own + forged, [1] * len(own) + hurry, strict=True)
        ]


def _changed(trace: Trace, shape: Floats, pace: float, backward: bool, rng: Generator) -> Trace:
    assert trace.t is not None
    down, order = trace.stroke != HOVER, slice(None, None, -1 if backward else 1)
    x, y = shape @ rng.normal(np.eye(2), 0.03) @ [trace.x[down][order], trace.y[down][order]]
    t = trace.t[down][order] * pace * rng.lognormal(0, 0.03)
    changed = Trace(x, y, trace.stroke[down][order], np.abs(t - t[0]), source=trace.source)
    if rng.random() < 0.15:
        return change_device(changed, rate=rng.uniform(60, 240))
    return changed


def _some(traces: Sequence[Trace], count: int, rng: Generator) -> list[Trace]:
    return [traces[i] for i in rng.choice(len(traces), count, len(traces) < count).tolist()]


def _pace(hand: Hand) -> float:
    own, forged = (np.median([_seconds(t) for t in ts]) for ts in (hand.genuine, hand.forgeries))
    return min(1, float(own / forged))


def _seconds(trace: Trace) -> float:
    assert trace.t is not None
    return float(np.ptp(trace.t[trace.down]))
