"""The time-warping expert: what still differs once two signatures are brought into step."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from sigdesk.expert import Opinion
from sigdesk.models import Models
from sigdesk.pen.alignment import Path, align
from sigdesk.pen.motion import Motion, motion, standardised
from sigdesk.signature import Floats, Trace, feature

CHANNELS = (
    "Horizontal position",
    "Vertical position",
    "Horizontal speed",
    "Vertical speed",
    "Speed",
)
_STRETCH = 12


@dataclass(frozen=True)
class Stretch:
    """Questioned samples `start` to `stop`, the latter excluded, and what differs most there."""

    start: int
    stop: int
    deviation: float
    channel: str


@dataclass(frozen=True)
class WarpingExplanation:
    """Samples are those of the Motions, whose `points` lie on the traces and `t` in their time.

    `paths[k]` pairs the questioned samples with those of `known[k]`, and `residuals[k]`, (samples,
    channels), is what then still differs at each questioned sample. `distances[k]` sums that up.
    `stability` is how much each sample counts: 1 on average, more where the signer varies less.
    `deviation` is each sample's weighted residual, where 1 is usual for this signer.
    """

    questioned: Motion
    known: tuple[Motion, ...]
    paths: tuple[Path, ...]
    channels: tuple[str, ...]
    residuals: Floats
    distances: Floats
    stability: Floats
    deviation: Floats

    @property
    def nearest(self) -> int:
        """The known signature that fits best."""
        return int(self.distances.argmin())

    @property
    def stretches(self) -> tuple[Stretch, ...]:
        """Up to three separate stretches that differ more than is usual, the worst first."""
        width = min(_STRETCH, len(self.deviation))
        means = np.convolve(self.deviation, np.ones(width) / width, "valid")
        found: list[Stretch] = []
        while len(found) < 3 and means[start := int(means.argmax())] > 1:
            worst = self.residuals[:, start : start + width].mean(axis=(0, 1)).argmax()
            found.append(Stretch(start, start + width, float(means[start]), self.channels[worst]))
            means[max(start - width + 1, 0) : start + width] = 0
        return tuple(found)


@feature
def _channels(trace: Trace) -> Floats:
    pen = motion(trace, 50)
    at, v = pen.position, pen.velocity
    return standardised(np.column_stack([at.real, at.imag, v.real, v.imag, np.abs(v)]))


def _pair(a: Floats, b: Floats) -> tuple[Path, Floats]:
    path = align(a, b, 0.5)
    return path, path.per_questioned(np.abs(a[path.questioned] - b[path.known]))


class Warping:
    def __init__(self, known: Sequence[Trace], models: Models) -> None:
        self._motions = tuple(motion(trace, 50) for trace in known)
        self._known = [_channels(trace) for trace in known]
        self._spreads = [np.full(len(values), 0.3) for values in self._known]
        for i, j in permutations(range(min(len(known), 5)), 2):
            self._spreads[i] += _pair(self._known[i], self._known[j])[1].mean(axis=1)
        for i in range(min(len(known), 5)):
            self._spreads[i] /= min(len(known), 5)

    def compare(self, questioned: Trace) -> Opinion[WarpingExplanation]:
        paths, found = zip(*(_pair(_channels(questioned), k) for k in self._known), strict=True)
        residuals = np.array(found)
        spreads = [p.per_questioned(s[p.known]) for p, s in zip(paths, self._spreads, strict=True)]
        spread = np.mean(spreads, axis=0) + 0.15
        deviation = residuals.mean(axis=(0, 2)) / spread * 1.5
        explanation = WarpingExplanation(
            motion(questioned, 50),
            self._motions,
            paths,
            CHANNELS,
            residuals,
            residuals.mean(axis=(1, 2)),
            (1 / spread) / (1 / spread).mean(),
            deviation,
        )
        return Opinion(-float(np.log(deviation.mean() + 0.01)), explanation)
