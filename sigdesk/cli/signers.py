"""`sigdesk signers`."""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from sigdesk.cli.library import LibraryOption, library_path, open_library


def command(
    search: Annotated[str, typer.Argument(help="Part of a name or customer number.")] = "",
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON list.")] = False,
    library: LibraryOption = None,
) -> None:
    """List the signers in the library."""
    from rich.console import Console
    from rich.table import Column, Table

    people = []
    # Listing creates nothing: a library that does not exist yet has no signers.
    if library_path(library).exists():
        with open_library(library) as opened:
            people = opened.signers(search)
    if as_json:
        print(json.dumps([asdict(person) | {"samples": person.samples} for person in people]))
    elif people:
        counts = (Column(title, justify="right") for title in ("Paper", "Pen"))
        table = Table(Column("Name", overflow="fold"), "Number", *counts, box=None, pad_edge=False)
        for person in people:
            name = person.name + (" (synthetic)" if person.synthetic else "")
            table.add_row(name, person.number, str(person.scans), str(person.traces))
        Console(markup=False, emoji=False).print(table)
    else:
        print(f"No signers found in {library_path(library)}. Add one with `sigdesk enroll`.")
