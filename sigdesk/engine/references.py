"""Which known signatures to compare with: copies count once, and a stray one is set aside."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sigdesk.engine.profiles import Profile, expert
from sigdesk.expert import Abstain
from sigdesk.fusion.scale import Comparison, load_scale
from sigdesk.models import Models
from sigdesk.progress import Progress, silent, steps
from sigdesk.signature import Finding, Scan, Signature, Trace, feature

# A reference is stray when it fits each of the others worse than all but this share of genuine
# pairs do. Someone else's signature nearly always falls below that.
_RAREST_GENUINE = 0.03


@dataclass(frozen=True)
class References:
    """`copies` and `outliers` are indices into `given`; `used` is what the experts get."""

    given: tuple[Signature, ...]
    used: tuple[Signature, ...]
    copies: tuple[int, ...]
    outliers: tuple[int, ...]
    findings: tuple[Finding, ...]

    @property
    def in_doubt(self) -> bool:
        """Whether they disagree with no majority to say which are the signer's."""
        return any(self.given[index] in self.used for index in self.outliers)


def comparison_of(signature: Signature) -> Comparison:
    """The fullest comparison that this signature allows."""
    if isinstance(signature, Scan):
        return Comparison.SCAN
    return Comparison.SHAPE if signature.t is None else Comparison.PEN


def as_ink(signature: Signature) -> Scan:
    return signature if isinstance(signature, Scan) else _rendered(signature)


@feature
def _rendered(trace: Trace) -> Scan:
    from sigdesk.pen.render import render

    return render(trace)


def is_copy(first: Signature, second: Signature) -> bool:
    """Whether two signatures superimpose more closely than anyone signs twice."""
    if isinstance(first, Trace) and isinstance(second, Trace):
        from sigdesk.pen.copies import is_copy as is_replay

        return is_replay(first, second)
    from sigdesk.scan.copies import is_copy as is_duplicate

    return is_duplicate(as_ink(first), as_ink(second))


def name_of(signatures: Sequence[Signature], index: int) -> str:
    return signatures[index].source or f"known signature {index + 1}"


def choose(
    known: Sequence[Signature],
    comparison: Comparison,
    profile: Profile,
    models: Models,
    progress: Progress = silent,
) -> References:
    distinct: list[int] = []
    copies = []
    findings = []
    for index in steps(range(len(known)), progress, "Checking the known signatures"):
        original = next((i for i in distinct if is_copy(known[index], known[i])), None)
        if original is None:
            distinct.append(index)
        else:
            copies.append(index)
            names = name_of(known, index), name_of(known, original)
            message = "{} is a copy of {}, so they count once.".format(*names)
            findings.append(Finding("duplicate-reference", message))

    outliers = []
    if profile.screens and len(distinct) > 1:
        strays = _strays([known[i] for i in distinct], comparison, profile, models, progress)
        outliers = [distinct[i] for i in strays]
    if 2 * len(outliers) < len(distinct):
        distinct = [index for index in distinct if index not in outliers]
        for index in outliers:
            message = f"{name_of(known, index)} is unlike the other known signatures: not used."
            findings.append(Finding("outlier-reference", message))
    else:
        message = (
            "The known signatures are too unlike each other to be one person's, so nothing is "
            "accepted against them. Remove the wrong ones, or add more."
        )
        findings.append(Finding("references-disagree", message))
    used = tuple(known[index] for index in distinct)
    return References(tuple(known), used, tuple(copies), tuple(outliers), tuple(findings))


def _strays(
    known: Sequence[Signature],
    comparison: Comparison,
    profile: Profile,
    models: Models,
    progress: Progress,
) -> list[int]:
    name = profile.experts(comparison)[0]
    genuine_pairs = load_scale(models, profile.name, comparison, 1).ranges[name].genuine
    floor = np.quantile(genuine_pairs, _RAREST_GENUINE)
    vouched: set[int] = set()
    for index in steps(range(len(known)), progress, "Comparing the known signatures"):
        if index in vouched:
            continue
        try:
            template = expert(name).enroll([known[index]], models)
            # Nearest in the list first, as those were most likely signed in one sitting.
            others = sorted(range(len(known)), key=lambda other: abs(other - index - 0.1))[1:]
            if fellow := next(
                ([i] for i in others if template.compare(known[i]).score > floor), []
            ):
                vouched.update([index, *fellow])
        except Abstain:
            vouched.add(index)  # what cannot be judged is not accused
    return [index for index in range(len(known)) if index not in vouched]
