"""Error rates from scores alone. A score at or above the threshold is accepted; rates are percent."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from sigdesk.signature import Floats


@dataclass(frozen=True, eq=False)
class Curve:
    """Both error rates at every threshold that changes them: the points of a ROC or DET curve."""

    thresholds: Floats
    far: Floats
    frr: Floats


def far(forged: ArrayLike, threshold: ArrayLike) -> Floats:
    """The false accept rate at each threshold."""
    return 100 - frr(forged, threshold)


def frr(genuine: ArrayLike, threshold: ArrayLike) -> Floats:
    """The false reject rate at each threshold."""
    ordered = np.sort(np.ravel(genuine))
    return 100 * np.searchsorted(ordered, threshold) / len(ordered)


def curve(genuine: ArrayLike, forged: ArrayLike) -> Curve:
    thresholds = np.append(np.union1d(genuine, forged), np.inf)
    return Curve(thresholds, far(forged, thresholds), frr(genuine, thresholds))


def eer(genuine: ArrayLike, forged: ArrayLike) -> float:
    """The equal error rate, interpolated between the two thresholds where the rates cross."""
    rates = curve(genuine, forged)
    gap = rates.frr - rates.far
    after = int(np.argmax(gap >= 0))
    around = [max(after - 1, 0), after]
    return float(np.interp(0, gap[around], rates.frr[around]))


def cllr(genuine: ArrayLike, forged: ArrayLike) -> float:
    """The cost of log10 likelihood ratios, in bits: 0 is perfect, 1 is no better than silence."""
    missed = np.logaddexp(0, -np.log(10) * np.asarray(genuine)).mean()
    misled = np.logaddexp(0, np.log(10) * np.asarray(forged)).mean()
    return float((missed + misled) / (2 * np.log(2)))
