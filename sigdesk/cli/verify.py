"""`sigdesk verify`."""

import json
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sigdesk.cli.library import LibraryOption, open_library
from sigdesk.cli.options import (
    BAD_INPUT,
    JsonOption,
    ModelsOption,
    ProfileOption,
    SchedulerOption,
    cluster,
    complain,
)

if TYPE_CHECKING:
    from sigdesk.engine.verdict import Verdict
    from sigdesk.library import Item
    from sigdesk.library.batch import Result
    from sigdesk.signature import InputError

# With fewer files than this, starting the worker processes costs more than they save.
_WORTH_SPREADING = 100


def command(
    questioned: Annotated[
        list[Path], typer.Argument(metavar="QUESTIONED...", help="Files or folders to judge.")
    ],
    known: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE_OR_DIR...", help="The signer's own signatures."),
    ] = None,
    signer: Annotated[
        str | None, typer.Option(metavar="NAME", help="A signer in the library, instead.")
    ] = None,
    profile: ProfileOption = "default",
    as_json: JsonOption = False,
    table: Annotated[
        Path | None, typer.Option("--csv", metavar="OUT.csv", help="Also write a table.")
    ] = None,
    report: Annotated[
        Path | None, typer.Option(metavar="OUT.pdf", help="Also write a report.")
    ] = None,
    library: LibraryOption = None,
    models: ModelsOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Judge signatures against a signer's known ones. A bad file is reported and passed over."""
    from sigdesk.engine.signer import enroll
    from sigdesk.library import Item, audit, batch
    from sigdesk.library.items import signature_files
    from sigdesk.models import SHIPPED, Models
    from sigdesk.signature import InputError

    if bool(known) == (signer is not None):
        raise InputError("", "give either --known with files, or --signer with a name")
    if report and scheduler:
        raise InputError(report, "a report is drawn on this machine; leave out --scheduler")
    files, known_files = signature_files(questioned), signature_files(known or ())
    for output in filter(None, (table, report)):
        _require_writable(output, [*files, *known_files])
    trained = Models(models.resolve()) if models else None

    with ExitStack() as stack:
        log = person = None
        if signer is None:
            references = [Item.read(path) for path in known_files]
        else:
            opened = stack.enter_context(open_library(library))
            person = opened.find(signer)
            references = [opened.item(sample) for sample in opened.samples(person.id)]
            if not references:
                raise InputError(person.name, "has no known signatures yet")
            log = None if opened.db.read_only else opened
        enrolled = enroll(
            (item.signature for item in references), profile, models=trained or SHIPPED
        )

        outcomes = []
        if scheduler or (len(files) >= _WORTH_SPREADING and not report):
            stack.enter_context(cluster(scheduler))
            complain("judging in parallel: the questioned files are not compared with each other")
            stream = batch.judge_in_parallel(references, files, profile, trained)
        else:
            outcomes = [batch.judge(enrolled, path) for path in files]
            stream = _compared_with_each_other(outcomes)
        results = []
        for result in stream:
            results.append(result)
            if isinstance(result, InputError):
                complain(result)
                if as_json and len(files) > 1:
                    print(json.dumps({"questioned": result.source, "error": result.cause}))
                continue
            if log and person:
                log.record_result(person.id, result)
            print(json.dumps(result) if as_json else _in_words(result, len(files) == 1), flush=True)

        if table:
            _write_table(table, results)
        if report and (judged := [each for each in outcomes if isinstance(each, tuple)]):
            from sigdesk.report import write_verification

            write_verification(report, references, judged, signer=person.name if person else "")
        if log and person and (written := [p.name for p in (table, report) if p and p.exists()]):
            with log.db.transaction():
                audit.record(log.db, "export", person.id, files=written)
    if any(isinstance(result, InputError) for result in results):
        raise typer.Exit(BAD_INPUT)


def _require_writable(output: Path, inputs: Sequence[Path]) -> None:
    from sigdesk.signature import InputError

    if output.is_dir() or not output.parent.is_dir():
        raise InputError(output, "this is not a file in a folder that exists")
    if output.resolve() in map(Path.resolve, inputs):
        raise InputError(output, "this is one of the signatures; choose another name")


def _compared_with_each_other(
    outcomes: Sequence[tuple[Item, Verdict] | InputError],
) -> Iterator[Result | InputError]:
    from sigdesk.casework.copies import as_copy, superimposes
    from sigdesk.library.store import result_of

    items = [outcome[0] for outcome in outcomes if isinstance(outcome, tuple)]
    for outcome in outcomes:
        if not isinstance(outcome, tuple):
            yield outcome
            continue
        item, verdict = outcome
        others = (other.signature for other in items if other is not item and not verdict.is_copy)
        twins = [other.source for other in others if superimposes(item.signature, other)]
        yield result_of(item, as_copy(verdict, twins))


def _in_words(result: Result, in_full: bool) -> str:
    ratio = f"log10 LR {result['log10_lr']:+.2f}, score {result['score']:+.2f}"
    lines = [f"{result['questioned']}: {result['decision'].upper()} ({ratio})"]
    if in_full:
        lines += [f"{result['headline']}. {result['strength']}", *result["remarks"]]
    lines += [f"Note: {finding['message']}" for finding in result["findings"]]
    if in_full:
        lines += [f"{name:24}{score:+8.2f}" for name, score in result["experts"].items()]
    return "\n  ".join(lines)


def _write_table(path: Path, results: Sequence[Result | InputError]) -> None:
    from sigdesk.formats.table import write_table

    columns = ("questioned", "decision", "log10_lr", "score", "sha256")
    rows = (
        [*(result[name] for name in columns), " ".join(f["message"] for f in result["findings"])]
        if isinstance(result, dict)
        else [result.source, "error", None, None, None, result.cause]
        for result in results
    )
    write_table(path, (*columns, "notes"), rows)
