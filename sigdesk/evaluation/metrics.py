"""Error rates in percent, from scores alone. A score at or above the threshold is accepted."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from sigdesk.signature import Floats


@dataclass(frozen=True, eq=False)
class Curve:
    """Both error rates at every threshold that changes them: the points of a ROC or DET curve."""

    thresholds: Floats
    far: Floats
    frr: Floats


@dataclass(frozen=True)
class OperatingPoint:
    """The rates at one threshold. `der`, the distinguishing error rate, is their mean."""

    far: float
    frr: float
    der: float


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
    return float(crossing(rates.far, rates.frr))


def crossing(falling: Floats, rising: Floats) -> Floats:
    """Where two rates meet along the last axis. `rising` starts below and ends above."""
    after = np.argmax(rising >= falling, axis=-1, keepdims=True)
    gap, next_gap, rate, next_rate = (
        np.take_along_axis(values, place, axis=-1)[..., 0]
        for values in (rising - falling, rising)
        for place in (after - 1, after)
    )
    return rate + (next_rate - rate) * gap / (gap - next_gap)


def eer_threshold(genuine: ArrayLike, forged: ArrayLike) -> float:
    """The middle of the gap between scores where the two rates are nearest to each other."""
    rates = curve(genuine, forged)
    nearest = int(np.argmin(np.abs(rates.far - rates.frr)[:-1]))
    return float(rates.thresholds[max(nearest - 1, 0) : nearest + 1].mean())


def operating_point(genuine: ArrayLike, forged: ArrayLike, threshold: float) -> OperatingPoint:
    accepted, rejected = float(far(forged, threshold)), float(frr(genuine, threshold))
    return OperatingPoint(accepted, rejected, (accepted + rejected) / 2)


def best_point(genuine: ArrayLike, forged: ArrayLike) -> OperatingPoint:
    """The rates at the threshold with the lowest DER."""
    rates = curve(genuine, forged)
    return operating_point(genuine, forged, rates.thresholds[np.argmin(rates.far + rates.frr)])


def deviate(rate: ArrayLike) -> Floats:
    """A rate on the axis of a DET plot, where normally distributed scores give a straight line."""
    return np.vectorize(NormalDist().inv_cdf)(np.asarray(rate) / 100)


def tippett(log10_lrs: ArrayLike) -> tuple[Floats, Floats]:
    """Each distinct ratio in ascending order, and the percentage that are at least as large."""
    values = np.unique(log10_lrs)
    return values, far(log10_lrs, values)


def cllr(genuine: ArrayLike, forged: ArrayLike) -> float:
    """The cost of log10 likelihood ratios, in bits: 0 is perfect, 1 is no better than silence."""
    missed = np.logaddexp(0, -np.log(10) * np.asarray(genuine)).mean()
    misled = np.logaddexp(0, np.log(10) * np.asarray(forged)).mean()
    return float((missed + misled) / (2 * np.log(2)))
