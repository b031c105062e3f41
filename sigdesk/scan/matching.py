"""Matches each small part of one signature with the most similar part of another.

The networks, the stroke matcher and the ink flow each have their own costs, and share the rest.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean
from typing import ClassVar

import numpy as np

from sigdesk.expert import Opinion
from sigdesk.models import Models
from sigdesk.scan import canvas
from sigdesk.signature import Floats, Ints, Scan

# A signer's own spread never wholly replaces the population's: with two references it counts
# for 33%, with five for 60%, and never for more than this.
_MOST_TRUST = 0.82
_PRIOR_REFERENCES = 1.5
_LEAST = 0.02  # stands in for the distance between a signature and its copy
_REMARKABLE = 1.5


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
    """For each part of one signature, its partner in the other and how far they lie apart."""

    parts: Parts
    partners: Ints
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
        return max((self.questioned.distance + self.known.distance) / 2, _LEAST)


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
    """Each part goes to its nearest, so that one part may be the partner of several or of none."""
    first, second = questioned.vectors, known.vectors
    costs = -first @ second.T
    costs += np.einsum("ij,ij->i", first, first)[:, None] / 2
    costs += np.einsum("ij,ij->i", second, second) / 2

    def side(parts: Parts, table: Floats) -> Side:
        partners = table.argmin(axis=1)
        return Side(parts, partners, np.sqrt(np.abs(table[np.arange(len(table)), partners])))

    return Match(side(questioned, costs), side(known, costs.T))


class Matcher:
    """The score is the logarithm of the signer's usual distance over the questioned one's."""

    prior: ClassVar[float]  # the usual distance of the calibration writers
    remark: ClassVar[str] = ""

    def __init__(self, known: Sequence[Scan], models: Models) -> None:
        self._known = tuple(known)
        self._models = models
        self._shape = canvas.shape_of(known)
        pairs = [self.match(*pair).distance for pair in combinations(known, 2)]
        self._usual = usual_distance(pairs, len(known), self.prior)

    def match(self, questioned: Scan, known: Scan) -> Match:
        raise NotImplementedError

    def compare(self, questioned: Scan) -> Opinion[MatchExplanation]:
        matches = tuple(self.match(questioned, known) for known in self._known)
        times = fmean(each.distance for each in matches) / self._usual
        remarks = (self.remark.format(times),) if self.remark and times > _REMARKABLE else ()
        return Opinion(-math.log(times), MatchExplanation(matches, self._usual), remarks)


def usual_distance(pairs: Sequence[float], references: int, prior: float) -> float:
    """The mean distance between the known signatures, shrunk toward the population's."""
    trust = _MOST_TRUST * (references - 1) / (references - 1 + _PRIOR_REFERENCES)
    return prior * (fmean(pairs) / prior) ** trust if pairs else prior
