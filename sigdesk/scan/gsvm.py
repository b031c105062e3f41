"""Global SVMs: trained once, on how genuine and forged signatures differ from references."""

from collections.abc import Sequence

import numpy as np

from sigdesk.expert import Opinion
from sigdesk.models import Models
from sigdesk.scan.descriptors import DESCRIPTORS, features, trained, trained_patterns
from sigdesk.scan.svm import Svm
from sigdesk.scan.zones import KnownZones, ZoneExplanation, ZoneView
from sigdesk.signature import Floats, Scan

DIFFERENCE_STEP = 1 / 8  # support vectors are stored as bytes
GLOBAL_DESCRIPTORS = ("hog-cartesian", "hog-polar", "lbp-5x5a-best")


def differences(questioned: Floats, known: KnownZones) -> Floats:
    """Equation 3 without its sign: a row per reference, in standard deviations of each bin."""
    apart = abs(questioned - known.histograms) / known.spread
    return np.minimum(apart, 255 * DIFFERENCE_STEP).reshape(len(apart), -1)


def model_key(descriptor: str, aligned: bool) -> str:
    return f"{'aligned' if aligned else 'unaligned'}/{descriptor}"


class GlobalSvm:
    """`aligned` picks the SVM whose training pairs were aligned."""

    def __init__(
        self, known: Sequence[Scan], models: Models, descriptor: str, aligned: bool
    ) -> None:
        self._known = tuple(map(features, known))
        self._patterns = trained_patterns(models)
        prior = trained(models, f"prior/{descriptor}")
        self._zones = KnownZones.of(DESCRIPTORS[descriptor], self._known, self._patterns, prior)
        vectors, weights, bias, gamma = (
            trained(models, f"{model_key(descriptor, aligned)}/{part}")
            for part in ("vectors", "weights", "bias", "gamma")
        )
        self._svm = Svm(vectors * np.float32(DIFFERENCE_STEP), weights, float(bias), float(gamma))

    def compare(self, questioned: Scan) -> Opinion[ZoneExplanation]:
        found = features(questioned)
        histograms = self._zones.descriptor.histograms(found, self._patterns)
        score = float(self._svm(differences(histograms, self._zones)).mean())
        view = ZoneView(self._zones, histograms, score)
        return Opinion(score, ZoneExplanation(found, self._known, self._patterns, (view,)))
