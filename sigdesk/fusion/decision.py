"""Three outcomes from a likelihood ratio."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import ArrayLike


class Decision(StrEnum):
    ACCEPT = "accept"
    REFER = "refer"
    REJECT = "reject"


@dataclass(frozen=True)
class Rates:
    """Percent of skilled forgeries accepted, of genuine signatures rejected, of all referred."""

    false_accept: float
    false_reject: float
    refer: float


@dataclass(frozen=True)
class Policy:
    """The log10 ratios from which a signature is accepted, and from which it is rejected."""

    accept: float = 1.0
    reject: float = -1.0

    def __post_init__(self) -> None:
        # A ratio of 1 stands for "cannot be judged", which no policy may turn into a decision.
        if not self.reject < 0 < self.accept:
            raise ValueError("a policy rejects below 0 and accepts above 0")

    def decide(self, log10_lr: float) -> Decision:
        if log10_lr >= self.accept:
            return Decision.ACCEPT
        return Decision.REJECT if log10_lr <= self.reject else Decision.REFER

    def rates(self, genuine: ArrayLike, forged: ArrayLike) -> Rates:
        """What this policy does to these log10 ratios. Both classes weigh the same in `refer`."""
        own, imitated = np.asarray(genuine), np.asarray(forged)
        referred = [
            ((side > self.reject) & (side < self.accept)).mean() for side in (own, imitated)
        ]
        return Rates(
            false_accept=100 * float((imitated >= self.accept).mean()),
            false_reject=100 * float((own <= self.reject).mean()),
            refer=100 * float(np.mean(referred)),
        )


DEFAULT_POLICY = Policy()
