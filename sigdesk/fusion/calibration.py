"""From a fused score to a likelihood ratio, and from the ratio to words."""

from dataclasses import dataclass

# Upper ends in log10 of the steps of the verbal scale.
_VERBAL_SCALE = ((1, "weak"), (2, "moderate"), (3, "moderately strong"), (float("inf"), "strong"))
_NO_SUPPORT = 0.3


@dataclass(frozen=True)
class Calibration:
    """A line from score to log10 ratio, cut off where the calibration data runs out."""

    slope: float
    offset: float
    lower: float
    upper: float

    def log10_lr(self, score: float) -> float:
        return max(self.lower, min(self.upper, self.slope * score + self.offset))

    def score_at(self, log10_lr: float) -> float:
        """The fused score on the line at this ratio, such as that of a decision threshold."""
        return (log10_lr - self.offset) / self.slope


def as_odds(log10_lr: float) -> str:
    """The ratio to two digits, such as "45 to 1"."""
    odds = f"{float(f'{10 ** abs(log10_lr):.2g}'):,g}"
    return f"{odds} to 1" if log10_lr >= 0 else f"1 to {odds}"


def in_words(log10_lr: float) -> str:
    """The strength and direction of the evidence, as a sentence."""
    if abs(log10_lr) < _NO_SUPPORT:
        return "The comparison supports neither the signer's own hand nor an imitation."
    strength = next(words for below, words in _VERBAL_SCALE if abs(log10_lr) < below)
    sides = ("the signer's own hand", "a skilled imitation")
    favoured, other = sides if log10_lr > 0 else sides[::-1]
    return f"The comparison gives {strength} support for {favoured} over {other}."
