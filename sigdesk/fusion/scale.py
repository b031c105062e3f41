"""What scores mean for one profile, one kind of comparison and one number of references."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import numpy as np

from sigdesk.fusion.calibration import Calibration
from sigdesk.fusion.decision import Policy, Rates
from sigdesk.fusion.rules import Fusion
from sigdesk.models import Models
from sigdesk.signature import Floats

FUSED = "fused"


class Comparison(StrEnum):
    SCAN = "scan"  # paper against paper
    PEN = "pen"  # timed trace against timed traces
    SHAPE = "shape"  # traces drawn as ink: against paper, or when they have no timing


@dataclass(frozen=True, eq=False)
class Ranges:
    """Scores of genuine signatures and of skilled forgeries, as evenly spaced quantiles.

    Each array is ascending, and can be treated as a sample of its class.
    """

    genuine: Floats
    forged: Floats


@dataclass(frozen=True, eq=False)
class Scale:
    """`ranges` has each expert's scores and those of FUSED, on the calibration writers.

    `measured` has the log10 ratios of the test writers, on whom nothing was fitted, and
    `measured_writers` their number.
    """

    fusion: Fusion
    calibration: Calibration
    ranges: Mapping[str, Ranges]
    measured: Ranges
    measured_writers: int

    def rates(self, policy: Policy) -> Rates:
        """The error rates that the test writers met under this policy."""
        return policy.rates(self.measured.genuine, self.measured.forged)


def model_name(profile: str, comparison: Comparison) -> str:
    return f"fusion-{profile}-{comparison}"


def load_scale(models: Models, profile: str, comparison: Comparison, references: int) -> Scale:
    """The scale for this many references, interpolated between the numbers that were fitted."""
    model = models.arrays(model_name(profile, comparison))
    counts = model["references"]
    position = np.interp(np.log(references), np.log(counts), np.arange(len(counts)))
    below, above, share = int(position), int(np.ceil(position)), position % 1

    def blend(name: str) -> Any:
        return (1 - share) * model[name][below].astype(float) + share * model[name][above]

    experts = model["experts"].tolist()
    centres, spreads, weights = (
        dict(zip(experts, blend(name).tolist(), strict=True))
        for name in ("centres", "spreads", "weights")
    )
    return Scale(
        Fusion(centres, spreads, weights),
        Calibration(*blend("calibration").tolist()),
        {
            name: Ranges(*both)
            for name, both in zip([*experts, FUSED], blend("ranges"), strict=True)
        },
        Ranges(*blend("measured")),
        int(model["measured_writers"]),
    )
