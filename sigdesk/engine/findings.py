"""What a reader of a verdict should know about the signatures that went into it."""

from collections.abc import Iterator, Sequence

from sigdesk.engine.references import is_copy, name_of
from sigdesk.fusion.scale import Comparison
from sigdesk.signature import Finding, Scan, Signature, Trace

ENOUGH_REFERENCES = 3


def duplicate(questioned: Signature, known: Sequence[Signature]) -> Finding | None:
    for index, reference in enumerate(known):
        if is_copy(questioned, reference):
            return Finding(
                "duplicate",
                f"It superimposes on {name_of(known, index)}. Nobody signs twice alike, so it is "
                "a copy, a tracing or a replay, and says nothing about who put it there.",
            )
    return None


def overruled(log10_lr: float, findings: Sequence[Finding]) -> float:
    """A copy is no evidence either way, and references that disagree can vouch for nothing."""
    codes = {finding.code for finding in findings}
    if "duplicate" in codes:
        return 0.0
    return min(log10_lr, 0.0) if "references-disagree" in codes else log10_lr


def conditions(
    questioned: Signature, known: Sequence[Signature], comparison: Comparison
) -> Iterator[Finding]:
    """What limits this comparison."""
    if comparison is Comparison.SHAPE:
        yield Finding(
            "shape-only",
            "Only the shape was compared, as the two sides do not both record the pen's timing.",
        )
    if len(known) < ENOUGH_REFERENCES:
        count = "one known signature" if len(known) == 1 else f"{len(known)} known signatures"
        yield Finding(
            "few-references",
            f"With {count}, little is known of how the signer varies. Five or more are advised.",
        )
    if isinstance(questioned, Scan):
        if questioned.steps:
            yield Finding("cleaned", " ".join(["Before comparing:", *questioned.steps]))
    elif comparison is Comparison.PEN:
        sides = [questioned, *known]
        if len({side.pressure is None for side in sides if isinstance(side, Trace)}) > 1:
            yield Finding(
                "missing-channel",
                "Some of the signatures record no pressure; it counts only where both sides do.",
            )
