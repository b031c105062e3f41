"""The result of one verification."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from sigdesk.engine.findings import overruled
from sigdesk.fusion.calibration import in_words
from sigdesk.fusion.decision import Decision, Policy
from sigdesk.fusion.rules import Fusion
from sigdesk.fusion.scale import Comparison, Scale
from sigdesk.signature import Finding, Signature

_HEADLINES = {
    Decision.ACCEPT: "Consistent with the signer's own hand",
    Decision.REFER: "Inconclusive: needs a closer look",
    Decision.REJECT: "Probably not the signer's own hand",
}


@dataclass(frozen=True, eq=False)
class Verdict:
    """`questioned` and `known` are what the experts compared: for a shape, the traces as ink.

    Explanations refer to known signatures by their place in `known`.
    """

    score: float
    log10_lr: float
    decision: Decision
    experts: Mapping[str, float]
    findings: tuple[Finding, ...]
    remarks: tuple[str, ...]
    profile: str
    comparison: Comparison
    policy: Policy
    explanations: Mapping[str, Any] = field(repr=False)
    questioned: Signature = field(repr=False)
    known: tuple[Signature, ...] = field(repr=False)
    scale: Scale = field(repr=False)

    @property
    def is_copy(self) -> bool:
        return any(finding.code == "duplicate" for finding in self.findings)

    @property
    def headline(self) -> str:
        if self.is_copy:
            return "A copy of another signature, not a new one"
        return _HEADLINES[self.decision]

    @property
    def strength(self) -> str:
        """The likelihood ratio as a sentence."""
        return in_words(self.log10_lr)

    @property
    def contributions(self) -> dict[str, float]:
        """Each expert's part of `score`."""
        return self.scale.fusion.contributions(self.experts)

    def what_if(self, fusion: Fusion) -> Verdict:
        """The same experts' scores under other weights or another rule."""
        scale, score = replace(self.scale, fusion=fusion), fusion.fuse(self.experts)
        log10_lr = overruled(scale.calibration.log10_lr(score), self.findings)
        decision = self.policy.decide(log10_lr)
        return replace(self, scale=scale, score=score, log10_lr=log10_lr, decision=decision)

    def as_json(self) -> dict[str, Any]:
        """Everything but the signatures, explanations and scale, as plain values."""
        return {
            "questioned": self.questioned.source,
            "decision": self.decision.value,
            "score": self.score,
            "log10_lr": self.log10_lr,
            "headline": self.headline,
            "strength": self.strength,
            "experts": dict(self.experts),
            "findings": [asdict(finding) for finding in self.findings],
            "remarks": list(self.remarks),
            "profile": self.profile,
            "comparison": self.comparison.value,
            "references": len(self.known),
        }
