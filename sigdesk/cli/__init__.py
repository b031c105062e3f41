"""The command line: one module per command. Each imports its work only when it runs."""

import os
import sys
from collections.abc import Iterator, Sequence
from importlib import import_module
from typing import Annotated

import typer

from sigdesk.cli.options import BAD_INPUT, complain

# Our matrices are small: OpenBLAS's threads gain nothing, and spin when another core is busy.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

COMMANDS = ("demo", "verify", "enroll", "find", "convert", "signers", "evaluate", "tables", "train")


def main(arguments: Sequence[str] | None = None) -> None:
    """Exits with 0 when the work was done, whatever the decision, and with 2 for bad input."""
    try:
        _application()(list(_spelled_out(sys.argv[1:] if arguments is None else arguments)))
    except Exception as error:
        from sigdesk.signature import InputError

        if isinstance(error, OSError) and error.filename:
            error = InputError(error.filename, error.strerror or "it cannot be used")
        if not isinstance(error, InputError):
            raise
        complain(error)
        sys.exit(BAD_INPUT)


def _application() -> typer.Typer:
    from sigdesk.cli import case, counter, library

    application = typer.Typer(
        name="sigdesk", add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False
    )

    @application.callback(invoke_without_command=True)
    def start(
        context: typer.Context,
        path: library.LibraryOption = None,
        version: Annotated[bool, typer.Option("--version", help="Print the versions.")] = False,
    ) -> None:
        """Tells whether a handwritten signature is the signer's own, and shows why.

        With no command, it opens the app.
        """
        if version:
            from importlib.metadata import version as release

            from sigdesk.models import SHIPPED

            print(f"sigdesk {release('sigdesk')}, models {SHIPPED.version}")
            raise typer.Exit
        if context.invoked_subcommand is None:
            import_module("sigdesk.cli.app").command(path)

    for name in COMMANDS:
        application.command(name)(import_module(f"sigdesk.cli.{name}").command)
    application.add_typer(case.app, name="case")
    application.add_typer(counter.app, name="counter")
    application.add_typer(library.app, name="library")
    return application


def _spelled_out(arguments: Sequence[str]) -> Iterator[str]:
    """Lets `--known` take several files, as a shell pattern gives them, and `--library` lead."""
    lead = 0
    if arguments and arguments[0].partition("=")[0] == "--library":
        lead = 1 if "=" in arguments[0] else 2
    option, values = "", 0
    for argument in (*arguments[lead:], *arguments[:lead]):
        if argument.startswith("-"):
            option, values = argument, 0
        else:
            if option == "--known" and values:
                yield option
            values += 1
        yield argument
