"""Tables 1 to 3 and figure 3 of Fierrez-Aguilar et al. (2005), and the work that they propose.

The figures in this file are theirs, on MCYT.
"""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from sigdesk.evaluation.choices import Joining, Normalisation
from sigdesk.evaluation.cohort import Cohort
from sigdesk.evaluation.papers import sheet
from sigdesk.evaluation.papers.sheet import FEW, Claim, beside, rate
from sigdesk.evaluation.results import FORGERIES
from sigdesk.evaluation.signers import normalised
from sigdesk.evaluation.table import Table, number
from sigdesk.evaluation.trials import Label, Protocol, Trial, run_trials
from sigdesk.formats import read
from sigdesk.models import Models
from sigdesk.pen.global_features import FEATURES, global_features, separability
from sigdesk.progress import Progress
from sigdesk.signature import InputError, Trace

MANY = 20
COUNTS = range(10, 101, 10)
_LEADERS = 10
_MORE = " with many references"
_LOCAL, _GLOBAL = "hmm-raw", "parzen"
_RULES = (Joining.MAX, Joining.SUM)
_HOWS = (Normalisation.TARGET, Normalisation.IMPOSTOR, Normalisation.BOTH)
_COLUMNS = [(against, per_writer) for against in FORGERIES for per_writer in (False, True)]
_HEADER = ["Method", "Skilled", "Skilled, per writer", "Random", "Random, per writer"]

# In the order of _COLUMNS.
type _Published = dict[str, Sequence[float | None]]
_WITH_FEW: _Published = {
    _LOCAL: (9.39, 2.51, 4.86, 0.59),
    _GLOBAL: (6.89, 5.61, 2.02, 1.27),
    "max": (5.29, 2.39, 1.23, 0.41),
    "sum": (6.67, 2.12, 2.14, 0.24),
}
_WITH_MANY: _Published = {
    _LOCAL: (2.60, 0.51, 0.39, 0.0041),
    _GLOBAL: (5.21, 2.38, 1.58, 0.3180),
    "max": (2.30, 0.53, 0.33, 0.0064),
    "sum": (1.70, 0.55, 0.18, 0.0005),
}
_PROPOSED = (
    _GLOBAL,
    "parzen-subset",
    *(f"{_GLOBAL}, {how}" for how in _HOWS),
    _LOCAL,
    *(f"{_LOCAL}, {how}" for how in _HOWS),
    "sum",
    *(f"sum, {how}" for how in _HOWS),
    "precise weights",
    "per-signer weights",
)
_CLAIMS = (
    Claim("With few references, global features beat the HMM", _GLOBAL, _LOCAL),
    Claim("With many, the HMM beats global features", _LOCAL + _MORE, _GLOBAL + _MORE),
    Claim("With few references, max beats sum", "max", "sum"),
    Claim("With many, sum beats max", "sum" + _MORE, "max" + _MORE),
    Claim("With few, max beats global features alone", "max", _GLOBAL),
    Claim("With many, sum beats the HMM alone", "sum" + _MORE, _LOCAL + _MORE),
    Claim("Per-writer thresholds: the HMM beats global features", _LOCAL, _GLOBAL, per_writer=True),
    Claim("Per-writer thresholds: sum beats max", "sum", "max", per_writer=True),
    Claim("40 features beat 10", "parzen-40", "parzen-10"),
    Claim("40 features beat 100", "parzen-40", "parzen-100"),
    Claim("More references help", "sum" + _MORE, "sum"),
    Claim("Proposed: a selected subset beats the 40 best", "parzen-subset", _GLOBAL),
    Claim("Proposed: target normalisation helps the HMM", f"{_LOCAL}, target", _LOCAL),
    Claim("Proposed: per-signer weights beat equal ones", "per-signer weights", "sum"),
)


def reproduce(
    cohort: Cohort, models: Models, progress: Progress
) -> tuple[list[Table], tuple[str, ...]]:
    count = sheet.many_references(cohort, MANY)
    few, many = Protocol(FEW, left_out=True), Protocol(count)
    experts = [_LOCAL, _GLOBAL, "parzen-subset", *(f"parzen-{each}" for each in COUNTS)]
    run = run_trials(cohort.writers, [few, many], experts, models=models, progress=progress)
    sheet.require_trials(cohort, run)
    progress(0, 0, "Fusing")
    pair = _LOCAL, _GLOBAL
    fusions: sheet.Fusions = {rule.value: (pair, rule) for rule in _RULES}
    fusions |= {f"{rule}-{n}": ((_LOCAL, f"parzen-{n}"), rule) for rule in _RULES for n in COUNTS}
    weighted: sheet.Fusions = {
        "precise weights": (pair, Joining.PRECISE),
        "per-signer weights": (pair, Joining.PER_SIGNER),
    }
    trials = sheet.with_fusions(run.trials[few], fusions | weighted)
    trials = sheet.merged(trials, sheet.with_fusions(run.trials[many], fusions), _MORE)
    for how in _HOWS:
        if moved := normalised(run.trials[few], how):
            trials = sheet.merged(
                trials, sheet.with_fusions(moved, {"sum": fusions["sum"]}), f", {how}"
            )
    proposed: _Published = dict.fromkeys(_PROPOSED, (None,) * len(_COLUMNS))
    return [
        _ranking(cohort),
        _by_count(trials, FEW, ""),
        _by_count(trials, count, _MORE),
        _rates(f"Table 2. EER with {FEW} references", trials, _WITH_FEW),
        _rates(
            f"Table 3. EER with {count} references (the paper: {MANY})", trials, _WITH_MANY, _MORE
        ),
        _rates(f"The paper's future work: EER with {FEW} references", trials, proposed),
        sheet.conclusions(trials, _CLAIMS),
    ], run.skipped


def _ranking(cohort: Cohort) -> Table:
    """The paper numbers its features by rank. This ranking is shown only, and scores nothing."""
    measured = []
    for writer in cohort.writers:
        with suppress(InputError):
            known = [read(path) for path in writer.genuine[:FEW]]
            if timed := [each for each in known if isinstance(each, Trace) and each.t is not None]:
                measured.append(np.array([global_features(trace) for trace in timed]))
    leaders = (FEATURES[i] for i in np.argsort(-separability(measured), kind="stable")[:_LEADERS])
    rows = [[each.name, f"{rank} ({each.number})"] for rank, each in enumerate(leaders, 1)]
    return Table(
        "Table 1. The global features that part these writers best", ["Feature", "Rank"], rows
    )


def _by_count(trials: Sequence[Trial], references: int, suffix: str) -> Table:
    columns = [(name, against) for against in FORGERIES for name in (_GLOBAL, *_RULES)]
    rows = [
        [str(n), *(number(rate(trials, f"{name}-{n}{suffix}", kind)) for name, kind in columns)]
        for n in COUNTS
    ]
    header = ["Features", *(f"{kind.capitalize()}: {name}" for name, kind in columns)]
    title = f"Figure 3. EER against the number of ranked features, with {references} references"
    return Table(title, header, rows)


def _rates(title: str, trials: Sequence[Trial], published: _Published, suffix: str = "") -> Table:
    def cell(name: str, column: tuple[Label, bool], theirs: float | None) -> str:
        return beside(rate(trials, name + suffix, *column), theirs)

    rows = [
        [name, *(cell(name, *each) for each in zip(_COLUMNS, theirs, strict=True))]
        for name, theirs in published.items()
    ]
    return Table(title, _HEADER, rows)
