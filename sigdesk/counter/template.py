"""A customer's references: the originals, which stay, and a few recent signatures.

The originals are the anchor. A signature joins the references only if they accept it by
themselves, and none is accepted that they do not support. So a chain of small steps, each close to
the last, leads nowhere.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from sigdesk.engine.signer import Signer, enroll
from sigdesk.engine.verdict import Verdict
from sigdesk.fusion.decision import DEFAULT_POLICY, Decision, Policy
from sigdesk.fusion.scale import Comparison
from sigdesk.signature import Signature, Trace

# The log10 ratio of a clear accept.
CLEAR = 1.5
# For any accept, the originals alone must reach this share of the policy's threshold.
LEASH = 0.5


@dataclass(frozen=True, eq=False)
class Judgement:
    """`verdict` is from all references. `anchor` is the originals' ratio, for an accept."""

    verdict: Verdict
    anchor: float | None = None

    @property
    def strayed(self) -> bool:
        """Whether only the recent references would have it accepted."""
        return self.anchor is not None and self.anchor < LEASH * self.verdict.policy.accept

    @property
    def decision(self) -> Decision:
        return Decision.REFER if self.strayed else self.verdict.decision

    @property
    def clear(self) -> bool:
        """Whether the signature is fit to be a reference."""
        verdict = self.verdict
        return (
            verdict.comparison is Comparison.PEN
            and verdict.log10_lr >= min(CLEAR, verdict.scale.calibration.upper)
            and self.anchor is not None
            and self.anchor >= max(verdict.policy.accept, DEFAULT_POLICY.accept)
        )


class Template:
    def __init__(self, originals: Sequence[Signature], recent: Sequence[Signature] = ()) -> None:
        self._originals = originals
        self._recent = recent
        self.signer = enroll([*originals, *recent])

    @cached_property
    def _anchor(self) -> Signer:
        return enroll(self._originals)

    def judge(self, trace: Trace, policy: Policy = DEFAULT_POLICY) -> Judgement:
        verdict = self.signer.verify(trace, policy=policy)
        if verdict.decision is not Decision.ACCEPT:
            return Judgement(verdict)
        return Judgement(
            verdict, (self._anchor.verify(trace) if self._recent else verdict).log10_lr
        )
