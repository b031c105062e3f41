"""Tables 1 to 8 of Yılmaz and Yanıkoğlu (2016). The figures here are theirs, on GPDS-160."""

from collections.abc import Sequence

from sigdesk.evaluation import results, statistics
from sigdesk.evaluation.choices import Joining
from sigdesk.evaluation.cohort import Cohort
from sigdesk.evaluation.metrics import best_point
from sigdesk.evaluation.papers import sheet
from sigdesk.evaluation.papers.sheet import FEW, Claim, beside, rate
from sigdesk.evaluation.study import fold_protocols
from sigdesk.evaluation.table import Table, number, span, spread
from sigdesk.evaluation.trials import Label, Protocol, Trial, run_trials
from sigdesk.models import Models
from sigdesk.progress import Progress
from sigdesk.scan.experts import EXPERTS

MANY = 12
FOLDS = 5
_MORE = " with many references"

_USVMS = ("hog-cartesian", "hog-polar", "lbp-2f-fusion", "sift-th")
_GSVMS = ("gsvm-hog-cartesian", "gsvm-hog-polar", "gsvm-lbp")
_UNALIGNED = tuple(f"{name}-unaligned" for name in _GSVMS)
_COMBINED: sheet.Fusions = {
    "Global SVMs, unaligned": (_UNALIGNED, Joining.COARSE),
    "Global SVMs, aligned": (_GSVMS, Joining.COARSE),
    "Per-signer SVMs": (_USVMS, Joining.COARSE),
    "All, equal weights": (_USVMS + _GSVMS, Joining.SUM),
    "All, coarse weights": (_USVMS + _GSVMS, Joining.COARSE),
    "All, precise weights": (_USVMS + _GSVMS, Joining.PRECISE),
}
_PAIRS: sheet.Fusions = {
    "Scores of hog-cartesian and lbp-2": (("hog-cartesian", "lbp-2"), Joining.COARSE),
    "Scores of hog-polar and lbp-2": (("hog-polar", "lbp-2"), Joining.COARSE),
    "Scores of lbp-5x5a and lbp-5x5b": (("lbp-5x5a", "lbp-5x5b"), Joining.SUM),
}

_SIFT = {"sift-mp": 29.12, "sift-mr": 25.84, "sift-th": 24.09}
# With 12 references, and with 5.
type _Published = dict[str, tuple[float | None, float | None]]
_PER_SIGNER: _Published = {
    "sift-th": (20.51, 24.09),
    "hog-cartesian": (19.54, 21.36),
    "hog-polar": (16.39, 18.26),
    "lbp-0-global": (21.30, 24.18),
    "lbp-0": (15.32, 17.54),
    "lbp-1": (15.01, 16.94),
    "lbp-2": (15.10, 17.43),
    "lbp-2-n32": (15.78, 18.16),
    "lbp-2-min": (21.68, 22.43),
    "lbp-2f": (11.30, 12.77),
    "lbp-2f-n32": (11.16, 11.20),
    "lbp-2f-min": (9.64, 11.01),
    "lbp-2f-fusion": (8.75, 9.13),
}
_GLOBAL: _Published = {
    "gsvm-hog-polar-unaligned": (24.00, 25.41),
    "gsvm-hog-polar": (22.35, 23.87),
    "gsvm-hog-cartesian-unaligned": (20.83, 26.13),
    "gsvm-hog-cartesian": (20.55, 23.49),
    "gsvm-lbp-unaligned": (30.25, 30.32),
    "gsvm-lbp": (26.96, 26.84),
}
_FUSED: _Published = {
    "Global SVMs, unaligned": (17.14, 20.60),
    "Global SVMs, aligned": (18.32, 20.88),
    "Per-signer SVMs": (7.84, 8.57),
    "All, equal weights": (None, None),
    "All, coarse weights": (7.32, 8.30),
    "All, precise weights": (6.97, 7.98),
}
_OVER_FOLDS = {
    "gsvm-hog-cartesian": "21.38 ± 2.13",
    "hog-polar": "16.33 ± 2.11",
    "lbp-2": "15.40 ± 2.29",
}
_LEVELS = {
    "hog-cartesian": 21.36,
    "hog-polar": 18.26,
    "lbp-2": 17.43,
    "lbp-5x5a": 13.47,
    "lbp-5x5b": 13.76,
    "joined-hog-cartesian-lbp-2": 17.43,
    "Scores of hog-cartesian and lbp-2": 16.05,
    "joined-hog-polar-lbp-2": 18.32,
    "Scores of hog-polar and lbp-2": 14.42,
    "joined-lbp-5x5": 13.61,
    "Scores of lbp-5x5a and lbp-5x5b": 13.54,
}
# The paper's intervals are centred on its figures for 12 references, but the last two on table 6.
_INTERVALS = {
    "lbp-0": "15.63 ± 5.00",
    "lbp-1": "15.00 ± 5.62",
    "lbp-2": "15.31 ± 5.00",
    "lbp-2f-min": "9.69 ± 4.38",
    "lbp-2f-fusion": "9.07 ± 4.07",
    "Global SVMs, unaligned": "17.50 ± 5.63",
    "Global SVMs, aligned": "18.44 ± 5.94",
    "Per-signer SVMs": "7.81 ± 4.06",
    "All, coarse weights": "7.35 ± 3.91",
    "All, precise weights": "6.88 ± 3.75",
    "joined-hog-polar-lbp-2": "17.50 ± 5.63",
    "Scores of hog-polar and lbp-2": "14.07 ± 5.31",
}
_BEST = "All, precise weights"
_CLAIMS = (
    Claim("SIFT-MR beats SIFT-MP", "sift-mr", "sift-mp"),
    Claim("SIFT-TH beats SIFT-MR", "sift-th", "sift-mr"),
    Claim("A grid beats one global histogram", "lbp-0", "lbp-0-global"),
    Claim("Polar HOG beats Cartesian HOG, per signer", "hog-polar", "hog-cartesian"),
    Claim("The LBP-2F fusion beats LBP-0", "lbp-2f-fusion", "lbp-0"),
    Claim("The LBP-2F fusion beats polar HOG", "lbp-2f-fusion", "hog-polar"),
    Claim("The LBP-2F fusion beats SIFT-TH", "lbp-2f-fusion", "sift-th"),
    Claim("LBP-2F does better on `min` than on the best patterns", "lbp-2f-min", "lbp-2f"),
    Claim("Alignment helps a global SVM", "gsvm-hog-cartesian", "gsvm-hog-cartesian-unaligned"),
    Claim("Per-signer SVMs beat global SVMs", "Per-signer SVMs", "Global SVMs, aligned"),
    Claim("Global SVMs add to per-signer SVMs", "All, coarse weights", "Per-signer SVMs"),
    Claim("All experts fused beat LBP-2F alone", _BEST, "lbp-2f-fusion"),
    Claim("Precise weights beat coarse ones", _BEST, "All, coarse weights"),
    Claim(
        "Fusing scores beats fusing features",
        "Scores of hog-polar and lbp-2",
        "joined-hog-polar-lbp-2",
    ),
    Claim("More references help", _BEST + _MORE, _BEST),
)


def reproduce(
    cohort: Cohort, models: Models, progress: Progress
) -> tuple[list[Table], tuple[str, ...]]:
    count = sheet.many_references(cohort, MANY)
    few, many = (Protocol(each, random_forgeries=False) for each in (FEW, count))
    folds = fold_protocols(many, FOLDS)
    both = [*_PER_SIGNER, *_GLOBAL]
    plan = {
        few: [name for name in dict.fromkeys([*both, *_SIFT, *_LEVELS]) if name in EXPERTS],
        many: both,
        **{fold: list(_OVER_FOLDS) for fold in folds},
    }
    run = run_trials(cohort.writers, list(plan), plan, models=models, progress=progress)
    sheet.require_trials(cohort, run)
    progress(0, 0, "Searching for weights")
    trials = sheet.merged(
        sheet.with_fusions(run.trials[few], _COMBINED | _PAIRS),
        sheet.with_fusions(run.trials[many], _COMBINED),
        _MORE,
    )
    return [
        _with_few("Table 1. Three scores from SIFT matches", trials, _SIFT),
        _with_both("Table 2. Per-signer SVMs", trials, _PER_SIGNER, count),
        _with_both("Table 3. Global SVMs", trials, _GLOBAL, count),
        _with_both("Table 4. Fusion", trials, _FUSED, count),
        _over_folds([run.trials[fold] for fold in folds], count),
        _with_few("Table 6. Features joined against scores fused", trials, _LEVELS),
        _intervals(trials, count),
        _distinguishing(trials, count),
        sheet.conclusions(trials, _CLAIMS),
    ], run.skipped


def _with_few(title: str, trials: Sequence[Trial], published: dict[str, float]) -> Table:
    rows = [[name, beside(rate(trials, name), theirs)] for name, theirs in published.items()]
    return Table(f"{title}: EER", ["Method", f"{FEW} references"], rows)


def _with_both(title: str, trials: Sequence[Trial], published: _Published, count: int) -> Table:
    rows = [
        [name, beside(rate(trials, name + _MORE), many), beside(rate(trials, name), few)]
        for name, (many, few) in published.items()
    ]
    return Table(f"{title}: EER", ["Method", f"{count} references", f"{FEW} references"], rows)


def _over_folds(folds: Sequence[Sequence[Trial]], count: int) -> Table:
    rows = [
        [name, f"{spread(results.over_folds(folds, name, Label.SKILLED))} ({theirs})"]
        for name, theirs in _OVER_FOLDS.items()
    ]
    title = f"Table 5. EER over {FOLDS} choices of {count} references"
    return Table(title, ["Method", "Mean ± standard deviation"], rows)


def _intervals(trials: Sequence[Trial], count: int) -> Table:
    rows = []
    for name, theirs in _INTERVALS.items():
        column, references = (name + _MORE, count) if name in _PER_SIGNER | _FUSED else (name, FEW)
        writers = results.writer_classes(trials, column, Label.SKILLED)
        single = statistics.central_range(statistics.single_queries(writers)) if writers else None
        halves = results.figures(trials, column, Label.SKILLED)["eer_global_ci"]
        rows.append([name, str(references), f"{span(single)} ({theirs})", span(halves)])
    header = ["Method", "References", "One query a writer", "Halves of the writers"]
    return Table("Table 7. 95% intervals of the EER, from two kinds of replicate", header, rows)


def _distinguishing(trials: Sequence[Trial], count: int) -> Table:
    rows = []
    many, few = _FUSED[_BEST]
    for column, references, theirs in ((_BEST + _MORE, count, many), (_BEST, FEW, few)):
        point = best_point(*results.classes(trials, column, Label.SKILLED))
        rows.append(
            [str(references), beside(point.der, theirs), number(point.far), number(point.frr)]
        )
    return Table(
        "Table 8. The whole system at its lowest DER", ["References", "DER", "FAR", "FRR"], rows
    )
