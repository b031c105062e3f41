"""The histograms that the SVMs compare: one descriptor for each feature, grid and selection."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from numpy.typing import NDArray

from sigdesk.models import Models
from sigdesk.scan.grids import CARTESIAN, POLAR, WHOLE, Grid
from sigdesk.scan.hog import Hog, hog
from sigdesk.scan.lbp import GROUPS, SELECTIONS, Lbp, Patterns, halves, lbp
from sigdesk.scan.preprocessing import Prepared, prepared
from sigdesk.signature import Floats, Ints, Scan, feature

# What only the paper's side experiments need is in a file of its own, and rarely read.
MODEL = "scan-classic"
VARIANTS = "scan-classic-variants"


@dataclass(frozen=True, eq=False)
class Features:
    """One signature's zone features, each computed on first use."""

    prepared: Prepared

    @cached_property
    def hog_cartesian(self) -> Hog:
        return hog(self.prepared, CARTESIAN)

    @cached_property
    def hog_polar(self) -> Hog:
        return hog(self.prepared, POLAR)

    @cached_property
    def lbp(self) -> Lbp:
        return lbp(self.prepared)


@feature
def features(scan: Scan) -> Features:
    return Features(prepared(scan))


@dataclass(frozen=True)
class HogDescriptor:
    name: str
    grid: Grid

    def hog(self, features: Features) -> Hog:
        return features.hog_polar if self.grid is POLAR else features.hog_cartesian

    def histograms(self, features: Features, _patterns: Patterns) -> Floats:
        return self.grid.normalise(self.hog(features).counts)


@dataclass(frozen=True)
class LbpDescriptor:
    """`group` indexes GROUPS. `selection` is one of SELECTIONS, or "all", or "halves" (LBP-1)."""

    name: str
    grid: Grid
    group: int
    selection: str

    def codes(self, patterns: Patterns) -> Ints | None:
        """The pattern that each bin counts, or None where no selection was made."""
        return patterns.chosen(self.group, self.selection) if self.selection in SELECTIONS else None

    def histograms(self, features: Features, patterns: Patterns) -> Floats:
        counts = features.lbp.counts[self.group, : len(self.grid.zones)]
        if (codes := self.codes(patterns)) is not None:
            counts = counts[:, codes]
        return self.grid.normalise(halves(counts) if self.selection == "halves" else counts)


type Descriptor = HogDescriptor | LbpDescriptor

_ALL: tuple[Descriptor, ...] = (
    HogDescriptor("hog-cartesian", CARTESIAN),
    HogDescriptor("hog-polar", POLAR),
    LbpDescriptor("lbp-0-global", WHOLE, 0, "all"),
    LbpDescriptor("lbp-0", CARTESIAN, 0, "all"),
    LbpDescriptor("lbp-1", CARTESIAN, 0, "halves"),
    *(
        LbpDescriptor(f"lbp-{group.name}-{selection}", CARTESIAN, index, selection)
        for selection in SELECTIONS
        for index, group in enumerate(GROUPS)
    ),
)
DESCRIPTORS = {descriptor.name: descriptor for descriptor in _ALL}


def trained(models: Models, key: str) -> NDArray[Any]:
    """An array that `sigdesk.training.scan_classic` wrote."""
    arrays = models.arrays(MODEL)
    return arrays[key] if key in arrays else models.arrays(VARIANTS)[key]


def trained_patterns(models: Models) -> Patterns:
    return Patterns(*trained(models, "patterns"))
