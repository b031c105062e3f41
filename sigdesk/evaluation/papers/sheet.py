"""All the scores of one paper's experiments, side by side, and the test of its conclusions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import median_low

from sigdesk.evaluation import statistics
from sigdesk.evaluation.choices import Joining
from sigdesk.evaluation.cohort import Cohort
from sigdesk.evaluation.joining import joined
from sigdesk.evaluation.results import error_rates, paired
from sigdesk.evaluation.table import Table, chance, number
from sigdesk.evaluation.trials import Label, Run, Trial
from sigdesk.signature import InputError

FEW = 5  # references, in both papers
_FEWEST_QUESTIONED = 5

type Fusions = dict[str, tuple[Sequence[str], Joining]]


@dataclass(frozen=True)
class Claim:
    """That the score named `better` has a lower skilled EER than the one named `worse`."""

    text: str
    better: str
    worse: str
    per_writer: bool = False


def many_references(cohort: Cohort, wanted: int) -> int:
    """The paper's larger number of references, or as near as leaves some signatures to question."""
    usual = median_low(len(writer.genuine) for writer in cohort.writers)
    if usual - _FEWEST_QUESTIONED <= FEW:
        cause = f"the experiments need {FEW + _FEWEST_QUESTIONED + 1} genuine signatures a writer"
        raise InputError(cohort.folder, cause)
    if sum(bool(writer.forgeries) for writer in cohort.writers) < 2:
        raise InputError(cohort.folder, "the experiments need two writers with skilled forgeries")
    return min(wanted, usual - _FEWEST_QUESTIONED)


def require_trials(cohort: Cohort, run: Run) -> None:
    for trials in run.trials.values():
        if not {Label.GENUINE, Label.SKILLED} <= {trial.label for trial in trials}:
            raise InputError(cohort.folder, f"too little could be scored ({run.skipped[0]})")


def with_fusions(trials: Sequence[Trial], fusions: Fusions) -> list[Trial]:
    for name, (experts, rule) in fusions.items():
        trials = joined(trials, experts, rule, name)
    return list(trials)


def merged(trials: Sequence[Trial], others: Sequence[Trial], suffix: str) -> list[Trial]:
    """The trials, each with its scores from another experiment, whose names get the suffix."""
    more = {(other.writer, other.questioned): other.scores for other in others}

    def extended(trial: Trial) -> Trial:
        found = more.get((trial.writer, trial.questioned), {})
        renamed = {name + suffix: score for name, score in found.items()}
        return replace(trial, scores={**trial.scores, **renamed})

    return [extended(trial) for trial in trials]


def rate(
    trials: Sequence[Trial], name: str, against: Label = Label.SKILLED, per_writer: bool = False
) -> float | None:
    return error_rates(trials, name, against)["eer_per_writer" if per_writer else "eer_global"]


def beside(ours: float | None, theirs: float | None) -> str:
    if theirs is None:
        return number(ours)
    return f"{number(ours)} ({number(theirs) if theirs >= 0.01 else theirs})"


def conclusions(trials: Sequence[Trial], claims: Iterable[Claim]) -> Table:
    header = ["Conclusion", "EER", "against", "p", "Here"]
    title = "The paper's conclusions. Each compares two skilled EERs on the same signatures"
    return Table(title, header, [_judged(trials, claim) for claim in claims])


def _judged(trials: Sequence[Trial], claim: Claim) -> list[str]:
    names = claim.better, claim.worse
    both = [trial for trial in trials if trial.scores.keys() >= set(names)]
    better, worse = (rate(both, name, per_writer=claim.per_writer) for name in names)
    p = statistics.p_value(*paired(both, *names), per_writer=claim.per_writer)
    significant = p is not None and p <= 1 - statistics.CONFIDENCE
    if better is None or worse is None or number(better) == number(worse):
        outcome = "no difference"
    elif better < worse:
        outcome = "holds" if significant else "leans for"
    else:
        outcome = "reversed" if significant else "leans against"
    return [claim.text, number(better), number(worse), chance(p), outcome]
