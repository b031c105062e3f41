"""`sigdesk evaluate`."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from sigdesk.cli.corpus import CorpusArgument, PracticeOption, UnseenOption, WritersOption, source
from sigdesk.cli.options import (
    JsonOption,
    ModelsOption,
    ProfileOption,
    SchedulerOption,
    cluster,
    complain,
    progress_bar,
)
from sigdesk.evaluation.choices import MOST_FOLDS, Joining, Normalisation


def command(
    corpus: CorpusArgument = None,
    practice: PracticeOption = None,
    unseen: UnseenOption = False,
    writers: WritersOption = None,
    profile: ProfileOption = "default",
    experts: Annotated[
        str, typer.Option(metavar="NAME,...", help="These experts instead of the profile's.")
    ] = "",
    rule: Annotated[
        Joining | None, typer.Option(help="How to fuse. Default: shipped, or sum if it cannot be.")
    ] = None,
    normalise: Annotated[
        Normalisation, typer.Option(help="Normalise each signer's scores by these landmarks.")
    ] = Normalisation.NONE,
    refs: Annotated[int, typer.Option(min=1, max=50, help="References per writer.")] = 5,
    draw: Annotated[
        int | None, typer.Option(min=0, help="Draw the references at random, with this seed.")
    ] = None,
    folds: Annotated[
        int,
        typer.Option(
            min=0, max=MOST_FOLDS, help="Repeat with so many other choices of references."
        ),
    ] = 0,
    questioned: Annotated[
        int | None, typer.Option(min=1, help="At most so many of each class per writer.")
    ] = None,
    random: Annotated[bool, typer.Option(help="Also question other writers' signatures.")] = True,
    as_shape: Annotated[
        bool, typer.Option("--as-shape", help="Draw pen traces as ink, for the scan experts.")
    ] = False,
    scores: Annotated[
        Path | None, typer.Option(metavar="OUT.csv", help="Write every trial's scores.")
    ] = None,
    curves: Annotated[
        Path | None, typer.Option(metavar="OUT.csv", help="Write the ROC, DET and Tippett points.")
    ] = None,
    models: ModelsOption = None,
    scheduler: SchedulerOption = None,
    as_json: JsonOption = False,
) -> None:
    """Measure error rates on a corpus, per expert and fused."""
    from sigdesk.evaluation import export
    from sigdesk.evaluation.study import Study, evaluate
    from sigdesk.evaluation.trials import Protocol
    from sigdesk.models import SHIPPED, Models
    from sigdesk.signature import InputError

    outputs = {export.write_scores: scores, export.write_curves: curves}
    for path in filter(None, outputs.values()):
        if not path.parent.is_dir():
            raise InputError(path, "no such folder")
    study = Study(
        profile,
        tuple(experts.replace(",", " ").split()),
        Protocol(refs, draw, random, questioned, as_shape),
        rule,
        normalise,
        folds,
        Models(models.absolute()) if models else SHIPPED,
    )
    with (
        source(corpus, practice, unseen, writers) as chosen,
        cluster(scheduler),
        progress_bar(patience=0) as progress,
    ):
        evaluation = evaluate(chosen.open(study.models, progress), study, progress)
    for problem in evaluation.skipped:
        complain(f"skipped {problem}")
    typer.echo(json.dumps(evaluation.figures) if as_json else _text(evaluation.figures))
    for write, out in outputs.items():
        if out:
            write(out, evaluation)


def _text(figures: dict[str, Any]) -> str:
    from sigdesk.evaluation.results import FORGERIES
    from sigdesk.evaluation.table import decisions, overview, rates_table

    tables = [
        rates_table(figures, kind).markdown() for kind in FORGERIES if figures["trials"][kind]
    ]
    hint = ["--unseen leaves those writers out."] if figures["fitted_writers"] else []
    parts = [overview(figures), *tables, decisions(figures), " ".join([*figures["notes"], *hint])]
    return "\n\n".join(filter(None, parts))
