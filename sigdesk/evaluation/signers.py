"""Scores fitted to one signer, from what enrolment could know: never from a skilled forgery."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sigdesk.evaluation.choices import Normalisation
from sigdesk.evaluation.results import by_writer
from sigdesk.evaluation.trials import Label, Trial


@dataclass(frozen=True)
class Moments:
    """The mean and standard deviation of some scores, or NaN where there are too few."""

    mean: float
    deviation: float

    @classmethod
    def of(cls, values: Sequence[float]) -> Moments:
        if len(values) < 2:
            return cls(np.nan, np.nan)
        return cls(float(np.mean(values)), float(np.std(values, ddof=1)))


@dataclass(frozen=True)
class Landmarks:
    """Where one expert puts this signer's own references, and other people's signatures."""

    own: Moments
    others: Moments

    @property
    def separation(self) -> float:
        """How many standard deviations lie between the two; 0 if that is unknown."""
        gap, spread = self._gap, np.hypot(self.own.deviation, self.others.deviation)
        return float(gap / spread) if gap > 0 and spread > 0 else 0.0

    def normalise(self, score: float, how: Normalisation) -> float:
        """NaN where the landmarks do not allow it."""
        origin, unit = {
            Normalisation.TARGET: (self.own.mean, 1.0),
            Normalisation.IMPOSTOR: (self.others.mean, self.others.deviation),
            Normalisation.BOTH: (self.others.mean, self._gap),
        }[how]
        return (score - origin) / unit if unit > 0 else np.nan

    @property
    def _gap(self) -> float:
        return self.own.mean - self.others.mean


def with_landmarks(trials: Sequence[Trial]) -> Iterator[tuple[Trial, dict[str, Landmarks]]]:
    """The random forgeries stand for other people. None of them helps to judge itself."""
    for group in by_writer(trials):
        strangers = [trial for trial in group if trial.label is Label.RANDOM]
        names = {name for trial in group for name in trial.scores}
        shared = _landmarks(group[0], strangers, names)
        for trial in group:
            if trial.label is Label.RANDOM:
                yield trial, _landmarks(trial, [t for t in strangers if t is not trial], names)
            else:
                yield trial, shared


def normalised(trials: Sequence[Trial], how: Normalisation) -> list[Trial]:
    """Target-dependent normalisation. A score that cannot be normalised is dropped."""
    if how is Normalisation.NONE:
        return list(trials)
    result = []
    for trial, marks in with_landmarks(trials):
        moved = {name: marks[name].normalise(score, how) for name, score in trial.scores.items()}
        scores = {name: score for name, score in moved.items() if np.isfinite(score)}
        own = {
            name: [marks[name].normalise(score, how) for score in trial.left_out.get(name, ())]
            for name in scores
        }
        if scores:
            result.append(replace(trial, scores=scores, left_out=own))
    return result


def _landmarks(trial: Trial, strangers: Sequence[Trial], names: set[str]) -> dict[str, Landmarks]:
    return {
        name: Landmarks(
            Moments.of(trial.left_out.get(name, ())),
            Moments.of([other.scores[name] for other in strangers if name in other.scores]),
        )
        for name in names
    }
