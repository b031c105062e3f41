"""`sigdesk counter`: the counter itself, and its chores that need no window."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sigdesk.cli.library import PASSPHRASE, LibraryOption, ask, library_path, open_library
from sigdesk.cli.options import BAD_INPUT, complain, progress_bar

if TYPE_CHECKING:
    from sigdesk.counter.desk import Desk
    from sigdesk.counter.supervisor import Supervisor

SUPERVISOR = "SIGDESK_SUPERVISOR_PASSPHRASE"

# Without the variable, which `start` has read: it must not outrank `counter --library PATH log`.
_Library = Annotated[
    Path | None, typer.Option("--library", metavar="PATH", help="The library file.")
]

app = typer.Typer()


@app.callback(invoke_without_command=True)
def start(context: typer.Context, library: LibraryOption = None) -> None:
    """Enrol and verify customers at a counter."""
    context.obj = library
    if context.invoked_subcommand is None:
        from sigdesk.gui.counter.page import run

        run(library_path(library), os.environ.get(PASSPHRASE))


@app.command("import")
def import_(
    context: typer.Context,
    folder: Annotated[
        Path, typer.Argument(help="Holds one folder per customer: NAME, or NAME (NUMBER).")
    ],
    consent: Annotated[
        str, typer.Option(metavar="NOTE", help="How they consented. Without it, each is asked.")
    ] = "",
    library: _Library = None,
) -> None:
    """Add many customers. Those who exist are skipped, and so is a folder with a bad file."""
    with _desk(context, library) as desk:
        supervisor = _supervisor(desk)
        with progress_bar() as progress:
            results = supervisor.import_customers(folder, consent, progress)
    for result in results:
        if result.remark:
            complain(f"{result.folder}: {'added' if result.added else 'skipped'}, {result.remark}")
    added = sum(result.added for result in results)
    print(f"{added:,} added, {len(results) - added:,} skipped")
    if added < len(results):
        raise typer.Exit(BAD_INPUT)


@app.command()
def export(
    context: typer.Context,
    name: Annotated[str, typer.Argument(help="The customer's name or number.")],
    target: Annotated[Path, typer.Argument(help="The ZIP file to write.")],
    library: _Library = None,
) -> None:
    """Write all that is held about one customer. The file is not encrypted."""
    with _desk(context, library) as desk:
        _supervisor(desk).export(desk.library.find(name).id, target)
    print(f"Exported to {target}")


@app.command("log")
def log_(
    context: typer.Context,
    day: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m-%d"], help="By default, today.")
    ] = None,
    only: Annotated[
        str,
        typer.Option(metavar="WORD", help="A decision or an event, such as reject or override."),
    ] = "",
    search: Annotated[str, typer.Option(help="Words of a name, number, note or device.")] = "",
    csv: Annotated[Path | None, typer.Option(help="Write the lines to this file.")] = None,
    library: _Library = None,
) -> None:
    """Print a day's log, or export it as CSV."""
    from sigdesk.counter import log
    from sigdesk.fusion.decision import Decision
    from sigdesk.signature import InputError

    if only not in ("", *Decision, *log.Event):
        raise InputError(only, f"choose one of {', '.join([*Decision, *log.Event])}")
    with _desk(context, library) as desk:
        lines = log.filtered(log.of_day(desk.db, day.date() if day else date.today()), only, search)
        if csv:
            log.export(desk.db, lines, csv)
            print(f"Exported to {csv}")
            return
    for line in lines:
        cells = (line.event, line.decision, line.customer, line.number, line.note)
        print(f"{line.time:%H:%M:%S}", *filter(None, cells), sep="  ")


@app.command()
def supervisor(context: typer.Context, library: _Library = None) -> None:
    """Set the supervisor's passphrase, or replace a forgotten one. This is logged.

    It is asked for, or read from SIGDESK_SUPERVISOR_PASSPHRASE.
    """
    from sigdesk.counter.supervisor import appoint

    with _desk(context, library) as desk:
        appoint(desk, _passphrase(desk, "New supervisor's passphrase", twice=True))
    print("The supervisor's passphrase is set.")


@contextmanager
def _desk(context: typer.Context, library: Path | None) -> Iterator[Desk]:
    from sigdesk.counter.desk import Desk

    with open_library(library or context.obj) as opened:
        yield Desk(opened)


def _supervisor(desk: Desk) -> Supervisor:
    from sigdesk.counter.supervisor import Supervisor

    return Supervisor(desk, _passphrase(desk, "Supervisor's passphrase"))


def _passphrase(desk: Desk, prompt: str, *, twice: bool = False) -> str:
    return os.environ.get(SUPERVISOR) or ask(desk.library.path, prompt, SUPERVISOR, twice=twice)
