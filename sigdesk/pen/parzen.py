"""The global expert of the pen paper: Parzen windows on the best global features."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sigdesk.expert import Opinion
from sigdesk.models import Models
from sigdesk.pen.global_features import (
    FEATURES,
    GlobalFeature,
    comparable,
    difference,
    global_features,
)
from sigdesk.signature import Floats, Ints, Trace

MODEL = "pen-features"
# The population's spread counts as this many known signatures.
PRIOR_WEIGHT = 4.0
# In window widths. Several features jump when one loop more or less is counted.
FARTHEST = 4.0


@dataclass(frozen=True)
class FeatureView:
    """One feature. `known`, `questioned` and `width` are on the axis that Parzen works on,
    which is logarithmic for ratios and counts; `value` and `known_values` are as measured."""

    feature: GlobalFeature
    value: float
    known_values: Floats
    questioned: float
    known: Floats
    width: float

    @property
    def deviation(self) -> float:
        """Window widths from the known signatures' mean, positive when larger."""
        return float(self.questioned - self.known.mean()) / self.width

    def density(self, at: Floats) -> Floats:
        """The Parzen density of this feature alone."""
        bells = np.exp(-0.5 * ((at[:, None] - self.known) / self.width) ** 2)
        return bells.mean(axis=1) / (self.width * np.sqrt(2 * np.pi))


@dataclass(frozen=True)
class ParzenExplanation:
    """`used` indexes FEATURES. The other arrays have a column for each of the 100, and `gaps`,
    questioned minus known on the comparable scale, has a row for each known signature."""

    used: Ints
    values: Floats
    known_values: Floats
    gaps: Floats
    widths: Floats

    @property
    def features(self) -> tuple[FeatureView, ...]:
        """The features that gave the score, the most deviant first."""
        axis = comparable(self.values)
        views = (
            FeatureView(
                feature=FEATURES[i],
                value=float(self.values[i]),
                known_values=self.known_values[:, i],
                questioned=float(axis[i]),
                known=axis[i] - self.gaps[:, i],
                width=float(self.widths[i]),
            )
            for i in self.used
        )
        return tuple(sorted(views, key=lambda view: -abs(view.deviation)))


class Parzen:
    """The log density per feature, relative to a window's peak, so that signers compare."""

    def __init__(
        self, known: Sequence[Trace], models: Models, count: int = 40, order: str = "ranking"
    ) -> None:
        model = models.table(MODEL)
        self._values = np.array([global_features(trace) for trace in known])
        self._known = comparable(self._values)
        self._widths = window_widths(self._known, np.array(model["spread"]))
        ranked = np.array(model[order]) - 1
        self._ranked = ranked[np.isfinite(self._widths[ranked])]
        self._count = count

    def compare(self, questioned: Trace) -> Opinion[ParzenExplanation]:
        values = global_features(questioned)
        used = self._ranked[np.isfinite(values[self._ranked])][: self._count]
        gaps = difference(comparable(values), self._known)
        score = log_density(costs(gaps, self._widths)[:, used].sum(axis=-1)) / len(used)
        explanation = ParzenExplanation(used, values, self._values, gaps, self._widths)
        return Opinion(float(score), explanation, _remarks(explanation))


def variances(known: Floats) -> Floats:
    """The unbiased variance of each comparable feature; zero for a single signature."""
    gaps = difference(known[:, None], known)
    return (gaps**2).sum(axis=(0, 1)) / max(2 * len(known) * (len(known) - 1), 1)


def window_widths(known: Floats, population: Floats) -> Floats:
    """The signer's spread, shrunk toward the population's. NaN unless all have the feature."""
    own = len(known) - 1
    return np.sqrt((own * variances(known) + PRIOR_WEIGHT * population**2) / (own + PRIOR_WEIGHT))


def costs(gaps: Floats, widths: Floats) -> Floats:
    """Minus the logarithm of a Gaussian window, feature by feature."""
    return 0.5 * np.minimum((gaps / widths) ** 2, FARTHEST**2)


def log_density(summed_costs: Floats) -> Floats:
    """The logarithm of the mean window, over the known signatures along the last axis."""
    return np.logaddexp.reduce(-summed_costs, axis=-1) - np.log(summed_costs.shape[-1])


def _remarks(explanation: ParzenExplanation) -> tuple[str, ...]:
    used = explanation.used
    gaps = explanation.gaps[:, used] / explanation.widths[used]
    beyond = np.maximum(gaps.min(axis=0), 0) + np.minimum(gaps.max(axis=0), 0)
    return tuple(
        f"“{FEATURES[used[i]].name}” is far {'above' if beyond[i] > 0 else 'below'} "
        "that of every known signature."
        for i in np.argsort(-np.abs(beyond))[:2]
        if abs(beyond[i]) > FARTHEST
    )
