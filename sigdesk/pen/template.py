"""What the warping experts share: matches with each known signature, made into one score.

A cost is the logarithm of a residual. Its mean rewards the stretches that match very closely, which
only the signer achieves, and forgives a stroke that was added or left out.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from sigdesk.pen.alignment import Path, align
from sigdesk.pen.channels import channels
from sigdesk.signature import Floats, Trace, pair_feature

# The score comes from this many known signatures, and most from the one that fits best.
NEAREST = 5
# How far the signer's own spread is believed, were there endless known signatures. It stays below
# 1 because one sitting says little about another day.
TRUST = 0.72
# A wrong file among the known signatures must not make the signer seem more variable than this.
LOOSEST = 0.3
# Per unit of the logarithm of the path's length: a longer path is repeated less closely.
COMPLEXITY = 0.1
# The power to which a stretch's steadiness is raised to give its weight.
STEADINESS = 0.25
_USUAL_LENGTH = 15.0
_MOST_GROUPS = 2
_STEP_PENALTY = 1.0
_AROUND = np.hanning(11) / np.hanning(11).sum()


@dataclass(frozen=True, eq=False)
class Match:
    """At each step of `path`: a residual per channel, and a cost per group of channels.

    A cost of 0 is usual between two signatures that one person made in one sitting.
    """

    path: Path
    residuals: Floats
    costs: Floats


@pair_feature
def warping_path(questioned: Trace, known: Trace) -> Path:
    """Pressure has no say, so that the path is the same on a device without it."""
    return align(channels(questioned).guide, channels(known).guide, _STEP_PENALTY)


@dataclass(frozen=True, eq=False)
class Fit:
    """A questioned signature against all known ones. `weights[k]` and `costs[k]` follow
    `matches[k].path` and give `distances[k]`: 0 is usual for this signer, and imitations lie near
    0.6. `say` is each known signature's share of the score."""

    matches: tuple[Match, ...]
    weights: tuple[Floats, ...]
    costs: tuple[Floats, ...]
    distances: Floats
    say: Floats


class Spread:
    """How much a signer varies, as a whole and from stretch to stretch."""

    def __init__(self, known: Sequence[Trace], match: Callable[[Trace, Trace], Match]) -> None:
        self._known, self._match = tuple(known), match
        # Neighbours in the list were most likely signed in one sitting, as the nearest will be.
        pairs = [(a, b) for a, b in combinations(range(len(known)), 2) if b - a < NEAREST]
        matches = [match(known[a], known[b]) for a, b in pairs]
        trust = TRUST * (1 - 1 / min(len(known), NEAREST))
        length = np.median([channels(trace).length for trace in known])
        prior = COMPLEXITY * np.log(length / _USUAL_LENGTH)
        self._usual = np.full(_MOST_GROUPS, prior)
        if matches:
            groups = min(found.costs.shape[1] for found in matches)
            means = np.array([found.costs[:, :groups].mean(axis=0) for found in matches])
            own = np.minimum(means, np.median(means, axis=0) + LOOSEST / 2).mean(axis=0)
            self._usual[:groups] += trust * np.clip(own - prior, -2 * LOOSEST, LOOSEST)

        seen: list[list[Floats]] = [[] for _ in known]
        for (a, b), found in zip(pairs, matches, strict=True):
            cost = found.costs[:, 0] - found.costs[:, 0].mean()
            seen[a].append(found.path.per_questioned(cost))
            seen[b].append(found.path.reversed().per_questioned(cost))
        self._stability = [
            np.exp(-STEADINESS * _smoothed(np.sum(costs, axis=0) / (len(costs) + 1)))
            if costs
            else np.ones(len(channels(trace).guide))
            for trace, costs in zip(known, seen, strict=True)
        ]

    def fit(self, questioned: Trace, shares: Sequence[float]) -> Fit:
        """`shares` weighs the groups of channels. Groups that a match lacks are left out."""
        matches = tuple(self._match(questioned, known) for known in self._known)
        weights, costs = [], []
        for found, stability in zip(matches, self._stability, strict=True):
            share = np.array(shares[: found.costs.shape[1]])
            share /= share.sum()
            costs.append(found.costs @ share - self._usual[: len(share)] @ share)
            weight = stability[found.path.known]
            weights.append(weight * (len(weight) / weight.sum()))
        distances = np.array([w @ c / len(w) for w, c in zip(weights, costs, strict=True)])
        say = np.maximum(NEAREST - distances.argsort().argsort(), 0)
        return Fit(matches, tuple(weights), tuple(costs), distances, say / say.sum())


def _smoothed(values: Floats) -> Floats:
    return np.convolve(values, _AROUND)[len(_AROUND) // 2 :][: len(values)]
