"""The time-warping expert: what still differs once two signatures are brought into step."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress

import numpy as np

from sigdesk.expert import Opinion
from sigdesk.models import Models
from sigdesk.pen.alignment import Path
from sigdesk.pen.channels import MOVEMENT, PRESSURE, channels
from sigdesk.pen.habits import Habit, habits, remarks
from sigdesk.pen.motion import Motion, flow
from sigdesk.pen.template import Fit, Match, Spread, warping_path
from sigdesk.signature import Floats, Ints, Trace, feature, pair_feature

CHANNELS = (*MOVEMENT, "Rhythm", *PRESSURE)
# Of movement and pressure. The learned expert also sees movement, and only this one pressure.
SHARES = (0.5, 0.5)
# The mean costs of the two between signatures of one sitting.
_USUAL = np.array([-1.41, -1.3])
_IN_GROUP = np.array([[name not in PRESSURE, name in PRESSURE] for name in CHANNELS])
_GROUP_MEANS = _IN_GROUP / _IN_GROUP.sum(axis=0)
_FLOOR = 0.02
_RHYTHM_STEPS = 4
_STRETCH = 12
_NOTABLE = 1.3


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
    Those whose `stroke` is HOVER bridge a lift.

    `paths[k]` pairs the questioned samples with those of `known[k]`, and `residuals[k]`, (samples,
    channels), is what then still differs at each questioned sample. `distances[k]` sums that up.
    `stability` is how much each sample counts: 1 on average, more where the signer varies less.
    `deviation` is each sample's weighted residual, where 1 is usual for this signer. The score is
    minus the distances, each weighted by its `say`, less the costs of the `habits`.
    """

    questioned: Motion
    known: tuple[Motion, ...]
    channels: tuple[str, ...]
    habits: tuple[Habit, ...]
    fit: Fit = field(repr=False)

    @property
    def paths(self) -> tuple[Path, ...]:
        return tuple(each.path for each in self.fit.matches)

    @property
    def distances(self) -> Floats:
        return self.fit.distances

    @property
    def say(self) -> Floats:
        return self.fit.say

    @cached_property
    def residuals(self) -> Floats:
        count = len(self.channels)
        return self._per_sample(each.residuals[:, :count] for each in self.fit.matches)

    @cached_property
    def stability(self) -> Floats:
        weights = self.say @ self._per_sample(self.fit.weights)
        return weights / weights.mean()

    @cached_property
    def deviation(self) -> Floats:
        return np.exp(
            self.say
            @ self._per_sample(map(np.multiply, self.fit.weights, self.fit.costs, strict=True))
        )

    @property
    def score(self) -> float:
        return -float(self.say @ self.distances + sum(habit.cost for habit in self.habits))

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
        while len(found) < 3 and means[start := int(means.argmax())] > _NOTABLE:
            worst = (self.say @ self.residuals[:, start : start + width].mean(axis=1)).argmax()
            found.append(Stretch(start, start + width, float(means[start]), self.channels[worst]))
            means[max(start - width + 1, 0) : start + width] = 0
        return tuple(found)

    def _per_sample(self, per_step: Iterable[Floats]) -> Floats:
        return np.array(list(map(Path.per_questioned, self.paths, per_step, strict=True)))


class Warping:
    def __init__(self, known: Sequence[Trace], models: Models) -> None:
        self._known = tuple(known)
        self._spread = Spread(known, match)

    def compare(self, questioned: Trace) -> Opinion[WarpingExplanation]:
        fit = self._spread.fit(questioned, SHARES)
        found = tuple(habits(questioned, list(compress(self._known, fit.say))))
        why = explain(questioned, self._known, fit, CHANNELS, found)
        return Opinion(why.score, why, (*remarks(questioned, self._known, found), *_worst(why)))


@pair_feature
def match(questioned: Trace, known: Trace) -> Match:
    ours, theirs = channels(questioned), channels(known)
    path = warping_path(questioned, known)
    gaps = path.gaps(ours.movement, theirs.movement)
    # The two clocks tick up to half a sample apart, which says nothing about the writer.
    slope, inverse = (each.take(path.known, axis=0) for each in _slopes(known))
    lag = np.minimum(np.maximum(np.einsum("ij,ij->i", gaps, inverse), -0.5), 0.5)
    gaps -= slope * lag[:, None]
    rhythm = np.log(_spans(ours.motion.t, path.questioned) / _spans(theirs.motion.t, path.known))
    columns = [gaps, rhythm[:, None]]
    if ours.pressure is not None and theirs.pressure is not None:
        columns.append(path.gaps(ours.pressure, theirs.pressure))
    residuals = np.abs(np.concatenate(columns, axis=1))
    groups = len(columns) - 1
    means = residuals @ _GROUP_MEANS[: residuals.shape[1], :groups]
    return Match(path, residuals, np.log(means + _FLOOR) - _USUAL[:groups])


def explain(
    questioned: Trace,
    known: Sequence[Trace],
    fit: Fit,
    names: Sequence[str],
    found: tuple[Habit, ...] = (),
) -> WarpingExplanation:
    """Names only the channels that every match has."""
    count = min(each.residuals.shape[1] for each in fit.matches)
    motions = tuple(map(flow, known))
    return WarpingExplanation(flow(questioned), motions, tuple(names[:count]), found, fit)


@feature
def _slopes(trace: Trace) -> tuple[Floats, Floats]:
    """Each sample's change of the movement channels, and that over its squared length."""
    slope = np.gradient(channels(trace).movement, axis=0)
    return slope, slope / (np.vecdot(slope, slope)[:, None] + 1e-6)


def _spans(t: Floats, samples: Ints) -> Floats:
    """The time that the steps around each step of a path take, and one sample more."""
    along = t[samples.take(np.arange(-_RHYTHM_STEPS, len(samples) + _RHYTHM_STEPS), mode="clip")]
    return along[2 * _RHYTHM_STEPS :] - along[: -2 * _RHYTHM_STEPS] + 0.02


def _worst(why: WarpingExplanation) -> Iterator[str]:
    if why.score < -0.3 and (stretches := why.stretches):
        t, worst = why.questioned.t - why.questioned.t[0], stretches[0]
        yield (
            f"From {t[worst.start]:.1f} s to {t[worst.stop - 1]:.1f} s it differs "
            f"{worst.deviation:.1f} times as much as usual, most in {worst.channel.lower()}."
        )
    elif why.score > -0.1:
        yield "On the whole, it follows the known signatures' movement as closely as is usual."
