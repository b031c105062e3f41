"""An evaluation's scores and curves as CSV."""

from os import PathLike

from sigdesk.evaluation.metrics import curve
from sigdesk.evaluation.results import FORGERIES, LOG10_LR, classes
from sigdesk.evaluation.study import Evaluation
from sigdesk.formats.table import write_table
from sigdesk.fusion.scale import FUSED


def write_scores(path: str | PathLike[str], evaluation: Evaluation) -> None:
    """A row per trial. Fold 0 is the protocol itself, and a silent expert's cell is empty."""
    names, root = _names(evaluation), evaluation.cohort.folder
    rows = (
        [
            fold,
            trial.writer.name,
            trial.questioned.relative_to(root).as_posix(),
            trial.label.value,
            " ".join(known.name for known in trial.known),
            *(trial.scores.get(name, "") for name in names),
        ]
        for fold, trials in enumerate([evaluation.trials, *evaluation.folds])
        for trial in trials
    )
    write_table(path, ["fold", "writer", "questioned", "label", "known", *names], rows)


def write_curves(path: str | PathLike[str], evaluation: Evaluation) -> None:
    """The points of each ROC and DET curve. Those of log10_lr are also the Tippett plot's."""
    rows = []
    for name in _names(evaluation):
        for against in FORGERIES:
            both = classes(evaluation.trials, name, against)
            if all(map(len, both)):
                rates = curve(*both)
                points = zip(rates.thresholds, rates.far, rates.frr, strict=True)
                rows += [[name, against.value, *map(float, point)] for point in points]
    write_table(path, ["score", "forgeries", "threshold", "far", "frr"], rows)


def _names(evaluation: Evaluation) -> list[str]:
    return [FUSED, LOG10_LR, *evaluation.study.experts]
