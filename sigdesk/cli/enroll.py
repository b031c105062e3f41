"""`sigdesk enroll`."""

from pathlib import Path
from typing import Annotated

import typer

from sigdesk.cli.library import LibraryOption, open_library


def command(
    name: Annotated[str, typer.Argument(help="The signer's name, or their customer number.")],
    files: Annotated[list[Path], typer.Argument(help="Their signatures: files or folders.")],
    number: Annotated[str, typer.Option(help="A customer number, to tell namesakes apart.")] = "",
    sheet: Annotated[
        bool, typer.Option("--sheet", help="Each file is a sheet of specimens: add them all.")
    ] = False,
    library: LibraryOption = None,
) -> None:
    """Add known signatures to a signer, new or not. If one file is refused, none is added."""
    from sigdesk.library import Item
    from sigdesk.library.items import require_ink, signature_files
    from sigdesk.signature import InputError

    paths = signature_files(files)
    if sheet:
        items = [item for path in paths for item in Item.sheet(path)]
    else:
        items = [Item.read(path) for path in paths]
    for item in items:
        require_ink(item.signature)
    with open_library(library, create=True) as opened, opened.db.transaction():
        if opened.named(number or name):
            person = opened.find(number or name)
            if number and person not in opened.named(name):
                raise InputError(number, "another signer has this customer number")
        else:
            person = opened.add_signer(name, number)
        added = len(opened.add_samples(person.id, items))
    repeats = f", {len(items) - added} already there" if added < len(items) else ""
    print(f"{person.name}: {added} added{repeats}, {person.samples + added} in all")
