"""Copies and tracings among the items of a case."""

from collections.abc import Sequence
from dataclasses import replace

from sigdesk.casework.results import listed
from sigdesk.engine.references import as_ink, comparison_of, is_copy
from sigdesk.engine.verdict import Verdict
from sigdesk.fusion.decision import Decision
from sigdesk.fusion.scale import Comparison
from sigdesk.signature import Finding, InputError, Signature, pair_feature


@pair_feature
def _superimposes(first: Signature, second: Signature) -> bool:
    try:
        # The engine compares the shapes of a trace without timing and any other, as ink.
        shapes = Comparison.SHAPE in (comparison_of(first), comparison_of(second))
        return is_copy(as_ink(first), as_ink(second)) if shapes else is_copy(first, second)
    except InputError:
        return False  # The item's own verdict says why it cannot be judged.


def superimposes(first: Signature, second: Signature) -> bool:
    """`is_copy`, kept for as long as both signatures are."""
    return first is second or _superimposes(first, second)


def as_copy(verdict: Verdict, twins: Sequence[str]) -> Verdict:
    """The verdict on a signature that superimposes on these other items.

    The comparison cannot tell which of them, if any, is the original, so none is accepted.
    """
    if not twins:
        return verdict
    finding = Finding(
        "duplicate",
        f"It superimposes on {listed(twins)}. Nobody signs twice alike, so at most one of them is "
        "an original, and the comparison cannot tell which.",
    )
    return replace(
        verdict,
        log10_lr=0.0,
        decision=Decision.REFER,
        findings=(finding, *verdict.findings),
        remarks=(),
    )
