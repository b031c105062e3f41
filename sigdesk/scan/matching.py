"""Matches each small part of one signature with the most similar part of another.

The network, the stroke matcher and the ink flow each have their own costs, and share the rest.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import ClassVar

import numpy as np

from sigdesk.expert import Opinion
from sigdesk.models import Models
from sigdesk.scan import canvas
from sigdesk.scan.ink import ink
from sigdesk.scan.pens import broadened, growth, pen_width
from sigdesk.signature import Floats, Ints, Scan

# A signer's own spread never wholly replaces the population's: with two references it counts
# for 37%, with five for 64%, and never for more than this.
_MOST_TRUST = 0.85
_PRIOR_REFERENCES = 1.3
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
        self._pen = pen_width(known)
        self._spreads: dict[int, float] = {}
        self._usual(0)

    def match(self, questioned: Scan, known: Scan) -> Match:
        raise NotImplementedError

    def compare(self, questioned: Scan) -> Opinion[MatchExplanation]:
        # A broad pen closes loops and merges strokes, which cannot be undone; so the side with
        # the finer pen is given the broad one.
        pen = ink(questioned).stroke_width
        own, theirs = growth(pen, self._pen), growth(self._pen, pen)
        matches = []
        for known in self._known:
            both = broadened(questioned, own), broadened(known, theirs)
            found = self.match(*both)
            sides = _on(questioned, both[0], found.questioned), _on(known, both[1], found.known)
            matches.append(Match(*sides))
        usual = self._usual(theirs)
        times = typical([each.distance for each in matches]) / usual
        remarks = (self.remark.format(times),) if self.remark and times > _REMARKABLE else ()
        return Opinion(-float(np.log(times)), MatchExplanation(tuple(matches), usual), remarks)

    def _usual(self, grown: int) -> float:
        if grown not in self._spreads:
            known = [broadened(scan, grown) for scan in self._known]
            table = np.zeros((len(known), len(known)))
            for i, j in combinations(range(len(known)), 2):
                table[i, j] = table[j, i] = self.match(known[i], known[j]).distance
            self._spreads[grown] = usual_distance(table, self.prior)
        return self._spreads[grown]


def typical(distances: Sequence[float] | Floats) -> float:
    """One distance from those to each known signature."""
    return float(np.mean(distances))


def usual_distance(table: Floats, prior: float) -> float:
    """From the known signatures' distances to each other, shrunk toward the population's."""
    others = len(table) - 1
    if not others:
        return prior
    own = np.mean([typical(np.delete(row, index)) for index, row in enumerate(table)])
    return float(prior * (own / prior) ** (_MOST_TRUST * others / (others + _PRIOR_REFERENCES)))


def _on(scan: Scan, drawn: Scan, side: Side) -> Side:
    """The side with its points in the ink mask of `scan`, which is the picture `drawn` shows."""
    if drawn is scan:
        return side
    return replace(side, parts=replace(side.parts, points=ink(drawn).to_scan(side.points)))
