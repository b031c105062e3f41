"""Matches each small part of one signature with the most similar part of another.

The network and the stroke matcher describe the parts in their own ways, and share all the rest.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from sigdesk.expert import Opinion
from sigdesk.signature import Floats, Ints, Scan

_PRIOR_PAIRS = 2.0


@dataclass(frozen=True, eq=False)
class Parts:
    """`vectors` has a row for each part, its place included, and `weights` add up to 1.

    `points` is the centreline in the ink mask's (x, y), and `owner` each point's part.
    """

    vectors: Floats
    weights: Floats
    points: Floats
    owner: Ints


@dataclass(frozen=True, eq=False)
class Side:
    """How far each part of one signature lies from its best match in the other."""

    parts: Parts
    costs: Floats

    @property
    def distance(self) -> float:
        return float(self.parts.weights @ self.costs)

    @property
    def points(self) -> Floats:
        """The centreline, as (x, y) in the ink mask."""
        return self.parts.points

    @property
    def difference(self) -> Floats:
        """The cost at each of `points`."""
        return self.costs[self.parts.owner]


@dataclass(frozen=True, eq=False)
class Match:
    questioned: Side
    known: Side

    @property
    def distance(self) -> float:
        return (self.questioned.distance + self.known.distance) / 2


@dataclass(frozen=True, eq=False)
class MatchExplanation:
    """One match for each known signature. `usual` is the cost between two of the signer's own.

    A `difference` of about `usual` or less is ordinary variation; from twice that it stands out.
    """

    matches: tuple[Match, ...]
    usual: float

    @property
    def nearest(self) -> int:
        """Which known signature is most like the questioned one."""
        return int(np.argmin([match.distance for match in self.matches]))


def match(questioned: Parts, known: Parts) -> Match:
    first, second = questioned.vectors, known.vectors
    costs = first @ second.T
    costs -= np.einsum("ij,ij->i", first, first)[:, None] / 2
    costs -= np.einsum("ij,ij->i", second, second) / 2
    return Match(Side(questioned, -costs.max(axis=1)), Side(known, -costs.max(axis=0)))


class Matcher:
    def __init__(self, known: Sequence[Scan], describe: Callable[[Scan], Parts], prior: float):
        self._describe = describe
        self._known = [describe(scan) for scan in known]
        pairs = [match(*pair).distance for pair in combinations(self._known, 2)]
        share = (len(known) - 1) / (len(known) - 1 + _PRIOR_PAIRS)
        self._usual = prior + share * (float(np.mean(pairs)) - prior) if pairs else prior

    def compare(self, questioned: Scan) -> Opinion[MatchExplanation]:
        parts = self._describe(questioned)
        matches = tuple(match(parts, known) for known in self._known)
        distances = [each.distance for each in matches]
        score = self._usual - (min(distances) + float(np.mean(distances))) / 2
        return Opinion(score, MatchExplanation(matches, self._usual))
