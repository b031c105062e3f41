"""Judges a few plain numbers of a signature by how far they lie from the signer's own."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from sigdesk.signature import Floats

_PRIOR_REFERENCES = 6
_REMARKABLE = 3.0


@dataclass(frozen=True)
class Gauge:
    """`usual` is most signers' standard deviation. `more` and `less` complete a sentence."""

    title: str
    usual: float
    more: str
    less: str


@dataclass(frozen=True, eq=False)
class Measure:
    """One number of the questioned signature, beside those of the known ones."""

    title: str
    questioned: float
    known: Floats
    deviation: float  # from the known ones' median, in usual deviations
    contribution: float  # its part of the score


def judge(gauges: Sequence[Gauge], questioned: Floats, known: Floats) -> tuple[Measure, ...]:
    """`known` has a row for each signature and a column for each gauge."""
    count = len(known)
    prior = np.array([gauge.usual for gauge in gauges])
    scatter = count * known.var(axis=0) + _PRIOR_REFERENCES * prior**2
    spread = np.sqrt(scatter / (count - 1 + _PRIOR_REFERENCES) * (1 + 1 / count))
    deviations = (questioned - np.median(known, axis=0)) / spread
    # The logarithm keeps one wild measure from outvoting the others.
    contributions = -np.log1p(deviations**2 / 3) / len(gauges)
    columns = zip(gauges, questioned, known.T, deviations, contributions, strict=True)
    return tuple(Measure(g.title, float(q), k, float(z), float(c)) for g, q, k, z, c in columns)


def remarks(gauges: Sequence[Gauge], measures: Sequence[Measure]) -> Iterator[str]:
    for gauge, measure in sorted(
        zip(gauges, measures, strict=True), key=lambda p: p[1].contribution
    ):
        beyond = not measure.known.min() <= measure.questioned <= measure.known.max()
        if beyond and abs(measure.deviation) > _REMARKABLE:
            how = gauge.more if measure.deviation > 0 else gauge.less
            yield f"{how} than in any known signature."
