"""A signer's histograms zone by zone, and the explanation that every zone expert gives."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from sigdesk.scan.alignment import Alignment, align
from sigdesk.scan.descriptors import Descriptor, Features
from sigdesk.scan.lbp import Patterns
from sigdesk.signature import Floats

_TRAINED_COUNT = 5  # of references, behind the global SVMs' training pairs


def spread(known: Floats, prior: Floats) -> Floats:
    """The standard deviation over the first axis, with the population's as one more observation.

    This is the paper's equation 4. The prior stands in for its constant, and for the whole of it
    when there is one reference. Its share stops falling at five, or a bin that is empty in fifty
    references would make any ink there look like a huge difference.
    """
    share = 1 / min(len(known), _TRAINED_COUNT)
    own = known.var(axis=0) * len(known) / max(len(known) - 1, 1)
    return np.sqrt((1 - share) * own + share * prior.astype(np.float32) ** 2)


@dataclass(frozen=True, eq=False)
class KnownZones:
    """One descriptor of each known signature, (known, zones, bins), and its spread."""

    descriptor: Descriptor
    histograms: Floats
    spread: Floats

    @classmethod
    def of(
        cls, descriptor: Descriptor, known: Sequence[Features], patterns: Patterns, prior: Floats
    ) -> KnownZones:
        histograms = np.stack([descriptor.histograms(each, patterns) for each in known])
        return cls(descriptor, histograms, spread(histograms, prior))


@dataclass(frozen=True, eq=False)
class ZoneView:
    """What one SVM saw of one descriptor. Rows follow `descriptor.grid.zones`."""

    known: KnownZones
    questioned: Floats  # (zones, bins)
    score: float

    @property
    def descriptor(self) -> Descriptor:
        return self.known.descriptor

    @cached_property
    def deviation(self) -> Floats:
        """Each zone's distance from the known mean, in the signer's own variation: 1 is usual."""
        known = self.known.histograms
        squared = ((self.questioned - known.mean(axis=0)) ** 2).sum(axis=1)
        expected = (self.known.spread**2).sum(axis=1) * (1 + 1 / len(known))
        return np.sqrt(squared / expected)


@dataclass(frozen=True, eq=False)
class ZoneExplanation:
    """The expert's score is the mean of its views' scores."""

    questioned: Features
    known: tuple[Features, ...]
    patterns: Patterns
    views: tuple[ZoneView, ...]
    _alignments: dict[int, Alignment] = field(default_factory=dict, init=False, repr=False)

    def alignment(self, known: int) -> Alignment:
        """The questioned signature aligned to a known one, as training does. No score uses it."""
        if known not in self._alignments:
            self._alignments[known] = align(self.questioned, self.known[known])
        return self._alignments[known]
