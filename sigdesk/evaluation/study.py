"""One evaluation from start to end, as the command and the Lab page both run it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from sigdesk.engine import profiles
from sigdesk.evaluation import results
from sigdesk.evaluation.choices import Joining, Normalisation, needs_impostors, needs_left_out
from sigdesk.evaluation.cohort import Cohort
from sigdesk.evaluation.joining import calibrated, joined
from sigdesk.evaluation.signers import normalised
from sigdesk.evaluation.trials import Protocol, Trial, run_trials
from sigdesk.expert import Expert
from sigdesk.fusion.scale import FUSED, Comparison
from sigdesk.models import SHIPPED, Models
from sigdesk.progress import Progress, silent
from sigdesk.signature import InputError, Kind


@dataclass(frozen=True)
class Study:
    """No `experts` means the profile's. No `rule` means the shipped one if it applies, else SUM.

    `folds` repeats the protocol with that many random choices of references.
    """

    profile: str = "default"
    experts: tuple[str, ...] = ()
    protocol: Protocol = field(default_factory=Protocol)
    rule: Joining | None = None
    normalisation: Normalisation = Normalisation.NONE
    folds: int = 0
    models: Models = SHIPPED


@dataclass(frozen=True, eq=False)
class Evaluation:
    """`study` has its experts and rule filled in. `figures` is what `--json` prints."""

    cohort: Cohort
    study: Study
    trials: Sequence[Trial]
    folds: Sequence[Sequence[Trial]]
    skipped: tuple[str, ...]
    figures: dict[str, Any]


def evaluate(
    cohort: Cohort, study: Study, progress: Progress = silent, *, threads: bool = False
) -> Evaluation:
    study = _settled(study, cohort.comparison)
    protocols = [study.protocol, *fold_protocols(study.protocol, study.folds)]
    run = run_trials(
        cohort.writers,
        protocols,
        study.experts,
        profile=profiles.profile(study.profile),
        models=study.models,
        progress=progress,
        threads=threads,
    )
    if not run.trials[study.protocol]:
        raise InputError(cohort.folder, f"nothing could be scored ({run.skipped[0]})")
    trials, *folds = (_fused(run.trials[protocol], study) for protocol in protocols)
    if not trials:
        raise InputError(cohort.folder, "too few writers or references to normalise the scores")
    figures = results.summary(trials, study.experts)
    figures |= {
        "profile": study.profile,
        "references": study.protocol.references,
        "rule": str(study.rule),
        "normalisation": str(study.normalisation),
        "fitted_writers": cohort.fitted,
        "notes": list(cohort.notes),
        "skipped": list(run.skipped),
    }
    for name, row in {FUSED: figures, **figures["experts"]}.items() if folds else ():
        for against in results.FORGERIES:
            row[against]["folds"] = results.over_folds(folds, name, against)
    return Evaluation(cohort, study, trials, folds, run.skipped, figures)


def offered_experts(comparison: Comparison) -> dict[str, Expert]:
    return profiles.CATALOGUE[Kind.PEN if comparison is Comparison.PEN else Kind.SCAN]


def fold_protocols(protocol: Protocol, folds: int) -> list[Protocol]:
    """The protocol under further random choices of references, none of them its own."""
    first = 0 if protocol.draw is None else protocol.draw + 1
    return [replace(protocol, draw=first + fold) for fold in range(folds)]


def _settled(study: Study, comparison: Comparison) -> Study:
    """Fill in what was left open, and refuse what cannot work before any time is spent."""
    protocol = study.protocol
    if protocol.as_shape and comparison is Comparison.SCAN:
        raise InputError("", "only pen traces can be drawn as shapes; these are scans")
    comparison = Comparison.SHAPE if protocol.as_shape else comparison
    usual = profiles.profile(study.profile).experts(comparison)
    experts = tuple(dict.fromkeys(study.experts)) or usual
    for name in experts:
        if name not in (offered := offered_experts(comparison)):
            raise InputError(name, f"no such {comparison} expert; choose from {', '.join(offered)}")
    as_shipped = set(experts) == set(usual) and study.normalisation is Normalisation.NONE
    rule = study.rule or (Joining.SHIPPED if as_shipped else Joining.SUM)
    if rule is Joining.SHIPPED and not as_shipped:
        raise InputError("", "the shipped weights fit only the profile's experts, unnormalised")
    left_out = needs_left_out(rule, study.normalisation)
    if left_out and protocol.references < 2:
        raise InputError("", "fitting scores to a signer needs at least two references")
    if needs_impostors(rule, study.normalisation) and not protocol.random_forgeries:
        raise InputError("", "fitting scores to a signer this way needs the random forgeries")
    if study.folds == 1:
        raise InputError("", "one fold shows no variation; choose two or more")
    return replace(study, experts=experts, rule=rule, protocol=replace(protocol, left_out=left_out))


def _fused(trials: Sequence[Trial], study: Study) -> list[Trial]:
    if study.rule is Joining.SHIPPED:
        return results.fused(trials, study.profile, study.models)
    trials = normalised(trials, study.normalisation)
    return calibrated(joined(trials, study.experts, study.rule or Joining.SUM)) if trials else []
