"""What the canvas takes away from the matchers: the signature's proportions and its tilt."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sigdesk.expert import Opinion
from sigdesk.models import Models
from sigdesk.scan import canvas
from sigdesk.scan.centreline import centreline
from sigdesk.scan.measures import Gauge, Measure, judge, remarks
from sigdesk.signature import Floats, Scan, feature

_GAUGES = (
    Gauge("Width to height (logarithm)", 0.14, "The writing is flatter", "The writing is taller"),
    Gauge("Tilt (radians)", 0.055, "The baseline falls more", "The baseline rises more"),
    Gauge(
        "Length of line for the size (logarithm)",
        0.08,
        "The writing is denser",
        "The writing is more open",
    ),
)


@dataclass(frozen=True, eq=False)
class ProportionsExplanation:
    measures: tuple[Measure, ...]


class Proportions:
    def __init__(self, known: Sequence[Scan], models: Models) -> None:
        self._known = np.array([_numbers(scan) for scan in known])

    def compare(self, questioned: Scan) -> Opinion[ProportionsExplanation]:
        measures = judge(_GAUGES, _numbers(questioned), self._known)
        score = sum(measure.contribution for measure in measures)
        return Opinion(score, ProportionsExplanation(measures), (*remarks(_GAUGES, measures),))


@feature
def _numbers(scan: Scan) -> Floats:
    points = centreline(scan).points
    return np.array([canvas.aspect(points), canvas.tilt(points), np.log(len(points))])
