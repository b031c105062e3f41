"""The time-warping expert: what still differs once two signatures are brought into step."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from sigdesk.expert import Opinion
from sigdesk.models import Models
from sigdesk.pen.alignment import Path
from sigdesk.pen.channels import MOVEMENT, PRESSURE, channels
from sigdesk.pen.habits import Habit, habits, remarks
from sigdesk.pen.motion import Motion, flow
from sigdesk.pen.template import Fit, Match, Spread, warping_path
from sigdesk.signature import Floats, Trace, feature, pair_feature

CHANNELS = (*MOVEMENT, "Rhythm", *PRESSURE)
# Of movement and pressure. The learned expert also sees movement, and only this one pressure.
SHARES = (0.5, 0.5)
# The mean costs of the two between signatures of one sitting.
_USUAL = (-1.41, -1.3)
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
    paths: tuple[Path, ...]
    channels: tuple[str, ...]
    residuals: Floats
    distances: Floats
    stability: Floats
    deviation: Floats
    say: Floats
    habits: tuple[Habit, ...]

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
    gaps = ours.movement[path.questioned] - theirs.movement[path.known]
    # The two clocks tick up to half a sample apart, which says nothing about the writer.
    slope = _slopes(known)[path.known]
    lag = np.vecdot(gaps, slope) / (np.vecdot(slope, slope) + 1e-6)
    gaps -= slope * lag.clip(-0.5, 0.5)[:, None]
    rhythm = _pace(ours.motion.t[path.questioned]) - _pace(theirs.motion.t[path.known])
    groups = [np.abs(np.column_stack([gaps, rhythm]))]
    if ours.pressure is not None and theirs.pressure is not None:
        groups.append(np.abs(ours.pressure[path.questioned] - theirs.pressure[path.known]))
    costs = np.log(np.column_stack([group.mean(axis=1) for group in groups]) + _FLOOR)
    return Match(path, np.hstack(groups), costs - _USUAL[: len(groups)])


def explain(
    questioned: Trace,
    known: Sequence[Trace],
    fit: Fit,
    names: Sequence[str],
    found: tuple[Habit, ...] = (),
) -> WarpingExplanation:
    """Brings a fit from the steps of its paths to the questioned samples."""
    count = min(each.residuals.shape[1] for each in fit.matches)
    table = np.array(
        [
            each.path.per_questioned(np.column_stack([w, w * c, each.residuals[:, :count]]))
            for each, w, c in zip(fit.matches, fit.weights, fit.costs, strict=True)
        ]
    )
    stability, cost = fit.say @ table[..., 0], fit.say @ table[..., 1]
    return WarpingExplanation(
        questioned=flow(questioned),
        known=tuple(flow(trace) for trace in known),
        paths=tuple(each.path for each in fit.matches),
        channels=tuple(names[:count]),
        residuals=table[..., 2:],
        distances=fit.distances,
        stability=stability / stability.mean(),
        deviation=np.exp(cost),
        say=fit.say,
        habits=found,
    )


@feature
def _slopes(trace: Trace) -> Floats:
    return np.gradient(channels(trace).movement, axis=0)


def _pace(t: Floats) -> Floats:
    """The logarithm of the time that the steps around each step of a path take."""
    padded = np.concatenate([t[:1].repeat(_RHYTHM_STEPS), t, t[-1:].repeat(_RHYTHM_STEPS)])
    return np.log(padded[2 * _RHYTHM_STEPS :] - padded[: -2 * _RHYTHM_STEPS] + 0.02)


def _worst(why: WarpingExplanation) -> Iterator[str]:
    if why.score < -0.3 and (stretches := why.stretches):
        t, worst = why.questioned.t - why.questioned.t[0], stretches[0]
        yield (
            f"From {t[worst.start]:.1f} s to {t[worst.stop - 1]:.1f} s it differs "
            f"{worst.deviation:.1f} times as much as usual, most in {worst.channel.lower()}."
        )
    elif why.deviation.max() < 3 and why.score > -0.1:
        yield "Its movement follows the known signatures about as closely as is usual."
