"""Enrolment and verification."""

from collections.abc import Iterable, Mapping
from contextlib import ContextDecorator
from typing import Any

from threadpoolctl import threadpool_limits

from sigdesk.engine import findings, profiles
from sigdesk.engine.panel import Panel
from sigdesk.engine.references import References, as_ink, choose, comparison_of
from sigdesk.engine.verdict import Verdict
from sigdesk.expert import Opinion
from sigdesk.fusion.decision import DEFAULT_POLICY, Policy
from sigdesk.fusion.scale import Comparison, load_scale
from sigdesk.models import SHIPPED, Models
from sigdesk.progress import Progress, silent
from sigdesk.signature import Finding, InputError, Kind, Signature

MOST_REFERENCES = 50
MOST_REMARKS = 4

# On several threads BLAS adds up in another order, so that scores would depend on the machine.
_one_thread: ContextDecorator = threadpool_limits.wrap(limits=1, user_api="blas")


class Signer:
    """One person's known signatures, of either kind, and the experts' templates of them.

    `copies` and `outliers` are indices into `known`: repeats that count once, and references
    that disagree with the others. `findings` says the same in words.
    """

    def __init__(
        self, known: Iterable[Signature], profile: str, models: Models, progress: Progress
    ) -> None:
        self.known = tuple(known)
        self.profile = profiles.profile(profile)
        self._models = models
        self._panels: dict[Comparison, tuple[References, Panel]] = {}
        if not self.known:
            raise InputError("", "at least one known signature is needed")
        for kind in Kind:
            if (count := sum(signature.kind is kind for signature in self.known)) > MOST_REFERENCES:
                cause = f"{count} known signatures of one kind; the limit is {MOST_REFERENCES}"
                raise InputError("", cause)

        self.copies: tuple[int, ...] = ()
        self.outliers: tuple[int, ...] = ()
        self.findings: tuple[Finding, ...] = ()
        for comparison in dict.fromkeys(map(comparison_of, self.known)):
            references, _ = self._panel(comparison, progress)
            places = self._places(comparison)
            self.copies += tuple(places[index] for index in references.copies)
            self.outliers += tuple(places[index] for index in references.outliers)
            self.findings += references.findings

    @_one_thread
    def verify(
        self,
        questioned: Signature,
        *,
        progress: Progress = silent,
        policy: Policy = DEFAULT_POLICY,
    ) -> Verdict:
        """Raises InputError when the questioned signature cannot be judged."""
        comparison = comparison_of(questioned)
        if not self._places(comparison):
            comparison = Comparison.SHAPE
        references, panel = self._panel(comparison, progress)
        compared = as_ink(questioned) if comparison is Comparison.SHAPE else questioned
        opinions, silences = panel.hear(compared, progress)

        scores = {name: float(opinion.score) for name, opinion in opinions.items()}
        scale = load_scale(self._models, self.profile.name, comparison, len(references.used))
        score = scale.fusion.fuse(scores)
        duplicate = findings.duplicate(compared, references.given)
        found = (
            *([duplicate] if duplicate else []),
            *references.findings,
            *findings.conditions(questioned, references.used, comparison),
            *silences,
        )
        log10_lr = findings.overruled(scale.calibration.log10_lr(score), found)
        return Verdict(
            score=score,
            log10_lr=log10_lr,
            decision=policy.decide(log10_lr),
            experts=scores,
            findings=found,
            remarks=() if duplicate else _remarks(opinions, scale.fusion.contributions(scores)),
            profile=self.profile.name,
            comparison=comparison,
            policy=policy,
            explanations={name: opinion.explanation for name, opinion in opinions.items()},
            questioned=compared,
            known=references.used,
            scale=scale,
        )

    def _places(self, comparison: Comparison) -> list[int]:
        """Which of the known signatures allow this comparison. Each of them has a shape."""
        return [
            index
            for index, signature in enumerate(self.known)
            if comparison in (comparison_of(signature), Comparison.SHAPE)
        ]

    @_one_thread
    def _panel(self, comparison: Comparison, progress: Progress) -> tuple[References, Panel]:
        if comparison not in self._panels:
            known = [self.known[index] for index in self._places(comparison)]
            if comparison is Comparison.SHAPE:
                known = [as_ink(signature) for signature in known]
            references = choose(known, comparison, self.profile, self._models, progress)
            experts = self.profile.experts(comparison)
            panel = Panel(references.used, experts, self._models, progress)
            self._panels[comparison] = references, panel
        return self._panels[comparison]


def enroll(
    known: Iterable[Signature],
    profile: str = "default",
    *,
    models: Models = SHIPPED,
    progress: Progress = silent,
) -> Signer:
    """A signer, from 1 to 50 known scans, traces or both. Raises InputError for a bad one."""
    return Signer(known, profile, models, progress)


def _remarks(
    opinions: Mapping[str, Opinion[Any]], contributions: Mapping[str, float]
) -> tuple[str, ...]:
    """The remarks of the experts that moved the result most: each one's best before any second."""
    ranked = sorted(
        (place, -abs(contributions[name]), remark)
        for name, opinion in opinions.items()
        for place, remark in enumerate(opinion.remarks)
    )
    return tuple(dict.fromkeys(remark for *_, remark in ranked))[:MOST_REMARKS]
