"""The three ways to score SIFT matches. Each takes the median over the known signatures."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sigdesk.expert import Opinion
from sigdesk.models import Models
from sigdesk.scan.descriptors import trained
from sigdesk.scan.sift import Matches, keypoints, match
from sigdesk.scan.svm import fit_signer
from sigdesk.signature import Floats, Scan

_PARTNERS = 4  # all pairs of five references, and no more per reference when there are fifty
_COST = 5.0
_REMARKABLE = 0.4  # of the votes that are usual among the references


@dataclass(frozen=True, eq=False)
class SiftExplanation:
    """The matches with each known signature, and the score that they gave."""

    matches: tuple[Matches, ...]
    scores: Floats


class MatchPercentage:
    """SIFT-MP: the share of all matches that the most voted transformation has."""

    def __init__(self, known: Sequence[Scan], models: Models) -> None:
        self._known = tuple(map(keypoints, known))
        self._among_known = [
            match(self._known[index], self._known[index - step])
            for index in range(len(known))
            for step in range(1, min(_PARTNERS + 1, len(known)))
        ]
        self._votes = [pair.histogram.max() for pair in self._among_known]

    def compare(self, questioned: Scan) -> Opinion[SiftExplanation]:
        matches = tuple(match(keypoints(questioned), known) for known in self._known)
        scores = self._scores(matches)
        return Opinion(
            float(np.median(scores)), SiftExplanation(matches, scores), self._remarks(matches)
        )

    def _scores(self, matches: Sequence[Matches]) -> Floats:
        return np.array([each.histogram.max() / max(len(each.bins), 1) for each in matches])

    def _remarks(self, matches: Sequence[Matches]) -> tuple[str, ...]:
        if not self._votes:
            return ()
        votes, usual = np.median([each.histogram.max() for each in matches]), np.median(self._votes)
        if votes >= min(_REMARKABLE * usual, min(self._votes)):
            return ()
        return (
            f"It typically shares {votes:.0f} of its small details with a known signature, where"
            f" the known signatures share {usual:.0f} with each other.",
        )


class MatchRatio(MatchPercentage):
    """SIFT-MR: the votes of the most voted transformation, over those among the references."""

    def __init__(self, known: Sequence[Scan], models: Models) -> None:
        super().__init__(known, models)
        usual = trained(models, "sift/same").max(axis=1).astype(float) ** 2 * len(self._known[0])
        self._usual = max(float(np.mean(self._votes or usual)), 1.0)

    def _scores(self, matches: Sequence[Matches]) -> Floats:
        return np.array([each.histogram.max() / self._usual for each in matches])


class TransformationHistogram(MatchPercentage):
    """SIFT-TH: a per-signer SVM on all the bins.

    Its negatives are shipped histograms of pairs by different writers, since a cohort's keypoints
    would let its signatures be redrawn. A lone reference has no pairs, and borrows other writers'.
    """

    def __init__(self, known: Sequence[Scan], models: Models) -> None:
        super().__init__(known, models)
        own = [pair.vector for pair in self._among_known] or trained(models, "sift/same")
        others, gamma = trained(models, "sift/different"), float(trained(models, "gamma/sift"))
        self._svm = fit_signer(np.array(own, np.float32), others, gamma, _COST)

    def _scores(self, matches: Sequence[Matches]) -> Floats:
        return self._svm(np.stack([each.vector for each in matches]))
