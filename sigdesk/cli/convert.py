"""`sigdesk convert`."""

from pathlib import Path
from typing import Annotated

import typer


def command(
    source: Annotated[Path, typer.Argument(metavar="IN", help="A signature in any format.")],
    target: Annotated[Path, typer.Argument(metavar="OUT", help="A .csv, .inkml or .png file.")],
    force: Annotated[bool, typer.Option("--force", help="Replace OUT if it exists.")] = False,
) -> None:
    """Save a trace as CSV, InkML or PNG, or a cleaned scan as PNG."""
    from sigdesk import formats
    from sigdesk.pen.render import render
    from sigdesk.signature import InputError, Trace

    signature = formats.read(source)
    if target.exists() and target.samefile(source):
        raise InputError(target, "this is the original, which is never altered; name another file")
    if isinstance(signature, Trace) and target.suffix.lower() == ".png":
        signature = render(signature)
    formats.save(signature, target, overwrite=force)
