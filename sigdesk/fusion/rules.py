"""Score normalisation and the rules that join the experts' scores into one."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

# One expert far out of its range, on a signature unlike any it has met, must not outvote the rest.
FARTHEST = 5.0
# Experts mostly agree, so those who spoke say much of what an absent one would have. This share
# of its weight goes to neither side.
_UNFORESEEN = 0.1


class Rule(StrEnum):
    SUM = "sum"
    MAX = "max"


@dataclass(frozen=True)
class Fusion:
    """Each expert's centre, spread and weight. For a what-if, `replace` the weights or the rule.

    The centre lies midway between genuine and forged scores. An expert that is absent counts for
    neither side, and weakens the result.
    """

    centres: Mapping[str, float]
    spreads: Mapping[str, float]
    weights: Mapping[str, float]
    rule: Rule = Rule.SUM

    def normalised(self, scores: Mapping[str, float]) -> dict[str, float]:
        """The scores of the experts that have a weight, in standard deviations from the centre."""
        return {
            name: max(-FARTHEST, min(FARTHEST, (score - self.centres[name]) / self.spreads[name]))
            for name, score in scores.items()
            if name in self.weights
        }

    def contributions(self, scores: Mapping[str, float]) -> dict[str, float]:
        """Each expert's part of the fused score. The parts add up to it."""
        normalised = self.normalised(scores)
        if self.rule is Rule.SUM:
            total = sum(
                w * (1 if n in normalised else _UNFORESEEN) for n, w in self.weights.items()
            )
            return {name: self.weights[name] * z / (total or 1) for name, z in normalised.items()}
        heard = (name for name in normalised if self.weights[name] > 0)
        best = max(heard, key=normalised.__getitem__, default=None)
        return {name: z if name == best else 0.0 for name, z in normalised.items()}

    def fuse(self, scores: Mapping[str, float]) -> float:
        return float(sum(self.contributions(scores).values()))
