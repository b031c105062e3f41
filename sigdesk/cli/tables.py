"""`sigdesk tables`."""

import json
from dataclasses import asdict

import typer

from sigdesk.cli.corpus import CorpusArgument, PracticeOption, UnseenOption, WritersOption, source
from sigdesk.cli.options import (
    JsonOption,
    ModelsOption,
    SchedulerOption,
    cluster,
    complain,
    progress_bar,
)


def command(
    corpus: CorpusArgument = None,
    practice: PracticeOption = None,
    unseen: UnseenOption = False,
    writers: WritersOption = None,
    models: ModelsOption = None,
    scheduler: SchedulerOption = None,
    as_json: JsonOption = False,
) -> None:
    """Repeat a paper's experiments on a corpus, in Markdown."""
    from sigdesk.evaluation.papers import reproduce
    from sigdesk.models import SHIPPED, Models

    trained = Models(models.absolute()) if models else SHIPPED
    with (
        source(corpus, practice, unseen, writers) as chosen,
        cluster(scheduler),
        progress_bar(patience=0) as progress,
    ):
        cohort = chosen.open(trained, progress)
        tables, skipped = reproduce(cohort, trained, progress)
    for problem in skipped:
        complain(f"skipped {problem}")
    count = len(cohort.writers)
    if as_json:
        about = {"writers": count, "fitted_writers": cohort.fitted, "notes": cohort.notes}
        typer.echo(json.dumps(about | {"tables": [asdict(table) for table in tables]}))
    else:
        about_text = f"Error rates in % on {count} writers, with the paper's in brackets."
        parts = [" ".join([about_text, *cohort.notes]), *(table.markdown() for table in tables)]
        typer.echo("\n\n".join(parts))
