"""`sigdesk case`."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sigdesk.cli.library import LibraryOption, open_library
from sigdesk.cli.options import BAD_INPUT, JsonOption, complain, progress_bar

if TYPE_CHECKING:
    from sigdesk.casework.store import Cases

app = typer.Typer(help="Examine cases, report on them and move them.", no_args_is_help=True)

Identifier = Annotated[str, typer.Argument(metavar="CASE", help="The case's identifier.")]
Files = Annotated[list[Path], typer.Argument(metavar="FILE_OR_DIR...")]
Words = Annotated[str | None, typer.Option(metavar="TEXT")]
Day = Annotated[str | None, typer.Option(metavar="YYYY-MM-DD")]


@contextmanager
def _cases(library: Path | None, *, create: bool = False) -> Iterator[Cases]:
    from sigdesk.casework.store import Cases

    with open_library(library, create=create) as opened:
        yield Cases(opened)


@app.command("list")
def list_cases(library: LibraryOption = None, as_json: JsonOption = False) -> None:
    """List the cases, newest first."""
    with _cases(library) as cases:
        rows = [
            {
                "identifier": case.details.identifier,
                "examiner": case.details.examiner,
                "known": len(case.known),
                "questioned": len(case.questioned),
                "examined": bool(case.results),
            }
            for case in map(cases.get, cases.identifiers().values())
        ]
    if as_json:
        print(json.dumps(rows))
        return
    for each in rows:
        state = "examined" if each["examined"] else "no current results"
        print("{identifier}: {known} known, {questioned} questioned, ".format_map(each) + state)


@app.command()
def new(
    identifier: Identifier,
    examiner: Words = None,
    purpose: Words = None,
    signer: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="Start from this library signer's signatures. Erasing them erases the case.",
        ),
    ] = None,
    library: LibraryOption = None,
) -> None:
    """Start a case, received today."""
    from datetime import date

    from sigdesk.casework.case import Details

    with _cases(library, create=signer is None) as cases:
        person = None if signer is None else cases.library.find(signer)
        name, today = person.name if person else "", date.today().isoformat()
        details = Details(identifier, examiner or "", name, today, purpose=purpose or "")
        cases.create(details, person.id if person else None)
    print(f"Started {identifier}")


@app.command()
def edit(
    identifier: Identifier,
    examiner: Words = None,
    signer: Annotated[str | None, typer.Option(metavar="NAME", help="As it is printed.")] = None,
    received: Day = None,
    examined: Day = None,
    purpose: Words = None,
    notes: Words = None,
    opinion: Words = None,
    profile: Annotated[str | None, typer.Option(help="default or classic.")] = None,
    library: LibraryOption = None,
) -> None:
    """Change what the report says of the case."""
    from sigdesk.engine import profiles

    given = {
        "examiner": examiner,
        "signer": signer,
        "received": received,
        "examined": examined,
        "purpose": purpose,
        "notes": notes,
        "opinion": opinion,
        "profile": None if profile is None else profiles.profile(profile).name,
    }
    with _cases(library) as cases:
        cases.edit(cases.find(identifier).id, **{k: v for k, v in given.items() if v is not None})


@app.command()
def add(
    identifier: Identifier,
    role: Annotated[str, typer.Argument(metavar="known|questioned")],
    files: Files,
    library: LibraryOption = None,
) -> None:
    """Add signatures to a case. A bad file is reported and passed over."""
    from sigdesk.casework.case import Role
    from sigdesk.casework.intake import add_files
    from sigdesk.signature import InputError

    if role not in Role:
        raise InputError(role, "say known or questioned before the files")
    with _cases(library) as cases, progress_bar() as progress:
        intake = add_files(cases, cases.find(identifier).id, Role(role), files, progress)
    print(f"Added {', '.join(intake.added) or 'nothing new'}")
    if problems := [*intake.refused, *(error for _, error in intake.undecided)]:
        for problem in problems:
            complain(problem)
        raise typer.Exit(BAD_INPUT)


@app.command()
def examine(
    identifier: Identifier,
    as_json: JsonOption = False,
    table: Annotated[
        Path | None, typer.Option("--csv", metavar="OUT.csv", help="Also write a table.")
    ] = None,
    library: LibraryOption = None,
) -> None:
    """Judge every questioned signature, and look for copies."""
    from dataclasses import asdict

    from sigdesk.casework.examination import Bench
    from sigdesk.casework.results import outcome_words, write_results
    from sigdesk.fusion.calibration import as_odds

    with _cases(library) as cases, progress_bar() as progress:
        case = Bench(cases, cases.find(identifier).id).examine(progress).case
        if table:
            write_results(cases, case, table)
    for each in case.questioned:
        result = case.results[each.label]
        if as_json:
            about = {"item": each.label, "source": each.source, "sha256": each.sha256}
            print(json.dumps(about | asdict(result)))
        else:
            ratio = f" ({as_odds(result.log10_lr)})" if result.log10_lr else ""
            cause = "" if result.decision else f": {result.notes}"
            print(f"{each.label} {each.source}: {outcome_words(result)}{ratio}{cause}")


@app.command()
def report(
    identifier: Identifier,
    target: Annotated[Path, typer.Argument(metavar="OUT.pdf")],
    library: LibraryOption = None,
) -> None:
    """Examine a case and write its report."""
    from sigdesk.casework.examination import Bench
    from sigdesk.report import write_case

    with _cases(library) as cases, progress_bar() as progress:
        write_case(target, Bench(cases, cases.find(identifier).id), progress)
    print(f"Wrote {target}")


@app.command()
def export(
    identifier: Identifier,
    target: Annotated[Path, typer.Argument(metavar="OUT.sigcase")],
    library: LibraryOption = None,
) -> None:
    """Write a case to one file, which is not encrypted."""
    from sigdesk.casework.archive import export_case

    with _cases(library) as cases:
        sha256 = export_case(cases, cases.find(identifier).id, target)
    print(f"Wrote {target}, SHA-256 {sha256}")


@app.command("import")
def import_archive(
    source: Annotated[Path, typer.Argument(metavar="FILE.sigcase")], library: LibraryOption = None
) -> None:
    """Take in an exported case, and check its scores."""
    from sigdesk.casework.archive import import_case, read_archive, recheck
    from sigdesk.casework.examination import Bench

    with progress_bar() as progress:
        # Before the library is opened, so that a refused archive does not even create one.
        archive = read_archive(source, progress)
        with _cases(library, create=True) as cases:
            case = import_case(cases, archive)
            print(f"Imported {cases.get(case).details.identifier}, SHA-256 {archive.sha256}")
            print(recheck(archive, Bench(cases, case), progress)[1])


@app.command()
def erase(
    identifier: Identifier,
    library: LibraryOption = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Erase a case and its files, for good."""
    with _cases(library) as cases:
        case = cases.find(identifier)
        if not yes:
            typer.confirm(f"Erase {identifier} for good?", abort=True, err=True)
        cases.erase(case.id)
    print("Erased. Backups and archives made before now still hold this case.")
