"""Per-signer SVMs: the known signatures against a shipped cohort of other people's."""

from collections.abc import Sequence

import numpy as np

from sigdesk.expert import Opinion
from sigdesk.models import Models
from sigdesk.scan.descriptors import DESCRIPTORS, HogDescriptor, features, trained, trained_patterns
from sigdesk.scan.grids import CARTESIAN
from sigdesk.scan.svm import Svm, fit_signer
from sigdesk.scan.zones import KnownZones, ZoneExplanation, ZoneView
from sigdesk.signature import Scan

COHORT_STEP = 1 / 255  # the cohort's histograms are stored as bytes

_COST = 100.0
_REMARKABLE = 3.0
_THIRDS = (
    ("upper left", "top", "upper right"),
    ("left", "middle", "right"),
    ("lower left", "bottom", "lower right"),
)


class SignerSvms:
    """One SVM per descriptor, averaged; or if `joined`, one on their concatenation."""

    def __init__(
        self,
        known: Sequence[Scan],
        models: Models,
        descriptors: Sequence[str],
        joined: bool = False,
    ) -> None:
        self._known = tuple(map(features, known))
        self._patterns = trained_patterns(models)
        zones = [
            KnownZones.of(
                DESCRIPTORS[name], self._known, self._patterns, trained(models, f"prior/{name}")
            )
            for name in descriptors
        ]
        inputs = [zones] if joined else [[each] for each in zones]
        self._machines = [(parts, _fit(parts, models)) for parts in inputs]

    def compare(self, questioned: Scan) -> Opinion[ZoneExplanation]:
        found = features(questioned)
        views: list[ZoneView] = []
        for parts, svm in self._machines:
            histograms = [part.descriptor.histograms(found, self._patterns) for part in parts]
            score = float(svm(np.concatenate(histograms, axis=None)[None])[0])
            views += (ZoneView(*pair, score) for pair in zip(parts, histograms, strict=True))
        score = float(np.mean([view.score for view in views]))
        explanation = ZoneExplanation(found, self._known, self._patterns, tuple(views))
        return Opinion(score, explanation, _remarks(views))


def _fit(parts: Sequence[KnownZones], models: Models) -> Svm:
    names = [part.descriptor.name for part in parts]
    own = np.hstack([part.histograms.reshape(len(part.histograms), -1) for part in parts])
    cohort = np.hstack([trained(models, f"cohort/{name}") for name in names])
    # Squared distances add up when descriptors are joined.
    gamma = 1 / sum(1 / float(trained(models, f"gamma/{name}")) for name in names)
    return fit_signer(own, cohort * np.float32(COHORT_STEP), gamma, _COST)


def _remarks(views: Sequence[ZoneView]) -> tuple[str, ...]:
    """Only Cartesian zones have places that a reader can find."""
    descriptor = views[0].descriptor
    if any(view.descriptor.grid is not CARTESIAN for view in views):
        return ()
    deviation = np.mean([view.deviation for view in views], axis=0)
    zone, times = CARTESIAN.zones[deviation.argmax()], deviation.max()
    if times < _REMARKABLE or np.mean([view.score for view in views]) > 0:
        return ()
    column, row = (3 * zone.centre).astype(int)
    place = f"In the {_THIRDS[row][column]} part of" if zone.level else "Throughout"
    amount = f"{times:.1f} times as much as is usual for this signer"
    if isinstance(descriptor, HogDescriptor):
        return (f"{place} the signature, the directions of the strokes differ {amount}.",)
    return (f"{place} the signature, the texture of the strokes differs {amount}.",)
